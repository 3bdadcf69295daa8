import ExplorerCore

/// The libraries for one job. A decoder has one of its own, so that changing it compiles little.
struct Libraries {
  var types: CompiledModels?
  var decoders: CompiledModels?

  var all: [CompiledModels] { [types, decoders].compactMap { $0 } }

  /// Whether the two have nothing of which a process can have only one.
  var areSeparable: Bool { decoders.flatMap { types?.state.isDisjoint(with: $0.state) } ?? true }

  private func hole(_ number: Int) -> Hole? { all.lazy.compactMap { $0.holes[number] }.first }

  /// The first of some places that read the running app's state, or zero.
  func appState(among numbers: [Int]) -> Int {
    numbers.first { if case .assumed(let assumption)? = hole($0) { assumption.kind == .appState } else { false } } ?? 0
  }

  /// Why a hole that a decode has ended at is there. Nil for code that was only unopened.
  func cause(of number: Int) -> MissingCause? {
    switch hole(number) {
    case .missing(let cause): return cause
    case .assumed(let assumption):
      return assumption.location.map {
        MissingCause(kind: .appState, symbol: "the running app", location: $0, reason: assumption.message)
      }
    case .unopened, .logCall, nil: return nil
    }
  }

  /// What may make a job's answer differ from the app's. `requested` has the names of the types that it asked for.
  func assumptions(behind result: JobResult, requested: [String]) -> [Assumption] {
    let passed = result.assumptionNumbers.compactMap { number -> Assumption? in
      switch hole(number) {
      case .assumed(let assumption): assumption
      case .logCall(let location):
        Assumption(kind: .leftOut, message: "the log call that is left out here changes nothing", location: location)
      case .missing, .unopened, nil: nil
      }
    }
    let used = Set(result.usedTypes + requested)
    let standing = all.flatMap(\.assumptions).filter {
      $0.bears(onDecodeOf: used, hasFault: !result.outcome.faults.isEmpty)
    }
    return (passed + standing.map(\.assumption)).uniqued()
  }
}
