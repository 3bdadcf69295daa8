/// One request to decode, seen through to its value and warnings, or to all its faults.
package final class DecodeRun {
  /// One run over the document.
  package struct Pass {
    package let session: DecodingSession
    package var value: Any?
    package var error: (any Error)?
    package var faults: [RawFault] = []
    var gaps: [Gap] = []

    /// What makes Foundation refuse the text before any initializer runs.
    package var syntaxFaults: [Irregularity] = []
    package var reaches: [HoleLog.Reach] = []
    /// The faults that the blank value at a hole may have led to.
    var doubted: [RawFault] = []
    /// Where the error of the plain decode began.
    var certain: Failure?
    /// Whether the search ended at its limit.
    var hasStopped: Bool = false
    package var succeeded: Bool { value != nil && syntaxFaults.isEmpty }
    /// Whether it found nothing wrong, but could not run all of the model's code.
    package var isIncomplete: Bool { !reaches.isEmpty && faults.isEmpty && syntaxFaults.isEmpty }
  }

  package let document: Document
  package let options: DecodingOptions
  let knowledge: ModelKnowledge
  private let path: JSONPath
  private let activity: Activity
  private let request: (DocumentDecoder) throws -> Any
  /// When false, no initializer is run again, and only the first fault is found.
  package var findsEveryFault: Bool = true
  /// Makes the options again from a new decoder, for models that keep state in `userInfo`.
  package var freshOptions: (() -> DecodingOptions?)?
  /// Whether a lossy decode can be handed to a new process, and how far an earlier one has come.
  package var canRestart: Bool = false
  package var progress: LossyProgress?
  /// Whether hints may name the shell's commands.
  package var isForShell: Bool = false
  package var liberties: Liberties = Liberties()
  var limits: FaultLimits = FaultLimits()
  private var hasRun: Bool = false
  private var hasUsedState: Bool = false
  package var traps: [Node: Trap] = [:]
  package var holes: HoleLog?
  package var childLimit: Int = .max
  /// Values to make the request on one by one, in place of the one at `path`. The result is their array.
  package var selection: [Node]?
  /// False for calls that only look around, which JSON5 in the text should not stop.
  package var checksSyntax: Bool = true

  /// `request` makes one call on a decoder that points at `path`.
  package init(
    of path: JSONPath, in document: Document, options: DecodingOptions, knowledge: ModelKnowledge, activity: Activity,
    request: @escaping (DocumentDecoder) throws -> Any
  ) {
    self.path = path
    self.document = document
    self.options = options
    self.knowledge = knowledge
    self.activity = activity
    self.request = request
  }

  /// The request that `JSONDecoder.decode` makes.
  package static func decoding(_ type: any Decodable.Type) -> (DocumentDecoder) throws -> Any {
    { try $0.singleValueContainer().decode(type) }
  }

  /// The values that the request is made on.
  package var starts: [Node] { selection ?? [document.node(at: path) ?? .absent] }

  package func run(lossy: Bool = false) throws -> (value: Any?, outcome: DecodeOutcome) {
    var (value, outcome) = try runToTheEnd(lossy: lossy)
    outcome.leavesState = hasUsedState
    try activity.check()
    return (value, outcome)
  }

  private func runToTheEnd(lossy: Bool) throws -> (value: Any?, outcome: DecodeOutcome) {
    if let progress, let result = try LossyDecode(of: self, from: progress).run(after: pass(hiding: progress.hidden)) {
      return result
    }
    let first = try pass()
    guard !first.succeeded else { return (first.value, outcome(of: first)) }
    var outcome = outcome(of: first)
    guard !first.isIncomplete else { return (nil, outcome) }
    outcome.foundation = first.syntaxFaults.isEmpty ? first.error.map(FoundationError.init) : .invalidJSON
    if lossy, first.syntaxFaults.isEmpty, progress == nil,
      let result = try LossyDecode(of: self, from: LossyProgress(foundation: outcome.foundation)).run(after: first)
    {
      return result
    }
    let advisor = Advisor(first, of: self)
    outcome.faults = advisor.findings()
    outcome.unchecked += advisor.gapSentences()
    if !findsEveryFault {
      outcome.unchecked.append(
        "nothing after the first fault was checked"
          + (isForShell ? ", because the model kept crashing in the search for more" : ""))
    }
    if first.hasStopped {
      outcome.unchecked.append(
        "the rest of the document, because the search stops at \(limits.total.grouped) faults, or at \(limits.detailed.grouped) that are not repeats"
      )
    }
    if !lossy, first.syntaxFaults.isEmpty, first.reaches.isEmpty, !first.hasStopped,
      !first.gaps.contains(where: { $0.reason == .keepsState })
    {
      outcome.lossyForecast = forecast(of: first.faults)
    }
    return (nil, outcome)
  }

  /// The holes that a pass reached, and its warnings if it succeeded.
  package func outcome(of pass: Pass) -> DecodeOutcome {
    guard !pass.succeeded else { return WarningFinder(pass, of: self).run() }
    var outcome = DecodeOutcome()
    let account = HoleAccount(pass, knowledge: knowledge)
    outcome.reachedHoles = account.reachedHoles
    outcome.unchecked = account.uncheckedSentences
    return outcome
  }

  /// The first pass has the options that were given. The later ones have their own, where that matters and can be done.
  private func nextOptions() -> DecodingOptions {
    defer { hasRun = true }
    return hasRun && options.mayHoldState ? freshOptions?() ?? options : options
  }

  func sessionForGuesses() throws(RequestError) -> DecodingSession {
    let configuration = DecodingSession.Configuration(
      options: nextOptions(), childLimit: childLimit, traps: traps, holes: holes)
    let session = try DecodingSession(document: document, configuration: configuration, activity: activity)
    session.isPastPlainDecode = true
    return session
  }

  package func pass(
    with settings: DecodingSettings? = nil, hiding hidden: [Node: Set<Node>] = [:],
    supervisor: ((DecodingSession) -> any CallSupervisor)? = nil
  )
    throws -> Pass
  {
    var options = nextOptions()
    if let settings { options.apply(settings) }
    let configuration = DecodingSession.Configuration(
      options: options, hidden: hidden, childLimit: childLimit, traps: traps, holes: holes)
    let session = try DecodingSession(document: document, configuration: configuration, activity: activity)
    let watcher = supervisor?(session)
    let vitals = activity.vitals
    let isFirstPass = settings == nil && hidden.isEmpty
    session.isPastPlainDecode = !isFirstPass
    holes?.begin(session)
    vitals.pointee.isDecoding = true
    vitals.pointee.isDiagnosing = !isFirstPass
    defer { vitals.pointee.isDecoding = false }

    var pass = Pass(session: session)
    if checksSyntax, !options.allowsJSON5 { pass.syntaxFaults = document.irregularities.filter(\.kind.needsJSON5) }
    let finder = FaultFinder(session: session, knowledge: knowledge, limits: limits)
    finder.freshUserInfo = freshOptions.map { make in { make()?.userInfo ?? options.userInfo } }
    var values: [Any] = []
    for node in selection ?? [.absent] where hidden[.absent]?.contains(node) != true {
      let surroundings = selection == nil ? Surroundings() : Surroundings().inside(.absent, node)
      let decoder = session.decoder(at: selection == nil ? path : document.path(to: node))
      let result = session.withSupervisor(watcher) { finder.attempt(in: surroundings) { try request(decoder) } }
      try activity.check()
      if case .decoded(let value) = result { values.append(value) }
      guard case .failed(let failure) = result else { continue }
      // After a hole, the app may have thrown another error first.
      if holes?.hasReached != true, pass.error == nil {
        pass.error = failure.error
        pass.certain = failure.origin
      }
      session.isPastPlainDecode = true
      vitals.pointee.isDiagnosing = true
      let faultCount = finder.faults.count
      if findsEveryFault { finder.diagnose(failure, in: surroundings) }
      // Whatever the search made of it, the error that the app would get is a fault.
      let anchor = failure.origin.call.site.anchor
      let isAmongThem = finder.faults[faultCount...].contains {
        document.contains($0.anchor, within: anchor) || $0.failure.stuckLoop != nil
      }
      if !isAmongThem { finder.faults.insert(RawFault(failure: failure, surroundings: surroundings), at: faultCount) }
    }
    try activity.check()
    swap(&pass.faults, &finder.faults)
    pass.gaps = finder.gaps
    pass.hasStopped = finder.hasStopped
    session.isPastPlainDecode = true
    pass.reaches = holes?.endPass() ?? []
    if finder.isStateful, session.types.records.contains(where: \.readsUserInfo) {
      hasUsedState = true
      setAsideFaultsOfState(in: &pass)
    }
    if !pass.reaches.isEmpty {
      let doubts = HoleDoubts(pass.reaches, in: document, knowledge: knowledge)
      let isDoubted = { [certain = pass.certain] (fault: RawFault) in
        fault.failure.origin !== certain && !doubts.believes(fault)
      }
      pass.doubted = pass.faults.filter(isDoubted)
      pass.faults.removeAll(where: isDoubted)
    } else if pass.faults.isEmpty {
      pass.value = selection == nil ? values.first : values
    }
    return pass
  }

  /// Past the first fault a model's state is not what it would be in the app, so its own complaints may be about that.
  private func setAsideFaultsOfState(in pass: inout Pass) {
    let first = pass.certain?.call.site.anchor
    let isOfState = { (fault: RawFault) in
      let origin = fault.failure.origin
      return origin.refusal == nil && origin.call.site.owner.readsUserInfo && origin.call.site.anchor != first
    }
    pass.gaps += pass.faults.filter(isOfState).map {
      Gap(site: $0.failure.origin.call.site, keys: [], reason: .keepsState)
    }
    pass.faults.removeAll(where: isOfState)
  }

  private func forecast(of faults: [RawFault]) -> DecodeOutcome.LossyCount? {
    var containers: Set<Node> = []
    var values: [Node] = []
    for fault in faults {
      guard let element = fault.surroundings.droppable else { return nil }
      guard element.value != values.last else { continue }
      values.append(element.value)
      if containers.count < 2 { containers.insert(element.container) }
    }
    var outermost: [Node] = []
    for node in values.sorted() where outermost.last.map({ document.contains(node, within: $0) }) != true {
      outermost.append(node)
    }
    guard containers.count == 1, let element = faults.first?.surroundings.droppable else {
      return DecodeOutcome.LossyCount(dropped: outermost.count)
    }
    let valuesPerElement = element.key == .absent ? 1 : 2
    let total =
      element.container == .absent ? selection?.count : document.count(of: element.container) / valuesPerElement
    return DecodeOutcome.LossyCount(dropped: outermost.count, total: total)
  }
}
