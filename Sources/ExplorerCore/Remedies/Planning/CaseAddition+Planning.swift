extension CaseAddition {
  /// More new values than this are no closed set.
  private static let newCaseLimit: Int = 50

  package static let fallbackNames: [String] = ["unknown", "unrecognized", "unsupported", "other"]

  /// Nil if the enum tells its cases apart in a way of its own. `isInUse` is whether some value is one of its cases.
  init?(to type: TypeRecord, facts: TypeFacts?, for values: [Node], in document: Document, isInUse: Bool) {
    let cases = (type.decodableType.map(EnumCases.all) ?? []).compactMap { value -> (name: String, raw: Any)? in
      guard let raw = (value as? any RawRepresentable)?.rawValue else { return nil }
      return EnumCases.name(ofAny: value).map { ($0, raw) }
    }
    guard let example = cases.first?.raw, facts?.initializer?.literals.isEmpty != false else { return nil }
    let isText = example is String
    guard isText || example is any FixedWidthInteger else { return nil }
    self.init(rawType: TypeName.display(Swift.type(of: example)))
    var known = cases.map { (name: $0.name, raw: String(describing: $0.raw)) }
    var names = Namespace(
      reserving: SwiftName.unusableMembers.union(
        cases.map(\.name) + (facts?.enumCases ?? []) + ["rawValue", "hashValue", "none", "some"]))
    // `canceled` may be as right as `cancelled`, so both are then read.
    var hasOtherLetters = false
    for node in values where document.kind(of: node) == (isText ? .string : .number) {
      let text = isText ? document.text(at: node) : document.tokenText(at: node)
      let literal = isText ? text.swiftLiteral : text
      if isText, facts?.initializer == nil, let alike = known.first(where: { Self.spells(text, $0) }) {
        spellings.append(Case(name: alike.name, rawValue: literal))
        hasOtherLetters = hasOtherLetters || KeyName(alike.raw) != KeyName(text)
      } else if values.count > Self.newCaseLimit {
        hasTooManyValues = true
      } else if !known.contains(where: { $0.raw == text }) {
        let words = isText ? text : "value " + text.replacing("-", with: "minus ")
        let name = names.claimValue(SwiftName.property(for: words, fallback: "blank"))
        newCases.append(Case(name: name, rawValue: literal))
        known.append((name, text))
      }
    }
    takenRawValues = Set(known.map(\.raw))
    // A raw value that is spelled out, and that nothing shows to be right, was simply misspelled.
    if !isInUse, spellings.count == 1, facts?.places.rawValues[spellings[0].name] != nil, !hasOtherLetters {
      let corrected = spellings.removeFirst()
      correction = corrected
      correctedRawValue = known.first { $0.name == corrected.name }?.raw
    }
  }

  /// Whether a text is a case's raw value in another style, or is its name where the raw value has a slip.
  private static func spells(_ text: String, _ known: (name: String, raw: String)) -> Bool {
    let (value, raw) = (KeyName(text), KeyName(known.raw))
    // With another ending it may be another word, as `jsonl` is to `json`.
    let differsAtEnd = raw.text.hasPrefix(value.text) || value.text.hasPrefix(raw.text)
    return value == raw || (value == KeyName(known.name) && raw.isSlip(for: value) && !differsAtEnd)
  }

  /// Has values that are yet to come read as one case. Another spelling shows nothing of such values, and a case that
  /// stands for none would join `allCases`.
  mutating func addFallback(to type: TypeRecord, facts: TypeFacts?) {
    guard facts?.initializer == nil, !newCases.isEmpty || hasTooManyValues else { return }
    let names =
      (facts?.enumCases ?? []) + newCases.map(\.name)
      + (type.decodableType.map(EnumCases.all) ?? []).compactMap(EnumCases.name(ofAny:))
    fallback = Self.fallbackNames.first(where: names.contains)
    guard fallback == nil, hasTooManyValues || !(type.type is any CaseIterable.Type) else { return }
    let isText = rawType == "String"
    let free = isText ? ["unknown", "<unknown>"] : [rawType.hasPrefix("U") ? "255" : "-1", "0", "127", "126"]
    guard let raw = free.first(where: { !takenRawValues.contains($0) }) else { return }
    fallback = "unknown"
    newFallback = Case(name: "unknown", rawValue: isText ? raw.swiftLiteral : raw)
  }

  var isEmpty: Bool { newCases.isEmpty && spellings.isEmpty && correction == nil && fallback == nil }
}
