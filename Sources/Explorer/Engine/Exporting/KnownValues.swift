import ExplorerCore
import Foundation

/// The secrets and names that a document has been seen to hold, so that they are found wherever else they stand.
struct KnownValues {
  /// Parts of names that say nothing of anyone, and that would be found all over a document.
  private static let commonWords: Set<String> = [
    "com", "org", "net", "www", "http", "https", "git", "github", "api", "the", "and", "for", "user", "users", "bearer",
    "true", "false", "null", "none",
  ]
  /// Shorter ones would be found by chance.
  private static let shortest: (word: Int, secret: Int) = (3, 4)
  /// A secret of this length is looked for inside words too.
  private static let anchorLength: Int = 8

  /// As HTML and as some JSON encoders write them.
  private static let escapes: [[(key: String, value: String)]] = [
    [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")],
    [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")],
    [("&", "\\u0026"), ("<", "\\u003c"), (">", "\\u003e")],
  ]

  private var secrets: Set<String> = []
  /// By the first bytes of the secrets, the longest first.
  private var lengths: [UInt32: [Int]] = [:]
  /// Rules out most places with no look-up.
  private var starts: [Bool] = Array(repeating: false, count: 1 << 16)
  private var words: Set<String> = []
  private var names: Set<String> = []
  /// Whether any secret could be written as a number.
  private(set) var hasNumbers: Bool = false

  mutating func learn(name: String) {
    let text = TextBytes(name)
    // Only such a name is looked up whole.
    if !Self.isPhrase(text), !names.insert(name).inserted { return }
    text.forEachWord(in: text.all) { range in
      guard range.count >= Self.shortest.word, case let word = text.text(range).lowercased(),
        !Self.commonWords.contains(word)
      else { return }
      words.insert(word)
    }
  }

  /// With the long words in it, as a token's parts are, and what it says if it is a user and a password in base64.
  mutating func learn(secret: String) {
    guard add(secret) else { return }
    let text = TextBytes(secret)
    if text.bytes.contains(UInt8(ascii: "%")), let plain = secret.removingPercentEncoding { add(plain) }
    if text.bytes.contains(where: { $0.isOne(of: "&<>\"'") }) {
      for escapes in Self.escapes {
        add(escapes.reduce(secret) { $0.replacingOccurrences(of: $1.key, with: $1.value) })
      }
    }
    text.forEachWord(in: text.all) { word in
      if word.count >= 12 || (word.count >= Self.anchorLength && text.bytes[word].contains(where: \.isDigit)) {
        add(text.text(word))
      }
    }
    guard text.count <= 200, text.count.isMultiple(of: 4), let data = Data(base64Encoded: secret),
      data.allSatisfy({ $0 >= .space && $0 < 0x7F }), let colon = data.firstIndex(of: .colon)
    else { return }
    add(String(decoding: data[(colon + 1)...], as: UTF8.self))
  }

  @discardableResult private mutating func add(_ secret: String) -> Bool {
    let text = TextBytes(secret)
    guard text.count >= Self.shortest.secret, !Self.commonWords.contains(secret), secrets.insert(secret).inserted else {
      return false
    }
    hasNumbers = hasNumbers || text.bytes.allSatisfy(\.isDigit)
    let start = Self.start(of: text, at: 0)
    starts[Self.slot(of: start)] = true
    if lengths[start]?.contains(text.count) != true {
      lengths[start] = (lengths[start, default: []] + [text.count]).sorted(by: >)
    }
    return true
  }

  private static func start(of text: TextBytes, at offset: Int) -> UInt32 {
    UInt32(text[offset]) | UInt32(text[offset + 1]) << 8 | UInt32(text[offset + 2]) << 16 | UInt32(text[offset + 3])
      << 24
  }

  private static func slot(of start: UInt32) -> Int { Int((start &* 0x9E37_79B1) >> 16) }

  func isSecret(_ text: String) -> Bool { secrets.contains(text) }

  func secrets(in text: TextBytes, within range: Range<Int>) -> [Range<Int>] {
    var (found, offset) = ([Range<Int>](), range.lowerBound)
    while !secrets.isEmpty, offset + Self.shortest.secret <= range.upperBound {
      let start = Self.start(of: text, at: offset)
      let length = (starts[Self.slot(of: start)] ? lengths[start] : nil)?.first { length in
        let standsAlone = !text[offset - 1].isAlphanumeric && !text[offset + length].isAlphanumeric
        return offset + length <= range.upperBound && (standsAlone || length >= Self.anchorLength)
          && secrets.contains(text.text(offset..<offset + length))
      }
      if let length { found.append(offset..<offset + length) }
      offset += length ?? 1
    }
    return found
  }

  /// A word or two may be an enum's raw value, as "rock" is beside a song called "Rock Pool".
  func mayHaveNames(_ text: TextBytes) -> Bool {
    !words.isEmpty && (Self.isPhrase(text) || names.contains(text.text(text.all)))
  }

  private static func isPhrase(_ text: TextBytes) -> Bool {
    text.bytes.count(where: { $0 == .space }) >= 2 || text.bytes.contains { $0.isOne(of: "/:.@=") }
  }

  func names(in text: TextBytes, within range: Range<Int>) -> [Range<Int>] {
    var found: [Range<Int>] = []
    text.forEachWord(in: range) { word in
      guard word.count >= Self.shortest.word else { return }
      let isLowered = text.bytes[word].allSatisfy { $0 < 0x80 && !$0.isCapital }
      if words.contains(isLowered ? text.text(word) : text.text(word).lowercased()) { found.append(word) }
    }
    return found
  }
}
