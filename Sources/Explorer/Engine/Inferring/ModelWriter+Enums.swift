import ExplorerCore

/// The members of each kind of enum.
extension ModelWriter {
  /// Returns the names of the cases.
  @discardableResult func writeCases(_ cases: [InferredDeclaration.Case], unknown: String, to lines: inout SourceLines)
    -> [String]
  {
    let caseNames = names.cases(for: cases.map(\.name))
    for (name, variant) in zip(caseNames, cases) {
      lines.append("case \(SwiftName.escaped(name))" + (variant.payload.map { "(\(names[$0]))" } ?? ""))
    }
    lines.append("case \(unknown)")
    return caseNames
  }

  private func reading(_ payload: InferredType?) -> String { payload.map { "(try \(names[$0])(from: decoder))" } ?? "" }

  func writeTagged(by key: String, _ variants: [InferredDeclaration.Case], to lines: inout SourceLines) {
    let cases = Array(zip(writeCases(variants, unknown: "unknown(String)", to: &lines), variants))
    let keyName = names.members(for: [key], converting: style.convertsKeys)[0]
    lines.keyEnum("private enum TagKey", cases: [(keyName, style.codingKey(for: key))])
    lines.block(style.initializer) { lines in
      lines.append("let container = try decoder.container(keyedBy: TagKey.self)")
      let known = cases.map { "case \($1.tag.swiftLiteral): self = .\($0)" + reading($1.payload) }
      lines += .switching(
        on: "try container.decode(String.self, forKey: .\(keyName))", known + ["case let other: self = .unknown(other)"]
      )
    }
    guard style.isCodable else { return }
    let writing = { (tag: String) in "  try container.encode(\(tag), forKey: .\(keyName))" }
    let known = cases.flatMap { name, variant in
      variant.payload == nil
        ? ["case .\(name):", writing(variant.tag.swiftLiteral)]
        : ["case .\(name)(let value):", writing(variant.tag.swiftLiteral), "  try value.encode(to: encoder)"]
    }
    lines.block(style.encoding) { lines in
      lines.append("var container = encoder.container(keyedBy: TagKey.self)")
      lines += .switching(on: "self", known + ["case .unknown(let tag):", writing("tag")])
    }
  }

  func writeByKey(_ kinds: [InferredDeclaration.Case], to lines: inout SourceLines) {
    let caseNames = writeCases(kinds, unknown: "unknown", to: &lines)
    let keyNames = names.members(for: kinds.map(\.tag), converting: style.convertsKeys)
    lines.keyEnum("private enum TagKey", cases: zip(keyNames, kinds).map { ($0, style.codingKey(for: $1.tag)) })
    lines.block(style.initializer) { lines in
      lines.append("let container = try decoder.container(keyedBy: TagKey.self)")
      let known = kinds.indices.map {
        ("container.contains(.\(keyNames[$0]))", ["self = .\(caseNames[$0])" + reading(kinds[$0].payload)])
      }
      lines += .choice(known, otherwise: ["self = .unknown"])
    }
    guard style.isCodable else { return }
    let known = caseNames.map { "case .\($0)(let value): try value.encode(to: encoder)" }
    lines.block(style.encoding) { $0 += .switching(on: "self", known + ["case .unknown: break"]) }
  }

  func writeAlternatives(_ alternatives: [(kind: JSONKind, type: InferredType)], to lines: inout SourceLines) {
    lines += style.alternatives(alternatives.map { ($0 == .number ? names[$1].lowercased() : $0.rawValue, names[$1]) })
  }

  func writeChoices(_ values: [String], to lines: inout SourceLines) {
    // A case called `none` would be mistaken for nil wherever the enum is optional.
    let words = values.map { ["none", "some", "unknown"].contains($0.lowercased()) ? $0 + " value" : $0 }
    let cases = Array(zip(names.members(for: words, reserving: ["unknown"]), values))
    lines.append("case " + cases.map { SwiftName.escaped($0.0) }.joined(separator: ", "))
    lines.append("case unknown(String)")
    let reads = cases.map { "case \($1.swiftLiteral): self = .\($0)" } + ["default: self = .unknown(rawValue)"]
    lines.block(style.access + "init(rawValue: String)") { $0 += .switching(on: "rawValue", reads) }
    let writes = cases.map { "case .\($0): \($1.swiftLiteral)" } + ["case .unknown(let value): value"]
    lines.block(style.access + "var rawValue: String") { $0 += .switching(on: "self", writes) }
  }
}
