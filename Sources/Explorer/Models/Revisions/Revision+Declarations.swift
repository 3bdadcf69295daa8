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

  /// Whether a property is of a type that another revision does not declare.
  package func hasAlone(typeOf property: Property, beside other: Revision) -> Bool {
    let names = Snippet(property.declaration.swiftType.description).dottedNames
    let spellings = names + names.compactMap { name in property.name.enclosingName.map { "\($0).\(name)" } }
    return spellings.contains { !lineage(of: $0).isEmpty && other.lineage(of: $0).isEmpty }
  }

  /// Whether the source of a type spells out a value, as a migration does with one that is no longer written.
  package func spells(_ value: String, in type: String) -> Bool {
    lineage(of: type).contains { facts in
      let code = Snippet(facts.source)
      return code.literals.contains { $0.text == value } || facts.keyCases[value] != nil
        || (facts.initializer != nil && code.contains { $0.isNumber && $0.text == value })
    }
  }
}
