import ExplorerCore
import ExplorerDocuments
import Foundation

/// Finds the personal values in a document, by their keys and by their forms, and says what to put in their place.
package final class Redactor {
  package struct Replacement {
    let node: Node
    let json: String
    package let sort: PersonalValue
    let place: Place
  }

  /// All the values with one pattern. What a key says is worked out once for them all.
  final class Place {
    /// With `[*]` for indexes and for keys that are personal themselves.
    let pattern: PathPattern
    /// The nearest key, and what that says of its value.
    let key: String
    let sort: PersonalValue?
    let describes: Bool
    let lastWord: String
    /// What its own key is replaced with.
    var madeKey: (text: String, sort: PersonalValue)?
    var members: [String: Place] = [:]
    /// Those of the values in pairs, by the names that they come with.
    var pairs: [String: Place] = [:]
    lazy var element: Place = Place(pattern.appending(nil), key: key, sort: sort)

    init(_ pattern: PathPattern, key: String = "", sort: PersonalValue? = nil) {
      self.pattern = pattern
      self.key = key
      self.sort = sort
      describes = PersonalValue.describes(key: key)
      lastWord = SwiftName.words(in: key).last?.lowercased() ?? ""
    }

    func inner(_ name: String, at pattern: PathPattern) -> Place {
      Place(pattern, key: name, sort: PersonalValue(key: name, under: key, within: sort))
    }
  }

  private static let labelKeys: [String] = ["name", "key", "label", "field", "header", "type"].flatMap {
    [$0, $0.capitalized]
  }
  /// Those of a JSON Web Key.
  private static let privateParts: Set<String> = ["d", "p", "q", "dp", "dq", "qi", "k"]
  /// Under these a number is a count, as in `total_tokens`.
  private static let countedSecrets: Set<String> = [
    "tokens", "sessions", "secrets", "cookies", "signatures", "credentials", "pins",
  ]
  private static let shortSecrets: Set<String> = ["pin", "otp", "passcode", "password", "code", "codes"]

  let activity: Activity
  let recogniser: DateRecogniser = DateRecogniser()
  let forms: PersonalForms = PersonalForms()
  var disguises: Disguises = Disguises()
  var known: KnownValues = KnownValues()
  var birthDates: [String: String?] = [:]
  /// A URL may come before the name that is in it, so a first pass only learns, and replaces nothing.
  private(set) var isLearning: Bool = true
  /// How many strings the present value lies in.
  var nesting: Int = 0

  private init(_ activity: Activity) {
    self.activity = activity
  }

  static func replacements(in fixture: Fixture, activity: Activity) throws -> [Replacement] {
    let redactor = Redactor(activity)
    let document = fixture.document
    let starts = fixture.isArrayOfMatches ? Array(document.children(of: fixture.root)) : [fixture.root]
    var found: [Replacement] = []
    for isLearning in [true, false] {
      redactor.isLearning = isLearning
      var places: [[String]: Place] = [:]
      for (node, keys) in zip(starts, fixture.origins) {
        let pattern = PathPattern(steps: fixture.isArrayOfMatches ? [nil] : [])
        let place = places[keys] ?? keys.reduce(Place(pattern)) { $0.inner($1, at: pattern) }
        places[keys] = place
        try redactor.visit(node, of: document, at: place, into: &found)
      }
    }
    return found
  }

  func visit(_ node: Node, of document: Document, at place: Place, into found: inout [Replacement]) throws {
    try activity.check()
    switch document.kind(of: node) {
    case .bool, .null: return
    case .number:
      let length = document.token(at: node).count
      guard place.sort != nil || length >= 13 || (length >= 6 && !isLearning && known.hasNumbers),
        let token = document.number(at: node)?.json,
        let (json, sort) = disguise(number: token, at: place), json != token
      else { return }
      found.append(Replacement(node: node, json: json, sort: sort, place: place))
    case .string:
      let text = document.text(at: node)
      guard let (made, sort) = try disguise(text, at: place), made != text else { return }
      found.append(Replacement(node: node, json: made.quoted, sort: sort, place: place))
    case .array:
      if let (value, inner) = pair(inArray: node, of: document, at: place) {
        return try visit(value, of: document, at: inner, into: &found)
      }
      var next = place.element
      for child in document.children(of: node) {
        try visit(child, of: document, at: next, into: &found)
        next = self.place(afterOption: child, of: document, in: place) ?? place.element
      }
    case .object: try visit(object: node, of: document, at: place, into: &found)
    }
  }

  private func visit(object: Node, of document: Document, at place: Place, into found: inout [Replacement]) throws {
    // Headers, cookies and parameters are often listed as pairs, whose `name` is the real key.
    let value = document.value(forKey: "value", in: object) ?? document.value(forKey: "Value", in: object)
    let labels =
      value == nil
      ? []
      : Self.labelKeys.compactMap { document.value(forKey: $0, in: object) }.filter { document.kind(of: $0) == .string }
    let label = labels.first { forms.sort(ofName: document.text(at: $0)) != nil } ?? labels.first
    for member in document.members(of: object) {
      var inner = try self.place(under: document.text(at: member.key), in: place)
      if let (made, sort) = inner.madeKey {
        found.append(Replacement(node: member.key, json: made.quoted, sort: sort, place: inner))
      }
      if inner.key.utf8.count <= 2, Self.privateParts.contains(inner.key),
        document.value(forKey: "kty", in: object) != nil
      {
        inner = self.place(ofValueNamed: "secret", in: inner, outer: place)
      } else if member.value == label {
        inner = self.place(ofValueNamed: "", in: inner, outer: Place(PathPattern()))
      } else if member.value == value, let label {
        inner = self.place(ofValueNamed: document.text(at: label), in: inner, outer: place)
      }
      try visit(member.value, of: document, at: inner, into: &found)
    }
  }

  private func place(under key: String, in outer: Place) throws -> Place {
    if let known = outer.members[key] { return known }
    let made = try disguiseParts(of: TextBytes(key), withNames: false, isKey: true)
    let place = outer.inner(key, at: outer.pattern.appending(made == nil ? .key(key) : nil))
    place.madeKey = made
    outer.members[key] = place
    return place
  }

  /// Every value in a list of cookies is secret, whatever it is called.
  private func place(ofValueNamed name: String, in own: Place, outer: @autoclosure () -> Place) -> Place {
    if let known = own.pairs[name] { return known }
    let outer = outer()
    let place =
      outer.sort == .secret ? Place(own.pattern, key: name, sort: .secret) : outer.inner(name, at: own.pattern)
    own.pairs[name] = place
    return place
  }

  /// As in `["Authorization", "…"]`, but not in a list of fields such as `["token", "password"]`.
  private func pair(inArray array: Node, of document: Document, at place: Place) -> (value: Node, place: Place)? {
    guard place.sort == nil, document.count(of: array) == 2,
      let name = document.child(at: 0, of: array).flatMap(document.string(at:)),
      name.utf8.count <= 40, !name.utf8.contains(where: \.isDigit),
      [.secret, .phone, .accountNumber].contains(forms.sort(ofName: name)),
      let value = document.child(at: 1, of: array), let text = document.string(at: value),
      !text.utf8.allSatisfy({ $0.isSmallLetter || $0 == UInt8(ascii: "_") }) || place.pattern.steps.last == .some(nil)
    else { return nil }
    return (value, self.place(ofValueNamed: name, in: place.element, outer: place))
  }

  /// As in a command's arguments: `["--password", "…"]`.
  private func place(afterOption node: Node, of document: Document, in array: Place) -> Place? {
    guard document.kind(of: node) == .string, document.writtenText(at: node).starts(with: "\"--".utf8),
      case let name = String(document.text(at: node).dropFirst(2)), !name.contains("="),
      forms.sort(ofName: name) == .secret
    else { return nil }
    return place(ofValueNamed: name, in: array.element, outer: array)
  }

  private func disguise(number token: String, at place: Place) -> (String, PersonalValue)? {
    let isCard = place.lastWord != "id" && NumberForms.isCard(token.utf8)
    guard let sort = place.sort ?? (isCard ? .accountNumber : known.isSecret(token) ? .secret : nil) else { return nil }
    switch sort {
    case .name, .email, .mention: return nil
    case .secret where Self.countedSecrets.contains(place.lastWord): return nil
    case .secret where place.sort != nil && token.count < 4 && !Self.shortSecrets.contains(place.lastWord): return nil
    case .birthDate where token.count <= 4: return isLearning ? nil : (token.count == 4 ? "1990" : "1", sort)
    default:
      guard !isLearning else { return learn(token, as: sort) }
      return (disguises.number(for: token, isCoordinate: sort == .coordinate || sort == .address), sort)
    }
  }

  /// Returns nothing to replace it with.
  func learn(_ text: String, as sort: PersonalValue) -> (String, PersonalValue)? {
    switch sort {
    case .name: known.learn(name: text)
    case .secret: known.learn(secret: text)
    case .phone, .accountNumber: if text.utf8.count >= 6 { known.learn(secret: text) }
    default: break
    }
    return nil
  }
}

extension [Redactor.Replacement] {
  /// Each once.
  package var patterns: [String] { uniqued { ObjectIdentifier($0.place) }.map(\.place.pattern.description).uniqued() }
}
