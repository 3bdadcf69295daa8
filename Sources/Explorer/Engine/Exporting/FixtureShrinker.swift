import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// Takes out of a document all that its faults do not need. Every step is tried by decoding what is left.
struct FixtureShrinker {
  /// Longer strings are cut to this, if the faults allow.
  private static let textLimit: Int = 40

  private let judge: FixtureJudge
  /// Other models, which must go on decoding it.
  private var patched: FixtureJudge?
  private let whole: Fixture
  private var sorts: Set<Finding.Identity> = []

  var faultCount: Int { sorts.count }

  init(for judge: FixtureJudge, on fixture: Fixture, mendedIn patched: FixtureJudge? = nil) throws {
    self.init(keeping: judge, on: try fixture.applying(JSONPrinter.Changes()))
    self.patched = patched
    let original = try outcome(of: fixture)
    if let missing = original.missing.first, original.faults.isEmpty {
      throw RequestError("\(missing.location): \(missing.message)", hint: missing.hint)
    }
    guard !original.faults.isEmpty else {
      throw RequestError(
        "it decodes as \(judge.request.call.type?.description ?? ""), so there is no fault to show",
        hint: "--keep 1 makes a small fixture")
    }
    sorts = Set(try outcome(of: whole).faults.map(\.identity))
    guard Set(sorts.map(\.code)) == Set(original.faults.map(\.code)) else {
      throw RequestError("the faults are in how the text is written, and `export` writes only valid JSON")
    }
  }

  /// For a fixture that decodes, and must go on doing so.
  init(keeping judge: FixtureJudge, on fixture: Fixture) {
    self.judge = judge
    whole = fixture
  }

  var isAsExpected: Bool {
    get throws { try hasSameFaults(whole) }
  }

  private func outcome(of fixture: Fixture) throws -> DecodeOutcome { try judge.result(of: fixture).outcome }

  private func hasSameFaults(_ fixture: Fixture) throws -> Bool {
    try Set(outcome(of: fixture).faults.map(\.identity)) == sorts
      && patched?.result(of: fixture).outcome.decodes != false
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
      _ = try fixture.applyMost(of: spare[...], to: &changes, while: hasSameFaults) { $0.omitted.insert($1) }
      level = level.filter { !changes.omitted.contains($0) }.flatMap(fixture.document.children(of:))
    }
    return try fixture.applying(changes)
  }

  private func withShortStrings(_ fixture: Fixture) throws -> Fixture {
    let document = fixture.document
    let all = try document.nodes(matching: PathQuery(steps: [.descendants([.every])]), from: fixture.root)
    let long = all.filter { document.string(at: $0).map { $0.count > Self.textLimit } == true }
    var changes = JSONPrinter.Changes()
    _ = try fixture.applyMost(of: long[...], to: &changes, while: hasSameFaults) { changes, node in
      changes.replacements[node] = String(document.text(at: node).prefix(Self.textLimit)).quoted
    }
    return try fixture.applying(changes)
  }

  /// Those of some replacements that leave the faults as they are.
  func harmless(of replacements: [Redactor.Replacement], in fixture: Fixture) throws -> [Redactor.Replacement] {
    var changes = JSONPrinter.Changes()
    return try fixture.applyMost(of: replacements[...], to: &changes, while: hasSameFaults) {
      $0.replacements[$1.node] = $1.json
    }
  }

}
