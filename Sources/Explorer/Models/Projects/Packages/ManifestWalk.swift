import ExplorerCore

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

  let tokens: TokenList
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
  private var running: Set<Int> = []
  private var depth: Int = 0
  private var steps: Int = 0

  /// The unsettled conditions on `flippedLine` are taken as true.
  init(_ tokens: TokenList, builder: ManifestBuilder, flipping flippedLine: Int? = nil) {
    self.tokens = tokens
    self.builder = builder
    self.flippedLine = flippedLine
    let statements = statements(in: tokens.indices)
    for statement in statements { register(statement, isMember: false) }
    for statement in statements { _ = follow(statement, isResult: false) }
    package = scope["package"]?.item ?? package
  }

  func value(of range: Range<Int>) -> ManifestValue { ManifestExpression(tokens, in: self).value(of: range) }

  func isTrue(_ condition: ManifestValue, line: Int) -> Bool {
    if let flag = condition.flag { return flag }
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

  private func declaration(at statement: Range<Int>) -> Declaration? {
    DeclarationParser(tokens: tokens).block(statement, depth: 0).first.flatMap { $0.keyword.isEmpty ? nil : $0 }
  }

  private func register(_ statement: Range<Int>, isMember: Bool) {
    guard let declaration = declaration(at: statement) else { return }
    if declaration.keyword == "func" || (declaration.isVariable && (isMember || declaration.isComputed)) {
      declarations[declaration.names[0], default: []].append(declaration)
    } else if let body = declaration.body, declaration.isType || declaration.keyword == "extension" {
      withinLimits { for member in statements(in: tokens.inside(body)) { register(member, isMember: true) } }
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
      return (declaration.body ?? declaration.bindings.first?.block).map { result(of: tokens.inside($0), variables) }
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

  func call(closure brace: Int, with argument: ManifestValue) -> ManifestValue {
    let content = tokens.inside(brace)
    let start = tokens.endOfClosureSignature(in: content)
    let signature = content.lowerBound..<tokens.first(of: "->", "in", in: content.lowerBound..<start)
    let usual = tokens.allWords(in: content).contains("$1") ? ["$0", "$1"] : ["$0"]
    let isTyped = signature.contains { tokens.text($0) == ":" }
    let names = signature.isEmpty ? usual : Array(tokens.words(in: signature).prefix(isTyped ? 1 : 2))
    let parts = ["key", "value"].map { argument.item?.fields[$0] ?? .unknown(line: tokens[brace].line) }
    let variables = zip(names, names.count == 1 ? [argument] : parts)
    return result(of: start..<content.upperBound, Dictionary(variables) { $1 })
  }

  private func result(of body: Range<Int>, _ variables: [String: ManifestValue]) -> ManifestValue {
    if case .returned(let value) = follow(block: body, with: variables, isResult: true) { value } else { .absent }
  }

  // MARK: Statements

  /// Without those in the branches of `#if` that are not taken.
  private func statements(in range: Range<Int>) -> [Range<Int>] {
    var found: [Range<Int>] = []
    var branches: [(isActive: Bool, wasTaken: Bool)] = []
    var index = range.lowerBound
    while index < range.upperBound {
      let token = tokens[index]
      guard token.kind == .directive else {
        let end = token.text == ";" ? index + 1 : tokens.endOfItem(from: index, limit: range.upperBound)
        if token.text != ";", branches.allSatisfy(\.isActive) { found.append(index..<end) }
        index = end
        continue
      }
      index += 1
      let wasTaken = token.text.hasPrefix("#if") ? false : branches.popLast()?.wasTaken ?? false
      guard !token.text.hasPrefix("#endif") else { continue }
      let condition = builder.settled(token.text)
      let holds = {
        self.isTrue(ManifestExpression(condition, in: self).value(of: condition.indices), line: token.line)
      }
      let isActive = !wasTaken && branches.allSatisfy(\.isActive) && (condition.isEmpty || holds())
      branches.append((isActive, wasTaken || isActive))
    }
    return found
  }

  /// With `isResult`, a block of one expression returns it.
  private func follow(block: Range<Int>, with variables: [String: ManifestValue] = [:], isResult: Bool) -> Flow {
    scope.enter(with: variables)
    defer { scope.leave() }
    let statements = statements(in: block)
    for statement in statements {
      let flow = follow(statement, isResult: isResult && statements.count == 1)
      guard case .onward = flow else { return flow }
    }
    return .onward
  }

  private func follow(_ statement: Range<Int>, isResult: Bool) -> Flow {
    if let flow = withinLimits({ followIfKnown(statement, isResult: isResult) }) ?? nil { return flow }
    let line = tokens[statement.lowerBound].line
    if tokens.words(in: statement).contains(where: Self.vitalFields.contains) { skippedLine = skippedLine ?? line }
    ManifestMutation(in: self).spoilVariables(changedIn: statement)
    return isResult || statement.contains { tokens.text($0) == "return" } ? .returned(.unknown(line: line)) : .onward
  }

  private func followIfKnown(_ statement: Range<Int>, isResult: Bool) -> Flow? {
    let rest = statement.dropFirst()
    switch tokens.text(statement.lowerBound) {
    case "if": return follow(if: rest, isResult: isResult)
    case "for": return follow(for: rest)
    case "switch": return follow(switch: rest, isResult: isResult)
    case "guard":
      let end = tokens.first(of: "else", in: rest)
      guard end + 1 < rest.upperBound else { return nil }
      return holds(rest.lowerBound..<end) ? .onward : follow(block: tokens.inside(end + 1), isResult: false)
    case "return": return .returned(rest.isEmpty ? .absent : value(of: rest))
    case "continue": return .continued
    case "break": return .broke
    case "while", "repeat", "do", "defer": return nil
    default: break
    }
    if let declaration = declaration(at: statement) {
      for binding in declaration.bindings where binding.isStored {
        scope.declare(binding.name, as: binding.value.map(value(of:)) ?? .absent)
      }
      return .onward
    }
    if let isApplied = ManifestMutation(in: self).apply(statement) { return isApplied ? .onward : nil }
    let result = value(of: statement)
    guard result.unknownLine == nil else { return nil }
    return isResult ? .returned(result) : .onward
  }

  private func holds(_ conditions: Range<Int>) -> Bool {
    tokens.split(conditions).allSatisfy { condition in
      let line = tokens[condition.lowerBound].line
      guard ["let", "var"].contains(tokens.text(condition.lowerBound)) else {
        return isTrue(value(of: condition), line: line)
      }
      let bound = value(of: condition.dropFirst(condition.count == 2 ? 1 : 3))
      if !bound.isAbsent { scope.declare(tokens.text(condition.lowerBound + 1), as: bound) }
      return isTrue(bound.unknownLine == nil ? .flag(!bound.isAbsent) : bound, line: line)
    }
  }

  private func follow(if rest: Range<Int>, isResult: Bool) -> Flow? {
    let brace = tokens.first(of: "{", in: rest)
    guard brace < rest.upperBound else { return nil }
    scope.enter(with: [:])
    defer { scope.leave() }
    if holds(rest.lowerBound..<brace) { return follow(block: tokens.inside(brace), isResult: isResult) }
    let other = tokens.after(brace) + 1
    guard other < rest.upperBound else { return .onward }
    return follow(
      block: tokens.text(other) == "if" ? other..<rest.upperBound : tokens.inside(other), isResult: isResult)
  }

  private func follow(for rest: Range<Int>) -> Flow? {
    let brace = tokens.first(of: "{", in: rest)
    guard brace < rest.upperBound, tokens.text(rest.lowerBound + 1) == "in" else { return nil }
    let filter = tokens.first(of: "where", in: rest.lowerBound..<brace)
    guard case .list(let elements) = value(of: (rest.lowerBound..<filter).dropFirst(2)) else { return nil }
    // An unknown element stays in its own list to say so, but what the loop makes of it is not known either.
    defer {
      if elements.contains(where: { $0.unknownLine != nil }) {
        ManifestMutation(in: self).spoilVariables(changedIn: tokens.inside(brace))
      }
    }
    for element in elements where element.unknownLine == nil {
      scope.enter(with: [tokens.text(rest.lowerBound): element])
      defer { scope.leave() }
      guard filter == brace || holds(filter + 1..<brace) else { continue }
      switch follow(block: tokens.inside(brace), isResult: false) {
      case .onward, .continued: continue
      case .broke: return .onward
      case .returned(let value): return .returned(value)
      }
    }
    return .onward
  }

  private func follow(switch rest: Range<Int>, isResult: Bool) -> Flow? {
    let brace = tokens.first(of: "{", in: rest)
    guard brace < rest.upperBound else { return nil }
    let subject = value(of: rest.lowerBound..<brace)
    let end = tokens.inside(brace).upperBound
    var label = tokens.first(of: "case", "default", in: tokens.inside(brace))
    while label < end {
      let colon = tokens.first(of: ":", in: label..<end)
      guard colon < end else { return nil }
      let next = tokens.first(of: "case", "default", "@", in: colon..<end)
      let matches = tokens.split(label + 1..<colon).map { value(of: $0).equals(subject) }
      guard !matches.contains(nil) else { return nil }
      if matches.isEmpty || matches.contains(true) {
        let flow = follow(block: colon + 1..<next, isResult: isResult)
        if case .broke = flow { return .onward } else { return flow }
      }
      label = tokens.first(of: "case", "default", in: next..<end)
    }
    return .onward
  }
}

extension Declaration {
  fileprivate var isComputed: Bool { bindings.first?.isStored == false }
}
