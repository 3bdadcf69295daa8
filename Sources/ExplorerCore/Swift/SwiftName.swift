/// Turning a document's keys into Swift identifiers.
package enum SwiftName {
  package static let keywords: Set<String> = Set(
    """
    associatedtype class deinit enum extension fileprivate func import init inout internal let operator private \
    precedencegroup protocol public rethrows static struct subscript typealias var break case catch continue default \
    defer do else fallthrough for guard if in repeat return throw switch where while Any as await false is nil self \
    Self super throws true try
    """.split(separator: " ").map(String.init))

  /// Names that mean something else after a dot, even in backticks.
  package static let unusableMembers: Set<String> = ["self", "Self", "init", "Type", "Protocol", "_"]

  private static let acronyms: Set<String> = [
    "id", "url", "uri", "uuid", "api", "html", "http", "https", "json", "xml", "ip", "sku", "isbn", "pdf", "gps", "ssl",
    "utc", "css", "sms", "ssh", "svn", "guid", "rss", "dns", "sha",
  ]

  private static func isNameScalar(_ scalar: Unicode.Scalar) -> Bool {
    if scalar.isASCII { return scalar.properties.isAlphabetic || ("0"..."9").contains(scalar) }
    return scalar.properties.isXIDContinue && !scalar.properties.isDefaultIgnorableCodePoint
      && scalar.properties.generalCategory != .connectorPunctuation && scalar.value > 0xBF
  }

  package static func isIdentifier(_ text: String) -> Bool {
    guard let first = text.unicodeScalars.first, first == "_" || first.properties.isXIDStart else { return false }
    return text.unicodeScalars.allSatisfy { $0 == "_" || isNameScalar($0) }
  }

  /// Splits at separators and at changes of case: `imageURL_2x` gives image, URL and 2x.
  package static func words(in key: String) -> [String] {
    let scalars = Array(key.unicodeScalars.prefix(120))
    var words: [String] = []
    var startsWord = true
    for (index, scalar) in scalars.enumerated() {
      guard isNameScalar(scalar) else {
        startsWord = true
        continue
      }
      if scalar.properties.isUppercase, index > 0 {
        let after = scalars[(index + 1)...].prefix { $0.properties.isLowercase }
        // The s of "IDs" is a plural, not the start of a word.
        startsWord = startsWord || !scalars[index - 1].properties.isUppercase || (!after.isEmpty && after != ["s"])
      }
      if startsWord { words.append("") }
      words[words.count - 1].unicodeScalars.append(scalar)
      startsWord = false
    }
    return words
  }

  /// The same in lower case, and in no order.
  package static func wordSet(of name: String) -> Set<String> { Set(words(in: name).map { $0.lowercased() }) }

  /// `image_url` as `imageURL`. The result may be a keyword: see `escaped`.
  package static func property(for key: String, fallback: String = "value") -> String {
    let words = words(in: key)
    return identifier((words.first?.lowercased() ?? fallback) + words.dropFirst().map(capitalised).joined())
  }

  /// `image_url` as `ImageURL`.
  package static func type(for key: String, fallback: String = "Value") -> String {
    let name = words(in: key).map(capitalised).joined()
    return identifier(name.unicodeScalars.first?.properties.isXIDStart == true ? name : fallback + name)
  }

  package static func escaped(_ name: String) -> String { keywords.contains(name) ? "`\(name)`" : name }

  private static func capitalised(_ word: String) -> String {
    let lower = word.lowercased()
    if acronyms.contains(lower) { return word.uppercased() }
    if lower.hasSuffix("s"), acronyms.contains(String(lower.dropLast())) { return word.dropLast().uppercased() + "s" }
    return lower.uppercasedFirst
  }

  /// Changing case can produce scalars that an identifier may not have.
  private static func identifier(_ text: String) -> String {
    let name = String(String.UnicodeScalarView(text.unicodeScalars.filter(isNameScalar)))
    return isIdentifier(name) ? name : "_" + (name.isEmpty ? "value" : name)
  }
}
