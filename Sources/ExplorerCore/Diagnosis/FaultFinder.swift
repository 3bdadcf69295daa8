/// A fault before it has been put into words.
package struct RawFault {
  package let failure: Failure
  let surroundings: Surroundings
  /// Set when the fault is a loop that never ends, in which case `failure` is only the error that it swallows.
  var stuckLoop: DecodingSession.StuckLoop?

  package var kind: FaultKind { surroundings.wrappedAs ?? FaultKind(failure.origin.error) }
}

/// What the values around a fault say about it.
struct Surroundings {
  /// The innermost element or entry that a lossy decode could leave out: its container, and its one or two values.
  var droppable: (container: Node, values: [Node])?
  /// The kind of the error that an outer initializer throws in place of this one.
  var wrappedAs: FaultKind?

  func inside(_ container: Node, _ values: Node...) -> Surroundings {
    Surroundings(droppable: (container, values), wrappedAs: wrappedAs)
  }
}

/// A value of which only part could be checked.
struct Gap {
  let site: Site
  let keys: [String]
  /// The key whose stand-in chose what to read next. Nil when there was no way to go on at all.
  let steeringKey: String?
}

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

  init(session: DecodingSession, knowledge: ModelKnowledge) {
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
      return nil
    }
    if let list = record.type as? any ListType.Type {
      return list.holding(diagnoseElements(of: list.elementType, after: failure, in: surroundings))
    }
    if let dictionary = record.type as? any DictionaryType.Type, session.document.kind(of: site.node) == .object {
      diagnoseEntries(of: failure.call, in: surroundings)
      return dictionary.empty
    }
    return Replay(of: failure, in: surroundings, by: self).run()
  }

  /// Whether an initializer could not even open its own value, which is one fault however much it meant to read.
  func isRefusalToOpen(_ failure: Failure) -> Bool {
    guard case .escaped(let inner) = failure.cause else { return false }
    return inner.call.site === failure.call.site && inner.call.operation.opensContainer
  }

  /// Returns the first few elements, so that the list's stand-in is not empty when the real one is not.
  private func diagnoseElements<Element: Decodable>(
    of _: Element.Type, after failure: Failure, in surroundings: Surroundings
  )
    -> [Any]
  {
    let list = failure.call.site
    let record = session.types.record(for: Element.self)
    let firstBad = failure.chain.dropFirst().first { _ in true }?.call.site.node ?? .absent
    let hidden = session.hidden[list.node] ?? []
    let decoder = DocumentDecoder(session: session, site: list)
    var kept: [Any] = []
    for (index, node) in session.document.children(of: list.node).prefix(session.childLimit).enumerated()
    where !hidden.contains(node) {
      if node < firstBad, kept.count >= 16 || session.document.successor(of: node).index - node.index > 4096 {
        continue
      }
      if session.activity.isInterrupted { break }
      let call = Call(operation: .decode, site: Site(list, .index(index), node: node), record: record)
      switch attempt(in: surroundings.inside(list.node, node), { try decoder.perform(call, record) as Element }) {
      case .decoded(let value): if kept.count < 16 { kept.append(value) }
      case .failed(let failure):
        if let value = diagnose(failure, in: surroundings.inside(list.node, node)), kept.count < 16 {
          kept.append(value)
        }
      case .abandoned: break
      }
    }
    return kept
  }

  /// Runs the dictionary's own initializer on one entry at a time, so that a bad key gives the real error too.
  private func diagnoseEntries(of call: Call, in surroundings: Surroundings) {
    let document = session.document
    let object = call.site.node
    let readsDuplicates = call.record?.reading == .stringDictionary
    for member in session.visibleMembers(of: object) where !session.activity.isInterrupted {
      guard readsDuplicates || document.value(forKey: document.text(at: member.key), in: object) == member.value else {
        continue
      }
      let entry = surroundings.inside(object, member.value)
      let result = session.withSoleMember(member, of: object) { attempt(in: entry) { try session.repeating(call) } }
      guard case .failed(let failure) = result else { continue }
      if case .escaped(let inner) = failure.cause {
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

extension RawFault {
  init(_ loop: DecodingSession.StuckLoop, surroundings: Surroundings) {
    let idle = Failure(Call(operation: .isAtEnd, site: loop.element), error: Interrupted(), cause: .thrown(after: []))
    self.init(failure: loop.swallowed ?? idle, surroundings: surroundings, stuckLoop: loop)
  }
}
