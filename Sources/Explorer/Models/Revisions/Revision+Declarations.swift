import ExplorerCore
import ExplorerSyntax

/// What a revision's source says of its types.
extension Revision {
  package struct Property {
    /// With the type that declares it, as `Order.total`.
    package let name: String
    package let declaration: TypeFacts.Property
    package let location: SourceLocation
    package let key: String
    /// Whether a decode sets it.
    package let isDecoded: Bool
  }

  /// The type, and then its superclasses.
  package func lineage(of type: String) -> [TypeFacts] {
    if let known = knownLineages[type] { return known }
    let directory = store.directory
    let superclass = { (type: DeclaredType) in
      type.entry.inherited.first.flatMap {
        directory.project.lookUp($0, from: type).first { $0.entry.keyword == .class }
      }
    }
    let types = directory.candidates(for: type).first.flatMap(directory.project.underlying).map {
      sequence(first: $0, next: superclass)
    }
    let lineage = types?.prefix(Project.aliasLimit).compactMap { type -> TypeFacts? in
      guard let parts = try? directory.parts(of: type) else { return nil }
      var facts = TypeFacts(name: type.name, parts: parts)
      facts.source = TypeFacts.source(of: parts)
      return facts
    }
    knownLineages[type] = lineage ?? []
    return lineage ?? []
  }

  package func property(named name: String, of type: String) -> Property? {
    for facts in lineage(of: type) {
      guard let property = facts.properties.first(where: { $0.name == name }) else { continue }
      let key = facts.keyCases.filter { $0.value == name }.keys.min()
      let isSet =
        facts.initializer == nil
        ? facts.codingKeys == nil || key != nil : property.isSetByInitializer || property.initialValue == nil
      return Property(
        name: "\(facts.name).\(name)", declaration: property,
        location: SourceLocation(file: facts.location.file, line: property.line), key: key ?? name,
        isDecoded: isSet && !property.isFixed)
    }
    return nil
  }

  /// The names of the properties and cases of a property's type, if another revision does not declare that.
  package func members(ofTypeOf property: Property, unknownTo other: Revision) -> Set<String> {
    let names = property.declaration.swiftType.leaves
    let spellings = names + names.compactMap { name in property.name.enclosingName.map { "\($0).\(name)" } }
    let own = spellings.filter { other.lineage(of: $0).isEmpty }.flatMap(lineage(of:))
    return Set(own.flatMap { $0.properties.map(\.name) + $0.enumCases })
  }

  /// Whether a type's initializers spell out a value, as a migration does with one that is no longer written.
  package func spells(_ value: String, in type: String) -> Bool {
    lineage(of: type).contains { facts in
      guard facts.enumCases.isEmpty || facts.keyCases[value] == nil else { return true }
      return Self.initializingCode(of: facts).contains { code in
        code.literals.contains { $0.text == value } || code.numbers.contains(value)
      }
    }
  }

  /// Its initializers, and the members and nested enums that they name, such as a table of old values.
  private static func initializingCode(of facts: TypeFacts) -> [Snippet] {
    let all = SwiftFile(name: facts.location.file, text: facts.source).everyDeclaration.map(\.declaration)
    var reached = all.filter { $0.keyword == .initializer }.map(\.tokens)
    var others = all.filter { !$0.isKeyEnum && $0.keyword != .extension && $0.name != facts.name.lastName }
    var next = 0
    while next < reached.count {
      let words = Set(reached[next].words)
      reached += others.filter { !words.isDisjoint(with: $0.names) && $0.keyword != .case }.map(\.tokens)
      others.removeAll { !words.isDisjoint(with: $0.names) }
      next += 1
    }
    return reached
  }
}
