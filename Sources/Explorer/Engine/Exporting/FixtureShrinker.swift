import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// Takes out of a document all that its faults do not need. Every step is tried by decoding what is left.
struct FixtureShrinker {
  /// Longer strings are cut to this, if the faults allow.
  private static let textLimit: Int = 40

  private let models: ModelStore
  private let request: DecodeRequest
  private let whole: Fixture
  private var sorts: Set<Finding.Identity> = []

  var faultCount: Int { sorts.count }

  init(for request: DecodeRequest, on fixture: Fixture, in models: ModelStore) throws {
    self.init(keeping: request, on: try fixture.applying(JSONPrinter.Changes()), in: models)
    let original = try outcome(of: fixture)
    if let missing = original.missing.first, original.faults.isEmpty {
      throw RequestError("\(missing.location): \(missing.message)", hint: missing.hint)
    }
    guard !original.faults.isEmpty else {
      throw RequestError(
        "it decodes as \(request.call.type?.description ?? ""), so there is no fault to show",
        hint: "--keep 1 makes a small fixture")
    }
    sorts = Set(try outcome(of: whole).faults.map(\.identity))
    guard Set(sorts.map(\.code)) == Set(original.faults.map(\.code)) else {
      throw RequestError("the faults are in how the text is written, and `export` writes only valid JSON")
    }
  }

  /// For a fixture that decodes, and must go on doing so.
  init(keeping request: DecodeRequest, on fixture: Fixture, in models: ModelStore) {
    var quiet = request
    quiet.detail = Job.Detail(swift: .none)
    quiet.triesDecoders = false
    self.request = quiet
    self.models = models
    whole = fixture
  }

  var isAsExpected: Bool {
    get throws { try hasSameFaults(whole) }
  }

  private func outcome(of fixture: Fixture) throws -> DecodeOutcome {
    let document = fixture.document
    let input =
      fixture.isArrayOfMatches
      ? DecodeRequest.Input(document: document, selection: Array(document.children(of: fixture.root)))
      : DecodeRequest.Input(document: document, level: Level(path: document.path(to: fixture.root)))
    return try models.decode([input], with: request)[0].outcome
  }

  private func hasSameFaults(_ fixture: Fixture) throws -> Bool {
    try Set(outcome(of: fixture).faults.map(\.identity)) == sorts
  }

  func smallest() throws -> Fixture {
    var fixture = try withoutSpareElements(whole)
    var size = Int.max
    while fixture.document.source.buffer.count < size {
      size = fixture.document.source.buffer.count
      fixture = try pruned(fixture)
    }
    return try withShortStrings(fixture)
  }

  /// One step that takes a large document down to its first example of each fault, and to one element of other arrays.
  private func withoutSpareElements(_ fixture: Fixture) throws -> Fixture {
    let document = fixture.document
    let needed = try examples(in: fixture)
    var changes = JSONPrinter.Changes()
    var pending = [fixture.root]
    while let node = pending.popLast() {
      var children = Array(document.children(of: node))
      if document.kind(of: node) == .array, !children.isEmpty {
        let kept = children.filter(needed.contains)
        changes.omitted.formUnion(children.dropFirst(kept.isEmpty ? 1 : 0).filter { !needed.contains($0) })
        children = kept.isEmpty ? [children[0]] : kept
      }
      pending += children
    }
    let smaller = try fixture.applying(changes)
    return try hasSameFaults(smaller) ? smaller : fixture
  }

  /// The values on the way to the first fault of each sort.
  private func examples(in fixture: Fixture) throws -> Set<Node> {
    var nodes: Set<Node> = []
    for fault in try outcome(of: fixture).faults.uniqued(by: \.identity) {
      var node: Node? = fixture.root
      for step in fault.path.steps {
        node = node.flatMap { fixture.document.child(step, of: $0) }
        if let node { nodes.insert(node) }
      }
    }
    return nodes
  }

  /// Goes down a level at a time, since what goes with its container needs no trial of its own.
  private func pruned(_ fixture: Fixture) throws -> Fixture {
    let needed = try examples(in: fixture)
    var changes = JSONPrinter.Changes()
    var level = Array(fixture.document.children(of: fixture.root))
    while !level.isEmpty {
      let spare = level.filter { !needed.contains($0) }
      _ = try applyMost(of: spare[...], to: &changes, in: fixture) { $0.omitted.insert($1) }
      level = level.filter { !changes.omitted.contains($0) }.flatMap(fixture.document.children(of:))
    }
    return try fixture.applying(changes)
  }

  private func withShortStrings(_ fixture: Fixture) throws -> Fixture {
    let document = fixture.document
    let all = try document.nodes(matching: PathQuery(steps: [.descendants([.every])]), from: fixture.root)
    let long = all.filter { document.string(at: $0).map { $0.count > Self.textLimit } == true }
    var changes = JSONPrinter.Changes()
    _ = try applyMost(of: long[...], to: &changes, in: fixture) { changes, node in
      changes.replacements[node] = String(document.text(at: node).prefix(Self.textLimit)).quoted
    }
    return try fixture.applying(changes)
  }

  /// Those of some replacements that leave the faults as they are.
  func harmless(of replacements: [Redactor.Replacement], in fixture: Fixture) throws -> [Redactor.Replacement] {
    var changes = JSONPrinter.Changes()
    return try applyMost(of: replacements[...], to: &changes, in: fixture) { $0.replacements[$1.node] = $1.json }
  }

  /// Tries all the edits together, and if that changes the faults, each half. Returns those that were made.
  private func applyMost<Edit>(
    of edits: ArraySlice<Edit>, to changes: inout JSONPrinter.Changes, in fixture: Fixture,
    by apply: (inout JSONPrinter.Changes, Edit) -> Void
  ) throws -> [Edit] {
    guard !edits.isEmpty else { return [] }
    let trial = edits.reduce(into: changes, apply)
    if try hasSameFaults(fixture.applying(trial)) {
      changes = trial
      return Array(edits)
    }
    guard edits.count > 1 else { return [] }
    let middle = edits.startIndex + edits.count / 2
    let late = try applyMost(of: edits[middle...], to: &changes, in: fixture, by: apply)
    return try applyMost(of: edits[..<middle], to: &changes, in: fixture, by: apply) + late
  }
}
