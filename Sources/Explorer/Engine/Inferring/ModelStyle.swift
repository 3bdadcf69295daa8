import ExplorerCore

/// How inferred models are written, as opposed to what they are.
package struct ModelStyle {
  package var isCodable: Bool = false
  package var hasLossyArrays: Bool = false
  package var isPublic: Bool = false
  package var isSendable: Bool = false
  package var isHashable: Bool = false
  /// For the structs that have an `id`.
  package var isIdentifiable: Bool = false
  package var hasVariables: Bool = false
  /// Whether the decoder converts keys from snake case, so that few need a `CodingKeys`.
  var convertsKeys: Bool = false
  /// New names for types and properties. A property may be named with its type, as `Order.id`.
  package var renames: [String: String] = [:]

  package init() {}

  var access: String { isPublic ? "public " : "" }
  var conformances: [String] { [isCodable ? "Codable" : "Decodable"] + otherConformances }
  /// Those that a type has even if another one decodes it.
  var otherConformances: [String] { (isHashable ? ["Hashable"] : []) + (isSendable ? ["Sendable"] : []) }
  var conformance: String { conformances.joined(separator: ", ") }
  var initializer: String { access + "init(from decoder: any Decoder) throws" }
  var encoding: String { access + "func encode(to encoder: any Encoder) throws" }

  /// The members of an enum that tries a value as each of some types.
  func alternatives(_ cases: [(name: String, type: String)], hasNull: Bool = false) -> SourceLines {
    var lines = (hasNull ? ["case null"] : []) + cases.map { "case \($0)(\($1))" }
    let tried = cases.dropLast().map { ("let value = try? container.decode(\($1).self)", ["self = .\($0)(value)"]) }
    // The last attempt is not optional, so that its error says what is wrong.
    let last = cases.suffix(1).map { "self = .\($0)(try container.decode(\($1).self))" }
    lines.block(initializer) { lines in
      lines.append("let container = try decoder.singleValueContainer()")
      lines += .choice((hasNull ? [("container.decodeNil()", ["self = .null"])] : []) + tried, otherwise: last)
    }
    guard isCodable else { return lines }
    let writes = cases.map { "case .\($0.name)(let value): try container.encode(value)" }
    lines.block(encoding) { lines in
      lines.append("var container = encoder.singleValueContainer()")
      lines += .switching(on: "self", (hasNull ? ["case .null: try container.encodeNil()"] : []) + writes)
    }
    return lines
  }

  /// What a container calls a key of the document.
  func codingKey(for key: String) -> String { convertsKeys ? SnakeCase.camelCased(key) : key }
}

extension SourceLines {
  /// A whole file, indented as Xcode does.
  var file: String { indented(by: "    ").code + "\n" }
}
