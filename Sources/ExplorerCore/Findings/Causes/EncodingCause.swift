/// Why what is encoded is not what a document has. The value that is mentioned is the document's.
package enum EncodingCause: Codable, Equatable, Sendable {
  /// Why a stored property is not among the keys that are written.
  package enum Omission: Codable, Equatable, Sendable {
    case notInCodingKeys, byHand
    /// The type is a subclass that inherits `encode(to:)`.
    case inheritedMethod(from: String)
    case inSuperclass(String, isEncodable: Bool)
    case underSuper
  }

  /// `isSynthesized` is nil where the source does not show it.
  case nullOmitted(isSynthesized: Bool?, isSometimesAbsent: Bool)
  case nilOmitted
  case lacksStrategy(EncoderStrategy, written: String)
  /// Nil for a string that the model makes itself, and for a property list.
  case fractionDropped(written: String, EncoderStrategy?)
  case uuidCase(written: String)
  case dictionaryAsArray(keyType: String)
  case notEncoded(property: String, Omission)
  case invalidValue(reason: String, isNumber: Bool)
  // The rest are differences that no usual mistake explains.
  case otherKey(written: String)
  case noProperty, leftOutHere
  case extraKey(written: String)
  case enumAsObject(String, written: String)
  case otherKind(written: String)
  case otherFormat(written: String)
  case otherValue(written: String)

  func meaning(about wanted: ValueMention) -> Cause.Meaning {
    let instead = { (written: String) in "this is encoded as \(written), where the document has \(wanted.text)" }
    let mismatch = { (message: String, hint: String) in
      Cause.Meaning(code: .encodingMismatch, message: message, hint: hint)
    }
    switch self {
    case .nullOmitted(let isSynthesized, let isSometimesAbsent):
      let reasons = [
        true: "the synthesized encode(to:) calls encodeIfPresent", false: "encode(to:) writes nothing for nil",
      ]
      let threeWay =
        "declare it as a double optional, such as String??: nil leaves the key out, and .some(nil) writes null"
      return .init(
        code: .nullOmitted, message: "the key is left out, where the document has null",
        reason: isSynthesized.flatMap { reasons[$0] },
        hint: isSometimesAbsent
          ? "null and no key are both needed, so \(threeWay)"
          : "in encode(to:), call `encode` for it, which writes null",
        notes: isSometimesAbsent ? [] : ["if it must also be able to stay unchanged, as in a PATCH, \(threeWay)"])
    case .nilOmitted:
      return .init(
        code: .nullOmitted, message: "the key is left out, where the document has \(wanted.description)",
        reason: "the property is nil", hint: "give it a value, if the server needs one")
    case .lacksStrategy(let strategy, let written):
      let message = strategy.isOfKeys ? "this key is encoded as \(written)" : instead(written)
      return .init(code: .encoderLacksStrategy, message: message, hint: strategy.words)
    case .fractionDropped(let written, let strategy):
      return .init(
        code: .fractionDropped, message: instead(written), reason: "the format has no fraction of a second",
        hint: strategy?.words
          ?? "write the date with fractional seconds; of property lists, only a binary one keeps them")
    case .uuidCase(let written):
      return .init(
        code: .uuidCase, message: instead(written), reason: "a UUID is always written in upper case",
        hint: "in encode(to:), write its uuidString.lowercased()")
    case .dictionaryAsArray(let key):
      return .init(
        code: .dictionaryAsArray, message: "this is encoded as a flat array of keys and values, in no fixed order",
        reason:
          "a dictionary is an object only when its keys are String, Int or CodingKeyRepresentable, and they are \(key)",
        hint: "write it with String keys; conforming the key type would also change how saved data is read")
    case .notEncoded(let property, let omission):
      let (reason, hint) = omission.words
      return .init(code: .propertyNotEncoded, message: "\(property) is not encoded here", reason: reason, hint: hint)
    case .invalidValue(let reason, let isNumber):
      return .init(
        code: .invalidValue, message: "the value cannot be encoded: \(reason)",
        hint: isNumber
          ? "JSON has no NaN or infinity; guard the division or other sum that gives it, or set nonConformingFloatEncodingStrategy"
          : "encode(to:) or the encoder refuses it; a property list has an array or a dictionary at its root")
    case .otherKey(let written): return mismatch("this key is encoded as \(written)", "map it in CodingKeys")
    case .noProperty:
      return mismatch("this key is not encoded", "no stored property has its name; add one, if it is needed")
    case .leftOutHere:
      return mismatch("this key is not encoded", "encode(to:) names the property, and does not write it here")
    case .extraKey(let written):
      return mismatch(
        "this key is encoded, as \(written), and the document has none", "leave it out, if the server refuses it")
    case .enumAsObject(let type, let written):
      return mismatch(instead(written), "a synthesized enum without raw values is an object; give \(type) a raw type")
    case .otherKind(let written):
      return mismatch(
        "this is encoded as \(written), where the document has \(wanted.description)",
        "declare another type, or convert it in encode(to:)")
    case .otherFormat(let written):
      return mismatch("\(written) is not in the format of \(wanted.text)", "write it in that format")
    case .otherValue(let written):
      return mismatch(instead(written), "the value does not keep all that the document has")
    }
  }
}

extension EncodingCause.Omission {
  fileprivate var words: (reason: String, hint: String) {
    switch self {
    case .notInCodingKeys: ("it has no case in CodingKeys", "give it one, or write it in encode(to:)")
    case .byHand: ("encode(to:) does not name it", "write it there")
    case .inheritedMethod(let superclass):
      (
        "a subclass inherits the encode(to:) of \(superclass), and gets none of its own",
        "override that, and call super"
      )
    case .inSuperclass(let superclass, isEncodable: true):
      ("it belongs to \(superclass), whose encode(to:) is not called", "call super.encode(to: encoder)")
    case .inSuperclass(let superclass, isEncodable: false):
      ("it belongs to \(superclass), which is not Encodable", "write it in encode(to:)")
    case .underSuper: ("superEncoder() puts it under the key \"super\"", "give super.encode(to:) the same encoder")
    }
  }
}
