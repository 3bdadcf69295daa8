import ExplorerCore
import ExplorerSyntax
import Foundation

/// Makes up values of the same form as real ones. Equal values get equal ones, so references still lead somewhere.
///
/// What is made depends on the order of the values and never on their content, so nothing can be worked back.
struct Disguises {
  private static let attemptLimit: Int = 20

  private static let schemes: [String] = ["Bearer ", "Basic ", "Token ", "https://", "http://"]

  /// By their lower case, so that a name is the same in a URL.
  private var words: [String: [UInt8]] = [:]
  private var used: Set<[UInt8]> = []
  private var emails: [String: String] = [:]
  private var hosts: [String: String] = [:]
  private var labels: [String: String] = [:]
  private var formatters: [String: DateFormatter] = [:]
  private var drawCount: UInt64 = 0

  /// The start of a value that says only what sort it is.
  static func scheme(of text: String) -> String {
    guard text.utf8.first?.isOne(of: "BTh") == true else { return "" }
    return schemes.first { text.utf8.starts(with: $0.utf8) } ?? ""
  }

  /// Keeps the length, the punctuation, and where there are digits, capitals and small letters.
  mutating func text(for given: String) -> String {
    let text = TextBytes(given)
    var (made, offset) = ([UInt8](), 0)
    made.reserveCapacity(text.count)
    // One group of a UUID may have no digit.
    let isUUID = text.count == 36 && UUID(uuidString: given) != nil
    text.forEachWord(in: Self.scheme(of: given).utf8.count..<text.count) { range in
      made += text.bytes[offset..<range.lowerBound]
      append(wordFor: text.text(range), isHexadecimal: isUUID, to: &made)
      offset = range.upperBound
    }
    made += text.bytes[offset...]
    // Base64 has no bits to spare before its padding.
    if made.last == UInt8(ascii: "="), let last = made.lastIndex(where: { $0 != UInt8(ascii: "=") }), made[last] < 0x80
    {
      made[last] = UInt8(ascii: "A")
    }
    return String(decoding: made, as: UTF8.self)
  }

  private mutating func append(wordFor word: String, isHexadecimal: Bool, to made: inout [UInt8]) {
    let isASCII = word.utf8.allSatisfy { $0 < 0x80 }
    let signs =
      isASCII
      ? Array(word.utf8) : word.map { $0.asciiValue ?? UInt8(ascii: $0.isNumber ? "1" : $0.isUppercase ? "X" : "x") }
    let key = isASCII && !signs.contains(where: \.isCapital) ? word : word.lowercased()
    let known = words[key].flatMap {
      $0.count == signs.count && (!isHexadecimal || $0.allSatisfy(\.isHexadecimal)) ? $0 : nil
    }
    let lowered = known ?? newWord(for: key, like: signs.map { $0 | 0x20 }, isHexadecimal: isHexadecimal)
    for (own, sign) in zip(lowered, signs) { made.append(sign.isCapital ? own & ~0x20 : own) }
  }

  private mutating func newWord(for key: String, like signs: [UInt8], isHexadecimal isKnown: Bool) -> [UInt8] {
    let isHexadecimal =
      signs.allSatisfy(\.isHexadecimal) && (isKnown || signs.contains(where: \.isDigit) || signs.count <= 4)
    var made = signs
    for _ in 0..<Self.attemptLimit where made == signs || used.contains(made) {
      for position in signs.indices {
        made[position] = sign(like: signs[position], at: position, of: signs.count, isHexadecimal: isHexadecimal)
      }
    }
    words[key] = made
    used.insert(made)
    return made
  }

  private mutating func sign(like sign: UInt8, at position: Int, of length: Int, isHexadecimal: Bool) -> UInt8 {
    // A number in quotes must stay one, and fit the same integer type.
    if sign == .digitZero, position == 0 { return sign }
    if sign.isDigit { return pick(position > 0 ? "0123456789" : length > 2 ? "11" : "12345678") }
    return pick(isHexadecimal ? "abcdef" : position % 2 == 0 ? "bdfgklmnprstvz" : "aeiou")
  }

  private mutating func pick(_ choices: StaticString) -> UInt8 {
    drawCount += 1
    let spread = drawCount &* 0x9E37_79B9_7F4A_7C15
    let draw = ((spread ^ spread >> 31) &* 0xBF58_476D_1CE4_E5B9) >> 32
    return choices.utf8Start[Int(draw) % choices.utf8CodeUnitCount]
  }

  /// With as many digits. A coordinate stays on the globe.
  mutating func number(for token: String, isCoordinate: Bool) -> String {
    let mantissa = token.prefix { $0 != "e" && $0 != "E" }
    var made = text(for: String(mantissa)) + token.dropFirst(mantissa.count)
    if isCoordinate, case let whole = made.drop(while: { $0 == "-" }).prefix(3), whole.utf8.count(where: \.isDigit) == 3
    {
      made.replaceSubrange(whole.startIndex..<whole.endIndex, with: "10" + whole.suffix(1))
    }
    return made
  }

  /// The domain and the networks here are those that RFC 2606, 5737 and 3849 keep for examples.
  mutating func email(for address: String) -> String {
    let key = address.lowercased()
    let made = emails[key] ?? "user\(emails.count + 1)@example.com"
    emails[key] = made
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
  mutating func date(for text: String, in format: DateFormat, day: Int) -> String {
    let date = Date(timeIntervalSince1970: Self.birthSeconds + Double(day) * 86_400)
    if let pattern = format.pattern {
      let formatter = formatters[pattern] ?? DateFormatter.posix(pattern)
      formatters[pattern] = formatter
      return formatter.string(from: date)
    }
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
