import ExplorerCore
import ExplorerSyntax

/// A line of the project, as it was before a patch.
package struct AffectedUse {
  package let location: SourceLocation
  /// What the compiler says of it, or why that says nothing.
  package let cause: String
  package let code: String
}

extension AffectedUse {
  init(at token: Token, in file: SwiftFile, because cause: String) {
    self.init(location: file.location(of: token), cause: cause, code: file.text.lines[token.line - 1].trimmed)
  }
}

/// Has the compiler check the rest of the project before a patch and after it.
struct UseCheck {
  /// Up to this many places are checked, however unlikely.
  private static let unlikelyLimit: Int = 100

  /// A project of up to this many lines is checked whole, which finds the uses that name nothing too.
  private static let wholeLineLimit: Int = 2000

  /// The lines that the compiler took before, and refuses now.
  private(set) var broken: [AffectedUse] = []
  /// The lines that name something that has changed, and that the compiler cannot judge here.
  var unchecked: [AffectedUse] = []
  /// What those lines are about, as `Order.total`.
  private(set) var troubled: Set<String> = []
  /// The lines that compile, but with a new warning that they may mean something else.
  private(set) var warned: [AffectedUse] = []
  /// The lines that may compute with a property whose type is another.
  private(set) var retyped: [SourceLocation] = []
  /// Those that change with a property, as `Order.ID`, and through which generic code has it.
  private(set) var associatedTypes: [String] = []
  /// The lines of the app that use `allCases` of an enum which has gained some.
  private(set) var listsOfCases: [SourceLocation] = []
  let changes: InterfaceChanges

  private let store: ModelStore
  private let texts: [String: String]
  private var unmetConformances: Set<String> = []
  private var differences: [String: LineDifference] = [:]

  init(of texts: [String: String], to store: ModelStore) throws {
    self.store = store
    self.texts = texts
    let directory = store.directory
    changes = try InterfaceChanges(in: texts, to: directory)
    for (name, text) in texts { differences[name] = LineDifference(from: try file(named: name)?.text ?? "", to: text) }
    let owners = changes.properties.map(\.owner) + changes.grownEnums.map(\.type) + changes.types
    let finders = try owners.uniqued(by: \.identifier).map { try PossibleUses(of: $0, in: directory) }
    var uses: [PossibleUse] = []
    for finder in finders {
      let type = finder.reach.type
      uses += try changes.properties(of: type).flatMap(finder.ofProperty)
      uses += try changes.grownEnums.filter { $0.type.isSame(as: type) }.flatMap {
        try finder.ofSwitches(over: $0.cases)
      }
      if changes.types.contains(where: type.isSame) { uses += try finder.ofName(as: type.name) }
    }
    // The proof has compiled the lines that the patch writes.
    uses.removeAll {
      !$0.isConformance && differences[$0.place.file.name]?.removedLines.contains($0.token.line - 1) == true
    }
    if uses.count > Self.unlikelyLimit { uses = uses.filter(\.isLikely) }
    let homes = directory.project.ownModules.sorted { $0.size > $1.size }
    let changed = texts.keys.sorted().compactMap { name in
      homes.first { $0.files.contains { $0.name == name } }.map { (name, $0) }
    }
    let near = finders.map(\.reach).filter { $0.lineCount <= Self.wholeLineLimit }.flatMap(\.places).map {
      ($0.file.name, $0.module)
    }
    for module in ((changed + near).map(\.1) + uses.filter(\.isLikely).map(\.place.module)).uniqued() {
      let reached = [module] + directory.project.modulesReached(from: module)
      try check(
        uses.filter { $0.place.module === module }, and: (changed + near).filter { $0.1 === module }.map(\.0),
        in: module,
        seeing: reached.first { other in changed.contains { $0.1 === other } } ?? module)
    }
    for finder in finders {
      for property in changes.properties(of: finder.reach.type) {
        try noteSilentChanges(to: property, among: uses, foundBy: finder)
      }
      if changes.grownEnums.contains(where: { $0.type.isSame(as: finder.reach.type) }) {
        try note(CaseLists(reach: finder.reach))
      }
    }
    let inOrder = { (lines: [AffectedUse]) in
      lines.uniqued(by: \.location).sorted {
        ($0.location.file, $0.location.line) < ($1.location.file, $1.location.line)
      }
    }
    broken = inOrder(broken)
    warned = inOrder(warned)
    retyped = retyped.uniqued().filter { location in !(broken + unchecked + warned).contains { $0.location == location }
    }
    unchecked = inOrder(unchecked).filter { use in !broken.contains { $0.location == use.location } }
    // A report shows only the first few, and those in a file that names the type are the likeliest to be real.
    let naming = Set(
      unchecked.map(\.location.file).uniqued().filter { name in
        owners.contains { store.sources.file(named: name)?.mayContain($0.name.lastName) == true }
      })
    unchecked =
      unchecked.filter { naming.contains($0.location.file) } + unchecked.filter { !naming.contains($0.location.file) }
  }

  /// What may mean something else now, and would compile all the same.
  private mutating func noteSilentChanges(
    to property: InterfaceChanges.Property, among uses: [PossibleUse], foundBy finder: PossibleUses
  ) throws {
    let conformances = finder.conformances
    let name = property.qualifiedName
    for location in conformances.defaultedRequirements(named: property.name) {
      let cause = "\(name) may no longer meet this requirement, whose default would then be used"
      unchecked.append(try line(at: location, because: cause))
      troubled.insert(name)
    }
    let own = uses.filter { $0.subject == name && $0.isLikely && !$0.isConformance }
    for use in try own.filter(TextUses(property: property, reach: finder.reach).mayChange) {
      let location = SourceLocation(file: use.place.file.name, line: use.token.line)
      unchecked.append(
        try line(at: location, because: "it compiles with the new type of \(name), but may give something else"))
      troubled.insert(name)
    }
    retyped += own.map { SourceLocation(file: $0.place.file.name, line: $0.token.line) }
    associatedTypes += conformances.associatedTypes(decidedBy: property.name).map { "\(property.owner.name).\($0)" }
  }

  /// A test may count them or look each one up, and no test is run. An app may offer them in a picker.
  private mutating func note(_ lists: CaseLists) throws {
    let name = lists.reach.type.name
    for use in try lists.uses() {
      let place = use.member.place
      let location = SourceLocation(file: place.file.name, line: use.token.line)
      if try lists.isTested(use) {
        let claim = place.module.hasTests(in: place.file) ? "goes through the" : "may go through these"
        unchecked.append(try line(at: location, because: "a test \(claim) cases of \(name), which has more now"))
      } else if !use.isGeneric {
        listsOfCases.append(location)
      }
    }
  }

  private func file(named name: String) throws -> SwiftFile? { try store.sources.file(named: name)?.parsed() }

  private mutating func check(_ uses: [PossibleUse], and whole: [String], in module: Module, seeing home: Module)
    throws
  {
    store.host.showProgress("checking the uses in \(module.name)")
    let subjects = (whole + uses.map(\.place.file.name)).uniqued().map { name in
      // The tokens of a file that has changed are not where they were.
      let focus = texts[name] == nil ? uses.filter { $0.place.file.name == name }.map(\.token) : []
      return SourceCheck.Subject(file: name, focus: focus, isWhole: whole.contains(name))
    }
    let check = try SourceCheck(of: module, seeing: home, in: store)
    let run = { (texts: [String: String]) in
      do { return try check.run(on: subjects, with: texts) } catch is RequestError { return SourceCheck.Result() }
    }
    let after = try run(texts)
    let before = after.errors.isEmpty && after.warnings.isEmpty ? after : try run([:])
    let messages = try newMessages(in: after, since: before)
    let isAtConformance = { [differences] (message: CompilerMessage) in
      let line = differences[message.file]?.oldLine(ofNew: message.line) ?? message.line
      return uses.contains { $0.isConformance && $0.place.file.name == message.file && $0.lines.contains(line) }
    }
    unmetConformances.formUnion(messages.filter { $0.kind == .nonconformance && isAtConformance($0) }.map(\.text))
    // The compiler repeats the error of a conformance wherever that is first needed.
    for message in messages where isAtConformance(message) || !unmetConformances.contains(message.text) {
      let location = oldLocation(of: message)
      guard message.kind != .optionalMisread || module.settings.treatsWarningsAsErrors else {
        warned.append(try line(at: location, because: message.text))
        unchecked.append(try line(at: location, because: "it may give something else now: \(message.text)"))
        continue
      }
      broken.append(try line(at: location, because: message.text))
      let near = uses.filter { $0.place.file.name == location.file && $0.lines.contains(location.line) }
      troubled.formUnion(near.isEmpty ? changes.properties.map(\.qualifiedName) : near.map(\.subject))
    }
    let unknown = try namesWithUnknownTypes(by: before.errors)
    for use in uses where use.isLikely {
      let file = try use.place.file.parsed()
      guard let subject = subjects.first(where: { $0.file == file.name }),
        store.directory.project.conditionals(at: use.place)?.isInSomeBuild(use.token) != false
      else { continue }
      let isRead =
        before.finished.contains(file.name) && after.finished.contains(file.name)
        && !check.passesOver(use.token, of: subject, in: file)
      guard let reason = isRead ? use.blindness(by: before.errors, unknown: unknown) : "the compiler could not read it"
      else { continue }
      unchecked.append(try line(at: file.location(of: use.token), because: "it may use \(use.subject), and \(reason)"))
      troubled.insert(use.subject)
    }
  }

  private func line(at location: SourceLocation, because cause: String) throws -> AffectedUse {
    let code = try file(named: location.file)?.text.lines.dropFirst(location.line - 1).first ?? ""
    return AffectedUse(location: location, cause: cause, code: code.trimmed)
  }

  private func oldLocation(of message: CompilerMessage) -> SourceLocation {
    SourceLocation(file: message.file, line: differences[message.file]?.oldLine(ofNew: message.line) ?? message.line)
  }

  private func newMessages(in after: SourceCheck.Result, since before: SourceCheck.Result) throws -> [CompilerMessage] {
    let isNew = { (message: CompilerMessage, old: [CompilerMessage]) in
      let location = oldLocation(of: message)
      return !old.contains {
        $0.file == location.file && $0.line == location.line
          && (message.kind != .nonconformance || $0.unmetProtocol == message.unmetProtocol)
      }
    }
    let errors = after.errors.filter { error in
      guard before.finished.contains(error.file), isNew(error, before.errors) else { return false }
      // New code fails here as the old does, in a file that needs something which only the app has.
      let isOfNewLine =
        differences[error.file]?.insertedLines.contains(error.line - 1) == true && error.kind != .nonconformance
      return !isOfNewLine || !before.errors.contains { $0.file == error.file && $0.missingName != nil }
    }
    return errors + after.warnings.filter { isNew($0, before.warnings) }
  }

  /// The compiler says nothing of an expression that uses a declaration whose own type it does not know.
  private func namesWithUnknownTypes(by errors: [CompilerMessage]) throws -> Set<String> {
    var names: Set<String> = []
    for error in errors where error.missingName != nil {
      guard let inner = try file(named: error.file)?.declaration(onLine: error.line)?.declaration,
        error.line <= (inner.codeBlocks.first?.brace.line ?? inner.header.end.line), !inner.isType,
        inner.keyword != .extension
      else { continue }
      names.formUnion(inner.names)
    }
    return names.subtracting(["", "init"])
  }
}

extension PossibleUse {
  fileprivate var lines: ClosedRange<Int> { scope.lines }

  /// Nil if the compiler can judge it.
  fileprivate func blindness(by errors: [CompilerMessage], unknown: Set<String>) -> String? {
    let own = errors.first {
      $0.file == place.file.name && lines.contains($0.line) && (!isConformance || $0.missingName != nil)
    }
    if isUnfollowed { return "too many names take their types from it for all to be followed" }
    if let own { return "its code does not compile here: \(own.text)" }
    return isConformance
      ? nil
      : scope.nameUses.flatMap(\.parts).first(where: unknown.contains).map { "the type of `\($0)` is not known here" }
  }
}
