import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// A fixture with every string, number and dictionary key replaced, but for those that some decodes need.
package struct WholeRedaction {
  let fixture: Fixture
  /// The patterns of the places.
  package let replaced: [String]
  package let kept: [String]

  init(of original: Fixture, judgedBy judges: [FixtureJudge], activity: Activity) throws {
    let root = Substitutes.Place()
    var search = try NeedSearch(in: original, from: root, judgedBy: judges, activity: activity)
    var needs = NeedSearch.Needs()
    if search.isWorthASample {
      var cut = JSONPrinter.Changes()
      cut.elementLimit = NeedSearch.sampleSize
      var sample = try NeedSearch(in: original.applying(cut), from: root, judgedBy: judges, activity: activity)
      try sample.run(knowing: needs)
      needs = sample.needs
    }
    try search.run(knowing: needs)
    fixture = try search.whole.finished(with: search.changes)
    replaced = search.items.filter(search.isReplaced).map(\.place).uniqued().map(\.description)
    kept = search.items.filter { !search.isReplaced($0) }.map(\.place).uniqued().map(\.description)
  }
}

/// Replaces ever fewer values at a time, to find those without which a decode goes another way.
private struct NeedSearch {
  /// The values of one place, or those among them that are equal. They are replaced or kept together.
  private typealias Group = [Substitutes.Item]

  /// For each place, the values that have been kept.
  typealias Needs = [Substitutes.Place: Set<String>]

  /// Each trial is a decode. What is left of a place after so many is kept.
  private static let trialLimit: Int = 64
  /// With more values than this, the trials are first made on so many elements of each array.
  private static let samplingThreshold: Int = 5000
  static let sampleSize: Int = 40

  let whole: Fixture
  let items: [Substitutes.Item]
  private(set) var changes: JSONPrinter.Changes = JSONPrinter.Changes()
  private let judges: [FixtureJudge]
  private let outlines: [Outline]
  private let isNamed: (Node) -> Bool

  init(in original: Fixture, from root: Substitutes.Place, judgedBy judges: [FixtureJudge], activity: Activity) throws {
    let whole = try original.applying(JSONPrinter.Changes())
    let results = try judges.map { try $0.result(of: whole, detail: Outline.detail) }
    if let missing = results.flatMap(\.outcome.missing).first {
      throw RequestError("\(missing.location): \(missing.message)", hint: missing.hint)
    }
    let document = whole.document
    let dictionaries = results.flatMap(\.outcome.dictionaries).flatMap(document.nodes(at:))
    var substitutes = Substitutes(from: root, activity: activity)
    let unread = results.first.map { $0.outcome.unread.flatMap { document.nodes(at: $0.pattern) } }
    let isKnown = results.contains { $0.outcome.decodes }
    items = try substitutes.items(
      in: document, dictionaries: Set(dictionaries), guessingIn: isKnown ? unread ?? [] : [document.root])
    isNamed = try Self.namedValues(in: document, by: zip(judges, results))
    outlines = results.map(Outline.init)
    self.whole = whole
    self.judges = judges
  }

  var isWorthASample: Bool { !judges.isEmpty && items.count > Self.samplingThreshold }

  func isReplaced(_ item: Substitutes.Item) -> Bool { changes.replacements[item.node] != nil }

  var needs: Needs {
    Dictionary(grouping: items.filter { !isReplaced($0) }, by: \.place).mapValues { Set($0.map(original)) }
  }

  private func original(of item: Substitutes.Item) -> String { whole.document.printed(item.node) }

  /// What is known to be needed is not tried.
  mutating func run(knowing needs: Needs) throws {
    guard !judges.isEmpty else {
      for item in items { changes.replacements[item.node] = item.json }
      return
    }
    let places = Self.groups(of: items.filter { !isNamed($0.node) }, by: \.place)
    let done = Set(try replaceMost(of: places.filter { needs[$0[0].place] == nil }).map(\.[0].place))
    for place in places where !done.contains(place[0].place) {
      let known = needs[place[0].place] ?? []
      let groups = Self.groups(of: place, by: \.json)
      // Where a sample has needed many, so will the rest.
      if groups.count > 1, known.count < Self.sampleSize / 2 {
        _ = try replaceMost(of: groups.filter { !known.contains(original(of: $0[0])) }, within: Self.trialLimit)
      }
      // The model may refuse a number for its size.
      let numbers = place.filter { !isReplaced($0) && whole.document.kind(of: $0.node) == .number }
      let plain = numbers.map { Substitutes.Item(node: $0.node, json: "1", place: $0.place) }
      _ = try replaceMost(of: plain.isEmpty ? [] : [plain])
    }
  }

  private static func groups(of items: [Substitutes.Item], by key: (Substitutes.Item) -> some Hashable) -> [Group] {
    Dictionary(grouping: items, by: key).values.sorted { $0[0].node < $1[0].node }
  }

  private struct Spent: Error {}

  private mutating func replaceMost(of groups: [Group], within limit: Int = .max) throws -> [Group] {
    var count = 0
    do {
      return try whole.applyMost(of: groups[...], to: &changes) { [judges, outlines] fixture in
        count += 1
        guard count <= limit else { throw Spent() }
        return try zip(judges, outlines).allSatisfy {
          try Outline($0.result(of: fixture, detail: Outline.detail)) == $1
        }
      } by: { changes, group in
        for item in group { changes.replacements[item.node] = item.json }
      }
    } catch is Spent {
      return groups.filter { isReplaced($0[0]) }
    }
  }

  /// Tells the tags and the enums' values. A decode that fails has no value in which they could be seen to matter,
  /// and two branches of an initializer may give values that look alike.
  private static func namedValues(in document: Document, by decodes: some Sequence<(FixtureJudge, JobResult)>) throws
    -> (Node) -> Bool
  {
    var cases: Set<String> = []
    var unknown: Set<Node> = []
    for (judge, result) in decodes {
      cases.formUnion(try judge.models.directory.tags(of: result.usedTypes))
      guard !result.outcome.decodes else { continue }
      cases.formUnion(judge.models.directory.caseSpellings(of: result.usedTypes))
      let faults = result.outcome.faults.filter { [.unknownEnumValue, .unknownTag].contains($0.code) }
      unknown.formUnion(FindingList(faults, in: document).compactMap { document.node(at: $0.path) })
    }
    unknown = unknown.filter { document.string(at: $0).map(PersonalForms.isPersonal) != true }
    return { unknown.contains($0) || document.string(at: $0).map(cases.contains) == true }
  }
}

/// What a decode must keep: its faults, and in its value each type, case, Boolean and nil.
private struct Outline: Equatable {
  static let detail: Job.Detail = {
    var detail = Job.Detail(swift: .none)
    (detail.wantsDictionaries, detail.wantsTally) = (true, true)
    return detail
  }()

  private let faults: [Finding.Identity: Int]
  private let missingCount: Int
  private let tally: ValueTally?

  init(_ result: JobResult) {
    faults = Dictionary(result.outcome.faults.map { ($0.identity, $0.count) }, uniquingKeysWith: +)
    missingCount = result.outcome.missing.count
    tally = result.tally
  }
}
