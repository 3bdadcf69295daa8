import ExplorerCore
import ExplorerSyntax

/// The protocols that any module gives a type, and what they make of its properties with no word from the compiler.
struct Conformances {
  /// The requirements with a default that the protocols of Foundation have.
  private static let systemDefaults: [String: [String]] = [
    "LocalizedError": ["errorDescription", "failureReason", "recoverySuggestion", "helpAnchor"],
    "CustomNSError": ["errorCode", "errorUserInfo"],
  ]
  /// The associated types of the standard library that a stored property decides.
  private static let systemAssociatedTypes: [String: (property: String, name: String)] = [
    "Identifiable": ("id", "ID"), "RawRepresentable": ("rawValue", "RawValue"), "OptionSet": ("rawValue", "RawValue"),
  ]

  /// Those that give the type, an alias of it or a subclass some protocols.
  let declarations: [TypeReach.Member]
  private let type: DeclaredType
  /// The last names of its protocols and superclasses.
  private let ancestors: Set<String>
  /// The project's protocols among those, and their extensions.
  private let protocols: [(declaration: Declaration, file: SwiftFile)]

  init(in reach: TypeReach) throws {
    let project = reach.directory.project
    type = reach.type
    declarations = try Self.declarations(in: reach)
    let ancestors = declarations.reduce(project.ancestors(of: type)) { all, member in
      let names = member.declaration.inherited.map(\.name)
      return all.union(project.ancestors(through: names, within: member.owner, at: member.place))
    }
    self.ancestors = ancestors
    let files = reach.visibleFiles
    protocols = try files.filter { $0.summary.entries.contains { ancestors.contains($0.name) } }.flatMap { source in
      let file = try source.parsed()
      return file.declarations.filter { ancestors.contains($0.name) }.map { ($0, file) }
    }
  }

  private static func declarations(in reach: TypeReach) throws -> [TypeReach.Member] {
    let project = reach.directory.project
    return try reach.places.flatMap { place in
      let conforming = place.file.summary.entries.filter { entry in
        guard entry.keyword != .typealias, !entry.inherited.isEmpty, reach.ownNames.contains(entry.name.lastName) else {
          return false
        }
        // `Receipt.Order`, or another module's own `Order`, has only the name.
        let meant = project.lookUp(entry.name, at: place).compactMap(project.underlying)
        return meant.isEmpty
          || meant.contains { $0.isSame(as: reach.type) || $0.name.lastName != reach.type.name.lastName }
      }
      return try conforming.map(\.name).uniqued().flatMap { name in
        try place.file.parsed().declarations(named: name).filter { !$0.inherited.isEmpty }.map {
          (place, name.enclosingName, $0)
        }
      }
    }
  }

  /// Generic code has the property's type by such a name, as `T.ID`, and need never name the property or its type.
  func associatedTypes(decidedBy property: String) -> [String] {
    let system = ancestors.sorted().compactMap { Self.systemAssociatedTypes[$0] }
    let own = protocols.flatMap { outer, _ in
      let associated = outer.members.filter { $0.keyword == .associatedtype }.map(\.name)
      let required = outer.members.flatMap(\.bindings).filter { $0.name == property }
      return required.flatMap { $0.type?.tokens.words ?? [] }.filter(associated.contains)
    }
    return (system.filter { $0.property == property }.map(\.name) + own).uniqued()
  }

  /// Whether an associated type is known to follow from another property.
  func isDecidedByAnother(_ name: String, than property: String) -> Bool {
    Self.systemAssociatedTypes.values.contains { $0.name == name && $0.property != property }
      && !associatedTypes(decidedBy: property).contains(name)
  }

  /// The requirements that a property meets, and that a default would meet in its place.
  func defaultedRequirements(named name: String) -> [SourceLocation] {
    if ancestors.contains(where: { Self.systemDefaults[$0]?.contains(name) == true }) { return [type.location] }
    let declaring = protocols.flatMap { outer, file in
      outer.members.filter { $0.isVariable && $0.names.contains(name) }.map {
        (keyword: outer.keyword, location: file.location(of: $0.keywordToken))
      }
    }
    guard declaring.contains(where: { $0.keyword == .extension }) else { return [] }
    return declaring.filter { $0.keyword == .protocol }.map(\.location)
  }
}
