/// Finds a key that is in the document, but not where or how the model asks for it.
struct KeyPlaces {
  /// Any object may have these, so finding one in a neighbour says little.
  private static let commonKeys: Set<KeyName> = [
    "id", "name", "type", "url", "title", "description", "value", "status", "code", "key", "createdAt", "updatedAt",
    "count", "text", "slug", "kind", "uuid", "email",
  ]
  private static let wrapperKeys: Set<KeyName> = [
    "attributes", "fields", "properties", "data", "meta", "metadata", "info", "details", "payload", "props", "source",
    "node", "snippet",
  ]
  private static let searchedKeyLimit: Int = 200

  private let context: FaultContext
  private let wanted: String
  private let unread: [Evidence.Member]
  private var session: DecodingSession { context.session }
  private var document: Document { context.document }
  private var guesses: Guesses { context.evidence.guesses }

  init(_ context: FaultContext) {
    self.context = context
    wanted = context.site.key?.stringValue ?? ""
    unread = context.evidence.unreadMembers(of: context.site.anchor)
  }

  func cause(sharperThan plain: Code) -> Cause? {
    let seen = { (cause: KeyCause?) in cause.map { Cause.key($0, seenAs: .missingKey(wanted)) } }
    if let odd = KeySpellings(wanted: wanted, session: session).oddSpelling(among: unread, in: context.ownerFacts) {
      return seen(odd)
    }
    guard [.missingKey, .envelope].contains(plain), context.owner != nil else { return nil }
    if let flattened { return seen(flattened) }
    guard plain == .missingKey else { return nil }
    return isEmptyObjectForNil ? .form(.emptyObject, seenAs: .missingKey(wanted)) : seen(oneLevelDown ?? oneLevelUp)
  }

  /// The keys of the wanted type lie in the object itself.
  private var flattened: KeyCause? {
    guard !unread.isEmpty, let type = context.declared, type.reading == .initializer, type !== context.owner,
      !type.isList, !type.isDictionary, !EnumCases.isEnum(type.type), let guessed = guesses.session,
      guesses.decodes(type.type, at: context.site.anchor)
    else { return nil }
    let taken = document.children(of: context.site.anchor).filter { guessed.marks[$0].isTouched }
    return taken.count { !session.marks[$0].isTouched } * 2 > taken.count ? .flattened(type: type.name) : nil
  }

  private var isEmptyObjectForNil: Bool {
    guard let object = context.site.parent, document.count(of: object.node) == 0, let outer = object.entry.parent,
      outer.owner.type != Void.self
    else { return false }
    // An object that lacks its only key may just have left that out.
    return object.owner.missedKeys.count > 1 || object.operation == .decodeIfPresent
      || object.parent?.owner.isOptional == true
  }

  private var oneLevelDown: KeyCause? {
    guard let type = context.declared else { return nil }
    let name = KeyName(bare: wanted)
    var found: [[String]] = []
    for holder in unread where document.kind(of: holder.value) == .object {
      let isTelling = Self.wrapperKeys.contains(KeyName(bare: holder.key)) || !Self.commonKeys.contains(name)
      for member in document.members(of: holder.value).prefix(Self.searchedKeyLimit) {
        let key = document.text(at: member.key)
        let isNamedSo = (isTelling && KeyName(bare: key) == name) || KeyName(bare: holder.key + key) == name
        if isNamedSo, guesses.decodes(type.type, at: member.value) { found.append([holder.key, key]) }
      }
    }
    return found.count == 1 ? .oneLevelDown(holder: found[0][0], seen: found[0].map(session.spelledForModels)) : nil
  }

  private var oneLevelUp: KeyCause? {
    guard let type = context.declared, let parent = context.site.parent?.entry.parent, !parent.owner.isDictionary,
      !Self.commonKeys.contains(KeyName(bare: wanted)),
      let member = context.evidence.unreadMembers(of: parent.node).first(where: { KeyName($0.key) == KeyName(wanted) }),
      guesses.decodes(type.type, at: member.value)
    else { return nil }
    return .oneLevelUp(at: document.path(to: member.value), in: parent.owner.name)
  }
}
