/// Runs one initializer again and again, answering each call whose error escaped with a stand-in, until it finishes.
///
/// A stand-in must never invent a fault, so what turns up after one is only kept if `verdict` finds that other
/// stand-ins lead to the same call.
final class Replay: CallSupervisor {
  /// Identifies a call from one run to the next.
  struct CallID: Hashable {
    let operation: Call.Operation
    let anchor: Node
    /// The steps from the anchor, for a value that is not in the document.
    let absentSteps: [String]
    let type: ObjectIdentifier?

    init(_ call: Call) {
      operation = call.operation
      anchor = call.site.anchor
      type = call.record.map(ObjectIdentifier.init)
      absentSteps =
        call.site.node != .absent
        ? []
        : call.site.ancestry.prefix { $0.node == .absent }.map {
          if case .index(let index) = $0.step { "[\(index)" } else { "." + ($0.key?.stringValue ?? "") }
        }
    }
  }

  final class Substitution {
    let call: Call
    let id: CallID
    var candidates: [StandIn] = []
    var choice: Int = 0
    /// What was found behind the call. Empty for a call on an imagined container.
    var faults: [RawFault] = []
    var gaps: [Gap] = []
    /// The kind of the error that escaped from the call.
    var escapedKind: FaultKind?

    var chosen: StandIn? { candidates.isEmpty ? nil : candidates[choice] }

    init(_ call: Call) {
      self.call = call
      id = CallID(call)
    }
  }

  struct Run {
    var calls: [Call] = []
    var ending: Attempt<Any> = .abandoned

    /// The failure, if the initializer threw an error of its own.
    var ownError: Failure? {
      guard case .failed(let failure) = ending, case .thrown = failure.cause, failure.wrapped == nil else { return nil }
      return failure
    }
  }

  /// After this many escapes from one line of a loop, further replays prove nothing new.
  private static let escapesOfOneLine: Int = 8
  /// The same for a loop over `allKeys`, in which each call has another key.
  private static let escapesOfOneType: Int = 100

  let finder: FaultFinder
  let call: Call
  let owner: TypeRecord
  private let firstFailure: Failure
  private let surroundings: Surroundings
  /// The kind of error that the initializer throws in place of a call's, for the calls that it wraps.
  private var wrappers: [StandIns.Signature: FaultKind] = [:]
  private(set) var substitutions: [Substitution] = []
  private var substitutionsByID: [CallID: Substitution] = [:]
  /// The results of calls on arrays and objects, so that a large sibling is decoded once.
  private var remembered: [CallID: Any] = [:]
  /// How often each line of the initializer has let an error escape.
  private var escapes: [StandIns.Signature: Int] = [:]
  private var anyKeyEscapes: [ObjectIdentifier?: Int] = [:]
  /// Keeps the runs of one initializer linear in the calls that it makes.
  private(set) var callsLeft: Int = 200_000
  private var log: [Call] = []
  /// Why the error that ended the last run is not taken for a fault.
  private(set) var disbelief: Gap.Reason?
  /// While a stand-in is being varied: the calls of the main run, and the answer to give instead.
  var variation: (mainCalls: Set<CallID>, signature: StandIns.Signature, standIn: StandIn)?

  var session: DecodingSession { finder.session }

  init(of failure: Failure, in surroundings: Surroundings, by finder: FaultFinder) {
    self.finder = finder
    self.surroundings = surroundings
    firstFailure = failure
    call = failure.call
    owner = failure.call.site.owner
    callsLeft += 100 * Int(finder.session.document.successor(of: call.site.node).index - call.site.node.index)
  }

  /// Hands the faults to the finder, and returns the value that the initializer made in the end.
  func run() -> Any? {
    var run = Run(ending: .failed(firstFailure))
    // An error of the initializer's own is traced to a call through the log, which the plain decode did not keep.
    if run.ownError != nil { run.calls = execute().calls }
    while callsLeft > 0, case .failed(let failure) = run.ending, let next = step(past: failure, of: run) { run = next }
    let verdict = verdict(on: run)
    let loops = LoopElements(run.calls, in: session.document)
    for (position, substitution) in substitutions.enumerated() where !verdict.doubted.contains(position) {
      for index in substitution.faults.indices where substitution.faults[index].surroundings.droppable == nil {
        substitution.faults[index] = loops.placing(
          substitution.faults[index], reachedBy: substitution.call, outer: surroundings, owner: owner)
      }
      if finder.faults.isEmpty { finder.faults = substitution.faults } else { finder.faults += substitution.faults }
      finder.gaps += substitution.gaps
    }
    noteGap(after: run, verdict)
    guard case .decoded(let value) = run.ending else { return nil }
    if verdict.isThorough, verdict.steering == nil { teachLines(of: run) }
    return value
  }

  /// Lets `RepeatFinder` do for later rows what this replay has done.
  private func teachLines(of run: Run) {
    let isLoop =
      run.calls.count > KnownLines.callLimit
      || run.calls.contains { [.isAtEnd, .count, .allKeys].contains($0.operation) }
    guard !isLoop, wrappers.isEmpty, substitutions.allSatisfy({ $0.escapedKind != nil && $0.call.record != nil }) else {
      return
    }
    finder.knownLines.learn(run.calls, of: owner) { call in
      guard let substitution = substitutionsByID[CallID(call)], let kind = substitution.escapedKind else { return nil }
      return (kind, substitution.chosen?.source != .meant || isIndifferent(to: substitution, in: run))
    }
  }

  /// Deals with the error that ended a run, and runs again. Returns nil when there is no way on.
  private func step(past failure: Failure, of run: Run) -> Run? {
    // An earlier run got further on the same values, so this one has tripped over what the model remembers.
    if let last = substitutions.last, !run.calls.contains(where: { CallID($0) == last.id }),
      last.call.site !== call.site
    {
      disbelief = .keepsState
      return nil
    }
    if let wrapped = failure.wrapped { wrappers[StandIns.Signature(wrapped.call)] = FaultKind(failure.error) }
    if let inner = failure.wrapped ?? failure.inner {
      guard substitutionsByID[CallID(inner.call)] == nil else { return nil }
      let substitution = substitute(inner)
      escapes[StandIns.Signature(inner.call), default: 0] += 1
      anyKeyEscapes[inner.call.record.map(ObjectIdentifier.init), default: 0] += 1
      return substitution.candidates.isEmpty || inner.call.site === call.site ? nil : execute()
    }
    let place = session.place(ofOwnError: failure)
    let culprit = run.calls.last { $0.operation.decodesValue && $0.site.node == place.node && place.node != .absent }
    // After a stand-in that is only a guess, only a complaint about the real string that was read last can be believed.
    let isAboutRealValue = culprit.map { substitutionsByID[CallID($0)] == nil }
    let hasOnlyMeantValues = substitutions.allSatisfy { $0.chosen?.source == .meant } && isAboutRealValue != false
    if !hasOnlyMeantValues {
      // The document will get this complaint too, once it has what it plainly means.
      if substitutions.allSatisfy({ $0.chosen?.source == .meant }) {
        disbelief = .rejectedStandIn(FoundationError(failure.error).description)
      }
      if let accepted = runWithOtherStandIns(toAvoid: failure) { return accepted }
    }
    let isAboutLastString =
      isAboutRealValue == true && culprit?.site === run.calls.last?.site
      && session.document.kind(of: place.node) == .string
    guard hasOnlyMeantValues || isAboutLastString else {
      if isAboutRealValue != false { disbelief = .rejectedStandIn(FoundationError(failure.error).description) }
      return nil
    }
    let substitution = Substitution(culprit ?? call)
    substitution.faults = [RawFault(failure: failure, surroundings: inner)]
    if session.secondDecoding(behind: failure) != nil {
      substitution.gaps = [Gap(site: place, keys: [], reason: .secondDecoder)]
    }
    if case .thrown(let caught) = failure.cause, caught.count == 1, case .escaped = caught[0].cause,
      !finder.isRefusalToOpen(caught[0]), session.document.isContainer(caught[0].call.site.node)
    {
      substitution.gaps.append(Gap(site: caught[0].call.site, keys: [], reason: .caught))
    }
    add(substitution)
    guard culprit != nil, place.node != call.site.node else { return nil }
    substitution.candidates = candidates(for: substitution.call, repaired: nil)
    return substitution.candidates.isEmpty ? nil : execute()
  }

  /// The surroundings of this value's children, until the log shows whether they are elements of a loop.
  private var inner: Surroundings { Surroundings(wrappedAs: surroundings.wrappedAs) }

  /// An initializer may reject one stand-in and accept another.
  private func runWithOtherStandIns(toAvoid failure: Failure) -> Run? {
    for substitution in substitutions.suffix(4).reversed() {
      let original = substitution.choice
      for choice in substitution.candidates.indices
      where choice > original && substitution.candidates[choice].source != .blank {
        substitution.choice = choice
        let run = execute()
        guard let error = run.ownError else { return run }
        let place = session.place(ofOwnError: error).node
        if place > session.place(ofOwnError: failure).node { return run }
      }
      substitution.choice = original
    }
    return nil
  }

  @discardableResult private func substitute(_ failure: Failure) -> Substitution {
    let substitution = Substitution(failure.call)
    substitution.escapedKind = FaultKind(failure.origin.error)
    let wrappedAs = surroundings.wrappedAs ?? wrappers[StandIns.Signature(failure.call)]
    // Swapping keeps the faults behind this call apart without copying them.
    swap(&substitution.faults, &finder.faults)
    swap(&substitution.gaps, &finder.gaps)
    let repaired = asRealWork { finder.diagnose(failure, in: Surroundings(wrappedAs: wrappedAs)) }
    swap(&substitution.faults, &finder.faults)
    swap(&substitution.gaps, &finder.gaps)
    substitution.candidates = candidates(for: failure.call, repaired: repaired)
    add(substitution)
    return substitution
  }

  private func add(_ substitution: Substitution) {
    substitutions.append(substitution)
    substitutionsByID[substitution.id] = substitution
  }

  private func candidates(for call: Call, repaired: Any?) -> [StandIn] {
    withStandInFrame(finder.standIns.knowledge.identifier(of: owner.type)) {
      finder.standIns.candidates(
        for: call, repaired: repaired.flatMap { session.document.isContainer(call.site.node) ? $0 : nil },
        inInitializerOf: owner)
    }
  }

  func execute() -> Run {
    log = []
    session.vitals.pointee.progress &+= 1
    let faultCount = finder.faults.count
    let ending = withStandInFrame(substitutions.isEmpty ? 0 : finder.standIns.knowledge.identifier(of: owner.type)) {
      finder.withOtherState {
        session.withSupervisor(self) { finder.attempt(in: inner) { try session.repeating(call) } }
      }
    }
    if finder.faults.count > faultCount, let stuck = finder.faults.popLast(), variation == nil,
      let last = log.last
    {
      let substitution = Substitution(last)
      substitution.faults = [stuck]
      substitutions.append(substitution)
    }
    callsLeft -= log.count + 1
    return Run(calls: log, ending: ending)
  }

  func answer<Value>(_ call: Call, otherwise real: () throws -> Value) throws -> Value {
    log.append(call)
    let isQuery = [.isAtEnd, .count, .allKeys].contains(call.operation)
    if isQuery || (call.operation == .contains && !call.site.isImagined) { return try real() }
    let id = CallID(call)
    if substitutionsByID[id] == nil, call.site.isImagined {
      let imagined = Substitution(call)
      imagined.candidates = candidates(for: call, repaired: nil)
      guard variation == nil else { return try imagined.candidates.first?.cast(to: Value.self) ?? real() }
      add(imagined)
    }
    if let substitution = substitutionsByID[id], let value = standIn(of: substitution)?.cast(to: Value.self) {
      return value
    }
    if let known = remembered[id], let value = known as? Value { return value }
    do {
      let value = try asRealWork(real)
      if call.operation.decodesValue, session.document.isContainer(call.site.node), session.stuckLoop == nil {
        remembered[id] = value
      }
      return value
    } catch {
      guard let failure = session.failures.last, failure.isSource(of: error), substitutionsByID[id] == nil else {
        throw error
      }
      if let variation {
        // A varied run must get through a branch of its own, to show whether it comes back to the main run's calls.
        guard !variation.mainCalls.contains(id),
          let value = candidates(for: call, repaired: nil).first?.cast(to: Value.self)
        else { throw error }
        return value
      }
      guard isKnownToEscape(call) else { throw error }
      session.failures.removeLast()
      guard let value = standIn(of: substitute(failure))?.cast(to: Value.self) else { throw error }
      return value
    }
  }

  private func standIn(of substitution: Substitution) -> StandIn? {
    if let variation, variation.signature == StandIns.Signature(substitution.call) { return variation.standIn }
    return substitution.chosen
  }

  /// A call in a loop that has escaped again and again needs no further replay to prove that it will.
  private func isKnownToEscape(_ call: Call) -> Bool {
    let byLine = escapes[StandIns.Signature(call), default: 0]
    let byType = anyKeyEscapes[call.record.map(ObjectIdentifier.init), default: 0]
    return byLine >= Self.escapesOfOneLine || byType >= Self.escapesOfOneType
  }

  /// Work on real values goes unsupervised, and a trap in it is the document's doing.
  private func asRealWork<Value>(_ body: () throws -> Value) rethrows -> Value {
    try session.withSupervisor(nil) { try withStandInFrame(0, body) }
  }

  private func withStandInFrame<Value>(_ identifier: UInt64, _ body: () throws -> Value) rethrows -> Value {
    let outer = session.vitals.pointee.standInFrame
    session.vitals.pointee.standInFrame = identifier
    defer { session.vitals.pointee.standInFrame = outer }
    return try body()
  }
}
