import Foundation

/// Finds what is behind an error that an initializer, or a strategy's closure, threw itself.
struct OwnErrorCauses {
  private static let alternativeLimit: Int = 8

  private let failure: Failure
  private let context: FaultContext
  private let thrower: TypeRecord
  /// The error's own words. They are shown, and nothing is read from them.
  private let complaint: String
  private var evidence: Evidence { context.evidence }
  private var document: Document { context.document }

  init(_ failure: Failure, _ context: FaultContext) {
    self.failure = failure
    self.context = context
    thrower = failure.call.site.owner
    complaint = FoundationError(failure.error).description.abridged(to: 200)
  }

  var explanation: Explanation {
    if let trap = failure.error as? Trap { return trap.explanation }
    if let second = context.session.secondDecoding(behind: failure) {
      let path = second.error.path
      let inner = second.inner.flatMap { text in text.node(at: path).map { ValueMention($0, in: text) } }
      var explanation = about(
        .content(.secondDecoder(second.error, isJSON: second.inner != nil, inner: path == .root ? nil : inner)))
      explanation.formerCode = second.error.kind == .keyNotFound ? .missingKey : .rejectedByModel
      return explanation
    }
    if evidence.reencodedValue(behind: failure) != nil,
      let type = evidence.knowledge.facts(of: thrower.type)?.initializer?.secondDecode?.type
    {
      var explanation = about(
        .content(.reencoded(FoundationError(failure.error), as: type, at: document.path(to: context.node))))
      explanation.formerCode = .rejectedByModel
      return explanation
    }
    guard case .thrown(let attempts) = failure.cause else { return rejection }
    if let cause = standardCause ?? noAlternative { return about(cause) }
    guard let attempt = attempts.last(where: { $0.call.site.node == context.node }) else {
      return unknownCase.map { about(.content($0)) } ?? rejection
    }
    var explanation = FaultExplainer(evidence).finding(for: attempt).explanation
    explanation.note("\(thrower.name) says: \(complaint)")
    return explanation
  }

  /// For the initializers that Foundation, the standard library and the compiler write.
  private var standardCause: Cause? {
    if thrower.type == Date.self, !context.found.isContainer { return DateCauses(context: context).cause }
    if thrower.type == UUID.self {
      let isRespellable = context.text.map(FormFinder.isRespellableUUID) == true
      return .form(.badUUID(isRespellable: isRespellable), seenAs: .mismatch(expected: "UUID"))
    }
    if let dictionary = thrower.type as? any DictionaryType.Type { return .content(badKey(of: dictionary)) }
    if hasNoSingleCaseKey { return .form(evidence.enumShape(of: thrower), seenAs: .noCase(of: thrower.name)) }
    let lacksKey = (failure.error as? DecodingError)?.missingKey != nil && context.node == .absent
    return lacksKey ? KeyCauses(context).cause : nil
  }

  /// A synthesized enum answers an object that has not one case's key with a mismatch of its own type.
  private var hasNoSingleCaseKey: Bool {
    guard case .typeMismatch(let type, _)? = failure.error as? DecodingError, type == thrower.type,
      case .thrown(let attempts) = failure.cause
    else { return false }
    let facts = evidence.knowledge.facts(of: type)
    return EnumCases.isEnum(type) && context.found == .object && attempts.isEmpty && facts?.initializer == nil
      && evidence.isUntouched(context.node)
  }

  private func badKey(of dictionary: any DictionaryType.Type) -> ContentCause {
    guard let key = context.site.key, context.site.parent?.owner === thrower else {
      return .badFlatDictionary(thrower.name, saying: complaint)
    }
    return .badDictionaryKey(
      key.stringValue, keyType: TypeName.display(dictionary.keyType), valueType: TypeName.display(dictionary.valueType),
      valid: Self.rawValues(of: dictionary.keyType))
  }

  private var noAlternative: Cause? {
    guard let tried = Alternatives(behind: failure, at: context.node, in: context.session),
      case let closestFirst = tried.closestFirst,
      closestFirst.count > 1 || (closestFirst.count == 1 && context.found.isContainer)
    else { return nil }
    let path = context.session.path(of: context.site)
    let alternatives = closestFirst.prefix(Self.alternativeLimit).map { attempt in
      let finding = FaultExplainer(evidence).finding(for: attempt)
      return ContentCause.Alternative(
        type: attempt.call.record?.name, attempt: FailedAttempt(finding), isAtValue: finding.path == path)
    }
    let cause = Cause.content(.noAlternative(of: thrower.name, closestFirst: alternatives, saying: complaint))
    return tried.closest == nil ? cause : .closest(cause, is: alternatives[0].attempt)
  }

  private var unknownCase: ContentCause? {
    guard context.found == .string || context.found == .number else { return nil }
    let isTag = context.node != failure.call.site.node
    guard let (valid, origin) = knownCases(isTag: isTag) else { return nil }
    let written = KeyName(document.preview(context.node))
    let cases = ContentCause.Cases(valid: valid, origin: origin, alike: valid.first { KeyName($0) == written })
    let isBlank = context.text?.isEmpty == true && context.owner != nil
    return .unknownCase(of: thrower.name, isTag: isTag, isBlank: isBlank, cases, saying: complaint)
  }

  /// Nil unless the type chooses among cases by this value.
  private func knownCases(isTag: Bool) -> ([String], ContentCause.Cases.Origin)? {
    let rawValues = isTag ? [] : thrower.decodableType.map(Self.rawValues) ?? []
    if !rawValues.isEmpty { return (rawValues, .rawValues) }
    if let union = UnionScope.current.definition(of: thrower.type) {
      return (union.branches.map { ($0.isTagExact ? $0.tag : $0.tag.lowercased()).quoted }, .union)
    }
    guard dateFormat == nil else { return nil }
    let facts = evidence.knowledge.facts(of: thrower.type)
    let literals = facts?.initializer?.literals ?? []
    let isSteered =
      context.key.flatMap { facts?.isSteered(by: $0.stringValue) } == true
    let isChoice = EnumCases.isEnum(thrower.type) || (isTag && isSteered && literals.count > 1)
    return isChoice ? (literals.map(\.quoted), .literals) : nil
  }

  /// The format of a value that the initializer parses as a date by itself.
  private var dateFormat: DateFormat? {
    let isDate = { (property: TypeFacts.Property?) in property?.swiftType.unwrapped == .named("Date") }
    // A type whose source has no date may refuse one for any reason. A number could be anything.
    let facts = evidence.knowledge.facts(of: thrower.type)
    let mayHoldDate = facts.map { $0.keyword == "enum" || $0.properties.contains(where: isDate) } ?? true
    guard isDate(context.property) || (context.found == .string && mayHoldDate) else { return nil }
    return evidence.dateFormat(fitting: context.node)
  }

  private var rejection: Explanation {
    let symptom = Symptom.rejected(by: thrower.name, saying: complaint)
    // The value of such a key has not been looked at.
    if let key = context.site.key, context.site.parent === failure.call.site, context.node != .absent,
      !context.session.marks[context.node].isTouched
    {
      return about(.form(.refusedKey(key.stringValue, by: thrower.name), seenAs: symptom))
    }
    guard let dateFormat else { return about(.form(.ownCheck(of: thrower.name), seenAs: symptom)) }
    var explanation = about(.date(.parsedByHand(dateFormat), seenAs: symptom))
    explanation.formerCode = .rejectedByModel
    return explanation
  }

  private func about(_ cause: Cause) -> Explanation {
    Explanation(cause, about: ValueMention(context.node, in: document))
  }

  private static func rawValues(of type: any Decodable.Type) -> [String] {
    EnumCases.rawValues(of: type).map { ($0 as? String)?.quoted ?? String(describing: $0) }
  }
}
