import ExplorerCore

/// How well one type fits a value.
package struct TypeFit: Codable, Equatable, Sendable {
  package let type: TypeExpression
  /// The same for two spellings of one type.
  var identity: String
  package var faultCount: Int = 0
  /// How many of the value's scalars the type read, and how many there are.
  package var readCount: Int = 0
  package var totalCount: Int = 0
  package var keys: KeyTally = KeyTally()
  package var obstacle: Finding?
  /// Whether some of the decode could not be run, so that there is no verdict.
  package var isIncomplete: Bool = false
  /// Set when none of it could, with the reason if that is known. `keys` then goes by what the type declares.
  package var hasNotRun: Bool = false
  package var reason: String?
  /// Whether it threw an error of its own before it asked for any key, for which `keys` does the same.
  var throwsAtOnce: Bool = false
  /// The one that it was tried with. Nil in the worker, which is only told of it.
  package var decoder: OwnDecoder?

  package var isClean: Bool { faultCount == 0 && !isIncomplete }
}

extension TypeFit {
  init(notRunning type: TypeExpression, because reason: String? = nil) {
    self.init(type: type, identity: type.description, isIncomplete: true, hasNotRun: true, reason: reason)
  }
}

/// What a decode did with the keys of a value. A key counts once for all the elements of an array, so that a long list
/// weighs no more than a short one, and the keys of a dictionary do not count.
package struct KeyTally: Codable, Equatable, Sendable {
  /// Asked for, and there.
  package var found: Int = 0
  /// There, and not asked for.
  package var unread: Int = 0
  /// Asked for, and never there.
  package var absent: Int = 0
  /// The faults of a key that is required and not there, and the others.
  package var missing: Int = 0
  package var faulty: Int = 0

  /// How much of the value the type reads, and how much of the type the value has.
  package var shareOfValue: Double { Double(found) / Double(max(1, found + unread)) }
  package var shareOfType: Double { Double(found) / Double(max(1, found + absent)) }
  /// A missing key says more against a type than a wrong value under a right key does.
  var score: Int { found - 2 * missing - faulty }
  /// A type with many optionals finds some of them in any value.
  package var merit: Double { Double(score) * shareOfType.squareRoot() }
}
