import ExplorerCore

/// Turning the names in kept code into mentions, and mentions into the declarations that they may mean.
extension Slicer {
  /// A log's message, and the making of an error, often lead far from the models.
  private static let logCallDistance: Int = 4
  private static let throwDistance: Int = 2

  func noteSignature(of node: SliceNode, distance: Int) {
    let declaration = node.declaration
    guard declaration.keyword != "macro" else { return }
    let whole = declaration.members.isEmpty ? declaration.tokens : declaration.header
    let ownNames = Set(declaration.bindings.map(\.tokens.lowerBound))
    // What a decoded value holds is decoded too.
    let isHeld = declaration.keyword == "case" || !declaration.storedProperties.isEmpty
    let holder = isHeld && node.owner?.ancestors.includesDecodable == true ? node.owner : nil
    let valueDistance = declaration.keyword == "typealias" ? node.type?.valueDistance : holder?.valueDistance
    var start = whole.lowerBound
    for gap in node.deferrableCode + [whole.upperBound..<whole.upperBound] {
      for use in node.tokens.nameUses(in: start..<max(start, gap.lowerBound)) where !ownNames.contains(use.token) {
        note(use, in: node, distance: distance, valueDistance: valueDistance)
      }
      start = gap.upperBound
    }
  }

  func noteCode(_ range: Range<Int>, of node: SliceNode, distance: Int) {
    let tokens = node.tokens
    let throwing = range.filter { tokens.text($0) == "throw" }.map {
      $0..<tokens.endOfItem(from: $0, limit: range.upperBound)
    }
    for use in tokens.nameUses(in: range) {
      let isLogged = node.logCalls.contains { $0.contains(use.token) }
      let isThrown = throwing.contains { $0.contains(use.token) }
      let distance = distance + (isLogged ? Self.logCallDistance : 0) + (isThrown ? Self.throwDistance : 0)
      note(use, in: node, distance: distance, valueDistance: isLogged ? nil : distance)
    }
  }

  static func logCalls(in node: SliceNode) -> [Range<Int>] {
    let tokens = node.tokens
    let declaration = node.declaration
    let blocks = tokens.codeBlocks(of: declaration) + declaration.bindings.compactMap(\.value?.lowerBound)
    return blocks.filter { tokens.text($0) == "{" }.flatMap { block in
      let returnsValue = declaration.isVariable || declaration.header.contains { tokens.text($0) == "->" }
      let first = tokens.statements(in: block).joined()
      // A function of one expression returns its value, as one that takes a logarithm does.
      let isExpression = returnsValue && first.count == 1 && !tokens.words(in: tokens.inside(block)).contains("return")
      guard !isExpression else { return [Range<Int>]() }
      let code = tokens.inside(block)
      return code.compactMap { start in
        guard tokens[start].startsLine || ["{", ";", ":", "in"].contains(tokens.text(start - 1)), tokens.isWord(start),
          tokens.mayStartLogCall(start), let statement = tokens.statements(around: start, in: block).last?.tokens
        else { return nil }
        return statement.lowerBound == start && tokens.isLogCall(statement) ? statement : nil
      }
    }
  }

  /// With `valueDistance`, a `Decodable` type that is named is taken to be decoded.
  private func note(_ use: NameUse, in node: SliceNode, distance: Int, valueDistance: Int?) {
    let place = node.file.place
    let context = node.declaration.namesType || node.isExtension ? node : node.parent
    let add = { [self] (name: String, receiver: Mention.Receiver, call: Mention.Call?) in
      var mention = mention(name, receiver, at: place)
      mention.call = call
      self.add(mention, from: place.file, distance: distance)
    }
    var parts = use.parts[...]
    var receiver = use.followsDot ? Mention.Receiver.unknown : .enclosing(context?.type.map(ObjectIdentifier.init))
    if use.followsValue, parts[0].first?.isUppercase == false { receiver = .value }
    if !use.followsDot,
      let (types, length) = keepTypes(startingName: use.parts, within: context, at: place, distance: distance)
    {
      // A member of the same name may hide the type.
      if length == 1 { add(use.parts[0], receiver, nil) }
      parts = parts.dropFirst(length)
      let underlying = project.underlying(types[0])
      receiver =
        underlying.flatMap { $0.entry.keyword == "protocol" ? nil : .type(ObjectIdentifier(sliceType(for: $0))) }
        ?? .unknown
      for type in types where parts.isEmpty || parts.first == "self" {
        guard let valueDistance, type.entry.keyword == "typealias" || sliceType(for: type).ancestors.includesDecodable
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
      receiver = isForeignType ? .type(ObjectIdentifier(foreignType(name))) : mayBeType ? .unknown : .value
    }
    if isConstruction { add("init", receiver == .value ? .unknown : receiver, use.call) }
  }

  private func mention(_ name: String, _ receiver: Mention.Receiver, at place: Project.Place) -> Mention {
    let seesEverything = project.isGuest(place.file) || !place.file.summary.testableImports.isEmpty
    return Mention(name: name, receiver: receiver, module: seesEverything ? nil : ObjectIdentifier(place.module))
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

  func add(_ mention: Mention, from file: SourceFile?, distance: Int) {
    var record = mentions[mention.name]?[mention] ?? (.max, [])
    let file = file?.name == DecoderExpression.fileName ? nil : file
    guard record.files.insert(file).inserted || distance < record.distance else { return }
    record.distance = min(record.distance, distance)
    mentions[mention.name, default: [:]][mention] = record
    for node in nodesByName[mention.name] ?? [] where node.distance ?? .max > distance {
      consider(node, for: mention, files: [file], distance: distance)
    }
    load(name: mention.name)
    guard mention.name == "init" else { return }
    switch mention.receiver {
    case .type(let type), .enclosing(let type?):
      typesByIdentity[type].map { keepValuesIfMade($0, by: mention, distance: distance) }
    case .unknown:
      for type in typesByIdentity.values where type.isKept { keepValuesIfMade(type, by: mention, distance: distance) }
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
    guard node.owner?.isKept != false || node.owner?.declared == nil, let step = step(to: node, from: mention) else {
      return
    }
    let place = node.file.place
    guard !node.isPrivate || files.contains(place.file) || files.contains(nil),
      mention.module == nil || mention.module == ObjectIdentifier(place.module) || node.isExported
    else { return }
    if node.declaration.isFunction, mention.call?.mayMean(node.declaration) == false { return }
    if mention.isInsistent { return schedule(node, distance: distance + step) }
    // A function that is passed on, and not called, gets arguments whose types the code shows elsewhere.
    let needsType = mention.call == nil && node.declaration.isFunction && !isCallable(node)
    if needsType { return wait(node, distance: distance + step, forArguments: true) }
    keepWhenWorthIt(node, distance: distance + step)
  }

  /// How much less likely a declaration is to run than the code that mentions it; nil if it cannot be what is meant.
  private func step(to node: SliceNode, from mention: Mention) -> Int? {
    let isOperator = mention.name.first?.isLetter == false && mention.name.first != "_"
    guard let owner = node.owner else {
      // A type at the top level is found by its name alone, and not through here.
      if node.declaration.namesType { return nil }
      if case .enclosing = mention.receiver { return 1 }
      return isOperator ? 3 : mention.isInsistent || isQualifiedByModule(node) ? 1 : nil
    }
    let declaration = node.declaration
    if mention.receiver == .value, declaration.isStatic || declaration.namesType || declaration.keyword == "case" {
      return nil
    }
    if StandardNames.decodingContainers.contains(owner.name), mention.receiver != .enclosing(nil) {
      return isReceiver(owner, of: mention) == false ? nil : 0
    }
    switch isReceiver(owner, of: mention) {
    case true?: return node.declaration.isDecodingInitializer || mention.isImplied ? 0 : 1
    case false?: return nil
    case nil where mention.isImplied: return 1
    case nil: return isOperator || (owner.isClass && !owner.ancestors.includesDecodable) ? 4 : 2
    }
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
    guard let receiver = identity.flatMap({ typesByIdentity[$0] }) else { return false }
    if receiver === owner || receiver.ancestors.contains(owner.name.lastName) { return true }
    // Code in a nested type sees the static members of the types around it.
    if isBare, receiver.name.hasPrefix(owner.name + ".") { return true }
    // What someone else's type inherits does not show, nor what `Self` is in a protocol.
    if isBare, receiver.declared == nil || receiver.keyword == "protocol" {
      return owner.keyword == "protocol" || (owner.declared == nil && StandardNames.isProtocol(owner.name))
        ? nil : false
    }
    guard owner.declared == nil else { return receiver.declared == nil && owner.keyword == "protocol" ? nil : false }
    let isForeignClass =
      ["Formatter", "NSObject"].contains(owner.name) && (receiver.declared == nil || receiver.isClass)
    let mayBeInherited = StandardNames.isProtocol(owner.name) || isForeignClass
    return mayBeInherited && !StandardNames.decodingContainers.contains(owner.name) ? nil : false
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
      $0.defaultValue != nil || isAnyKept(namedIn: $0.type, of: function) != false
    }
  }

  /// False while a declaration is only for types that kept code has no value of.
  func isWorthKeeping(_ node: SliceNode) -> Bool {
    if node.isExtension { return isInUse(extension: node) && isConformanceInUse(node) }
    if let parent = node.parent, parent.isExtension, !isInUse(extension: parent) { return false }
    // An overload is chosen by the types of its arguments alone.
    let isOperator = node.declaration.keyword == "func" && !node.tokens.isWord(node.declaration.keywordToken + 1)
    let isOverload = StandardNames.decodingContainers.contains(node.owner?.name ?? "") && node.declaration.isFunction
    guard isOperator || isOverload, let first = node.declaration.parameters.first else { return true }
    return isAnyKept(namedIn: first.type, of: node) != false
  }

  private func isInUse(extension node: SliceNode) -> Bool {
    guard let type = node.type else { return false }
    let isCommon = StandardNames.commonTypes.contains(type.name) || StandardNames.isProtocol(type.name)
    guard type.declared == nil ? isCommon || mentions[type.name] != nil : type.isKept else { return false }
    let header = node.declaration.header
    return isAnyKept(namedIn: node.tokens.first(of: "where", in: header)..<header.upperBound, of: node) != false
  }

  private func isConformanceInUse(_ node: SliceNode) -> Bool {
    guard node.type?.declared == nil else { return true }
    return node.declaration.inherited.contains { parent in
      isAnyKept(namedIn: parent.tokens, of: node)
        ?? (StandardNames.isProtocol(parent.typeName) || mentions[parent.typeName] != nil)
    }
  }

  /// Whether a name may be a generic parameter or an associated type here, whatever type at the top level has it too.
  private func mayBeGeneric(_ name: String, in node: SliceNode) -> Bool {
    let scopes = sequence(first: node, next: \.parent)
    let declarations = scopes.flatMap { [$0] + ($0.type?.declarations ?? []) }.map(\.declaration)
    return declarations.contains { $0.genericParameters.contains { $0.name == name } }
      || StandardNames.genericNames.contains(name)
      || nodesByName[name, default: []].contains { $0.declaration.keyword == "associatedtype" }
  }

  /// Whether any of the project's types that some tokens name is kept; nil if they name none.
  private func isAnyKept(namedIn range: Range<Int>, of node: SliceNode) -> Bool? {
    let names = node.tokens.dottedNames(in: range).map { String($0.hasSuffix(".Type") ? $0.dropLast(5) : $0[...]) }
    let types = names.filter { !mayBeGeneric($0.rootName, in: node) }.flatMap {
      project.lookUp($0, within: node.parent?.qualifiedName, at: node.file.place)
    }
    guard !types.isEmpty, !types.contains(where: { $0.entry.keyword == "typealias" }) else { return nil }
    return types.contains { sliceType(for: $0).isKept }
  }
}
