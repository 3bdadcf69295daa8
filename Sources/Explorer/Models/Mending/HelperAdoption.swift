import ExplorerCore

/// Tries the project's own helpers in place of the code that has been proved, and keeps one only if every sample
/// decodes to just the same with it.
struct HelperAdoption {
  /// A call that the patch has written, as in `container.decodeNumberOrString(Int.self, forKey: .width)`.
  private struct Call {
    let file: String
    let method: String
    let container: String
    let type: SwiftType
    let key: String
    let range: Range<Int>
    /// The same with its `try`, if that covers nothing else.
    let rangeWithTry: Range<Int>
    let isOperand: Bool

    /// Calls of one kind are replaced together.
    var kind: String { "\(method) \(type)" }
  }

  /// Each is a compile.
  private static let attemptLimit: Int = 4

  private let proved: Trial
  private let fixtures: FixtureProof

  init(in proved: Trial, fixtures: FixtureProof) {
    self.proved = proved
    self.fixtures = fixtures
  }

  func run() throws -> Trial {
    let calls = try proved.draft.texts.keys.sorted().flatMap(newCalls(in:))
    var candidates: [(kind: String, helpers: [ProjectHelper])] = []
    for call in calls.uniqued(by: \.kind) {
      let helpers = try self.candidates(for: call)
      if !helpers.isEmpty { candidates.append((call.kind, helpers)) }
    }
    guard !candidates.isEmpty else { return proved }
    let wanted = try proved.usableSamples.map { try proved.values(ofSample: $0) }
    guard wanted.allSatisfy({ $0.value != nil }) else { return proved }
    let likeliest = Dictionary(uniqueKeysWithValues: candidates.map { ($0.kind, $0.helpers[0]) })
    if let trial = try trial(of: likeliest, for: calls, giving: wanted) { return trial }
    var chosen: [String: ProjectHelper] = [:]
    var best = proved
    var attemptCount = 1
    for (kind, helpers) in candidates {
      for helper in helpers.dropFirst(candidates.count == 1 ? 1 : 0)
      where chosen[kind] == nil && attemptCount < Self.attemptLimit {
        attemptCount += 1
        guard let trial = try trial(of: chosen.merging([kind: helper]) { $1 }, for: calls, giving: wanted) else {
          continue
        }
        chosen[kind] = helper
        best = trial
      }
    }
    return best
  }

  private func newCalls(in name: String) throws -> [Call] {
    let file = try proved.draft.file(named: name)
    let newLines = try proved.draft.difference(in: name).insertedLines
    let methods = Set(proved.draft.helpers.map(\.helper.name) + ["decodeIfPresent"])
    return file.tokens.calls.filter { methods.contains($0.name) && newLines.contains($0.nameToken.line - 1) }.compactMap
    { call in
      guard let container = call.receiver, call.arguments.count == 2, let type = call.arguments[0].value.metatype else {
        return nil
      }
      let range = call.tokens.bytes
      return Call(
        file: name, method: call.name, container: container.text, type: SwiftType(type),
        key: call.arguments[1].value.text, range: range,
        rangeWithTry: call.tryKind == .plain ? call.withTry.bytes : range,
        isOperand: call.isOperand)
    }
  }

  private func ownHelper(of call: Call) -> NewHelper? {
    proved.draft.helpers.first { $0.helper.name == call.method }?.helper
  }

  /// The likeliest come first.
  private func candidates(for call: Call) throws -> [ProjectHelper] {
    let project = proved.store.directory.project
    guard let source = project.sources.file(named: call.file),
      let module = project.modules.first(where: { $0.files.contains(source) })
    else { return [] }
    let ours = Set(proved.draft.helpers.map(\.helper.name))
    let fitting = try ProjectHelper.all(at: Project.Place(module: module, file: source), in: project).filter {
      !ours.contains($0.name) && !["decode", "decodeIfPresent"].contains($0.name)
        && $0.call(for: call.type, key: "") != nil
    }
    guard let own = ownHelper(of: call) else { return try conventional(among: fitting, for: call) }
    let able = fitting.filter {
      $0.mayReplace(own) && ($0.result.isOptional || !own.givesOptional || own.dropsBadElements)
    }
    let rank = { (helper: ProjectHelper) in
      (
        own.name.hasPrefix(helper.name) ? 0 : 1, helper.result.isOptional == own.givesOptional ? 0 : 1,
        helper.isThrowing ? 0 : 1
      )
    }
    return able.sorted { rank($0) < rank($1) }
  }

  /// The helper with which a file reads every other optional of this type.
  private func conventional(among helpers: [ProjectHelper], for call: Call) throws -> [ProjectHelper] {
    let old = try proved.draft.original.file(named: call.file)?.parsed().tokens.calls.filter(\.nameToken.isMember) ?? []
    let plainTypes = old.filter { $0.name == "decodeIfPresent" }.compactMap { $0.arguments.first?.value.metatype?.text }
    guard !plainTypes.contains(call.type.description) else { return [] }
    return helpers.filter { $0.result == call.type.asOptional && $0.isThrowing && old.map(\.name).contains($0.name) }
  }

  private func splice(for call: Call, using helper: ProjectHelper) -> Splice? {
    guard let text = helper.call(for: call.type, key: call.key).map({ "\(call.container).\($0)" }) else { return nil }
    guard helper.result.isOptional, ownHelper(of: call)?.givesOptional == false else {
      return Splice(helper.isThrowing ? call.range : call.rangeWithTry, text)
    }
    // Where the helper gives nil, the ordinary call throws the error that says why.
    let required = "\(text) ?? \(call.container).decode(\(call.type).self, forKey: \(call.key))"
    return Splice(call.range, call.isOperand ? "(\(required))" : required)
  }

  private func trial(of choice: [String: ProjectHelper], for calls: [Call], giving wanted: [DecodeOutcome]) throws
    -> Trial?
  {
    var draft = proved.draft
    for (name, own) in Dictionary(grouping: calls, by: \.file) {
      let splices = own.compactMap { call in choice[call.kind].flatMap { splice(for: call, using: $0) } }
      draft.texts[name] = try SourcePatcher(draft.file(named: name)).text(splicing: splices)
    }
    let kept = Set(calls.filter { choice[$0.kind] == nil }.map(\.method))
    draft.helpers.removeAll { !kept.contains($0.helper.name) }
    guard let trial = try? proved.trying(draft, with: fixtures.samples) else {
      try proved.store.activity.check()
      return nil
    }
    let outline = { (outcome: DecodeOutcome) in
      Pair(outcome.findings.map { Pair($0.path, $0.code) }, outcome.missing.map(\.symbol))
    }
    for (sample, old) in zip(proved.usableSamples, wanted) {
      guard outline(trial.outcomes[sample]) == outline(proved.outcomes[sample]),
        let comparison = ValueComparison(old, try trial.values(ofSample: sample), in: draft),
        try proved.firstSteadyChange(in: comparison, ofSample: sample) == nil
      else { return nil }
    }
    return try fixtures.firstBreach(in: trial) == nil ? trial : nil
  }
}
