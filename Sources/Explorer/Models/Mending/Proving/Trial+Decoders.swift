import ExplorerCore

/// The app decodes with its own decoder, so no model should be changed for what that would read.
extension Trial {
  var mayNeedOwnDecoder: Bool { draft.decoder == nil && wrongs.signs > 0 }

  /// Nil if none of the project's decoders does better than the plain one.
  func ownDecoder() throws -> String? {
    let chooser = try DecoderChooser(for: request.type, in: store)
    let best = try chooser.best(bettering: self, by: \.wrongs) { expression in
      let other = try using(expression)
      let seesAsMuch = other.outcomes.flatMap(\.missing).count <= outcomes.flatMap(\.missing).count
      return seesAsMuch && Baseline(self).brokenSamples(in: other).isEmpty ? other : nil
    }
    return best?.decoder.expression
  }

  /// The signs are the findings that a missing strategy, or a missing `userInfo`, would give.
  private var wrongs: (signs: Int, faults: Int) {
    let usable = usableSamples.map { outcomes[$0] }
    let telling = usable.flatMap(\.findings).filter { finding in
      finding.code.traits.contains(.suggestsOwnDecoder) || finding.kind == .thrown || finding.kind == .crash
        || finding.advice.edits.contains { $0.place == .decoder }
    }
    return (telling.total, usable.flatMap(\.faults).total)
  }
}
