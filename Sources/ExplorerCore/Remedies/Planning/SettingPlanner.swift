import Foundation

/// Makes a setting the remedy, but only if decoding again shows that it mends the finding and does more good than harm.
final class SettingPlanner {
  /// Where a fault is, in a form that survives a change of key strategy.
  private typealias Place = Pair<Node, String?>
  private typealias Trial = (effect: RemedyPlan.Effect, remaining: Set<Place>)

  /// So many faults are looked at for the strings, and for the dates, that one setting must suit.
  private static let sampleSizes: (floats: Int, dates: Int) = (1000, 2000)

  private let evidence: Evidence
  private var document: Document { evidence.document }
  private var trials: [DecodingSettings: Trial?] = [:]
  private lazy var warningCount: Int = Self.warningCount(in: evidence)

  init(_ evidence: Evidence) {
    self.evidence = evidence
  }

  func advise(_ placed: inout PlacedFinding) {
    guard !document.isPropertyList else { return }
    let cause = placed.finding.explanation.cause
    guard let setting = setting(for: cause.underlying, at: placed.site), let (effect, remaining) = trial(of: setting),
      effect.removed > effect.added, placed.site.map({ remaining.contains(Self.place(of: $0)) }) != true
    else { return }
    if case .content(.damaged(let kind, let holder, _)) = cause {
      placed.finding.explanation = placed.finding.explanation.with(
        .content(.damaged(kind, holder: holder, isJSON5: true)))
    }
    placed.finding.explanation.remedyPlan = RemedyPlan(setting: setting, effect: effect)
    guard case .date(.otherFormat(.iso8601, _), _) = cause.underlying,
      let text = placed.site.flatMap({ document.string(at: $0.node) }), ISO8601Features(text.utf8).needNewerSystem
    else { return }
    placed.finding.explanation.note(".iso8601 reads this date only from macOS 26 and iOS 26; see older-os")
  }

  private func setting(for cause: Cause, at site: Site?) -> DecodingSettings? {
    switch cause {
    case .key(.convertedAlready, _): DecodingSettings(keys: .default)
    case .key(.nearMiss(_, _, _, isSnakeCase: true), _): DecodingSettings(keys: .snake)
    case .form(.bytesForData, _): DecodingSettings(data: .deferred)
    case .form(.textForBytes, _): DecodingSettings(data: .base64)
    case .form(.quotedNonFinite, _): floats
    case .date(.otherFormat, _): dates
    case .content(.json5): DecodingSettings(json5: true)
    case .content(.damaged(.badEscape, _, _)), .content(.damaged(.malformedNumber, _, _)):
      evidence.session.allowsJSON5 ? nil : DecodingSettings(json5: true)
    case .loss(.otherEpoch(_, let format, _)):
      site.map(evidence.context(at:))?.involves(Date.self) == true ? DecodingSettings(dates: [format]) : nil
    default: nil
    }
  }

  /// One setting names all three strings, so it is made from every such fault.
  private lazy var floats: DecodingSettings = {
    var (infinity, minusInfinity, nan) = ("Infinity", "-Infinity", "NaN")
    for fault in evidence.pass.faults.prefix(Self.sampleSizes.floats) {
      guard let text = document.string(at: evidence.place(of: fault.failure).node), let value = Double(text) else {
        continue
      }
      if value.isNaN { nan = text }
      if value == .infinity { infinity = text }
      if value == -.infinity { minusInfinity = text }
    }
    return DecodingSettings(floats: [infinity, minusInfinity, nan])
  }()

  /// The formats of the dates that failed, with those that work now if any date needs them.
  private lazy var dates: DecodingSettings? = {
    // Where a date fits several formats, as 01/02/2020 does, the one that fits the most dates is taken.
    let fitting = evidence.refusedDates.prefix(Self.sampleSizes.dates).map { node in
      document.string(at: node).map(evidence.session.dateRecogniser.formats(of:))
        ?? evidence.dateFormat(fitting: node).map { [$0] } ?? []
    }
    let counts = Dictionary(fitting.joined().map { ($0, 1) }, uniquingKeysWith: +)
    let needed = fitting.compactMap { $0.max { counts[$0, default: 0] < counts[$1, default: 0] } }.uniqued()
    guard !needed.isEmpty else { return nil }
    let alone = DecodingSettings(dates: needed)
    guard trial(of: alone)?.effect.added != 0, let current = evidence.session.options.dateFormats else { return alone }
    return DecodingSettings(dates: (current + needed).uniqued())
  }()

  private func trial(of setting: DecodingSettings) -> Trial? {
    if let known = trials[setting] { return known }
    let trial = (try? evidence.runner.pass(with: setting)).map {
      self.trial(endingIn: Evidence($0, of: evidence.runner))
    }
    trials[setting] = trial
    return trial
  }

  private func trial(endingIn other: Evidence) -> Trial {
    if evidence.pass.succeeded {
      let removed = max(0, warningCount - (other.pass.succeeded ? Self.warningCount(in: other) : .max))
      return (RemedyPlan.Effect(removed: removed, added: 0, total: warningCount, isOfWarnings: true), [])
    }
    let (before, after) = (Self.placesOfFaults(in: evidence), Self.placesOfFaults(in: other))
    let kept = after.count(where: before.contains)
    let total = before.count + evidence.pass.syntaxFaults.count
    let removed = total - kept - other.pass.syntaxFaults.count
    return (RemedyPlan.Effect(removed: removed, added: after.count - kept, total: total, isOfWarnings: false), after)
  }

  private static func warningCount(in evidence: Evidence) -> Int {
    WarningFinder(evidence).run().warnings.map(\.finding).total
  }

  private static func placesOfFaults(in evidence: Evidence) -> Set<Place> {
    Set(
      evidence.pass.faults.lazy.map {
        place(of: evidence.place(of: $0.failure), anchor: $0.repeatedAt == .absent ? nil : $0.repeatedAt)
      })
  }

  private static func place(of site: Site, anchor: Node? = nil) -> Place {
    Pair(anchor ?? site.anchor, site.node == .absent ? site.key?.stringValue : nil)
  }
}
