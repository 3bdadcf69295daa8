import ExplorerCore

/// Answers the compiler's errors in a slice by putting holes where they are, each as small as it can be.
///
/// Signatures stay, so overloads resolve as they do in the app, and a decode that reaches no hole has its verdict.
final class Repairer {
  /// An error in one of the user's files.
  struct Problem {
    let message: CompilerMessage
    let file: SliceFile
    let token: Int
    /// The places of the error's notes.
    var notes: [(text: String, file: SliceFile, token: Int)] = []

    var text: String { message.text }
    var node: SliceNode? { file.node(at: token) }
  }

  let slicer: Slicer
  let holes: HoleTable = HoleTable()
  var placeholders: Placeholders = Placeholders()
  /// Lines to add at the end of each file.
  var appendices: [ObjectIdentifier: [String]] = [:]
  /// The names that the source shows for modules whose names nothing else does.
  var moduleNames: [Module: String] = [:]
  var absentModules: Set<String> = []
  private(set) var omissions: [Omission] = []
  /// Why each property or function that has been taken out is gone, for the errors at its uses.
  var causesByName: [String: MissingCause] = [:]
  /// Why each type lacks a superclass or a protocol.
  var causesByType: [String: MissingCause] = [:]
  /// How many repairs each place has had, so that one that does not help is followed by a wider one.
  private var attempts: [String: Int] = [:]
  private var repairedThisRound: Set<String> = []
  private var changeCount: Int = 0

  init(_ slicer: Slicer) {
    self.slicer = slicer
  }

  /// Returns false if nothing could be done for these errors.
  func repair(_ problems: [Problem]) -> Bool {
    let before = changeCount
    endRound()
    defer { endRound() }
    // Either of these can cure errors anywhere, so nothing else is done in their round.
    for problem in problems {
      supplyPlainValue(for: problem)
      enableAppleBranch(for: problem)
    }
    if changeCount > before { return true }
    // An absent name causes other errors, so those wait until no declaration has one.
    let missing = problems.filter { $0.message.missingName != nil }
    for problem in missing { repair(problem) }
    if changeCount > before, missing.contains(where: { codeBlock(around: $0) == nil }) { return true }
    let others = problems.filter { $0.message.missingName == nil }
    let count = changeCount
    for problem in others where !problem.message.isAboutConformance { repair(problem) }
    let hasMendedDeclaration = others.contains { !$0.message.isAboutConformance && codeBlock(around: $0) == nil }
    if changeCount > count, hasMendedDeclaration { return true }
    for problem in others where problem.message.isAboutConformance { repair(problem) }
    return changeCount > before
  }

  private func endRound() {
    for key in repairedThisRound { attempts[key, default: 0] += 1 }
    repairedThisRound = []
  }

  private func repair(_ problem: Problem) {
    guard let node = problem.node, node.isKept else { return }
    if nameModule(after: problem) || replaceDecodedType(in: problem) { return }
    if let block = codeBlock(around: problem) { return repairCode(problem, in: block, of: node) }
    repairDeclaration(node, problem)
  }

  /// The `{` of the function's or the accessor's code that an error is in.
  func codeBlock(around problem: Problem) -> Int? {
    let tokens = problem.file.tokens
    let blocks = problem.node.map { tokens.codeBlocks(of: $0.declaration) } ?? []
    return blocks.first { ($0 + 1..<tokens.after($0)).contains(problem.token) }
  }

  /// Files that no manifest claims may still name their own module, as in `Money.Coin`.
  private func nameModule(after problem: Problem) -> Bool {
    let module = problem.file.place.module
    let tokens = problem.file.tokens
    guard module.isLoose, let name = problem.message.missingName, name == tokens.text(problem.token) else {
      return false
    }
    if moduleNames[module] == name, repairedThisRound.contains(name) { return true }
    guard moduleNames[module] == nil, tokens.text(problem.token + 1) == ".",
      module.types[tokens.text(problem.token + 2)] != nil,
      absentImports(of: problem.file).allSatisfy({ SystemFrameworks.names.contains($0) && $0 != name }),
      SystemFrameworks.module(of: name) == nil
    else { return false }
    moduleNames[module] = name
    repairedThisRound.insert(name)
    changeCount += 1
    return true
  }

  // MARK: Making changes

  /// How many rounds have repaired a place before this one; nil if this one has already.
  func attempt(at token: Int, in file: SliceFile, for purpose: String = "") -> Int? {
    attempt(forKey: "\(file.place.module.name) \(file.swift.name) \(token) \(purpose)")
  }

  func attempt(forKey key: String) -> Int? { repairedThisRound.insert(key).inserted ? attempts[key, default: 0] : nil }

  func noteChange() { changeCount += 1 }

  func apply(_ edit: SourceEdit, to file: SliceFile) {
    file.repairs.append(edit)
    changeCount += 1
  }

  func replace(_ range: Range<Int>, in file: SliceFile, with text: String) {
    apply(file.edit(range, to: text), to: file)
  }

  /// Adds an extension of a type at the end of its file, under the conditions that the type is under.
  func extend(_ node: SliceNode, _ rest: String) {
    let name = node.qualifiedName.split(separator: ".").map { "`\($0)`" }.joined(separator: ".")
    let lines = node.guarding(["extension \(name)\(rest)"])
    appendices[ObjectIdentifier(node.file), default: []] += lines
    changeCount += 1
  }

  func hole(_ cause: MissingCause) -> Int { holes.number(of: .missing(cause)) }

  func note(
    _ kind: Omission.Kind, _ name: String, in node: SliceNode, at location: SourceLocation? = nil,
    because reason: String
  ) {
    let owner = node.declaration.namesType || node.isExtension ? node.type : node.owner
    let omission = Omission(
      kind: kind, name: name, location: location ?? node.location, reason: reason, type: owner?.name)
    if !omissions.contains(omission) { omissions.append(omission) }
  }

  // MARK: Causes

  func absentImports(of file: SliceFile) -> [String] {
    (file.place.file.summary.imports + file.place.module.exportedImports).filter(absentModules.contains).uniqued()
  }

  /// The first real cause of an error. One that follows from an earlier repair has that repair's.
  func cause(of problem: Problem, within range: Range<Int>? = nil, as kind: MissingCause.Kind? = nil) -> MissingCause {
    if let earlier = placeholders.cause(namedIn: problem.text) { return earlier }
    let name = problem.message.missingName
    if let earlier = name.flatMap({ causesByName[String($0.trimmingPrefix("_"))] }) { return earlier }
    if name == nil || problem.text.contains("has no member") {
      let words = problem.file.tokens.words(in: range ?? problem.token..<problem.token + 1)
      let owner = name == nil || words.contains("super") ? problem.node?.owner?.name : nil
      let earlier = words.lazy.compactMap { self.causesByName[$0] }.first
      let inherited = problem.message.quotedNames.lazy.compactMap { self.causesByType[$0] }.first
      if let earlier = earlier ?? inherited ?? owner.flatMap({ causesByType[$0] }) { return earlier }
    }
    let location = problem.file.swift.location(of: problem.token)
    guard let name else {
      let symbol = problem.node?.qualifiedName ?? problem.file.tokens.text(problem.token)
      return MissingCause(kind: .error, symbol: symbol, location: location, reason: problem.text)
    }
    let absent = absentImports(of: problem.file)
    var cause = MissingCause(
      kind: kind ?? .symbol, symbol: name, location: location, reason: problem.text, absentImports: absent)
    let parts = problem.file.tokens.dottedName(at: problem.token)
    if parts.count > 1, parts[0] == name, absent.contains(name), parts[1].first?.isUppercase == true {
      cause.symbol = parts[1]
      cause.module = name
    } else {
      cause.module = module(of: name, for: problem, among: absent)
    }
    if absent.isEmpty, problem.text.contains("has no member") {
      // An extension shows in every file of a module, whichever of them imports it.
      let module = problem.file.place.module
      cause.absentImports = module.imports.filter { name in
        slicer.project.module(named: name, from: module) == nil && !SystemFrameworks.names.contains(name)
          && !name.hasPrefix("Foundation")
      }
    }
    return cause
  }

  /// The module that an absent name comes from, where the source leaves no doubt.
  private func module(of name: String, for problem: Problem, among absent: [String]) -> String? {
    if problem.text.contains("external macro") {
      return slicer.scope.nodesByName[name]?.first { $0.declaration.keyword == "macro" }?.file.place.module.importName
    }
    let file = problem.file
    let scoped = file.swift.declarations.first {
      $0.keyword == "import" && file.tokens.text($0.tokens.upperBound - 1) == name
    }
    if let scoped { return scoped.name }
    if let framework = SystemFrameworks.module(of: name), absent.contains(where: SystemFrameworks.names.contains) {
      return framework
    }
    guard absent.count > 1 else { return absent.first }
    let namesakes = absent.filter { name.hasPrefix($0) }
    let packages = absent.filter { !SystemFrameworks.names.contains($0) }
    return if namesakes.count == 1 {
      namesakes.first
    } else if packages.count == 1 {
      packages.first
    } else {
      nil
    }
  }

  // MARK: Before the first round

  /// Top-level statements are not run, so a global that one of them sets up would be left half configured.
  func takeOutGlobalsOfScripts() {
    for file in slicer.keptFiles {
      let statements = file.nodes.filter { $0.declaration.keyword.isEmpty && !$0.declaration.name.hasPrefix("#") }
      let configured = statements.map(\.declaration).filter {
        [".", "=", "["].contains(file.tokens.text($0.tokens.lowerBound + 1))
      }.map(\.name)
      for node in file.nodes
      where node.isKept && node.declaration.isVariable && configured.contains(node.declaration.name) {
        guard attempt(at: node.declaration.keywordToken, in: file, for: "script") == 0 else { continue }
        let reason = "top-level statements set it up, and those are not run"
        let cause = MissingCause(kind: .script, symbol: node.declaration.name, location: node.location, reason: reason)
        makeTrapping(node, cause)
      }
      for node in statements where file.place.file.origin != .dependency {
        let text = file.tokens.source(node.declaration.tokens).lines[0].abridged(to: 40)
        note(.statement, text, in: node, because: "top-level code is not run")
      }
    }
  }
}
