/// The variables of a manifest at one point of it.
struct ManifestScope {
  /// The globals come first.
  private var levels: [[String: ManifestValue]] = [[:]]

  subscript(name: String) -> ManifestValue? { levels.last { $0[name] != nil }?[name] }

  mutating func declare(_ name: String, as value: ManifestValue) { levels[levels.count - 1][name] = value }

  /// Returns whether there is such a variable.
  mutating func assign(_ value: ManifestValue, to name: String) -> Bool {
    guard let level = levels.lastIndex(where: { $0[name] != nil }) else { return false }
    levels[level][name] = value
    return true
  }

  mutating func enter(with variables: [String: ManifestValue]) { levels.append(variables) }

  mutating func leave() { levels.removeLast() }
}
