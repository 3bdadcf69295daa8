import ExplorerCore
import ExplorerDocuments
import Foundation

/// Learns the schema of a type by running its initializer, and those of the types that this asks for.
final class TypeTracer {
  /// A type's whole form, and a value for each of its branches.
  struct Traced {
    let form: Schema.FormID
    var branches: [(form: Schema.FormID, value: Any)] = []

    var answers: [Probe.Answer] {
      branches.enumerated().map {
        Probe.Answer(value: $1.value, source: .form($1.form, of: form), role: $0 == 0 ? .usual : .branch)
      }
    }
  }

  /// A generic type may hold ever new versions of itself.
  private static let depthLimit: Int = 60
  /// Each round lets a type that needs itself go one level further.
  private static let roundLimit: Int = 4
  private static let scalarTypes: Set<ObjectIdentifier> = Set(
    ([Bool.self, String.self, Double.self, Float.self] + TypeRecord.integerTypes).map { ObjectIdentifier($0) })

  let runner: ExampleRunner
  let triesUnusualValues: Bool
  var schema: Schema = Schema()
  /// Set when a branch has failed for want of a type that was still being traced.
  var needsAnotherRound: Bool = false
  var attemptsLeft: Int
  private let seeds: Seeds
  /// By the name of the key that each is under, unless it has keys of its own.
  private var known: [Pair<ObjectIdentifier, String?>: Traced] = [:]
  private var earlier: [ObjectIdentifier: Traced] = [:]
  private var running: [ObjectIdentifier: Schema.FormID] = [:]
  private var names: [ObjectIdentifier: String] = [:]
  private var trees: [Schema.FormID: JSONTree?] = [:]
  private var depth: Int = 0

  /// Whether the type that is being traced is to have only one branch. Unusual values are for the outermost's others.
  var isSparing: Bool { attemptsLeft <= 0 && (depth > 1 || !triesUnusualValues) }

  init(runner: ExampleRunner, seeds: Seeds, triesUnusualValues: Bool, budget: Int) {
    attemptsLeft = budget
    self.runner = runner
    self.seeds = seeds
    self.triesUnusualValues = triesUnusualValues
  }

  func schema(of type: any Decodable.Type) throws -> Schema {
    for _ in 0..<Self.roundLimit {
      needsAnotherRound = false
      known = [:]
      schema.root = try trace(type, named: "", at: []).form
      let made = known.filter { !$0.value.branches.isEmpty }.sorted { $0.value.form < $1.value.form }
      let count = earlier.count
      for (key, traced) in made {
        // What this round has built on the last one's form now leads back to itself, to any depth.
        if key.second == nil, let former = earlier[key.first] { schema.forms[former.form] = .choice([traced.form]) }
        earlier[key.first] = traced
      }
      guard needsAnotherRound, earlier.count > count else { break }
    }
    return schema
  }

  func name(of type: Any.Type) -> String {
    let name = names[ObjectIdentifier(type)] ?? TypeName.display(type)
    names[ObjectIdentifier(type)] = name
    return name
  }

  func isScalar(_ type: Any.Type) -> Bool { Self.scalarTypes.contains(ObjectIdentifier(type)) }

  func descending<Value>(_ body: () throws -> Value) throws -> Value {
    guard depth < Self.depthLimit else { throw Probe.Unmade() }
    depth += 1
    defer { depth -= 1 }
    return try body()
  }

  func tree(of answer: Probe.Answer) -> JSONTree? {
    switch answer.source {
    case .scalar(let tree): return tree
    case .form(let id, _):
      let tree = trees[id] ?? DocumentMaker(schema, root: id).full
      trees[id] = tree
      return tree
    }
  }

  /// With the type's form, which says why if there are none.
  func answers(for type: any Decodable.Type, at place: Probe.Place, hints: TypeHints) throws
    -> (answers: [Probe.Answer], form: Schema.FormID?)
  {
    guard !isScalar(type) else { return (hints.answers(for: type, at: place), nil) }
    let traced = try trace(type, named: place.name, at: place.codingPath)
    return (traced.answers, traced.form)
  }

  private func trace(_ type: any Decodable.Type, named name: String, at codingPath: [any CodingKey]) throws -> Traced {
    let identity = ObjectIdentifier(type)
    if let traced = known[Pair(identity, nil)] ?? known[Pair(identity, name)] { return traced }
    if let form = running[identity] { return earlier[identity] ?? Traced(form: form) }
    let form = schema.add(.unknown(Schema.Gap("\(self.name(of: type)) needs a value of itself", isRecursion: true)))
    guard depth < Self.depthLimit else { return Traced(form: form) }
    // An array of a type that is being traced can still be an empty one.
    if TypeName(type).module != "Swift" { running[identity] = form }
    defer { running[identity] = nil }
    let found = try descending { try branches(of: type, named: name, at: codingPath) }
    var traced = Traced(form: form, branches: found.branches)
    var gaps = found.gaps
    if traced.branches.isEmpty {
      traced.branches = constants(seeds.values(under: name), for: type)
      gaps = traced.branches.isEmpty ? Array(gaps.prefix(1)) : []
    }
    schema.forms[form] = .choice(traced.branches.map(\.form) + gaps)
    let hasKeys = !traced.branches.isEmpty && traced.branches.allSatisfy { hasOwnKeys($0.form) }
    known[Pair(identity, hasKeys ? nil : name)] = traced
    return traced
  }

  private func hasOwnKeys(_ form: Schema.FormID) -> Bool {
    if case .object(let fields) = schema.forms[form] { fields.contains { $0.name != nil } } else { false }
  }

  private func branches(of type: any Decodable.Type, named name: String, at codingPath: [any CodingKey]) throws
    -> (branches: [(form: Schema.FormID, value: Any)], gaps: [Schema.FormID])
  {
    var read: (any Decoder) throws -> Any = { try type.init(from: $0) }
    var (name, preferred) = (name, [String]())
    if type == Date.self, case .custom(let strategy) = runner.options.dates {
      (read, name, preferred) = (strategy, "date", [PlausibleValue.dateText])
    } else if type == Data.self, case .custom(let strategy) = runner.options.data {
      (read, preferred) = (strategy, [PlausibleValue.data.base64EncodedString()])
    } else if type == UUID.self {
      preferred = [PlausibleValue.uuid]
    } else if case let own = constants(foundationValues(for: type, named: name), for: type), !own.isEmpty {
      return (own, [])
    }
    let hints = TypeHints(of: type, preferring: preferred, seeds: seeds, runner: runner)
    let subject = BranchSearch.Subject(type: type, name: name, codingPath: codingPath, hints: hints, read: read)
    return try BranchSearch(subject, in: self).run()
  }

  /// The first of some values that a type takes.
  private func constants(_ trees: [JSONTree], for type: any Decodable.Type) -> [(form: Schema.FormID, value: Any)] {
    for tree in trees {
      if let value = runner.value(of: type, in: tree) { return [(schema.add(.value(tree)), value)] }
    }
    return []
  }

  /// For the types that Foundation's decoder reads itself.
  private func foundationValues(for type: any Decodable.Type, named name: String) -> [JSONTree] {
    let (date, plausible) = (PlausibleValue.date, PlausibleValue(for: name))
    switch type {
    case is Date.Type where runner.isPropertyList: return [.date(date)]
    case is Data.Type where runner.isPropertyList: return [.data(PlausibleValue.data)]
    case _ where runner.isPropertyList: return []
    case is Data.Type: return [.string(PlausibleValue.data.base64EncodedString())]
    case is Decimal.Type: return [.number(plausible.fraction)]
    case is URL.Type: return [.string(plausible.text.hasPrefix("https:") ? plausible.text : PlausibleValue.url)]
    case is Date.Type:
      let whole = { (number: Double) in [JSONTree.number(String(Int64(number)))] }
      return switch runner.options.dates {
      case .secondsSince1970: whole(date.timeIntervalSince1970)
      case .millisecondsSince1970: whole(date.timeIntervalSince1970 * 1000)
      case .iso8601: [.string(PlausibleValue.dateText)]
      case .deferredToDate: whole(date.timeIntervalSinceReferenceDate)
      default: (PlausibleValue.dateTexts + runner.catalogue.formattedDates).map(JSONTree.string)
      }
    default: return []
    }
  }
}
