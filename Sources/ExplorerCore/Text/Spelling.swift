/// Finds what the user, or a model's author, probably meant to type.
package enum Spelling {
  package static func nearest(to word: String, in candidates: some Sequence<String>) -> String? {
    let wanted = KeyName(word).scalars
    let tolerance = wanted.count < 3 ? 1 : max(2, wanted.count / 3) - (wanted.count < 5 ? 1 : 0)
    var best: (candidate: String, distance: Int)?
    var extended: String?
    for candidate in candidates where candidate != word {
      let other = KeyName(candidate).scalars
      if extended == nil, wanted.count >= 3, other.starts(with: wanted) { extended = candidate }
      guard abs(other.count - wanted.count) <= tolerance else { continue }
      let distance = distance(wanted, other)
      if distance <= tolerance, distance < max(wanted.count, 1), distance < best?.distance ?? .max {
        best = (candidate, distance)
      }
    }
    return best?.candidate ?? extended
  }

  /// Counts insertions, deletions, substitutions and swaps of neighbours.
  static func distance(_ first: [Unicode.Scalar], _ second: [Unicode.Scalar]) -> Int {
    guard first.count <= 100 else { return first == second ? 0 : .max }
    var twoAbove: [Int] = []
    var above = Array(0...second.count)
    for (i, one) in first.enumerated() {
      var row = [i + 1]
      for (j, other) in second.enumerated() {
        var cost = min(above[j + 1] + 1, row[j] + 1, above[j] + (one == other ? 0 : 1))
        if i > 0, j > 0, one == second[j - 1], first[i - 1] == other { cost = min(cost, twoAbove[j - 1] + 1) }
        row.append(cost)
      }
      twoAbove = above
      above = row
    }
    return above[second.count]
  }
}
