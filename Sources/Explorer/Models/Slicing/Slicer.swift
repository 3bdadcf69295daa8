import ExplorerCore

/// Finds the declarations that some types need, by following the names that kept code uses.
///
/// Every declaration that a name may mean is kept, at least as a signature, so overloads resolve as they do in the app.
/// Code is compiled nearest first, until a budget is spent. The rest becomes holes, which are opened if a decode
/// reaches them.
final class Slicer {
  /// What to slice for.
  struct Request {
    var types: [DeclaredType] = []
    /// Files that are compiled with all their code.
    var wholeFiles: [Project.Place] = []
    /// Further modules whose extensions count.
    var modules: [Module] = []
    /// The identifiers of declarations whose holes a decode has reached.
    var opened: Set<String> = []
    var includesEncoding: Bool = false
    /// The words of the decoders' expressions.
    var expressionWords: Set<String> = []
  }

  /// Code at this distance is never compiled on the chance that it runs.
  static let unlikely: Int = 12
  /// How many lines are compiled on that chance, and how many more for each hole that has had to be opened.
  private static let speculativeLines: Int = 1000

  let project: Project
  let request: Request
  private let activity: Activity
  private(set) var files: [SliceFile] = []
  private var filesByPlace: [Project.Place: SliceFile] = [:]
  private var typesByKey: [String: SliceType] = [:]
  private(set) var typesByIdentity: [ObjectIdentifier: SliceType] = [:]
  private(set) var scope: [Module] = []
  private var keptModules: Set<Module> = []
  /// The files in scope that have a global, or a member for someone else's type, of each name.
  private var placesByName: [String: [Project.Place]] = [:]
  var nodesByName: [String: [SliceNode]] = [:]
  /// For each mention: its least distance, and the files that have it, which decides whether it can be private.
  var mentions: [String: [Mention: (distance: Int, files: Set<SourceFile?>)]] = [:]
  /// Declarations that a name may mean only once some type is kept.
  var waiting: [ObjectIdentifier: (node: SliceNode, distance: Int, forArguments: Bool)] = [:]
  private var queue: [[SliceNode]] = Array(repeating: [], count: unlikely + 1)
  private var queued: [ObjectIdentifier: Int] = [:]
  private var budget: Int
  private var failure: (any Error)?
  private(set) var keptCount: Int = 0

  init(_ request: Request, in project: Project, activity: Activity) throws {
    self.project = project
    self.request = request
    self.activity = activity
    budget = Self.speculativeLines * (1 + request.opened.count)
    for module in request.modules + request.types.map(\.module) + request.wholeFiles.map(\.module) { enter(module) }
    for name in StandardNames.commonTypes { load(name: name) }
    for name in ["decode", "decodeIfPresent", "decodeNil"] + (request.includesEncoding ? Self.encoderCalls : []) {
      for container in StandardNames.commonTypes
      where container.hasSuffix("Container") || container.hasSuffix("Protocol") {
        add(Mention(name: name, receiver: .type(ObjectIdentifier(foreignType(container)))), from: nil, distance: 0)
      }
    }
    for name in ["callAsFunction", "appendInterpolation", "~="] {
      add(Mention(name: name, receiver: .unknown), from: nil, distance: Self.unlikely)
    }
    for type in request.types { keepValues(of: type, distance: 0) }
    for place in request.wholeFiles { load(place)?.nodes.forEach(keepWhole) }
    try run()
  }

  private static let encoderCalls: [String] = ["encode", "encodeIfPresent"]

  var keptFiles: [SliceFile] { files.filter(\.isKept) }
  var keptTypes: [SliceType] { keptFiles.flatMap(\.keptNodes).compactMap(\.type).uniqued(by: ObjectIdentifier.init) }

  /// Keeps whatever has one of these names, for when the compiler has missed it. Returns whether that was anything.
  func widen(to names: [String], at place: Project.Place) throws -> Bool {
    let before = keptCount
    for module in place.module.imports.compactMap({ project.module(named: $0, from: place.module) }) { enter(module) }
    for name in names {
      let mention = Mention(name: name, receiver: .unknown, module: ObjectIdentifier(place.module), isInsistent: true)
      add(mention, from: place.file, distance: 2)
      for node in nodesByName[name] ?? [] where node.isKept && node.type?.isHollow == true {
        node.type?.declared.map { keepValues(of: $0, distance: Self.unlikely) }
      }
    }
    try run()
    return keptCount > before
  }

  /// Keeps the signature of every member of a type, for a protocol whose requirements are not known here.
  func widen(toMembersOf type: SliceType) throws -> Bool {
    let before = keptCount
    if let declared = type.declared { keepValues(of: declared, distance: Self.unlikely) }
    for member in type.members where !member.isPrivate && !member.declaration.keyword.isEmpty {
      schedule(member, distance: Self.unlikely)
    }
    try run()
    return keptCount > before
  }

  // MARK: The work list

  func schedule(_ node: SliceNode, distance: Int) {
    let distance =
      !request.opened.isEmpty && request.opened.contains(node.identifier) ? 0 : min(distance, Self.unlikely)
    guard distance < queued[ObjectIdentifier(node)] ?? .max, node.declaration.keyword != "import" else { return }
    queued[ObjectIdentifier(node)] = distance
    queue[distance].append(node)
  }

  private func run() throws {
    repeat {
      while let distance = queue.firstIndex(where: { !$0.isEmpty }) {
        // In a fixed order, since the budget goes to those that come first, and equal slices share a cache entry.
        let nodes = queue[distance].sorted { $0.position < $1.position }
        queue[distance] = []
        for node in nodes where queued[ObjectIdentifier(node)] == distance { keep(node, distance: distance) }
        try activity.check()
        if let failure { throw failure }
      }
      for (node, distance, forArguments) in waiting.values.sorted(by: { $0.node.position < $1.node.position })
      where isWorthKeeping(node) && (!forArguments || isCallable(node)) {
        waiting[ObjectIdentifier(node)] = nil
        schedule(node, distance: distance)
      }
    } while queue.contains { !$0.isEmpty }
  }

  private func keepWhole(_ node: SliceNode) {
    guard !node.declaration.keyword.isEmpty || node.parent != nil else { return }
    schedule(node, distance: 0)
    if let type = node.type?.declared, !node.isExtension { keepValues(of: type, distance: 0) }
    node.children.forEach(keepWhole)
  }

  func keep(_ type: DeclaredType, distance: Int) {
    enter(type.module)
    load(type.place)
    for node in sliceType(for: type).declarations { schedule(node, distance: distance) }
  }

  /// Keeps a type with all that its values need.
  func keepValues(of declared: DeclaredType, distance: Int) {
    keep(declared, distance: distance)
    let type = sliceType(for: declared)
    guard distance < type.valueDistance ?? .max else { return }
    if type.valueDistance == nil { keptCount += 1 }
    type.valueDistance = distance
    // What was kept for the hollow type is looked at again.
    for node in type.declarations + type.members where node.isKept {
      queue[queued[ObjectIdentifier(node)] ?? Self.unlikely].append(node)
    }
  }

  private func keep(_ node: SliceNode, distance: Int) {
    if !node.file.isKept { bringImportsIntoScope(of: node.file.place) }
    if !node.isKept { keptCount += 1 }
    node.distance = distance
    // The type around a nested one may be no more than a namespace.
    if let parent = node.parent { schedule(parent, distance: distance + (parent.isExtension ? 0 : 3)) }
    noteSignature(of: node, distance: distance)
    if node.isExtension {
      keepWhatExtensionNeeds(node, distance: distance)
    } else if node.declaration.namesType, let type = node.type {
      loadExtensions(of: type, in: scope)
      keepWhatTypeNeeds(type, distance: distance)
    } else {
      keepWhatMemberNeeds(node, distance: distance)
      open(node, distance: distance)
    }
  }

  private func open(_ node: SliceNode, distance: Int) {
    let code = node.deferrableCode
    let tokens = node.tokens
    let lines = code.filter { !$0.isEmpty }.reduce(0) {
      $0 + tokens[$1.upperBound - 1].line - tokens[$1.lowerBound].line + 1
    }
    let isInitializer = node.declaration.keyword == "init"
    if !node.isOpen {
      let needsValue = node.owner?.isHollow == true && !isInitializer && !node.declaration.isStatic
      guard !needsValue || lines == 0 || request.opened.contains(node.identifier) else { return }
      guard distance == 0 || lines == 0 || isWorthOpening(lines: lines, at: distance) else { return }
      // The more a type needs for certain, the more helpers it is likely to call.
      budget += distance == 0 ? lines / 2 : -lines
    }
    node.isOpen = true
    if isInitializer, let owner = node.owner?.declared { keepValues(of: owner, distance: distance) }
    node.logCalls = Self.logCalls(in: node)
    for range in code { noteCode(range, of: node, distance: distance) }
  }

  /// The less likely code is to run, the shorter it must be.
  private func isWorthOpening(lines: Int, at distance: Int) -> Bool {
    guard distance < Self.unlikely else { return false }
    // A few lines cost far less to compile than finding out that they run.
    if lines <= Self.trivialLines { return true }
    return budget > 0 && lines <= max(3 * Self.trivialLines, Self.speculativeLines >> distance)
  }

  private static let trivialLines: Int = 6

  // MARK: Finding declarations

  private func bringImportsIntoScope(of place: Project.Place) {
    project.imports(at: place).forEach(enter)
    guard keptModules.insert(place.module).inserted else { return }
    // An overload for a container applies in every file of a module, whichever of them imports it.
    for module in place.module.imports.compactMap({ project.module(named: $0, from: place.module) })
    where StandardNames.decodingContainers.contains(where: { module.extensions[$0] != nil }) {
      enter(module)
    }
  }

  private func enter(_ module: Module) {
    guard !scope.contains(module) else { return }
    scope.append(module)
    var wanted: [Project.Place] = []
    for file in module.files {
      let place = Project.Place(module: module, file: file)
      for name in namesThatNeedNoType(at: place) {
        placesByName[name, default: []].append(place)
        if mentions[name] != nil || StandardNames.commonTypes.contains(name) { wanted.append(place) }
      }
    }
    for place in wanted { load(place) }
    for type in typesByKey.values.filter(\.isKept).sorted(by: { $0.name < $1.name }) {
      loadExtensions(of: type, in: [module])
    }
  }

  /// The names by which code can use something of a file without naming a type that the project declares.
  private func namesThatNeedNoType(at place: Project.Place) -> [String] {
    let summary = place.file.summary
    let foreign = summary.entries.filter { entry in
      guard entry.isExtension else { return false }
      if let own = place.module.types[entry.name]?.first, own.entry.keyword != "typealias" { return false }
      return project.lookUp(entry.name, at: place).first.flatMap(project.underlying) == nil
    }
    return summary.globals + foreign.flatMap { $0.members + ($0.inherited.isEmpty ? [] : [$0.name.lastName]) }
  }

  func load(name: String) {
    for place in placesByName.removeValue(forKey: name) ?? [] { load(place) }
  }

  private func loadExtensions(of type: SliceType, in modules: [Module]) {
    guard let declared = type.declared else { return }
    for module in modules {
      for item in project.extensions(of: declared, in: module) { load(Project.Place(module: module, file: item.file)) }
      for place in aliasExtensions(in: module)[ObjectIdentifier(type)] ?? [] { load(place) }
    }
  }

  private var knownAliasExtensions: [Module: [ObjectIdentifier: [Project.Place]]] = [:]

  /// The files that extend a type of the project's under a typealias.
  private func aliasExtensions(in module: Module) -> [ObjectIdentifier: [Project.Place]] {
    if let known = knownAliasExtensions[module] { return known }
    var found: [ObjectIdentifier: [Project.Place]] = [:]
    for file in module.files {
      let place = Project.Place(module: module, file: file)
      for entry in file.summary.entries where entry.isExtension {
        guard module.types[entry.name]?.first?.entry.keyword ?? "typealias" == "typealias",
          let alias = project.lookUp(entry.name, at: place).first, alias.entry.keyword == "typealias",
          let type = project.underlying(alias)
        else { continue }
        found[ObjectIdentifier(sliceType(for: type)), default: []].append(place)
      }
    }
    knownAliasExtensions[module] = found
    return found
  }

  @discardableResult private func load(_ place: Project.Place) -> SliceFile? {
    if let known = filesByPlace[place] { return known }
    do {
      let file = try SliceFile(place)
      filesByPlace[place] = file
      files.append(file)
      let nodes = file.nodes.flatMap(register)
      for node in nodes { consider(node) }
      return file
    } catch {
      failure = error
      return nil
    }
  }

  /// Connects a declaration to its type, and returns it with all that it holds.
  private func register(_ node: SliceNode) -> [SliceNode] {
    let place = node.file.place
    if node.isExtension {
      node.type = extendedType(node.declaration.name, at: place)
      node.type?.extensions.append(node)
      let inherited = node.declaration.inherited.map(\.typeName)
      node.type?.ancestors.formUnion(project.ancestors(through: inherited, at: place))
    } else if node.declaration.namesType {
      let declarations = project.declarations(of: node.qualifiedName, in: place.module)
      // A later batch has replaced it.
      guard let declared = declarations.first(where: { $0.file === place.file }) else { return [] }
      node.type = sliceType(for: declared)
      node.type?.declarations.append(node)
    }
    if !node.isExtension, !node.declaration.keyword.isEmpty {
      for name in node.declaration.names { nodesByName[name, default: []].append(node) }
    }
    return [node] + node.children.flatMap(register)
  }

  private func extendedType(_ name: String, at place: Project.Place) -> SliceType {
    guard var type = project.lookUp(name, at: place).first else { return foreignType(name.lastName) }
    if let underlying = project.underlying(type) { return sliceType(for: underlying) }
    for _ in 0..<8 { type = type.entry.inherited.first.flatMap { project.lookUp($0, from: type).first } ?? type }
    return foreignType(type.entry.inherited.first?.lastName ?? name)
  }

  func sliceType(for type: DeclaredType) -> SliceType {
    let root = type.name == type.entry.rootName ? type : project.lookUp(type.entry.rootName, at: type.place).first
    let file = root?.entry.isPrivate == true || type.entry.isPrivate ? type.file.name : ""
    return self.type(forKey: "\(type.module.name) \(file) \(type.name)") {
      let made = SliceType(name: type.name, declared: type)
      made.ancestors = project.ancestors(of: type)
      return made
    }
  }

  func foreignType(_ name: String) -> SliceType { type(forKey: name) { SliceType(name: name, declared: nil) } }

  private func type(forKey key: String, make: () -> SliceType) -> SliceType {
    if let known = typesByKey[key] { return known }
    let type = make()
    typesByKey[key] = type
    typesByIdentity[ObjectIdentifier(type)] = type
    return type
  }
}
