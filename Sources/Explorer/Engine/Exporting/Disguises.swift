import ExplorerCore
import ExplorerSyntax
import Foundation

/// Makes up values of the same form as real ones. Equal values get equal ones, so references still lead somewhere.
///
/// What is made depends on the order of the values and never on their content, so nothing can be worked back.
struct Disguises {
  private static let attemptLimit: Int = 20

  private var words: [String: String] = [:]
  private var foldedWords: [String: String] = [:]
  private var used: Set<String> = []
  private var emails: [String: String] = [:]
  private var hosts: [String: String] = [:]
  private var labels: [String: String] = [:]
  private var drawCount: Int = 0

  /// Keeps the length, the punctuation, and where there are digits, capitals and small letters.
  mutating func text(for text: String) -> String {
    let scheme = ["Bearer ", "Basic ", "Token "].first(where: text.hasPrefix) ?? ""
    let made = String(text.dropFirst(scheme.count)).replacingWords { word(for: $0) }
    // Base64 has no bits to spare before its padding.
    let padding = made.reversed().prefix { $0 == "=" }.count
    guard padding > 0, padding < made.count else { return scheme + made }
    return scheme + made.dropLast(padding + 1) + "A" + made.suffix(padding)
  }

  func known(word: String) -> String? { words[word] ?? foldedWords[word.lowercased()] }

  private mutating func word(for word: String) -> String {
    if let known = words[word] { return known }
    let isHexadecimal = word.allSatisfy(\.isHexDigit) && (word.contains(where: \.isNumber) || word.count <= 4)
    var made = word
    for _ in 0..<Self.attemptLimit where made == word || used.contains(made) {
      made = String(word.enumerated().map { character(like: $1, at: $0, of: word.count, isHexadecimal: isHexadecimal) })
    }
    words[word] = made
    foldedWords[word.lowercased()] = foldedWords[word.lowercased()] ?? made.lowercased()
    used.insert(made)
    return made
  }

  private mutating func character(like character: Character, at position: Int, of length: Int, isHexadecimal: Bool)
    -> Character
  {
    // A number in quotes must stay one, and fit the same integer type.
    if character == "0", position == 0 { return character }
    if character.isNumber { return pick(position > 0 ? "0123456789" : length > 2 ? "1" : "12345678") }
    let letter = pick(isHexadecimal ? "abcdef" : position % 2 == 0 ? "bdfgklmnprstvz" : "aeiou")
    return character.isUppercase ? Character(letter.uppercased()) : letter
  }

  private mutating func pick(_ choices: String) -> Character {
    drawCount += 1
    let draw = Array("\(drawCount) draws".utf8).stableHash >> 20
    return Array(choices)[Int(draw % UInt64(choices.count))]
  }

  /// With as many digits. A coordinate stays on the globe.
  mutating func number(for token: String, isCoordinate: Bool) -> String {
    let mantissa = token.prefix { $0 != "e" && $0 != "E" }
    var made = text(for: String(mantissa)) + token.dropFirst(mantissa.count)
    if isCoordinate, let whole = made.firstMatch(of: #/^-?([0-9]{3})/#)?.1 {
      made.replaceSubrange(whole.startIndex..<whole.endIndex, with: "10" + whole.suffix(1))
    }
    return made
  }

  /// The domain and the networks here are those that RFC 2606, 5737 and 3849 keep for examples.
  mutating func email(for address: String) -> String {
    let made = emails[address.lowercased()] ?? "user\(emails.count + 1)@example.com"
    emails[address.lowercased()] = made
    return made
  }

  mutating func host(for address: String) -> String {
    let number = hosts.count
    let made =
      address.contains(":") ? "2001:db8::" + String(number % 0xFFFF + 1, radix: 16) : "192.0.2.\(number % 254 + 1)"
    if hosts[address] == nil { hosts[address] = made }
    return hosts[address] ?? made
  }

  func date(for text: String, in format: DateFormat) -> String {
    guard let pattern = format.pattern else { return "1990-01-01" + text.dropFirst(10) }
    return DateFormatter.posix(pattern).string(from: Date(timeIntervalSince1970: Self.birthSeconds))
  }

  /// A date that keeps nothing of another but its form. Each `day` gives a different one.
  func date(for text: String, in format: DateFormat, day: Int) -> String {
    let date = Date(timeIntervalSince1970: Self.birthSeconds + Double(day) * 86_400)
    if let pattern = format.pattern { return DateFormatter.posix(pattern).string(from: date) }
    return String(date.iso8601Text.prefix(10)) + String(text.dropFirst(10).map { $0.isNumber ? "0" : $0 })
  }

  /// A short word for a text of any length.
  mutating func word(standingFor text: String) -> String {
    let made = labels[text] ?? "item\(labels.count + 1)"
    labels[text] = made
    return made
  }

  /// The start of 1990.
  private static let birthSeconds: Double = 631_152_000
}

extension String {
  /// Changes each run of letters and digits.
  func replacingWords(_ change: (String) -> String) -> String {
    var result = ""
    var word = ""
    for character in self {
      guard !character.isLetter, !character.isNumber else {
        word.append(character)
        continue
      }
      result += (word.isEmpty ? "" : change(word)) + String(character)
      word = ""
    }
    return result + (word.isEmpty ? "" : change(word))
  }
}
