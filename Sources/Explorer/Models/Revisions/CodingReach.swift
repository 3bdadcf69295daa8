import ExplorerCore
import ExplorerSyntax

/// The declarations that may have a say in how a type is read or written.
///
/// It goes by names, and errs on the side of too many. A slice would not do, since it leaves out what is unlikely to
/// run, and compiles that only when a decode gets there.
final class CodingReach {
  /// A member, a global, or the header of a type.
  private struct Part {
    let hash: UInt64
    /// What other code calls it. An initializer goes by its first label.
    let names: [String]
    /// Whether synthesized code uses it.
    let isOfCoding: Bool
    let words: [String]
    /// The keys of the owners that it names.
    let owners: [Owner.Key]
  }

  private struct Owner {
    enum Key: Hashable {
      case own(TypeID)
      /// A type that the project only extends.
      case foreign(String)
    }

    let parts: [Part]
    /// Whether it is coded at all, and is no mere namespace or helper.
    let isCoded: Bool
  }

  private static let codingNames: Set<String> = [
    "rawValue", "RawValue", "wrappedValue", "codingKey", "stringValue", "intValue", "CodingKeys",
  ]
  private static let overloadNames: Set<String> = [
    "decode", "decodeIfPresent", "decodeNil", "encode", "encodeIfPresent",
  ]

  private let project: Project
  private let modules: [Module]
  private var types: [TypeID: DeclaredType] = [:]
  private var owners: [Owner.Key: Owner] = [:]
  private var looseParts: [String: [Part]] = [:]

  /// The files with a global, or with a member of a foreign type, of each name.
  private lazy var looseFiles: [String: [Project.Place]] = {
    var places: [String: [Project.Place]] = [:]
    for module in modules {
      for file in module.files {
        let foreign = file.summary.entries.filter { $0.isExtension && isForeign($0.name) }
        for name in Set(file.summary.globals + foreign.flatMap(\.members)) {
          places[name, default: []].append(Project.Place(module: module, file: file))
        }
      }
    }
    return places
  }()

  init(in project: Project) {
    self.project = project
    modules = project.ownModules.filter { $0.role != .test }
  }

  /// Whether a name is that of one of `Decoder`'s or `Encoder`'s containers.
  static func isContainer(_ name: String) -> Bool { name.contains("codingContainer") }

  private func isForeign(_ name: String) -> Bool { !modules.contains { $0.types[name] != nil } }

  /// The same in two revisions only if nothing that the type's coding may use has changed.
  func digest(of type: DeclaredType) throws -> UInt64 { Self.digest(of: try reach(from: type).parts) }

  /// The same for an expression, in a file.
  func digest(of expression: String, at place: Project.Place) throws -> UInt64 {
    let start = part(Snippet(expression), named: [], within: nil, at: place)
    return Self.digest(of: try reach(from: [start], owners: []).parts)
  }

  func types(under type: DeclaredType) throws -> Set<TypeID> {
    Set(try reach(from: type).owners.compactMap { if case .own(let identifier) = $0 { identifier } else { nil } })
  }

  private static func digest(of parts: Set<UInt64>) -> UInt64 { "\(parts.sorted())".stableHash }

  private func reach(from type: DeclaredType) throws -> (parts: Set<UInt64>, owners: Set<Owner.Key>) {
    let containers = modules.flatMap(\.extensions.keys).filter(Self.isContainer)
    return try reach(from: [], owners: [key(of: type)] + containers.map(Owner.Key.foreign))
  }

  private func reach(from start: [Part], owners first: [Owner.Key]) throws -> (
    parts: Set<UInt64>, owners: Set<Owner.Key>
  ) {
    var (pending, unvisited) = (start, first)
    var (reached, visited, words) = (Set<UInt64>(), Set<Owner.Key>(), Set(["_"]))
    var waiting: [String: [Part]] = [:]
    while !pending.isEmpty || !unvisited.isEmpty {
      if let key = unvisited.popLast(), visited.insert(key).inserted {
        let owner = try owner(key)
        for part in owner.parts {
          if (part.isOfCoding && owner.isCoded) || part.names.contains(where: words.contains) {
            pending.append(part)
          } else {
            for name in part.names { waiting[name, default: []].append(part) }
          }
        }
      }
      guard let part = pending.popLast(), reached.insert(part.hash).inserted else { continue }
      unvisited += part.owners
      for word in part.words where words.insert(word).inserted {
        pending += try (waiting.removeValue(forKey: word) ?? []) + parts(looseAndNamed: word)
      }
    }
    return (reached, visited)
  }

  private func key(of type: DeclaredType) -> Owner.Key {
    types[type.identifier] = type
    return .own(type.identifier)
  }

  private func owner(_ key: Owner.Key) throws -> Owner {
    if let known = owners[key] { return known }
    var items: [(item: Module.Item, module: Module)] = []
    var isCoded = true
    switch key {
    case .foreign(let name):
      items = modules.flatMap { module in module.extensions[name, default: []].map { ($0, module) } }
    case .own(let identifier):
      guard let type = types[identifier] else { break }
      items = [(Module.Item(file: type.file, entry: type.entry), type.module)]
      items += modules.flatMap { module in project.extensions(of: type, in: module).map { ($0, module) } }
      let ancestors = project.ancestors(of: type).union(items.flatMap(\.item.entry.inherited))
      isCoded =
        ancestors.includesDecodable || ancestors.includesEncodable
        || ![.struct, .class, .actor].contains(type.entry.keyword)
        || !ancestors.isDisjoint(with: ["CodingKey", "RawRepresentable"])
    }
    let owner = Owner(parts: try items.flatMap { try parts(of: $0.item, in: $0.module) }, isCoded: isCoded)
    owners[key] = owner
    return owner
  }

  private func parts(of item: Module.Item, in module: Module) throws -> [Part] {
    let (file, name) = (try item.file.parsed(), item.entry.name)
    let place = Project.Place(module: module, file: item.file)
    guard
      let declaration = file.declarations(named: name).first(where: { $0.line == item.entry.line })
      // A file that is broken may have changed in any way.
    else { return [part(file.tokens, named: ["_"], within: name, at: place)] }
    let isPlainExtension = item.entry.isExtension && declaration.inherited.isEmpty && declaration.constraints.isEmpty
    let header = part(declaration.header, named: [], within: name.enclosingName, at: place, isOfCoding: true)
    var caseCount = 0
    let members = declaration.members.filter { !$0.isType || $0.isKeyEnum }.map { member in
      // An implicit raw value follows from its case's position.
      if member.keyword == .case { caseCount += 1 }
      let label = member.keyword == .initializer ? member.parameters.first?.label ?? "_" : nil
      let names = label.map { [$0] } ?? (member.isOperator || member.keyword == .subscript ? ["_"] : member.names)
      let isOfCoding =
        !member.storedProperties.isEmpty || member.keyword == .case || member.isKeyEnum || member.isDecodingInitializer
        || member.isEncodingFunction || !Self.codingNames.isDisjoint(with: names)
        || (Self.isContainer(name) && Self.overloadNames.contains(member.name))
      let context = "\(member.keyword == .case ? caseCount : 0) \(file.conditions(around: member.keywordToken))"
      let isComparison = member.isOperator && ["==", "<"].contains(member.name)
      return part(
        member.tokens, named: isComparison ? [] : names, within: name, at: place, isOfCoding: isOfCoding,
        context: context)
    }
    return (isPlainExtension ? [] : [header]) + members
  }

  private func parts(looseAndNamed name: String) throws -> [Part] {
    if let known = looseParts[name] { return known }
    let found = try looseFiles[name, default: []].flatMap { place in
      try place.file.parsed().everyDeclaration.filter { owner, declaration in
        declaration.names.contains(name) && !declaration.namesType && declaration.keyword != .extension
          && declaration.keyword != .initializer && owner.map(isForeign) != false
      }.map { part($0.declaration.tokens, named: [name], within: $0.owner, at: place) }
    }
    looseParts[name] = found
    return found
  }

  private func part(
    _ code: Snippet, named names: [String], within owner: String?, at place: Project.Place, isOfCoding: Bool = false,
    context: String = ""
  ) -> Part {
    let words = code.allWords.uniqued()
    let paths = code.dottedNames.flatMap { sequence(first: $0, next: \.enclosingName) }
    let named = (paths + words).filter { $0.lastName.first?.isUppercase == true }.uniqued().flatMap {
      name -> [Owner.Key] in
      let own = project.lookUp(name, within: owner, at: place).filter { $0.module.role != .dependency }
      return own.isEmpty && modules.contains { $0.extensions[name] != nil } ? [.foreign(name)] : own.map(key(of:))
    }
    let hash = "\(owner ?? "") \(context) \(code.map(\.text).joined(separator: " "))".stableHash
    return Part(hash: hash, names: names, isOfCoding: isOfCoding, words: words, owners: named)
  }
}
