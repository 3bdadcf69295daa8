extension CaseAddition {
  /// More new values than this are no small set, and only get the fallback.
  private static let newCaseLimit: Int = 12

  package static let fallbackNames: [String] = ["unknown", "unrecognized", "unsupported", "other"]

  /// Nil if the enum tells its cases apart in a way of its own.
  init?(to type: TypeRecord, facts: TypeFacts?, for values: [Node], in document: Document) {
    let cases = (type.decodableType.map(EnumCases.all) ?? []).compactMap { value -> (name: String, raw: Any)? in
      guard let raw = (value as? any RawRepresentable)?.rawValue else { return nil }
      return EnumCases.name(ofAny: value).map { ($0, raw) }
    }
    guard let example = cases.first?.raw, facts?.initializer?.literals.isEmpty != false else { return nil }
    let isText = example is String
    guard isText || example is any FixedWidthInteger else { return nil }
    self.init(rawType: TypeName.display(Swift.type(of: example)))
    var names = Namespace(
      reserving: SwiftName.unusableMembers.union(
        cases.map(\.name) + (facts?.enumCases ?? []) + ["rawValue", "hashValue"]))
    var rawValues = Set(cases.map { String(describing: $0.raw) })
    let canFallBack = facts?.initializer == nil
    for node in values where document.kind(of: node) == (isText ? .string : .number) {
      let text = isText ? document.text(at: node) : document.tokenText(at: node)
      let literal = isText ? text.swiftLiteral : text
      let known = cases.map { ($0.name, String(describing: $0.raw)) } + newCases.map { ($0.name, $0.name) }
      if isText, canFallBack, let (name, _) = known.first(where: { KeyName($1) == KeyName(text) }) {
        spellings.append(Case(name: name, rawValue: literal))
      } else if values.count <= Self.newCaseLimit, rawValues.insert(text).inserted {
        let name = SwiftName.property(
          for: isText ? text : "value " + text.replacing("-", with: "minus "), fallback: "blank")
        newCases.append(Case(name: names.claimValue(name), rawValue: literal))
      }
    }
    guard canFallBack else {
      if newCases.isEmpty { return nil }
      return
    }
    fallback = Self.fallbackNames.first(where: names.isTaken)
    guard fallback == nil else { return }
    fallback = "unknown"
    let free = isText ? ["unknown", "<unknown>"] : [rawType.hasPrefix("U") ? "255" : "-1", "0", "127", "126"]
    guard let raw = free.first(where: { !rawValues.contains($0) }) else { return nil }
    newFallback = Case(name: "unknown", rawValue: isText ? raw.swiftLiteral : raw)
  }
}
