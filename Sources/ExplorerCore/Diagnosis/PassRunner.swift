/// Makes passes over one subject: the plain decode, and behind its error the search for the other faults.
package final class PassRunner {
  /// How far a failed decode is looked into.
  package enum Search: Codable, Sendable {
    case everyFault
    /// No initializer is run again, since the caller has asked so, or since that has kept crashing.
    case firstFault, firstFaultAfterCrashes
  }

  package let subject: DecodeSubject
  package let options: OptionSource
  let knowledge: ModelKnowledge
  let search: Search
  let limits: FaultLimits
  let activity: Activity
  /// Whether a model may have changed something that the next decode in this process would see.
  private(set) var hasUsedState: Bool = false

  package init(
    _ subject: DecodeSubject, options: OptionSource, knowledge: ModelKnowledge = ModelKnowledge(),
    search: Search = .everyFault, limits: FaultLimits = .usual, activity: Activity
  ) {
    self.subject = subject
    self.options = options
    self.knowledge = knowledge
    self.search = search
    self.limits = limits
    self.activity = activity
  }

  func session(with options: DecodingOptions, hiding hidden: [Node: Set<Node>] = [:]) throws(RequestError)
    -> DecodingSession
  {
    let configuration = DecodingSession.Configuration(
      options: options, hidden: hidden, childLimit: subject.childLimit, traps: knowledge.traps, holes: knowledge.holes)
    return try DecodingSession(document: subject.document, configuration: configuration, activity: activity)
  }

  package func pass(
    with settings: DecodingSettings? = nil, hiding hidden: [Node: Set<Node>] = [:],
    supervisor: ((DecodingSession) -> any CallSupervisor)? = nil
  ) throws -> Pass {
    var own = options.next()
    if let settings { own.apply(settings) }
    let session = try session(with: own, hiding: hidden)
    let watcher = supervisor?(session)
    let isFirstPass = settings == nil && hidden.isEmpty
    session.isPastPlainDecode = !isFirstPass
    knowledge.holes?.begin(session)
    activity.vitals.pointee.isDecoding = true
    activity.vitals.pointee.isDiagnosing = !isFirstPass
    defer { activity.vitals.pointee.isDecoding = false }

    var pass = Pass(session: session)
    if subject.checksSyntax, !own.allowsJSON5 {
      pass.syntaxFaults = subject.document.irregularities.filter(\.kind.needsJSON5)
    }
    let finder = FaultFinder(session: session, knowledge: knowledge, limits: limits)
    finder.freshUserInfo = options.fresh.map { make in { make()?.userInfo ?? own.userInfo } }
    let values = try decodeEachValue(in: &pass, with: finder, watchedBy: watcher)
    swap(&pass.faults, &finder.faults)
    pass.gaps = finder.gaps
    pass.hasStopped = finder.hasStopped
    session.isPastPlainDecode = true
    pass.reaches = knowledge.holes?.endPass() ?? []
    if finder.isStateful, session.types.records.contains(where: \.readsUserInfo) {
      hasUsedState = true
      pass.setAsideFaultsOfState()
    }
    if !pass.reaches.isEmpty {
      pass.setAsideFaultsOfHoles(knowledge: knowledge)
    } else if pass.faults.isEmpty {
      pass.value = subject.selection == nil ? values.first : values
    }
    return pass
  }

  private func decodeEachValue(in pass: inout Pass, with finder: FaultFinder, watchedBy watcher: (any CallSupervisor)?)
    throws -> [Any]
  {
    let session = pass.session
    let document = subject.document
    var values: [Any] = []
    for node in subject.selection ?? [.absent] where session.hidden[.absent]?.contains(node) != true {
      let surroundings = subject.selection == nil ? Surroundings() : Surroundings().inside(.absent, node)
      let decoder = session.decoder(at: subject.selection == nil ? subject.path : document.path(to: node))
      let result = session.withSupervisor(watcher) { finder.attempt(in: surroundings) { try subject.call(decoder) } }
      try activity.check()
      if case .decoded(let value) = result { values.append(value) }
      guard case .failed(let failure) = result else { continue }
      // After a hole, the app may have thrown another error first.
      if knowledge.holes?.hasReached != true, pass.error == nil {
        pass.error = failure.error
        pass.certain = failure.origin
      }
      session.isPastPlainDecode = true
      activity.vitals.pointee.isDiagnosing = true
      let faultCount = finder.faults.count
      if search == .everyFault { finder.diagnose(failure, in: surroundings) }
      // Whatever the search made of it, the error that the app would get is a fault.
      let anchor = failure.origin.call.site.anchor
      let isAmongThem = finder.faults[faultCount...].contains {
        document.contains($0.anchor, within: anchor) || $0.failure.stuckLoop != nil
      }
      if !isAmongThem { finder.faults.insert(RawFault(failure: failure, surroundings: surroundings), at: faultCount) }
    }
    try activity.check()
    return values
  }
}
