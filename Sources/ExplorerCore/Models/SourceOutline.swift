/// What the user's declarations say about one another: which types decode, and what their decoding relies on.
struct SourceOutline {
  private var inherited: [String: [String]] = [:]
  private var keywords: [String: String] = [:]
  /// The words in each type and its extensions.
  private var mentions: [String: Set<String>] = [:]
  /// The words in each `init(from:)`.
  private var decodingWords: [String: Set<String>] = [:]
  /// The owners of the members of each name.
  private var owners: [String: [String]] = [:]

  private static let containers: Set<String> = [
    "KeyedDecodingContainer", "KeyedDecodingContainerProtocol", "UnkeyedDecodingContainer",
    "SingleValueDecodingContainer", "Decoder",
  ]
  /// Protocols from Apple's frameworks that have no say in decoding.
  private static let harmless: Set<String> = [
    "Equatable", "Hashable", "Comparable", "Identifiable", "Sendable", "Encodable", "CaseIterable",
    "CustomStringConvertible",
    "CustomDebugStringConvertible", "ObservableObject", "Observable", "Transferable", "View", "Error", "LocalizedError",
    "NSCopying",
    "NSCoding", "NSSecureCoding", "MKAnnotation", "AppEnum", "AppEntity", "TimelineEntry", "Plottable",
  ]

  init(_ files: [SwiftFile]) {
    for file in files {
      for (owner, declaration) in file.everyDeclaration {
        let name = declaration.qualifiedName(in: owner)
        if declaration.namesType { keywords[name] = declaration.keyword }
        if declaration.namesType || declaration.keyword == "extension" {
          inherited[name, default: []] += declaration.inherited.map { Self.bareName($0.text) }
          mentions[name, default: []].formUnion(file.words(in: declaration))
        } else {
          owners[declaration.name, default: []].append(owner ?? "")
        }
        if let owner, declaration.isDecodingInitializer {
          decodingWords[owner, default: []].formUnion(file.words(in: declaration))
        }
      }
    }
  }

  /// `Page` for `@unchecked Swift.Page<Item>`.
  private static func bareName(_ text: String) -> String {
    String(text.prefix { $0 != "<" }.split { $0 == " " }.last ?? "").replacing("Swift.", with: "")
  }

  private func ancestors(of name: String) -> Set<String> {
    var found: Set<String> = [name]
    var pending = [name]
    while let next = pending.popLast() { pending += (inherited[next] ?? []).filter { found.insert($0).inserted } }
    return found
  }

  func isDecodable(_ name: String) -> Bool {
    !ancestors(of: name).isDisjoint(with: [
      "Decodable", "Codable", "DecodableWithConfiguration", "CodableWithConfiguration",
    ])
  }

  func isDecodingRelated(_ name: String) -> Bool {
    isDecodable(name) || !ancestors(of: name).isDisjoint(with: ["CodingKey", "CodingKeyRepresentable"])
  }

  private var decodableTypes: [String] {
    keywords.keys.filter { keywords[$0] != "protocol" && isDecodable($0) }.sorted()
  }

  /// Whether a type decodes the same without one of the things that it inherits from.
  func canDrop(_ parent: String, from declaration: Declaration, named name: String) -> Bool {
    let parent = Self.bareName(parent)
    if Self.harmless.contains(parent) { return true }
    guard !isDecodingRelated(parent), parent != "RawRepresentable" else { return false }
    // A protocol from an absent package may bring an `init(from:)` of its own, and its name tends to say so.
    let mayDecode = ["cod", "default", "unknown", "fallback", "lossy", "json", "mappable"].contains(
      where: parent.lowercased().contains)
    let isBase =
      Self.bareName(declaration.inherited[0].text) == parent
      && (declaration.keyword == "class" || declaration.keyword == "enum")
    guard isDecodingRelated(name) else { return !mayDecode }
    return !isBase && (decodingWords[name] != nil || (!mayDecode && keywords[name] != "enum"))
  }

  /// The types that would still compile without a member, and decode differently.
  func typesDecodingDifferently(without member: Declaration, of owner: String?) -> [String] {
    if let owner, Self.containers.contains(Self.bareName(owner)),
      ["decode", "decodeIfPresent", "decodeNil", "contains"].contains(member.name)
    {
      return usersOfOverload(member)
    }
    let isPartOfDecoding =
      member.isDecodingInitializer || member.keyword == "case" || !member.storedProperties.isEmpty
      || ["rawValue", "RawValue", "stringValue", "intValue", "CodingKeys", "wrappedValue"].contains(member.name)
      || ["init(rawValue", "init(stringValue", "init(intValue", "init(wrappedValue", "init(codingKey"].contains(
        where: member.signature.hasPrefix)
    if let owner, isPartOfDecoding {
      guard keywords[owner] == nil || keywords[owner] == "protocol" else {
        return isDecodingRelated(owner) ? [owner] : []
      }
      // An extension of a protocol, or of someone else's type, reaches every type that adopts or uses it.
      guard member.keyword == "init" else { return [] }
      let isStandard = ["Decodable", "RawRepresentable", "CaseIterable"].contains(owner)
      return decodableTypes.filter {
        ancestors(of: $0).contains(owner) || mentions[$0]?.contains(owner) == true
          || (isStandard && keywords[$0] == "enum")
      }
    }
    // Without a helper that has a namesake, a call in `init(from:)` might quietly go to the other.
    let family = owner.map(ancestors(of:)) ?? [""]
    guard member.keyword != "init", owners[member.name, default: []].count(where: family.contains) > 1 else {
      return []
    }
    let callers = decodingWords.keys.filter { decodingWords[$0]?.contains(member.name) == true }.sorted()
    return callers.flatMap { keywords[$0] == "protocol" || keywords[$0] == nil ? owner.map { [$0] } ?? [] : [$0] }
  }

  private func usersOfOverload(_ overload: Declaration) -> [String] {
    let parameter = overload.signature.drop { $0 != ":" }.prefix { $0 != "," }
    let words = parameter.split { !$0.isLetter && !$0.isNumber && $0 != "_" }.map(String.init)
    // A short name is a generic parameter, and such an overload may apply to any type.
    let names = Set(
      words.filter { $0.count > 1 && !["Type", "Key", "Value", "Element", "Optional", "Array"].contains($0) })
    // An enum without an initializer of its own reads only its raw value.
    let readers = decodableTypes.filter {
      keywords[$0] != "enum" || decodingWords[$0] != nil || !["String", "Int"].contains(inherited[$0]?.first)
    }
    return readers.filter {
      names.isEmpty || (mentions[$0]?.isDisjoint(with: names) == false && !names.contains($0))
    }
  }
}
