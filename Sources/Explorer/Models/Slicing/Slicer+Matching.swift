import ExplorerCore
import ExplorerSyntax

/// From mentions to the declarations that they may mean.
extension Slicer {
  func add(_ mention: Mention, from file: SourceFile?, distance: Int) {
    var record = mentions[mention.name]?[mention] ?? (.max, [])
    let file = file?.id.isOfExpressions == true ? nil : file
    guard record.files.insert(file).inserted || distance < record.distance else { return }
    record.distance = min(record.distance, distance)
    mentions[mention.name, default: [:]][mention] = record
    for node in scope.nodesByName[mention.name] ?? [] where node.distance ?? .max > distance {
      consider(node, for: mention, files: [file], distance: distance)
    }
    scope.load(name: mention.name)
    guard mention.name == "init" else { return }
    switch mention.receiver {
    case .type(let type), .enclosing(let type?):
      scope.typesByIdentity[type].map { keepValuesIfMade($0, by: mention, distance: distance) }
    case .unknown:
      for type in scope.typesByIdentity.values where type.isKept {
        keepValuesIfMade(type, by: mention, distance: distance)
      }
    case .enclosing(nil), .value: break
    }
  }

  /// Keeps a declaration that has just come into sight, if something already kept may mean it.
  func consider(_ node: SliceNode) {
    if node.isExtension {
      if !node.declaration.inherited.isEmpty {
        keepWhenWorthIt(node, distance: node.type?.declarations.first?.distance ?? 1)
      }
      return
    }
    if let owner = node.owner, owner.isKept, let distance = owner.declarations.compactMap(\.distance).min() {
      keepIfTypeNeeds(node, of: owner, distance: distance)
    }
    for name in node.declaration.names {
      for (mention, record) in mentions[name] ?? [:] where node.distance ?? .max > record.distance {
        consider(node, for: mention, files: record.files, distance: record.distance)
      }
    }
  }

  private func consider(_ node: SliceNode, for mention: Mention, files: Set<SourceFile?>, distance: Int) {
    let place = node.file.place
    let isOfForeignConformer = node.owner?.foreignConformances.isEmpty == false && !mention.isImplied
    guard node.owner.map({ $0.isKept || $0.declared == nil }) != false || isOfForeignConformer,
      !node.isPrivate || files.contains(place.file) || files.contains(nil),
      mention.module == nil || mention.module == ObjectIdentifier(place.module) || node.isExported
    else { return }
    guard let step = step(to: node, from: mention) else {
      if node.owner.map({ mayBeInherited(from: $0, by: mention) }) == true {
        doubt(node, for: mention, distance: distance)
      }
      return
    }
    guard !node.declaration.isFunction || mention.call?.mayMean(node.declaration) != false,
      nearModules.contains(place.module)
    else { return doubt(node, for: mention, distance: distance) }
    // A function that is passed on, and not called, gets arguments whose types the code shows elsewhere.
    let needsType = mention.call == nil && node.declaration.isFunction && !isCallable(node)
    if needsType { return wait(node, distance: distance + step, forArguments: true) }
    keepWhenWorthIt(node, distance: distance + step)
  }

  /// How much less likely a declaration is to run than the code that mentions it.
  enum Step {
    static let certain: Int = 0
    /// The source shows that it is meant.
    static let direct: Int = 1
    /// Only its name is the same.
    static let possible: Int = 2
    /// An operator, or a member of a service class, has many namesakes.
    static let remote: Int = 4
  }

  /// Nil if a declaration is not likely to be what is meant.
  private func step(to node: SliceNode, from mention: Mention) -> Int? {
    guard let owner = node.owner else { return step(toGlobal: node, from: mention) }
    let declaration = node.declaration
    let needsType = declaration.isStatic || declaration.namesType || declaration.keyword == .case
    if needsType, mention.receiver == .value { return nil }
    let isMeant = isReceiver(owner, of: mention)
    if isMeant == false { return nil }
    if StandardNames.decodingContainers.contains(owner.name) { return Step.certain }
    if isMeant == true { return declaration.isDecodingInitializer || mention.isImplied ? Step.certain : Step.direct }
    if mention.isImplied { return Step.direct }
    let isService = owner.isClass && !owner.ancestors.includesDecodable
    return mention.isOperator || isService ? Step.remote : Step.possible
  }

  private func step(toGlobal node: SliceNode, from mention: Mention) -> Int? {
    // A type at the top level is found by its name alone, and not through here.
    if node.declaration.namesType { return nil }
    if case .enclosing = mention.receiver { return Step.direct }
    if mention.isOperator { return Step.possible }
    return isQualifiedByModule(node) ? Step.direct : nil
  }

  private func isQualifiedByModule(_ node: SliceNode) -> Bool { mentions[node.file.place.module.importName] != nil }

  /// Whether a mention is of a member of this type; nil if the source does not show.
  private func isReceiver(_ owner: SliceType, of mention: Mention) -> Bool? {
    let identity: ObjectIdentifier?
    var isBare = false
    switch mention.receiver {
    case .unknown, .value: return nil
    case .type(let type): identity = type
    case .enclosing(let type):
      identity = type
      isBare = true
    }
    guard let receiver = identity.flatMap({ scope.typesByIdentity[$0] }) else { return false }
    if receiver === owner || receiver.ancestors.contains(owner.name.lastName) { return true }
    // Code in a nested type sees the static members of the types around it.
    if isBare, receiver.name.hasPrefix(owner.name + ".") { return true }
    // What someone else's type inherits does not show, nor what `Self` is in a protocol.
    if isBare, receiver.declared == nil || receiver.keyword == .protocol {
      return owner.keyword == .protocol || (owner.declared == nil && StandardNames.isProtocol(owner.name))
        ? nil : false
    }
    guard owner.declared == nil else { return receiver.declared == nil && owner.keyword == .protocol ? nil : false }
    let isForeignClass =
      ["Formatter", "NSObject"].contains(owner.name) && (receiver.declared == nil || receiver.isClass)
    let mayBeInherited = StandardNames.isProtocol(owner.name) || isForeignClass
    return mayBeInherited && !StandardNames.decodingContainers.contains(owner.name) ? nil : false
  }

  /// What someone else's types inherit from does not show, so an extension of any that is not known may apply.
  private func mayBeInherited(from owner: SliceType, by mention: Mention) -> Bool {
    guard owner.declared == nil, !StandardNames.commonTypes.contains(owner.name) else { return false }
    switch mention.receiver {
    case .type(let identity), .enclosing(let identity?):
      return scope.typesByIdentity[identity].map { $0.declared == nil || !$0.ancestors.isEmpty } == true
    case .unknown, .value, .enclosing(nil): return false
    }
  }

  func keepWhenWorthIt(_ node: SliceNode, distance: Int) {
    if isWorthKeeping(node) { return schedule(node, distance: distance) }
    wait(node, distance: distance, forArguments: false)
  }

  private func wait(_ node: SliceNode, distance: Int, forArguments: Bool) {
    let earlier = waiting[ObjectIdentifier(node)] ?? (node, distance, forArguments)
    waiting[ObjectIdentifier(node)] = (node, min(distance, earlier.distance), forArguments && earlier.forArguments)
  }

  /// Whether the types of a function's arguments are all kept.
  func isCallable(_ function: SliceNode) -> Bool {
    function.declaration.parameters.allSatisfy {
      $0.defaultValue != nil || isAnyKept(namedIn: $0.type.tokens, of: function) != false
    }
  }

  /// False while a declaration is only for types that kept code has no value of.
  func isWorthKeeping(_ node: SliceNode) -> Bool {
    if node.isExtension { return isInUse(extension: node) && isConformanceInUse(node) }
    if let parent = node.parent, parent.isExtension ? !isInUse(extension: parent) : node.owner?.isKept == false {
      return false
    }
    // An overload is chosen by the types of its arguments alone.
    let isOverload = StandardNames.decodingContainers.contains(node.owner?.name ?? "") && node.declaration.isFunction
    guard node.declaration.isOperator || isOverload, let first = node.declaration.parameters.first else { return true }
    return isAnyKept(namedIn: first.type.tokens, of: node) != false
  }

  func isInUse(extension node: SliceNode) -> Bool { node.type.map(mayHaveValues) == true && meetsConstraints(of: node) }

  private func mayHaveValues(_ type: SliceType) -> Bool {
    guard type.declared == nil else {
      return type.isKept || type.foreignConformances.compactMap(\.type).contains(where: mayHaveValues)
    }
    return StandardNames.commonTypes.contains(type.name) || StandardNames.isProtocol(type.name)
      || mentions[type.name] != nil
  }

  func meetsConstraints(of node: SliceNode) -> Bool {
    isAnyKept(namedIn: node.declaration.constraints, of: node) != false
  }

  private func isConformanceInUse(_ node: SliceNode) -> Bool {
    guard node.type?.declared == nil else { return true }
    return node.declaration.inherited.contains { parent in
      let own = project.lookUp(parent.name, at: node.file.place).compactMap(project.underlying)
      guard !own.isEmpty else { return StandardNames.isProtocol(parent.name) || mentions[parent.name] != nil }
      // A conformance to a protocol is one to all that it inherits from too.
      let inherited = own.flatMap { project.ancestors(of: $0) }.flatMap { scope.nodesByName[$0] ?? [] }
      return own.contains { scope.sliceType(for: $0).isKept } || inherited.contains { $0.isKept && $0.type != nil }
    }
  }

  /// Whether a name may be a generic parameter or an associated type here, whatever type at the top level has it too.
  func mayBeGeneric(_ name: String, in node: SliceNode) -> Bool {
    let scopes = sequence(first: node, next: \.parent)
    let declarations = scopes.flatMap { [$0] + ($0.type?.declarations ?? []) }.map(\.declaration)
    return declarations.contains { $0.genericParameters.contains { $0.name == name } }
      || StandardNames.genericNames.contains(name)
      || scope.nodesByName[name, default: []].contains { $0.declaration.keyword == .associatedtype }
  }

  /// Whether kept code may have a value of any of the project's types that some tokens name; nil if they name none.
  private func isAnyKept(namedIn tokens: Snippet, of node: SliceNode) -> Bool? {
    let names = tokens.dottedNames.map { String($0.hasSuffix(".Type") ? $0.dropLast(5) : $0[...]) }
    let types = names.filter { !mayBeGeneric($0.rootName, in: node) }.flatMap {
      project.lookUp($0, within: node.parent?.qualifiedName, at: node.file.place)
    }
    guard !types.isEmpty, !types.contains(where: { $0.entry.keyword == .typealias }) else { return nil }
    return types.map(scope.sliceType).contains(where: mayHaveValues)
  }
}
