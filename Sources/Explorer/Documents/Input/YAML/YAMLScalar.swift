import ExplorerCore

/// A scalar, typed as YAML 1.2 does it: `yes`, `no` and dates stay strings.
struct YAMLScalar {
  private static let words: [String: String] = {
    let spellings = [
      "null": ["", "~", "null", "Null", "NULL"], "true": ["true", "True", "TRUE"],
      "false": ["false", "False", "FALSE"],
      "Infinity": [".inf", ".Inf", ".INF", "+.inf"], "-Infinity": ["-.inf", "-.Inf", "-.INF"],
      "NaN": [".nan", ".NaN", ".NAN"],
    ]
    return Dictionary(uniqueKeysWithValues: spellings.flatMap { json, texts in texts.map { ($0, json) } })
  }()
  private static let typedTags: Set<String> = Set(["null", "bool", "int", "float"].map { "tag:yaml.org,2002:" + $0 })

  let text: String
  /// Whether its text decides its type.
  private let isTyped: Bool

  init(_ text: String, isPlain: Bool, tag: String?) {
    self.text = text
    isTyped = tag.map(Self.typedTags.contains) ?? isPlain
  }

  var isMergeKey: Bool { isTyped && text == "<<" }

  var json: String { (isTyped ? (text.utf8.count <= 5 ? Self.words[text] : nil) ?? number : nil) ?? text.quoted }

  /// JSON has no plus sign, leading zero, bare point or other base.
  private var number: String? {
    guard let first = text.utf8.first, first.isDigit || "+-.".utf8.contains(first) else { return nil }
    if let radix = ["0x": 16, "0o": 8][text.prefix(2)] {
      return UInt64(text.dropFirst(2), radix: radix).map(String.init)
    }
    var rest = text.utf8.dropFirst("+-".utf8.contains(first) ? 1 : 0)
    let digits = {
      let found = rest.prefix(while: \.isDigit)
      rest = rest.dropFirst(found.count)
      return String(decoding: found, as: UTF8.self)
    }
    let whole = digits()
    let hasPoint = rest.first == .dot
    if hasPoint { rest = rest.dropFirst() }
    let fraction = digits()
    let exponent = String(decoding: rest, as: UTF8.self)
    guard !(whole + fraction).isEmpty,
      exponent.isEmpty || (exponent.prefix(1).lowercased() == "e" && Int(exponent.dropFirst()) != nil)
    else { return nil }
    let significant = String(whole.drop { $0 == "0" })
    let sign = text.hasPrefix("-") ? "-" : ""
    let decimals = hasPoint ? "." + (fraction.isEmpty ? "0" : fraction) : ""
    return "\(sign)\(significant.isEmpty ? "0" : significant)\(decimals)\(exponent)"
  }
}
