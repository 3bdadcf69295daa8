import Foundation

/// Makes values of a type from nothing, by running its initializer over containers that have an answer for any call.
final class StandInFactory: CallSupervisor {
  private let session: DecodingSession
  private let knowledge: ModelKnowledge
  private var text: String = "1"
  private var number: Int = 1
  private var lastTextKey: String?
  private var depth: Int = 0
  /// Bounds the work for types that branch widely or never stop asking.
  private var callsLeft: Int = 5000

  private struct NothingFits: Error {}

  /// Strings that pass the checks that initializers commonly make.
  private static let texts: [String] = [
    "1", "2", "2020-01-01T00:00:00Z", "2020-01-01", "https://example.com/a", "a@example.com",
    "00000000-0000-4000-8000-000000000001",
  ]

  init(session: DecodingSession, knowledge: ModelKnowledge) {
    self.session = session
    self.knowledge = knowledge
  }

  static func integer<Integer: FixedWidthInteger>(_ value: Int, as _: Integer.Type) -> Any? { Integer(exactly: value) }

  /// Several different values where the type allows. `tags` are strings that the caller is known to compare with.
  func values(of record: TypeRecord, tags: [String]) -> [StandIn] {
    let invented = { (values: [Any]) in values.map { StandIn(value: $0, source: .invented) } }
    let blank = { (value: Any?) in [StandIn(value: value, source: .blank)] }
    if record.reading == .string {
      let formatted = Self.texts.dropFirst(2).map { StandIn(value: $0, source: .formatted) }
      return invented([String](Self.texts.prefix(2) + tags.prefix(12))) + formatted + blank("")
    }
    if record.reading == .bool { return invented([true, false]) }
    if record.isNumber {
      return invented([1, 2, 100, 200, 100_000].compactMap { scalar(record, $0) }) + blank(scalar(record, 0))
    }
    if let optional = record.type as? any OptionalType.Type {
      return values(of: session.types.record(for: optional.wrappedType), tags: tags) + [
        StandIn(value: nil, source: .invented)
      ]
    }
    if let list = record.type as? any ListType.Type {
      let element = value(of: session.types.record(for: list.elementType))
      return element.map { invented([list.holding([$0, $0])]) + blank(list.holding([])) }
        ?? invented([list.holding([])])
    }
    let cases = record.decodableType.map(EnumCases.all) ?? []
    guard cases.isEmpty else { return invented(Array(cases.prefix(16))) }
    return invented(record.reading == .initializer ? imagined(record, count: 2) : value(of: record).map { [$0] } ?? [])
  }

  private func scalar(_ record: TypeRecord, _ number: Int) -> Any? {
    if let type = record.integerType { return Self.integer(number, as: type) }
    switch record.reading {
    case .bool: return number == 1
    case .string: return text
    case .double: return Double(number)
    case .float: return Float(number)
    case .decimal: return Decimal(number)
    case .url: return URL(string: "https://example.com/a")
    case .date: return Date(timeIntervalSinceReferenceDate: 6e8)
    case .data: return Data([1])
    default: return nil
    }
  }

  private func value(of record: TypeRecord) -> Any? {
    if let value = scalar(record, number) ?? record.example?.value { return value }
    if let optional = record.type as? any OptionalType.Type { return optional.empty }
    if let list = record.type as? any ListType.Type { return list.holding([]) }
    if let dictionary = record.type as? any DictionaryType.Type { return dictionary.empty }
    let cases = record.decodableType.map(EnumCases.all) ?? []
    return cases.isEmpty ? imagined(record, count: 1).first : cases[(number - 1) % cases.count]
  }

  private func imagined(_ record: TypeRecord, count: Int) -> [Any] {
    guard depth < 8, let type = record.decodableType else { return [] }
    if let dictionary = type as? any DictionaryType.Type { return [dictionary.empty] }
    let saved = (text, number)
    depth += 1
    defer {
      (text, number) = saved
      depth -= 1
    }
    let tags =
      UnionScope.current.definition(of: type)?.branches.map(\.tag) ?? knowledge.facts(of: type)?.initializer?.literals
      ?? []
    var values: [Any] = []
    var candidates = (tags.prefix(12) + Self.texts)[...]
    var hasSearched = false
    while values.count < count {
      // When no ordinary string will do, the initializer may want a tag, and the document has some under that key.
      if candidates.isEmpty, values.isEmpty, !hasSearched {
        candidates = documentTexts(under: lastTextKey)[...]
        hasSearched = true
      }
      guard let candidate = candidates.popFirst() else { break }
      text = candidate
      number = depth > 1 ? number : values.count + 1
      let decoder = DocumentDecoder(session: session, site: Site(root: .absent, owner: record, isImagined: true))
      if let value = try? session.withSupervisor(self, { try type.init(from: decoder) }) { values.append(value) }
    }
    return values
  }

  private func documentTexts(under key: String?) -> [String] {
    let document = session.document
    var pending = [document.root]
    var texts = [String]()
    for _ in 0..<2000 {
      guard let key, let node = pending.popLast() else { break }
      texts += [key, SnakeCase.snakeCased(key)].compactMap {
        document.value(forKey: $0, in: node).flatMap(document.string(at:))
      }
      pending += document.children(of: node).prefix(100).filter(document.isContainer)
    }
    return Array(texts.uniqued().prefix(8))
  }

  func answer<Value>(_ call: Call, otherwise real: () throws -> Value) throws -> Value {
    callsLeft -= 1
    if call.record?.reading == .string, let key = call.site.key { lastTextKey = key.stringValue }
    guard callsLeft > 0 || call.operation == .isAtEnd else { throw NothingFits() }
    switch call.operation {
    case .isAtEnd, .count, .allKeys, .contains, .decodeIfPresent: return try real()
    default:
      let answer: Any? = call.record.map(value(of:)) ?? false
      guard let answer, let value = answer as? Value else { throw NothingFits() }
      return value
    }
  }
}
