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

  var missingKey: (any CodingKey)? {
    if case .keyNotFound(let key, _) = self { key } else { nil }
  }
}

/// The error that an app would catch, with its path lost or shortened wherever Foundation's is.
struct FoundationError: Codable, Equatable, Sendable {
  var kind: FaultKind
  var codingPath: [JSONPath.Step] = []
  var key: String?
  var description: String

  static let invalidJSON: FoundationError = FoundationError(InvalidJSON())
}

extension FoundationError {
  init(_ thrown: any Error) {
    let error = (thrown as? InvalidJSON)?.decodingError ?? thrown as? DecodingError
    kind = FaultKind(thrown)
    codingPath = error?.context?.codingPath.map { $0.arrayIndex.map { .index($0) } ?? .key($0.stringValue) } ?? []
    key = error?.missingKey?.stringValue
    description = error?.context?.debugDescription ?? String(describing: thrown)
  }
}

/// A model's code that did not return: it trapped, or it was stopped.
struct Trap: Error, Codable, Equatable {
  var kind: FaultKind
  var advice: Advice
  var location: SourceLocation?
  /// Set when it was no trap of the app's, but a hole in code that cannot throw.
  var hole: Int?
}
