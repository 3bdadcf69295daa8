import ExplorerCore
import Foundation

/// What a column of strings holds.
package struct StringSummary {
  package enum Format: Hashable {
    case date(DateFormat)
    case url, uuid, number, json, empty
  }

  /// How many strings have each format, in order of first appearance.
  package private(set) var formats: [(format: Format, count: Int)] = []
  /// Each different string with its count, unless there are too many for them to be a set of choices.
  package private(set) var values: [(text: String, count: Int)]? = []
  /// The first string that has no format, and the first that is not empty.
  package private(set) var firstPlain: Node?
  package private(set) var example: Node?
  package let count: Int

  private static let valueLimit: Int = 24

  init(_ nodes: [Node], in document: Document, recogniser: DateRecogniser, activity: Activity) throws(Interrupted) {
    count = nodes.count
    var lastDate: DateTemplate?
    var previous: UnsafeBufferPointer<UInt8>?
    for node in Prefetching(nodes, in: document) {
      if values?.count == 1, let previous, document.plainKey(node, equals: previous) {
        values?[0].count += 1
      } else if values != nil {
        tally(document.text(at: node))
        previous = document.unescapedBytes(at: node)
      }
      let first = document.bytes[document.offset(of: node) + 1]
      if example == nil, !document.text(at: node).isEmpty { example = node }
      // Most text starts with a letter and has no digit or colon early on, and is passed over without a String.
      let head = UnsafeBufferPointer(start: document.bytes + document.offset(of: node) + 1, count: 10)
      var format: Format?
      if let lastDate, let bytes = document.unescapedBytes(at: node), lastDate.surelyFits(bytes) {
        format = .date(lastDate.format)
      } else if !(first.isLetter || first >= 0x80) || Self.mayHaveFormat(head) {
        try activity.check()
        let text = document.text(at: node)
        format = Self.format(of: text, recogniser: recogniser, preferring: lastDate?.format)
        if case .date(let date) = format { lastDate = DateTemplate(text, format: date) }
      }
      guard let format else {
        firstPlain = firstPlain ?? node
        continue
      }
      if let position = formats.firstIndex(where: { $0.format == format }) {
        formats[position].count += 1
      } else {
        formats.append((format, 1))
      }
    }
  }

  /// For text that starts with a letter: a URL, a UUID, or a date that starts with a day's or a month's name.
  @inline(__always) private static func mayHaveFormat(_ head: UnsafeBufferPointer<UInt8>) -> Bool {
    head[4] == .colon || head[5] == .colon || head[8] == .minus
      || (head[0] < 0x60 && (head[3] == .comma || head.contains(where: \.isDigit)))
  }

  private mutating func tally(_ text: String) {
    if let position = values?.firstIndex(where: { $0.text == text }) {
      values?[position].count += 1
    } else if values?.count == Self.valueLimit || text.utf8.count > 40 {
      values = nil
    } else {
      values?.append((text, 1))
    }
  }

  private static func format(of text: String, recogniser: DateRecogniser, preferring last: DateFormat?) -> Format? {
    guard let first = text.utf8.first else { return .empty }
    if first.isDigit || first == .minus, NumberLiteral(text) != nil { return .number }
    if text.hasPrefix("http://") || text.hasPrefix("https://") {
      return text.utf8.allSatisfy({ $0 > .space && $0 < 0x7F }) && URL(string: text)?.absoluteString == text
        ? .url : nil
    }
    if text.utf8.count == 36, UUID(uuidString: text) != nil { return .uuid }
    if first == .openBrace || first == .openBracket {
      return Document(json: text)?.irregularities.isEmpty == true ? .json : nil
    }
    let dates = recogniser.formats(of: text)
    return (dates.first { $0 == last } ?? dates.first).map(Format.date)
  }

  package func count(of format: Format) -> Int { formats.first { $0.format == format }?.count ?? 0 }

  package var dateFormats: [DateFormat] {
    formats.compactMap { if case .date(let format) = $0.format { format } else { nil } }
  }
}

/// What a column of numbers holds.
package struct NumberSummary {
  package private(set) var least: (value: Double, node: Node)?
  package private(set) var greatest: (value: Double, node: Node)?
  /// How many are written with a fraction or an exponent, and the first.
  package private(set) var realCount: Int = 0
  package private(set) var firstReal: Node?
  /// Whether some integer does not fit `Int`.
  package private(set) var hasLargeInteger: Bool = false
  /// The numbers that are neither short nor plain, for a closer look.
  package private(set) var unusual: [Node] = []

  init(_ nodes: [Node], in document: Document) {
    for node in Prefetching(nodes, in: document) {
      var value = document.shortInteger(at: node).map(Double.init)
      if value == nil {
        let short = document.shortReal(at: node)
        let token = document.token(at: node)
        if short == nil { unusual.append(node) }
        if token.dropFirst().allSatisfy(\.isDigit), token[0].isDigit || token[0] == .minus {
          hasLargeInteger = hasLargeInteger || Int(document.tokenText(at: node)) == nil
        } else {
          realCount = realCount + 1
          firstReal = firstReal ?? node
        }
        value = short ?? Double(document.tokenText(at: node))
      }
      guard let value, !value.isNaN else { continue }
      if abs(value) >= 0x1p53, unusual.last != node { unusual.append(node) }
      if value < least?.value ?? .infinity || least == nil { least = (value, node) }
      if value > greatest?.value ?? -.infinity || greatest == nil { greatest = (value, node) }
    }
  }

  /// The format in which all of them are dates of our time, if the key suggests a date too.
  package func dateFormat(forKey key: String) -> DateFormat? {
    let words = SwiftName.words(in: key).map { $0.lowercased() }
    let suggestsDate =
      words.last == "at"
      || !Set(words).isDisjoint(with: [
        "time", "timestamp", "date", "created", "updated", "modified", "expires", "ts", "epoch", "dt",
      ])
    guard suggestsDate, words.last != "id", Set(words).isDisjoint(with: ["total", "duration", "elapsed", "cpu"]),
      let low = least?.value, let high = greatest?.value, low > 9e8,
      let format = Plausibility.likelyFormat(of: low)
    else { return nil }
    return Plausibility.likelyFormat(of: high) == format ? format : nil
  }
}
