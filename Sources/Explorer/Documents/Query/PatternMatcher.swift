import ExplorerCore

/// Runs a pattern without backtracking, so that no pattern costs more than its size times the text's.
///
/// It follows every way through the pattern at once. Each set of places that it has stood at is kept as a state, with
/// where each ASCII character leads from it, so most characters cost one look-up.
final class PatternMatcher {
  private enum Instruction {
    case take(ScalarSet, next: Int)
    case fork([Int])
    case start(next: Int)
    case end(next: Int)
    case accept
  }

  private struct State {
    let places: [Int]
    let accepts: Bool
    let acceptsAtEnd: Bool
  }

  /// A count such as `{1000}` is written out, so a short pattern can be a long program.
  private static let sizeLimit: Int = 20_000
  private static let stateLimit: Int = 1000
  private static let asciiCount: Int = 128
  private static let wideSlotCount: Int = 4093
  private static let acceptingPlace: Int = 0

  private let isWhole: Bool
  private var program: [Instruction] = [.accept]
  private var compiledCount: Int = 0
  private var entry: Int = 0
  /// The first is the state at the start of a text.
  private var states: [State] = []
  private var stateNumbers: [[Int]: Int] = [:]
  private var transitions: [Int32] = []
  /// Outside ASCII, recent transitions are kept in slots by their state and scalar.
  private var wideTransitions: [(key: Int, state: Int)] = []

  init(_ expression: PatternParser.Expression, isWhole: Bool) throws(RequestError) {
    self.isWhole = isWhole
    entry = try compile(expression, next: Self.acceptingPlace)
    forgetStates()
  }

  func matches(_ text: UnsafeBufferPointer<UInt8>, activity: Activity) throws(Interrupted) -> Bool {
    var state = 0
    var offset = 0
    while offset < text.count, !states[state].places.isEmpty {
      if !isWhole, states[state].accepts { return true }
      let byte = text[offset]
      if byte < 0x80, case let known = transitions[state * Self.asciiCount + Int(byte)], known >= 0 {
        state = Int(known)
        offset += 1
        continue
      }
      let (scalar, length) = Self.scalar(in: text, at: offset)
      offset += length
      let key = state << 21 | Int(scalar.value)
      if !wideTransitions.isEmpty, case let known = wideTransitions[key % Self.wideSlotCount], known.key == key {
        state = known.state
        continue
      }
      try activity.check()
      state = self.state(after: scalar, from: state)
    }
    return states[state].acceptsAtEnd
  }

  private static func scalar(in text: UnsafeBufferPointer<UInt8>, at offset: Int) -> (Unicode.Scalar, length: Int) {
    var bytes = text[offset...].makeIterator()
    var decoder = UTF8()
    guard case .scalarValue(let scalar) = decoder.decode(&bytes) else { return ("\u{FFFD}", 1) }
    return (scalar, UTF8.width(scalar))
  }

  private func state(after scalar: Unicode.Scalar, from old: Int) -> Int {
    var seeds = isWhole ? [] : [entry]
    for place in states[old].places {
      if case .take(let set, let next) = program[place], set.contains(scalar) { seeds.append(next) }
    }
    let places = closure(of: seeds, isAtStart: false, isAtEnd: false)
    guard states.count < Self.stateLimit else {
      forgetStates()
      return addState(places, isAtStart: false)
    }
    let new = stateNumbers[places] ?? addState(places, isAtStart: false)
    if scalar.isASCII {
      transitions[old * Self.asciiCount + Int(scalar.value)] = Int32(new)
    } else {
      if wideTransitions.isEmpty { wideTransitions = Array(repeating: (-1, 0), count: Self.wideSlotCount) }
      let key = old << 21 | Int(scalar.value)
      wideTransitions[key % Self.wideSlotCount] = (key, new)
    }
    return new
  }

  private func forgetStates() {
    states = []
    stateNumbers = [:]
    transitions = []
    wideTransitions = []
    _ = addState(closure(of: [entry], isAtStart: true, isAtEnd: false), isAtStart: true)
  }

  private func addState(_ places: [Int], isAtStart: Bool) -> Int {
    let last = closure(of: places, isAtStart: isAtStart, isAtEnd: true)
    if !isAtStart { stateNumbers[places] = states.count }
    states.append(
      State(
        places: places, accepts: places.first == Self.acceptingPlace, acceptsAtEnd: last.first == Self.acceptingPlace))
    transitions += repeatElement(-1, count: Self.asciiCount)
    return states.count - 1
  }

  /// The places that can be reached without taking a character, in order.
  private func closure(of seeds: [Int], isAtStart: Bool, isAtEnd: Bool) -> [Int] {
    var pending = seeds
    var seen: Set<Int> = []
    var places: [Int] = []
    while let place = pending.popLast() {
      guard seen.insert(place).inserted else { continue }
      switch program[place] {
      case .fork(let targets): pending += targets
      case .start(let next): if isAtStart { pending.append(next) }
      case .end(let next) where isAtEnd: pending.append(next)
      case .take, .end, .accept: places.append(place)
      }
    }
    return places.sorted()
  }

  /// Returns the place at which the expression starts.
  private func compile(_ expression: PatternParser.Expression, next: Int) throws(RequestError) -> Int {
    compiledCount += 1
    guard compiledCount <= Self.sizeLimit else {
      throw RequestError("the pattern has more than \(Self.sizeLimit.grouped) parts, with its counts written out")
    }
    switch expression {
    case .scalar(let set): return add(.take(set, next: next))
    case .start: return add(.start(next: next))
    case .end: return add(.end(next: next))
    case .sequence(let pieces):
      var start = next
      for piece in pieces.reversed() { start = try compile(piece, next: start) }
      return start
    case .choice(let branches):
      var starts: [Int] = []
      for branch in branches { starts.append(try compile(branch, next: next)) }
      return add(.fork(starts))
    case .repeated(let body, let least, let most):
      var start = next
      if let most {
        for _ in least..<most { start = add(.fork([try compile(body, next: start), next])) }
      } else {
        start = add(.fork([]))
        let again = try compile(body, next: start)
        program[start] = .fork([again, next])
      }
      for _ in 0..<least { start = try compile(body, next: start) }
      return start
    }
  }

  private func add(_ instruction: Instruction) -> Int {
    program.append(instruction)
    return program.count - 1
  }
}
