/// Finds what the user, or a model's author, probably meant to type.
package enum Spelling {
  package static func nearest(to word: String, in candidates: some Sequence<String>) -> String? {
    let wanted = skeleton(word)
    let tolerance = wanted.count < 3 ? 1 : max(2, wanted.count / 3) - (wanted.count < 5 ? 1 : 0)
    var best: (candidate: String, distance: Int)?
    var extended: String?
    for candidate in candidates where candidate != word {
      let other = skeleton(candidate)
      if extended == nil, wanted.count >= 3, other.starts(with: wanted) { extended = candidate }
      guard abs(other.count - wanted.count) <= tolerance else { continue }
      let distance = distance(wanted, other)
      if distance <= tolerance, distance < max(wanted.count, 1), distance < best?.distance ?? .max {
        best = (candidate, distance)
      }
    }
    return best?.candidate ?? extended
  }

  /// Whether two keys differ only in letter case and separators.
  package static func isSameWord(_ first: String, _ second: String) -> Bool {
    skeleton(first) == skeleton(second)
  }

  /// Whether two keys are so close that one is almost surely a slip for the other.
  ///
  /// This is stricter than `nearest`, because it raises warnings: `line1` and `line2`, or `date` and `rate`, are
  /// different keys.
  static func isSlip(_ first: String, for second: String) -> Bool {
    let one = skeleton(first)
    let other = skeleton(second)
    if one == other { return true }
    let isDigit = { (scalar: Unicode.Scalar) in ("0"..."9").contains(scalar) }
    guard one.filter(isDigit) == other.filter(isDigit), one.first == other.first else { return false }
    if min(one.count, other.count) >= 3, one + ["s"] == other || other + ["s"] == one { return true }
    guard min(one.count, other.count) >= 4, abs(one.count - other.count) <= 1, distance(one, other) == 1 else {
      return false
    }
    let isSubstitution = one.count == other.count && one.sorted() != other.sorted()
    return !isSubstitution || (one.count >= 7 && one.last == other.last)
  }

  /// Whether a key is a name with what no identifier can have: `@type`, `01. symbol`, `change %` or `3d`.
  static func isPunctuated(_ key: String, for name: String) -> Bool {
    guard !SwiftName.isIdentifier(key) else { return false }
    let plain = { (text: Substring) in text.lowercased().filter { $0.isLetter || $0.isNumber } }
    let wanted = plain(name[...])
    let number = key.prefix(while: \.isNumber)
    let rest = plain(key.dropFirst(number.count))
    let words = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    var spellings = [number + rest, rest + number, plain(key.replacing("%", with: "percent")[...])]
    if !number.isEmpty, key.dropFirst(number.count).first?.isLetter == false { spellings.append(rest) }
    if let word = Int(number).flatMap({ words.indices.contains($0) ? words[$0] : nil }), !rest.isEmpty,
      wanted.hasPrefix(word + rest)
    {
      return true
    }
    return !wanted.isEmpty && spellings.contains(wanted)
  }

  private static func skeleton(_ word: String) -> [Unicode.Scalar] {
    word.lowercased().unicodeScalars.filter { $0 != "_" && $0 != "-" && $0 != " " }
  }

  /// Counts insertions, deletions, substitutions and swaps of neighbours.
  private static func distance(_ first: [Unicode.Scalar], _ second: [Unicode.Scalar]) -> Int {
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
