import ExplorerCore
import ExplorerDocuments

/// Runs one initializer again and again, with one answer changed each time, to find every way through it.
final class BranchSearch {
  struct Subject {
    let type: any Decodable.Type
    let name: String
    let codingPath: [any CodingKey]
    let hints: TypeHints
    let read: (any Decoder) throws -> Any
  }

  private static let attemptLimit: Int = 6000
  /// Of those, so many may go into getting one branch to succeed.
  private static let repairLimit: Int = 1500
  /// Each trap costs a new process. These are for one type, and for all that a job traces.
  private static let trapLimits: (own: Int, all: Int) = (40, 70)

  private let subject: Subject
  private unowned let tracer: TypeTracer
  private var branches: [Branch] = []
  private var gaps: [Schema.FormID] = []
  /// Those of every branch, and of the attempts that have failed.
  private var seenCalls: Set<String> = []
  private var seenCases: Set<Attempt.PlacedCase> = []
  /// Each is a point with one of its answers.
  private var seenAnswers: Set<Pair<String, Int>> = []
  private var triedWithFormats: Set<String> = []
  private var triedWithLiterals: Set<String> = []
  private var attemptCount: Int = 0
  private var trapCount: Int = 0
  private var typeName: String { tracer.name(of: subject.type) }

  init(_ subject: Subject, in tracer: TypeTracer) {
    self.subject = subject
    self.tracer = tracer
  }

  func run() throws -> (branches: [(form: Schema.FormID, value: Any)], gaps: [Schema.FormID]) {
    try take(try attempt([:]))
    var next = 0
    while next < branches.count, !tracer.isSparing {
      try vary(next)
      next += 1
    }
    let missed = (subject.hints.facts?.enumCases ?? []).filter { !seenCases.contains(Attempt.PlacedCase(name: $0)) }
    if gaps.isEmpty, !missed.isEmpty, subject.hints.facts?.initializer != nil {
      let cases = missed.map { "." + $0 }.listed("or", limit: 4)
      addGap(Schema.Gap("no value was found that \(typeName) decodes as \(cases)", at: location))
    }
    if attemptCount >= Self.attemptLimit {
      addGap(Schema.Gap("\(typeName) has more branches than were tried", at: location))
    }
    let ordered = branches.filter { !$0.isFallback } + branches.filter(\.isFallback)
    return (ordered.map { ($0.form(of: $0.attempt.probe.root, in: &tracer.schema), $0.attempt.value as Any) }, gaps)
  }

  private var location: SourceLocation? { subject.hints.facts.flatMap { $0.location(of: nil) } }
  private var isSpent: Bool {
    attemptCount >= Self.attemptLimit
      || trapCount >= (tracer.runner.trapCount < Self.trapLimits.all ? Self.trapLimits.own : 1)
  }

  private func addGap(_ gap: Schema.Gap) { gaps.append(tracer.schema.add(.unknown(gap))) }

  // MARK: One attempt

  private func attempt(_ given: Probe.Script, omitting earlier: [Attempt.Omission] = []) throws -> Attempt {
    try tracer.runner.activity.check()
    attemptCount += 1
    tracer.attemptsLeft -= 1
    let probe = Probe(given, named: subject.name, at: subject.codingPath, hints: subject.hints, in: tracer)
    let identity = "\(typeName) \(subject.name) \(given.filter { $0.value != 0 }.sorted { $0.key < $1.key })"
    var result = Result { try probe.run(called: identity, subject.read) }
    var script = given
    if let place = probe.shared, script.updateValue(1, forKey: Probe.sharingPoint(of: place)) == nil {
      return try attempt(script, omitting: earlier)
    }
    let unmade = probe.unmade.map { Attempt.Omission(place: $0.place, form: $0.form) }
    if let unmade, let (point, answer) = unmade.place.omission, script.updateValue(answer, forKey: point) != answer {
      let without = try attempt(script, omitting: earlier + [unmade])
      // If it cannot be done without, this attempt has the points that lead to other branches.
      if without.value != nil || !without.calls.isSubset(of: probe.calls) { return without }
    }
    if let unmade { result = .failure(Needed(form: unmade.form)) }
    if probe.isStuck { result = .failure(Probe.Unmade()) }
    let made = Attempt(probe, result: result, omissions: earlier)
    if made.hasTrapped { trapCount += 1 }
    return made
  }

  /// A value of another type, of which there is none.
  private struct Needed: Error {
    let form: Schema.FormID
  }

  private func attempt(_ base: Attempt, giving answer: Int, at point: Probe.Point) throws -> Attempt {
    var script = base.script
    script[point.id] = answer
    return try attempt(script, omitting: base.omissions)
  }

  // MARK: Getting an attempt to succeed

  /// Makes a branch of an attempt, if need be with other values.
  private func take(_ start: Attempt, keeping kept: String? = nil) throws {
    let repaired = try repair(start, keeping: kept)
    guard repaired.value != nil else {
      seenCalls.formUnion(start.calls)
      return noteFailure(of: repaired.error is Trap ? start : repaired)
    }
    if repaired.script != start.script, let failure = start.error as? Needed { noteNeed(of: failure.form) }
    let best = try enrich(repaired, keeping: kept)
    guard isConsistent(best.probe.root, in: best) else { return }
    seenCalls.formUnion(best.calls.union(start.calls))
    seenCases.formUnion(best.cases)
    branches.append(Branch(attempt: best))
  }

  private func noteFailure(of attempt: Attempt) {
    guard let error = attempt.error else { return }
    if let needed = error as? Needed { return noteNeed(of: needed.form) }
    addGap(Schema.Gap(error, of: typeName, at: location))
  }

  private func noteNeed(of form: Schema.FormID) {
    for end in tracer.schema.branches(of: form) {
      guard case .unknown(let gap) = tracer.schema.forms[end] else { continue }
      if gap.isRecursion { tracer.needsAnotherRound = true }
      addGap(gap)
    }
  }

  /// Changes one answer at a time, the latest first, and keeps a change that gets further.
  private func repair(_ start: Attempt, keeping kept: String?) throws -> Attempt {
    var current = start
    var (calls, complaints) = (start.calls, Set([start.complaint]))
    var refusals: Set<String> = []
    let limit = attemptCount + Self.repairLimit
    search: while current.value == nil {
      let points = current.probe.points.filter { $0.id != kept }.uniqued(by: \.id).reversed()
      let changes = points.flatMap { point in point.repairs.map { (point, $0) } }
      // Leaving a value out is the last resort.
      for (point, answer) in changes.filter({ !$0.0.omits }) + changes.filter(\.0.omits)
      where answer != current.script[point.id] ?? 0 {
        guard attemptCount < limit, !isSpent else { break search }
        let next = try attempt(current, giving: answer, at: point)
        let isNewComplaint = !next.hasTrapped && !point.omits && complaints.insert(next.complaint).inserted
        guard next.value != nil || !next.calls.isSubset(of: calls) || (isNewComplaint && next.calls == current.calls)
        else { continue }
        if point.omits, next.value != nil, let error = current.error, !(error is Needed) {
          addGap(Schema.Gap(error, of: typeName, at: location))
        }
        if case .value(let answers) = point.kind, answers.isEmpty { refusals.insert(point.id) }
        calls.formUnion(next.calls)
        current = next
        continue search
      }
      return start
    }
    // A refusal on the way that is not taken after all would spoil that way when it is tried again.
    let stale = refusals.subtracting(current.probe.points.map(\.id))
    return stale.isEmpty
      ? current : try attempt(current.script.filter { !stale.contains($0.key) }, omitting: current.omissions)
  }

  /// An initializer may turn a string that it cannot parse into nil, so each is tried in the usual formats.
  private func enrich(_ start: Attempt, keeping kept: String?) throws -> Attempt {
    guard subject.hints.mayLook, subject.hints.facts != nil, !subject.hints.isEnum, start.hasEmptyProperty else {
      return start
    }
    var best = start
    for point in start.probe.points
    where point.id != kept && point.isOfText && triedWithFormats.insert(point.id).inserted {
      for answer in point.answers(in: [.format]) where !isSpent {
        let next = try attempt(best, giving: answer, at: point)
        let isBetter = next.value != nil && next.fullness > best.fullness
        if isBetter { best = next }
        if isBetter || next.value == nil { break }
      }
    }
    return best
  }

  /// Whether each value that was said not to be of some type really is not.
  private func isConsistent(_ place: Probe.Place, in attempt: Attempt) -> Bool {
    guard place.children.allSatisfy({ $0.isAbsent || isConsistent($0, in: attempt) }) else { return false }
    guard !place.refusedTypes.isEmpty || !place.refusedKinds.isEmpty else { return true }
    let form = Branch(attempt: attempt).form(of: place, in: &tracer.schema)
    guard !place.isOpen, let tree = DocumentMaker(tracer.schema, root: form).full else { return false }
    return !place.refusedKinds.contains(tree.kind)
      && place.refusedTypes.allSatisfy { tracer.runner.value(of: $0, in: tree) == nil }
  }

  // MARK: Finding the other branches

  private func vary(_ index: Int) throws {
    let base = branches[index].attempt
    for point in base.probe.points.uniqued(by: \.id) {
      let literals = subject.hints.mayLook && triedWithLiterals.insert(point.id).inserted
      let own = base.script[point.id] ?? 0
      for answer in point.variations(withLiterals: literals, withUnusual: tracer.triesUnusualValues)
      where answer != own && !isSpent {
        try judge(try attempt(base, giving: answer, at: point), of: index, giving: answer, at: point)
      }
    }
  }

  private func judge(_ next: Attempt, of index: Int, giving answer: Int, at point: Probe.Point) throws {
    let base = branches[index].attempt
    let given = point.answer(answer)
    let isSameWay = next.value != nil && next.calls.isSubset(of: base.calls) && next.ownCase == base.ownCase
    let hasNewCalls = !next.calls.isSubset(of: seenCalls)
    let hasNewCase = !next.cases.isSubset(of: seenCases)
    if isSameWay, note(answer, at: point, giving: next, in: index) {
      seenCases.formUnion(next.cases)
      seenAnswers.insert(Pair(point.id, answer))
      return
    }
    // What is left when a value has been thrown away is no branch.
    let isLoss = next.value != nil && next.fullness < base.fullness && next.ownCase == base.ownCase
    let isUncovered = next.value != nil && given?.role == .branch && seenAnswers.insert(Pair(point.id, answer)).inserted
    guard
      hasNewCase || isUncovered || (hasNewCalls && !isLoss)
        || (next.error as? Trap)?.hole != nil && given?.role == .branch
    else { return }
    let count = branches.count
    try take(next, keeping: point.id)
    if branches.count > count, given?.role == .literal, point.isMadeUp(base.script[point.id] ?? 0) {
      branches[index].isFallback = true
    }
  }

  /// Notes that an answer leads the same way as a branch's own. Returns false if that says nothing.
  private func note(_ answer: Int, at point: Probe.Point, giving next: Attempt, in index: Int) -> Bool {
    let (place, base) = (point.place, branches[index].attempt)
    switch point.kind {
    case .presence where answer == 1: branches[index].optional.insert(place.id)
    case .null where answer == 1: branches[index].nullable.insert(place.id)
    case .contents(let count, _) where answer == count - 1:
      branches[index].optional.formUnion(place.children.filter { $0.omission?.point == point.id }.map(\.id))
    case .value:
      guard let given = point.answer(answer), [.branch, .unusual, .usual].contains(given.role), next.calls == base.calls
      else { return false }
      if case .scalar = given.source, given.role == .usual || next.cases != base.cases { return false }
      branches[index].equivalents[place.id, default: []].append(given)
    default: return false
    }
    return true
  }
}

extension Probe.Point {
  fileprivate var omits: Bool {
    switch kind {
    case .presence, .null: true
    case .container, .value, .contents: false
    }
  }

  fileprivate var isOfText: Bool { answer(0).map { type(of: $0.value) == String.self } ?? false }

  fileprivate func answer(_ index: Int) -> Probe.Answer? {
    if case .value(let answers) = kind { answers.dropFirst(index).first } else { nil }
  }

  /// Whether an answer is one that no source has.
  fileprivate func isMadeUp(_ index: Int) -> Bool { answer(index).map { !$0.isSpelledOut } ?? false }

  fileprivate func answers(in roles: [Probe.Answer.Role]) -> [Int] {
    (0..<answerCount).filter { answer($0).map { roles.contains($0.role) } == true }
  }

  /// The answers that may get past a check. A value of no type at all can only be refused.
  fileprivate var repairs: [Int] {
    switch kind {
    case .container: []
    case .value(let all): all.isEmpty ? [1] : answers(in: [.usual, .branch, .literal, .format, .unusual])
    case .contents(let count, _): Array(0..<max(count - 1, 2))
    case .presence, .null: [1]
    }
  }

  /// The answers that may lead another way.
  fileprivate func variations(withLiterals: Bool, withUnusual: Bool) -> [Int] {
    switch kind {
    case .presence, .null, .container: return [0, 1]
    case .contents(let count, let areCases): return areCases ? Array(0..<count) : [count - 1]
    case .value(let all):
      let isBool = all.first?.value is Bool
      let roles: [Probe.Answer.Role] =
        [.usual, .branch] + (withLiterals ? [.literal] : []) + (withUnusual || isBool ? [.unusual] : [])
      // With a tag that is known, the first value that is made up stands for one that is not.
      return answers(in: roles) + (withLiterals ? answers(in: [.format]).prefix(1) : []) + [all.count]
    }
  }
}
