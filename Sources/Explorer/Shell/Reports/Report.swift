import ExplorerCore
import ExplorerModels

/// What one command has to say. Commands return these, and renderers turn them into text or JSON.
package struct Report {
  /// The raw values are the exit codes.
  package enum Status: Int32, Comparable {
    case ok = 0
    case dataFault = 1
    case badRequest = 2
    case interrupted = 130

    package static func < (first: Status, second: Status) -> Bool { first.rawValue < second.rawValue }
  }

  package var command: String = ""
  package var status: Status = .ok
  /// Whether `try?` keeps a data fault from ending a script.
  var isAbsorbed: Bool = false
  /// The result for people, and for programs.
  var blocks: [Block] = []
  package var value: JSONValue?
  /// Makes the whole value when a report has left it out or abridged it, and `expect value` needs it.
  var wholeValue: (() throws -> JSONValue)?
  /// What `copy` takes, when that is not what was shown.
  var wholeText: String?
  /// Further `--json` fields.
  var fields: [(name: String, value: JSONValue)] = []
  /// The Swift that a container command stands for.
  package var echo: String?
  /// Asides, such as what was loaded. They go with errors, so that standard output holds only results.
  var remarks: [String] = []
  /// Asides that follow the result.
  var closingRemarks: [String] = []
  /// What a lesson has to say, last of all.
  var tutoring: [Block] = []
  /// Whether the command decoded a value, or tried to.
  var isDecode: Bool = false
  /// Why an `expect` failed.
  var complaint: String?
  /// Whether the remarks only say that all went as expected.
  var isRoutine: Bool = false
  var outcome: DecodeOutcome = DecodeOutcome()
  var error: RequestError?
  /// The text that the findings point into, and its index if it has one.
  package var source: SourceText?
  var document: Document?
  /// Whether the user has asked for nothing to be abridged or grouped.
  package var showsEverything: Bool = false
  /// Whether the findings are what was asked for, as with `faults` and `why`, and not a failure.
  var findingsAreResult: Bool = false
  /// The number of the first fault, when they are shown numbered.
  var firstFaultNumber: Int?
  /// The command to suggest when a lossy decode would succeed.
  var lossyCommand: String?
  /// What the user's models printed.
  var printed: String = ""
  /// The script and line of a command that failed.
  package var origin: String?

  package var exitStatus: Status { isAbsorbed ? .ok : status }
}

extension Report {
  package init(_ blocks: [Block] = [], value: JSONValue? = nil) {
    self.blocks = blocks
    self.value = value
  }

  init(outcome: DecodeOutcome, source: SourceText, document: Document?) {
    self.outcome = outcome
    self.source = source
    self.document = document
    status = !outcome.faults.isEmpty ? .dataFault : outcome.missing.isEmpty ? .ok : .badRequest
  }

  init(faults: [Finding], in document: Document) {
    self.init(outcome: DecodeOutcome(faults: faults), source: document.source, document: document)
  }

  package init(refusing error: RequestError) {
    self.error = error
    status = .badRequest
  }
}

/// A piece of a result, described by what it is and not by how it looks.
package enum Block {
  case line(Span, isIndented: Bool = false)
  /// Running text, wrapped to the terminal, with `code` marked by backticks.
  case prose(String)
  /// Running text after a bullet.
  case item(String)
  case swift(String)
  /// Rows in aligned columns, cut to fit a terminal.
  case columns([[Span]], isIndented: Bool = false)
  /// Terms, each with a description that wraps. A term without one is a heading.
  case definitions([(term: Span, text: String)])
  case json(Document, Node, depth: Int?)

  package static func text(_ text: String, _ role: Span.Role = .plain) -> Block { .line(Span(text, role)) }
  static var blank: Block { .text("") }
}
