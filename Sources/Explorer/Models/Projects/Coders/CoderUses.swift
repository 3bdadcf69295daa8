import ExplorerCore
import ExplorerSyntax

/// Which of a project's coders of one kind its own code uses for which types, as far as the source shows.
final class CoderUses {
  enum Coder {
    /// With the place of its `JSONDecoder()`.
    case plain(SourceLocation)
    case configured(FoundCoder)
  }

  struct Use {
    let typeNames: [String]
    let coder: Coder
    /// That of the module with the call.
    let role: Module.Role
    /// Where the call names its coder.
    let location: SourceLocation
    /// Whether the function with the call makes a plain coder for it.
    let hasFreshCoder: Bool
    /// The names in the code by which it gets its coder, other than those of its own variables.
    let names: [String]
  }

  /// What the calls of one file show.
  private struct Calls {
    var uses: [Use] = []
    /// The names of the types in the calls whose coder is not known.
    var unfollowed: [[String]] = []
  }

  /// One name may stand for another, and in a broken file for itself.
  private static let aliasLimit: Int = 4

  /// One for each place that makes a decoder, so an expression may be here twice.
  let coders: [FoundCoder]
  let kind: CoderKind
  private let project: Project
  private var known: [SourceFile: Calls] = [:]
  private var knownQualified: [Pair<String, String>: FoundCoder] = [:]
  private var knownOfNamedTypes: Set<String>?
  private var knownHolders: [Set<String>?: [String: [String]]] = [:]
  private lazy var typesByLastName: [String: [Module.Item]] = Dictionary(
    grouping: project.ownModules.flatMap { $0.types.values.joined() }, by: \.entry.name.lastName)
  private lazy var usualEncoder: CoderKind =
    CoderKind.encoders.first { kind in
      project.ownModules.contains { $0.files.contains { $0.summary.namedCoders.contains(kind) } }
    } ?? .jsonEncoder
  private lazy var listEncoders: CoderUses? =
    kind == .jsonEncoder ? try? CoderUses(of: .propertyListEncoder, in: project) : nil

  init(of kind: CoderKind, in project: Project) throws {
    self.kind = kind
    self.project = project
    coders = try CoderFinder.everyMaking(of: kind, in: project).filter { !SourceID(name: $0.location.file).isInferred }
  }

  /// The calls that name one of some types, and whose decoder is known.
  func uses(naming names: Set<String>, in modules: [Module]) throws -> [Use] {
    try modules.flatMap { module in
      try module.files.filter { !names.isDisjoint(with: $0.summary.typeNames(codedBy: kind)) }
        .flatMap { try calls(in: $0, of: module).uses }
        .filter { !names.isDisjoint(with: $0.typeNames) }
    }
  }

  func qualified(_ coder: FoundCoder) -> FoundCoder {
    let key = Pair(coder.identity, "\(coder.name) \(coder.location)")
    let qualified = knownQualified[key] ?? coder.qualified(in: project)
    knownQualified[key] = qualified
    return qualified
  }

  /// Whether a helper decodes any type with it.
  func isGeneral(_ coder: FoundCoder) throws -> Bool {
    guard let file = coder.module.files.first(where: { $0.name == coder.location.file }) else { return false }
    return try calls(in: file, of: coder.module).uses.contains { $0.identity == coder.identity && isGeneral($0) }
  }

  /// Every call that is not in a test.
  func usesOfApp() throws -> [Use] {
    let modules = project.ownModules.filter { $0.role != .test }
    return try uses(naming: Set(modules.flatMap(\.files).flatMap { $0.summary.typeNames(codedBy: kind) }), in: modules)
      .filter { $0.role != .test }
  }

  /// Whether a call may be for any type.
  func isGeneral(_ use: Use) -> Bool { isGeneral(naming: use.typeNames) }

  func isGeneral(naming typeNames: [String]) -> Bool {
    !typeNames.allSatisfy { isType($0) || BuiltInTypes.standardNames.contains($0) }
  }

  /// Whether the app has a call that may be for one of some types, and whose coder is not known.
  func hasUnfollowedCall(for names: Set<String>) throws -> Bool {
    try project.ownModules.contains { module in
      try module.files.filter { !module.hasTests(in: $0) && !$0.summary.typeNames(codedBy: kind).isEmpty }
        .flatMap { try calls(in: $0, of: module).unfollowed }
        .contains { !names.isDisjoint(with: $0) || isGeneral(naming: $0) }
    }
  }

  /// The identities of the decoders whose every call names its type. A call with a generic parameter may be for any.
  /// What tests decode says nothing of what the app does not.
  func codersOfNamedTypesOnly() throws -> Set<String> {
    if let knownOfNamedTypes { return knownOfNamedTypes }
    let all = try usesOfApp()
    let open = try all.filter { try isGeneral($0) || $0.found.map(isHandedOn) == true }
    let found = Set(all.compactMap(\.identity)).subtracting(open.compactMap(\.identity))
    knownOfNamedTypes = found
    return found
  }

  /// Whether the function that sets it up gives it to other code, which may read any type with it.
  func isHandedOn(_ coder: FoundCoder) throws -> Bool {
    guard let name = coder.variable, let file = try project.sources.file(named: coder.location.file)?.parsed(),
      let code = file.declaration(onLine: coder.location.line)?.declaration.tokens
    else { return false }
    let shown = DecodingCall.all(in: code).map(\.decoder)
    let isLocal = code.declares(name)
    return code.valueUses(of: name).contains { use in
      let isWhole = use.snippet.asArgument != nil || (isLocal && use.dottedName.count == 1)
      return isWhole && !shown.contains(use.snippet)
    }
  }

  /// Whether a name is that of one type of the project's. A typealias in a type may stand for an associated type,
  /// and a protocol for any type.
  private func isType(_ name: String) -> Bool {
    typesByLastName[name]?.contains { [.typealias, .protocol].contains($0.entry.keyword) } == false
  }

  /// The names of the types that have one of some types inside them, at any depth.
  /// They are looked for under some types, or else under those that its calls name.
  func holders(of names: Set<String>, under roots: Set<String>? = nil) throws -> Set<String> {
    let direct = try knownHolders[roots] ?? directHolders(under: roots)
    knownHolders[roots] = direct
    var found: Set<String> = []
    var unread = Array(names)
    while let name = unread.popLast() { unread += (direct[name] ?? []).filter { found.insert($0).inserted } }
    return found
  }

  /// For each name, the types with a property or a case of it, among those that some call leads to.
  private func directHolders(under roots: Set<String>?) throws -> [String: [String]] {
    var holders: [String: [String]] = [:]
    var seen = roots ?? Set(project.ownModules.flatMap(\.files).flatMap { $0.summary.typeNames(codedBy: kind) })
    var unread = Array(seen)
    while let name = unread.popLast() {
      // A name that several types have, such as `Response`, would join types that have nothing to do with each other.
      guard let items = typesByLastName[name], Set(items.map(\.entry.name)).count == 1 else { continue }
      let entry = items[0].entry
      let isAlias = entry.keyword == .typealias
      for held in try isAlias ? entry.members.map(\.lastName) : items[0].file.parsed().names(heldBy: entry.name) {
        holders[held, default: []].append(name)
        if seen.insert(held).inserted { unread.append(held) }
      }
    }
    return holders
  }

  private func calls(in source: SourceFile, of module: Module) throws -> Calls {
    if let calls = known[source] { return calls }
    let file = try source.parsed()
    let written =
      kind.isEncoder
      ? EncodingCall.all(in: file).map { ($0.typeNames, $0.encoder) }
      : DecodingCall.all(in: file.tokens).map { ($0.typeNames, $0.decoder) }
    var calls = Calls()
    for (typeNames, code) in written {
      // A decoder can be found by trying it on the document, and an encoder cannot.
      guard
        let coder = coder(meantBy: code, in: file, of: module)
          ?? (mayBeOwnEncoder(code, in: file, of: module) ? unfollowed(code, in: file, of: module) : nil)
      else {
        calls.unfollowed.append(typeNames)
        continue
      }
      // One that only a running test can make would stand in the way of the app's, which can be tried.
      if case .configured(let found) = coder, found.module.role == .test, !found.isComplete { continue }
      let role = module.hasTests(in: source) ? .test : module.role
      calls.uses.append(
        Use(
          typeNames: typeNames, coder: coder, role: role, location: file.location(of: code.start),
          hasFreshCoder: isFresh(code, in: file), names: origin(of: code, in: file).outermostWords.map(\.text)))
    }
    known[source] = calls
    return calls
  }

  private func isFresh(_ code: Snippet, in file: SwiftFile) -> Bool {
    guard origin(of: code, in: file).isPlain(kind) else { return false }
    return file.declarations(around: code.start).last.map { isOnlyRun(with: code.text, in: $0.declaration.tokens) }
      != false
  }

  /// What a local variable is given, or else the code itself.
  private func origin(of code: Snippet, in file: SwiftFile) -> Snippet {
    guard code.count == 1, let member = file.declarations(around: code.start).last?.declaration else { return code }
    return member.tokens.local(named: code.text, at: code.start)?.binding?.value ?? code
  }

  func coder(meantBy code: Snippet, in file: SwiftFile, of module: Module, depth: Int = 0) -> Coder? {
    if code.isPlain(kind) { return .plain(file.location(of: code.start)) }
    if case .ternary? = code.compound { return nil }
    if let call = code.call, case let own = CoderRecipe(calling: call.name, given: call.arguments).text,
      let filled = coders.filter({ !call.arguments.isEmpty && ".\($0.expression)".hasSuffix("." + own) }).only
    {
      return .configured(filled)
    }
    if code.start.text == kind.className, code.start.call?.arguments.isEmpty == true, code.isConstant {
      return .configured(
        FoundCoder(
          recipe: CoderRecipe(code.oneLine()), location: file.location(of: code.start), module: module, name: code.text,
          statements: [code])
      )
    }
    let names = code.outermostWords.filter { ![.selfValue, .selfType, .try].contains($0.keyword) }.map(\.text)
    guard let name = names.last, depth < Self.aliasLimit else { return nil }
    let follow = { (value: Snippet) in self.coder(meantBy: value, in: file, of: module, depth: depth + 1) }
    guard names.count == 1, let (owner, member) = file.declarations(around: code.start).last else {
      guard let (property, home, place) = self.property(named: names, from: module) else {
        return coder(named: names, from: module)
      }
      let isKnown = coders.contains { $0.location == home.location(of: property.keywordToken) }
      guard !isKnown else { return coder(named: names, from: module) }
      let value = property.keyword == .let && !isSetUpElsewhere(name) ? property.bindings.first?.value : nil
      return value.flatMap { coder(meantBy: $0, in: home, of: place, depth: depth + 1) }
    }
    let neighbours = coders.filter { $0.location.file == file.name }
    if code.start.text == name {
      let lines = member.tokens.line...code.line
      let local = member.tokens.local(named: name, at: code.start)
      // One of the same name may be made in a block that has ended.
      let isInScope = { (coder: FoundCoder) in
        coder.statements.allSatisfy {
          $0.declaredName != name || $0.assignment?.declarator == nil || local.map($0.contains) == true
        }
      }
      if let inline = neighbours.last(where: {
        $0.variable == name && lines.contains($0.location.line) && isInScope($0)
      }) {
        let isSetUp = { (part: Snippet) in
          part.assignments.contains { $0.target.start.text == name && $0.target.count > 1 }
        }
        let later = member.tokens.after(code.end)
        guard isSetUp(later), !later.declares(name) else { return .configured(inline) }
        // It is changed again after this call.
        let earlier = member.tokens.upTo(code.start)
        let made = local?.binding?.value
        return (isSetUp(earlier) ? nil : made.flatMap(follow)) ?? unfollowed(code, in: file, of: module)
      }
      if let local {
        return isOnlyRun(with: name, in: member.tokens) ? local.binding?.value.flatMap(follow) : nil
      }
      if member.parameters.contains(where: { $0.name == name }) { return nil }
    }
    let qualified = owner.map { "\($0).\(name)" } ?? name
    if let own = neighbours.first(where: { $0.name == qualified && !$0.isForOneCall }) { return .configured(own) }
    let property = file.everyDeclaration.first { $0.declaration.qualifiedName(in: $0.owner) == qualified }
    guard let property, property.declaration.bindings.first?.value != nil else {
      let initialized = owner.flatMap { coder(keptIn: name, of: $0, from: module, depth: depth) }
      return initialized ?? (property == nil ? coder(named: names, from: module) : nil)
    }
    // Whoever makes the type may give it another.
    let isReplaceable = owner != nil && property.declaration.keyword == .var && !property.declaration.isPrivate
    return kind.isEncoder && isReplaceable ? nil : property.declaration.bindings.first?.value.flatMap(follow)
  }

  /// The configured coder that all of a type's assignments give a property which has no initial value, as in
  /// `self.decoder = Self.makeDecoder()`.
  private func coder(keptIn name: String, of owner: String, from module: Module, depth: Int) -> Coder? {
    guard let (property, home, place) = self.property(named: [owner.lastName, name], from: module),
      property.keyword == .let || property.isPrivate, property.bindings.first?.value == nil, !isSetUpElsewhere(name),
      !coders.contains(where: { $0.name == "\(owner).\(name)" })
    else { return nil }
    let members = home.everyDeclaration.filter { $0.owner == owner }.map(\.declaration).filter(\.isFunction)
    let values = members.flatMap(\.tokens.assignments).filter { $0.variable == name }.map(\.value)
    let found = values.map { value -> FoundCoder? in
      guard case .configured(let found)? = coder(meantBy: value, in: home, of: place, depth: depth + 1) else {
        return nil
      }
      return found
    }
    return (found.uniqued { $0?.identity }.only ?? nil).map(Coder.configured)
  }

  /// An encoder that cannot be followed is taken for a `JSONEncoder`, unless the project has only the other kind.
  private func mayBeOwnEncoder(_ code: Snippet, in file: SwiftFile, of module: Module) -> Bool {
    guard kind.isEncoder, kind == usualEncoder else { return false }
    return listEncoders?.coder(meantBy: code, in: file, of: module) == nil
  }

  /// The declaration that `Client.encoder` means.
  private func property(named names: [String], from module: Module) -> (Declaration, SwiftFile, Module)? {
    guard names.count > 1, let item = typesByLastName[names[names.count - 2]]?.only, let file = try? item.file.parsed(),
      let member = file.everyDeclaration.first(where: {
        $0.owner == item.entry.name && $0.declaration.isVariable && $0.declaration.name == names.last
      })
    else { return nil }
    return (member.declaration, file, project.ownModules.first { $0.files.contains(item.file) } ?? module)
  }

  /// Whether some statement changes a property of a coder of this name, through its type or as a global.
  private func isSetUpElsewhere(_ name: String) -> Bool {
    project.ownModules.filter { $0.role != .test }.flatMap(\.files).filter { $0.mayContain(name + ".") }.contains {
      source in
      ((try? source.parsed().tokens.assignments) ?? []).contains { assignment in
        let words = assignment.target.words
        return words.dropLast().contains(name) && (words.count > 2 || source.summary.declares(name))
      }
    }
  }

  /// Stands for a coder whose set-up the source does not show.
  private func unfollowed(_ code: Snippet, in file: SwiftFile, of module: Module) -> Coder {
    let name = code.oneLine().abridged(to: 40)
    let recipe = CoderRecipe(CoderRecipe.placeholder(for: name))
    return .configured(
      FoundCoder(recipe: recipe, location: file.location(of: code.start), module: module, name: name, shortName: name))
  }

  /// False if a variable is handed on, or has another method called, either of which may configure it.
  private func isOnlyRun(with name: String, in code: Snippet) -> Bool {
    code.valueUses(of: name).allSatisfy {
      if $0.dottedName.dropFirst().first == kind.method { return true }
      guard let argument = $0.snippet.asArgument else { return false }
      return argument.label?.lowercased().hasSuffix(kind.noun) == true
        || DecodingCall.all(in: argument.call.tokens).map(\.decoder).contains($0.snippet)
    }
  }

  /// `Client.shared.decoder` and `.api` do not spell out their type, so the last name will do if it is of one decoder.
  private func coder(named names: [String], from module: Module) -> Coder? {
    let alike = coders.filter { $0.name.lastName == names.last && !$0.isForOneCall }
    let spelled = alike.filter { ".\($0.name)".hasSuffix("." + names.suffix(2).joined(separator: ".")) }
    // An encoder is not found out by trying, so a name that another type has too says nothing.
    let owners = alike.compactMap(\.name.enclosingName)
    let isShared = {
      self.typesByLastName.values.joined().contains {
        $0.entry.fields.contains(names.last ?? "") && !owners.contains($0.entry.name)
      }
    }
    let matches = !spelled.isEmpty ? spelled : kind.isEncoder && isShared() ? [] : alike
    let local = matches.filter { $0.module === module }
    let meant = local.isEmpty ? matches : local
    return meant.map(\.identity).uniqued().count == 1 ? .configured(meant[0]) : nil
  }
}

extension CoderUses.Use {
  var found: FoundCoder? {
    if case .configured(let found) = coder { found } else { nil }
  }

  var identity: String? { found?.identity }

  var isPlain: Bool { identity == nil }

  /// Where its coder is made.
  var placeOfCoder: SourceLocation {
    switch coder {
    case .plain(let location): location
    case .configured(let found): found.location
    }
  }

  var placeOfPlain: SourceLocation? {
    if case .plain(let location) = coder { location } else { nil }
  }
}

extension SwiftFile {
  fileprivate func names(heldBy type: String) -> [String] {
    let members = everyDeclaration.filter { $0.owner == type }.map(\.declaration)
    let holding = members.filter { $0.keyword == .case || !$0.storedProperties.isEmpty }
    // A `User.ID` holds no `User`.
    let isQualifier = { (word: Token) in word.dottedParts.dropFirst().first?.isCapitalized == true }
    return holding.flatMap(\.tokens).filter { $0.isWord && !isQualifier($0) }.map(\.name).uniqued()
  }
}
