import ExplorerCore
import ExplorerDocuments
import Foundation

/// Makes up a value of the same form for every string and number of a document, and for the keys that are data.
struct Substitutes {
  struct Item {
    let node: Node
    let json: String
    let place: Place
  }

  /// The values with one pattern, or the keys of the dictionaries with one. The pattern has `[*]` for keys that are data.
  final class Place: Hashable, CustomStringConvertible {
    private let pattern: PathPattern
    private let isOfKeys: Bool
    /// Nil for a key that is data.
    fileprivate var members: [String: Place?] = [:]
    fileprivate lazy var element: Place = Place(pattern.appending(nil))
    fileprivate lazy var keys: Place = Place(pattern, isOfKeys: true)

    init(_ pattern: PathPattern = PathPattern(), isOfKeys: Bool = false) {
      self.pattern = pattern
      self.isOfKeys = isOfKeys
    }

    fileprivate func member(_ key: String) -> Place? {
      if let known = members[key] { return known }
      let place = Substitutes.isData(key) ? nil : Place(pattern.appending(.key(key)))
      members[key] = place
      return place
    }

    var description: String { (isOfKeys ? "the keys of " : "") + pattern.description }

    static func == (first: Place, second: Place) -> Bool { first === second }

    func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
  }

  /// JSON in a string may hold JSON in a string.
  private static let nestingLimit: Int = 3

  /// An app's own scheme is a name like any other.
  private static let commonSchemes: Set<String> = ["http", "https", "ws", "wss", "ftp", "file"]
  /// No property's name has so many digits.
  private static let digitsOfIdentifier: Int = 6

  /// A shorter key with a digit, such as `line2`, may be named in a value too.
  private static let shortestToken: Int = 8

  private let activity: Activity
  private let recogniser: DateRecogniser = DateRecogniser()
  private var disguises: Disguises = Disguises()
  private var days: [String: Int] = [:]
  private var nesting: Int = 0
  private var identifiers: Set<String> = []
  private let root: Place

  /// Two that are given one root find the same places.
  init(from root: Place, activity: Activity) {
    self.root = root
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
    if nesting == 0 { identifiers = Self.identifiers(in: document) }
    var items: [Item] = []
    try add(document.root, of: document, at: nesting == 0 ? root : Place(), dictionaries: dictionaries, to: &items)
    return items
  }

  private mutating func add(
    _ node: Node, of document: Document, at place: Place, dictionaries: Set<Node>, to items: inout [Item]
  ) throws {
    try activity.check()
    switch document.kind(of: node) {
    case .bool, .null: return
    case .number:
      items.append(Item(node: node, json: number(for: document.number(at: node)?.json ?? "0"), place: place))
    case .string:
      let old = document.text(at: node)
      if !old.isEmpty { items.append(Item(node: node, json: try text(for: old).quoted, place: place)) }
    case .array:
      for child in document.children(of: node) {
        try add(child, of: document, at: place.element, dictionaries: dictionaries, to: &items)
      }
    case .object:
      let isDictionary = dictionaries.contains(node)
      for member in document.members(of: node) {
        let key = document.text(at: member.key)
        let named = isDictionary || identifiers.contains(key) ? nil : place.member(key)
        if named == nil { items.append(Item(node: member.key, json: try text(for: key).quoted, place: place.keys)) }
        try add(member.value, of: document, at: named ?? place.element, dictionaries: dictionaries, to: &items)
      }
    }
  }

  /// The keys that look like a token, and that the document has as a value too.
  private static func identifiers(in document: Document) -> Set<String> {
    var (keys, strings, pending) = (Set<String>(), [Node](), [document.root])
    while let node = pending.popLast() {
      if document.kind(of: node) == .string { strings.append(node) }
      for member in document.members(of: node) where document.writtenText(at: member.key).contains(where: \.isDigit) {
        keys.insert(document.text(at: member.key))
      }
      pending += document.children(of: node)
    }
    let tokens = keys.filter { $0.utf8.count >= shortestToken }
    return tokens.isEmpty ? [] : tokens.intersection(strings.lazy.map(document.text(at:)))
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
