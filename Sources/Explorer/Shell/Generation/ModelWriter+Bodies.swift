import ExplorerCore

/// The members of each kind of declaration.
extension ModelWriter {
  private func memberNames(for keys: [String], reserving extra: Set<String> = [], fallback: String = "value")
    -> [String]
  {
    // A name in a script without letter case can be a type's and a member's at once.
    var namespace = Namespace(reserving: Namespace.reservedMembers.union(extra).union(names.values))
    // A key that is a name already has first call on it.
    let exact = keys.map { SwiftName.property(for: $0) == $0 ? namespace.claimMember(for: $0) : nil }
    return zip(keys, exact).map { $1 ?? namespace.claimMember(for: $0, fallback: fallback) }
  }

  /// Where keys spell out their type, as `strMealThumb` does, neither that nor the struct's own name is repeated.
  private func withoutNoise(_ keys: [String], in type: String) -> [String] {
    guard keys.count(where: { Inflection.withoutTypePrefix($0) != $0 }) >= 2 else { return keys }
    return keys.map { key in
      let words = SwiftName.words(in: Inflection.withoutTypePrefix(key)).filter { $0.lowercased() != type.lowercased() }
      return words.isEmpty ? "name" : words.joined(separator: " ")
    }
  }

  /// A property as a method's body names it.
  private func reference(_ name: String) -> String {
    SwiftName.keywords.contains(name) || ["container", "numbered", "decoder", "encoder", "row"].contains(name)
      ? "self.\(name)" : name
  }

  func writeStructure(_ properties: [InferredDeclaration.Property], named type: String, to lines: inout SourceLines) {
    let members = Array(zip(memberNames(for: withoutNoise(properties.map(\.key), in: type)), properties))
    let isLossy = { (property: InferredDeclaration.Property) -> Bool in
      if case .array = property.type.wrapped ?? property.type {
        hasLossyArrays && property.numbers == nil
      } else {
        false
      }
    }
    for (name, property) in members {
      lines.add(
        "let \(SwiftName.escaped(name)): \(self.name(of: property.type))"
          + (property.comment.map { "  // \($0)" } ?? ""))
    }
    let keyed = members.filter { $1.numbers == nil }
    let isHandWritten = keyed.count < members.count || properties.contains(where: isLossy)
    if (isHandWritten && !keyed.isEmpty) || keyed.contains(where: { !$0.utf8.elementsEqual($1.key.utf8) }) {
      lines.keyEnum("enum CodingKeys", cases: keyed.map { ($0, $1.key) })
    }
    guard isHandWritten else { return }
    lines.block("init(from decoder: any Decoder) throws") { lines in
      if !keyed.isEmpty { lines.add("let container = try decoder.container(keyedBy: CodingKeys.self)") }
      if keyed.count < members.count { lines.add("let numbered = try decoder.container(keyedBy: NumberedKey.self)") }
      for (name, property) in members {
        let type = self.name(of: property.type.wrapped ?? property.type)
        let isOptional = property.type.wrapped != nil
        let read =
          "container.decode\(isOptional ? "IfPresent" : "")(\(isLossy(property) ? "Lossy<\(type.dropFirst().dropLast())>" : type).self, forKey: .\(name))"
        let folded = property.numbers.map {
          "(\($0.lowerBound)...\($0.upperBound)).compactMap { try \(type.dropFirst().dropLast())(number: $0, in: numbered) }"
        }
        lines.add(
          "\(reference(name)) = try "
            + (folded ?? read + (isLossy(property) ? (isOptional ? "?.elements" : ".elements") : "")))
      }
    }
    guard isCodable, keyed.count < members.count else { return }
    lines.block("func encode(to encoder: any Encoder) throws") { lines in
      if !keyed.isEmpty { lines.add("var container = encoder.container(keyedBy: CodingKeys.self)") }
      for (name, property) in keyed {
        lines.add(
          "try container.encode\(property.type.wrapped == nil ? "" : "IfPresent")(\(reference(name)), forKey: .\(name))"
        )
      }
      lines.add("var numbered = encoder.container(keyedBy: NumberedKey.self)")
      for (name, property) in members where property.numbers != nil {
        lines.add("for row in \(reference(name)) { try row.encode(to: &numbered) }")
      }
    }
  }

  func writeRow(_ columns: [InferredDeclaration.Property], named type: String, to lines: inout SourceLines) {
    let members = Array(
      zip(memberNames(for: withoutNoise(columns.map(\.key), in: type), reserving: ["number"]), columns))
    let key = { (column: InferredDeclaration.Property) in "NumberedKey(\(column.key.swiftLiteral), number)" }
    lines.add("let number: Int")
    for (name, column) in members { lines.add("let \(SwiftName.escaped(name)): \(self.name(of: column.type))") }
    lines.gap()
    lines.add("/// Nil when every value with this number is absent, null or blank.")
    lines.attachedBlock("init?(number: Int, in container: KeyedDecodingContainer<NumberedKey>) throws") { lines in
      lines.add("self.number = number")
      for (name, column) in members {
        lines.add(
          "\(reference(name)) = try container.decodeIfPresent(\(self.name(of: column.type.wrapped ?? column.type)).self, forKey: \(key(column)))"
            + (column.type.wrapped == nil ? " ?? \"\"" : ""))
      }
      lines.add(
        "if \(members.map { reference($0) + ($1.type.wrapped == nil ? ".allSatisfy(\\.isWhitespace)" : " == nil") }.joined(separator: ", ")) { return nil }"
      )
    }
    guard isCodable else { return }
    lines.block("func encode(to container: inout KeyedEncodingContainer<NumberedKey>) throws") { lines in
      for (name, column) in members {
        lines.add(
          "try container.encode\(column.type.wrapped == nil ? "" : "IfPresent")(\(reference(name)), forKey: \(key(column)))"
        )
      }
    }
  }

  func writeTagged(by key: String, _ variants: [(tag: String, payload: InferredType?)], to lines: inout SourceLines) {
    let cases = Array(
      zip(memberNames(for: variants.map(\.tag), reserving: ["unknown", "none", "some"], fallback: "empty"), variants))
    let keyName = memberNames(for: [key])[0]
    for (name, variant) in cases {
      lines.add("case \(SwiftName.escaped(name))" + (variant.payload.map { "(\(self.name(of: $0)))" } ?? ""))
    }
    lines.add("case unknown(String)")
    lines.keyEnum("private enum TagKey", cases: [(keyName, key)])
    lines.block("init(from decoder: any Decoder) throws") { lines in
      lines.add(
        "let container = try decoder.container(keyedBy: TagKey.self)\nswitch try container.decode(String.self, forKey: .\(keyName)) {"
      )
      for (name, variant) in cases {
        lines.add(
          "case \(variant.tag.swiftLiteral): self = .\(name)"
            + (variant.payload.map { "(try \(self.name(of: $0))(from: decoder))" } ?? ""))
      }
      lines.add("case let other: self = .unknown(other)\n}")
    }
    guard isCodable else { return }
    lines.block("func encode(to encoder: any Encoder) throws") { lines in
      lines.add("var container = encoder.container(keyedBy: TagKey.self)\nswitch self {")
      for (name, variant) in cases {
        lines.add(
          "case .\(name)\(variant.payload == nil ? "" : "(let value)"):\n    try container.encode(\(variant.tag.swiftLiteral), forKey: .\(keyName))"
        )
        if variant.payload != nil { lines.add("    try value.encode(to: encoder)") }
      }
      lines.add("case .unknown(let tag):\n    try container.encode(tag, forKey: .\(keyName))\n}")
    }
  }

  func writeByKey(_ kinds: [(key: String, name: String, payload: InferredType)], to lines: inout SourceLines) {
    let cases = Array(
      zip(
        memberNames(for: kinds.map(\.name), reserving: ["unknown", "none", "some"]),
        zip(memberNames(for: kinds.map(\.key)), kinds)))
    for (name, (_, kind)) in cases { lines.add("case \(SwiftName.escaped(name))(\(self.name(of: kind.payload)))") }
    lines.add("case unknown")
    lines.keyEnum("private enum TagKey", cases: cases.map { ($1.0, $1.1.key) })
    lines.block("init(from decoder: any Decoder) throws") { lines in
      lines.add("let container = try decoder.container(keyedBy: TagKey.self)")
      for (index, (name, (key, kind))) in cases.enumerated() {
        lines.add(
          "\(index == 0 ? "" : "} else ")if container.contains(.\(key)) {\n    self = .\(name)(try \(self.name(of: kind.payload))(from: decoder))"
        )
      }
      lines.add("} else {\n    self = .unknown\n}")
    }
    guard isCodable else { return }
    lines.block("func encode(to encoder: any Encoder) throws") { lines in
      lines.add(
        (["switch self {"] + cases.map { "case .\($0.0)(let value): try value.encode(to: encoder)" } + [
          "case .unknown: break", "}",
        ]).joined(separator: "\n"))
    }
  }

  func writeAlternatives(_ alternatives: [(kind: JSONKind, type: InferredType)], to lines: inout SourceLines) {
    let cases = alternatives.map { (name: $0 == .number ? name(of: $1).lowercased() : $0.rawValue, type: name(of: $1)) }
    for (name, type) in cases { lines.add("case \(name)(\(type))") }
    lines.block("init(from decoder: any Decoder) throws") { lines in
      lines.add("let container = try decoder.singleValueContainer()")
      // The last attempt is not optional, so that its error says what is wrong.
      for (index, (name, type)) in cases.dropLast().enumerated() {
        lines.add(
          "\(index == 0 ? "" : "} else ")if let value = try? container.decode(\(type).self) {\n    self = .\(name)(value)"
        )
      }
      lines.add(
        "} else {\n    self = .\(cases[cases.count - 1].name)(try container.decode(\(cases[cases.count - 1].type).self))\n}"
      )
    }
    guard isCodable else { return }
    lines.block("func encode(to encoder: any Encoder) throws") { lines in
      lines.add("var container = encoder.singleValueContainer()\nswitch self {")
      for (name, _) in cases { lines.add("case .\(name)(let value): try container.encode(value)") }
      lines.add("}")
    }
  }

  func writeChoices(_ values: [String], to lines: inout SourceLines) {
    // A case called `none` would be mistaken for nil wherever the enum is optional.
    let cases = Array(
      zip(
        memberNames(
          for: values.map { ["none", "some", "unknown"].contains($0.lowercased()) ? $0 + " value" : $0 },
          reserving: ["unknown"]), values))
    lines.add("case " + cases.map { SwiftName.escaped($0.0) }.joined(separator: ", ") + "\ncase unknown(String)")
    lines.block("init(rawValue: String)") { lines in
      lines.add(
        (["switch rawValue {"] + cases.map { "case \($1.swiftLiteral): self = .\($0)" } + [
          "default: self = .unknown(rawValue)", "}",
        ]).joined(separator: "\n"))
    }
    lines.block("var rawValue: String") { lines in
      lines.add(
        (["switch self {"] + cases.map { "case .\($0): \($1.swiftLiteral)" } + ["case .unknown(let value): value", "}"])
          .joined(separator: "\n"))
    }
  }
}
