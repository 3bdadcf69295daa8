import ExplorerCore
import ExplorerSyntax

/// Which of a project's coders of one kind its own code uses for which types, as far as the source shows.
final class CoderUses {
  struct Use {
    let typeNames: [String]
    let coder: CoderResolver.Coder
    /// That of the module with the call.
    let role: Module.Role
    /// Where the call names its coder.
    let location: SourceLocation
    /// Whether the function with the call makes a plain coder for it.
    let hasFreshCoder: Bool
    /// The names in the code by which it gets its coder, other than those of its own variables.
    let names: [String]
    /// The names that qualify its type, or else that of the type around it.
    var scopes: Set<String> = []
  }

  /// A call whose coder is not known.
  struct Unfollowed {
    let typeNames: [String]
    let code: Snippet
    let location: SourceLocation
  }

  /// What the calls of one file show.
  private struct Calls {
    var uses: [Use] = []
    var unfollowed: [Unfollowed] = []
  }

  static let containers: Set<String> = ["Array", "Set", "Dictionary", "Optional"]

  /// One for each place that makes a decoder, so an expression may be here twice.
  let coders: [FoundCoder]
  let kind: CoderKind
  let resolver: CoderResolver
  private let project: Project
  private let typesByLastName: [String: [Module.Item]]
  private var known: [SourceFile: Calls] = [:]
  private var knownQualified: [Pair<String, String>: FoundCoder] = [:]
  private var knownOfNamedTypes: Set<String>?
  private var knownHolders: [Pair<Set<String>?, Set<String>?>: TypeHolders] = [:]
  private var calledNames: Set<String> {
    Set(project.ownModules.flatMap(\.files).flatMap { $0.summary.typeNames(codedBy: kind) })
  }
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
    typesByLastName = project.ownModules.reduce(into: [:]) { $0.merge($1.typesByLastName, uniquingKeysWith: +) }
    resolver = CoderResolver(of: kind, in: project, among: coders)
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
    !typeNames.allSatisfy { isType($0) || BuiltInTypes.standardNames.contains($0) || Self.containers.contains($0) }
  }

  /// The app's calls that may be for one of some types, and whose coder is not known.
  func unfollowedCalls(for names: Set<String>) throws -> [Unfollowed] {
    try project.ownModules.flatMap { module in
      try module.files.filter { !module.hasTests(in: $0) && !$0.summary.typeNames(codedBy: kind).isEmpty }
        .flatMap { try calls(in: $0, of: module).unfollowed }
        .filter { !names.isDisjoint(with: $0.typeNames) || isGeneral(naming: $0.typeNames) }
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
  /// and a protocol for any type. `typealias Order = Shop.Order` only lets another module's users name it.
  private func isType(_ name: String) -> Bool {
    typesByLastName[name]?.map(\.entry).allSatisfy { entry in
      guard entry.keyword == .typealias else { return entry.keyword != .protocol }
      return entry.name == name && entry.members.map(\.lastName) == [name]
    } == true
  }

  /// The names of the types that have one of some types inside them, at any depth.
  /// They are looked for under some types, or else under those that its calls name.
  func holders(of names: Set<String>, under roots: Set<String>? = nil, within scopes: Set<String>? = nil) throws -> Set<
    String
  > {
    let key = Pair(roots, scopes)
    let holders =
      try knownHolders[key] ?? TypeHolders(under: roots ?? calledNames, within: scopes, among: typesByLastName)
    knownHolders[key] = holders
    return holders.of(names)
  }

  private func calls(in source: SourceFile, of module: Module) throws -> Calls {
    if let calls = known[source] { return calls }
    let file = try source.parsed()
    let written =
      kind.isEncoder
      ? EncodingCall.all(in: file).map { ($0.typeNames, [], $0.encoder) }
      : DecodingCall.all(in: file.tokens).map { ($0.typeNames, $0.qualifiers, $0.decoder) }
    var calls = Calls()
    for (lastNames, qualifiers, code) in written {
      let around = file.declarations(around: code.start)
      // `Request.Response` may be any type if `Request` is a generic parameter.
      let typeNames =
        lastNames + qualifiers.filter(around.flatMap(\.declaration.genericParameters).map(\.name).contains)
      if kind == .jsonDecoder, resolver.origin(of: code, in: file).isPlain(.propertyListDecoder) { continue }
      // A decoder can be found by trying it on the document, and an encoder cannot.
      guard
        let coder = resolver.coder(meantBy: code, in: file, of: module)
          ?? (mayBeOwnEncoder(code, in: file, of: module) ? resolver.unfollowed(code, in: file, of: module) : nil)
      else {
        calls.unfollowed.append(Unfollowed(typeNames: typeNames, code: code, location: file.location(of: code.start)))
        continue
      }
      // One that only a running test can make would stand in the way of the app's, which can be tried.
      if case .configured(let found) = coder, found.module.role == .test, !found.isComplete { continue }
      let role = module.hasTests(in: source) ? .test : module.role
      let owner = around.last?.owner?.lastName
      let scopes = qualifiers.isEmpty ? [owner].compactMap { $0 } : qualifiers
      calls.uses.append(
        Use(
          typeNames: typeNames, coder: coder, role: role, location: file.location(of: code.start),
          hasFreshCoder: resolver.isFresh(code, in: file),
          names: resolver.origin(of: code, in: file).outermostWords.map(\.text), scopes: Set(scopes)))
    }
    known[source] = calls
    return calls
  }

  /// An encoder that cannot be followed is taken for a `JSONEncoder`, unless the project has only the other kind.
  private func mayBeOwnEncoder(_ code: Snippet, in file: SwiftFile, of module: Module) -> Bool {
    guard kind.isEncoder, kind == usualEncoder else { return false }
    return listEncoders?.resolver.coder(meantBy: code, in: file, of: module) == nil
  }
}

extension CoderUses.Use {
  var found: FoundCoder? { coder.found }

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
