import ExplorerCore

/// What the first guess leaves out. The compiler checks that for every declaration that has a `Signature`, and the
/// others are kept if a name could mean them at all.
extension Slicer {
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
    doubted[ObjectIdentifier(node)] = (node, min(distance, doubted[ObjectIdentifier(node)]?.distance ?? .max))
  }

  func keepWhatCannotBeChecked() {
    let candidates = doubted.values.map { ($0.node, $0.distance) } + waiting.values.map { ($0.node, $0.distance) }
    for (node, distance) in candidates.sorted(by: { $0.0.position < $1.0.position })
    where !node.isKept && !node.isExtension && couldBeUsed(node) && signature(of: node) == nil {
      schedule(node, distance: distance + Step.remote)
    }
  }

  private func couldBeUsed(_ node: SliceNode) -> Bool {
    guard isCallable(node) else { return false }
    guard let parent = node.parent, parent.isExtension, !isInUse(extension: parent) else { return true }
    guard parent.type?.declared == nil, meetsConstraints(of: parent) else { return false }
    // Something private is there for the code of its own file, which names it.
    if node.isPrivate { return true }
    // Code that misses a member of a type which it never names does not compile, unless the name has another meaning.
    return scope.nodesByName[node.declaration.name, default: []].contains {
      $0.isKept && $0.owner.map { $0.declared == nil || $0.keyword == "protocol" } == true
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
