import ExplorerCore

/// What the first guess leaves out. The compiler checks that for every declaration that has a `Signature`, and the
/// others are kept if a name could mean them at all.
extension Slicer {
  struct Doubt {
    let node: SliceNode
    var distance: Int
    /// Whether a call could give it values of types that no kept code names.
    var mayTakeAnyType: Bool = false
  }

  /// A declaration that only the compiler's check has called for is as likely to run as a helper's helper.
  static let chosenDistance: Int = 2

  func signature(of node: SliceNode) -> Signature? {
    unwritable.contains(ObjectIdentifier(node)) ? nil : Signature(of: node, in: self)
  }

  /// Keeps what the compiler has chosen, and gives up checking what it could not read. Returns whether that was news.
  func learn(chosen: [SliceNode], unreadable: [SliceNode] = []) throws -> Bool {
    let before = (keptCount, unwritable.count)
    unwritable.formUnion(unreadable.map(ObjectIdentifier.init))
    for node in chosen { schedule(node, distance: Self.chosenDistance) }
    try run()
    return (keptCount, unwritable.count) != before
  }

  /// Notes a declaration that a mention probably does not mean, unless it cannot.
  func doubt(_ node: SliceNode, for mention: Mention, distance: Int) {
    guard !node.declaration.isFunction || mention.call?.fitsLabels(of: node.declaration) != false else { return }
    var doubt = doubted[ObjectIdentifier(node)] ?? Doubt(node: node, distance: distance)
    doubt.distance = min(doubt.distance, distance)
    doubt.mayTakeAnyType = doubt.mayTakeAnyType || mention.call?.hasUntypedArgument == true
    doubted[ObjectIdentifier(node)] = doubt
  }

  func keepWhatCannotBeChecked() {
    let doubts = Array(doubted.values) + waiting.values.map { Doubt(node: $0.node, distance: $0.distance) }
    for doubt in doubts.filter({ !$0.node.isKept && !$0.node.isExtension }).sorted(by: {
      $0.node.position < $1.node.position
    }) {
      let node = doubt.node
      guard doubt.mayTakeAnyType || isCallable(node), couldBeUsed(node), signature(of: node) == nil else { continue }
      schedule(node, distance: doubt.distance + Step.remote)
    }
  }

  private func couldBeUsed(_ node: SliceNode) -> Bool {
    guard let parent = node.parent, parent.isExtension, !isInUse(extension: parent) else { return true }
    guard parent.type?.declared == nil, meetsConstraints(of: parent) else { return false }
    // Something private is there for the code of its own file, which names it.
    if node.isPrivate { return true }
    // Code that misses a member of a type which it never names does not compile, unless the name has another meaning.
    guard node.declaration.keyword != .initializer else { return false }
    return scope.nodesByName[node.declaration.name, default: []].contains {
      $0.isKept && $0.owner.map { $0.declared == nil || $0.keyword == .protocol } == true
    }
  }

  /// A cast finds a conformance in any module of the app, whether or not the code that casts imports that module.
  func keepConformancesThatCastsFind() {
    let wanted = castTargets.union(StandardNames.protocolsFoundByCast)
    let kept = Set(keptFiles.map(\.place.module))
    for module in project.ownModules where module.role == .own && module.builtPackage == nil {
      let items = module.extensions.values.joined().filter {
        $0.entry.inherited.contains { wanted.contains($0.lastName) }
      }
      guard !items.isEmpty, !kept.isDisjoint(with: project.modulesReached(from: module)) else { continue }
      for item in items {
        let place = Project.Place(module: module, file: item.file)
        let names = [item.entry.name] + item.entry.inherited.filter { wanted.contains($0.lastName) }
        let types = names.flatMap { project.lookUp($0, at: place) }
        guard !types.isEmpty, types.map(scope.sliceType).allSatisfy({ $0.isKept && !$0.isHollow }) else { continue }
        scope.enter(module)
        for node in scope.load(place)?.nodes ?? [] where node.isExtension && node.declaration.line == item.entry.line {
          schedule(node, distance: Self.chosenDistance)
        }
      }
    }
  }
}
