import ExplorerCore

/// `02/03/2024` is in February or in March. A pattern that a patch adds for it is a guess until a day is past the 12th.
struct GuessedDayOrder {
  let applied: [AppliedProposal]
  let samples: [DecodeRequest.Input]

  func doubt() -> Mending.Doubt? {
    let patterns = applied.flatMap(\.edit.remedy.datePatterns).filter { !$0.hasPrefix("y") }
    guard !patterns.isEmpty else { return nil }
    let places = applied.flatMap(\.proposal.findings).map { Pair($0.sample, $0.finding.pattern) }.uniqued()
    let texts = places.flatMap { place in
      let document = samples[place.first].document
      return document.nodes(at: place.second).compactMap(document.string(at:))
    }.uniqued()
    let dates = DateRecogniser()
    let guessed = patterns.first { pattern in
      let read = texts.lazy.filter { dates.fits($0, .pattern(pattern)) }
      return !read.isEmpty && read.allSatisfy { dates.swappedFormat(of: $0) != nil }
    }
    return guessed.map(Mending.Doubt.dayOrder)
  }
}
