import ExplorerCore

/// The forms that an error takes on its way through other code.
extension PastedError {
  /// `Error Domain=NSCocoaErrorDomain Code=4865 "…" UserInfo={NSCodingPath=(…), NSDebugDescription=…}`
  init?(bridged text: String) {
    guard text.contains("NSCodingPath"), !text.contains("codingError.Context") else { return nil }
    let plain = text.replacing("\\\"", with: "\"")
    let description = plain.split(atFirstOf: ["NSDebugDescription=", "NSDebugDescription = "]).after.split(atFirstOf: [
      ", NSCodingPath"
    ]).before
    self.init(describing: description.trimmed.hasSuffix("}") ? String(description.trimmed.dropLast()) : description)
    let list = plain.split(atFirstOf: ["NSCodingPath"]).after.split(atFirstOf: [
      "NSDebugDescription", "NSUnderlyingError",
    ]).before
    codingPath = Self.keys(in: list)
    if plain.contains("Code=4866") {
      (kind, key, type) = (.invalidValue, nil, nil)
    }
    if kind == .dataCorrupted { explanation += " " + plain.split(atFirstOf: ["NSUnderlyingError"]).after }
  }

  /// Foundation's own sentence tells the case, the key and the type.
  private init(describing description: String) {
    self.init(kind: .dataCorrupted)
    explanation = description
    let after = { (marks: [String]) in description.split(atFirstOf: marks).after }
    let sentence = String(description.drop { $0 == "\"" })
    if FoundationSentence.missingKey.starts(sentence) {
      kind = .keyNotFound
      var cursor = TextCursor(after(["with key "]))
      key = Self.keys(in: description).first?.key ?? (try? cursor.takeQuoted())
    } else if FoundationSentence.nullValue.starts(sentence) {
      kind = .valueNotFound
      type = Self.typeThatGotNull(in: description)
    } else if FoundationSentence.wrongKind.starts(sentence), sentence.hasPrefix("Expected to decode ") {
      kind = .typeMismatch
      type = Self.typeName(after(["Expected to decode "]).split(atFirstOf: [" but found"]).before)
    }
  }

  private static func typeThatGotNull(in description: String) -> String {
    if description.contains("unkeyed") { return "Array" }
    if description.contains("keyed") { return "Dictionary" }
    let start = description.contains("value of type ") ? "value of type " : "Expected "
    return typeName(
      description.split(atFirstOf: [start]).after.split(atFirstOf: [" -- ", " value but", " but found"]).before)
  }

  /// `{"error": true, "reason": "No such key 'qty' at path 'order.lines.Index 1'. …"}`, or only the reason.
  init?(fromVapor pasted: String) {
    let reply = Document(json: pasted.trimmed)
    let reason = reply.flatMap { $0.value(forKey: "reason", in: $0.root).flatMap($0.string(at:)) } ?? pasted
    let (subject, rest) = reason.split(atFirstOf: ["at path '", "for key '"])
    let (path, tail) = rest.split(atFirstOf: ["'"])
    guard !rest.isEmpty, !subject.contains("codingError"), !subject.contains("invalidValue") else { return nil }
    let (endOfSentence, description) = tail.split(atFirstOf: ["."])
    let sentence = subject + endOfSentence
    self.init(describing: description.trimmed)
    codingPath = path.split(separator: ".").map { step in
      Int(step.trimmingPrefix("Index ")).map { .index($0) } ?? .key(String(step))
    }
    let quoted = sentence.split(atFirstOf: ["'"]).after.split(atFirstOf: ["'"]).before
    if sentence.contains("No such key") {
      kind = .keyNotFound
      key = quoted
    } else if sentence.contains("Value required") {
      // In this wording the path ends with the key.
      kind = .keyNotFound
      key = codingPath.popLast()?.key
    } else if sentence.contains("Value ") || sentence.contains("No value found") {
      let isNull = kind == .valueNotFound || sentence.contains("No value found") || sentence.contains("not found")
      kind = isNull ? .valueNotFound : .typeMismatch
      if !quoted.isEmpty { type = Self.typeName(quoted) }
    } else if !sentence.contains("Data corrupted") {
      return nil
    }
  }
}
