import ExplorerCore

/// Writes the members of an inferred struct.
struct StructureWriter {
  private typealias Member = (name: String, property: InferredDeclaration.Property)

  private static let localNames: Set<String> = ["container", "numbered", "decoder", "encoder", "row", "value", "tag"]

  private let style: ModelStyle
  private let names: ModelNames
  private let members: [Member]
  private let keyword: String
  /// Nil for a struct.
  private let className: String?
  /// The `CodingKeys` case for each key that only one variant has.
  private var variantKeys: [(name: String, key: String)] = []

  init(
    _ properties: [InferredDeclaration.Property], of declaration: InferredDeclaration, style: ModelStyle,
    names: ModelNames
  ) {
    self.style = style
    self.names = names
    className = declaration.isClass ? names[.declared(declaration)] : nil
    var reserved: Set<String> = []
    if case .numberedRow = declaration.body { reserved = ["number"] }
    let memberNames = names.properties(
      for: properties.map(\.key), of: names[.declared(declaration)], reserving: reserved)
    members = Array(zip(memberNames, properties))
    let keys = properties.flatMap { $0.isPlain ? [] : $0.type.declaration.map(Self.variantKeys) ?? [] }.uniqued()
    let keyNames = names.members(for: keys, reserving: Set(memberNames), converting: style.convertsKeys)
    variantKeys = Array(zip(keyNames, keys))
    // A class with a variable cannot be `Sendable`.
    keyword = style.access + (style.hasVariables && !(declaration.isClass && style.isSendable) ? "var" : "let")
  }

  /// Whether it has an `id` that tells its values apart, which one that may be nil does not.
  var hasIdentity: Bool {
    members.contains { name, property in
      guard name == "id", case .named(.standard) = property.type else { return false }
      return property.type != .anyValue
    }
  }

  private static func variantKeys(of declaration: InferredDeclaration) -> [String] {
    if case .part = declaration.body { declaration.keys } else { [] }
  }

  /// The key that holds a variant's payload. Nil if that is made of the object's own keys.
  private func key(of variant: InferredDeclaration.Case, in member: Member) -> String? {
    let name = member.property.hasKey ? member.name : variantKeys.first { $0.key == variant.key }?.name
    return name.map { "." + $0 }
  }

  /// A property as a method's body names it.
  private func reference(_ name: String) -> String {
    SwiftName.keywords.contains(name) || Self.localNames.contains(name) ? "self.\(name)" : name
  }

  private func writeProperties(to lines: inout SourceLines) {
    for (name, property) in members {
      let comment = property.evidence.isEmpty ? "" : "  // " + property.evidence.joined(separator: ", ")
      for line in property.documentation.commentLines { lines.append(line) }
      lines.append("\(keyword) \(SwiftName.escaped(name)): \(names[property.type])" + comment)
    }
  }

  private func isLossy(_ type: InferredType) -> Bool { style.hasLossyArrays && type.unwrapped.isArray }

  func write(to lines: inout SourceLines) {
    writeProperties(to: &lines)
    let own = members.filter(\.property.hasKey).map { (name: $0.name, key: $0.property.key) }
    let keyed = (own + variantKeys).map { (name: $0.name, key: style.codingKey(for: $0.key)) }
    let isSynthesized = members.allSatisfy(\.property.isPlain)
    let hasInitializer = !isSynthesized || members.contains { isLossy($0.property.type) }
    if (hasInitializer && !keyed.isEmpty) || keyed.contains(where: { !$0.name.utf8.elementsEqual($0.key.utf8) }) {
      lines.keyEnum("enum CodingKeys", cases: keyed)
    }
    if style.isPublic { writeMemberwiseInitializer(to: &lines) }
    if style.isHashable, let className { writeHashing(ofClass: className, to: &lines) }
    let hasRows = members.contains { $0.property.numbers != nil }
    if hasInitializer {
      lines.block(style.initializer) { lines in
        if !keyed.isEmpty { lines.append("let container = try decoder.container(keyedBy: CodingKeys.self)") }
        if hasRows { lines.append("let numbered = try decoder.container(keyedBy: NumberedKey.self)") }
        for member in members { writeRead(of: member, to: &lines) }
      }
    }
    guard style.isCodable, !isSynthesized else { return }
    lines.block(style.encoding) { lines in
      if !keyed.isEmpty { lines.append("var container = encoder.container(keyedBy: CodingKeys.self)") }
      if hasRows { lines.append("var numbered = encoder.container(keyedBy: NumberedKey.self)") }
      for member in members { writeEncoding(of: member, to: &lines) }
    }
  }

  /// The one that Swift writes is internal, so another module could make no value for a test or a preview.
  private func writeMemberwiseInitializer(to lines: inout SourceLines) {
    let parameters = members.map { member in
      let label = ["inout", "let", "var"].contains(member.name) ? "`\(member.name)`" : member.name
      return "\(label): \(names[member.property.type])" + (member.property.type.isOptional ? " = nil" : "")
    }
    let oneLine = parameters.joined(separator: ", ")
    let list = oneLine.count <= 80 ? oneLine : "\n  " + parameters.joined(separator: ",\n  ") + "\n"
    lines.block("public init(\(list))") { lines in
      for (name, _) in members { lines.append("self.\(name) = \(SwiftName.escaped(name))") }
    }
  }

  /// Swift writes these for a struct only.
  private func writeHashing(ofClass name: String, to lines: inout SourceLines) {
    lines.block("\(style.access)static func == (first: \(name), second: \(name)) -> Bool") { lines in
      for (name, _) in members { lines.append("guard first.\(name) == second.\(name) else { return false }") }
      lines.append("return true")
    }
    lines.block("\(style.access)func hash(into hasher: inout Hasher)") { lines in
      for (name, _) in members { lines.append("hasher.combine(self.\(name))") }
    }
  }

  private func read(_ type: InferredType, forKey key: String, isLossy: Bool = false) -> String {
    let method = "try container." + (type.isOptional ? "decodeIfPresent" : "decode")
    guard isLossy, case .array(let element) = type.unwrapped else {
      return "\(method)(\(names[type.unwrapped]).self, forKey: \(key))"
    }
    return "\(method)(Lossy<\(names[element])>.self, forKey: \(key))\(type.isOptional ? "?" : "").elements"
  }

  private func encoding(_ value: String, of type: InferredType, forKey key: String) -> String {
    "try container.encode\(type.isOptional ? "IfPresent" : "")(\(value), forKey: \(key))"
  }

  private func cases(of property: InferredDeclaration.Property) -> [(name: String, variant: InferredDeclaration.Case)] {
    guard case .part(let cases)? = property.type.declaration?.body else { return [] }
    return Array(zip(names.cases(for: cases.map(\.name)), cases))
  }

  private func writeRead(of member: Member, to lines: inout SourceLines) {
    let target = reference(member.name)
    let type = member.property.type
    switch member.property.source {
    case .key: lines.append("\(target) = " + read(type, forKey: "." + member.name, isLossy: isLossy(type)))
    case .numbered(let numbers):
      let range = "(\(numbers.lowerBound)...\(numbers.upperBound))"
      lines.append("\(target) = try \(range).compactMap { try \(names[type.core])(number: $0, in: numbered) }")
    case .part(let tagKey, _):
      lines.append("switch \(reference(members.first { $0.property.key == tagKey }?.name ?? "")) {")
      for (name, variant) in cases(of: member.property) {
        let payload = variant.payload.map { payload in
          key(of: variant, in: member).map { read(payload, forKey: $0, isLossy: isLossy(payload)) }
            ?? "try \(names[payload])(from: decoder)"
        }
        lines.append("case \(variant.tag.swiftLiteral): \(target) = .\(name)" + (payload.map { "(\($0))" } ?? ""))
      }
      lines += ["default: \(target) = .unknown", "}"]
    }
  }

  private func writeEncoding(of member: Member, to lines: inout SourceLines) {
    let source = reference(member.name)
    switch member.property.source {
    case .key: lines.append(encoding(source, of: member.property.type, forKey: "." + member.name))
    case .numbered: lines.append("for row in \(source) { try row.encode(to: &numbered) }")
    case .part:
      let cases = cases(of: member.property)
      lines.append("switch \(source) {")
      for (name, variant) in cases {
        guard let payload = variant.payload else { continue }
        let statement = key(of: variant, in: member).map { encoding("value", of: payload, forKey: $0) }
        lines.append("case .\(name)(let value): " + (statement ?? "try value.encode(to: encoder)"))
      }
      let empty = cases.filter { $0.variant.payload == nil }.map(\.name) + ["unknown"]
      lines += ["case \(empty.map { "." + $0 }.joined(separator: ", ")): break", "}"]
    }
  }

  /// For an element of an array that is folded from numbered keys.
  func writeRow(to lines: inout SourceLines) {
    let key = { (member: Member) in "NumberedKey(\(member.property.key.swiftLiteral), number)" }
    lines.append("\(keyword) number: Int")
    writeProperties(to: &lines)
    let comment = "/// Nil when every value with this number is absent, null or blank.\n"
    lines.block(comment + "init?(number: Int, in container: KeyedDecodingContainer<NumberedKey>) throws") { lines in
      lines.append("self.number = number")
      for member in members {
        let fallback = !member.property.type.isOptional ? " ?? \"\"" : ""
        lines.append(
          "\(reference(member.name)) = " + read(member.property.type.asOptional, forKey: key(member)) + fallback)
      }
      let tests = members.map { reference($0) + ($1.type.isOptional ? " == nil" : ".allSatisfy(\\.isWhitespace)") }
      lines.append("if \(tests.joined(separator: ", ")) { return nil }")
    }
    guard style.isCodable else { return }
    lines.block("func encode(to container: inout KeyedEncodingContainer<NumberedKey>) throws") { lines in
      for member in members {
        lines.append(encoding(reference(member.name), of: member.property.type, forKey: key(member)))
      }
    }
  }
}
