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

  /// Gives the findings their positions in a text's host, which the process that found them did not have.
  package mutating func place(in source: SourceText) {
    guard source.host != nil else { return }
    let placed = { (finding: Finding) in
      var finding = finding
      finding.position = source.position(at: finding.bytes.lowerBound)
      return finding
    }
    faults = faults.map(placed)
    warnings = warnings.map(placed)
    dropped.faults = dropped.faults.map(placed)
  }

  struct LossyCount: Codable, Equatable, Sendable {
    var dropped: Int
    /// Nil when they are in more than one container.
    var total: Int?
  }
}
