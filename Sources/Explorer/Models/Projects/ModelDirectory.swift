import ExplorerCore

/// The names by which the user can ask for the types of a project.
package final class ModelDirectory {
  package let project: Project
  /// Every type of the user's own, by its name without a module.
  private var typesByName: [String: [DeclaredType]] = [:]
  /// The modules that make another module's type `Decodable`, by the type's identifier.
  private(set) var conformingModules: [TypeID: Module] = [:]
  private var knownInstances: [String: [TypeExpression]] = [:]
  private var knownDelegates: [String: [String]] = [:]
  private var knownCoderUses: [CoderKind: CoderUses] = [:]

  init(_ project: Project) {
    self.project = project
    let modules = project.ownModules.sorted { $0.role < $1.role }
    for module in modules {
      for name in module.types.keys {
        typesByName[name, default: []] += project.declarations(of: name, in: module).filter {
          $0.entry.keyword != .protocol
        }
      }
    }
    for module in modules.reversed() { noteConformances(addedBy: module) }
  }

  private func noteConformances(addedBy module: Module) {
    for item in module.extensions.values.joined()
    where !item.entry.inherited.isEmpty && module.types[item.entry.name] == nil {
      let place = Project.Place(module: module, file: item.file)
      guard project.ancestors(through: item.entry.inherited, at: place).includesDecodable,
        let type = project.lookUp(item.entry.name, at: place).first.flatMap(project.underlying), type.module !== module
      else { continue }
      conformingModules[type.identifier] = module
    }
  }

  func uses(of kind: CoderKind) throws -> CoderUses {
    let uses = try knownCoderUses[kind] ?? CoderUses(of: kind, in: project)
    knownCoderUses[kind] = uses
    return uses
  }

  /// Nil for any text but such a name, which is looked into no further than it takes to tell.
  func coder(shortNamed name: String, among kinds: [CoderKind]) -> FoundCoder? {
    let isName = name.split(separator: ".").allSatisfy { SwiftName.isIdentifier(String($0)) }
    guard isName, CoderKind(rawValue: name.rootName) == nil else { return nil }
    let all = kinds.compactMap { try? uses(of: $0) }
    return all.compactMap { uses in uses.coders.first { $0.shortName == name }.map(uses.qualified) }.first
  }

  /// Whether the user's code has a global of this name.
  package func hasGlobal(_ name: String) -> Bool {
    project.ownModules.contains { $0.files.contains { $0.summary.globals.contains(name) } }
  }

  package func isDecodable(_ type: DeclaredType) -> Bool { isDecodable(type, depth: 0) }

  private func isDecodable(_ type: DeclaredType, depth: Int) -> Bool {
    guard type.entry.keyword == .typealias else {
      guard type.entry.keyword != .protocol else { return false }
      return conformingModules[type.identifier] != nil || project.ancestors(of: type).includesDecodable
    }
    let containers = ["Array", "Dictionary", "Set", "Optional"]
    return depth < Project.aliasLimit && !type.entry.members.isEmpty
      && type.entry.members.allSatisfy { name in
        if let named = project.lookUp(name, from: type).first { return isDecodable(named, depth: depth + 1) }
        return containers.contains(name) || type.entry.genericParameters.contains(name)
          || BuiltInTypes.standardNames.contains(name)
      }
  }

  /// The types that a name could mean. There are several only when it does not say which.
  package func candidates(for name: String) -> [DeclaredType] {
    if let plain = typesByName[name], !plain.isEmpty { return preferred(among: plain) }
    guard name.enclosingName != nil, let module = project.modules.first(where: { $0.name == name.rootName }) else {
      return []
    }
    return Array(project.declarations(of: String(name.dropFirst(module.name.count + 1)), in: module).prefix(1))
  }

  /// A dependency's type, which is the last thing that a name is taken for.
  func dependencyTypes(named name: String) -> [DeclaredType] {
    let imported = project.ownModules.flatMap { own in own.imports.compactMap { project.module(named: $0, from: own) } }
    let found = imported.uniqued().filter { $0.role == .dependency }.compactMap {
      project.declarations(of: name, in: $0).first
    }
    return found.filter(isDecodable)
  }

  private func preferred(among types: [DeclaredType]) -> [DeclaredType] {
    guard types.count > 1 else { return types }
    // A declaration that was typed, or named by itself, replaces those that came before it.
    let newest = types.map { project.batch(of: $0.file) }.max()
    var types = types
    if let guest = types.first(where: { project.isGuest($0.file) && project.batch(of: $0.file) == newest }) {
      types.removeAll { project.batch(of: $0.file) < project.batch(of: guest.file) }
    }
    if types.contains(where: { $0.module.role != .test }) { types.removeAll { $0.module.role == .test } }
    if types.contains(where: isDecodable) { types = types.filter(isDecodable) }
    if types.contains(where: { $0.entry.keyword != .typealias }) {
      // A typealias that only passes a type on is no second meaning.
      types = types.filter { type in
        type.entry.keyword != .typealias || !types.contains { project.underlying(type)?.isSame(as: $0) == true }
      }
    }
    let role = types.map(\.module.role).min()
    // A file that several targets share counts for the largest, and within a module a private type yields.
    let ranked = types.filter { $0.module.role == role }.sorted {
      ($1.module.size, $0.entry.isPrivate ? 1 : 0) < ($0.module.size, $1.entry.isPrivate ? 1 : 0)
    }
    var distinct: [DeclaredType] = []
    for type in ranked where !distinct.contains(where: { $0.module === type.module || $0.file === type.file }) {
      distinct.append(type)
    }
    return distinct
  }

  package func type(withIdentifier identifier: TypeID) -> DeclaredType? {
    let name = identifier.name
    let own = typesByName[name, default: []].filter { $0.identifier == identifier }
    if let type = preferred(among: own).first { return type }
    let modules = project.modules.lazy.filter {
      $0.role == .dependency && $0.files.contains { $0.name == identifier.file }
    }
    return modules.flatMap { self.project.declarations(of: name, in: $0) }.first { $0.identifier == identifier }
  }

  package func types(in files: Set<SourceFile>) -> [DeclaredType] {
    typesByName.values.joined().filter { files.contains($0.file) }
  }

  func isModel(named name: String) -> Bool { typesByName[name]?.contains(where: isDecodable) == true }

  /// Whether a name is the project's, so that no template may answer to it.
  func declares(_ name: String) -> Bool {
    typesByName[name]?.isEmpty == false || typesByName[name.rootName]?.isEmpty == false
      || !candidates(for: name).isEmpty
  }

  /// The `Decodable` types, each with the shortest name that means it alone.
  package private(set) lazy var decodable: [(spelling: String, type: DeclaredType)] = {
    var listed: [(spelling: String, type: DeclaredType)] = []
    for (name, types) in typesByName where types.contains(where: isDecodable) {
      let meant = preferred(among: types).filter { type in
        isDecodable(type) && !(type.entry.keyword == .typealias && name.enclosingName != nil)
      }
      listed += meant.map { (meant.count > 1 ? "\($0.module.name).\(name)" : name, $0) }
    }
    return listed.sorted { $0.spelling < $1.spelling }
  }()

  /// A name that means this type, or that it stands for. Nil if it has none, or cannot be decoded.
  func spelling(ofDecodable type: DeclaredType) -> String? {
    let means = { (name: String) in self.candidates(for: name).only?.isSame(as: type) == true }
    return isDecodable(type) ? [type.name, "\(type.module.name).\(type.name)"].first(where: means) : nil
  }

  /// A type in the source, as the prompt spells it. Nil unless it can be decoded.
  func expression(for written: String, within owner: String?, at place: Project.Place) -> TypeExpression? {
    (try? TypeParser.parse(written))?.renaming { name in
      guard let type = project.lookUp(name, within: owner, at: place).first else {
        let known = candidates(for: name).only.flatMap(spelling(ofDecodable:))
        return BuiltInTypes.standardNames.contains(name) ? name : known
      }
      return spelling(ofDecodable: type)
    }
  }

  /// A generic type with each list of arguments that the source gives it.
  func instances(of item: KeyIndex.Item) -> [TypeExpression] {
    if let known = knownInstances[item.spelling] { return known }
    let word = item.type.name.lastName
    let found = project.ownModules.flatMap { module in
      module.files.filter { $0.mayContain(word + "<") }.flatMap { file in
        let written = (try? file.parsed().tokens.tokens(named: word).map(\.writtenType)) ?? []
        return written.filter(\.hasGenericArguments).compactMap {
          expression(for: $0.text, within: nil, at: Project.Place(module: module, file: file))
        }
      }
    }
    let instances = found.filter { $0.names.first == item.spelling }.uniqued()
    knownInstances[item.spelling] = instances
    return instances
  }

  /// Those of the project's own that are no test's.
  var appFiles: [SourceFile] {
    // A folder with no manifest has its tests in the same module.
    project.ownModules.filter { $0.role != .test }.flatMap { module in module.files.filter { !module.hasTests(in: $0) }
    }
    .uniqued()
  }

  private(set) lazy var coding: CodingFacts = CodingFacts(of: self)
  private(set) lazy var keyIndex: KeyIndex = KeyIndex(self)

  private lazy var decodedNames: Set<String> = Set(
    project.ownModules.filter { $0.role != .test }.flatMap(\.files).flatMap(\.summary.decodedNames))

  /// Whether some call outside the tests decodes a whole document as a type, or as something with it in its name.
  func isDecodedByApp(_ type: TypeExpression) -> Bool {
    type.names.last.map { decodedNames.contains($0.lastName) } == true
  }

  /// Whether a type is declared with a standard conformance, or has it as an enum with a raw type does.
  package func conforms(_ type: DeclaredType, to name: String) -> Bool {
    let ancestors = project.ancestors(of: type)
    let isRawEnum = type.entry.keyword == .enum && !ancestors.isDisjoint(with: ["String", "Int"])
    return ancestors.contains(name) || (name == "Encodable" && ancestors.contains("Codable"))
      || (name == "Hashable" && isRawEnum)
  }

  /// The type itself, or one that it stores at any depth.
  package func unsendablePart(in type: DeclaredType) throws -> DeclaredType? {
    var (pending, seen) = ([type], Set<TypeID>())
    while let next = pending.popLast() {
      guard seen.insert(next.identifier).inserted, !conforms(next, to: "Sendable") else { continue }
      let facts = try facts(of: next)
      // The compiler infers it only for a struct or an enum that is not public.
      let isInferred = next.entry.keyword != .class && !facts.modifiers.contains("public")
      guard isInferred || next.entry.keyword == .actor || facts.attributes.contains("MainActor") else { return next }
      pending += facts.properties.flatMap(\.swiftType.leaves).flatMap {
        project.lookUp($0, within: next.name, at: next.place)
      }
    }
    return nil
  }

  /// The names of the types that can be encoded, and not decoded.
  package private(set) lazy var onlyEncodable: [String] = typesByName.filter { _, types in
    types.contains { $0.entry.keyword != .protocol && conforms($0, to: "Encodable") && !isDecodable($0) }
  }.keys.sorted()

  /// Some types that a decoder was asked for, with those whose `init(from:)` theirs may call without asking it.
  package func withDelegates(of names: [String]) -> [String] {
    var all = names
    var next = 0
    while next < all.count {
      let delegates = knownDelegates[all[next]] ?? candidates(for: all[next]).flatMap(delegates(of:)).map(\.name)
      knownDelegates[all[next]] = delegates
      all += delegates.uniqued().filter { !all.contains($0) }
      next += 1
    }
    return all
  }

  private func delegates(of type: DeclaredType) -> [DeclaredType] {
    let initializers = ((try? parts(of: type)) ?? []).flatMap(\.declaration.members).filter(\.isDecodingInitializer)
    let called = initializers.flatMap(\.tokens.calls).filter { $0.labels == ["from"] }.flatMap(\.callee.dottedNames)
    let superclass = type.entry.keyword == .class ? Array(type.entry.inherited.prefix(1)) : []
    return (called.map { $0.lastName == "init" ? $0.enclosingName ?? $0 : $0 } + superclass).flatMap {
      project.lookUp($0, within: type.name, at: type.place)
    }
  }

  /// The cases of the enums among some types, as a document spells them.
  package func caseSpellings(of names: [String]) -> [String] {
    names.flatMap(candidates(for:)).filter { $0.entry.keyword == .enum }.flatMap(\.entry.fields)
  }

  /// The literals of those types' initializers that branch on a key.
  package func tags(of names: [String]) throws -> [String] {
    let initializers = try names.flatMap(candidates(for:)).compactMap { try facts(of: $0).initializer }
    return initializers.filter { !$0.steeringKeys.isEmpty }.flatMap(\.literals)
  }

  /// A type's generic parameters, with those of the types that it is nested in.
  package func genericParameters(of type: DeclaredType) -> [String] {
    let outer = type.name.enclosingName.flatMap { project.lookUp($0, at: type.place).first }
    return (outer.map(genericParameters(of:)) ?? []) + type.entry.genericParameters
  }

  /// A type's declaration, and then its extensions in its own module.
  package func parts(of type: DeclaredType) throws -> [TypeFacts.Part] {
    let entries = [(type.file, type.entry)] + project.extensions(of: type, in: type.module).map { ($0.file, $0.entry) }
    let parts = try entries.compactMap { source, entry -> TypeFacts.Part? in
      let file = try source.parsed()
      let named = file.declarations(named: entry.name).filter { $0.keyword == entry.keyword }
      return (named.first { $0.line == entry.line } ?? named.first).map { ($0, file) }
    }
    guard parts.first?.declaration.keyword == type.entry.keyword else {
      throw RequestError(
        "cannot find \(type.name) in \(type.file.name)", hint: "mend the file if it has a syntax error, and `reload`")
    }
    return parts
  }

  package func facts(of type: DeclaredType) throws -> TypeFacts {
    let parts = try parts(of: type)
    let neighbours = project.neighbours(of: type.name, declaredBy: parts[0].declaration, at: type.place)
    return TypeFacts(name: type.name, parts: parts, beside: neighbours)
  }

  /// Whether the user's code gives a member to a type that may be the system's.
  package func hasExtension(of type: String, with member: String) -> Bool {
    project.modules.contains { $0.extensions[type.lastName]?.contains { $0.entry.members.contains(member) } == true }
  }
}
