/// The one call of a model through which a value is read: a property, an unnamed value of a type, or the root.
struct Slot {
  struct Identity: Hashable {
    let declaringType: String
    let key: String?
  }

  /// The value that the call asks for, which may hold the faulty one inside optionals and collections.
  let site: Site
  /// The type that makes the call; `Void` for the root and at the prompt.
  let owner: TypeRecord
  let facts: TypeFacts?
  let key: String?
  let read: InitializerFacts.Read?
  /// The property whose type is the call's.
  let property: TypeFacts.Property?
  /// What the call gives, as the source spells it. Nil where that is not known, or cannot be changed there.
  private(set) var writtenType: SwiftType?
  /// How many collections lie between the call and the value, and what the value is asked for as.
  let depth: Int
  let leaf: TypeRecord

  init?(of value: Site, keepsToInnermostType: Bool, knowledge: ModelKnowledge) {
    let levels = Array(value.ancestry.prefix { $0.isSameValue }) + [value.entry]
    let typed = levels.filter { $0.operation != nil && !($0.owner.type is any OptionalType.Type) }
    let inner = keepsToInnermostType ? typed.first { Self.soleRead(at: $0, knowledge) != nil } : nil
    var site = inner ?? typed.last ?? value
    leaf = site.owner
    var depth = 0
    while let parent = site.parent, parent.operation != nil {
      let type = parent.owner.type
      guard type is any OptionalType.Type || type is any ListType.Type || type is any DictionaryType.Type else { break }
      if !(type is any OptionalType.Type) { depth += 1 }
      site = parent
    }
    guard let owner = site.parent?.owner else { return nil }
    self.site = site
    self.owner = owner
    self.depth = depth
    key = site.key?.stringValue
    let facts = site.key.map { knowledge.facts(declaring: $0, in: owner.type) } ?? knowledge.facts(of: owner.type)
    self.facts = facts
    if facts?.initializer == nil {
      read = nil
      property = key.flatMap { facts?.property(forKey: $0) }
    } else {
      let read =
        key.map { Self.read(among: facts?.reads(ofKey: $0) ?? [], at: site) } ?? Self.soleRead(at: site, knowledge)
        ?? Self.positionalRead(at: site, among: facts?.reads ?? [])
      self.read = read
      property = facts?.properties.first { $0.name == read?.property && Self.takesResult($0, of: read) }
    }
    writtenType = spelledType
  }

  /// Whether the call is on the container of the type's own object, and not on a nested one.
  var isReadFromOwnContainer: Bool {
    facts?.initializer == nil || facts?.reads.contains { $0.method == "nestedContainer" && $0.key != nil } == false
      || site.parent?.operation != nil
  }
  var isRoot: Bool { owner.type == Void.self && site.isSameValue }
  var identity: Identity {
    Identity(declaringType: facts?.name ?? owner.name, key: key ?? read.map { "\($0.statement) \($0.call.text)" })
  }
  var name: String {
    guard let key else { return property?.name ?? "value" }
    return property?.name ?? read?.keyCase ?? (SwiftName.isIdentifier(key) ? key : SwiftName.property(for: key))
  }

  /// Whether the result may be given another type, and not only be come by in another way.
  var canChangeType: Bool { facts == nil || (property != nil && read?.fallsBackOnNumber != true) }
  var canWidenNumber: Bool { facts == nil || property != nil }

  /// Whether the property or the code around the call takes nil already, although the call gives none.
  var isDeclaredOptional: Bool {
    property?.swiftType.inner(at: depth)?.isOptional == true || (depth == 0 && read?.isOnOptional == true)
  }

  /// The initial value of a property that takes no nil, which decoding overwrites.
  var unusedDefault: String? {
    writtenType == nil || property?.swiftType.isOptional == true ? nil : property?.defaultValue
  }

  var isOfListProperty: Bool {
    guard case .array? = writtenType?.unwrapped else { return false }
    return depth == 1 && key != nil && facts != nil
  }

  /// Whether the call is of a project's helper, into which we cannot see.
  var isReadByHelper: Bool { read?.isStandard == false }

  /// Whether the type is chosen by whoever names the owner, so that it cannot be changed here.
  var isGeneric: Bool {
    let words = writtenType?.description.split { !$0.isLetter && !$0.isNumber && $0 != "_" } ?? []
    return words.contains { facts?.genericParameters.contains(String($0)) == true }
  }

  private var spelledType: SwiftType? {
    let called = SwiftType(running: site.owner.type)
    let running = site.operation.map { $0 == .decodeIfPresent ? .optional(called) : called }
    let hasUnion = TypeName(site.owner.type).tree.leaves.contains(where: \.isCompound)
    guard !hasUnion, UnionScope.current.definition(of: owner.type) == nil else { return nil }
    guard let facts else { return key != nil || isRoot ? running : nil }
    let written: SwiftType?
    if facts.initializer != nil {
      guard let read else { return nil }
      guard read.isStandard, let type = read.type else {
        return depth == 0 && key != nil ? property?.swiftType.unwrapped : nil
      }
      // Even for an optional, `decode` needs the key.
      let required = site.node == .absent ? type.unwrapped : type
      written = read.method == "decode" ? required : type.asOptional
    } else {
      guard let property, property.wrappers.isEmpty else { return nil }
      written = property.type == nil ? running ?? property.swiftType : property.swiftType
    }
    // A typealias may hide the collections.
    return written?.inner(at: depth) == nil ? running : written
  }

  private static func takesResult(_ property: TypeFacts.Property, of read: InitializerFacts.Read?) -> Bool {
    guard let read, property.wrappers.isEmpty else { return false }
    return read.isSoleUse && property.swiftType.unwrapped != .named("Any")
  }

  /// Of several reads of one key, the one that names the type of this call.
  private static func read(among reads: [InitializerFacts.Read], at site: Site) -> InitializerFacts.Read? {
    guard reads.count > 1 else { return reads.first }
    // The call may leave out the types that its own is nested in.
    let named = reads.filter { $0.type.map { ".\(site.owner.name)".hasSuffix(".\($0)") } == true }
    return named.count == 1 ? named.first : nil
  }

  /// The call for an element, where an initializer reads an array from start to end with one call for each.
  private static func positionalRead(at site: Site, among reads: [InitializerFacts.Read]) -> InitializerFacts.Read? {
    guard case .index(let position) = site.step,
      reads.allSatisfy({ $0.key == nil && $0.isStandard && $0.isUnconditional })
    else { return nil }
    return reads.dropFirst(position).first
  }

  /// The call of a hand-written initializer that reads its whole value, if it has just one.
  private static func soleRead(at site: Site, _ knowledge: ModelKnowledge) -> InitializerFacts.Read? {
    guard site.isSameValue, let owner = site.parent?.owner else { return nil }
    let reads = knowledge.facts(of: owner.type)?.reads ?? []
    return reads.count == 1 && reads[0].key == nil ? reads[0] : nil
  }
}

extension ReadTarget {
  init(_ slot: Slot, in facts: TypeFacts) {
    type = facts.name
    file = facts.location.file
    key = slot.key
    name = slot.name
    writtenType = slot.writtenType
    isEncodable = slot.owner.type is any Encodable.Type
    propertyName = slot.property?.name
    readPosition = facts.reads.firstIndex { $0 == slot.read }
  }
}
