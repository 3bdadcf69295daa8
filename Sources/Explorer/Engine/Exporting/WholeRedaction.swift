import ExplorerCore
import ExplorerDocuments
import ExplorerModels
import ExplorerSyntax

/// A fixture with every string, number and dictionary key replaced, but for those that some decodes need.
package struct WholeRedaction {
  /// The values of one place that are equal, and so are replaced or kept together.
  private typealias Group = [Substitutes.Item]

  /// A place with more different values than this is kept or replaced as a whole, since each trial is a decode.
  private static let trialLimit: Int = 32

  let fixture: Fixture
  /// The patterns of the places.
  package let replaced: [String]
  package let kept: [String]

  init(of original: Fixture, judgedBy judges: [FixtureJudge], activity: Activity) throws {
    let whole = try original.applying(JSONPrinter.Changes())
    let results = try judges.map { try $0.result(of: whole, detail: Outline.detail) }
    if let missing = results.flatMap(\.outcome.missing).first {
      throw RequestError("\(missing.location): \(missing.message)", hint: missing.hint)
    }
    let document = whole.document
    let dictionaries = results.flatMap(\.outcome.dictionaries).flatMap(document.nodes(at:))
    var substitutes = Substitutes(activity: activity)
    let unread = results.first.map { $0.outcome.unread.flatMap { document.nodes(at: $0.pattern) } }
    let isKnown = results.contains { $0.outcome.decodes }
    let items = try substitutes.items(
      in: document, dictionaries: Set(dictionaries), guessingIn: isKnown ? unread ?? [] : [document.root])
    let named = Self.namedValues(in: document, by: zip(judges, results))
    let outlines = results.map(Outline.init)
    let holds = { (fixture: Fixture) in
      try zip(judges, outlines).allSatisfy { try Outline($0.result(of: fixture, detail: Outline.detail)) == $1 }
    }
    var changes = JSONPrinter.Changes()
    let apply = { (changes: inout JSONPrinter.Changes, group: Group) in
      for item in group { changes.replacements[item.node] = item.json }
    }
    let places = Dictionary(grouping: items.filter { !named($0.node) }, by: \.pattern).values.sorted {
      $0[0].node < $1[0].node
    }
    let done = try Set(whole.applyMost(of: places[...], to: &changes, while: holds, by: apply).map(\.[0].pattern))
    for place in places where !done.contains(place[0].pattern) {
      let groups = Dictionary(grouping: place, by: \.json).values.sorted { $0[0].node < $1[0].node }
      if (2...Self.trialLimit).contains(groups.count) {
        _ = try whole.applyMost(of: groups[...], to: &changes, while: holds, by: apply)
      }
      // The model may refuse a number for its size.
      let numbers = place.filter { changes.replacements[$0.node] == nil && document.kind(of: $0.node) == .number }
      let plain = numbers.map { Substitutes.Item(node: $0.node, json: "1", pattern: $0.pattern) }
      _ = try whole.applyMost(of: plain.isEmpty ? [] : [plain], to: &changes, while: holds, by: apply)
    }
    fixture = try whole.applying(changes)
    replaced = items.filter { changes.replacements[$0.node] != nil }.map(\.pattern).uniqued()
    kept = items.filter { changes.replacements[$0.node] == nil }.map(\.pattern).uniqued()
  }

  /// Tells the tags and the enums' values. A decode that fails has no value in which they could be seen to matter.
  private static func namedValues(in document: Document, by decodes: some Sequence<(FixtureJudge, JobResult)>) -> (Node)
    -> Bool
  {
    var cases: Set<String> = []
    var unknown: Set<Node> = []
    for (judge, result) in decodes where !result.outcome.decodes {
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
    var detail = Job.Detail(swift: .whole)
    detail.wantsDictionaries = true
    return detail
  }()

  private let faults: [Finding.Identity: Int]
  private let missingCount: Int
  private let words: [String: Int]

  init(_ result: JobResult) {
    faults = Dictionary(result.outcome.faults.map { ($0.identity, $0.count) }, uniquingKeysWith: +)
    missingCount = result.outcome.missing.count
    let telling = Snippet(result.outcome.value?.swift ?? "").filter {
      ($0.isWord && !$0.isNumber && ($0.isMember || $0.call != nil)) || [.nil, .true, .false].contains($0.keyword)
        || $0.text == ","
    }
    words = Dictionary(telling.map { ($0.text, 1) }, uniquingKeysWith: +)
  }
}
