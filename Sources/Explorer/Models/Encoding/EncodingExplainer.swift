import ExplorerCore
import ExplorerDocuments
import Foundation

/// What a value should be encoded as.
struct Wanted {
  let document: Document
  let root: Node
  /// Whether only its keys, kinds and formats count, and not its values.
  var isExample: Bool = false
}

/// The cause of one difference, and where in the models it lies.
struct EncodingReason {
  let cause: EncodingCause
  var property: EncodedProperty?
  var remedy: Remedy?
  /// For a remedy that needs no other of the same type to be known.
  var edits: [SwiftEdit] = []

  init(_ cause: EncodingCause, of property: EncodedProperty?, remedy: EncodingRemedy? = nil) {
    self.cause = cause
    self.property = property
    self.remedy = remedy.map(Remedy.encode)
  }
}

/// Turns the differences between a document and what was encoded into findings, each with its cause and its remedy.
struct EncodingExplainer {
  /// Past this many places, as in a large dictionary, the rest are only listed as changes.
  private static let differenceLimit: Int = 300
  /// A strategy is tried on a body of up to this many bytes, to see that it breaks nothing.
  private static let trialSize: Int = 1_000_000

  private let trace: EncodedValue
  private let wanted: Wanted
  private let task: EncodeTask
  private let knowledge: ModelKnowledge
  private let activity: Activity

  init(
    of value: any Encodable, by encoder: FoundationEncoder, against wanted: Wanted, for task: EncodeTask,
    in runner: JobRunner
  ) {
    trace = EncodedValue(root: value, for: encoder)
    knowledge = ModelKnowledge(facts: runner.catalogue.facts(of:))
    activity = runner.activity
    self.wanted = wanted
    self.task = task
  }

  func comparison(with written: Document) -> Comparison {
    var comparison = Comparison(before: wanted.document, after: written)
    if wanted.isExample {
      comparison.isDictionary = { [trace] in trace.value(at: written.path(to: $0).steps)?.dictionaryType != nil }
    }
    comparison.compare(wanted.root, written.root)
    return comparison
  }

  func findings(for comparison: Comparison) -> (findings: [Finding], unchecked: [String]) {
    let written = comparison.after
    var harmless: [EncoderStrategy: Bool] = [:]
    let isHarmless = { (strategy: EncoderStrategy) in
      let answer = harmless[strategy] ?? breaksNothing(strategy, in: comparison)
      harmless[strategy] = answer
      return answer
    }
    let keys = KeyExplainer(
      wanted: wanted, written: written, knowledge: knowledge, tellsNullFromAbsence: task.tellsNullFromAbsence)
    let values = ValueExplainer(wanted: wanted, written: written, knowledge: knowledge)
    let find = { (node: Node) in trace.value(at: written.path(to: node).steps) }
    var explained: [(Comparison.Difference, EncodingReason)] = []
    var unchecked = comparison.uncompared.map { "what is in \($0), because one side has nothing there" }
    for difference in comparison.differences.prefix(wanted.isExample ? .max : Self.differenceLimit) {
      if wanted.isExample, difference.kind == .changed, wanted.document.isNull(difference.old) {
        unchecked.append("\(difference.path), because the example has null there")
        continue
      }
      let reason =
        difference.kind == .changed
        ? values.reason(of: difference, writtenFrom: find(difference.new), isHarmless: isHarmless)
        : keys.reason(of: difference, in: find(difference.newHolder), isHarmless: isHarmless)
      if let reason { explained.append((difference, reason)) }
    }
    let edits = EncodingWriter.edits(for: explained.map(\.1))
    return (zip(explained, edits).map { finding(for: $0.0, $0.1, edits: $1) }, unchecked)
  }

  /// Whether an encoder with a strategy leaves no more places different than there are now.
  private func breaksNothing(_ strategy: EncoderStrategy, in present: Comparison) -> Bool {
    guard present.after.source.buffer.count <= Self.trialSize else { return true }
    guard let value = trace.value, let data = try? trace.encoder.taking(strategy)?.encode(value),
      let written = try? Document.encoded(data, activity: activity)
    else { return false }
    var trial = Comparison(before: wanted.document, after: written)
    trial.isDictionary = present.isDictionary.map { _ in { _ in false } }
    trial.compare(wanted.root, written.root)
    let places = { (comparison: Comparison) in
      Set(
        comparison.differences.filter { $0.old != .absent && (!strategy.isOfKeys || $0.respelled != .absent) }.map(
          \.path.pattern))
    }
    return places(trial).isSubset(of: places(present))
  }

  private func finding(for difference: Comparison.Difference, _ reason: EncodingReason, edits: [SwiftEdit]) -> Finding {
    let document = wanted.document
    var explanation = Explanation(reason.cause, about: difference.old, in: document)
    if let remedy = reason.remedy, !edits.isEmpty { explanation.remedyPlan = RemedyPlan(remedy, edits: edits) }
    // A release has said only that such a body does not decode again.
    if explanation.code == .encoderLacksStrategy { explanation.formerCode = .encodingMismatch }
    let holder = document.offset(of: difference.oldHolder)
    let bytes = difference.old == .absent ? holder..<holder + 1 : document.span(of: difference.old)
    var finding = Finding(
      Self.kind(of: reason.cause, difference), explanation, path: difference.path, bytes: bytes, in: document.source)
    finding.property = reason.property?.qualifiedName
    finding.model = reason.property?.location
    finding.addRepeats(at: difference.repeats)
    return finding
  }

  /// What a server would throw if it were written in Swift.
  private static func kind(of cause: EncodingCause, _ difference: Comparison.Difference) -> FaultKind {
    if difference.new == .absent { return .keyNotFound }
    switch cause {
    case .dictionaryAsArray, .enumAsObject, .otherKind: return .typeMismatch
    default: return .dataCorrupted
    }
  }

  func outcome(ofRefusing refused: Any, in context: EncodingError.Context) -> DecodeOutcome {
    let error = FoundationError(invalidValueIn: context)
    let document = wanted.document
    let (node, failedStep) = document.follow(codingPath: error.codingPath, from: wanted.root)
    let explanation = Explanation(
      refusedByEncoder: error.description, isNumber: refused is Double || refused is Float,
      floatName: failedStep == nil ? document.string(at: node) : nil, in: document)
    let path = JSONPath(steps: document.path(to: wanted.root).steps + error.codingPath)
    var fault = Finding(.invalidValue, explanation, path: path, bytes: document.span(of: node), in: document.source)
    let property = trace.value(at: error.codingPath).flatMap { EncodedProperty(around: $0, knowledge: knowledge) }
    fault.property = property?.qualifiedName
    fault.model = property?.location
    return DecodeOutcome(faults: [fault], foundation: error)
  }
}

extension Explanation {
  /// `floatName` is the string that a document has in the place of the number.
  package init(refusedByEncoder reason: String, isNumber: Bool, floatName: String?, in document: Document) {
    self.init(.invalidValue(reason: reason, isNumber: isNumber), about: .absent, in: document)
    formerCode = .rejectedByModel
    guard isNumber else { return }
    let strategy = EncoderStrategy.floats(Self.floatNames(with: floatName))
    remedyPlan = RemedyPlan(
      .encode(.setStrategy(strategy)), edits: [SwiftEdit(place: .encoder, code: strategy.swift.code)])
  }

  /// The usual names, except for the one that the document has.
  private static func floatNames(with text: String?) -> [String] {
    let number = text.flatMap(Double.init) ?? 0
    return [(number == .infinity, "Infinity"), (number == -.infinity, "-Infinity"), (number.isNaN, "NaN")].map {
      $0 ? text ?? $1 : $1
    }
  }
}
