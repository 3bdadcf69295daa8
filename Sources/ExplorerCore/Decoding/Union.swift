/// What a union in a type expression chooses between, and how.
package struct UnionDefinition {
  package struct Branch {
    package let type: any Decodable.Type
    package let tag: String
    /// A tag that the user spelled out must match exactly. One made from a type's name ignores case and underscores.
    let isTagExact: Bool

    package init(type: any Decodable.Type, tag: String, isTagExact: Bool) {
      self.type = type
      self.tag = tag
      self.isTagExact = isTagExact
    }
  }

  package let name: String
  let branches: [Branch]
  /// Nil when the branches are tried in turn.
  package let tagKey: String?

  package init(name: String, branches: [Branch], tagKey: String?) {
    self.name = name
    self.branches = branches
    self.tagKey = tagKey
  }
}

protocol UnionValue {
  var chosen: any Decodable { get }
}

struct Union<Slot>: Codable, UnionValue {
  let chosen: any Decodable

  init(from decoder: any Decoder) throws {
    guard let definition = UnionScope.current.definition(of: Self.self) else {
      throw RequestError("a union cannot be decoded on another thread")
    }
    let value = try decoder.singleValueContainer()
    if let tagKey = definition.tagKey {
      chosen = try value.decode(Self.branch(of: definition, by: tagKey, in: decoder))
      return
    }
    for branch in definition.branches {
      if let decoded = try? value.decode(branch.type) {
        chosen = decoded
        return
      }
    }
    let context = DecodingError.Context(codingPath: decoder.codingPath, debugDescription: "None of the types fits.")
    throw DecodingError.typeMismatch(Self.self, context)
  }

  private static func branch(of definition: UnionDefinition, by tagKey: String, in decoder: any Decoder) throws
    -> any Decodable.Type
  {
    let object = try decoder.container(keyedBy: AnyKey.self)
    // Under `keys snake` the user may well spell the key as the document does.
    let converted = AnyKey(SnakeCase.camelCased(tagKey))
    let key =
      converted.stringValue != tagKey && !object.contains(AnyKey(tagKey)) && object.contains(converted)
      ? converted : AnyKey(tagKey)
    let hasNumericTags = definition.branches.allSatisfy { Int($0.tag) != nil }
    let number = hasNumericTags ? try? object.decode(Int.self, forKey: key) : nil
    let tag = try number.map(String.init) ?? object.decode(String.self, forKey: key)
    let branch =
      definition.branches.first { $0.tag == tag }
      ?? definition.branches.first { !$0.isTagExact && KeyName($0.tag) == KeyName(tag) }
    guard let branch else {
      throw DecodingError.dataCorruptedError(forKey: key, in: object, debugDescription: "Unknown tag \(tag.quoted).")
    }
    return branch.type
  }

  func encode(to encoder: any Encoder) throws {
    guard let encodable = chosen as? any Encodable else {
      throw RequestError("\(TypeName.display(type(of: chosen))) is not Encodable")
    }
    var value = encoder.singleValueContainer()
    try value.encode(encodable)
  }
}
