import ExplorerCore
import ExplorerSyntax

extension Project {
  /// The qualified names of what a type's declaration uses of the types around it, in whichever file that is declared.
  func neighbours(of name: String, declaredBy declaration: Declaration, at place: Place) -> [String] {
    guard let owner = name.enclosingName else { return [] }
    let words = declaration.tokens.bareWords.map(\.name).uniqued()
    let types = words.compactMap { lookUp($0, within: name, at: place).first?.name }
    let values =
      declaration.members.flatMap(\.storedProperties).compactMap(\.value)
      + declaration.members.flatMap(\.parameters).compactMap(\.defaultValue)
    let own = Set(declaration.members.filter(\.isStatic).flatMap(\.names))
    let valueWords = Set(values.flatMap(\.bareWords).map(\.name)).subtracting(own)
    // An inner one comes later, and so hides an outer one.
    let scopes = valueWords.isEmpty ? [] : sequence(first: owner, next: \.enclosingName).reversed()
    let statics = scopes.flatMap { scope in
      let bases = lookUp(scope, at: place).flatMap(ancestors(of:))
      let aliases = place.module.aliases[scope.lastName, default: []].map(\.entry.name)
      return ([scope] + bases + aliases).flatMap { staticMembers(of: $0, among: valueWords, at: place) }.map {
        "\(scope).\($0)"
      }
    }
    return statics + types.filter { $0.enclosingName != nil && $0.enclosingName != name }
  }

  private func staticMembers(of scope: String, among words: Set<String>, at place: Place) -> [String] {
    let modules = ([place.module] + imports(at: place)).uniqued()
    let extending = modules.flatMap { $0.extensions[scope.lastName, default: []] }
    let files =
      lookUp(scope, at: place).map(\.file) + extending.filter { !words.isDisjoint(with: $0.entry.members) }.map(\.file)
    let members = files.uniqued().compactMap { try? $0.parsed() }.flatMap { $0.declarations(named: scope) }.flatMap(
      \.members)
    return members.filter(\.isStatic).flatMap(\.names).filter(words.contains)
  }
}
