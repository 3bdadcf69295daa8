/// A value of the document, and the container that is open on it.
struct Level: Codable, Equatable, Sendable {
  enum Container: String, Codable { case keyed, unkeyed, single }

  var path: JSONPath = .root
  var container: Container?
  /// An unkeyed container's `currentIndex`.
  var cursor: Int = 0
}

/// A container command.
struct ContainerCall: Codable, Equatable, Sendable {
  var operation: Call.Operation
  var type: TypeExpression?
  var key: String?
  /// The values that `[*]` matched, which are decoded one by one as if they were an array.
  var selection: [Node]?
}

/// Work that runs a model's code. It holds only values, so it can run here or in a worker process.
struct Job: Codable, Sendable {
  enum Task: Codable, Sendable {
    case call(ContainerCall, isLossy: Bool, detail: Detail)
    case match
    case trace(TypeExpression, limit: Int)
    case encode(TypeExpression, EncodingOptions)
    /// Only makes the job's decoder, to see that it can be made.
    case makeDecoder
  }

  /// How much of a decoded value to write out.
  struct Detail: Codable, Sendable {
    enum Swift: Codable { case none, abridged, whole }

    var swift: Swift
    var wantsJSON: Bool = false
  }

  /// What earlier runs of this job, which crashed, have taught.
  struct Caution: Codable, Sendable {
    var tolerances: [UInt64: ModelKnowledge.Tolerance] = [:]
    var traps: [Node: Trap] = [:]
    /// The candidates of `match` that trapped, by the hash of their names.
    var trappedCandidates: Set<UInt64> = []
    var findsEveryFault: Bool = true
    var usesBlanks: Bool = true
    /// The log calls that have led to a hole.
    var skippedLogCalls: Set<Int> = []
  }

  var task: Task
  var level: Level = Level()
  var settings: DecodingSettings = DecodingSettings()
  var caution: Caution = Caution()
  /// The Swift expression for the `JSONDecoder` to use.
  var decoder: String?
  /// The identifier of the user's type for each name that means one.
  var models: [String: String] = [:]
  /// The templates that `match` must not try, since a model has their name.
  var hiddenTemplates: [String] = []

  var type: TypeExpression? {
    switch task {
    case .call(let call, _, _): call.type
    case .trace(let type, _), .encode(let type, _): type
    case .match, .makeDecoder: nil
    }
  }
}

struct JobResult: Codable, Sendable {
  var outcome: DecodeOutcome = DecodeOutcome()
  /// Where the cursor is afterwards, and the value that the call read or opened.
  var cursor: Int = 0
  var target: JSONPath?
  var fits: [TypeFit] = []
  var isSampled: Bool = false
  var trace: [TraceLine] = []
  var omittedCalls: Int = 0
  var encoding: Encoding?
  /// Every hole that was reached, in trials of other settings too.
  var holeNumbers: Set<Int> = []
  /// The names of the types whose initializers ran.
  var usedTypes: [String] = []
  /// What was compiled for the job, and what was left out of it.
  var remarks: [String] = []
  /// What the models printed.
  var printed: String = ""
}

struct EncodingOptions: Codable, Equatable, Sendable {
  var isPretty: Bool = false
  var sortsKeys: Bool = false
  var hasPlainSlashes: Bool = false
  var isPropertyList: Bool = false
}
