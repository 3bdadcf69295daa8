import ExplorerCore

/// Gives a type to what the samples leave open, from properties with like keys, and marks each as a guess.
struct TypeGuesser {
  private typealias Property = InferredDeclaration.Property

  /// Numbers that go together, so that if one has a fraction, the others may.
  private static let numberGroups: [Set<String>] = [
    Inference.moneyWords, ["lat", "latitude", "lon", "lng", "longitude"], ["x", "y", "z"], ["min", "max"],
    ["width", "height"], ["open", "close", "high", "low"],
  ]
  private static let countingWords: Set<String> = ["id", "count", "index", "number", "code", "cents", "num", "type"]
  /// A last word that two keys share says enough only if it names a form, and the known value has that form.
  private static let formsByLastWord: [String: Set<String>] = [
    "at": ["Date", "String"], "date": ["Date", "String"], "time": ["Date"], "url": ["URL", "String"], "count": ["Int"],
  ]

  /// Keys that hold the same sort of thing when they are in one object.
  private static let roleGroups: [Set<String>] = [
    ["user", "author", "owner", "creator", "assignee", "reviewer", "sender", "recipient", "editor", "by"],
    ["before", "after", "next", "previous", "prev"], ["start", "end"],
  ]
  /// The last resort, when there is no other key to go by.
  private static let typesByLastWord: [String: String] = [
    "count": "Int", "url": "URL", "html": "String", "text": "String", "name": "String", "title": "String",
    "description": "String", "reason": "String", "email": "String", "message": "String", "cursor": "String",
    "href": "URL",
  ]

  /// The properties whose types are known, one for each type, by key and by the last word of their key.
  private var byKey: [String: [Property]] = [:]
  private var byLastWord: [String: [Property]] = [:]
  /// The key that each guess was made from.
  private(set) var origins: [(key: String, from: String)] = []

  init(guessingIn declarations: [InferredDeclaration]) {
    for declaration in declarations {
      guard case .structure(let properties) = declaration.body else { continue }
      for property in properties where Self.isKnown(property) {
        Self.note(property, in: &byKey[property.key, default: []])
        Self.note(property, in: &byLastWord[Self.words(of: property).last ?? "", default: []])
      }
    }
    for declaration in declarations {
      guard case .structure(let properties) = declaration.body else { continue }
      let siblings = Dictionary(grouping: properties.filter(Self.isKnown)) { Self.words(of: $0).last ?? "" }
      let reals = properties.filter(Self.isReal).uniqued { Self.words(of: $0).last }.prefix(50)
      declaration.body = .structure(properties.map { guessing($0, siblings, reals: Array(reals), in: declaration) })
    }
  }

  private static func words(of property: Property) -> [String] {
    // `line2` is like `line1`.
    SwiftName.words(in: property.key).map { word in
      let stem = word.lowercased().reversed().drop(while: \.isNumber).reversed()
      return String(stem) + (word.last?.isNumber == true ? "#" : "")
    }
  }

  private static func isKnown(_ property: Property) -> Bool { property.type.core != .anyValue && property.isPlain }

  private static func isReal(_ property: Property) -> Bool {
    [.named("Double"), .named("Decimal")].contains(property.type.unwrapped)
  }

  /// Two types are enough to show that there is no agreement.
  private static func note(_ property: Property, in known: inout [Property]) {
    if known.count < 2, !known.contains(where: { $0.type.unwrapped == property.type.unwrapped }) {
      known.append(property)
    }
  }

  private mutating func guessing(
    _ property: Property, _ siblings: [String: [Property]], reals: [Property], in owner: InferredDeclaration
  ) -> Property {
    let model: Property?
    switch property.gap {
    case nil: return property
    case .onlyWhole: model = realRelative(of: property, among: reals)
    case .onlyNull:
      model =
        agreed(byKey[property.key]) ?? relative(of: property, among: siblings)
        ?? counterpart(of: Self.words(of: property).last ?? "", among: siblings)
    case .onlyEmpty:
      model =
        agreed(byKey[property.key]).flatMap { $0.type.unwrapped.isArray ? $0 : nil }
        ?? list(like: property, among: siblings)
    }
    guard let model else { return guessingByName(property) }
    // A struct that held itself would have to be a class, which is too much to ask for a guess.
    if case .named(.declared(let inner)) = model.type.unwrapped, inner === owner || inner.holds(owner) {
      return property
    }
    var guessed = property
    guessed.type = property.type.isOptional ? model.type.asOptional : model.type.unwrapped
    let reason = model.key == property.key ? "the same key elsewhere" : model.key.printable
    guessed.evidence += (property.gap == .onlyWhole ? ["only seen whole"] : []) + ["a guess, from \(reason)"]
    origins.append((property.key, model.key))
    return guessed
  }

  private func guessingByName(_ property: Property) -> Property {
    let words = Self.words(of: property)
    let isQuestion = words.count > 1 && ["is", "has", "can"].contains(words[0])
    let usual = words.first == "num" ? "Int" : words.last.flatMap { Self.typesByLastWord[$0] }
    let name = isQuestion ? "Bool" : usual
    guard property.gap == .onlyNull, let name else { return property }
    var guessed = property
    guessed.type = .optional(.named(.standard(name)))
    guessed.evidence.append("a guess, from its name")
    return guessed
  }

  private func counterpart(of word: String, among siblings: [String: [Property]]) -> Property? {
    let group = Self.roleGroups.first { $0.contains(word) } ?? []
    // `watched_by` may be a count, and `user` a flag. Only an object is surely someone.
    let others = group.sorted().flatMap { siblings[$0] ?? [] }.filter { other in
      guard group.contains("user") else { return Self.words(of: other).last != word }
      if case .named(.standard) = other.type.unwrapped { return false }
      return other.type.element == nil
    }
    return agreed(others)
  }

  /// `assignees` is a list of what `user` is.
  private func list(like property: Property, among siblings: [String: [Property]]) -> Property? {
    let singular = String(Self.words(of: property).last?.dropLast() ?? "")
    guard var model = agreed(siblings[singular]) ?? counterpart(of: singular, among: siblings) else { return nil }
    model.type = .array(model.type.unwrapped)
    return model
  }

  private func agreed(_ properties: [Property]?) -> Property? {
    guard let properties, let first = properties.first else { return nil }
    return properties.prefix(50).allSatisfy { $0.type.unwrapped == first.type.unwrapped } ? first : nil
  }

  private func relative(of property: Property, among siblings: [String: [Property]]) -> Property? {
    let words = Self.words(of: property)
    guard let last = words.last, words.count > 1 || last.hasSuffix("#") else { return nil }
    let forms = Self.formsByLastWord[last] ?? []
    let model =
      last.hasSuffix("#")
      ? agreed(siblings[last])
      : (agreed(siblings[last]) ?? agreed(byLastWord[last])).flatMap {
        forms.contains($0.type.unwrapped.description) ? $0 : nil
      }
    guard var model, case .choices? = model.type.declaration?.body else { return model }
    // Another key's choices are not this one's.
    model.type = model.type.unwrapped.isArray ? .array(.named("String")) : .named("String")
    return model
  }

  private func realRelative(of property: Property, among reals: [Property]) -> Property? {
    let words = Self.words(of: property)
    guard let last = words.last, Self.countingWords.isDisjoint(with: words) else { return nil }
    let group = Self.numberGroups.first { $0.contains(last) } ?? []
    let lastWord = { (other: Property) in Self.words(of: other).last ?? "" }
    return reals.first { lastWord($0) == last } ?? reals.first { group.contains(lastWord($0)) }
  }
}
