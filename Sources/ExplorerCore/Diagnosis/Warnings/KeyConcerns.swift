/// Says what a key that nothing reads may show of the type that passes it over.
struct KeyConcerns {
  enum Concern {
    /// The model asked for this other spelling in vain.
    case misspelled(String)
    /// The keys that the model asked for in vain are inside this one.
    case envelope
    /// It is the same in every object.
    case loss(LossCause, property: String?)
  }

  /// So many words of the index are searched for a value that the type has read.
  private static let searchLimit: UInt32 = 2000

  private let evidence: Evidence
  private let owner: TypeRecord
  private let facts: TypeFacts?
  private let key: String
  private let value: Node
  private var session: DecodingSession { evidence.session }
  private var document: Document { evidence.document }

  init(about member: Evidence.Member, of owner: TypeRecord, in evidence: Evidence) {
    self.evidence = evidence
    self.owner = owner
    (key, value) = member
    facts = evidence.knowledge.facts(of: owner.type)
  }

  var concern: Concern? {
    if owner.missedKeys.contains(where: { document.value(forKey: $0, in: value) != nil }) {
      return key == "super" && owner.type is AnyClass ? .loss(.underSuper, property: nil) : .envelope
    }
    let name = KeyName(key)
    let wanted =
      owner.missedKeys.first { evidence.knowledge.formerKey(for: $0, of: owner.type) == key } ?? owner.missedKeys.first
    { KeyName($0) == name } ?? owner.missedKeys.first { name.isSlip(for: KeyName($0)) }
      ?? owner.missedKeys.first {
        KeySpellings(wanted: $0, session: session).oddSpelling(among: [(key, value)], in: nil) != nil
      }
    if let wanted { return .misspelled(wanted) }
    if let inherited { return inherited }
    guard let facts else { return propertyWithoutSource.map { neverDecoded($0, .noKey, canBeRevived: false) } }
    return readWithOtherKey(in: facts) ?? passedOver(in: facts)
  }

  private func neverDecoded(_ property: String, _ obstacle: LossCause.Obstacle, canBeRevived: Bool) -> Concern {
    let seen = canBeRevived ? session.spelledForModels(key) : nil
    return .loss(.neverDecoded(property: property, obstacle, seen: seen), property: property)
  }

  private func passedOver(in facts: TypeFacts) -> Concern? {
    guard let property = facts.properties.first(where: { KeyName($0.name) == KeyName(key) }) else { return nil }
    let isSynthesized = facts.initializer == nil
    if isSynthesized, let base = owner.decodableSuperclass {
      return neverDecoded(
        property.name, .inheritedInitializer(type: facts.name, base: TypeName.display(base)), canBeRevived: true)
    }
    if property.isFixed { return neverDecoded(property.name, .constant, canBeRevived: isSynthesized) }
    let hasDefault = property.initialValue != nil || property.swiftType.isOptional
    let hasNoCase = !facts.keyCases.isEmpty && !facts.keyCases.values.contains(property.name)
    let isLeftOut = isSynthesized ? hasNoCase : !property.isSetByInitializer
    return hasDefault && isLeftOut ? neverDecoded(property.name, .noKey, canBeRevived: isSynthesized) : nil
  }

  /// A key for a property of a superclass, whose `init(from:)` was never run.
  private var inherited: Concern? {
    guard owner.type is AnyClass, let example = owner.example?.value else { return nil }
    for mirror in sequence(first: Mirror(reflecting: example), next: \.superclassMirror).dropFirst() {
      let labels = mirror.children.compactMap(\.label)
      if key == "super", labels.contains(where: { document.value(forKey: $0, in: value) != nil }) {
        return .loss(.underSuper, property: nil)
      }
      let mapped = evidence.knowledge.facts(of: mirror.subjectType)?.property(forKey: session.spelledForModels(key))
      guard let label = mapped?.name ?? labels.first(where: { KeyName($0) == KeyName(key) }),
        let held = mirror.children.first(where: { $0.label == label })?.value
      else { continue }
      // Where the base class has a value that came from another key, nothing is lost.
      guard case .scalar(_, let json) = Reflection(held),
        ["null", "\"\"", "0", "0.0", "false"].contains(json) || propertyWithoutSource != nil
      else { continue }
      let cause = LossCause.superNotCalled(
        property: label, base: TypeName.display(mirror.subjectType), type: owner.name,
        decoder: facts?.initializer?.decoderName ?? "decoder")
      return .loss(cause, property: label)
    }
    return nil
  }

  private func readWithOtherKey(in facts: TypeFacts) -> Concern? {
    let seen = session.spelledForModels(key)
    guard let own = facts.keyCases[seen], facts.reads(ofKey: seen).isEmpty,
      let read = facts.reads.first(where: { $0.property == own }), let written = read.keySpan,
      facts.reads.contains(where: { $0.keyCase != nil && $0.keyCase == read.keyCase && $0.statement != read.statement })
    else { return nil }
    return .loss(.keyReadTwice(written, property: own, unread: key), property: own)
  }

  /// Without the type's source: a property named like the key, whose simple value came from no key that was read.
  private var propertyWithoutSource: String? {
    guard let (example, node) = owner.example,
      let (label, held) = Reflection.properties(of: example).first(where: { KeyName($0.label) == KeyName(key) }),
      case .scalar(_, let json) = Reflection(held), !owner.missedKeys.contains(label)
    else { return nil }
    let wasRead = (node.index..<min(document.successor(of: node).index, node.index + Self.searchLimit)).contains {
      index in
      let child = Node(index: index)
      return session.marks[child].isRead && document.preview(child, limit: 200).lowercased() == json.lowercased()
    }
    return wasRead ? nil : label
  }
}
