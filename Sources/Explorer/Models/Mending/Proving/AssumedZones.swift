import ExplorerCore

/// A pattern that a patch adds reads a date without a zone as UTC, which no sample can show to be right.
struct AssumedZones {
  let first: Trial
  let edits: [Mending.Edit]

  /// What reads such dates now, as `Order.madeAt`.
  var subjects: [String] {
    edits.filter { $0.remedy.datePatterns.contains(where: DatePattern.lacksZone) }.map(\.subject).uniqued()
  }

  /// Set if the decode has a formatter that may take them for another zone's.
  func doubt() throws -> Mending.Doubt? {
    guard !subjects.isEmpty else { return nil }
    let types = try first.request.type.names.compactMap { try first.store.model(named: $0)?.identifier }
    let request = BuildRequest(types: Set(types).sorted(), expressions: first.draft.decoder.map { [$0] } ?? [])
    guard let place = try first.store.jobs.slices.libraries(for: request).all.flatMap(\.otherZones).first else {
      return nil
    }
    return .timeZone(SourceID(name: place.file).isOfExpressions ? nil : place)
  }
}
