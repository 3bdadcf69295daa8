/// The mistakes in a `DateFormatter` pattern that parse most dates all the same.
package struct DatePattern: Codable, Equatable, Sendable {
  let written: String
  private(set) var mistakes: [String] = []
  private(set) var corrected: String = ""

  /// `hasZone` says whether the formatter is given a time zone.
  init(_ pattern: String, hasZone: Bool) {
    written = pattern
    let parts = Self.parts(of: pattern)
    let letters = Set(parts.filter { !$0.hasPrefix("'") }.compactMap(\.first))
    for (index, part) in parts.enumerated() {
      let before = parts[..<index].suffix(2).joined()
      let after = parts[(index + 1)...].first ?? ""
      let same = { (letter: Character) in String(repeating: letter, count: part.count) }
      switch part.first {
      case "h" where !letters.contains("a"):
        note(same("H"), "\(part) is the 12-hour clock, and the pattern has no am/pm marker")
      case "Y" where !letters.contains("w"):
        note(same("y"), "\(part) is the year of the week, which is wrong around New Year")
      case "D" where letters.contains("M") || corrected.contains("M"): note(same("d"), "\(part) is the day of the year")
      case "m" where !before.contains(":") && after != ":" && !letters.contains("M") && !letters.isDisjoint(with: "yY"):
        note(same("M"), "\(part) is minutes, not the month")
      case "M" where before.lowercased().hasSuffix("h:"): note(same("m"), "\(part) is the month, not minutes")
      case "s" where before.hasSuffix("s."): note(same("S"), "\(part) is seconds again, not their fraction")
      case "'" where part == "'Z'" && !hasZone && letters.isDisjoint(with: "XxZz"):
        note("XXXXX", "a quoted Z is only a letter, and the formatter has no time zone, so the time is read as local")
      default: corrected += part
      }
    }
  }

  package static func lacksZone(_ pattern: String) -> Bool {
    !parts(of: pattern).contains { part in part.first.map("XxZzOVv".contains) == true }
  }

  private mutating func note(_ replacement: String, _ mistake: String) {
    corrected += replacement
    mistakes.append("\(mistake); write \(replacement)")
  }

  /// Quoted text, and runs of one character.
  private static func parts(of pattern: String) -> [String] {
    var parts: [String] = []
    var isQuoted = false
    for character in pattern {
      if isQuoted || (character != "'" && parts.last?.last == character) {
        parts[parts.count - 1].append(character)
      } else {
        parts.append(String(character))
      }
      if character == "'" { isQuoted.toggle() }
    }
    return parts
  }
}
