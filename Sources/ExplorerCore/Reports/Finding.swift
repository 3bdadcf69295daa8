/// The `DecodingError` case behind a fault, or one of the three ways to fail without one.
enum FaultKind: String, Codable, CaseIterable, Sendable {
  case typeMismatch, valueNotFound, keyNotFound, dataCorrupted, thrown, hang, crash

  init(_ error: any Error) {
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
struct SourceLocation: Codable, Hashable, Sendable, CustomStringConvertible {
  var file: String
  var line: Int

  var description: String { "\(file):\(line)" }
}

/// A cause, and how to mend it.
struct Advice: Codable, Equatable, Sendable {
  var code: Code
  var message: String
  var hint: String
  /// The Swift to write.
  var swift: String?
  /// Further facts, a line each.
  var notes: [String] = []
}

/// A fault or, when it has no `kind`, a warning: what is wrong, and exactly where.
struct Finding: Codable, Equatable, Sendable {
  var kind: FaultKind?
  var advice: Advice
  /// For a missing key, the place that it would have.
  var path: JSONPath
  /// The path with `[*]` for array indexes and dictionary keys. Repeats of one fault share it.
  var pattern: String
  /// The bytes to underline.
  var bytes: Range<Int>
  var position: TextPosition
  /// The model's property, as `Comment.id`, and where it is declared.
  var property: String?
  var model: SourceLocation?

  var code: Code { advice.code }

  init(_ kind: FaultKind?, _ advice: Advice, path: JSONPath, bytes: Range<Int>, in source: SourceText) {
    self.kind = kind
    self.advice = advice
    self.path = path
    self.bytes = bytes
    pattern = path.pattern
    position = source.position(at: bytes.lowerBound)
  }

  init(_ kind: FaultKind?, _ advice: Advice, at node: Node, in document: Document) {
    self.init(kind, advice, path: document.path(to: node), bytes: document.span(of: node), in: document.source)
  }

  init(_ text: UnreadableText) {
    let advice = Advice(code: text.code, message: text.message, hint: text.hint)
    self.init(.dataCorrupted, advice, path: text.path, bytes: text.bytes, in: text.source)
  }
}
