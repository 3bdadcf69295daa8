/// The form that a value has, where the model asks for another.
package enum FormCause: Codable, Equatable, Sendable {
  // There is no value.
  case null(NullTaker)
  case failedQuery(index: Int, message: String)
  case blank, emptyObject, emptyArray
  case errorReport(key: String, text: String)
  // Scalars.
  case quotedNumber, quotedNonFinite, wordForBool, boolForNumber
  case unquoted(JSONKind)
  case bytesForData, textForBytes, jsonInString
  case badURL(isEmpty: Bool)
  case badBase64(ValueForm?)
  case badUUID(isRespellable: Bool)
  // Containers.
  case envelope(key: String, payload: SwiftType, at: JSONPath)
  case timestamp(key: String, DateFormat)
  case keyedByIndex
  case keyedList(element: String)
  case loneElement(String, isRoot: Bool)
  case objectForArray(element: String)
  case arrayForObject(String)
  case tupleElement
  case tupleForStruct(properties: [String])
  case flatDictionary(keyType: String)
  case enumShape(firstCase: String, hasPlainCases: Bool)
  case tagInside(key: String, of: String, cases: [String])
  case propertiesForRawValue(of: String)
  // None of those.
  case otherContainer(JSONKind)
  case ownCheck(of: String)
  case refusedKey(String, by: String)
  case other

  func meaning(about found: ValueMention, seenAs symptom: Symptom, for audience: Audience) -> Cause.Meaning {
    let reading = { (code: Code, reason: String?, hint: String) in
      Cause.Meaning(code: code, reason: reason, hint: hint, need: .value)
    }
    let blank = { (code: Code, text: String) in
      let reason = "the document has \(text) for \"no value\", which an optional does not accept"
      return reading(code, reason, "turn it into nil in init(from:)")
    }
    switch self {
    case .null(let taker): return reading(.nullValue, "only an optional takes null", taker.hint)
    case .failedQuery(let index, let message):
      return .init(
        code: .graphQLError, message: ", because the query failed there",
        hint: "decode `errors` and show them; an optional alone would hide the failure",
        notes: ["errors[\(index)] says: \(message.abridged(to: 200))"])
    case .blank: return blank(.placeholderValue, found.text)
    case .emptyObject:
      var meaning = blank(.emptyObjectForNil, "{}")
      if case .missingKey = symptom { meaning.need = .emptyObject }
      return meaning
    case .emptyArray:
      return reading(
        .emptyArrayForObject, "PHP and some other languages write an empty object as []",
        "treat that as empty or nil in init(from:)")
    case .errorReport(let key, let text):
      return .init(
        code: .errorBody, hint: HintOverride.errorReport(key: key).hint,
        notes: ["this is an error report, not the payload: \(text)"])
    case .quotedNumber: return reading(.quotedNumber, "this number is in quotes", "decode a String and convert it")
    case .quotedNonFinite: return .init(code: .quotedNonFinite, hint: "have it written as null")
    case .wordForBool:
      return reading(.looseBool, "Bool takes only true and false", "decode what is there, and compare it")
    case .boolForNumber: return reading(.looseBool, "a Boolean is not 0 or 1", "decode a Bool")
    case .unquoted(let kind):
      return reading(
        .unquotedString, "this value comes without quotes", "decode \(kind.withArticle) too, and convert it")
    case .bytesForData: return reading(.wrongType, nil, "declare it as [UInt8]")
    case .textForBytes: return reading(.wrongType, nil, "declare it as String")
    case .jsonInString:
      let command = audience == .shell ? " (`unwrap` shows it)" : ""
      return reading(.jsonInString, "the string holds JSON of its own" + command, "decode it in a second step")
    case .badURL(let isEmpty):
      let reason = isEmpty ? "the document has \"\" for no URL" : "URL(string:) refuses it"
      return .init(
        code: isEmpty ? .emptyURL : .badURL, message: isEmpty ? "" : ", which is not one",
        reason: reason + ", and URL? throws on that too", hint: "decode a String and convert it", need: .value)
    case .badBase64(let form):
      let reason =
        switch form {
        case .base64URL: "this is base64url, which uses - and _ and drops the padding"
        case .dataURL: "this is a data: URL, whose base64 follows the comma"
        case .base64WithBreaks: "the default strategy takes no line breaks"
        default: "this is not base64 in any common form"
        }
      let hint = "decode a String" + (form == nil ? "" : ", and convert it")
      return reading(form == .base64URL ? .base64URL : .badBase64, reason, hint)
    case .badUUID(isRespellable: true):
      return reading(
        .badUUID, "UUID takes only the form 8-4-4-4-12, with hyphens and nothing around it",
        "decode a String and respell it")
    case .badUUID(isRespellable: false): return reading(.badUUID, "this is not a UUID", "declare it as String")
    case .envelope(let key, let payload, let path):
      let command = audience == .shell ? ", or try `decode \(payload) \(path)` here" : ""
      var meaning = reading(
        .envelope, "the payload is one level down, in \(key.quoted)", "decode an envelope around it" + command)
      if case .missingKey = symptom { meaning.need = .envelope }
      if case .leftEmpty = symptom { meaning.need = nil }
      return meaning
    case .timestamp(let key, let format):
      return reading(
        .timestampObject, "this is a timestamp, whose \(key.quoted) is in \(format.prose)",
        "decode that object, and make the Date from it")
    case .keyedByIndex:
      return reading(
        .objectForArray,
        "PHP and some other languages write an empty list, or one with gaps, as an object keyed by index",
        "accept that too")
    case .keyedList(let element):
      return reading(
        .keyedList, "this is a dictionary, in which each element's identifier is its key", "decode [String: \(element)]"
      )
    case .loneElement(let element, let isRoot):
      let hint = isRoot ? "decode \(element)" : "accept one or many"
      return reading(.objectForArray, "this is one \(element), not a list", hint)
    case .objectForArray(let element):
      return reading(.objectForArray, "this is neither a list nor one \(element)", "declare a type for this shape")
    case .arrayForObject(let type): return reading(.arrayForObject, "the value is a bare array", "decode [\(type)]")
    case .tupleElement:
      return .init(
        code: .tuple, reason: "this array is a tuple, with a type for each position",
        hint: "decode a struct from an unkeyed container", need: .tuple)
    case .tupleForStruct(let properties):
      return .init(
        code: .tuple, reason: "this array is a tuple, with a position for each property",
        hint: "read it from an unkeyed container, and check that the order is \(properties.listed(limit: 6))")
    case .flatDictionary(let key):
      let rule = "a dictionary is an object only when its keys are String, Int or CodingKeyRepresentable"
      return .init(
        code: .dictionaryKeys, reason: "\(rule), and with \(key) it is a flat array of keys and values",
        hint: "decode it with String keys, and convert them", need: .valueWithTextKeys)
    case .enumShape(let name, let hasPlainCases):
      return .init(
        code: .enumShape, reason: "a synthesized enum without raw values expects {\(name.quoted): {…}}",
        hint: hasPlainCases ? "give it a raw type" : "write init(from:) for the shape that it has here")
    case .tagInside(let key, let type, let cases):
      return .init(
        code: .enumShape,
        reason: "\(key.quoted) holds the \(cases.count == 1 ? "case name" : "case names") \(cases.listed(limit: 4)), "
          + "and a synthesized enum expects that as a key",
        hint: "give \(type) an init(from:) that switches on it, and an encode(to:) to match if it is Encodable")
    case .propertiesForRawValue(let type):
      return .init(
        code: .wrongType,
        reason: "\(type) is RawRepresentable, so it decodes from its rawValue, and not from its properties",
        hint: "give it an init(from:) that takes the raw value or this object")
    case .refusedKey(let key, let type):
      return .init(
        code: .rejectedByModel, reason: "\(type) refuses the unknown key \(key.quoted), whatever its value",
        hint: "add the property, or remove the check; a generated client has it from `additionalProperties: false`")
    case .otherContainer(let kind):
      let containers: [JSONKind: String] = [.object: "a keyed", .array: "an unkeyed"]
      return .init(
        code: .wrongType, hint: "\(kind.withArticle) takes \(containers[kind] ?? "a single-value") container")
    case .ownCheck(let type):
      return .init(
        code: .rejectedByModel, hint: "the check is in \(type)'s own init(from:); mend the value, or widen the check")
    case .other:
      return reading(
        .wrongType, nil, "declare a type for this shape, or, if both kinds occur, an enum that tries each")
    }
  }
}
