import Foundation

/// Advice on a value of the right kind whose content is refused, by the decoder or by an initializer.
extension Advisor {
  func unrepresentable(_ context: FaultContext, as record: TypeRecord) -> Advice {
    let written = document.preview(context.node)
    let number = document.number(at: context.node)
    let widening = { (code: Code, message: String, hint: String) in
      Advice(code: code, message: message, reason: nil, hint: hint, need: .value)
    }
    guard let integer = record.integerType else {
      let message = "\(written) is outside the range of \(record.name)"
      guard record.reading != .double, number?.floatingPoint(Double.self) != nil else {
        return Advice(
          code: .numberOverflow, message: message,
          hint: "no Swift number type holds it; have the server send it as a string")
      }
      return widening(.numberOverflow, message, "declare it as Double")
    }
    if number?.hasFraction == true || number?.isFinite == false {
      return widening(
        .fractionInInteger, "expected \(record.name), found \(written), which is not a whole number",
        "declare it as Double, or as Decimal for money")
    }
    return widening(
      .numberOverflow, "\(written) does not fit in \(record.name), which holds \(Self.range(of: integer))",
      "declare it as \(NaturalType.numberType(of: [context.node], in: document))")
  }

  private static func range<Integer: FixedWidthInteger>(of _: Integer.Type) -> String {
    "\(Integer.min) to \(Integer.max)"
  }

  func damaged(_ damage: TextDamage, _ context: FaultContext, isKey: Bool) -> Advice {
    let holder = damage.kind == .malformedNumber ? "the value" : "the string"
    var advice = Advice(damage.kind, in: isKey ? "a key" : holder)
    if !session.allowsJSON5, damage.kind == .badEscape || damage.kind == .malformedNumber {
      if recommend(DecodingSettings(json5: true), for: context.site, in: &advice) { advice.code = .json5Syntax }
    }
    return advice
  }

  func badURL(_ context: FaultContext) -> Advice {
    let isEmpty = context.text?.isEmpty == true
    return Advice(
      code: isEmpty ? .emptyURL : .badURL,
      message: "expected URL, found \(document.describe(context.node))" + (isEmpty ? "" : ", which is not one"),
      reason: (isEmpty ? "the server writes \"\" for no URL" : "URL(string:) refuses it")
        + ", and URL? throws on that too",
      hint: "decode a String and convert it", need: .value)
  }

  func badBase64(_ context: FaultContext) -> Advice {
    let message = "expected base64 for Data, found \(document.describe(context.node))"
    let form = context.text.flatMap(FormFinder.dataForm)
    let reason =
      switch form {
      case .base64URL: "this is base64url, which uses - and _ and drops the padding"
      case .dataURL: "this is a data: URL, whose base64 follows the comma"
      case .base64WithBreaks: "the default strategy takes no line breaks"
      default: "this is not base64 in any common form"
      }
    return Advice(
      code: form == .base64URL ? .base64URL : .badBase64, message: message, reason: reason,
      hint: "decode a String" + (form == nil ? "" : ", and convert it"), need: .value)
  }

  private func secondDecoder(_ second: SecondDecoding) -> Advice {
    let error = second.error
    let path = JSONPath(steps: error.codingPath + (error.key.map { [.key($0)] } ?? []))
    let found = second.inner.flatMap { inner in inner.node(at: path).map { ", and it is \(inner.describe($0))" } } ?? ""
    var advice = Advice(
      code: .secondDecoder,
      message: second.inner == nil
        ? "this string is not JSON, and the model decodes it with a second JSONDecoder"
        : "the JSON in this string fails a second JSONDecoder at \(path)\(path == .root ? "" : found)",
      hint: "mend the type that is decoded from the string"
        + (decodeRun.isForShell && second.inner != nil
          ? "; `unwrap` opens it, and `decode` there finds every fault" : ""),
      notes: ["\(error.kind): \(error.description.abridged(to: 200))"])
    advice.formerCode = error.kind == .keyNotFound ? .missingKey : .rejectedByModel
    return advice
  }

  /// Advice on an error that an initializer or a strategy's closure threw itself.
  func ownError(_ failure: Failure, _ context: FaultContext) -> Advice {
    if let trap = failure.error as? Trap { return trap.advice }
    if let second = session.secondDecoding(behind: failure) { return secondDecoder(second) }
    let thrower = failure.call.site.owner
    let reason = FoundationError(failure.error).description.abridged(to: 200)
    guard case .thrown(let attempts) = failure.cause else { return rejected(by: thrower, reason, context) }
    if thrower.type == Date.self, !context.found.isContainer { return dates.advice(context) }
    if thrower.type == UUID.self { return badUUID(context) }
    if thrower.type is any DictionaryType.Type { return dictionaryKey(thrower, context, reason: reason) }
    if reason.hasPrefix("Invalid number of keys found") {
      return enumShape(thrower, message: "\(thrower.name) cannot tell its case from \(document.describe(context.node))")
    }
    if (failure.error as? DecodingError)?.missingKey != nil, context.node == .absent { return missingKey(context) }
    let tried = attempts.filter {
      context.node != .absent && document.contains($0.call.site.anchor, within: context.node)
    }
    if tried.count > 1 || (tried.count == 1 && context.found.isContainer) {
      var advice = noAlternative(thrower, tried, context)
      guard tried.count == 1 else { return advice }
      advice.notes.append("\(thrower.name) says: \(reason)")
      advice.hint = "the initializer catches the error above, and throws its own; mend that one"
      return advice
    }
    if let attempt = attempts.last(where: { $0.call.site.node == context.node }) {
      var advice = finding(for: attempt, kind: nil).advice
      advice.notes.append("\(thrower.name) says: \(reason)")
      return advice
    }
    return unknownCase(of: thrower, failure, context, reason: reason) ?? rejected(by: thrower, reason, context)
  }

  private func rejected(by thrower: TypeRecord, _ reason: String, _ context: FaultContext) -> Advice {
    let isDateText = Self.speaksOfDate(reason) || context.property?.type?.hasPrefix("Date") == true
    let format = isDateText ? dates.format(fitting: context.node) : nil
    return Advice(
      code: format == nil ? .rejectedByModel : .dateMismatch,
      message:
        "\(thrower.name) rejects \(context.node == .absent ? "this" : document.describe(context.node)): \(reason)",
      hint: format.map { "the initializer parses this date itself; the value is in the format \($0.prose)" }
        ?? "the check is in \(thrower.name)'s own init(from:); mend the value, or widen the check")
  }

  /// An initializer that parses a date itself may show that only in its error. "update" and "validate" do not count.
  private static func speaksOfDate(_ errorText: String) -> Bool {
    let words = errorText.split { !$0.isLetter }.flatMap { SwiftName.words(in: String($0)) }.map { $0.lowercased() }
    return words.contains { $0.hasPrefix("date") || $0 == "birthdate" }
  }

  private func badUUID(_ context: FaultContext) -> Advice {
    let isRespellable = context.text.map(FormFinder.isRespellableUUID) == true
    return Advice(
      code: .badUUID, message: "expected UUID, found \(document.describe(context.node))",
      reason: isRespellable
        ? "UUID takes only the form 8-4-4-4-12, with hyphens and nothing around it" : "this is not a UUID",
      hint: isRespellable ? "decode a String and respell it" : "declare it as String", need: .value)
  }

  private func dictionaryKey(_ dictionary: TypeRecord, _ context: FaultContext, reason: String) -> Advice {
    let types = (dictionary.type as? any DictionaryType.Type).map { ($0.keyType, $0.valueType) }
    let valid = types.map { EnumCases.rawValues(of: $0.0).map(Self.spelling) } ?? []
    guard let key = context.site.key, let types, context.site.parent?.owner === dictionary else {
      return Advice(
        code: .dictionaryKeys, message: "\(dictionary.name) rejects this array: \(reason)",
        hint: "such a dictionary is a flat array: key, value, key, value")
    }
    return Advice(
      code: .dictionaryKeys, message: "the key \(key.stringValue.quoted) is not a valid \(TypeName.display(types.0))",
      reason: nil, hint: "decode [String: \(TypeName.display(types.1))], and convert the keys that you know",
      need: .textKeys,
      notes: valid.isEmpty ? [] : ["valid keys: \(valid.listed(limit: 12))"])
  }

  private func noAlternative(_ thrower: TypeRecord, _ attempts: [Failure], _ context: FaultContext) -> Advice {
    let closestFirst = attempts.enumerated().sorted {
      ($1.element.readCount, $0.offset) < ($0.element.readCount, $1.offset)
    }.map(\.element)
    let notes = closestFirst.prefix(8).map { attempt in
      let cause = finding(for: attempt, kind: nil)
      let place = cause.path == session.path(of: context.site) ? "" : " at \(cause.path)"
      return "as \(attempt.call.record?.name ?? "a container"): \(cause.advice.message)\(place)"
    }
    return Advice(
      code: .noAlternativeFits,
      message: "\(document.describe(context.node)) is none of the things that \(thrower.name) can be",
      hint: "mend the closest, which is listed first, or add a case for this shape", notes: notes)
  }

  private func unknownCase(of thrower: TypeRecord, _ failure: Failure, _ context: FaultContext, reason: String)
    -> Advice?
  {
    guard context.found == .string || context.found == .number else { return nil }
    let isOwnValue = context.node == failure.call.site.node
    let rawValues = isOwnValue ? thrower.decodableType.map(EnumCases.rawValues)?.map(Self.spelling) ?? [] : []
    let literals =
      EnumCases.isEnum(thrower.type) || !isOwnValue ? decodeRun.knowledge.facts(of: thrower.type)?.literals ?? [] : []
    let unionTags = UnionScope.current.definition(of: thrower.type)?.branches.map {
      $0.isTagExact ? $0.tag : $0.tag.lowercased()
    }
    let valid = rawValues.isEmpty ? (unionTags ?? literals).map(\.quoted) : rawValues
    guard
      !rawValues.isEmpty || (EnumCases.isEnum(thrower.type) && !Self.speaksOfDate(reason))
        || unionTags != nil
        || (!valid.isEmpty && reason.lowercased().contains("unknown"))
    else { return nil }
    let written = document.preview(context.node)
    let alike = valid.first { KeyName($0) == KeyName(written) }
    let need: Advice.Need = context.text?.isEmpty == true && context.owner != nil ? .value : .enumCase
    return Advice(
      code: isOwnValue ? .unknownEnumValue : .unknownTag,
      message: isOwnValue
        ? "\(written) is not a case of \(thrower.name)" : "\(thrower.name) has no case for the tag \(written)",
      reason: alike.map { "it differs from \($0) only in case or separators" },
      hint: unionTags != nil ? "add a branch for it" : "add a case for it, and one for whatever the server adds next",
      need: rawValues.isEmpty ? nil : need,
      notes: valid.isEmpty ? ["\(thrower.name) says: \(reason)"] : ["valid values: \(valid.listed(limit: 16))"])
  }

  private static func spelling(ofRawValue value: Any) -> String {
    (value as? String)?.quoted ?? String(describing: value)
  }
}

extension Advice {
  /// The advice on a damaged string or number, wherever it is met.
  package init(_ kind: Irregularity.Kind, in holder: String) {
    let hint =
      switch kind {
      case .loneSurrogate:
        "the server cut a string in the middle of an emoji; have it cut by character, or remove unpaired escapes before decoding"
      case .invalidUTF8: "the text is in another encoding, such as Latin-1; convert it to UTF-8 before decoding"
      case .controlCharacter:
        "a line break or a tab in a string must be written \\n or \\t; have the writer use a JSON library"
      case .badEscape: "a backslash must be doubled, unless it starts one of \\\" \\/ \\b \\f \\n \\r \\t \\uXXXX"
      case .malformedNumber:
        "a number has no leading zeros, and has digits on both sides of its point; send an identifier as a string"
      case .trailingComma: "remove it; JSONDecoder accepts it, but most other parsers do not"
      default: "JSONDecoder reads this only with allowsJSON5"
      }
    self.init(code: kind.code, message: "\(holder) has \(kind.noun)", hint: hint)
  }
}
