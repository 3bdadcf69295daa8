import ExplorerCore
import Foundation

/// A `DecodingError` or an `EncodingError` as an app or a debugger printed it.
package struct PastedError: Equatable {
  /// As `print` and the debugger write it. Without its colon it may be a key of the path.
  private static let pathLabels: [String] = ["codingPath:", "codingPath :"]
  private static let descriptionLabels: [String] = ["debugDescription:", "debugDescription :", "Debug description: "]

  package var kind: FaultKind
  package var codingPath: [JSONPath.Step] = []
  package var key: String?
  /// The type of `typeMismatch` and `valueNotFound`, without its module.
  package var type: String?
  /// From the debug description on.
  package var explanation: String = ""
  /// Whether the text is only a `localizedDescription`, which has no path.
  package var isLocalized: Bool = false

  init(kind: FaultKind) {
    self.kind = kind
  }

  package init?(_ pasted: String) {
    // Logs and the debugger escape the quotes once more, and Foundation's own apostrophe is a curly one.
    let isEscaped = pasted.contains("stringValue: \\\"") && !pasted.contains("stringValue: \"")
    let text = (isEscaped ? pasted.replacing("\\\"", with: "\"").replacing("\\'", with: "'") : pasted).replacing(
      "’", with: "'")
    if let other = Self(bridged: text) ?? Self(fromVapor: pasted) {
      self = other
      return
    }
    guard let (kind, range) = Self.kind(in: text) else {
      let isOfEncoding = ["couldn't be written because", "could not be written because"].contains(where: text.contains)
      guard
        isOfEncoding
          || [
            "couldn't be read because", "could not be read because", "couldn't be completed", "could not be completed",
          ]
          .contains(where: text.contains)
      else { return nil }
      self.kind = isOfEncoding ? .invalidValue : text.contains("missing") ? .keyNotFound : .typeMismatch
      isLocalized = true
      return
    }
    self.kind = kind
    let rest = String(text[range.upperBound...])
    let (head, tail) = rest.split(atFirstOf: Self.descriptionLabels)
    explanation = tail
    if Self.pathLabels.contains(where: head.contains) { readOldForm(head) } else { readNewForm(head) }
  }

  /// An error of the app's, or a log, may have one of the same words before it. The type's name then tells.
  private static func kind(in text: String) -> (FaultKind, Range<String.Index>)? {
    let cases: [FaultKind] = [.typeMismatch, .valueNotFound, .keyNotFound, .dataCorrupted, .invalidValue]
    let first = { (prefix: String, end: String.Index) in
      cases.compactMap { kind in text[..<end].range(of: prefix + kind.rawValue).map { (kind, $0) } }
        .min { $0.1.lowerBound < $1.1.lowerBound }
    }
    let labels = (pathLabels + descriptionLabels).compactMap { text.range(of: $0)?.lowerBound }
    return first("codingError.", labels.min() ?? text.endIndex) ?? first("", text.endIndex)
  }

  /// The debug description, without what a log puts around it.
  package var reason: String {
    let trimmed = explanation.trimmingCharacters(in: CharacterSet(charactersIn: ": \""))
    return trimmed.split(atFirstOf: ["\", underlyingError", "\"\n", "\n  ▿ "]).before.trimmed.abridged(to: 200)
  }

  /// Whether an error's own description is this one's, which `print` has escaped.
  package func hasReason(_ description: String) -> Bool { [reason, unescapedReason].contains(description.trimmed) }

  private var unescapedReason: String { reason.replacing("\\\"", with: "\"").replacing("\\'", with: "'") }

  /// Nil if the description is none of Foundation's. A log may go on after its full stop, though not with more words.
  package var sentence: FoundationSentence? {
    let text = reason
    guard !FoundationSentence.nonFiniteNumber.starts(text) else { return .nonFiniteNumber }
    let ends = text.ranges(of: ".").map(\.upperBound).filter { String(text[$0...]).trimmed.first?.isLetter != true }
    return (ends + [text.endIndex]).lazy.compactMap { FoundationSentence(String(text[..<$0])) }.first
  }

  /// The number that Apple's systems name when it does not fit, and before iOS 17 the type too.
  package var misfit: (number: String, type: String?)? {
    let older = explanation.split(atFirstOf: ["Parsed JSON number <"]).after
    if !older.isEmpty {
      let (number, rest) = older.split(atFirstOf: ["> does not fit in "])
      return (number, String(rest.prefix { $0.isLetter || $0.isNumber }))
    }
    let (before, after) = explanation.split(atFirstOf: [" is not representable"])
    return after.isEmpty ? nil : before.split(separator: " ").last.map { (String($0), nil) }
  }

  /// What was asked for, if the type is one of the standard library's collections or containers.
  package var expectedContainer: JSONKind? { type.flatMap(Self.container(named:)) }

  /// Systems differ in how they name a container, and in whether a name has its module.
  package func mayExpect(_ other: String) -> Bool {
    guard let type else { return true }
    guard expectedContainer == nil else { return expectedContainer == Self.container(named: other) }
    return Self.base(of: type) == Self.base(of: other)
  }

  private static func base(of type: String) -> String {
    String(type.prefix { $0 != "<" }).lastName
  }

  private static func container(named type: String) -> JSONKind? {
    switch base(of: type) {
    case "Dictionary", "KeyedDecodingContainer": .object
    case "Array", "UnkeyedDecodingContainer": .array
    default: nil
    }
  }

  /// The kind of value that a `typeMismatch` says it has found.
  package var foundKind: JSONKind? {
    let found = explanation.split(atFirstOf: ["but found "]).after.prefix(20).lowercased()
    let words: [(String, JSONKind)] = [
      ("string", .string), ("number", .number), ("bool", .bool), ("dictionary", .object), ("array", .array),
    ]
    return words.first { found.contains($0.0) }?.1
  }

  /// The parts of its reason that may be the value which was refused, likeliest first.
  package var quotedValues: [String] {
    let text = unescapedReason
    let quoted = text.matches(of: #/"([^"]*)"|'([^']*)'/#).map { String($0.1 ?? $0.2 ?? "") }
    let ends =
      [" value ", ": "].map { text.split(atFirstOf: [$0]).after } + [
        text.split(separator: " ").last.map(String.init) ?? ""
      ]
    return ([misfit?.number].compactMap { $0 } + quoted + ends.filter { !$0.isEmpty }).uniqued()
  }

  /// `keyNotFound(CodingKeys(stringValue: "id", intValue: nil), Swift.DecodingError.Context(codingPath: […`
  private mutating func readOldForm(_ text: String) {
    let (subject, path) = text.split(atFirstOf: Self.pathLabels)
    codingPath = Self.keys(in: path)
    if kind == .keyNotFound {
      key = Self.keys(in: subject).first?.key
    } else if kind != .dataCorrupted, kind != .invalidValue {
      let start = subject.split(atFirstOf: [".0 : ", "("]).after
      type = Self.typeName(start.split(atFirstOf: [", Swift.DecodingError", ", DecodingError", "\n", " ▿"]).before)
    }
  }

  static func keys(in text: String) -> [JSONPath.Step] {
    text.components(separatedBy: "stringValue: ").dropFirst().compactMap { part in
      var cursor = TextCursor(part)
      guard let name = try? cursor.takeQuoted() else { return nil }
      return name.hasPrefix("Index ") && !cursor.has(", intValue: nil")
        ? Int(name.dropFirst(6)).map { .index($0) } ?? .key(name) : .key(name)
    }
  }

  /// `keyNotFound: Key 'id' not found in keyed decoding container. Path: results[1].user.`
  private mutating func readNewForm(_ text: String) {
    let (subject, written) = text.split(atFirstOf: ["Path: "])
    if kind == .keyNotFound { key = subject.split(atFirstOf: ["Key '"]).after.split(atFirstOf: ["' not found"]).before }
    if kind != .invalidValue, subject.contains("of type ") {
      type = Self.typeName(subject.split(atFirstOf: ["of type "]).after.split(atFirstOf: [" but found", ". "]).before)
    }
    var cursor = TextCursor(written.trimmed.hasSuffix(".") ? String(written.trimmed.dropLast()) : written.trimmed)
    while !cursor.isAtEnd {
      if cursor.take("[") {
        let inside = cursor.take { $0 != "]" }
        cursor.take("]")
        codingPath.append(Int(inside).map { .index($0) } ?? .key(inside))
      } else {
        cursor.take(".")
        let name = cursor.has("`") ? cursor.takeIdentifier() : cursor.take { $0 != "." && $0 != "[" }
        if !name.isEmpty { codingPath.append(.key(name)) }
      }
    }
  }

  static func typeName(_ text: String) -> String {
    let name = ["Swift.", "FoundationEssentials.", "Foundation.", "__C.NS"].reduce(text.trimmed) {
      $0.replacing($1, with: "")
    }
    return name.hasSuffix(".") ? String(name.dropLast()) : name
  }
}

extension String {
  /// The text before the first of these marks that occurs, and after it. Without any, all of it is before.
  func split(atFirstOf marks: [String]) -> (before: String, after: String) {
    guard let range = marks.compactMap({ range(of: $0) }).min(by: { $0.lowerBound < $1.lowerBound }) else {
      return (self, "")
    }
    return (String(self[..<range.lowerBound]), String(self[range.upperBound...]))
  }
}
