import ExplorerCore
import ExplorerDocuments

/// How a piece of work has ended. The raw values are the exit codes.
package enum Status: Int32, Comparable {
  case ok = 0
  case dataFault = 1
  case badRequest = 2
  case interrupted = 130

  package static func < (first: Status, second: Status) -> Bool { first.rawValue < second.rawValue }
}

/// Faults and warnings, and the text that they point into. It never leaves the thread that loaded the text.
package struct Findings: Error, @unchecked Sendable {
  package var outcome: DecodeOutcome
  package let source: SourceText?
  /// Nil for text that could not be indexed.
  package let document: Document?
  /// The files that findings with a `spec` point into, by their names.
  var specFiles: [String: SourceText] = [:]

  package init(_ outcome: DecodeOutcome, in document: Document) {
    self.outcome = outcome
    self.document = document
    source = document.source
  }

  package init(_ outcome: DecodeOutcome, source: SourceText?) {
    self.outcome = outcome
    self.source = source
    document = nil
  }

  /// For a value that has come from no text.
  package init(unplaced outcome: DecodeOutcome) {
    self.init(outcome, source: nil)
    for index in outcome.faults.indices { self.outcome.faults[index].position = .nowhere }
  }

  package init(_ kind: FaultKind, _ explanation: Explanation, at node: Node, in document: Document) {
    self.init(DecodeOutcome(faults: [Finding(kind, explanation, at: node, in: document)]), in: document)
  }

  package init(_ miss: MissingPath, in document: Document) {
    self.init(DecodeOutcome(faults: [miss.finding(in: document)]), in: document)
  }

  /// Nil for an error that is not about a document.
  package init?(thrown error: any Error) {
    if let text = error as? UnreadableText {
      self.init(DecodeOutcome(faults: [Finding(text)]), source: text.source)
    } else {
      guard let findings = error as? Findings else { return nil }
      self = findings
    }
  }
}

extension DecodeOutcome {
  package var status: Status {
    if !faults.isEmpty { return .dataFault }
    return missing.isEmpty ? .ok : .badRequest
  }

  /// Findings of both sorts, told apart by whether they have a kind.
  package init(mixed findings: [Finding]) {
    self.init(faults: findings.filter { $0.kind != nil }, warnings: findings.filter { $0.kind == nil })
  }
}
