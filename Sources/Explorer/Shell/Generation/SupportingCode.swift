import ExplorerModels

/// The helper types that generated models may need. Each is written only if it is used.
enum SupportingCode: CaseIterable {
  case numberedKey, lossy, anyValue

  func source(isCodable: Bool) -> String {
    let conformance = isCodable ? "Codable" : "Decodable"
    let encoding = { (body: String) in
      isCodable ? "\n\n    func encode(to encoder: any Encoder) throws {\n\(body)\n    }" : ""
    }
    switch self {
    case .numberedKey:
      return """
        struct NumberedKey: CodingKey {
            let stringValue: String
            var intValue: Int? { nil }

            init(_ prefix: String, _ number: Int) { stringValue = prefix + String(number) }
            init(stringValue: String) { self.stringValue = stringValue }
            init?(intValue: Int) { nil }
        }
        """
    case .lossy:
      return """
        /// An array without the elements that fail to decode.
        struct Lossy<Element: \(conformance)>: \(conformance) {
            var elements: [Element] = []

            private struct Skip: Decodable {
                init(from decoder: any Decoder) {}
            }

            init(from decoder: any Decoder) throws {
                var container = try decoder.unkeyedContainer()
                while !container.isAtEnd {
                    do {
                        elements.append(try container.decode(Element.self))
                    } catch {
                        _ = try container.decode(Skip.self)
                    }
                }
            }\(encoding("        try elements.encode(to: encoder)"))
        }
        """
    case .anyValue:
      let cases = [
        ("bool", "Bool"), ("int", "Int"), ("double", "Double"), ("string", "String"), ("array", "[JSONValue]"),
        ("object", "[String: JSONValue]"),
      ]
      let attempts = cases.dropLast().map {
        "        } else if let value = try? container.decode(\($1).self) {\n            self = .\($0)(value)"
      }
      let writes = cases.map { "        case .\($0.0)(let value): try container.encode(value)" }
      return """
        /// Stands in where the samples do not show a type. Replace it once real data does.
        enum JSONValue: \(conformance) {
            case null
        \(cases.map { "    case \($0)(\($1))" }.joined(separator: "\n"))

            init(from decoder: any Decoder) throws {
                let container = try decoder.singleValueContainer()
                if container.decodeNil() {
                    self = .null
        \(attempts.joined(separator: "\n"))
                } else {
                    self = .object(try container.decode([String: JSONValue].self))
                }
            }\(encoding((["        var container = encoder.singleValueContainer()", "        switch self {", "        case .null: try container.encodeNil()"] + writes + ["        }"]).joined(separator: "\n")))
        }
        """
    }
  }
}
