/// Finds the faults of a row in one run of its initializer, where replays of earlier rows have shown the way.
///
/// A call that is known to let its error escape gets a stand-in at once. On anything new it gives up, and the row is
/// replayed as the first ones were.
final class RepeatFinder: CallSupervisor {
  /// The calls that lead from the row to a value. Faults there share a path pattern.
  private final class Route {
    var children: [(line: KnownLines.Line?, route: Route)] = []
    var examples: [UInt64: Example] = [:]
    var standIn: StandIn??

    func child(through line: KnownLines.Line?) -> Route {
      for child in children where child.line === line { return child.route }
      children.append((line, Route()))
      return children[children.count - 1].route
    }
  }

  private struct Example {
    let failure: Failure
    let kind: FaultKind
    /// Whether every value with its outline fails so, and need not be tried.
    let isCertain: Bool
  }

  /// An initializer that is running.
  private struct Level {
    let route: Route
    /// Nil for a collection or an optional, which passes every error on, and after a call that is not known.
    var line: KnownLines.Line?
    let passesErrorsOn: Bool
    /// The collection that it reads, and the innermost element around it.
    let collection: Node?
    let surroundings: Surroundings
  }

  private struct GivenUp: Error {}

  /// Past this many at one place, values are told apart by their kind alone.
  private static let exampleLimit: Int = 200

  private unowned let finder: FaultFinder
  private let session: DecodingSession
  private let document: Document
  private let owner: TypeRecord
  private var level: Level
  private var hasGivenUp: Bool = false
  /// The kind of each fault of this row, in order.
  private var kinds: [FaultKind] = []
  /// What a GraphQL error says of a value depends on its path.
  private lazy var foldsNulls: Bool = GraphQLErrors(in: document).isEmpty

  init(in collection: Site, surroundings: Surroundings, by finder: FaultFinder) {
    self.finder = finder
    session = finder.session
    document = finder.session.document
    owner = collection.owner
    level = Level(route: Route(), passesErrorsOn: true, collection: collection.node, surroundings: surroundings)
  }

  var hasJustFoundFaults: Bool { !kinds.isEmpty }

  /// Runs `decode` on a row, and returns whether all its faults have been added to the finder's.
  func finds(_ decode: () throws -> Void) -> Bool {
    let faultCount = finder.faults.count
    hasGivenUp = false
    kinds.removeAll(keepingCapacity: true)
    let ending = session.withSupervisor(self) { session.attempt(decode) }
    if case .decoded = ending, !hasGivenUp, session.stuckLoop == nil, session.holes?.hasReached != true {
      finder.repeatCount += kinds.count
      return true
    }
    session.stuckLoop = nil
    finder.faults.removeSubrange(faultCount...)
    return false
  }

  func answer<Value>(_ call: Call, otherwise real: () throws -> Value) throws -> Value {
    guard !hasGivenUp else { throw GivenUp() }
    if !level.passesErrorsOn { level.line = level.line?.following(call) }
    let line = level.line
    guard let record = call.record, level.passesErrorsOn || line?.escaping.isEmpty == false else {
      return try unsupervised(real)
    }
    let route = level.route.child(through: line)
    let node = call.site.node
    let surroundings = level.collection.map { level.surroundings.inside($0, node) } ?? level.surroundings
    let outline = outline(of: call.site, among: route)
    var example = route.examples[outline]
    if example?.isCertain == true {
      session.marks.noteTouched(node)
    } else {
      do {
        guard document.isContainer(node), record.reading == .initializer || record.reading == .stringDictionary else {
          return try unsupervised(real)
        }
        return try descend(into: node, as: record, route, surroundings, real)
      } catch {
        guard !hasGivenUp, let failure = session.failures.last, failure.isSource(of: error), isOneFault(failure) else {
          throw giveUp()
        }
        session.failures.removeLast()
        if example?.kind != FaultKind(failure.origin.error) { example = self.example(failure) }
        route.examples[outline] = example
      }
    }
    guard let example, line?.escaping.contains(example.kind) != false, foldsNulls || !document.isNull(node),
      let value = standIn(for: call, record, line, route)?.cast(to: Value.self)
    else { throw giveUp() }
    kinds.append(example.kind)
    finder.faults.append(RawFault(failure: example.failure, surroundings: surroundings, repeatedAt: call.site.anchor))
    return value
  }

  private func descend<Value>(
    into node: Node, as type: TypeRecord, _ route: Route, _ surroundings: Surroundings, _ real: () throws -> Value
  ) throws -> Value {
    let outer = level
    let earlierCount = kinds.count
    let isCollection = type.isList || (type.isDictionary && document.kind(of: node) == .object)
    let passesErrorsOn = isCollection || type.isOptional
    level = Level(
      route: route, line: passesErrorsOn ? nil : finder.knownLines.start(of: type), passesErrorsOn: passesErrorsOn,
      collection: isCollection ? node : nil, surroundings: surroundings)
    defer { level = outer }
    let value = try real()
    guard kinds.count > earlierCount else { return value }
    let isVouched = outer.line.map { $0.isIndifferent && $0.escaping.contains(kinds[earlierCount]) } ?? true
    guard isVouched, passesErrorsOn || level.line?.isEnd == true else { throw giveUp() }
    return value
  }

  private func outline(of site: Site, among route: Route) -> UInt64 {
    let isAbsent = site.node == .absent
    guard route.examples.count < Self.exampleLimit else {
      return isAbsent ? 0 : UInt64(document.kind(of: site.node).hashValue & 0xFFFF) + 1
    }
    return isAbsent ? ~document.outline(of: site.anchor) : document.outline(of: site.node)
  }

  private func isOneFault(_ failure: Failure) -> Bool {
    failure.refusal != nil || finder.isRefusalToOpen(failure) || !document.isContainer(failure.call.site.node)
  }

  private func example(_ failure: Failure) -> Example {
    var isCertain = finder.isRefusalToOpen(failure)
    switch failure.refusal {
    case .missingKey, .null: isCertain = true
    case .wrongKind:
      if case .throw = session.options.floats { isCertain = true }
    default: break
    }
    return Example(failure: failure, kind: FaultKind(failure.origin.error), isCertain: isCertain)
  }

  private func standIn(for call: Call, _ record: TypeRecord, _ line: KnownLines.Line?, _ route: Route) -> StandIn? {
    let caller = call.site.parent?.owner ?? owner
    guard line?.isIndifferent != false else { return finder.standIns.meant(by: call.site.node, as: record) }
    if route.standIn == nil {
      route.standIn = .some(finder.standIns.sharedCandidates(for: call, inInitializerOf: caller).first)
    }
    return route.standIn ?? nil
  }

  private func unsupervised<Value>(_ body: () throws -> Value) rethrows -> Value {
    try session.withSupervisor(nil, body)
  }

  private func giveUp() -> GivenUp {
    hasGivenUp = true
    return GivenUp()
  }
}
