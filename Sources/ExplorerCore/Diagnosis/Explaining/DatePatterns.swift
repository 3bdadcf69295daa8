import Foundation

/// The `DateFormatter` patterns that are set, or that the models' source has.
struct DatePatterns {
  struct InUse {
    let pattern: DatePattern
    /// Nil for a pattern that was set in the shell, whose formatter is ours.
    let source: FormatterFacts?
    let formatter: DateFormatter
    let correctedFormatter: DateFormatter

    init(_ written: String, source: FormatterFacts?) {
      pattern = DatePattern(written, hasZone: source?.setsTimeZone ?? true)
      self.source = source
      formatter = .posix(written)
      correctedFormatter = .posix(pattern.corrected)
    }

    var isMistaken: Bool { !pattern.mistakes.isEmpty || source?.setsLocale == false }
    var cause: DateCause { .mistakenPattern(pattern, source: source) }

    func isMeant(for text: String) -> Bool { correctedFormatter.date(from: text) != nil }
  }

  let all: [InUse]

  init(set formats: [DateFormat]?, inSource formatters: [FormatterFacts]) {
    all =
      (formats ?? []).compactMap(\.pattern).map { InUse($0, source: nil) }
      + formatters.map { InUse($0.pattern, source: $0) }
  }

  /// For a date that failed, and that a mistaken pattern was meant to read.
  func mistake(refusing text: String) -> DateCause? {
    all.first { $0.isMeant(for: text) && $0.formatter.date(from: text) == nil }?.cause
  }
}
