extension NewStruct {
  /// `access` is that of its members too, unless it is private.
  func code(access: String = "", isPrivate: Bool = false, encodes: Bool = false, conformingTo others: [String] = [])
    -> String
  {
    let prefix = isPrivate ? "private " : access
    let conformances = ([encodes ? "Codable" : "Decodable"] + others).joined(separator: ", ")
    guard !isChoice else {
      return choiceMembers(access: access, encodes: encodes).braced(
        after: "\(prefix)enum \(name): \(conformances)"
      ).code
    }
    var lines = fields.map { "\(access)let \(SwiftName.escaped($0.name)): \($0.type)" }
    if fields.contains(where: { $0.key == nil }) {
      let positions = fields.map { (SwiftName.escaped($0.name), $0.type) }
      lines += [""] + Self.positionalCoding(of: positions, access: access, encodes: encodes)
    } else if fields.contains(where: { $0.key != $0.name }) {
      lines += [""] + fields.map { KeyCase($0.name, for: $0.key ?? "") }.keyEnum("enum CodingKeys")
    }
    return lines.braced(after: "\(prefix)struct \(name): \(conformances)").code
  }

  private func choiceMembers(access: String, encodes: Bool) -> SourceLines {
    let cases = fields.map { (name: SwiftName.escaped($0.name), type: $0.type) }
    let last = cases[cases.count - 1]
    var lines = cases.map { "case \($0.name)(\($0.type))" }
    lines.block("\(access)init(from decoder: any Decoder) throws") { body in
      body.append("let container = try decoder.singleValueContainer()")
      body += .choice(
        cases.dropLast().map { ("let value = try? container.decode(\($0.type).self)", ["self = .\($0.name)(value)"]) },
        otherwise: ["self = .\(last.name)(try container.decode(\(last.type).self))"])
    }
    guard encodes else { return lines }
    lines.block("\(access)func encode(to encoder: any Encoder) throws") { body in
      body.append("var container = encoder.singleValueContainer()")
      body += .switching(on: "self", cases.map { "case .\($0.name)(let value): try container.encode(value)" })
    }
    return lines
  }

  static func positionalCoding(
    of fields: [(name: String, type: SwiftType)], access: String, isClass: Bool = false, encodes: Bool
  ) -> [String] {
    let reads = fields.map { "self.\($0.name) = try container.decode(\($0.type).self)" }
    let decoding = (["var container = try decoder.unkeyedContainer()"] + reads).braced(
      after: "\(access)\(isClass ? "required " : "")init(from decoder: any Decoder) throws")
    guard encodes else { return decoding }
    let writes = ["var container = encoder.unkeyedContainer()"] + fields.map { "try container.encode(self.\($0.name))" }
    return decoding + [""]
      + writes.braced(after: "\(access)func encode(to encoder: any Encoder) throws")
  }
}
