import ExplorerCore

/// Some schemas that a value must all fit, with those that they bring in by `$ref` and `allOf`.
struct Conjunction {
  /// These only point elsewhere, or are for people.
  private static let idleKeywords: Set<String> = [
    "$ref", "allOf", "description", "title", "summary", "nullable", "readOnly", "deprecated", "example", "examples",
    "default", "externalDocs", "xml", "$comment", "$schema", "$id",
  ]

  private let specification: Specification
  private(set) var parts: [SpecNode] = []
  /// The references that lead nowhere.
  private(set) var omissions: [SpecifiedSchema.Omission] = []

  init(_ given: [SpecNode], in specification: Specification) throws {
    self.specification = specification
    var seen: Set<SpecNode> = []
    var pending = Array(given.reversed())
    while let part = pending.popLast() {
      guard seen.insert(part).inserted else { continue }
      parts.append(part)
      pending += (part["allOf"]?.elements ?? []).reversed()
      guard let reference = part["$ref"], reference.string != nil else { continue }
      do {
        pending.append(try specification.target(of: reference))
      } catch let error as RequestError {
        omissions.append(SpecifiedSchema.Omission(reason: "$ref: " + error.message, place: reference))
      }
    }
  }

  /// Those that narrow the value down.
  var constraints: [SpecNode] {
    parts.filter { $0.members.contains { !Self.idleKeywords.contains($0.key) && !$0.key.hasPrefix("x-") } }
  }

  func all(_ keyword: String) -> [SpecStatement] {
    parts.compactMap { part in part[keyword].map { SpecStatement($0, in: part) } }
  }
  func values(_ keyword: String) -> [SpecNode] { parts.compactMap { $0[keyword] } }
  func has(_ keywords: String...) -> Bool { keywords.contains { !values($0).isEmpty } }

  var description: String? { values("description").lazy.compactMap(\.string).first }

  // MARK: Kinds

  /// In the order that is given, and without null. Nil if any will do.
  var types: [String]? {
    let lists = values("type").map { $0.each.map { $0.string == "file" ? "string" : $0.string ?? "null" } }
    guard let first = lists.first else { return impliedType.map { [$0] } }
    let common = lists.dropFirst().reduce(first) { own, other in
      own.compactMap { type in
        let isNumeric = { (type: String) in type == "number" || type == "integer" }
        return other.contains(type) ? type : isNumeric(type) && other.contains(where: isNumeric) ? "integer" : nil
      }
    }
    return common.uniqued().filter { $0 != "null" }
  }

  private var impliedType: String? {
    if has("properties", "additionalProperties", "required", "patternProperties") { return "object" }
    if has("items", "prefixItems") { return "array" }
    return has("pattern", "minLength", "maxLength") ? "string" : has("minimum", "maximum") ? "number" : nil
  }

  /// The values of its `enum` or `const`, without null.
  var listed: [(value: JSONTree, statement: SpecStatement)]? {
    let lists =
      all("enum").filter { $0.words.kind == .array }.map { list in
        list.words.elements.map { SpecStatement($0, in: list.schema) }
      }
      + all("const").map { [$0] }
    guard let first = lists.first else { return nil }
    let others = lists.dropFirst().map { Set($0.map(\.words.tree)) }
    let types = has("type") ? types : nil
    return first.compactMap { statement in
      let value = statement.words.tree
      guard value != .null, others.allSatisfy({ $0.contains(value) }) else { return nil }
      if types?.contains(where: value.isOfType) != false { return (value, statement) }
      // YAML makes a number or a Boolean of a string that is written without quotes.
      let text = statement.words.kind.isContainer ? nil : statement.words.document.printed(statement.words.node)
      return types == ["string"] ? text.map { (.string($0), statement) } : nil
    }.uniqued(by: \.value)
  }

  // MARK: Unions

  /// The branches of the first union of which none has been taken yet. `oneOf` is read as `anyOf`.
  var openUnion: [SpecNode]? {
    let own = Set(parts)
    let written = parts.flatMap { [$0["oneOf"], $0["anyOf"]].compactMap { $0?.elements } }
    let inherited = all("discriminator").filter { $0.schema["oneOf"] == nil && $0.schema["anyOf"] == nil }.map {
      (mapping(of: $0.words).map(\.schema).filter { [parent = $0.schema] in $0 != parent }
        + specification.heirs(of: $0.schema)).uniqued()
    }
    return (written + inherited).first { branches in
      !branches.isEmpty && !branches.contains { own.contains($0) || own.contains(referent(of: $0)) }
    }
  }

  private func referent(of branch: SpecNode) -> SpecNode {
    branch["$ref"].flatMap { try? specification.target(of: $0) } ?? branch
  }

  private func mapping(of discriminator: SpecNode) -> [(tag: String, schema: SpecNode, entry: SpecNode)] {
    (discriminator["mapping"]?.members ?? []).compactMap { tag, entry in
      (entry.string.flatMap(specification.schema(named:)) ?? (try? specification.target(of: entry))).map {
        (tag, $0, entry)
      }
    }
  }

  /// For each discriminator's key, the values that it has in the branch that has been taken.
  var tags: [String: [(value: JSONTree, statement: SpecStatement)]] {
    all("discriminator").reduce(into: [:]) { tags, discriminator in
      guard let key = discriminator.words["propertyName"]?.string ?? discriminator.words.string else { return }
      let parent = discriminator.schema
      let mapped = mapping(of: discriminator.words).filter { $0.schema != parent && parts.contains($0.schema) }
      let written = (parent["oneOf"] ?? parent["anyOf"])?.elements.map(referent(of:))
      let taken = (written ?? specification.heirs(of: parent)).first(where: parts.contains)
      if !mapped.isEmpty {
        tags[key] = mapped.map { (.string($0.tag), SpecStatement($0.entry, in: parent)) }
      } else if let taken, let name = specification.name(of: taken) {
        tags[key] = [(.string(name), SpecStatement(in: taken))]
      }
    }
  }
}

extension JSONTree {
  fileprivate func isOfType(_ type: String) -> Bool {
    switch self {
    case .number(let text): type == "number" || (type == "integer" && Double(text).map { $0 == $0.rounded() } == true)
    case .bool: type == "boolean"
    default: type == kind.rawValue
    }
  }
}
