/// A decoded value, already written out, so that it can leave the process that knows its type.
package struct DecodedValue: Codable, Equatable, Sendable {
  /// As Swift would spell it, perhaps abridged.
  package var swift: String = ""
  package var isAbridged: Bool = false
  /// The whole value, if that was asked for or cost little.
  package var json: String?

  package init() {}
}

/// Keys at one path pattern that nothing read.
package struct UnreadKeys: Codable, Equatable, Sendable {
  package var pattern: PathPattern
  package var count: Int
}

/// One container call of an `init(from:)`.
package struct TraceLine: Codable, Equatable, Sendable {
  package enum Ending: String, Codable { case returned, threw, swallowed }

  package var depth: Int
  package var call: String
  package var path: String
  package var result: String = ""
  package var ending: Ending = .returned
  /// An unkeyed container's `currentIndex` before and after the call.
  package var cursor: [Int]?
}

/// Everything that one decode found.
package struct DecodeOutcome: Codable, Equatable, Sendable {
  package var value: DecodedValue?
  package var faults: [Finding] = []
  package var warnings: [Finding] = []
  package var dropped: DroppedElements = DroppedElements()
  package var unread: [UnreadKeys] = []
  /// The patterns of the objects that were read as dictionaries.
  package var dictionaries: [PathPattern] = []
  /// Values that could not be checked past a fault, a sentence each.
  package var unchecked: [String] = []
  /// The holes that it reached, as the worker knows them, and then in words.
  package var reachedHoles: [ReachedHole] = []
  package var missing: [MissingCode] = []
  package var foundation: FoundationError?
  /// How many elements a lossy decode would drop, when it would succeed, and of how many.
  var lossyForecast: LossyCount?
  /// Whether the model may have changed something that the next decode in this process would see.
  package var leavesState: Bool = false
  /// Set when a lossy decode must go on in a new process.
  package var unfinished: LossyProgress?

  package init(
    faults: [Finding] = [], warnings: [Finding] = [], reachedHoles: [ReachedHole] = [],
    foundation: FoundationError? = nil
  ) {
    self.faults = faults
    self.warnings = warnings
    self.reachedHoles = reachedHoles
    self.foundation = foundation
  }

  struct LossyCount: Codable, Equatable, Sendable {
    var dropped: Int
    /// Nil when they are in more than one container.
    var total: Int?
  }
}

/// How well one type fits a value.
package struct TypeFit: Codable, Equatable, Sendable {
  package var type: String
  package var faultCount: Int
  /// How many of the value's scalars the type read, and how many there are.
  package var readCount: Int
  package var totalCount: Int
  package var obstacle: Finding?
  /// Whether it reached code that could not be compiled.
  package var isIncomplete: Bool = false

  package init(
    type: String, faultCount: Int, readCount: Int, totalCount: Int, obstacle: Finding? = nil, isIncomplete: Bool = false
  ) {
    self.type = type
    self.faultCount = faultCount
    self.readCount = readCount
    self.totalCount = totalCount
    self.obstacle = obstacle
    self.isIncomplete = isIncomplete
  }
}

/// A value that did not survive decoding and encoding again.
package struct RoundTripChange: Codable, Equatable, Sendable {
  package enum Kind: String, Codable {
    case dropped
    case nullOmitted = "null-omitted"
    case nullAdded = "null-added"
    case added, changed
  }

  package var kind: Kind
  /// The first place with this change, and how many places of its pattern have it.
  package var path: JSONPath
  package var count: Int = 1
  package var before: String?
  package var after: String?

  package var pattern: PathPattern { path.pattern }

  package init(kind: Kind, path: JSONPath, before: String?, after: String?) {
    self.kind = kind
    self.path = path
    self.before = before
    self.after = after
  }
}

/// A value encoded again, and how that differs from what was loaded.
package struct Encoding: Codable, Equatable, Sendable {
  package var text: String
  package var isPropertyList: Bool
  package var changes: [RoundTripChange] = []
  package var notes: [String] = []

  package init(text: String, isPropertyList: Bool, changes: [RoundTripChange] = [], notes: [String] = []) {
    self.text = text
    self.isPropertyList = isPropertyList
    self.changes = changes
    self.notes = notes
  }
}
