import ExplorerSyntax

/// The repairs that each place has had, so that one that does not help is followed by a wider one.
struct Ledger {
  private struct Spot: Hashable {
    let file: ObjectIdentifier
    let tokens: Snippet
    let detail: String

    init(_ place: ErrorPlace) {
      file = ObjectIdentifier(place.file)
      tokens = place.tokens
      detail = place.detail
    }
  }

  private var tried: [Spot: Set<Repair>] = [:]
  private var fresh: Set<Spot> = []

  mutating func beginRound() { fresh = [] }

  /// Whether a place has been changed since the compiler last saw it, so that its errors are out of date.
  func isFresh(_ place: ErrorPlace) -> Bool { fresh.contains(Spot(place)) }

  func hasTried(_ repair: Repair, at place: ErrorPlace) -> Bool { tried[Spot(place)]?.contains(repair) == true }

  /// Returns false if the place has had that repair already.
  @discardableResult mutating func record(_ repair: Repair, at place: ErrorPlace) -> Bool {
    guard tried[Spot(place), default: []].insert(repair).inserted else { return false }
    fresh.insert(Spot(place))
    return true
  }
}
