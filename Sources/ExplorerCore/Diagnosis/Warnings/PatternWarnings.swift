import Foundation

/// Warns of each mistaken date pattern that reads some of the document, at the value that shows it best.
struct PatternWarnings {
  private typealias Sample = (node: Node, text: String, isByHand: Bool)

  private static let sampleSize: Int = 500
  private static let longestDate: Int = 48

  let evidence: Evidence
  private var session: DecodingSession { evidence.session }
  private var document: Document { evidence.document }

  func findings() -> [Finding] {
    let mistaken = evidence.datePatterns.all.filter(\.isMistaken)
    guard !mistaken.isEmpty else { return [] }
    var samples: [Sample] = []
    for start in evidence.starts { gatherDates(in: start, owner: session.types.record(for: Date.self), into: &samples) }
    return mistaken.uniqued { $0.source?.literal.part.location.description ?? $0.pattern.written }.compactMap { used in
      let read = samples.filter { isRead($0, by: used) }
      let wrong = read.first { used.formatter.date(from: $0.text) != used.correctedFormatter.date(from: $0.text) }
      guard let sample = wrong ?? read.first else { return nil }
      let date = wrong.flatMap { used.formatter.date(from: $0.text) }
      let cause = Cause.date(used.cause, seenAs: .misread(pattern: used.pattern.written, as: date?.iso8601Text))
      var finding = Finding(warningOf: cause, at: sample.node, in: document)
      finding.model = used.source?.literal.part.location
      return finding
    }
  }

  private func isRead(_ sample: Sample, by used: DatePatterns.InUse) -> Bool {
    guard used.formatter.date(from: sample.text) != nil else { return false }
    guard used.source != nil else { return true }
    // Where a sound formatter reads a value too, there is no telling which one did.
    return (sample.isByHand || session.options.dateFormats == nil)
      && !evidence.datePatterns.all.contains { !$0.isMistaken && $0.isMeant(for: sample.text) }
  }

  /// The strings that were read by a type that has a date.
  private func gatherDates(in node: Node, owner: TypeRecord, into samples: inout [Sample]) {
    let mark = session.marks[node]
    if let opener = mark.owner.map({ session.types.records[$0] }) {
      for child in document.children(of: node) where samples.count < Self.sampleSize {
        gatherDates(in: child, owner: opener, into: &samples)
      }
      return
    }
    guard mark.isRead, let text = document.string(at: node), text.utf8.count <= Self.longestDate,
      text.utf8.count(where: \.isDigit) >= 4
    else { return }
    let facts = evidence.knowledge.facts(of: owner.type)
    let hasDate =
      ([owner.name] + (facts?.properties.flatMap(\.swiftType.leaves) ?? [])).contains {
        SwiftName.words(in: $0).contains("Date")
      }
    if hasDate || (facts != nil && mark.isDecoded) {
      samples.append((node, text, facts?.initializer != nil || mark.isDecoded && !hasDate))
    }
  }
}
