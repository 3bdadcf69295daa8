import ExplorerCore

/// The helper types that generated models may need. Each is written only if it is used.
enum SupportingCode: CaseIterable {
  case numberedKey, lossy, anyValue

  var name: String {
    switch self {
    case .numberedKey: "NumberedKey"
    case .lossy: "Lossy"
    case .anyValue: "JSONValue"
    }
  }

  static let skip: SourceLines = ["init(from decoder: any Decoder) {}"].braced(after: "private struct Skip: Decodable")

  func source(in style: ModelStyle) -> SourceLines {
    switch self {
    case .numberedKey:
      return [
        "let stringValue: String", "var intValue: Int? { nil }", "",
        "init(_ prefix: String, _ number: Int) { stringValue = prefix + String(number) }",
        "init(stringValue: String) { self.stringValue = stringValue }", "init?(intValue: Int) { nil }",
      ].braced(after: "struct NumberedKey: CodingKey")
    case .lossy:
      var members = ["\(style.access)var elements: [Element] = []", ""] + Self.skip
      let attempt = [
        "do {", "  elements.append(try container.decode(Element.self))", "} catch {",
        "  _ = try container.decode(Skip.self)", "}",
      ]
      members.block(style.initializer) {
        $0 += ["var container = try decoder.unkeyedContainer()"] + attempt.braced(after: "while !container.isAtEnd")
      }
      if style.isCodable { members.block(style.encoding) { $0.append("try elements.encode(to: encoder)") } }
      let constraint = style.conformances.joined(separator: " & ")
      return ["/// An array without the elements that fail to decode."]
        + members.braced(after: "\(style.access)struct Lossy<Element: \(constraint)>: \(style.conformance)")
    case .anyValue:
      let cases = [
        ("bool", "Bool"), ("int", "Int"), ("double", "Double"), ("string", "String"), ("array", "[JSONValue]"),
        ("object", "[String: JSONValue]"),
      ]
      return ["/// Stands in where the samples do not show a type. Replace it once real data does."]
        + style.alternatives(cases, hasNull: true).braced(after: "\(style.access)enum JSONValue: \(style.conformance)")
    }
  }
}
