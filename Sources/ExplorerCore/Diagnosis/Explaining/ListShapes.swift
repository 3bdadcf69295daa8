/// Tells the arrays that are really tuples, and the objects that are really lists.
final class ListShapes {
  private static let tupleLengths: ClosedRange<Int> = 2...12
  /// So many arrays at one place, and entries of one object, are looked at.
  private static let sampleSizes: (rows: Int, entries: Int) = (200, 20)

  private let session: DecodingSession
  private var document: Document { session.document }
  /// By the likeness of each list.
  private var verdicts: [Int: Bool] = [:]

  init(session: DecodingSession) {
    self.session = session
  }

  /// Whether the arrays at this place mix kinds, and all in the same order.
  func isTuple(_ list: Site) -> Bool {
    guard list.owner.isList, Self.tupleLengths.contains(document.count(of: list.node)) else { return false }
    let likeness = session.likeness(of: list)
    if let known = verdicts[likeness] { return known }
    let own = document.children(of: list.node).map(document.kind(of:))
    let rows = session.rows(like: list).prefix(Self.sampleSizes.rows).filter { !document.isNull($0) }
    let kindCount = Set(own).subtracting([.null]).count
    // One short array of numbers, some of them in quotes, is only a careless list.
    let isCareless = document.children(of: list.node).allSatisfy {
      document.kind(of: $0) == .number || document.string(at: $0).flatMap(Double.init) != nil
    }
    let isMixed = rows.count > 1 ? kindCount > 1 : kindCount > 2 && own.count <= 6
    let verdict = rows.allSatisfy { hasKinds(own, $0) } && isMixed && (rows.count > 2 || !isCareless)
    verdicts[likeness] = verdict
    return verdict
  }

  /// Null may stand at any position.
  private func hasKinds(_ kinds: [JSONKind], _ array: Node) -> Bool {
    document.count(of: array) == kinds.count
      && zip(document.children(of: array), kinds).allSatisfy {
        $1 == .null || [$1, .null].contains(document.kind(of: $0))
      }
  }

  /// Whether an object is a list whose elements are under their identifiers.
  func isKeyedList(_ object: Node, of element: Any.Type, by guesses: Guesses) -> Bool {
    let members = Array(document.members(of: object).prefix(Self.sampleSizes.entries))
    guard !members.isEmpty, !guesses.resembles(element, at: object) else { return false }
    let indexes = members.compactMap { Int(document.text(at: $0.key)) }
    // PHP leaves gaps in a list, but its indexes stay small.
    let areIndexes = indexes.count == members.count && indexes.contains { $0 <= 3 * document.count(of: object) + 20 }
    return (!areIndexes || members.allSatisfy(repeatsItsKey))
      && members.allSatisfy { guesses.resembles(element, at: $0.value) }
  }

  private func repeatsItsKey(_ member: Member) -> Bool {
    guard let identifier = document.value(forKey: "id", in: member.value) else { return false }
    return document.text(at: member.key) == document.string(at: identifier) ?? document.preview(identifier)
  }
}
