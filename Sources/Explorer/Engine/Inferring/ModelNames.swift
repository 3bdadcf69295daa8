import ExplorerCore

/// The names of the declarations in one file, and of their members.
final class ModelNames {
  private let style: ModelStyle
  private var names: [Int: String] = [:]
  private var typeNames: Set<String> = []
  private var usedRenames: Set<String> = []
  /// Every name that `--rename` could have been given.
  private var oldNames: [String] = []
  private var clashes: [String] = []

  /// `root` is the declaration, if any, that has the root's name.
  init(
    for declarations: [InferredDeclaration], root: InferredDeclaration?, named rootName: String, style: ModelStyle,
    avoiding taken: Set<String>
  ) {
    self.style = style
    var namespace = Namespace(reserving: Namespace.reservedTypes.union([rootName, rootName + "Types"]).union(taken))
    var renamed: [(declaration: InferredDeclaration, name: String)] = []
    // Of two that suit one name, the one that is used more, or that says more, has it.
    let byWeight = declarations.sorted { ($0.places.count, $0.types.count) > ($1.places.count, $1.types.count) }
    for declaration in byWeight where declaration !== root {
      let name = namespace.claim(TypeNamer(declaration: declaration).suggestions)
      names[declaration.number] = name
      if let new = newName(for: [name]) { renamed.append((declaration, new)) }
    }
    for (declaration, name) in renamed { names[declaration.number] = name }
    if let root { names[root.number] = rootName }
    typeNames = Set(names.values)
    for (declaration, name) in renamed {
      let isShared = names.contains { $0.value == name && $0.key != declaration.number }
      if isShared || name == rootName || Namespace.reservedTypes.contains(name) || taken.contains(name) {
        clashes.append(name)
      }
    }
  }

  /// Call it once everything has been named.
  func checkRenames() throws(RequestError) {
    if let name = clashes.first { throw RequestError("--rename cannot give the name \(name), which is taken") }
    guard let idle = style.renames.keys.sorted().first(where: { !usedRenames.contains($0) }) else { return }
    throw .unknown("type or property", idle, among: oldNames, otherwise: "--rename takes the names that `infer` writes")
  }

  private func newName(for spellings: [String]) -> String? {
    guard !style.renames.isEmpty else { return nil }
    oldNames += spellings
    guard let old = spellings.first(where: { style.renames[$0] != nil }) else { return nil }
    usedRenames.insert(old)
    return style.renames[old]
  }

  /// `qualifier` goes before the name of each type that the file declares.
  subscript(type: InferredType, qualifier qualifier: String = "") -> String {
    type.spelled { name in
      if case .loaded(let loaded, let argument) = name {
        return loaded.withArguments(argument.map { [self[$0, qualifier: qualifier]] } ?? [])
      }
      guard case .declared(let declaration) = name else {
        return (.named(name) == InferredType.anyValue ? qualifier : "") + name.description
      }
      return qualifier + (names[declaration.number] ?? "")
    }
  }

  func properties(for keys: [String], of type: String, reserving extra: Set<String> = []) -> [String] {
    let own = members(for: Self.withoutNoise(keys, in: type), reserving: extra, converting: style.convertsKeys)
    let names = zip(keys, own).map { key, name in
      newName(for: ["\(type).\(name)", "\(type).\(key)", name, key]) ?? name
    }
    for (name, old) in zip(names, own) where name != old {
      let isReserved = Namespace.reservedMembers.contains(name) || extra.contains(name) || typeNames.contains(name)
      if isReserved || names.count(where: { $0 == name }) > 1 { clashes.append(name) }
    }
    return names
  }

  func cases(for names: [String]) -> [String] {
    members(for: names, reserving: ["unknown", "none", "some"], fallback: "empty")
  }

  func members(
    for keys: [String], reserving extra: Set<String> = [], fallback: String = "value", converting: Bool = false
  )
    -> [String]
  {
    let wanted = keys.map { key in
      let converted = SnakeCase.camelCased(key)
      let isUsable = converting && SwiftName.isIdentifier(converted) && converted.first?.isLowercase == true
      return isUsable ? converted : Namespace.memberName(for: key, fallback: fallback)
    }
    // A name in a script without letter case can be a type's and a member's at once.
    var namespace = Namespace(
      reserving: Namespace.reservedMembers.union(extra).union(wanted.filter(typeNames.contains)))
    // A key that is a name already has first call on it.
    let exact = zip(keys, wanted).map { $0 == $1 ? namespace.claimMember($1) : nil }
    return zip(wanted, exact).map { $1 ?? namespace.claimMember($0) }
  }

  /// Where keys spell out their type, as `strMealThumb` does, neither that nor the struct's own name is repeated.
  private static func withoutNoise(_ keys: [String], in type: String) -> [String] {
    guard keys.count(where: { Inflection.withoutTypePrefix($0) != $0 }) >= 2 else { return keys }
    return keys.map { key in
      let words = SwiftName.words(in: Inflection.withoutTypePrefix(key)).filter { $0.lowercased() != type.lowercased() }
      return words.isEmpty ? "name" : words.joined(separator: " ")
    }
  }
}
