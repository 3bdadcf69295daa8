/// A key or a name, whatever its letter case and separators: `user_id`, `userId` and `User-ID` are equal.
package struct KeyName: Hashable, Sendable, ExpressibleByStringLiteral {
  let scalars: [Unicode.Scalar]

  package init(_ key: some StringProtocol) {
    scalars = key.lowercased().unicodeScalars.filter { $0 != "_" && $0 != "-" && $0 != " " }
  }

  /// Also without what no identifier can have, so that `$date` is `date`.
  init(bare key: some StringProtocol) { self.init(String(key.filter { $0.isLetter || $0.isNumber })) }

  package init(stringLiteral key: String) { self.init(key) }

  package var text: String { String(String.UnicodeScalarView(scalars)) }

  /// Whether it is so close to another that one is almost surely a slip for the other.
  ///
  /// This is stricter than `Spelling.nearest`, because it raises warnings: `line1` and `line2`, or `date` and `rate`,
  /// are different keys.
  package func isSlip(for wanted: KeyName) -> Bool {
    let one = scalars
    let other = wanted.scalars
    if one == other { return true }
    let isDigit = { (scalar: Unicode.Scalar) in ("0"..."9").contains(scalar) }
    guard one.filter(isDigit) == other.filter(isDigit), one.first == other.first else { return false }
    let length = min(one.count, other.count)
    if length >= 3, differsInNumber(from: wanted) { return true }
    guard length >= 4, abs(one.count - other.count) <= 1, Spelling.distance(one, other) == 1 else { return false }
    let isSubstitution = one.count == other.count && one.sorted() != other.sorted()
    return !isSubstitution || (one.count >= 7 && one.last == other.last)
  }

  /// Whether one is the other's plural.
  package func differsInNumber(from other: KeyName) -> Bool {
    scalars + ["s"] == other.scalars || other.scalars + ["s"] == scalars
  }

  /// Whether a key is a name with what no identifier can have: `@type`, `01. symbol`, `change %` or `3d`.
  static func isPunctuated(_ key: String, for name: String) -> Bool {
    guard !SwiftName.isIdentifier(key) else { return false }
    let wanted = KeyName(bare: name).text
    let number = String(key.prefix(while: \.isNumber))
    let rest = KeyName(bare: key.dropFirst(number.count)).text
    let words = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    if let digit = Int(number), words.indices.contains(digit), !rest.isEmpty, wanted.hasPrefix(words[digit] + rest) {
      return true
    }
    var spellings = [number + rest, rest + number, KeyName(bare: key.replacing("%", with: "percent")).text]
    if !number.isEmpty, key.dropFirst(number.count).first?.isLetter == false { spellings.append(rest) }
    return !wanted.isEmpty && spellings.contains(wanted)
  }
}
