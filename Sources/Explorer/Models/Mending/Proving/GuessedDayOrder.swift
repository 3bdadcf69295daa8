import ExplorerCore

/// `02/03/2024` is in February or in March. A pattern that a patch adds for it is a guess until a day is past the 12th.
struct GuessedDayOrder {
  let applied: [AppliedProposal]
  let first: Trial

  func doubt() -> Mending.Doubt? {
    let patterns = applied.flatMap(\.edit.remedy.datePatterns).filter { !$0.hasPrefix("y") }
    guard !patterns.isEmpty else { return nil }
    // Beside a pattern with the other order, one of the two takes the days up to the 12th from the other.
    let contested = patterns.first { pattern in
      Self.exchanged(pattern).contains { other in
        patterns.contains { $0.hasPrefix(other) } || first.store.directory.appFiles.contains { $0.mayContain(other) }
      }
    }
    if let contested { return .bothDayOrders(contested) }
    let places = applied.flatMap(\.proposal.findings).map { Pair($0.sample, $0.finding.pattern) }.uniqued()
    let texts = places.flatMap { place in
      let document = first.request.samples[place.first].document
      return document.nodes(at: place.second).compactMap(document.string(at:))
    }.uniqued()
    let dates = DateRecogniser()
    let guessed = patterns.first { pattern in
      let read = texts.lazy.filter { dates.fits($0, .pattern(pattern)) }
      return !read.isEmpty && read.allSatisfy { dates.swappedFormat(of: $0) != nil }
    }
    return guessed.map(Mending.Doubt.dayOrder)
  }

  /// How a pattern with the other order may start. A formatter reads a date with any of the separators.
  private static func exchanged(_ pattern: String) -> [String] {
    guard let start = pattern.prefixMatch(of: /(d|M)\1\W(d|M)\2\Wy/) else { return [] }
    let spellings = { (field: Substring) in [String(field), String(field + field)] }
    return ["/", "-", "."].flatMap { mark in
      spellings(start.2).flatMap { first in spellings(start.1).map { first + mark + $0 + mark + "y" } }
    }
  }
}
