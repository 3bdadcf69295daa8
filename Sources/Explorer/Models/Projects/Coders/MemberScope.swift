import ExplorerCore
import ExplorerSyntax

/// The type whose members follow some code and a dot, as far as the source writes it out.
struct MemberScope {
  /// Nil for a type that is declared in a function, whose members are not known.
  let name: String?
  /// Nil if it is not the project's, or is a generic parameter.
  let type: DeclaredType?
  let isStatic: Bool
}

extension MemberScope {
  /// One variable may take its type from another, and in a broken file from itself.
  private static let depthLimit: Int = 6

  /// That of the code in a type's body.
  init(owner: String, isStatic: Bool, by lookup: NameLookup) {
    let type = lookup.index.type(named: owner, at: lookup.place)
    self.init(name: type?.name ?? owner, type: type, isStatic: isStatic)
  }

  /// Nil if only the compiler can tell.
  init?(of code: Snippet, by lookup: NameLookup) {
    let links = code.withoutTry.links
    let last = links.last { if case .unwrap = $0.kind { false } else { true } }
    guard let last, let name = last.name, lookup.depth < Self.depthLimit else { return nil }
    let isCalled = last.call != nil
    let around = lookup.file.declarations(around: name).last
    if name.keyword == .selfValue || name.keyword == .selfType {
      if let type = name.receiver {
        self.init(of: type, by: lookup)
        return
      }
      guard let owner = around?.owner else { return nil }
      let isStatic = name.keyword == .selfType ? !isCalled : around?.declaration.isStatic == true
      self.init(owner: owner, isStatic: isStatic, by: lookup)
    } else if name.isCapitalized,
      name.receiver != nil || lookup.index.globals(named: name.name).allSatisfy({ $0.declaration == nil })
    {
      let written = links.compactMap(\.name?.name).joined(separator: ".")
      self.init(named: written, at: code.withoutTry.start, isStatic: !isCalled, by: lookup)
    } else {
      guard let scope = Self.ofValue(named: name, by: lookup) else { return nil }
      self = scope
    }
  }

  private static func ofValue(named name: Token, by outer: NameLookup) -> MemberScope? {
    guard let lookup = NameLookup(in: outer.index, from: outer.file, depth: outer.depth + 1) else { return nil }
    if name.receiver == nil, let around = lookup.file.declarations(around: name).last?.declaration {
      if let local = around.tokens.local(named: name.name, at: name) {
        return local.binding.flatMap { MemberScope(of: $0, by: lookup) }
      }
      if let parameter = around.parameters.first(where: { $0.name == name.name }) {
        return MemberScope(of: parameter.type, by: lookup)
      }
    }
    guard case let meanings = lookup.meanings(of: name), !meanings.areGuessed, let member = meanings.members.only,
      let declaration = member.declaration, let home = try? member.place.file.parsed(),
      let there = NameLookup(in: lookup.index, from: home, depth: lookup.depth)
    else { return nil }
    if let result = declaration.result { return MemberScope(of: result, by: there) }
    return declaration.bindings.first { $0.name == name.name }.flatMap { MemberScope(of: $0, by: there) }
  }

  private init?(of binding: Declaration.Binding, by lookup: NameLookup) {
    if let type = binding.type ?? binding.value.flatMap({ $0.asType.isTuple ? $0.asType : nil }) {
      self.init(of: type, by: lookup)
    } else {
      guard let value = binding.value else { return nil }
      self.init(of: value, by: lookup)
    }
  }

  private init(of written: TypeSyntax, by lookup: NameLookup) {
    let type = written.wrapped ?? written
    self.init(named: (type.instance ?? type).name, at: type.tokens.start, isStatic: type.instance != nil, by: lookup)
  }

  private init(named name: String, at start: Token, isStatic: Bool, by lookup: NameLookup) {
    guard !lookup.isHiddenByLocal(start) else {
      self.init(name: nil, type: nil, isStatic: isStatic)
      return
    }
    let owners = lookup.owners(around: start)
    let generics = lookup.file.declarations(around: start).flatMap(\.declaration.genericParameters).map(\.name)
    let homes = owners.flatMap { owner in
      [owner] + (lookup.index.type(named: owner, at: lookup.place).map(lookup.ancestors(of:)) ?? []).sorted()
    }
    let spellings = name == Keyword.selfType.rawValue ? owners : homes.map { "\($0).\(name)" } + [name]
    let types = spellings.lazy.compactMap { lookup.index.type(named: $0, at: lookup.place) }
    let type = generics.contains(name.rootName) ? nil : types.first
    self.init(name: type?.name ?? name, type: type, isStatic: isStatic)
  }
}
