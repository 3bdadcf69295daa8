import Foundation

/// Names the strategy or pattern that fits the dates of a document, all of them together.
package final class DateAdvisor {
  unowned let advisor: Advisor
  private var recogniser: DateRecogniser { advisor.session.dateRecogniser }

  init(_ advisor: Advisor) {
    self.advisor = advisor
  }

  package func format(fitting node: Node) -> DateFormat? {
    let document = advisor.document
    if let text = document.string(at: node) { return recogniser.format(of: text) }
    return document.double(at: node).map { Plausibility.likelyFormat(of: $0) ?? .seconds }
  }

  lazy var patternsInUse: [PatternInUse] = findPatternsInUse()

  private var failedNodes: [Node] {
    let failures =
      advisor.pass.faults.lazy.map(\.failure).uniqued(by: { ObjectIdentifier($0) }) + advisor.session.swallowed
    return failures.map(advisor.place(of:)).filter { $0.ancestry.prefix(3).contains { $0.owner.type == Date.self } }
      .map(\.node)
  }

  lazy var hasHoursOnlyZone: Bool = (failedNodes + advisor.session.suspects.map(\.site.node)).contains { node in
    advisor.document.string(at: node).map { ISO8601Features($0.utf8).hasHoursOnlyZone } ?? false
  }

  /// The formats of the dates that failed, with those that work now if any date needs them.
  private lazy var remedy: DecodingSettings? = {
    // Where a date fits several formats, as 01/02/2020 does, the one that fits the most dates is taken.
    let fitting = failedNodes.prefix(2000).map { node in
      advisor.document.string(at: node).map(recogniser.formats(of:)) ?? format(fitting: node).map { [$0] } ?? []
    }
    let counts = Dictionary(fitting.joined().map { ($0, 1) }, uniquingKeysWith: +)
    let needed = fitting.compactMap { $0.max { counts[$0, default: 0] < counts[$1, default: 0] } }.uniqued()
    guard !needed.isEmpty else { return nil }
    let alone = DecodingSettings(dates: needed)
    guard advisor.trial(of: alone)?.added != 0, let current = advisor.session.options.dateFormats else { return alone }
    return DecodingSettings(dates: (current + needed).uniqued())
  }()

  package func advice(_ context: FaultContext) -> Advice {
    let formats = advisor.session.options.dateFormats
    let expected =
      formats.map { "a date as " + $0.map(\.prose).listed("or") + ($0 == [.deferred] ? " (the default)" : "") }
      ?? "a date that the custom strategy reads"
    let message = "expected \(expected), found \(advisor.document.describe(context.node))"
    if let text = context.text, Advisor.isPlaceholder(text) || text.hasPrefix("0000-00-00") {
      return advisor.placeholder(context, message: message)
    }
    if let number = context.text.flatMap(Double.init), let format = Plausibility.likelyFormat(of: number),
      self.format(fitting: context.node) == nil
    {
      return Advice(
        code: .dateMismatch, message: message,
        reason: "this is \(format.prose) in quotes, which no built-in strategy reads",
        hint: "decode a String and convert it", need: .value)
    }
    if let text = context.text, advisor.session.options.system.iso8601Date(text) == nil,
      var advice = advisor.newerISODate(context)
    {
      guard formats?.contains(.iso8601) != true else { return advice }
      advice.hint = "\(advice.message), as on this system; read it in a .custom strategy, which works on all"
      advice.code = .dateMismatch
      advice.message = message
      return advice
    }
    guard let format = format(fitting: context.node) else {
      return Advice(
        code: .dateMismatch, message: message,
        hint: "no common date format fits it; describe it with a DateFormatter pattern, or keep it as a String")
    }
    var advice = Advice(
      code: .dateMismatch, message: message, hint: "", notes: ["the value is in the format \(format.prose)"])
    if let text = context.text, let other = recogniser.swappedFormat(of: text) {
      advice.notes = ["the value fits both \(format.prose) and \(other.prose); check which the server means"]
    }
    if !(remedy.map { advisor.recommend($0, for: context.site, in: &advice) } ?? false) {
      advice.hint = "read this one by hand, or teach the custom strategy its format"
      advice.need = .value
    } else if format == .iso8601, context.text.map({ ISO8601Features($0.utf8).needNewerSystem }) == true {
      advice.notes.append(".iso8601 reads this date only from macOS 26 and iOS 26; see older-os")
    }
    return advice
  }
}
