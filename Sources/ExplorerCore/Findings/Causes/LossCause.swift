/// What is lost or wrong in a decode that succeeds. `seen` is a key as the decoder's strategy hands it to a model.
package enum LossCause: Codable, Equatable, Sendable {
  /// Why a property is passed over.
  package enum Obstacle: Codable, Equatable, Sendable {
    case noKey, constant
    case inheritedInitializer(type: String, base: String)
  }

  case lostDigits(kept: String, in: String, exact: String)
  case refusedNumber(crashes: Bool)
  case emptyAlternative(String, lost: [String])
  case farDate(read: String)
  case otherEpoch(read: String, DateFormat, gives: String)
  case duplicateKey(String, first: String)
  case steppedOver, peekedAt
  /// `seen` is nil if no edit could have it decoded.
  case neverDecoded(property: String, Obstacle, seen: String?)
  case superNotCalled(property: String, base: String, type: String, decoder: String)
  case underSuper
  case keyReadTwice(SourceSpan, property: String, unread: String)
  case possibleRename(property: String, of: String, key: String, seen: String)
  case defaultLost(key: String, property: String, value: String)

  func meaning(about found: ValueMention) -> Cause.Meaning {
    switch self {
    case .lostDigits(let kept, let type, let exact):
      return .init(
        code: .lostPrecision, message: "\(found.text) becomes \(kept) in a \(type)",
        reason: exact == "Decimal" ? "Decimal keeps every digit, from macOS 14 and iOS 17" : nil,
        hint: "decode it as \(exact)", need: .exactNumber)
    case .refusedNumber(let crashes):
      return .init(
        code: .foundationRefuses,
        message:
          "\(found.text) is valid, but JSONDecoder \(crashes ? "crashes on" : "refuses") it, so the app will fail here",
        hint: "this is a bug in Foundation; have the number written without an exponent")
    case .emptyAlternative(let type, let lost):
      let loss = "\(lost.listed(limit: 4)) \(lost.count == 1 ? "is" : "are") lost"
      return .init(
        code: .emptyAlternative, message: "this is taken for \(type), which reads none of it; \(loss)",
        reason: "all of \(type) is optional, so it fits any object and any later alternative is never tried",
        hint: "make one of its properties required, or choose by a tag")
    case .farDate(let date):
      return .init(
        code: .implausibleDate, message: "\(found.text) is read as \(date)",
        hint: "it may count microseconds or nanoseconds; divide it in a .custom strategy")
    case .otherEpoch(let date, let format, let likelier):
      return .init(
        code: .implausibleDate, message: "\(found.text) is read as \(date); as \(format.prose) it is \(likelier)",
        hint: "convert it as \(format.prose) where the model makes the Date", isLastResort: true)
    case .duplicateKey(let key, let first):
      return .init(
        code: .duplicateKey, message: "\(key.quoted) appears again; the first value, \(first), is the one decoded",
        hint: "most other parsers keep the last, so its writer and the app may disagree; have it written once")
    case .steppedOver:
      return .init(
        code: .skippedElement, message: "this element was stepped over, and its content is lost",
        hint: "if the model should know this kind of element, add a case for it")
    case .peekedAt:
      return .init(
        code: .skippedElement, message: "this element was looked into, and then never decoded",
        reason: "nestedContainer moves the cursor, so the next decode reads the next element", hint: "peek on a copy")
    case .neverDecoded(let property, let obstacle, let seen):
      let (reason, hint) =
        switch obstacle {
        case .noKey: ("the property is never decoded", "give it a case in CodingKeys, and no constant value")
        case .constant: ("a `let` with an initial value is never decoded", "remove the value")
        case .inheritedInitializer(let type, let base):
          ("\(type) inherits \(base)'s init(from:), which knows nothing of it", "write one that calls super")
        }
      return .init(
        code: .propertyNotDecoded, message: "\(property) keeps its initial value, although \(found.text) was sent",
        reason: reason, hint: hint, need: seen.map(Need.revival))
    case .superNotCalled(let property, let base, let type, let decoder):
      return .init(
        code: .superclassNotDecoded, message: "\(base).\(property) is never decoded, although \(found.text) was sent",
        hint: "end \(type)'s init(from:) with `try super.init(from: \(decoder))`, or read the key there")
    case .underSuper:
      return .init(
        code: .superclassNotDecoded, message: "the superclass's keys are under \"super\", where nothing reads them",
        reason: "superEncoder() writes them there",
        hint: "read them through superDecoder(), or pass the encoder itself to super.encode(to:)")
    case .keyReadTwice(let other, let property, let unread):
      return .init(
        code: .keyReadTwice,
        message: "\(property) is read with \(other.text), which is read twice, and \(unread.quoted) is never read",
        hint: "read it with its own key")
    case .possibleRename(let property, let type, let key, let seen):
      return .init(
        code: .possibleRename,
        message:
          "\(property) stays nil, and \(key.quoted), of the same kind, is the only key that \(type) does not read",
        hint: "if it has been renamed, map it in CodingKeys with `\(KeyCase(property, for: seen).declaration)`")
    case .defaultLost(let key, let property, let value):
      return KeyCause.defaultIgnored(saying: "\(key.quoted) is absent, so \(property) becomes nil and not \(value)")
    }
  }
}
