import ExplorerCore
import ExplorerDocuments
import Foundation

/// Finds the personal values in a document, by their keys and by their forms, and says what to put in their place.
package struct Redactor {
  package struct Replacement {
    let node: Node
    let json: String
    package let sort: PersonalValue
    /// Its path, with `[*]` for indexes and for keys that are personal themselves.
    package let pattern: String
  }

  struct Place: Hashable {
    var pattern: String
    /// The nearest key, and what that says of its value.
    var key: String = ""
    var sort: PersonalValue?
    /// How many strings it lies in.
    var nesting: Int = 0
  }

  /// Parts of names that say nothing of anyone, and that would be found all over a document.
  private static let commonWords: Set<String> = [
    "com", "org", "net", "www", "http", "https", "git", "github", "api", "the", "and", "for", "user", "users", "bearer",
  ]
  /// JSON in a string may hold JSON in a string.
  private static let nestingLimit: Int = 3
  /// Shorter words, once replaced, would be taken for parts of names all over a text.
  private static let shortestMention: Int = 3

  private let activity: Activity
  private let recogniser: DateRecogniser = DateRecogniser()
  var disguises: Disguises = Disguises()
  private var sortsByKey: [Place: PersonalValue?] = [:]
  /// The words of the names and secrets that have been replaced, which are then replaced in URLs and texts too.
  var mentioned: Set<String> = []
  var mentionedWhole: Set<String> = []

  private init(_ activity: Activity) {
    self.activity = activity
  }

  static func replacements(in fixture: Fixture, activity: Activity) throws -> [Replacement] {
    var redactor = Redactor(activity)
    let document = fixture.document
    let starts = fixture.isArrayOfMatches ? Array(document.children(of: fixture.root)) : [fixture.root]
    var found: [Replacement] = []
    // A URL may come before the name that is in it, so the first pass only learns the names.
    for _ in 0..<2 {
      found = try zip(starts, fixture.origins).flatMap { node, keys in
        let place = keys.reduce(Place(pattern: "")) { redactor.place(under: $1, in: $0) }
        let start = Place(pattern: fixture.isArrayOfMatches ? "$[*]" : "$", key: place.key, sort: place.sort)
        return try redactor.replacements(at: node, of: document, start)
      }
    }
    return found
  }

  private mutating func replacements(at node: Node, of document: Document, _ place: Place) throws -> [Replacement] {
    try activity.check()
    switch document.kind(of: node) {
    case .bool, .null: return []
    case .number:
      guard let sort = place.sort, let token = document.number(at: node)?.json,
        let json = disguise(number: token, as: sort, key: place.key), json != token
      else { return [] }
      return [Replacement(node: node, json: json, sort: sort, pattern: place.pattern)]
    case .string:
      let text = document.text(at: node)
      guard let (made, sort) = try disguise(text, at: place), made != text else { return [] }
      return [Replacement(node: node, json: made.quoted, sort: sort, pattern: place.pattern)]
    case .array:
      var element = place
      element.pattern += "[*]"
      return try document.children(of: node).flatMap { try replacements(at: $0, of: document, element) }
    case .object: return try replacements(inObject: node, of: document, place)
    }
  }

  private mutating func replacements(inObject node: Node, of document: Document, _ place: Place) throws -> [Replacement]
  {
    // Headers, cookies and parameters are often listed as pairs, whose `name` is the real key.
    let label = ["name", "key"].lazy.compactMap { document.value(forKey: $0, in: node) }.first
    let pairName = document.value(forKey: "value", in: node) == nil ? nil : label.flatMap(document.string(at:))
    var found: [Replacement] = []
    for member in document.members(of: node) where pairName == nil || member.value != label {
      let key = document.text(at: member.key)
      var inner = self.place(under: key == "value" ? pairName ?? key : key, in: place)
      inner.pattern = place.pattern + JSONPath.Step.key(key).description
      if let (made, keySort) = disguiseByForm(key) {
        inner.pattern = place.pattern + "[*]"
        found.append(Replacement(node: member.key, json: made.quoted, sort: keySort, pattern: inner.pattern))
      }
      found += try replacements(at: member.value, of: document, inner)
    }
    return found
  }

  mutating func place(under key: String, in outer: Place) -> Place {
    let question = Place(pattern: key, key: outer.key, sort: outer.sort)
    let sort = sortsByKey[question] ?? PersonalValue(key: key, under: outer.key, within: outer.sort)
    sortsByKey[question] = .some(sort)
    return Place(pattern: outer.pattern, key: key, sort: sort, nesting: outer.nesting)
  }

  private mutating func disguise(number token: String, as sort: PersonalValue, key: String) -> String? {
    switch sort {
    case .name, .email, .mention: return nil
    // `total_tokens` is a count.
    case .secret where token.count < 4 || key.hasSuffix("s"): return nil
    case .birthDate where token.count <= 4: return token.count == 4 ? "1990" : "1"
    default: return disguises.number(for: token, isCoordinate: sort == .coordinate || sort == .address)
    }
  }

  private mutating func disguise(_ text: String, at place: Place) throws -> (String, PersonalValue)? {
    // A version looks like a network address.
    if !place.key.lowercased().hasSuffix("version"), let made = disguiseByForm(text) { return made }
    if Self.isURL(text) { return (disguise(url: text), .mention) }
    if text.hasPrefix("{") || text.hasPrefix("["), place.nesting < Self.nestingLimit, let inner = Document(json: text) {
      var deeper = place
      deeper.nesting += 1
      let found = try replacements(at: inner.root, of: inner, deeper)
      let fixture = try Fixture(of: [inner.root], asArray: false, in: inner, activity: activity)
      let made = try fixture.applying(JSONPrinter.Changes(found))
      return found.first.map { (made.document.printed(made.root), $0.sort) }
    }
    if let format = recogniser.format(of: text) {
      return place.sort == .birthDate ? (disguises.date(for: text, in: format), .birthDate) : nil
    }
    guard let sort = place.sort else {
      return PersonalValue.describes(key: place.key) ? nil : (disguiseMentions(in: text), .mention)
    }
    if NumberLiteral(text) != nil { return (disguises.number(for: text, isCoordinate: sort == .coordinate), sort) }
    if sort == .name || sort == .secret {
      let words = text.split { !$0.isLetter && !$0.isNumber }.map { $0.lowercased() }
      mentionedWhole.insert(text)
      mentioned.formUnion(words.filter { $0.count >= Self.shortestMention && !Self.commonWords.contains($0) })
    }
    return (disguises.text(for: text), sort)
  }
}
