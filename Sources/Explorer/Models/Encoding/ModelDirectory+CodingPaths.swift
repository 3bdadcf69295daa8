import ExplorerCore

extension ModelDirectory {
  /// The properties that a coding path may end in, as far as the declarations show. No code is run.
  package func encodedProperties(at path: JSONPath, areFloating: Bool) throws -> [(
    qualifiedName: String, location: SourceLocation
  )] {
    let keys = path.steps.compactMap(\.key)
    guard let first = keys.first else { return [] }
    let files = project.ownModules.flatMap(\.files).filter { $0.mayContain(first) }
    let roots = types(in: Set(files)).filter { conforms($0, to: "Encodable") }.sorted { $0.name < $1.name }
    return try roots.flatMap { try properties(at: keys[...], of: $0, areFloating: areFloating) }.uniqued(
      by: \.qualifiedName)
  }

  private func properties(at keys: ArraySlice<String>, of type: DeclaredType, areFloating: Bool) throws -> [(
    qualifiedName: String, location: SourceLocation
  )] {
    guard let key = keys.first else { return [] }
    let facts = try facts(of: type)
    let keyCase = facts.caseName(forKey: key)
    let write = facts.encoding?.writes.first { $0.keyCase != nil && $0.keyCase == keyCase }
    let declaration = facts.properties.first { $0.name == write?.property } ?? facts.property(forKey: key)
    guard let name = declaration?.name ?? write?.keyCase else { return [] }
    let declared = declaration.map { SourceLocation(file: facts.location.file, line: $0.line) }
    let own = [
      (qualifiedName: "\(type.name).\(name)", location: write?.method.part.location ?? declared ?? facts.location)
    ]
    let isExact = declaration?.swiftType.leaves.allSatisfy {
      ["String", "Bool"].contains($0) || $0.wholeMatch(of: #/U?Int[0-9]*/#) != nil
    }
    guard keys.count > 1 else { return areFloating && isExact == true && facts.encoding == nil ? [] : own }
    guard let held = declaration?.swiftType else { return [] }
    // A dictionary's key is in the path too.
    let isDictionary = if case .dictionary = held.unwrapped { true } else { false }
    let rest = keys.dropFirst(isDictionary ? 2 : 1)
    guard !rest.isEmpty else { return own }
    return try held.leaves.flatMap { project.lookUp($0, within: type.name, at: type.place) }.flatMap {
      try properties(at: rest, of: $0, areFloating: areFloating)
    }
  }
}
