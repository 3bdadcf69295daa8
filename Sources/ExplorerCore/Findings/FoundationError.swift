/// Stands for the private error that Foundation throws when a string or a number turns out to be damaged.
///
/// It is not a `DecodingError` until it leaves `JSONDecoder.decode`, so `catch is DecodingError` in a model misses it.
struct InvalidJSON: Error {
  var decodingError: DecodingError {
    .dataCorrupted(DecodingError.Context(codingPath: [], debugDescription: "The given data was not valid JSON."))
  }
}

extension DecodingError {
  var context: Context? {
    switch self {
    case .typeMismatch(_, let context), .valueNotFound(_, let context), .keyNotFound(_, let context),
      .dataCorrupted(let context):
      return context
    @unknown default: return nil
    }
  }

  package var missingKey: (any CodingKey)? {
    if case .keyNotFound(let key, _) = self { key } else { nil }
  }
}

/// The error that an app would catch, with its path lost or shortened wherever Foundation's is.
package struct FoundationError: Codable, Equatable, Sendable {
  package var kind: FaultKind
  package var codingPath: [JSONPath.Step] = []
  package var key: String?
  package var description: String
  /// The type that was asked for, as `print` names it. It does not tell two errors apart, as systems differ in it.
  package var expectedType: String?

  package static func == (first: Self, second: Self) -> Bool {
    (first.kind, first.codingPath, first.key, first.description) == (
      second.kind, second.codingPath, second.key, second.description
    )
  }

  /// With the key that is missing.
  var path: JSONPath { JSONPath(steps: codingPath + (key.map { [.key($0)] } ?? [])) }

  static let invalidJSON: FoundationError = FoundationError(InvalidJSON())
}

extension FoundationError {
  package static func steps(of codingPath: [any CodingKey]) -> [JSONPath.Step] {
    codingPath.map { $0.arrayIndex.map { .index($0) } ?? .key($0.stringValue) }
  }

  package init(invalidValueIn context: EncodingError.Context) {
    self.init(
      kind: .invalidValue, codingPath: Self.steps(of: context.codingPath), description: context.debugDescription)
  }

  package init(_ thrown: any Error) {
    let error = (thrown as? InvalidJSON)?.decodingError ?? thrown as? DecodingError
    kind = FaultKind(thrown)
    codingPath = Self.steps(of: error?.context?.codingPath ?? [])
    key = error?.missingKey?.stringValue
    switch error {
    case .typeMismatch(let type, _)?, .valueNotFound(let type, _)?: expectedType = String(describing: type)
    default: break
    }
    description =
      error?.context?.debugDescription ?? (thrown as? Trap)?.explanation.message ?? String(describing: thrown)
  }
}

/// A model's code that did not return: it trapped, or it was stopped.
package struct Trap: Error, Codable, Equatable {
  package var kind: FaultKind
  package var explanation: Explanation
  package var location: SourceLocation?
  /// Set when it was no trap of the app's, but a hole in code that cannot throw.
  package var hole: Int?
  /// Whether the plain decode got there, and not only the search for more faults or for a hint.
  package var isInPlainDecode: Bool = false
  /// For a run on made-up values, how many calls had been answered.
  package var callCount: Int = 0

  package init(kind: FaultKind, explanation: Explanation, location: SourceLocation? = nil, hole: Int? = nil) {
    self.kind = kind
    self.explanation = explanation
    self.location = location
    self.hole = hole
  }

  package init(atHole hole: Int, location: SourceLocation? = nil) {
    let explanation = Explanation(code: .modelCrash, message: "the model reached code that is missing", hint: "")
    self.init(kind: .crash, explanation: explanation, location: location, hole: hole)
  }
}
