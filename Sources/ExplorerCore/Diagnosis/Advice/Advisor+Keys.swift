/// Advice on a key that is not there.
extension Advisor {
  package func missingKey(_ context: FaultContext) -> Advice {
    let wanted = context.site.key?.stringValue ?? ""
    let object = context.site.anchor
    let message = "missing key \(wanted.quoted)"
    let unread = unreadMembers(of: object)
    let alike =
      unread.first { KeyName($0.key) == KeyName(wanted) }
      ?? unread.first { KeyName($0.key).isSlip(for: KeyName(wanted)) }
    if let alike {
      var advice = misspelledKey(wanted, written: alike.key, at: context.site)
      advice.message = "\(message): \(advice.message)"
      return advice
    }
    if wanted.hasPrefix("_"), Int(wanted.dropFirst()) != nil, let owner = context.owner, EnumCases.isEnum(owner.type) {
      return enumShape(owner, message: message)
    }
    if let advice = errorBody(in: object, message: message) { return advice }
    if let holder = unread.first(where: { holds(wanted, $0.value) }), isBarelyRead(object) {
      guard let type = context.owner?.name else {
        let command = "`nested \(JSONPath.spelling(ofKey: holder.key))`"
        let hint = "it is one level down, in \(holder.key.quoted); \(command) opens a container there"
        return Advice(code: .envelope, message: message, hint: hint)
      }
      return envelope(holder, around: type, in: object, need: .envelope, message: message)
    }
    if let advice = ignoredDeclaration(context, message: message) { return advice }
    let guess =
      context.owner == nil || isBarelyRead(object) || unread.count == 1
      ? Spelling.nearest(to: wanted, in: unread.map(\.key)) : nil
    if context.owner == nil {
      return Advice(
        code: guess == nil ? .missingKey : .nearMissKey, message: message,
        hint: guess.map { "did you mean `\(JSONPath.spelling(ofKey: $0))`?" }
          ?? "`allKeys` lists the keys; `decodeIfPresent` gives nil for an absent one")
    }
    let keys = document.keys(of: object, limit: 30).map(JSONPath.spelling(ofKey:))
    let notes = [keys.isEmpty ? "the object is empty" : "the object has \(keys.listed(limit: 8))"]
    if isBarelyRead(object), !unread.isEmpty, let owner = context.owner {
      return Advice(
        code: .missingKey, message: message,
        hint:
          "none of this object's keys is one that \(owner.name) reads; check the type, or rename the keys with CodingKeys",
        notes: notes)
    }
    guard context.site.operation != nil else {
      return Advice(
        code: .missingKey, message: message, hint: "the server leaves it out here; ask `contains` before this call",
        notes: notes)
    }
    return Advice(
      code: .missingKey, message: message,
      reason: (guess.map { "if \($0.quoted) is meant, map it in CodingKeys; " } ?? "")
        + "the server leaves it out here",
      hint: context.ownerFacts?.initializer == nil ? "make the property optional" : "read it with decodeIfPresent",
      need: .value, notes: notes)
  }

  /// The model asks for `wanted`, and the document has `written`, which nothing reads.
  func misspelledKey(_ wanted: String, written: String, at site: Site?) -> Advice {
    let converted = session.spelledForModels(written)
    let mapping = { (code: Code, message: String, reason: String?) in
      Advice(code: code, message: message, reason: reason, hint: "map the key in CodingKeys", need: .place([converted]))
    }
    if session.options.convertsSnakeCase, written == wanted {
      var advice = mapping(
        .snakeCaseCodingKey, "convertFromSnakeCase has already turned it into \(converted.quoted)",
        "under that strategy a raw value must be the converted key")
      recommend(DecodingSettings(keys: .default), for: site, in: &advice)
      return advice
    }
    if converted != written, KeyName(converted) == KeyName(wanted) {
      return mapping(
        .acronymKey, "convertFromSnakeCase turns \(written.quoted) into \(converted.quoted), not \(wanted.quoted)",
        "the strategy knows no acronyms")
    }
    var advice = mapping(
      .nearMissKey, "the document spells it \(written.quoted)" + (site == nil ? ", not \(wanted.quoted)" : ""), nil)
    if session.usesDefaultKeys, SnakeCase.camelCased(written) == wanted {
      advice.code = .snakeCaseKey
      recommend(DecodingSettings(keys: .snake), for: site, in: &advice)
    }
    return advice
  }

  func unreadMembers(of object: Node) -> [(key: String, value: Node)] {
    Array(document.members(of: object).prefix(500)).filter { !session.marks[$0.value].isTouched }.map {
      (document.text(at: $0.key), $0.value)
    }
  }

  private func isBarelyRead(_ object: Node) -> Bool {
    !document.children(of: object).prefix(500).contains { session.marks[$0].isTouched }
  }

  /// Why an object in which some required values are null or absent may be no value of its type at all.
  func doubt(about object: Node, lackingCount: Int) -> String? {
    let members = Array(document.children(of: object).prefix(500))
    let readCount = members.count { session.marks[$0].isTouched && !document.isNull($0) }
    let unreadCount = members.count { !session.marks[$0].isTouched }
    if decodeRun.starts.contains(object) {
      if let report = errorBody(in: object, message: ""), readCount < 2 { return report.hint }
      if readCount == 0, lackingCount > 1 { return "this reply has no value at all; look at its HTTP status" }
    }
    let isForeign = lackingCount > max(2, readCount) && unreadCount > max(2, readCount)
    return isForeign ? "most of this object's keys are not those of the type; check the type, or map its keys" : nil
  }

  /// Whether an object, or the first element of an array, has a key.
  private func holds(_ key: String, _ value: Node) -> Bool {
    let object = document.kind(of: value) == .array ? document.child(at: 0, of: value) ?? value : value
    return document.keys(of: object, limit: 200).contains { KeyName($0) == KeyName(key) }
  }

  func envelope(
    _ holder: (key: String, value: Node), around type: String, in object: Node, need: Advice.Need?, message: String
  ) -> Advice {
    let payload = document.kind(of: holder.value) == .array && !type.hasPrefix("[") ? "[\(type)]" : type
    let command = decodeRun.isForShell ? ", or try `decode \(payload) \(document.path(to: holder.value))` here" : ""
    var advice = Advice(
      code: .envelope, message: message, reason: "the payload is one level down, in \(holder.key.quoted)",
      hint: "decode an envelope around it" + command, need: need)
    guard object == document.root else { return advice }
    let key = session.spelledForModels(holder.key)
    let name = ReadWriter.names(forKeys: [key])[0].name
    let declaration = NewStruct(
      name: "Envelope", fields: [NewStruct.Field(name: name, key: key, type: SwiftType(payload))])
    advice.prescribe(
      .decodeEnvelope(key: key, payload: payload),
      edits: [
        SwiftEdit(place: .file(nil), code: declaration.code(prefix: "", conformances: "Decodable")),
        SwiftEdit(place: .call, code: "try decoder.decode(Envelope.self, from: data).\(SwiftName.escaped(name))"),
      ])
    return advice
  }

  /// Whether the value of a key such as `error` says that there is none.
  private func isAllClear(_ value: Node) -> Bool {
    let text = (document.string(at: value) ?? document.preview(value)).trimmed.lowercased()
    return ["", "null", "false", "[]", "{}", "none", "ok", "success", "no error", "200"].contains(text)
      || Double(text) == 0
  }

  /// Whether a short object says that a request has failed, even under a key that the model reads.
  private func announcesFailure(_ object: Node) -> Bool {
    guard document.count(of: object) <= 6 else { return false }
    return document.members(of: object).contains { member in
      let key = KeyName(bare: document.text(at: member.key))
      let value = (document.string(at: member.value) ?? document.preview(member.value)).lowercased()
      if ["success", "ok"].contains(key) { return value == "false" }
      guard ["status", "statuscode", "code", "result"].contains(key) else { return false }
      return ["error", "fail", "failure"].contains(value) || Int(value).map((400..<600).contains) == true
    }
  }

  /// Recognises the object that an API sends in place of its payload when a request fails.
  func errorBody(in object: Node, message: String) -> Advice? {
    let members = unreadMembers(of: object).map {
      (name: KeyName($0.key), key: $0.key, value: $0.value)
    }
    let named = { (names: Set<KeyName>) in
      members.first { names.contains($0.name) && !self.isAllClear($0.value) }
    }
    let hasStatus =
      named(["status", "statuscode", "code", "documentationurl"]) != nil
      || members.contains { ["success", "ok"].contains($0.name) }
    let isBrief = isBarelyRead(object) && (members.count == 1 || (hasStatus && members.count <= 5))
    let isFlagged = decodeRun.starts.contains(object) && announcesFailure(object)
    guard
      let error = named(["error", "errors", "errormessage", "errordescription", "errorcode", "fault"])
        ?? (isBrief || isFlagged ? named(["message", "detail", "msg", "reason"]) : nil)
    else { return nil }
    return Advice(
      code: .errorBody, message: message,
      hint:
        "check the HTTP status or the \(error.key.quoted) key first, and decode an error type; the model itself is right",
      notes: ["this is an error report, not the payload: \(document.preview(error.value, limit: 120))"])
  }

  /// A default value or a wrapper that looks as if it covered a missing key, and that synthesis passes by.
  private func ignoredDeclaration(_ context: FaultContext, message: String) -> Advice? {
    guard let property = context.property, context.ownerFacts?.initializer == nil, let type = context.types.first?.name
    else {
      return nil
    }
    guard let wrapper = property.wrappers.first else {
      return property.initialValue.map {
        defaultIgnored(message: message + "; the default \($0.abridged(to: 30)) is not used")
      }
    }
    var advice = Advice(
      code: .wrapperMissingKey, message: message + ", so the wrapper @\(wrapper) is never called",
      hint:
        "a synthesized init(from:) needs a wrapped property's key, even for an optional; add an overload for the wrapper"
    )
    guard let arguments = wrapperArguments(for: property, context) else { return advice }
    let overload = ["try decodeIfPresent(type, forKey: key) ?? \(type)(\(arguments))"]
      .braced(after: "func decode(_ type: \(type).Type, forKey key: Key) throws -> \(type)").braced(
        after: "extension KeyedDecodingContainer")
    advice.prescribe(
      .addWrapperOverload, edits: [SwiftEdit(place: .file(context.ownerFacts?.location.file), code: overload.code)])
    return advice
  }

  /// What makes a wrapper for an absent key: the property's default, or else the wrapper's own.
  private func wrapperArguments(for property: TypeFacts.Property, _ context: FaultContext) -> String? {
    if let value = property.initialValue { return "wrappedValue: " + value }
    let wrapper = context.types.first.flatMap { decodeRun.knowledge.facts(of: $0.type) }
    if wrapper?.declaresEmptyInitializer == true { return "" }
    let own = wrapper?.properties.first { $0.name == "wrappedValue" }?.initialValue ?? wrapper?.fallbackLiteral
    return (property.swiftType.isOptional ? "nil" : own).map { "wrappedValue: " + $0 }
  }

  func defaultIgnored(message: String) -> Advice {
    Advice(
      code: .defaultIgnored, message: message, reason: "a synthesized init(from:) ignores default values",
      hint: "write one that falls back on them", need: .defaultValue)
  }
}
