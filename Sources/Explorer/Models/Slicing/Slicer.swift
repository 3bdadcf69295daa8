import ExplorerCore

/// Finds the declarations that some types need, by following the names that kept code uses.
///
/// This is a first guess. The compiler is shown the `Remainder`, and what it chooses from there is kept too.
/// Code is compiled nearest first, until a budget is spent. The rest becomes holes, which are opened if a decode
/// reaches them.
final class Slicer {
  /// What to slice for.
  struct Request {
    var types: [DeclaredType] = []
    /// Files that are compiled with all their code.
    var wholeFiles: [Project.Place] = []
    /// Types whose initializers and `encode(to:)` are compiled in any case.
    var checkedTypes: [DeclaredType] = []
    /// Further modules whose extensions count.
    var modules: [Module] = []
    /// The identifiers of declarations whose holes a decode has reached.
    var opened: Set<String> = []
    var includesEncoding: Bool = false
    /// With these, a type is not taken to be decoded if it is under a key that the document lacks.
    var documentKeys: DocumentKeys?
  }

  /// Code at this distance is never compiled on the chance that it runs.
  static let unlikely: Int = 12
  /// How many lines are compiled on that chance, and how many more for each hole that has had to be opened.
  private static let speculativeLines: Int = 1000
  /// So few lines cost far less to compile than finding out that they run.
  private static let trivialLines: Int = 6
  /// The type around a nested one may be no more than a namespace.
  private static let enclosingTypeDistance: Int = 3

  let project: Project
  let request: Request
  private let activity: Activity
  let scope: SliceScope
  /// For each mention: its least distance, and the files that have it, which decides whether it can be private.
  var mentions: [String: [Mention: (distance: Int, files: Set<SourceFile?>)]] = [:]
  /// Declarations that a name may mean only once some type is kept.
  var waiting: [ObjectIdentifier: (node: SliceNode, distance: Int, forArguments: Bool)] = [:]
  /// Declarations that a name probably does not mean.
  var doubted: [ObjectIdentifier: Doubt] = [:]
  /// Those whose signatures the compiler could not read.
  var unwritable: Set<ObjectIdentifier> = []
  /// The modules that kept files are in or import. The others show only through their extensions.
  private(set) var nearModules: Set<Module> = []
  /// The names that kept code casts to.
  var castTargets: Set<String> = []
  private var queue: [[SliceNode]] = Array(repeating: [], count: unlikely + 1)
  private var queued: [ObjectIdentifier: Int] = [:]
  private var budget: Int
  private(set) var keptCount: Int = 0

  init(_ request: Request, in project: Project, activity: Activity) throws {
    self.project = project
    self.request = request
    self.activity = activity
    budget = Self.speculativeLines * (1 + request.opened.count)
    scope = SliceScope(project)
    scope.onLoad = { [unowned self] in consider($0) }
    (request.modules + request.types.map(\.module) + request.wholeFiles.map(\.module)).forEach(enter)
    mentionWhatAnyCodeMayUse()
    for type in request.types { keepValues(of: type, distance: 0) }
    for node in request.types.flatMap({ scope.sliceType(for: $0).declarations }) { _ = activate(node) }
    for place in request.wholeFiles { scope.load(place)?.nodes.forEach(keepWhole) }
    try run()
    for member in request.checkedTypes.flatMap({ scope.sliceType(for: $0).members })
    where member.declaration.keyword == .initializer || member.declaration.isEncodingFunction {
      schedule(member, distance: 0)
    }
    try run()
  }

  private func enter(_ module: Module) {
    guard nearModules.insert(module).inserted else { return }
    ([module] + project.modulesReached(from: module)).forEach(scope.enter)
    for alias in StandardNames.typesOfLiterals.flatMap({ project.declarations(of: $0, in: module) }) {
      keep(alias, distance: 0)
    }
  }

  /// Synthesized code calls the containers' overloads, and some syntax is a call with no name in it.
  private func mentionWhatAnyCodeMayUse() {
    let containers = StandardNames.commonTypes.filter { $0.hasSuffix("Container") || $0.hasSuffix("Protocol") }
    let encoding = request.includesEncoding ? 0 : Self.unlikely
    let calls = [
      ("decode", 0), ("decodeIfPresent", 0), ("decodeNil", 0), ("encode", encoding), ("encodeIfPresent", encoding),
    ]
    for (name, distance) in calls {
      for container in containers.sorted().map(scope.foreignType) {
        add(Mention(name: name, receiver: .type(ObjectIdentifier(container))), from: nil, distance: distance)
      }
    }
    for name in ["callAsFunction", "appendInterpolation", "~="] {
      add(Mention(name: name, receiver: .unknown), from: nil, distance: Self.unlikely)
    }
  }

  var keptFiles: [SliceFile] { scope.files.filter(\.isKept) }
  var keptTypes: [SliceType] { keptFiles.flatMap(\.keptNodes).compactMap(\.type).uniqued(by: ObjectIdentifier.init) }

  /// Has the copy compile a declaration that only other builds of the app have. Returns whether that changed anything.
  func activate(_ node: SliceNode) -> Bool {
    let hasActiveTwin = scope.nodesByName[node.declaration.name, default: []].contains {
      $0.isActive && $0.qualifiedName == node.qualifiedName && $0.file.place.module === node.file.place.module
        && $0.declaration.parameters.map(\.label) == node.declaration.parameters.map(\.label)
    }
    guard !node.isActive, !hasActiveTwin else { return false }
    node.file.conditionals.force(node.declaration.keywordToken)
    return true
  }

  // MARK: The work list

  func schedule(_ node: SliceNode, distance: Int) {
    let isReached = !request.opened.isEmpty && request.opened.contains(node.identifier)
    let distance = isReached ? 0 : min(distance, Self.unlikely)
    guard distance < queued[ObjectIdentifier(node)] ?? .max, node.declaration.keyword != .import else { return }
    queued[ObjectIdentifier(node)] = distance
    queue[distance].append(node)
  }

  func run() throws {
    repeat {
      while let distance = queue.firstIndex(where: { !$0.isEmpty }) {
        // In a fixed order, since the budget goes to those that come first, and equal slices share a cache entry.
        let nodes = queue[distance].sorted { $0.position < $1.position }
        queue[distance] = []
        for node in nodes where queued[ObjectIdentifier(node)] == distance { keep(node, distance: distance) }
        try activity.check()
        if let failure = scope.failure { throw failure }
      }
      for (node, distance, forArguments) in waiting.values.sorted(by: { $0.node.position < $1.node.position })
      where isWorthKeeping(node) && (!forArguments || isCallable(node)) {
        waiting[ObjectIdentifier(node)] = nil
        schedule(node, distance: distance)
      }
      if !hasWork { keepWhatCannotBeChecked() }
      if !hasWork { keepConformancesThatCastsFind() }
      if !hasWork { keepWhatMirrorsShow() }
    } while hasWork
    if let failure = scope.failure { throw failure }
  }

  private var hasWork: Bool { queue.contains { !$0.isEmpty } }

  private func keepWhole(_ node: SliceNode) {
    guard node.declaration.keyword != nil || node.parent != nil else { return }
    schedule(node, distance: 0)
    // A conformance may need the type's stored properties.
    if let type = node.type?.declared, !node.isExtension || !node.declaration.inherited.isEmpty {
      keepValues(of: type, distance: 0)
    }
    node.children.forEach(keepWhole)
  }

  func keep(_ type: DeclaredType, distance: Int) {
    enter(type.module)
    scope.load(type.place)
    for node in scope.sliceType(for: type).declarations { schedule(node, distance: distance) }
  }

  /// Keeps a type with all that its values need.
  func keepValues(of declared: DeclaredType, distance: Int) {
    keep(declared, distance: distance)
    let type = scope.sliceType(for: declared)
    guard distance < type.valueDistance ?? .max else { return }
    if type.valueDistance == nil { keptCount += 1 }
    type.valueDistance = distance
    // What was kept for the hollow type is looked at again.
    for node in type.declarations + type.members where node.isKept {
      queue[queued[ObjectIdentifier(node)] ?? Self.unlikely].append(node)
    }
  }

  private func keep(_ node: SliceNode, distance: Int) {
    if !node.file.isKept { ([node.file.place.module] + project.imports(at: node.file.place)).forEach(enter) }
    if !node.isKept { keptCount += 1 }
    node.distance = distance
    if let parent = node.parent {
      schedule(parent, distance: distance + (parent.isExtension ? 0 : Self.enclosingTypeDistance))
    }
    noteSignature(of: node, distance: distance)
    if node.isExtension {
      keepWhatExtensionNeeds(node, distance: distance)
    } else if node.declaration.namesType, let type = node.type {
      scope.loadExtensions(of: type, in: scope.modules)
      keepWhatTypeNeeds(type, distance: distance)
    } else {
      keepWhatMemberNeeds(node, distance: distance)
      open(node, distance: distance)
    }
  }

  private func open(_ node: SliceNode, distance: Int) {
    let code = node.deferrableCode
    let lines = code.reduce(0) { $0 + $1.lineCount }
    let isInitializer = node.declaration.keyword == .initializer
    if !node.isOpen {
      let needsValue = node.owner?.isHollow == true && !isInitializer && !node.declaration.isStatic
      guard !needsValue || lines == 0 || request.opened.contains(node.identifier) else { return }
      guard distance == 0 || lines == 0 || isWorthOpening(lines: lines, at: distance) else { return }
      // The more a type needs for certain, the more helpers it is likely to call.
      budget += distance == 0 ? lines / 2 : -lines
    }
    node.isOpen = true
    if isInitializer, let owner = node.owner?.declared { keepValues(of: owner, distance: distance) }
    node.logCalls = logCalls(in: node)
    node.leftOutLogCalls = node.logCalls.filter { leadsFar($0, in: node) }
    for range in code { noteCode(range, of: node, distance: distance) }
  }

  /// The less likely code is to run, the shorter it must be.
  private func isWorthOpening(lines: Int, at distance: Int) -> Bool {
    guard distance < Self.unlikely else { return false }
    if lines <= Self.trivialLines { return true }
    return budget > 0 && lines <= max(3 * Self.trivialLines, Self.speculativeLines >> distance)
  }
}
