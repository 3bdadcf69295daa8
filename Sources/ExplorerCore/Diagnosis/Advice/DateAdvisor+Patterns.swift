import Foundation

/// Advice on a mistaken pattern, whether or not the document's dates show it up.
extension DateAdvisor {
  struct PatternInUse {
    let written: String
    let pattern: DatePattern
    /// Nil for a pattern that was set in the shell, whose formatter is ours.
    let source: FormatterFacts?
    let formatter: DateFormatter
    let correctedFormatter: DateFormatter

    var lacksLocale: Bool { source?.setsLocale == false }
    var isMistaken: Bool { !pattern.mistakes.isEmpty || lacksLocale }

    func reads(_ text: String) -> Bool { correctedFormatter.date(from: text) != nil }
  }

  func findPatternsInUse() -> [PatternInUse] {
    let set = (advisor.session.options.dateFormats ?? []).compactMap(\.pattern).map { ($0, nil as FormatterFacts?) }
    return (set + advisor.decodeRun.knowledge.formatters.map { ($0.pattern, $0) }).map { written, source in
      let pattern = DatePattern(written, hasZone: source?.setsTimeZone ?? true)
      return PatternInUse(
        written: written, pattern: pattern, source: source, formatter: .posix(written),
        correctedFormatter: .posix(pattern.corrected))
    }
  }

  /// For a date that failed, and that a mistaken pattern was meant to read.
  func mistakenPattern(_ context: FaultContext, message: String) -> Advice? {
    guard let text = context.text,
      let used = patternsInUse.first(where: { $0.reads(text) && $0.formatter.date(from: text) == nil })
    else { return nil }
    return advice(on: used, message: message)
  }

  /// One for each mistaken pattern that reads some of the document, at the value that shows it best.
  func patternWarnings() -> [Finding] {
    guard patternsInUse.contains(where: \.isMistaken) else { return [] }
    let document = advisor.document
    var values: [(node: Node, text: String, isByHand: Bool)] = []
    for start in advisor.decodeRun.starts {
      gatherDates(in: start, owner: advisor.session.types.record(for: Date.self), into: &values)
    }
    let setsStrategy = advisor.session.options.dateFormats != nil
    return patternsInUse.filter(\.isMistaken).uniqued { $0.source?.literal.part.location.description ?? $0.written }
      .compactMap { used in
        let read = values.filter { value in
          // Where a sound formatter reads a value too, there is no telling which one did.
          (used.source == nil || value.isByHand || !setsStrategy) && used.formatter.date(from: value.text) != nil
            && (used.source == nil || !patternsInUse.contains { !$0.isMistaken && $0.reads(value.text) })
        }
        let wrong = read.first { used.formatter.date(from: $0.text) != used.correctedFormatter.date(from: $0.text) }
        guard let value = wrong ?? read.first else { return nil }
        let effect = wrong.flatMap { used.formatter.date(from: $0.text) }.map {
          "reads \(document.preview(value.node)) as \($0.iso8601Text)"
        }
        let message = "the date pattern \(used.written.quoted) \(effect ?? "will misread some dates")"
        var finding = Finding(nil, advice(on: used, message: message), at: value.node, in: document)
        finding.model = used.source?.literal.part.location
        return finding
      }
  }

  private static let sampleSize: Int = 500

  /// The strings that were read by a type that has a date.
  private func gatherDates(
    in node: Node, owner: TypeRecord, into values: inout [(node: Node, text: String, isByHand: Bool)]
  ) {
    let session = advisor.session
    if let opener = session.marks[node].owner.map({ session.types.records[$0] }) {
      for child in session.document.children(of: node) where values.count < Self.sampleSize {
        gatherDates(in: child, owner: opener, into: &values)
      }
    } else if session.marks[node].isRead, let text = session.document.string(at: node), text.utf8.count <= 48,
      text.utf8.count(where: \.isDigit) >= 4
    {
      let facts = advisor.decodeRun.knowledge.facts(of: owner.type)
      let hasDate =
        owner.name.contains("Date") || facts?.properties.contains { $0.type?.contains("Date") == true } == true
      if hasDate || (facts != nil && session.marks[node].isDecoded) {
        values.append((node, text, facts?.initializer != nil || session.marks[node].isDecoded && !hasDate))
      }
    }
  }

  private func advice(on used: PatternInUse, message: String) -> Advice {
    let locale =
      used.lacksLocale
      ? ["without the locale en_US_POSIX, a user's calendar or 12-hour clock changes what it reads"] : []
    var advice = Advice(
      code: .datePattern, message: message, hint: (used.pattern.mistakes + locale).joined(separator: "; and "))
    guard let source = used.source else {
      let formats = (advisor.session.options.dateFormats ?? []).map {
        $0.pattern == used.written ? .pattern(used.pattern.corrected) : $0
      }
      let settings = DecodingSettings(dates: formats)
      advice.hint += ": " + advisor.spelling(of: settings)
      advice.prescribe(.setStrategy(settings), edits: [SwiftEdit(place: .decoder, code: settings.swift)])
      return advice
    }
    let preamble = used.lacksLocale ? [source.receiver + #"locale = Locale(identifier: "en_US_POSIX")"#] : []
    advice.prescribe(
      .correctFormatter(pattern: used.pattern.corrected),
      edits: [.rewriting(source.literal, to: used.pattern.corrected.swiftLiteral, after: preamble)])
    return advice
  }
}
