import ExplorerCore

/// The types that a value may be tried as after a changed one, whose documents that must go on refusing.
struct Rivals {
  private typealias Rivalry = (changed: DeclaredType, later: DeclaredType)

  private let first: Trial
  private var certain: [Rivalry] = []
  /// The error replies that only may be tried after one.
  private var possible: [Rivalry] = []

  init(before first: Trial) {
    self.first = first
  }

  mutating func add(for changed: [DeclaredType]) throws {
    let choices = TypeChoices(directory: first.store.directory, roots: first.request.type.names)
    for type in changed where type.entry.genericParameters.isEmpty {
      certain += try choices.types(triedAfter: type).map { (type, $0) }
      possible += try choices.errorReplies(near: type).map { (type, $0) }
    }
  }

  func firstBreach(in trial: Trial) throws -> Breach? {
    try firstTaken(of: certain, in: trial).map { Breach("it reads \($0.name), which is tried first", at: .root) }
  }

  /// The name of an error reply that a changed type reads now.
  func takenErrorReply(in trial: Trial) throws -> String? { try firstTaken(of: possible, in: trial)?.name }

  private func firstTaken(of rivals: [Rivalry], in trial: Trial) throws -> OlderSample? {
    for (changed, later) in rivals.uniqued(by: { Pair($0.changed.identifier, $0.later.identifier) }) {
      // A made-up document costs a compile, and is of no use if it lacks a key that the patched type needs.
      let required = try trial.decodeEmptyObject(as: changed)?.faults.compactMap(\.path.steps.last?.key) ?? []
      let keys = Set((later.entry.fields + later.entry.codingKeys).map { KeyName($0) })
      guard required.allSatisfy({ keys.contains(KeyName($0)) }),
        let sample = try first.madeUpSample(of: later, as: changed),
        try trial.decode([sample.input], as: changed)[0].decodes,
        try !first.decode([sample.input], as: changed)[0].faults.isEmpty
      else { continue }
      return sample
    }
    return nil
  }
}
