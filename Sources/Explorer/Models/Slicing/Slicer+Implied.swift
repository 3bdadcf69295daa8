import ExplorerCore
import ExplorerSyntax

/// What Swift uses without the source naming it.
extension Slicer {
  /// A description, a hash or a comparison runs in few decodes.
  private static let witnessDistance: Int = 6

  func keepWhatTypeNeeds(_ type: SliceType, distance: Int) {
    if let declared = type.declared, !canBeHollow(type) { keepValues(of: declared, distance: distance) }
    for node in type.extensions where !node.declaration.inherited.isEmpty { keepWhenWorthIt(node, distance: distance) }
    for (mention, record) in type.isHollow ? mentions["init"] ?? [:] : [:] {
      keepValuesIfMade(type, by: mention, distance: record.distance)
    }
    for member in type.members { consider(member) }
    keepWitnesses(of: type, distance: distance)
    for attribute in type.declarations.flatMap(\.declaration.attributes) {
      for name in StandardNames.attributeWitnesses[attribute.name] ?? [] { imply(name, in: type, distance: distance) }
    }
    // Whether a class inherits initializers depends on all the designated ones, its own and its superclass's.
    guard type.keyword == .class, let declared = type.declared, let parent = declared.entry.inherited.first else {
      return
    }
    var initializers = type.members
    if let superclass = project.lookUp(parent, from: declared).first.flatMap(project.underlying) {
      guard superclass.entry.keyword == .class else { return }
      keep(superclass, distance: distance)
      if let distance = type.valueDistance { keepValues(of: superclass, distance: distance) }
      initializers += scope.sliceType(for: superclass).members
    } else if StandardNames.isProtocol(parent), parent != "NSObject" {
      return
    }
    for member in initializers where member.isDesignatedInitializer || member.declaration.has(.required) {
      schedule(member, distance: member.declaration.parameters.isEmpty ? distance + 1 : Self.unlikely)
    }
  }

  /// False for a type whose values may be made in ways that do not show, or that has been found to be decoded.
  private func canBeHollow(_ type: SliceType) -> Bool {
    if type.declarations.contains(where: { request.opened.contains($0.identifier) }) { return false }
    guard type.keyword == .struct || type.isClass else { return true }
    let isWrapper = type.declarations.contains { $0.declaration.attributes.contains { $0.name == "propertyWrapper" } }
    let isSynthesized =
      type.ancestors.includesDecodable && !type.members.contains(where: \.declaration.isDecodingInitializer)
    return !isWrapper && type.ancestors.isDisjoint(with: ["RawRepresentable", "OptionSet", "CodingKey"])
      && !(type.isClass && isSynthesized)
  }

  /// A struct's memberwise initializer, and a class's implicit one, have no declaration that a mention could match.
  func keepValuesIfMade(_ type: SliceType, by mention: Mention, distance: Int) {
    guard type.isHollow, !mention.isImplied, let declared = type.declared,
      !type.members.contains(where: \.isDesignatedInitializer)
    else { return }
    if mention.receiver != .type(ObjectIdentifier(type)), mention.receiver != .enclosing(ObjectIdentifier(type)) {
      // Where the type does not show, the labels must.
      let names = type.members.flatMap(\.declaration.storedProperties).map(\.name)
      guard mention.receiver == .unknown, let labels = mention.call?.labels, !labels.isEmpty,
        labels.allSatisfy({ $0.map(names.contains) == true })
      else { return }
    }
    keepValues(of: declared, distance: distance + 1)
  }

  func keepWhatExtensionNeeds(_ node: SliceNode, distance: Int) {
    guard let type = node.type, !node.declaration.inherited.isEmpty else { return }
    keepWitnesses(of: type, distance: distance)
  }

  /// Keeps a member that its type cannot do without.
  func keepIfTypeNeeds(_ member: SliceNode, of type: SliceType, distance: Int) {
    let declaration = member.declaration
    if type.keyword == .protocol {
      guard member.parent?.isExtension == false else { return }
      // An associated type is inferred from the witnesses of the requirements that name it.
      let associated = type.members.filter { $0.declaration.keyword == .associatedtype }.map(\.declaration.name)
      if declaration.tokens.words.contains(where: associated.contains) {
        schedule(member, distance: distance + 1)
      }
    } else if declaration.keyword == .case
      || declaration.isKeyEnum && !type.isHollow && isCoded(type)
    {
      schedule(member, distance: distance)
    } else if !declaration.storedProperties.isEmpty {
      // A service class has many properties, and the code that is kept uses few.
      guard let distance = type.valueDistance else { return }
      if !type.isClass || distance <= 1 || isCoded(type) || hasEffects(valueOf: member) {
        schedule(member, distance: distance)
      }
    } else if declaration.keyword == .deinit {
      if let distance = type.valueDistance { schedule(member, distance: distance) }
    } else if declaration.has(.override) {
      schedule(member, distance: Self.unlikely)
    } else if declaration.keyword == nil, isCoded(type) {
      // A macro may write members, and anything else here is a syntax error that must show.
      if !["#warning", "#error", "#sourceLocation"].contains(declaration.name) { schedule(member, distance: distance) }
    }
  }

  /// Whether making an object may change something else, through the initial value of one of its properties.
  private func hasEffects(valueOf property: SliceNode) -> Bool {
    property.values.contains { value in
      value.mayMutate
        || value.nameUses.contains { use in
          use.call != nil && use.parts.last?.first?.isLowercase == true && !use.followsDot
            && !StandardNames.isAlwaysPresent(use.parts[0])
        }
    }
  }

  /// A mirror shows every property, and a type's size counts it, whether or not any code names it.
  func keepWhatMirrorsShow() {
    guard ["Mirror", "dump", "MemoryLayout"].contains(where: { mentions[$0] != nil }) else { return }
    for type in keptTypes {
      guard let distance = type.valueDistance else { continue }
      for member in type.members where member.isStoredProperty || member.declaration.has(.lazy) {
        schedule(member, distance: distance)
      }
    }
  }

  func keepWhatMemberNeeds(_ member: SliceNode, distance: Int) {
    let declaration = member.declaration
    // A call of what a protocol's extension has goes to the witness, if the protocol requires that too.
    for requirement in member.parent?.isExtension == true && member.owner?.keyword == .protocol
      ? member.owner?.declarations.flatMap(\.children) ?? [] : []
    where requirement.declaration.name == declaration.name {
      schedule(requirement, distance: distance)
    }
    let isRequirement = member.parent?.declaration.keyword == .protocol
    guard isRequirement || declaration.has(.override) else { return }
    // Whoever calls a requirement calls its witnesses, and an override needs what it overrides.
    let call = NameUse.Call(labelled: declaration.parameters.map { $0.label == "_" ? nil : $0.label })
    let receiver = isRequirement ? nil : member.owner.map { Mention.Receiver.type(ObjectIdentifier($0)) }
    for name in declaration.names {
      let mention = Mention(
        name: name, receiver: receiver ?? .unknown, call: declaration.isFunction ? call : nil, isImplied: true)
      add(mention, from: nil, distance: distance)
    }
  }

  private func keepWitnesses(of type: SliceType, distance: Int) {
    let ancestors = type.ancestors
    let distance =
      type.declared == nil ? distance : type.valueDistance ?? (type.isHollow ? Self.unlikely : distance + 2)
    if ancestors.includesDecodable { imply("init", labels: ["from"], in: type, distance: distance) }
    if ancestors.includesEncodable {
      imply("encode", labels: ["to"], in: type, distance: request.includesEncoding ? distance : Self.unlikely)
    }
    var names = ancestors.flatMap { StandardNames.witnesses[$0] ?? [] }
    if type.keyword == .enum || names.contains("rawValue") {
      // An enum is these without saying so.
      names += ["rawValue", "RawValue", "==", "hash"]
      imply("init", labels: ["rawValue"], in: type, distance: distance)
    }
    let isKeyOrError = !ancestors.isDisjoint(with: ["CodingKey", "Error", "LocalizedError"])
    for name in Set(names).sorted() where name != "CodingKeys" || !type.isHollow {
      let isCertain =
        StandardNames.decodingWitnesses.contains(name) || (name == "init" && ancestors.contains("CodingKey"))
      let isDescription = name.lowercased().hasSuffix("description") && !isKeyOrError
      let doubtfulDistance = isDescription ? Self.unlikely : distance + Self.witnessDistance
      imply(name, in: type, distance: isCertain ? distance : doubtfulDistance)
      // An operator may be declared outside its type.
      if name.first?.isLetter == false {
        add(Mention(name: name, receiver: .unknown), from: nil, distance: Self.unlikely)
      }
    }
  }

  private func imply(_ name: String, labels: [String]? = nil, in type: SliceType, distance: Int) {
    let mention = Mention(
      name: name, receiver: .type(ObjectIdentifier(type)), call: labels.map { NameUse.Call(labelled: $0) },
      isImplied: true)
    add(mention, from: nil, distance: distance)
  }
}
