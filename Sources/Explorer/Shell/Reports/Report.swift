import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels

/// What one command has to say. Commands return these, and renderers turn them into text or JSON.
package struct Report {
  enum Payload {
    case answer(Answer)
    /// Faults or warnings in a document, with whatever answer the command has besides.
    case findings(Findings, Answer)
    case batch(BatchFindings, Answer)
    case unmetExpectation(String)
    case refusal(RequestError)
  }

  /// How the command was given.
  struct Invocation {
    var command: String = ""
    /// The type that it named.
    var type: TypeExpression?
    /// Whether `try?` keeps a data fault from ending a script.
    var isAbsorbed: Bool = false
    /// Whether the user has asked for nothing to be abridged or grouped.
    var showsEverything: Bool = false
    /// The script and line of a command that failed.
    var origin: SourceLocation?
  }

  package var status: Status = .ok
  private(set) var payload: Payload
  private(set) var occasion: Occasion = .incidental
  var asides: Asides = Asides()
  var invocation: Invocation = Invocation()

  var exitStatus: Status { invocation.isAbsorbed ? .ok : status }
  package var showsEverything: Bool { invocation.showsEverything }

  init(_ blocks: [Block] = [], value: JSONValue? = nil) {
    payload = .answer(Answer(blocks: blocks, value: value))
  }

  init(_ findings: Findings, answer: Answer = Answer(), occasion: Occasion = .incidental) {
    self.occasion = occasion
    payload = .findings(findings, answer)
    status = occasion.isResult ? .ok : findings.outcome.status
  }

  init(_ batch: BatchFindings, answer: Answer) {
    payload = .batch(batch, answer)
    status = batch.status
  }

  init(unmetExpectation complaint: String) {
    payload = .unmetExpectation(complaint)
    status = .dataFault
  }

  package init(refusing error: RequestError) {
    payload = .refusal(error)
    status = .badRequest
  }

  /// A refusal and an unmet expectation have none, and cannot be given one.
  var answer: Answer {
    get {
      switch payload {
      case .answer(let answer), .findings(_, let answer), .batch(_, let answer): answer
      case .unmetExpectation, .refusal: Answer()
      }
    }
    set {
      switch payload {
      case .answer: payload = .answer(newValue)
      case .findings(let findings, _): payload = .findings(findings, newValue)
      case .batch(let batch, _): payload = .batch(batch, newValue)
      case .unmetExpectation, .refusal: preconditionFailure("only a command that was carried out has an answer")
      }
    }
  }

  mutating func replace(refusal error: RequestError) { payload = .refusal(error) }

  /// Takes out the warnings and unread keys that `allow` has accepted.
  mutating func accept(_ allowances: inout Allowances) {
    guard !allowances.isEmpty, case .findings(var findings, let answer) = payload, !occasion.isResult else { return }
    findings.outcome = allowances.filtering(findings.outcome, in: findings.document)
    payload = .findings(findings, answer)
  }

  var findings: Findings? {
    if case .findings(let findings, _) = payload { findings } else { nil }
  }

  var batch: BatchFindings? {
    if case .batch(let batch, _) = payload { batch } else { nil }
  }

  var outcome: DecodeOutcome { findings?.outcome ?? batch?.outcome ?? DecodeOutcome() }

  /// Why the command, or the lesson after it, could not be carried out.
  var error: RequestError? {
    if case .refusal(let error) = payload { return error }
    guard let errors = batch?.unreachable, let first = errors.first else { return asides.lessonFailure }
    return errors.count == 1
      ? first : RequestError("\(errors.count.grouped) sources cannot be read", details: errors.map(\.message))
  }

  var complaint: String? {
    if case .unmetExpectation(let complaint) = payload { complaint } else { nil }
  }
}
