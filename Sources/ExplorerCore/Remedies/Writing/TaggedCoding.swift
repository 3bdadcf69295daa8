/// Writes the `init(from:)` and the `encode(to:)` of an enum whose case is named by a key of its object.
struct TaggedCoding {
  struct Payload {
    let label: String?
    let type: SwiftType
    /// Nil if it is read from the same object as the tag.
    let key: String?
  }

  struct Case {
    let name: String
    let tag: String
    let payloads: [Payload]
  }

  private let tagKey: String
  private let cases: [Case]
  private let keys: [KeyCase]

  init(tagKey: String, cases: [Case]) {
    self.tagKey = tagKey
    self.cases = cases
    keys = KeyCase.cases(for: ([tagKey] + cases.flatMap(\.payloads).compactMap(\.key)).uniqued())
  }

  func members(of facts: TypeFacts, encodes: Bool) -> SourceLines {
    var lines = keys.keyEnum("private enum TaggedKeys")
    lines.block(facts.decodingHeader) { body in
      let error = #"forKey: \#(code(for: tagKey)), in: container, debugDescription: "No \#(facts.name) is \(tag).""#
      body.append("let container = try decoder.container(keyedBy: TaggedKeys.self)")
      body += .switching(
        on: "try container.decode(String.self, forKey: \(code(for: tagKey)))",
        cases.map(decodingArm) + ["case let tag:", "  throw DecodingError.dataCorruptedError(\(error))"])
    }
    guard encodes else { return lines }
    lines.block(facts.access + "func encode(to encoder: any Encoder) throws") { body in
      body.append("var container = encoder.container(keyedBy: TaggedKeys.self)")
      body += .switching(on: "self", cases.flatMap(encodingArm))
    }
    return lines
  }

  private func code(for key: String) -> String { "." + SwiftName.escaped(keys.first { $0.key == key }?.name ?? key) }

  private func decodingArm(of item: Case) -> String {
    let values = item.payloads.map { payload in
      let read = payload.key.map {
        ReadWriter(container: "container", key: code(for: $0), stem: "").plainCall(payload.type)
      }
      return (payload.label.map { $0 + ": " } ?? "") + "try " + (read ?? "\(payload.type)(from: decoder)")
    }
    return "case \(item.tag.swiftLiteral): self = .\(SwiftName.escaped(item.name))\(Self.list(values))"
  }

  private func encodingArm(of item: Case) -> SourceLines {
    let names = item.payloads.map { SwiftName.escaped($0.label ?? "value") }
    let writes = zip(item.payloads, names).map { payload, name in
      let method = payload.type.isOptional ? "encodeIfPresent" : "encode"
      return payload.key.map { "try container.\(method)(\(name), forKey: \(code(for: $0)))" }
        ?? "try \(name).encode(to: encoder)"
    }
    let tag = "try container.encode(\(item.tag.swiftLiteral), forKey: \(code(for: tagKey)))"
    return ["case .\(SwiftName.escaped(item.name))\(Self.list(names.map { "let " + $0 })):"] + ([tag] + writes).indented
  }

  private static func list(_ items: [String]) -> String { items.isEmpty ? "" : "(\(items.joined(separator: ", ")))" }
}
