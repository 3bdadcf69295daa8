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
  /// The faults that the stand-in at a hole may have led to.
  var doubted: [RawFault] = []
  /// Where the error of the plain decode began.
  var certain: Failure?
  /// Whether the search ended at its limit.
  var hasStopped: Bool = false

  package var succeeded: Bool { value != nil && syntaxFaults.isEmpty }
  /// Whether it found nothing wrong, but could not run all of the model's code.
  var isIncomplete: Bool { !reaches.isEmpty && faults.isEmpty && syntaxFaults.isEmpty }

  /// Past the first fault a model's state is not what it would be in the app, so its own complaints may be about that.
  mutating func setAsideFaultsOfState() {
    let first = certain?.call.site.anchor
    let isOfState = { (fault: RawFault) in
      let origin = fault.failure.origin
      return origin.refusal == nil && origin.call.site.owner.readsUserInfo && origin.call.site.anchor != first
    }
    gaps += faults.filter(isOfState).map { Gap(site: $0.failure.origin.call.site, keys: [], reason: .keepsState) }
    faults.removeAll(where: isOfState)
  }

  mutating func setAsideFaultsOfHoles(knowledge: ModelKnowledge) {
    let doubts = HoleDoubts(reaches, in: session.document, knowledge: knowledge)
    let isDoubted = { [certain] (fault: RawFault) in fault.failure.origin !== certain && !doubts.believes(fault) }
    doubted = faults.filter(isDoubted)
    faults.removeAll(where: isDoubted)
  }

  /// The values that could be checked only in part.
  var uncheckedAtGaps: [UncheckedPlace] {
    gaps.map { gap in
      let type = gap.site.owner.name
      let reason =
        switch gap.reason {
        case .steered(let key): "what \(type) reads depends on \(key)"
        case .stopped: "\(type) cannot go on past its fault"
        case .rejectedStandIn(let complaint):
          "\(type) then throws \(complaint.abridged(to: 80).quoted), perhaps only for the fault before"
        case .keepsState: "\(type) keeps state, which the fault before has upset"
        case .caught: "the model catches its first fault, and throws an error of its own"
        case .secondDecoder: "a second JSONDecoder stops at its first fault"
        }
      let rest =
        [.secondDecoder, .caught].contains(gap.reason) ? "the rest of the JSON" : "the initializer's own checks"
      return UncheckedPlace(
        path: session.path(of: gap.site), part: gap.keys.isEmpty ? rest : gap.keys.listed(limit: 6), reason: reason)
    }
  }
}

/// A value, or some part of one, that a pass could not check.
struct UncheckedPlace {
  let path: JSONPath
  var part: String?
  let reason: String

  /// One sentence for each place, with the elements of an array counted as one.
  static func sentences(on places: [UncheckedPlace]) -> [String] {
    let likeness = { (place: UncheckedPlace) in Pair(place.path.pattern, place.reason) }
    let counts = Dictionary(grouping: places, by: likeness).mapValues(\.count)
    return places.uniqued(by: likeness).map { place in
      let others = counts[likeness(place), default: 1] - 1
      return (place.part.map { $0 + " in " } ?? "") + "\(place.path), because \(place.reason)"
        + (others > 0 ? " (and in \(others.grouped) more like it)" : "")
    }
  }
}
