/// Advice on a key that is in the document, but not where or how the model asks for it.
extension Advisor {
  func keyElsewhere(_ context: FaultContext, plain: Advice) -> Advice? {
    let wanted = context.site.key?.stringValue ?? ""
    let object = context.site.anchor
    let message = "missing key \(wanted.quoted)"
    let unread = unreadMembers(of: object)
    if let advice = oddlySpelledKey(wanted, among: unread, facts: context.ownerFacts, message: message) {
      return advice
    }
    guard [.missingKey, .envelope].contains(plain.code), context.owner != nil else { return nil }
    if let advice = flattenedValue(context, unread, message: message) { return advice }
    guard plain.code == .missingKey else { return nil }
    return emptyObjectForStruct(context, message: message) ?? keyOneLevelDown(wanted, context, unread, message: message)
      ?? keyInParent(wanted, context, message: message)
  }

  func oddlySpelledKey(_ wanted: String, among unread: [(key: String, value: Node)], facts: TypeFacts?, message: String)
    -> Advice?
  {
    if facts?.isObservable == true, wanted.hasPrefix("_"),
      let member = unread.first(where: { KeyName($0.key) == KeyName(wanted) })
    {
      return Advice(
        code: .observableKeys, message: "\(message): the document spells it \(member.key.quoted)",
        reason: "@Observable stores each property under a name with an underscore, and the synthesized keys follow",
        hint: "map the key in CodingKeys", need: .place([session.spelledForModels(member.key)]))
    }
    let path = wanted.split(separator: ".").map(String.init)
    if path.count > 1, let holder = unread.first(where: { session.spelledForModels($0.key) == path[0] })?.value,
      document.follow(codingPath: path.dropFirst().map { .key($0) }, from: holder).failedStep == nil
    {
      return Advice(
        code: .dottedKey, message: message, reason: "a raw value with a dot is one key, not a path",
        hint: "use a nested struct or a nested container", need: .place(path))
    }
    guard let member = unread.first(where: { KeyName.isPunctuated($0.key, for: wanted) }) else { return nil }
    return Advice(
      code: .punctuatedKey, message: "\(message): the document spells it \(member.key.quoted)",
      reason: "no Swift name can be spelled so", hint: "map the key in CodingKeys",
      need: .place([session.spelledForModels(member.key)]))
  }

  /// The keys of the wanted type lie in the object itself.
  private func flattenedValue(_ context: FaultContext, _ unread: [(key: String, value: Node)], message: String)
    -> Advice?
  {
    guard !unread.isEmpty, let type = context.declared, type.reading == .initializer, type !== context.owner,
      !type.isList, !type.isDictionary, !EnumCases.isEnum(type.type), let guessed = guesses.session,
      guesses.decodes(type.type, at: context.site.anchor)
    else { return nil }
    let taken = document.children(of: context.site.anchor).filter { guessed.marks[$0].isTouched }
    let own = taken.filter { !session.marks[$0].isTouched }
    guard own.count * 2 > taken.count else { return nil }
    return Advice(
      code: .keyOneLevelUp, message: "\(message): the keys of \(type.name) are in this object itself",
      reason: "an optional would lose them", hint: "fall back on \(type.name)(from: decoder)", need: .place([]))
  }

  private func emptyObjectForStruct(_ context: FaultContext, message: String) -> Advice? {
    guard let object = context.site.parent, document.count(of: object.node) == 0, let outer = object.entry.parent,
      outer.owner.type != Void.self
    else { return nil }
    // An object that lacks its only key may just have left that out.
    guard
      object.owner.missedKeys.count > 1 || object.operation == .decodeIfPresent
        || object.parent?.owner.isOptional == true
    else { return nil }
    return Advice(
      code: .emptyObjectForNil, message: message, reason: Self.emptyObjectReason,
      hint: "turn it into nil in init(from:)", need: .emptyObject)
  }

  /// Any object may have these, so finding one in a neighbour says little.
  private static let commonKeys: Set<KeyName> = [
    "id", "name", "type", "url", "title", "description", "value", "status", "code", "key", "createdat", "updatedat",
    "count", "text", "slug", "kind", "uuid", "email",
  ]
  private static let wrapperKeys: Set<KeyName> = [
    "attributes", "fields", "properties", "data", "meta", "metadata", "info", "details", "payload", "props", "source",
    "node", "snippet",
  ]

  private func keyOneLevelDown(
    _ wanted: String, _ context: FaultContext, _ unread: [(key: String, value: Node)], message: String
  ) -> Advice? {
    guard let type = context.declared else { return nil }
    let word = KeyName(bare: wanted)
    var found: [[String]] = []
    for holder in unread where document.kind(of: holder.value) == .object {
      let holderWord = KeyName(bare: holder.key)
      let isTelling = Self.wrapperKeys.contains(holderWord) || !Self.commonKeys.contains(word)
      for member in document.members(of: holder.value).prefix(200) {
        let key = document.text(at: member.key)
        guard (isTelling && KeyName(bare: key) == word) || KeyName(bare: holder.key + key) == word,
          guesses.decodes(type.type, at: member.value)
        else { continue }
        found.append([holder.key, key])
      }
    }
    guard found.count == 1 else { return nil }
    return Advice(
      code: .keyOneLevelDown, message: "\(message): it is one level down, in \(found[0][0].quoted)", reason: nil,
      hint: "read it through a nested container", need: .place(found[0].map(session.spelledForModels)))
  }

  private func keyInParent(_ wanted: String, _ context: FaultContext, message: String) -> Advice? {
    guard let type = context.declared, let parent = context.site.parent?.entry.parent, !parent.owner.isDictionary,
      !Self.commonKeys.contains(KeyName(bare: wanted)),
      let member = unreadMembers(of: parent.node).first(where: { KeyName($0.key) == KeyName(wanted) }),
      guesses.decodes(type.type, at: member.value)
    else { return nil }
    return Advice(
      code: .keyOneLevelUp, message: "\(message): it is one level up, at \(document.path(to: member.value))",
      hint: "a type cannot read its parent's keys; move the property to \(parent.owner.name)")
  }
}
