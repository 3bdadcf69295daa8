/// What `JSONDecoder.diagnose(_:from:name:findsEveryFault:)` found. Its `description` is the report that the shell prints.
public struct Diagnosis<Value>: CustomStringConvertible {
  /// The decoded value; nil when there are faults.
  public let value: Value?
  /// Every reason why the decode fails, in the order that `JSONDecoder` would meet them.
  public let faults: [Problem]
  /// What went wrong without an error, in a decode that succeeded.
  public let warnings: [Problem]
  /// The path patterns of keys that nothing read.
  public let unread: [String]
  public let description: String

  init(value: Value?, outcome: DecodeOutcome, source: SourceText, document: Document?) {
    self.value = value
    faults = FindingList(outcome.faults, in: document).map(Problem.init)
    warnings = FindingList(outcome.warnings, in: document).map(Problem.init)
    unread = outcome.unread.map(\.pattern.description)
    let text = Canvas.text { canvas in
      FindingRenderer(
        outcome: outcome, source: source, document: document, options: .init(for: .app), canvas: canvas, activity: nil
      ).render()
    }.trimmed
    description = text.isEmpty ? "no faults and no warnings" : text
  }

  /// For input that cannot be examined at all, such as more than 2 GiB.
  init(refusal: String) {
    value = nil
    warnings = []
    unread = []
    description = refusal
    faults = [Problem(kind: FaultKind.dataCorrupted.rawValue, code: Code.syntaxError.rawValue, message: refusal)]
  }
}

extension Diagnosis: Sendable where Value: Sendable {}

/// One fault or warning. The fields are those of the shell's `--json` reports.
public struct Problem: Hashable, Sendable, CustomStringConvertible {
  /// The `DecodingError` case, or `thrown`, `hang` or `crash`. Nil for a warning.
  public internal(set) var kind: String?
  /// The stable name of the cause, such as `quoted-number`.
  public internal(set) var code: String
  /// The true place, as `$.results[1].id` and as the JSON Pointer `/results/1/id`.
  public internal(set) var path: String = "$"
  public internal(set) var pointer: String = ""
  /// From 1. Columns count Unicode scalars.
  public internal(set) var line: Int = 1
  public internal(set) var column: Int = 1
  public internal(set) var message: String
  public internal(set) var hint: String = ""
  /// The stable name of the change that mends it, such as `make-optional`, and the Swift for that.
  public internal(set) var remedy: String?
  public internal(set) var swift: String?

  package init(
    kind: String? = nil, code: String, path: String = "$", pointer: String = "", line: Int = 1, column: Int = 1,
    message: String, hint: String = ""
  ) {
    self.kind = kind
    self.code = code
    self.path = path
    self.pointer = pointer
    self.line = line
    self.column = column
    self.message = message
    self.hint = hint
  }

  public var description: String { "\(line):\(column): \(path): \(message) [\(code)]" }
}

extension Problem {
  fileprivate init(_ finding: Finding) {
    let words = finding.explanation.words(for: .app)
    self.init(
      kind: finding.kind?.rawValue, code: finding.code.rawValue, path: finding.path.description,
      pointer: finding.path.pointer,
      line: finding.position.line, column: finding.position.column, message: words.message,
      hint: words.hint)
    remedy = finding.explanation.remedy?.name
    swift = finding.explanation.swift
  }
}
