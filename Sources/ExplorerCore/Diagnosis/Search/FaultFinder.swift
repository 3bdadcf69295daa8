/// Starts from the failure of a plain decode, and finds the others behind it.
///
/// Collections are decoded element by element. Any other initializer is run again with a stand-in for the call that
/// failed: see `Replay`.
final class FaultFinder {
  let session: DecodingSession
  let standIns: StandIns
  var faults: [RawFault] = []
  var gaps: [Gap] = []
  /// What varying the stand-ins showed, by the sequence of calls, since a long array repeats a few sequences.
  var verdicts: [Int: Replay.Verdict] = [:]

  /// Gives `userInfo` as a new decoder has it. Nil if there is no way to make one, or no need.
  var freshUserInfo: (() -> [CodingUserInfoKey: Any])?
  let limits: FaultLimits
  let knownLines: KnownLines = KnownLines()
  /// How many faults have been worked out one by one, each of which keeps its calls and its error.
  private(set) var detailedCount: Int = 0
  private(set) var hasStopped: Bool = false
  var repeatCount: Int = 0

  /// Whether there are so many faults that their repeats are to be told apart from them.
  var foldsRepeats: Bool { detailedCount > limits.unfolded && !isStateful && session.holes?.hasReached != true }
  private(set) lazy var isStateful: Bool = session.options.mayHoldState

  init(session: DecodingSession, knowledge: ModelKnowledge, limits: FaultLimits) {
    self.limits = limits
    self.session = session
    standIns = StandIns(session: session, knowledge: knowledge)
  }

  /// Adds the faults behind a failure, and returns a value for the call if one could be pieced together.
  @discardableResult func diagnose(_ failure: Failure, in surroundings: Surroundings) -> Any? {
    let site = failure.call.site
    guard session.document.isContainer(site.node), !session.activity.isInterrupted,
      !(failure.error is Trap && failure.origin === failure),
      let record = failure.call.record, failure.refusal == nil, !isRefusalToOpen(failure)
    else {
      faults.append(RawFault(failure: failure, surroundings: surroundings))
      detailedCount += 1
      return nil
    }
    if let list = record.type as? any ListType.Type {
      return list.holding(diagnoseElements(of: list.elementType, after: failure, in: surroundings))
    }
    if let dictionary = record.type as? any DictionaryType.Type, session.document.kind(of: site.node) == .object {
      diagnoseEntries(of: dictionary.valueType, after: failure, in: surroundings)
      return dictionary.empty
    }
    detailedCount += 1
    return withOtherState { Replay(of: failure, in: surroundings, by: self).run() }
  }

  /// Runs some code that should leave no trace in the state of the real decode.
  func withOtherState<Value>(_ body: () -> Value) -> Value {
    guard isStateful, let fresh = freshUserInfo?() else { return body() }
    let real = session.userInfo
    session.userInfo = fresh
    defer { session.userInfo = real }
    return body()
  }

  private var mustStop: Bool {
    hasStopped = hasStopped || detailedCount > limits.detailed || detailedCount + repeatCount > limits.total
    return hasStopped || session.activity.isInterrupted
  }

  /// Whether an initializer could not even open its own value, which is one fault however much it meant to read.
  func isRefusalToOpen(_ failure: Failure) -> Bool {
    guard let inner = failure.inner else { return false }
    return inner.call.site === failure.call.site && inner.call.operation.opensContainer
  }

  /// A list's stand-in has up to so many real elements, none of more than so many words of the index.
  private static let keptLimit: Int = 16
  private static let keptSize: Int = 4096

  /// Returns the first few elements, so that the list's stand-in is not empty when the real one is not.
  private func diagnoseElements<Element: Decodable>(
    of _: Element.Type, after failure: Failure, in surroundings: Surroundings
  )
    -> [Any]
  {
    let list = failure.call.site
    let record = session.types.record(for: Element.self)
    let firstBad = failure.inner?.call.site.node ?? .absent
    let hidden = session.hidden[list.node] ?? []
    let decoder = DocumentDecoder(session: session, site: list)
    let repeats = RepeatFinder(in: list, surroundings: surroundings, by: self)
    var kept: [Any] = []
    for (index, node) in session.document.children(of: list.node).prefix(session.childLimit).enumerated()
    where !hidden.contains(node) {
      let call = { Call(operation: .decode, site: Site(list, .index(index), node: node), record: record) }
      guard node >= firstBad else {
        // The plain decode has passed this element, so a failure now could only come of the model's own state.
        let isWanted = kept.count < Self.keptLimit && !isStateful && session.document.size(of: node) <= Self.keptSize
        if isWanted, case .decoded(let value) = session.attempt({ try decoder.perform(call(), record) as Element }) {
          kept.append(value)
        }
        continue
      }
      if mustStop { break }
      let isRepeat = {
        self.foldsRepeats
          && repeats.finds { _ = try decoder.decode(Element.self, record, at: call().site, as: .decode) }
      }
      // A plain run is several times quicker for a good row, so it comes first unless the last row was bad.
      let expectsFaults = repeats.hasJustFoundFaults
      if expectsFaults, isRepeat() { continue }
      if node == firstBad, let first = failure.inner {
        if let value = diagnose(first, in: surroundings.inside(list.node, node)), kept.count < Self.keptLimit {
          kept.append(value)
        }
        continue
      }
      switch attempt(in: surroundings.inside(list.node, node), { try decoder.perform(call(), record) as Element }) {
      case .decoded(let value): if kept.count < Self.keptLimit { kept.append(value) }
      case .failed(let failure):
        if !expectsFaults, isRepeat() { continue }
        if let value = diagnose(failure, in: surroundings.inside(list.node, node)), kept.count < Self.keptLimit {
          kept.append(value)
        }
      case .abandoned: break
      }
    }
    return kept
  }

  /// Runs the dictionary's own initializer on one entry at a time, so that a bad key gives the real error too.
  private func diagnoseEntries<Value: Decodable>(of _: Value.Type, after first: Failure, in surroundings: Surroundings)
  {
    let call = first.call
    let document = session.document
    let object = call.site.node
    let readsDuplicates = call.record?.reading == .stringDictionary
    let hasTextKeys = (call.record?.type as? any DictionaryType.Type)?.keyType == String.self
    let firstInner = first.inner
    let repeats = RepeatFinder(in: call.site, surroundings: surroundings, by: self)
    let decoder = DocumentDecoder(session: session, site: call.site)
    for member in session.visibleMembers(of: object)
    where member.value >= firstInner?.call.site.node ?? .absent && !mustStop {
      let key = document.text(at: member.key)
      guard readsDuplicates || document.value(forKey: key, in: object) == member.value else { continue }
      let entry = surroundings.inside(object, member.value)
      if let firstInner, firstInner.call.site.node == member.value {
        diagnose(firstInner, in: entry)
        continue
      }
      let site = Site(call.site, .key(AnyKey(key)), node: member.value)
      if hasTextKeys, foldsRepeats,
        repeats.finds({ _ = try decoder.decode(Value.self, at: site, as: .decode) })
      {
        continue
      }
      let result = session.withSoleMember(member, of: object) { attempt(in: entry) { try session.repeating(call) } }
      guard case .failed(let failure) = result else { continue }
      if let inner = failure.inner {
        diagnose(inner, in: entry)
      } else {
        faults.append(RawFault(failure: failure, surroundings: entry))
      }
    }
  }

  /// Makes a call, and notes a loop that it got stuck in as a fault.
  @inline(__always) func attempt<Value>(in surroundings: Surroundings, _ body: () throws -> Value) -> Attempt<Value> {
    let result = session.attempt(body)
    guard let loop = session.stuckLoop else { return result }
    session.stuckLoop = nil
    faults.append(RawFault(loop, surroundings: surroundings))
    return .abandoned
  }
}

/// How many faults a decode works out.
package struct FaultLimits {
  /// Past this many, faults that differ only in their place share one finding.
  var unfolded: Int = 500
  /// The search stops past this many that each needed a run of their own, or past this many in all.
  var detailed: Int = 500_000
  var total: Int = 20_000_000
}

extension FaultLimits {
  package static var usual: FaultLimits { FaultLimits() }
}
