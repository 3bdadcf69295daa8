import ExplorerCore
import ExplorerSyntax

/// What a draft has changed that code outside it can depend on. It is read from the texts, whichever remedy wrote them.
struct InterfaceChanges {
  struct Property {
    let owner: DeclaredType
    let name: String
    /// Whether it has only become optional, so that whatever could be given to it still can.
    let isOnlyOptional: Bool
    let isPublic: Bool
    /// Whether an integer now has a fraction, so that 5 is printed as 5.0.
    var gainsFraction: Bool = false

    var qualifiedName: String { "\(owner.name).\(name)" }
  }

  private(set) var properties: [Property] = []
  /// With the cases that they had.
  private(set) var grownEnums: [(type: DeclaredType, cases: [String])] = []
  /// Typealiases that stand for something else, and classes that no longer inherit initializers.
  private(set) var types: [DeclaredType] = []

  init(in texts: [String: String], to directory: ModelDirectory) throws {
    for (name, text) in texts.sorted(by: { $0.key < $1.key }) {
      guard let source = directory.project.sources.file(named: name) else { continue }
      let old = TypeFacts.gathered(from: [try source.parsed()])
      let new = TypeFacts.gathered(from: [SwiftFile(name: name, text: text)])
      for type in directory.types(in: [source]).sorted(by: { $0.name < $1.name }).uniqued(by: \.name) {
        if let before = old[type.name], let after = new[type.name] {
          try compare(before, after, of: type, in: directory)
        }
      }
    }
  }

  func properties(of type: DeclaredType) -> [Property] { properties.filter { $0.owner.isSame(as: type) } }

  private mutating func compare(_ old: TypeFacts, _ new: TypeFacts, of type: DeclaredType, in directory: ModelDirectory)
    throws
  {
    for (before, after) in zip(old.properties, new.properties) where before.swiftType != after.swiftType {
      properties.append(
        Property(
          owner: type, name: before.name, isOnlyOptional: after.swiftType == before.swiftType.asOptional,
          isPublic: before.isPublic,
          gainsFraction: before.swiftType.core.isInteger && after.swiftType.core == .named("Double")))
    }
    if old.enumCases != new.enumCases, !old.inherited.contains("CodingKey") { grownEnums.append((type, old.enumCases)) }
    if type.entry.keyword == .class, old.places.hasOwnInitializer != new.places.hasOwnInitializer { types.append(type) }
    guard type.entry.keyword == .typealias, old.inherited != new.inherited else { return }
    types.append(type)
    properties += try directory.properties(holding: type).map {
      Property(owner: $0.owner, name: $0.property.name, isOnlyOptional: false, isPublic: $0.property.isPublic)
    }
  }
}

extension ModelDirectory {
  /// The stored properties of the project's types that are of a type, or of a collection of it.
  func properties(holding held: DeclaredType) throws -> [(owner: DeclaredType, property: TypeFacts.Property)] {
    let word = held.name.lastName
    let files = appFiles.filter { $0.mayContain(word) }
    let owners = types(in: Set(files)).filter { !$0.entry.fields.isEmpty }.sorted { $0.name < $1.name }
    return try owners.uniqued(by: \.name).flatMap { owner in
      let holding = try facts(of: owner).properties.filter { property in
        Snippet(property.type ?? "").dottedNames.contains { name in
          name.lastName == word
            && project.lookUp(name, within: owner.name, at: owner.place).contains { $0.isSame(as: held) }
        }
      }
      return holding.map { (owner, $0) }
    }
  }
}
