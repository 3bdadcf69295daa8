/// The `DecodingError` case behind a fault, or one of the three ways to fail without one.
package enum FaultKind: String, Codable, CaseIterable, Sendable {
  case typeMismatch, valueNotFound, keyNotFound, dataCorrupted, thrown, hang, crash

  package init(_ error: any Error) {
    switch error as? DecodingError {
    case .typeMismatch: self = .typeMismatch
    case .valueNotFound: self = .valueNotFound
    case .keyNotFound: self = .keyNotFound
    case .some: self = .dataCorrupted
    case nil: self = error is InvalidJSON ? .dataCorrupted : (error as? Trap)?.kind ?? .thrown
    }
  }
}

/// A line in one of the user's Swift files.
package struct SourceLocation: Codable, Hashable, Sendable, CustomStringConvertible {
  package var file: String
  package var line: Int

  package init(file: String, line: Int) {
    self.file = file
    self.line = line
  }

  package var description: String { "\(file):\(line)" }
}

/// A cause, and how to mend it.
package struct Advice: Codable, Equatable, Sendable {
  package var code: Code
  package var message: String
  package var hint: String
  /// The Swift to write.
  package var swift: String?
  /// Further facts, a line each.
  package var notes: [String] = []

  package init(code: Code, message: String, hint: String, swift: String? = nil, notes: [String] = []) {
    self.code = code
    self.message = message
    self.hint = hint
    self.swift = swift
    self.notes = notes
  }
}

/// A fault or, when it has no `kind`, a warning: what is wrong, and exactly where.
package struct Finding: Codable, Equatable, Sendable {
  package var kind: FaultKind?
  package var advice: Advice
  /// For a missing key, the place that it would have.
  package var path: JSONPath
  /// The path with `[*]` for array indexes and dictionary keys. Repeats of one fault share it.
  package var pattern: String
  /// The bytes to underline.
  package var bytes: Range<Int>
  package var position: TextPosition
  /// The model's property, as `Comment.id`, and where it is declared.
  package var property: String?
  package var model: SourceLocation?

  package var code: Code { advice.code }

  package init(_ kind: FaultKind?, _ advice: Advice, path: JSONPath, bytes: Range<Int>, in source: SourceText) {
    self.kind = kind
    self.advice = advice
    self.path = path
    self.bytes = bytes
    pattern = path.pattern
    position = source.position(at: bytes.lowerBound)
  }

  package init(_ kind: FaultKind?, _ advice: Advice, at node: Node, in document: Document) {
    self.init(kind, advice, path: document.path(to: node), bytes: document.span(of: node), in: document.source)
  }

  package init(_ text: UnreadableText) {
    let advice = Advice(code: text.code, message: text.message, hint: text.hint)
    self.init(.dataCorrupted, advice, path: text.path, bytes: text.bytes, in: text.source)
  }
}
