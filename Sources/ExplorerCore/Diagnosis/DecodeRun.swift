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
  package var traps: [Node: Trap] = [:]
  package var holes: HoleLog?
  /// Set by the tool alone: see `SpareContainers`.
  package var recyclesContainers: Bool = false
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
    let first = try pass()
    var outcome = DecodeOutcome()
    guard !first.succeeded else { return (first.value, try withWarnings(first, outcome)) }
    noteHoles(of: first, in: &outcome)
    guard !first.isIncomplete else { return (nil, outcome) }
    let advisor = Advisor(first, of: self)
    outcome.foundation = first.syntaxFaults.isEmpty ? first.error.map(FoundationError.init) : .invalidJSON
    if lossy, first.syntaxFaults.isEmpty, let (last, dropped) = try dropFaultyElements(after: first, advisor) {
      outcome = DecodeOutcome(dropped: dropped, foundation: outcome.foundation)
      noteHoles(of: last, in: &outcome)
      guard last.succeeded else { return (nil, outcome) }
      return (last.value, try withWarnings(last, outcome))
    }
    outcome.faults = advisor.findings()
    outcome.unchecked += advisor.gapSentences()
    if !findsEveryFault { outcome.unchecked.append("nothing after the first fault was checked") }
    if !lossy, first.syntaxFaults.isEmpty, first.reaches.isEmpty { outcome.lossyForecast = forecast(of: first.faults) }
    try activity.check()
    return (nil, outcome)
  }

  func sessionForGuesses(with options: DecodingOptions) throws(RequestError) -> DecodingSession {
    let configuration = DecodingSession.Configuration(
      options: options, childLimit: childLimit, traps: traps, holes: holes)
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
    var options = options
    if let settings { options.apply(settings) }
    let configuration = DecodingSession.Configuration(
      options: options, hidden: hidden, childLimit: childLimit, traps: traps, holes: holes,
      recyclesContainers: recyclesContainers)
    let session = try DecodingSession(document: document, configuration: configuration, activity: activity)
    defer { session.spares.stop() }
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
    let finder = FaultFinder(session: session, knowledge: knowledge)
    var values: [Any] = []
    var certain: Failure?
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
        certain = failure.origin
      }
      session.isPastPlainDecode = true
      vitals.pointee.isDiagnosing = true
      let faultCount = finder.faults.count
      if findsEveryFault { finder.diagnose(failure, in: surroundings) }
      if finder.faults.count == faultCount {
        finder.faults.append(RawFault(failure: failure, surroundings: surroundings))
      }
    }
    try activity.check()
    pass.faults = finder.faults
    pass.gaps = finder.gaps
    session.isPastPlainDecode = true
    pass.reaches = holes?.endPass() ?? []
    if !pass.reaches.isEmpty {
      let doubts = HoleDoubts(pass.reaches, in: document, knowledge: knowledge)
      pass.doubted = pass.faults.filter { $0.failure.origin !== certain && !doubts.believes($0) }
      pass.faults.removeAll { $0.failure.origin !== certain && !doubts.believes($0) }
    } else if pass.faults.isEmpty {
      pass.value = selection == nil ? values.first : values
    }
    return pass
  }

  private func noteHoles(of pass: Pass, in outcome: inout DecodeOutcome) {
    let account = HoleAccount(pass, knowledge: knowledge)
    outcome.reachedHoles = account.reachedHoles
    outcome.unchecked = account.uncheckedSentences
  }

  private func withWarnings(_ pass: Pass, _ outcome: DecodeOutcome) throws -> DecodeOutcome {
    var outcome = outcome
    (outcome.warnings, outcome.unread) = WarningFinder(pass, of: self).run()
    try activity.check()
    return outcome
  }

  /// Hides the element around each fault and decodes again, until it succeeds or a fault has no element around it.
  private func dropFaultyElements(after first: Pass, _ firstAdvisor: Advisor) throws -> (Pass, [DroppedElement])? {
    var hidden: [Node: Set<Node>] = [:]
    var reasons: [Node: [Finding]] = [:]
    var pass = first
    var advisor = firstAdvisor
    while !pass.succeeded, !pass.isIncomplete {
      let earlier = hidden
      for fault in pass.faults {
        guard let (container, values) = fault.surroundings.droppable, let value = values.first else { return nil }
        hidden[container, default: []].formUnion(values)
        // A container that is too short for having lost an element has no fault of its own.
        let isConsequence = earlier[fault.failure.origin.call.site.anchor] != nil
        reasons[value, default: []] += isConsequence ? [] : [advisor.finding(for: fault)]
      }
      guard hidden != earlier else { return nil }
      pass = try self.pass(hiding: hidden)
      advisor = Advisor(pass, of: self)
    }
    var dropped: [(node: Node, faults: [Finding])] = []
    for (node, faults) in reasons.sorted(by: { $0.key < $1.key }) {
      if let outer = dropped.last?.node, document.contains(node, within: outer) {
        dropped[dropped.count - 1].faults += faults
      } else {
        dropped.append((node, faults))
      }
    }
    return (pass, dropped.map { DroppedElement(path: document.path(to: $0.node), faults: $0.faults) })
  }

  private func forecast(of faults: [RawFault]) -> DecodeOutcome.LossyCount? {
    let elements = faults.compactMap(\.surroundings.droppable)
    guard elements.count == faults.count else { return nil }
    let containers = Set(elements.map(\.container))
    let total: Int? =
      if containers == [.absent] {
        selection?.count
      } else if containers.count == 1 {
        document.count(of: elements[0].container) / elements[0].values.count
      } else {
        nil
      }
    var outermost: [Node] = []
    for node in Set(elements.compactMap(\.values.first)).sorted()
    where !(outermost.last.map { document.contains(node, within: $0) } ?? false) {
      outermost.append(node)
    }
    return DecodeOutcome.LossyCount(dropped: outermost.count, total: total)
  }
}
