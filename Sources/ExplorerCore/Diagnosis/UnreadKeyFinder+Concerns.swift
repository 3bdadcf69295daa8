/// What an unread key may say about the model.
extension UnreadKeyFinder {
  enum Concern {
    /// The model asked for this other spelling in vain.
    case misspelled(String)
    case neverDecoded(property: String, hint: String, canBeRevived: Bool)
    /// The keys that the model asked for in vain are inside this one.
    case envelope
    case inherited(property: String, from: String)
    case underSuper
    /// Its property is read with the key of another.
    case readWithOtherKey(TypeFacts.Read, ownCase: String)
  }

  func concern(about member: Member, named key: String, of owner: TypeRecord) -> Concern? {
    let facts = advisor.decodeRun.knowledge.facts(of: owner.type)
    if owner.missedKeys.contains(where: { document.value(forKey: $0, in: member.value) != nil }) {
      return key == "super" && owner.type is AnyClass ? .underSuper : .envelope
    }
    let wanted =
      owner.missedKeys.first { KeyName($0) == KeyName(key) } ?? owner.missedKeys.first {
        KeyName(key).isSlip(for: KeyName($0))
      }
      ?? owner.missedKeys.first {
        advisor.oddlySpelledKey($0, among: [(key, member.value)], facts: nil, message: "") != nil
      }
    if let wanted { return .misspelled(wanted) }
    if let inherited = inheritedConcern(about: member, named: key, of: owner) { return inherited }
    let neverDecoded = "the property is never decoded; give it a case in CodingKeys, and no constant value"
    guard let facts else {
      return propertyWithoutSource(like: key, in: owner).map {
        .neverDecoded(property: $0, hint: neverDecoded, canBeRevived: false)
      }
    }
    if let mistake = readWithOtherKey(than: session.spelledForModels(key), in: facts) { return mistake }
    guard let property = facts.properties.first(where: { KeyName($0.name) == KeyName(key) }) else { return nil }
    if facts.initializer == nil, let base = owner.decodableSuperclass {
      let hint =
        "\(facts.name) inherits \(TypeName.display(base))'s init(from:), which knows nothing of it; write one that calls super"
      return .neverDecoded(property: property.name, hint: hint, canBeRevived: true)
    }
    let isSynthesized = facts.initializer == nil
    if property.isFixed {
      return .neverDecoded(
        property: property.name, hint: "a `let` with an initial value is never decoded; remove the value",
        canBeRevived: isSynthesized)
    }
    let hasDefault = property.initialValue != nil || property.swiftType.isOptional
    let isLeftOut =
      isSynthesized
      ? !facts.keyCases.isEmpty && !facts.keyCases.values.contains(property.name) : !property.isSetByInitializer
    return hasDefault && isLeftOut
      ? .neverDecoded(property: property.name, hint: neverDecoded, canBeRevived: isSynthesized) : nil
  }

  /// A key for a property of a superclass, whose `init(from:)` was never run.
  private func inheritedConcern(about member: Member, named key: String, of owner: TypeRecord) -> Concern? {
    guard owner.type is AnyClass, let example = owner.example?.value else { return nil }
    for mirror in sequence(first: Mirror(reflecting: example), next: \.superclassMirror).dropFirst() {
      let labels = mirror.children.compactMap(\.label)
      if key == "super", labels.contains(where: { document.value(forKey: $0, in: member.value) != nil }) {
        return .underSuper
      }
      let mapped = advisor.decodeRun.knowledge.facts(of: mirror.subjectType)?.property(
        forKey: session.spelledForModels(key))?.name
      guard let label = mapped ?? labels.first(where: { KeyName($0) == KeyName(key) }),
        let value = mirror.children.first(where: { $0.label == label })?.value
      else { continue }
      // Where the base class has a value that came from another key, nothing is lost.
      guard case .scalar(_, let json) = Reflection(value),
        ["null", "\"\"", "0", "0.0", "false"].contains(json) || propertyWithoutSource(like: key, in: owner) != nil
      else { continue }
      return .inherited(property: label, from: TypeName.display(mirror.subjectType))
    }
    return nil
  }

  private func readWithOtherKey(than key: String, in facts: TypeFacts) -> Concern? {
    guard let own = facts.keyCases[key], facts.reads(ofKey: key).isEmpty,
      let read = facts.reads.first(where: { $0.property == own }),
      facts.reads.contains(where: { $0.keyCase != nil && $0.keyCase == read.keyCase && $0.statement != read.statement })
    else { return nil }
    return .readWithOtherKey(read, ownCase: own)
  }

  /// Without the type's source: a property named like the key, whose simple value came from no key that was read.
  private func propertyWithoutSource(like key: String, in owner: TypeRecord) -> String? {
    guard let (example, node) = owner.example,
      let (label, value) = Reflection.properties(of: example).first(where: { KeyName($0.label) == KeyName(key) }),
      case .scalar(_, let json) = Reflection(value), !owner.missedKeys.contains(label)
    else { return nil }
    let wasRead = (node.index..<min(document.successor(of: node).index, node.index + 2000)).contains { index in
      let child = Node(index: index)
      return marks[child].isRead && document.preview(child, limit: 200).lowercased() == json.lowercased()
    }
    return wasRead ? nil : label
  }

  /// Returns whether there was anything to warn of in this object.
  func warn(of concern: Concern, _ member: Member, of object: Node, owner: Int, _ pattern: Pattern) -> Bool {
    let record = session.types.records[owner]
    let facts = advisor.decodeRun.knowledge.facts(of: record.type)
    let report = { (property: String?, key: String?, advice: () -> Advice) in
      self.warn(
        advice(), at: member.value, pattern: pattern, owner: owner, property: property,
        site: key.map { self.site(of: .absent, under: $0, in: object, owner: owner) })
    }
    let sent = { self.document.preview(member.value) }
    switch concern {
    case .misspelled(let wanted):
      guard session.value(for: wanted, in: Site(root: object, owner: record)) == .absent else { return false }
      let name = facts?.property(forKey: wanted)?.name ?? wanted
      report(name, wanted) { self.misspelled(wanted, member, property: name, facts: facts) }
    case .envelope:
      guard !document.children(of: object).contains(where: { marks[$0].isTouched }) else { return false }
      report(nil, nil) {
        self.advisor.envelope(
          (pattern.key, member.value), around: record.name, in: object, need: nil,
          message: "\(record.name) finds none of its keys, and is left empty")
      }
    case .neverDecoded(let property, let hint, let canBeRevived):
      report(property, property) {
        var advice = Advice(
          code: .propertyNotDecoded, message: "\(property) keeps its initial value, although \(sent()) was sent",
          hint: hint)
        advice.reason = String(hint.prefix { $0 != ";" })
        advice.need = canBeRevived ? .revival(key: self.session.spelledForModels(pattern.key)) : nil
        return advice
      }
    case .inherited(let property, let base):
      report(property, nil) {
        var advice = Advice(
          code: .superclassNotDecoded, message: "\(base).\(property) is never decoded, although \(sent()) was sent",
          hint:
            "end \(record.name)'s init(from:) with `try super.init(from: \(facts?.decoderName ?? "decoder"))`, or read the key there"
        )
        advice.formerCode = .propertyNotDecoded
        return advice
      }
    case .underSuper:
      report(nil, nil) {
        Advice(
          code: .superclassNotDecoded, message: "the superclass's keys are under \"super\", where nothing reads them",
          hint:
            "superEncoder() writes them there; read them through superDecoder(), or pass the encoder itself to super.encode(to:)"
        )
      }
    case .readWithOtherKey(let read, let ownCase):
      report(ownCase, nil) { Self.keyReadTwice(read, ownCase: ownCase, key: pattern.key) }
    }
    return true
  }

  private func misspelled(_ wanted: String, _ member: Member, property: String, facts: TypeFacts?) -> Advice {
    let key = document.text(at: member.key)
    let message = "\(property) never gets this value"
    if var advice = advisor.oddlySpelledKey(wanted, among: [(key, member.value)], facts: facts, message: message) {
      advice.formerCode = .nearMissKey
      return advice
    }
    var advice = advisor.misspelledKey(wanted, written: key, at: nil)
    advice.message = "\(message): \(advice.message)"
    return advice
  }

  private static func keyReadTwice(_ read: TypeFacts.Read, ownCase: String, key: String) -> Advice {
    let written = read.key ?? ""
    var advice = Advice(
      code: .keyReadTwice,
      message: "\(ownCase) is read with \(written), which is read twice, and \(key.quoted) is never read",
      hint: "read it with its own key")
    guard let range = read.call.text.range(of: written, options: .backwards) else { return advice }
    let call = read.call.text.replacingCharacters(in: range, with: "." + SwiftName.escaped(ownCase))
    advice.prescribe(.readOwnKey(ownCase), edits: [.rewriting(read.call, to: call)])
    return advice
  }

  /// A type with one optional that no object has a key for, and one key of the same kind that it never reads.
  func warnOfRenames() {
    let byOwner = Dictionary(grouping: unreadPatterns.filter { $0.example != nil }) { $0.example?.owner ?? 0 }
    for (owner, patterns) in byOwner.sorted(by: { $0.key < $1.key }) where Set(patterns.map(\.key)).count == 1 {
      let record = session.types.records[owner]
      guard let (member, object, _) = patterns[0].example, record.missedKeys.count == 1,
        let wanted = record.missedKeys.first,
        let example = record.example?.value
      else { continue }
      let name = advisor.decodeRun.knowledge.facts(of: record.type)?.property(forKey: wanted)?.name ?? wanted
      guard let value = Reflection.properties(of: example).first(where: { $0.label == name })?.value,
        let optional = type(of: value) as? any OptionalType.Type,
        advisor.guesses.resembles(optional.wrappedType, at: member.value),
        advisor.guesses.decodes(optional.wrappedType, at: member.value)
      else { continue }
      let absent = site(of: .absent, under: wanted, in: object, owner: owner)
      guard let slot = Slot(of: absent, keepsToInnermostType: false, knowledge: advisor.decodeRun.knowledge),
        SlotValues(of: [slot], in: session, from: advisor.decodeRun.starts).values(of: slot, at: 0).isEmpty
      else { continue }
      let key = patterns[0].key
      let advice = Advice(
        code: .possibleRename,
        message:
          "\(name) stays nil, and \(key.quoted), of the same kind, is the only key that \(record.name) does not read",
        hint:
          "if the server has renamed it, map it in CodingKeys with `\(ReadWriter.keyCase(name, session.spelledForModels(key)))`"
      )
      warn(advice, at: member.value, pattern: patterns[0], owner: owner, property: name)
    }
  }
}
