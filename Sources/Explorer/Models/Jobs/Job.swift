import ExplorerCore
import ExplorerDocuments

/// A value of the document, and the container that is open on it.
package struct Level: Codable, Equatable, Sendable {
  package enum Container: String, Codable { case keyed, unkeyed, single }

  package var path: JSONPath = .root
  package var container: Container?
  /// An unkeyed container's `currentIndex`.
  package var cursor: Int = 0

  package init(path: JSONPath = .root, container: Container? = nil, cursor: Int = 0) {
    self.path = path
    self.container = container
    self.cursor = cursor
  }
}

/// A container command.
package struct ContainerCall: Codable, Equatable, Sendable {
  package var operation: Call.Operation
  package var type: TypeExpression?
  package var key: String?
  /// The values that `[*]` matched, which are decoded one by one as if they were an array.
  package var selection: [Node]?

  package init(operation: Call.Operation, type: TypeExpression? = nil, key: String? = nil, selection: [Node]? = nil) {
    self.operation = operation
    self.type = type
    self.key = key
    self.selection = selection
  }
}

/// Work that runs a model's code. It holds only values, so it can run here or in a worker process.
package struct Job: Codable, Sendable {
  package enum Task: Codable, Sendable {
    case call(ContainerCall, isLossy: Bool, detail: Detail)
    case match(MatchTask)
    case trace(TypeExpression, limit: Int)
    case encode(EncodeTask)
    case example(ExampleTask)
    /// Only runs an expression, and writes out its value.
    case evaluate(String, Detail)
    case search(RegexSearch)
  }

  /// How much of a decoded value to write out.
  package struct Detail: Codable, Sendable {
    package enum Swift: Codable { case none, abridged, whole }

    package var swift: Swift
    var wantsJSON: Bool = false
    /// Whether a decode that fails is to say too which objects it has read as dictionaries.
    package var wantsDictionaries: Bool = false
    /// Whether it is to be compared with a value of another revision.
    package var wantsSnapshot: Bool = false
    package var wantsTally: Bool = false
    /// The way to the part of it that is wanted.
    package var members: [ValueMember] = []
    /// Whether its Swift is to be what `print` shows.
    package var isPrinted: Bool = false

    package init(swift: Swift, wantsJSON: Bool = false) {
      self.swift = swift
      self.wantsJSON = wantsJSON
    }
  }

  /// What earlier runs of this job, which crashed, have taught.
  struct Precautions: Codable, Sendable {
    var tolerances: [UInt64: ModelKnowledge.Tolerance] = [:]
    var traps: [Node: Trap] = [:]
    /// The candidates of `match`, and the runs for an example, that trapped, by the hash of their names.
    var trappedCandidates: [UInt64: Trap] = [:]
    var search: PassRunner.Search = .everyFault
    var standsInAtHoles: Bool = true
    var lossyProgress: LossyProgress?
    /// The log calls that have led to a hole.
    var skippedLogCalls: Set<Int> = []
  }

  package var task: Task
  package var level: Level = Level()
  package var settings: DecodingSettings = DecodingSettings()
  var liberties: Liberties = Liberties()
  var precautions: Precautions = Precautions()
  /// The Swift expression for the `JSONDecoder` to use.
  var decoder: String?
  /// Whether no expression means a plain decoder, and not the one that is set or that `infer` wrote.
  var isDecoderFinal: Bool = false
  /// The identifier of the user's type for each name that means one.
  package var models: [String: TypeID] = [:]

  package init(
    task: Task, level: Level = Level(), settings: DecodingSettings = DecodingSettings(), decoder: String? = nil
  ) {
    self.task = task
    self.level = level
    self.settings = settings
    self.decoder = decoder
  }

  func using(_ choice: CoderChoice) -> Job {
    var job = self
    job.decoder = choice.expression
    job.isDecoderFinal = true
    return job
  }

  /// The same call at another place.
  func moved(to level: Level, selection: [Node]?) -> Job {
    var job = self
    job.level = level
    guard case .call(var call, let isLossy, let detail) = task else { return job }
    call.selection = selection
    job.task = .call(call, isLossy: isLossy, detail: detail)
    return job
  }

  /// Whether it runs the user's code.
  var needsWorker: Bool { !models.isEmpty || !expressions.isEmpty }

  /// All the Swift that is compiled for it.
  var expressions: [String] {
    switch task {
    case .evaluate(let expression, _): [expression]
    case .encode(let task): (task.expressions + [decoder].compactMap { $0 }).uniqued()
    case .example(let task): [task.encoder?.expression, decoder].compactMap { $0 }.uniqued()
    case .call, .match, .trace, .search: [decoder].compactMap { $0 }
    }
  }

  /// Whether a type that is not here is taken to read what it writes, so that the rest of a value can be looked at.
  var passesStandInTypes: Bool {
    switch task {
    case .call(_, _, let detail): detail.wantsSnapshot
    case .example(let task): ![.full, .minimal, .each].contains(task.wish)
    case .match, .trace, .encode, .evaluate, .search: false
    }
  }

  /// Whether it decodes its document.
  var decodes: Bool {
    switch task {
    case .call, .match, .trace, .encode: true
    case .example, .evaluate, .search: false
    }
  }

  /// The names in all the types that it decodes.
  var typeNames: [String] {
    if case .match(let task) = task { task.types.flatMap(\.names).uniqued() } else { type?.names ?? [] }
  }

  package var type: TypeExpression? {
    switch task {
    case .call(let call, _, _): call.type
    case .trace(let type, _): type
    case .encode(let task): task.type
    case .example(let task): task.type
    case .match, .evaluate, .search: nil
    }
  }
}

package struct JobResult: Codable, Equatable, Sendable {
  package var outcome: DecodeOutcome = DecodeOutcome()
  /// Where the cursor is afterwards, and the value that the call read or opened.
  package var cursor: Int = 0
  package var target: JSONPath?
  package var fits: [TypeFit] = []
  package var isSampled: Bool = false
  package var trace: [TraceLine] = []
  package var omittedCalls: Int = 0
  package var encoding: Encoding?
  package var valueType: ValueType?
  package var examples: Examples?
  package var snapshot: Snapshot?
  package var tally: ValueTally?
  /// Why a type that is only `Encodable` could not be filled from the document.
  var unfilled: String?
  /// The encoder that ran.
  package var encoder: EncoderChoice?
  var matches: [TextSearch.Match] = []
  /// Every hole that was reached, in trials of other settings too.
  var holeNumbers: Set<Int> = []
  /// The numbers of the places where something is assumed, in the order passed.
  var assumptionNumbers: [Int] = []
  /// The names of the types whose initializers ran, or whose values were encoded.
  package var usedTypes: [String] = []
  var hasReadUserInfo: Bool = false
  /// What was compiled for the job, and what was left out of it.
  package var remarks: [String] = []
  package var assumed: [Assumption] = []
  /// Set when the decoder was chosen for the type.
  package var decoder: CoderChoice?
  /// Whether the job cannot be done as the decoder's own `decode(_:from:)` would have it.
  var isBeyondOverride: Bool = false
  /// What the models printed.
  package var printed: String = ""

  /// Whether the job is done, and its process fit for another.
  var isFinal: Bool {
    holeNumbers.isEmpty && assumptionNumbers.isEmpty && outcome.unfinished == nil && !outcome.leavesState
      && !isBeyondOverride && outcome.reachedHoles.isEmpty
  }
}

extension Document {
  /// For a job that reads none.
  package static func null() throws(RequestError) -> Document {
    guard let document = Document(json: "null") else { throw RequestError("out of memory") }
    return document
  }
}
