import ExplorerCore
import ExplorerSyntax

/// The statements that set up a coder in the middle of other code, with those of the locals that they use.
struct LocalSetUp {
  private(set) var statements: [Snippet]
  /// The coder's name, and those of the locals.
  private(set) var declared: Set<String>
  private let name: String
  private let body: Snippet?
  private var formatters: [String] = []

  /// Nil if no statement of the run sets up the coder. `body` is the code of the declaration around them.
  init?(of name: String, among run: [Snippet], in body: Snippet?) {
    statements = run.filter { $0.configuredName == name }
    guard let last = statements.last else { return nil }
    self.name = name
    self.body = body
    declared = [name]
    // A formatter can be changed until the coder is used.
    let earlier = outerStatements(before: run) + run.prefix { $0.start <= last.start || !$0.mentions(name) }
    for statement in earlier {
      let isList = formatters.flatMap(statement.valueUses(of:)).contains(where: \.isInListOrLoop)
      if statement.namesFormatter || isList, let local = statement.declaredName { formatters.append(local) }
    }
    var needed = Set(statements.flatMap(\.bareNames)).subtracting([name])
    for statement in earlier.reversed() {
      guard let local = statement.declaredName ?? changedFormatter(statement) ?? statement.configuredName,
        needed.contains(local), statement.start < last.start || formatters.contains(local),
        (run + earlier).contains(where: { $0.declaredName == local })
      else { continue }
      statements.append(statement)
      declared.insert(local)
      needed.formUnion(statement.bareNames.filter { $0 != name })
    }
    statements.sort { $0.start < $1.start }
  }

  /// Whether running the statements in order does what the source does. `made` is the one that makes the coder.
  func isWhole(with made: Snippet?) -> Bool {
    guard let body, let lastUse = body.tokens(named: name).last else { return true }
    let hasOtherChange = body.blocks.flatMap(\.statements).contains { other in
      other.start < lastUse && mayChangeLocal(other) && !statements.contains { $0.contains(other.start) }
    }
    // A formatter in a list may be changed under any name.
    let isListed = declared.intersection(formatters).flatMap(body.valueUses(of:)).contains { use in
      use < lastUse && use.isInListOrLoop && !statements.contains { $0.contains(use) }
    }
    let branches = (statements + (made.map { [$0] } ?? [])).map { body.upTo($0.start).openDirectives }
    return !hasOtherChange && !isListed && branches.uniqued().count == 1
  }

  /// False if the code returns it, and may also return another coder, or this one before it is set up.
  var isOnlyResult: Bool {
    guard let end = statements.last(where: { $0.configuredName == name })?.start else { return true }
    let results = results
    guard results.contains(where: { $0.text == name }) else { return true }
    return results.allSatisfy { $0.text == name && $0.start > end }
  }

  /// Whether a closure on one side of a `??` or a `? :` returns it.
  var isResultOfOneSide: Bool {
    guard let body, let result = results.first(where: { $0.text == name }) else { return false }
    let values = body.assignments.map(\.value) + body.blocks.flatMap(\.statements).filter { $0.control == nil }
    return values.contains { $0.contains(result.start) && $0.isChoice }
  }

  /// What the code around the set-up returns.
  private var results: [Snippet] {
    let all = body?.blocks.flatMap(\.statements) ?? []
    return all.filter { other in !statements.contains { $0.contains(other.start) } }.compactMap(\.returnedValue)
  }

  /// Whether it sets up a formatter, gives that a second name, or assigns to one of the other locals.
  private func mayChangeLocal(_ statement: Snippet) -> Bool {
    if changedFormatter(statement).map(declared.contains) == true { return true }
    guard let assignment = statement.assignment else { return false }
    let isAlias = assignment.value.count == 1 && declared.intersection(formatters).contains(assignment.value.text)
    guard assignment.declarator == nil else { return isAlias }
    return assignment.target.text != name && declared.contains(assignment.target.text)
  }

  /// Those that come first in the blocks around a run, and that give a constant which the run does not hide.
  private func outerStatements(before run: [Snippet]) -> [Snippet] {
    guard let first = run.first?.start else { return [] }
    let runs = (body?.blocks ?? []).flatMap(\.runs).filter { $0.contains { $0.contains(first) && $0.start != first } }
    let outer = runs.flatMap { $0.prefix { !$0.contains(first) } }.sorted { $0.start < $1.start }
    let hidden = Set(run.compactMap(\.declaredName))
    let constants = outer.filter { $0.keyword == .let }.compactMap(\.declaredName).filter { !hidden.contains($0) }
    return outer.filter { statement in constants.contains(where: statement.mentions) }
  }

  /// The one of `formatter.dateFormat = …`, `formatter.formatOptions.insert(…)` or `prepare(formatter)`.
  private func changedFormatter(_ statement: Snippet) -> String? {
    if statement.keyword == .if {
      return statement.control?.body?.statements.map(changedFormatter).uniqued().only ?? nil
    }
    guard statement.assignment == nil else { return formatters.first { $0 == statement.configuredName } }
    guard statement.keyword != .return, let call = statement.call else { return nil }
    return formatters.first { name in
      statement.start.text == name || call.arguments.contains { $0.value.dottedName == [name] }
    }
  }
}

extension Snippet {
  /// The variable that `name.property = …` or `name.property[…] = …` sets up.
  var configuredName: String? {
    if keyword == .if { return control?.body?.statements.map(\.configuredName).uniqued().only ?? nil }
    // `JSONDecoder.api.dateDecodingStrategy = …` changes a decoder that is made elsewhere.
    guard let root = assignment?.target.withoutSelf.first, root.dottedParts.count > 1, !root.isCapitalized
    else { return nil }
    return root.text
  }

  /// The variable that a statement declares or assigns.
  var declaredName: String? { keyword == .let || keyword == .var ? declaredNames.first : assignment?.variable }

  fileprivate var namesFormatter: Bool { words.contains { $0.hasSuffix("Formatter") } }

  fileprivate var bareNames: [String] {
    nameUses.filter { !$0.followsDot }.map { $0.parts[$0.parts[0] == "self" && $0.parts.count > 1 ? 1 : 0] }
  }

  /// The `#if`, `#elseif` or `#else` of each branch that its end is in.
  fileprivate var openDirectives: [Token] {
    reduce(into: []) { open, token in
      guard let directive = token.directive else { return }
      if directive != .if { _ = open.popLast() }
      if directive != .endif { open.append(token) }
    }
  }
}
