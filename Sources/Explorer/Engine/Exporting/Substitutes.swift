import ExplorerCore
import ExplorerDocuments
import Foundation

/// Makes up a value of the same form for every string and number of a document, and for the keys that are data.
struct Substitutes {
  struct Item {
    let node: Node
    let json: String
    /// Its place, with `[*]` for indexes and for the keys that are replaced.
    let pattern: String
  }

  /// JSON in a string may hold JSON in a string.
  private static let nestingLimit: Int = 3

  /// An app's own scheme is a name like any other.
  private static let commonSchemes: Set<String> = ["http", "https", "ws", "wss", "ftp", "file"]
  /// No property's name has so many digits.
  private static let digitsOfIdentifier: Int = 6

  private let activity: Activity
  private let recogniser: DateRecogniser = DateRecogniser()
  private var disguises: Disguises = Disguises()
  private var days: [String: Int] = [:]
  private var nesting: Int = 0

  init(activity: Activity) {
    self.activity = activity
  }

  /// Inside the values of `guessed`, an object is a dictionary if its keys look like data.
  mutating func items(in document: Document, dictionaries known: Set<Node>, guessingIn guessed: [Node]) throws -> [Item]
  {
    var dictionaries = known
    var shapes = try guessed.isEmpty ? [] : [ShapeBuilder(document: document, activity: activity).shape(of: guessed)]
    while let shape = shapes.popLast() {
      shapes += (shape.elements.map { [$0] } ?? []) + (shape.objects?.records.flatMap(\.fields).map(\.shape) ?? [])
      guard case .map(_, _, _, let values)? = shape.objects else { continue }
      dictionaries.formUnion(shape.nodes(of: .object))
      shapes.append(values)
    }
    return try items(at: document.root, of: document, pattern: "$", dictionaries: dictionaries)
  }

  private mutating func items(at node: Node, of document: Document, pattern: String, dictionaries: Set<Node>) throws
    -> [Item]
  {
    try activity.check()
    switch document.kind(of: node) {
    case .bool, .null: return []
    case .number: return [Item(node: node, json: number(for: document.number(at: node)?.json ?? "0"), pattern: pattern)]
    case .string:
      let old = document.text(at: node)
      return old.isEmpty ? [] : [Item(node: node, json: try text(for: old).quoted, pattern: pattern)]
    case .array:
      return try document.children(of: node).flatMap {
        try items(at: $0, of: document, pattern: pattern + "[*]", dictionaries: dictionaries)
      }
    case .object:
      return try Array(document.members(of: node)).flatMap { member in
        let key = document.text(at: member.key)
        let isData = dictionaries.contains(node) || Self.isData(key)
        let inner = pattern + (isData ? "[*]" : JSONPath.Step.key(key).description)
        let own =
          isData ? [Item(node: member.key, json: try text(for: key).quoted, pattern: "the keys of " + pattern)] : []
        return try own + items(at: member.value, of: document, pattern: inner, dictionaries: dictionaries)
      }
    }
  }

  private static func isData(_ key: String) -> Bool {
    PersonalForms.isPersonal(whole: key) || key.utf8.count(where: \.isDigit) >= digitsOfIdentifier
  }

  private mutating func number(for token: String) -> String {
    let made = disguises.number(for: token, isCoordinate: false)
    return Double(made) == Double(token) ? "1" : made
  }

  private mutating func text(for text: String) throws -> String {
    if NumberLiteral(text) != nil { return number(for: text) }
    if let format = recogniser.format(of: text) {
      let day = days[text] ?? days.count
      days[text] = day
      return disguises.date(for: text, in: format, day: day)
    }
    if PersonalForms.isURL(text), let scheme = text.firstRange(of: "://") {
      let isCommon = Self.commonSchemes.contains(text[..<scheme.lowerBound].lowercased())
      return (isCommon ? text[..<scheme.upperBound] : "app://") + "example.com/" + disguises.word(standingFor: text)
    }
    if PersonalForms.isEmail(text) { return disguises.email(for: text) }
    if nesting < Self.nestingLimit, let inner = Document(json: text), inner.isContainer(inner.root) {
      nesting += 1
      defer { nesting -= 1 }
      var changes = JSONPrinter.Changes()
      for item in try items(in: inner, dictionaries: [], guessingIn: [inner.root]) {
        changes.replacements[item.node] = item.json
      }
      return inner.printed(inner.root, changes)
    }
    // A picture says as much as a word.
    let plain = String(text.map { $0.isASCII || $0.isLetter || $0.isNumber ? $0 : "x" })
    let made = disguises.text(for: plain)
    return made == text ? disguises.word(standingFor: text) : made
  }
}
