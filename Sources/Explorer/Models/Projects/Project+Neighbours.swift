import ExplorerCore
import ExplorerSyntax

extension Project {
  /// The qualified names of what a type's declaration uses of the types around it, in whichever file that is declared.
  func neighbours(of name: String, declaredBy declaration: Declaration, at place: Place) -> [String] {
    guard let owner = name.enclosingName else { return [] }
    let own = Set(declaration.members.filter { $0.isStatic || $0.namesType }.flatMap(\.names))
    let words = Set(declaration.tokens.bareWords.map(\.name)).subtracting(own)
    let values =
      declaration.members.flatMap(\.storedProperties).compactMap(\.value)
      + declaration.members.flatMap(\.parameters).compactMap(\.defaultValue)
    let valueWords = Set(values.flatMap(\.bareWords).map(\.name)).subtracting(own)
    let typeWords = words.filter { $0.first?.isUppercase == true }
    // An inner one comes later, and so hides an outer one.
    let members = sequence(first: owner, next: \.enclosingName).reversed().flatMap { scope in
      let bases = lookUp(scope, at: place).flatMap(ancestors(of:))
      let aliases = place.module.aliases[scope.lastName, default: []].map(\.entry.name)
      let taken = (bases + aliases).flatMap { sharedMembers(of: $0, among: valueWords.union(typeWords), at: place) }
      return (taken + sharedMembers(of: scope, among: valueWords, at: place)).map { "\(scope).\($0)" }
    }
    let types = typeWords.compactMap { lookUp($0, within: name, at: place).first?.name }
    return members + types.filter { $0.enclosingName != nil && $0.enclosingName != name }
  }

  /// The static members and the nested types of a type that are among some words.
  private func sharedMembers(of type: String, among words: Set<String>, at place: Place) -> [String] {
    guard !words.isEmpty else { return [] }
    let modules = ([place.module] + imports(at: place)).uniqued()
    let extensions = modules.flatMap { $0.extensions[type.lastName, default: []] }
    let adding = extensions.filter { !words.isDisjoint(with: $0.entry.members) }
    let files = (lookUp(type, at: place).map(\.file) + adding.map(\.file)).uniqued()
    let parts = files.compactMap { try? $0.parsed() }.flatMap { $0.declarations(named: type) }
    return parts.flatMap(\.members).filter { $0.isStatic || $0.namesType }.flatMap(\.names).filter(words.contains)
  }
}
