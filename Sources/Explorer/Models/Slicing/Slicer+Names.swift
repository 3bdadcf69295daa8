import ExplorerCore
import ExplorerSyntax

/// From the names in kept code to mentions.
extension Slicer {
  /// A log's message, and the making of an error, often lead far from the models.
  private static let logCallDistance: Int = 4
  private static let throwDistance: Int = 2
  private static let linesOfSmallModule: Int = 10_000

  func noteSignature(of node: SliceNode, distance: Int) {
    let declaration = node.declaration
    guard declaration.keyword != .macro else { return }
    let whole = declaration.members.isEmpty ? declaration.tokens : declaration.header
    let ownNames = Set(declaration.bindings.map(\.tokens.start))
    // What a decoded value holds is decoded too.
    let isHeld = declaration.keyword == .case || !declaration.storedProperties.isEmpty
    let isAbsent = node.isStoredProperty && request.documentKeys?.lacks(declaration.name, of: node.owner) == true
    let holder = isHeld && !isAbsent && node.owner.map(isCoded) == true ? node.owner : nil
    let valueDistance = declaration.keyword == .typealias ? node.type?.valueDistance : holder?.valueDistance
    for var use in whole.parts(around: node.deferrableCode).flatMap(\.nameUses) where !ownNames.contains(use.token) {
      // Outside a value, a brace after a name opens a body.
      if use.call?.isOnlyBrace == true, !node.values.contains(where: { $0.contains(use.token) }) { use.call = nil }
      note(use, in: node, distance: distance, valueDistance: valueDistance)
    }
  }

  func noteCode(_ tokens: Snippet, of node: SliceNode, distance: Int) {
    let throwing = tokens.filter { $0.keyword == .throw }.map(tokens.item)
    for use in tokens.nameUses where !node.leftOutLogCalls.contains(where: { $0.contains(use.token) }) {
      if use.token.isCastTarget { castTargets.formUnion(use.parts) }
      let isLogged = node.logCalls.contains { $0.contains(use.token) }
      let isThrown = throwing.contains { $0.contains(use.token) }
      let distance = distance + (isLogged ? Self.logCallDistance : 0) + (isThrown ? Self.throwDistance : 0)
      note(use, in: node, distance: distance, valueDistance: isLogged || isForAbsentKey(use, in: node) ? nil : distance)
    }
  }

  /// Whether a type is named in `decode(Type.self, forKey: .key)`, for a key that the document lacks.
  private func isForAbsentKey(_ use: NameUse, in node: SliceNode) -> Bool {
    guard let keys = request.documentKeys, let key = use.token.enclosingCall?.argument(labelled: "forKey"),
      use.token < key.start,
      case .member(let name, _)? = key.links.first?.kind
    else { return false }
    return keys.lacks(name.name, of: node.owner)
  }

  func logCalls(in node: SliceNode) -> [Snippet] {
    LogCall.all(in: node.declaration).filter { !changesModel($0, in: node) }
  }

  /// The logger of a large module, and the messages that it is given, tend to need much of the module.
  func leadsFar(_ logCall: Snippet, in node: SliceNode) -> Bool {
    guard node.file.place.module.lineCount > Self.linesOfSmallModule else { return false }
    return !["print", "debugPrint", "NSLog"].contains(logCall.start.text)
  }

  /// Whether a statement calls a method that may change the value which is being decoded.
  private func changesModel(_ statement: Snippet, in node: SliceNode) -> Bool {
    statement.nameUses.filter { $0.call != nil }.contains { use in
      scope.nodesByName[use.parts[use.parts.count - 1], default: []].contains { method in
        let isOwn =
          method.owner?.isClass == true && method.owner === node.owner
          && use.parts.dropLast().allSatisfy { $0 == "self" }
        return method.declaration.has(.mutating)
          || (isOwn && !method.declaration.isStatic && method.deferrableCode.contains(where: \.mayMutate))
      }
    }
  }

  /// With `valueDistance`, a `Decodable` type that is named is taken to be decoded.
  private func note(_ use: NameUse, in node: SliceNode, distance: Int, valueDistance: Int?) {
    let place = node.file.place
    let context = node.declaration.namesType || node.isExtension ? node : node.parent
    let add = { [self] (name: String, receiver: Mention.Receiver, call: NameUse.Call?) in
      var mention = mention(name, receiver, at: place)
      mention.call = call
      self.add(mention, from: place.file, distance: distance)
    }
    var parts = use.parts[...]
    var receiver = use.followsDot ? Mention.Receiver.unknown : .enclosing(context?.type.map(ObjectIdentifier.init))
    if use.followsValue, parts[0].first?.isUppercase == false, !use.token.isMemberOfDynamicType { receiver = .value }
    if !use.followsDot,
      let (types, length) = keepTypes(startingName: use.parts, within: context, at: place, distance: distance)
    {
      // A member of the same name may hide the type.
      if length == 1 { add(use.parts[0], receiver, nil) }
      parts = parts.dropFirst(length)
      let underlying = project.underlying(types[0])
      receiver =
        underlying.flatMap { $0.entry.keyword == .protocol ? nil : .type(ObjectIdentifier(scope.sliceType(for: $0))) }
        ?? .unknown
      for type in types where parts.isEmpty || parts.first == "self" {
        guard let valueDistance,
          type.entry.keyword == .typealias || isCoded(scope.sliceType(for: type))
        else { continue }
        keepValues(of: type, distance: valueDistance)
      }
    } else if !use.followsDot, ["self", "Self", "super"].contains(parts[0]) {
      parts = parts.dropFirst()
    }
    // `Order(id: 1)` calls an initializer, and so does `T(id: 1)`.
    let isConstruction = use.call != nil && (parts.isEmpty || parts.last?.first?.isUppercase == true)
    for (index, name) in zip(parts.indices, parts) {
      add(name, receiver, index == parts.endIndex - 1 ? use.call : nil)
      // `_count` is the storage of a wrapped `count`.
      if name.hasPrefix("_") { add(String(name.dropFirst()), receiver, nil) }
      let isForeignType = index == 0 && !use.followsDot && StandardNames.isConcreteType(name)
      // A constant that holds a type tends to be called one.
      let mayBeType = name.first?.isUppercase == true || name.lowercased().hasSuffix("type") || name == "self"
      receiver =
        if isForeignType {
          .type(ObjectIdentifier(scope.foreignType(name)))
        } else if mayBeType {
          .unknown
        } else {
          .value
        }
    }
    if isConstruction { add("init", receiver == .value ? .unknown : receiver, use.call) }
  }

  private func mention(_ name: String, _ receiver: Mention.Receiver, at place: Project.Place) -> Mention {
    Mention(name: name, receiver: receiver, module: seesInternals(at: place) ? nil : ObjectIdentifier(place.module))
  }

  /// Whether a file can use what other modules do not export.
  func seesInternals(at place: Project.Place) -> Bool {
    project.isGuest(place.file) || !place.file.summary.testableImports.isEmpty
  }

  /// Keeps the types that a dotted name starts with. Returns the last, and how many parts of the name they take.
  private func keepTypes(
    startingName parts: [String], within context: SliceNode?, at place: Project.Place, distance: Int
  )
    -> (types: [DeclaredType], length: Int)?
  {
    var found: (types: [DeclaredType], length: Int)?
    for length in 1...parts.count {
      let types = project.lookUp(parts.prefix(length).joined(separator: "."), within: context?.qualifiedName, at: place)
      // The first part may be a module, or someone else's type that the project has nested a type in.
      if types.isEmpty, length > 1 { break }
      for type in types { keep(type, distance: distance) }
      if !types.isEmpty { found = (types, length) }
    }
    return found
  }
}
