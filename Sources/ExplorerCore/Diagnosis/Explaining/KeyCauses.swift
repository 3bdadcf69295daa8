/// Finds why a key is not there, from the object that lacks it.
struct KeyCauses {
  /// So many of an object's keys are kept for a note, and looked through for one that is wanted.
  private static let listedKeyLimit: Int = 30
  private static let searchedKeyLimit: Int = 200

  private let context: FaultContext
  private let wanted: String
  private let object: Node
  private let unread: [Evidence.Member]
  private var evidence: Evidence { context.evidence }
  private var document: Document { context.document }

  init(_ context: FaultContext) {
    self.context = context
    wanted = context.site.key?.stringValue ?? ""
    object = context.site.anchor
    unread = context.evidence.unreadMembers(of: object)
  }

  var cause: Cause {
    let symptom = Symptom.missingKey(wanted)
    let name = KeyName(wanted)
    let former = evidence.knowledge.formerKey(for: wanted, of: context.owner?.type)
    if let alike = unread.first(where: { $0.key == former }) ?? unread.first(where: { KeyName($0.key) == name })
      ?? unread.first(where: { KeyName($0.key).isSlip(for: name) })
    {
      return .key(KeySpellings(wanted: wanted, session: context.session).misspelling(as: alike.key), seenAs: symptom)
    }
    if wanted.hasPrefix("_"), Int(wanted.dropFirst()) != nil, let owner = context.owner, EnumCases.isEnum(owner.type) {
      return .form(evidence.enumShape(of: owner), seenAs: symptom)
    }
    if let report = ErrorReports(evidence: evidence).report(in: object) { return .form(report, seenAs: symptom) }
    if let holder = unread.first(where: { holdsWantedKey($0.value) }), evidence.isUntouched(object) {
      guard let type = context.owner else { return .key(.inNestedObject(holder: holder.key), seenAs: symptom) }
      return .form(evidence.envelope(holder, around: type), seenAs: symptom)
    }
    return .key(ignoredDeclaration ?? plainAbsence, seenAs: symptom)
  }

  /// Whether an object, or the first element of an array, has it.
  private func holdsWantedKey(_ value: Node) -> Bool {
    let object = document.kind(of: value) == .array ? document.child(at: 0, of: value) ?? value : value
    return document.keys(of: object, limit: Self.searchedKeyLimit).contains { KeyName($0) == KeyName(wanted) }
  }

  /// A default value or a wrapper that looks as if it covered a missing key, and that synthesis passes by.
  private var ignoredDeclaration: KeyCause? {
    guard let property = context.property, context.ownerFacts?.initializer == nil, !context.types.isEmpty else {
      return nil
    }
    return property.wrappers.first.map(KeyCause.wrapperNotCalled)
      ?? property.initialValue.map { .defaultIgnored(value: $0.abridged(to: 30)) }
  }

  private var plainAbsence: KeyCause {
    let isUntouched = evidence.isUntouched(object)
    let isWorthAGuess = context.owner == nil || isUntouched || unread.count == 1
    let guess = isWorthAGuess ? Spelling.nearest(to: wanted, in: unread.map(\.key)) : nil
    guard let owner = context.owner else { return .mistyped(guess: guess) }
    let keys = document.keys(of: object, limit: Self.listedKeyLimit)
    if isUntouched, !unread.isEmpty, !evidence.knowledge.trustsSamples {
      return .noneIsRead(
        by: owner.name, keys: keys, isLone: keys.count == 1 && context.ownerFacts?.properties.count == 1)
    }
    guard context.site.operation != nil else { return .unguardedCall(keys: keys) }
    return .leftOut(guess: guess, isHandWritten: context.ownerFacts?.initializer != nil, keys: keys)
  }
}

/// Finds how a key that nothing reads is another spelling of one that the model asks for.
struct KeySpellings {
  let wanted: String
  let session: DecodingSession

  func misspelling(as written: String) -> KeyCause {
    let seen = session.spelledForModels(written)
    if session.options.convertsSnakeCase, written == wanted { return .convertedAlready(seen: seen) }
    if seen != written, KeyName(seen) == KeyName(wanted) {
      return .acronym(written: written, seen: seen, wanted: wanted)
    }
    let isSnakeCase = session.usesDefaultKeys && SnakeCase.camelCased(written) == wanted
    return .nearMiss(written: written, seen: seen, wanted: wanted, isSnakeCase: isSnakeCase)
  }

  func oddSpelling(among unread: [Evidence.Member], in facts: TypeFacts?) -> KeyCause? {
    if facts?.isObservable == true, wanted.hasPrefix("_"),
      let member = unread.first(where: { KeyName($0.key) == KeyName(wanted) })
    {
      return .observable(written: member.key, seen: session.spelledForModels(member.key))
    }
    let path = wanted.split(separator: ".").map(String.init)
    if path.count > 1, let holder = unread.first(where: { session.spelledForModels($0.key) == path[0] })?.value,
      session.document.follow(codingPath: path.dropFirst().map { .key($0) }, from: holder).failedStep == nil
    {
      return .dotted(path: path)
    }
    let member = unread.first { KeyName.isPunctuated($0.key, for: wanted) }
    return member.map { .punctuated(written: $0.key, seen: session.spelledForModels($0.key)) }
  }
}

/// The causes that a missing key and a value of the wrong kind share.
extension Evidence {
  func envelope(_ holder: Member, around record: TypeRecord?) -> FormCause {
    let type = record.map { SwiftType(running: $0.type) } ?? .named("the value")
    let payload = document.kind(of: holder.value) == .array && type.element == nil ? .array(type) : type
    return .envelope(key: holder.key, payload: payload, at: document.path(to: holder.value))
  }

  func enumShape(of type: TypeRecord) -> FormCause {
    let cases = type.decodableType.map(EnumCases.all) ?? []
    let name = knowledge.facts(of: type.type)?.enumCases.first ?? cases.first.map { String(describing: $0) }
    return .enumShape(firstCase: name ?? "name", hasPlainCases: !cases.isEmpty)
  }
}
