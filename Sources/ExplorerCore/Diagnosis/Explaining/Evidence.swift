import Foundation

/// What one pass has shown, and what can be tried beside it. Causes and remedies are both worked out from this.
final class Evidence {
  typealias Member = (key: String, value: Node)

  /// An object with more members than this is a dictionary, and the rest say nothing more of its type.
  static let memberLimit: Int = 500

  let pass: Pass
  let runner: PassRunner
  lazy var guesses: Guesses = Guesses(beside: runner)
  lazy var graphQLErrors: GraphQLErrors = GraphQLErrors(in: document)
  lazy var datePatterns: DatePatterns = DatePatterns(set: session.options.dateFormats, inSource: knowledge.formatters)
  lazy var lists: ListShapes = ListShapes(session: session)

  init(_ pass: Pass, of runner: PassRunner) {
    self.pass = pass
    self.runner = runner
  }

  var session: DecodingSession { pass.session }
  var document: Document { session.document }
  var knowledge: ModelKnowledge { runner.knowledge }
  var starts: [Node] { runner.subject.starts }

  func context(at site: Site) -> FaultContext { FaultContext(at: site, in: self) }

  /// The value that a failure is about.
  func place(of failure: Failure) -> Site {
    let origin = failure.origin
    guard origin.refusal == nil else { return origin.call.site }
    return reencodedValue(behind: origin) ?? session.place(ofOwnError: origin)
  }

  func unreadMembers(of object: Node) -> [Member] {
    Array(document.members(of: object).prefix(Self.memberLimit)).filter { !session.marks[$0.value].isTouched }.map {
      (document.text(at: $0.key), $0.value)
    }
  }

  func isUntouched(_ object: Node) -> Bool {
    !document.children(of: object).prefix(Self.memberLimit).contains { session.marks[$0].isTouched }
  }

  /// The values that have failed as a `Date`, whether or not the error was swallowed.
  var refusedDates: [Node] {
    let failures = pass.faults.lazy.map(\.failure).uniqued(by: { ObjectIdentifier($0) }) + session.swallowed
    return failures.map(place(of:)).filter { $0.ancestry.prefix(3).contains { $0.owner.type == Date.self } }.map(\.node)
  }

  /// The format that a string or a number would be a date in.
  func dateFormat(fitting node: Node) -> DateFormat? {
    guard let text = document.string(at: node) else {
      return document.double(at: node).map { Plausibility.likelyFormat(of: $0) ?? .seconds }
    }
    let formats = session.dateRecogniser.formats(of: text)
    return formats.count > 1 ? formats.first(where: soleFormats.contains) ?? formats[0] : formats.first
  }

  /// The formats of the refused dates that can be read in only one way. `25/04/2024` shows how `05/06/2024` is meant.
  private lazy var soleFormats: Set<DateFormat> = Set(
    refusedDates.prefix(Self.memberLimit).compactMap(document.string(at:)).map(session.dateRecogniser.formats(of:))
      .filter { $0.count == 1 }.joined())
}

/// A finding, and the value as the model reached it, which is what a remedy is planned from.
struct PlacedFinding {
  var finding: Finding
  var site: Site?
}
