import ExplorerCore
import ExplorerSyntax

/// Follows the statements of a manifest from first to last, to learn what package they would leave.
///
/// None of the user's code is run. The walk knows the plain Swift that manifests are written in, and notes the rest.
final class ManifestWalk {
  private enum Flow {
    case onward, continued, broke
    case returned(ManifestValue)
  }

  /// These end a manifest that recurses or loops without end.
  private static let depthLimit: Int = 40
  private static let stepLimit: Int = 200_000
  /// A statement that is not understood does no harm, unless it names one of these.
  private static let vitalFields: Set<String> = [
    "swiftSettings", "swiftLanguageModes", "swiftLanguageVersions", "exclude", "sources",
  ]

  let builder: ManifestBuilder
  var scope: ManifestScope = ManifestScope()
  var package: ManifestValue.Item?
  /// The lines of the conditions that could not be settled. They were taken as false.
  private(set) var unsettledLines: [Int] = []
  /// The first statement that was passed over, and may change any target.
  private(set) var skippedLine: Int?

  private let flippedLine: Int?
  /// Functions, computed variables and the members of types, by their bare names.
  private var declarations: [String: [Declaration]] = [:]
  private var running: Set<Token> = []
  private var depth: Int = 0
  private var steps: Int = 0

  /// The unsettled conditions on `flippedLine` are taken as true.
  init(_ code: Snippet, builder: ManifestBuilder, flipping flippedLine: Int? = nil) {
    self.builder = builder
    self.flippedLine = flippedLine
    let statements = statements(in: code)
    for statement in statements { register(statement, isMember: false) }
    for statement in statements { _ = follow(statement, isResult: false) }
    package = scope["package"]?.item ?? package
  }

  func value(of tokens: Snippet) -> ManifestValue { ManifestExpression(walk: self).value(of: tokens) }

  func isTrue(_ condition: ManifestValue, line: Int) -> Bool { condition.flag ?? guess(at: line) }

  private func guess(at line: Int) -> Bool {
    if !unsettledLines.contains(line) { unsettledLines.append(line) }
    return line == flippedLine
  }

  /// Nil once the walk has gone too deep, or on for too long.
  func withinLimits<Result>(_ body: () -> Result) -> Result? {
    steps += 1
    guard depth < Self.depthLimit, steps < Self.stepLimit else { return nil }
    depth += 1
    defer { depth -= 1 }
    return body()
  }

  // MARK: Declarations

  private func register(_ statement: Snippet, isMember: Bool) {
    guard let declaration = statement.declaration else { return }
    if declaration.keyword == .func
      || (declaration.isVariable && (isMember || !declaration.bindings.allSatisfy(\.isStored)))
    {
      declarations[declaration.names[0], default: []].append(declaration)
    } else if let body = declaration.body, declaration.isType || declaration.keyword == .extension {
      withinLimits { for member in statements(in: body.content) { register(member, isMember: true) } }
    }
  }

  /// What the manifest's own function or property of a name gives; nil if it has none that fits.
  func use(_ name: String, with arguments: [ManifestValue.Argument]?, on receiver: ManifestValue?) -> ManifestValue? {
    // A function that wraps PackageDescription's of the same name does not mean itself.
    for declaration in declarations[name, default: []] where !running.contains(declaration.keywordToken) {
      guard (arguments == nil) == declaration.isVariable, var variables = bind(arguments ?? [], to: declaration)
      else { continue }
      variables["self"] = receiver
      running.insert(declaration.keywordToken)
      defer { running.remove(declaration.keywordToken) }
      if let initial = declaration.bindings.first?.value { return value(of: initial) }
      return (declaration.body ?? declaration.bindings.first?.block).map { result(of: $0.content, variables) }
    }
    return nil
  }

  private func bind(_ arguments: [ManifestValue.Argument], to function: Declaration) -> [String: ManifestValue]? {
    var rest = arguments[...]
    var variables: [String: ManifestValue] = [:]
    for parameter in function.parameters {
      if let next = rest.first, (next.label ?? "_") == parameter.label {
        let count = parameter.isVariadic ? 1 + rest.dropFirst().prefix { $0.label == nil }.count : 1
        variables[parameter.name] = parameter.isVariadic ? .list(rest.prefix(count).map(\.value)) : next.value
        rest = rest.dropFirst(count)
      } else {
        guard let usual = parameter.defaultValue.map(value(of:)) ?? (parameter.isVariadic ? .list([]) : nil)
        else { return nil }
        variables[parameter.name] = usual
      }
    }
    return rest.isEmpty ? variables : nil
  }

  func call(closure: CodeBlock, with argument: ManifestValue) -> ManifestValue {
    let usual = closure.content.allWords.contains("$1") ? ["$0", "$1"] : ["$0"]
    let names = closure.parameterNames.isEmpty ? usual : closure.parameterNames
    let parts = ["key", "value"].map { argument.item?.fields[$0] ?? .unknown(line: closure.brace.line) }
    return result(of: closure.code, Dictionary(zip(names, names.count == 1 ? [argument] : parts)) { $1 })
  }

  private func result(of body: Snippet, _ variables: [String: ManifestValue]) -> ManifestValue {
    if case .returned(let value) = follow(block: body, with: variables, isResult: true) { value } else { .absent }
  }

  // MARK: Statements

  /// Without those in the branches of `#if` that are not taken.
  private func statements(in code: Snippet) -> [Snippet] {
    var branches: [(isActive: Bool, wasTaken: Bool)] = []
    return code.items.filter { item in
      guard let directive = item.start.directive else { return branches.allSatisfy(\.isActive) }
      let wasTaken = directive == .if ? false : branches.popLast()?.wasTaken ?? false
      guard directive != .endif else { return false }
      let isActive =
        !wasTaken && branches.allSatisfy(\.isActive) && (builder.holds(item.start.condition) ?? guess(at: item.line))
      branches.append((isActive, wasTaken || isActive))
      return false
    }
  }

  /// With `isResult`, a block of one expression returns it.
  private func follow(block: Snippet, with variables: [String: ManifestValue] = [:], isResult: Bool) -> Flow {
    scope.enter(with: variables)
    defer { scope.leave() }
    let statements = statements(in: block)
    for statement in statements {
      let flow = follow(statement, isResult: isResult && statements.count == 1)
      guard case .onward = flow else { return flow }
    }
    return .onward
  }

  private func follow(_ statement: Snippet, isResult: Bool) -> Flow {
    if let flow = withinLimits({ followIfKnown(statement, isResult: isResult) }) ?? nil { return flow }
    let line = statement.line
    if statement.words.contains(where: Self.vitalFields.contains) { skippedLine = skippedLine ?? line }
    ManifestMutation(walk: self).spoilVariables(changedIn: statement)
    return isResult || statement.has(.return) ? .returned(.unknown(line: line)) : .onward
  }

  private func followIfKnown(_ statement: Snippet, isResult: Bool) -> Flow? {
    if let control = statement.control { return follow(control, isResult: isResult) }
    if let returned = statement.returnedValue { return .returned(returned.isEmpty ? .absent : value(of: returned)) }
    switch statement.keyword {
    case .continue: return .continued
    case .break: return .broke
    case .repeat, .do, .defer: return nil
    default: break
    }
    if let declaration = statement.declaration {
      for binding in declaration.bindings where binding.isStored {
        scope.declare(binding.name, as: binding.value.map(value(of:)) ?? .absent)
      }
      return .onward
    }
    if let isApplied = ManifestMutation(walk: self).apply(statement) { return isApplied ? .onward : nil }
    let result = value(of: statement)
    guard result.unknownLine == nil else { return nil }
    return isResult ? .returned(result) : .onward
  }

  private func holds(_ control: ControlStatement) -> Bool {
    control.clauses.allSatisfy { clause in
      let bound = value(of: clause.value)
      guard let name = clause.name else { return isTrue(bound, line: clause.value.line) }
      if !bound.isAbsent { scope.declare(name, as: bound) }
      return isTrue(bound.unknownLine == nil ? .flag(!bound.isAbsent) : bound, line: clause.value.line)
    }
  }

  private func follow(_ control: ControlStatement, isResult: Bool) -> Flow? {
    guard let body = control.body?.content else { return nil }
    switch control.keyword {
    case .guard: return holds(control) ? .onward : follow(block: body, isResult: false)
    case .if:
      scope.enter(with: [:])
      defer { scope.leave() }
      return (holds(control) ? body : control.alternative).map { follow(block: $0, isResult: isResult) } ?? .onward
    case .for: return follow(loop: control, body: body)
    case .switch: return follow(switch: control, isResult: isResult)
    default: return nil
    }
  }

  private func follow(loop: ControlStatement, body: Snippet) -> Flow? {
    guard let (name, sequence) = loop.iteration, case .list(let elements) = value(of: sequence) else { return nil }
    // An unknown element stays in its own list to say so, but what the loop makes of it is not known either.
    defer {
      if elements.contains(where: { $0.unknownLine != nil }) {
        ManifestMutation(walk: self).spoilVariables(changedIn: body)
      }
    }
    for element in elements where element.unknownLine == nil {
      scope.enter(with: [name: element])
      defer { scope.leave() }
      guard holds(loop) else { continue }
      switch follow(block: body, isResult: false) {
      case .onward, .continued: continue
      case .broke: return .onward
      case .returned(let value): return .returned(value)
      }
    }
    return .onward
  }

  private func follow(switch control: ControlStatement, isResult: Bool) -> Flow? {
    let subject = value(of: control.header)
    for (patterns, body) in control.cases {
      let matches = patterns.map { value(of: $0).equals(subject) }
      guard !matches.contains(nil) else { return nil }
      guard matches.isEmpty || matches.contains(true) else { continue }
      let flow = follow(block: body, isResult: isResult)
      if case .broke = flow { return .onward } else { return flow }
    }
    return .onward
  }
}
