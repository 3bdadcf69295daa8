import ExplorerCore
import ExplorerDocuments
import ExplorerSyntax
import Foundation

/// What a type's source and the user's samples suggest that its initializer will take.
final class TypeHints {
  /// An initializer may lean on a few other types for its tags, and a large model names hundreds.
  private static let literalLimit: Int = 400

  let facts: TypeFacts?
  let isEnum: Bool
  /// Whether it is a dictionary of strings, whose keys no strategy converts.
  let hasPlainKeys: Bool
  /// With its generic arguments, whose cases it may read.
  private let typeName: String
  private let rawValues: [JSONTree]
  private let catalogue: Catalogue
  private let seeds: Seeds
  /// Values that it is likelier to want than any other, as a strategy wants dates.
  private let preferred: [String]
  private let keyValues: [JSONTree]
  private var known: [String: [Probe.Answer]] = [:]

  init(of type: Any.Type, preferring preferred: [String] = [], seeds: Seeds, runner: ExampleRunner) {
    let rawValues = { (type: Any.Type?) -> [JSONTree] in
      guard let raw = type as? any Decodable.Type, raw is any RawRepresentable.Type else { return [] }
      let values = try? runner.guarded("cases of \(raw)") { EnumCases.rawValues(of: raw) }
      return (values ?? []).map { ($0 as? String).map(JSONTree.string) ?? .number("\($0)") }
    }
    let keyType = (type as? any DictionaryType.Type)?.keyType
    catalogue = runner.catalogue
    facts = catalogue.facts(of: TypeName(type))
    typeName = TypeName.display(type)
    isEnum = EnumCases.isEnum(type)
    hasPlainKeys = keyType == String.self
    self.rawValues = rawValues(type)
    keyValues = rawValues(keyType)
    self.preferred = preferred
    self.seeds = seeds
  }

  /// Whether it may check or compare what it reads. A synthesized initializer of a struct does neither.
  var mayLook: Bool {
    facts.map { $0.initializer != nil || isEnum || $0.inherited.contains { $0.hasSuffix("RawRepresentable") } } ?? true
  }

  /// Whether it is a dictionary whose keys are the cases of an enum.
  var hasClosedKeys: Bool { !keyValues.isEmpty }

  var dictionaryKeys: [String] {
    let own = keyValues.compactMap { if case .number(let text) = $0 { text } else { $0.string } }
    return own.isEmpty ? ["key", "1", PlausibleValue.uuid] + literals.compactMap(\.string) : own
  }

  /// Its own, and then those of the types that it names.
  private lazy var literals: [JSONTree] = {
    guard let facts else { return rawValues + unionTags }
    let code = Snippet(facts.source)
    let words = Set(code.words + Snippet(typeName).words)
    let named = catalogue.compiledFacts.values.filter { $0.name != facts.name && words.contains($0.name.lastName) }
    let others = named.filter { !$0.inherited.contains { $0.hasSuffix("CodingKey") } }.sorted {
      ($0.keyword == "enum" ? 0 : 1, $0.name) < ($1.keyword == "enum" ? 0 : 1, $1.name)
    }
    let found = ([facts] + others).flatMap { facts -> [JSONTree] in
      let code = Snippet(facts.source)
      let texts = (facts.initializer?.literals ?? []) + code.literals.compactMap(\.text) + facts.enumCases
      return texts.map(JSONTree.string) + code.numbers.map(JSONTree.number)
    }
    return rawValues + found.uniqued().prefix(Self.literalLimit)
  }()

  private var unionTags: [JSONTree] { UnionScope.current.tags.map(JSONTree.string) }

  private lazy var ownDates: [String] = catalogue.formattedDates

  /// For a string, a Boolean or a number.
  func answers(for type: Any.Type, at place: Probe.Place) -> [Probe.Answer] {
    let key = "\(place.id) \(type)"
    if let answers = known[key] { return answers }
    let candidates = candidates(for: type, at: place).uniqued(by: \.0)
    var answers = candidates.compactMap { tree, role in
      Self.value(of: tree, as: type).map {
        Probe.Answer(value: $0, source: .scalar(tree), role: role, isSpelledOut: role == .literal)
      }
    }
    if !answers.isEmpty { answers[0].role = .usual }
    known[key] = answers
    return answers
  }

  private func candidates(for type: Any.Type, at place: Probe.Place) -> [(JSONTree, Probe.Answer.Role)] {
    guard type != Bool.self else { return [(.bool(true), .usual), (.bool(false), .unusual)] }
    let plausible = PlausibleValue(for: place.name)
    let isFloating = type == Double.self || type == Float.self
    let usual: JSONTree =
      type == String.self
      ? .string(plausible.text) : .number(isFloating ? plausible.fraction : String(plausible.integer))
    // An unknown tag is what an initializer is likeliest to trap on.
    let isTag = place.key?.asked.map { facts?.isSteered(by: $0) == true } ?? isEnum
    let tags = isTag ? rawValues + (facts?.initializer?.literals.map(JSONTree.string) ?? []) : []
    let first = seeds.values(under: place.name).prefix(tags.isEmpty ? 1 : 0) + preferred.map(JSONTree.string)
    let formats = (PlausibleValue.formats + ownDates).map(JSONTree.string) + Self.numbers.map(JSONTree.number)
    // An app saves only the versions of its format that there have been.
    let isVersion = FormatVersion.isName(place.name)
    let declared = declaredValue(at: place)
    let groups: [([JSONTree], Probe.Answer.Role)] = [
      (tags, .literal), (first + (isVersion ? declared : []) + [usual, .number("3")], .format),
      (isVersion ? [] : declared + Self.unusualValues(of: type), .unusual),
      (seeds.values(under: place.name), .literal), (mayLook ? literals : [], .literal), (formats, .format),
      (mayLook ? [] : literals, .format), (seeds.scalars, .format),
    ]
    return groups.flatMap { trees, role in trees.map { ($0, role) } }
  }

  /// A property's initial value is one that the app really saves, if it is a plain literal.
  private func declaredValue(at place: Probe.Place) -> [JSONTree] {
    let written = place.key?.asked.flatMap { facts?.property(forKey: $0)?.initialValue }
    guard let document = written.flatMap({ Document(json: $0) }) else { return [] }
    return [JSONTree(document.root, in: document)]
  }

  private static let numbers: [String] = ["1", "0", "2", "0.5", "10", "100", "200", "1000", "1705311000"]

  private static func unusualValues(of type: Any.Type) -> [JSONTree] {
    if type == String.self { return [.string(""), .string("any other text")] }
    if type == Float.self { return [.number("-7.25")] }
    // It has more digits than a `Float` keeps.
    guard let integer = type as? any FixedWidthInteger.Type else { return [.number("-7.123456789")] }
    // Past 32 bits, and well within what a `Double` holds exactly.
    let large = integer.bitWidth > 32 ? 5_000_000_000 : (1 << (integer.bitWidth - (integer.isSigned ? 1 : 0))) - 1
    return [.number(String(large)), .number("-7")]
  }

  private static func value(of tree: JSONTree, as type: Any.Type) -> Any? {
    switch tree {
    case .bool(let value) where type == Bool.self: value
    case .string(let text) where type == String.self: text
    case .number(let text) where NumberLiteral(text) != nil:
      (type as? any LosslessStringConvertible.Type).flatMap { $0 == String.self ? nil : $0.init(text) }
    default: nil
    }
  }
}

extension Catalogue {
  /// What the project's own formatters write.
  var formattedDates: [String] {
    formatters.map(\.pattern).uniqued().map { DateFormatter.posix($0).string(from: PlausibleValue.date) }
  }
}
