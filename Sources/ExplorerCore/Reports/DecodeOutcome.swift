/// A decoded value, already written out, so that it can leave the process that knows its type.
struct DecodedValue: Codable, Equatable, Sendable {
  /// As Swift would spell it, perhaps abridged.
  var swift: String = ""
  var isAbridged: Bool = false
  /// The whole value, if that was asked for or cost little.
  var json: String?
}

/// An element or an entry that a lossy decode left out.
struct DroppedElement: Codable, Equatable, Sendable {
  var path: JSONPath
  var faults: [Finding]
}

/// Keys at one path pattern that nothing read.
struct UnreadKeys: Codable, Equatable, Sendable {
  var pattern: String
  var count: Int
}

/// One container call of an `init(from:)`.
struct TraceLine: Codable, Equatable, Sendable {
  enum Ending: String, Codable { case returned, threw, swallowed }

  var depth: Int
  var call: String
  var path: String
  var result: String = ""
  var ending: Ending = .returned
  /// An unkeyed container's `currentIndex` before and after the call.
  var cursor: [Int]?
}

/// Everything that one decode found.
struct DecodeOutcome: Codable, Equatable, Sendable {
  var value: DecodedValue?
  var faults: [Finding] = []
  var warnings: [Finding] = []
  var dropped: [DroppedElement] = []
  var unread: [UnreadKeys] = []
  /// Values that could not be checked past a fault, a sentence each.
  var unchecked: [String] = []
  /// The holes that it reached, as the worker knows them, and then in words.
  var reachedHoles: [ReachedHole] = []
  var missing: [MissingCode] = []
  var foundation: FoundationError?
  /// How many elements a lossy decode would drop, when it would succeed, and of how many.
  var lossyForecast: LossyCount?

  struct LossyCount: Codable, Equatable, Sendable {
    var dropped: Int
    /// Nil when they are in more than one container.
    var total: Int?
  }
}

/// How well one type fits a value.
struct TypeFit: Codable, Equatable, Sendable {
  var type: String
  var faultCount: Int
  /// How many of the value's scalars the type read, and how many there are.
  var readCount: Int
  var totalCount: Int
  var obstacle: Finding?
  /// Whether it reached code that could not be compiled.
  var isIncomplete: Bool = false
}

/// A value that did not survive decoding and encoding again.
struct RoundTripChange: Codable, Equatable, Sendable {
  enum Kind: String, Codable {
    case dropped
    case nullOmitted = "null-omitted"
    case nullAdded = "null-added"
    case added, changed
  }

  var kind: Kind
  /// The first place with this change, its pattern, and how many places have it.
  var path: JSONPath
  var pattern: String
  var count: Int = 1
  var before: String?
  var after: String?
}

/// A value encoded again, and how that differs from what was loaded.
struct Encoding: Codable, Equatable, Sendable {
  var text: String
  var isPropertyList: Bool
  var changes: [RoundTripChange] = []
  var notes: [String] = []
}
