import Foundation

/// The holes that compiled models reach: the places where the app has code that could not be compiled here.
///
/// The decode goes on past a hole with a stand-in, so that the rest is checked. It then has no value to show, and a
/// fault is believed only if the stand-in cannot have led to it.
package final class HoleLog {
  package struct Reach {
    package let hole: Int
    /// The value whose initializer was running.
    package let node: Node
    /// Known for a stand-in type, which is given a decoder.
    package var site: Site?
  }

  /// Thrown where a hole stops an initializer.
  package struct Stopped: Error {}

  /// False once a model has crashed on a stand-in. A hole then ends the check of every value around it.
  package var standsInAtHoles: Bool = true
  /// Every hole that any pass of the job has reached.
  package private(set) var numbers: Set<Int> = []
  /// The last of those, for whoever runs a model's code outside a pass.
  package var latest: Int?
  /// Whether a stand-in type reads and writes any value, and is only noted in `passedTypes`.
  package var passesStandInTypes: Bool = false
  package private(set) var passedTypes: [Int] = []
  /// The places where something is assumed, in the order passed.
  package private(set) var assumptions: [Int] = []
  /// The holes that were reached outside any decode: in making the decoder, or in encoding.
  package private(set) var outside: [Int] = []
  /// False from the first pass on, so that what is tried for a hint after a pass does not count.
  package var isOutsideDecoding: Bool = true
  /// The names of the types that were decoded.
  package private(set) var usedTypes: Set<String> = []
  package private(set) var hasReadUserInfo: Bool = false
  private var reaches: [Reach] = []
  /// The value whose initializer a hole has stopped, whether or not the error was swallowed.
  private var stopped: Node?
  private weak var session: DecodingSession?

  package init() {}

  func begin(_ session: DecodingSession) {
    self.session = session
    isOutsideDecoding = false
    reaches = []
    stopped = nil
  }

  var hasReached: Bool { !reaches.isEmpty }

  /// Returns each hole once for each value, in the order reached.
  func endPass() -> [Reach] {
    usedTypes.formUnion(session?.types.records.flatMap { TypeName($0.type).basesWithArguments } ?? [])
    if session?.types.records.contains(where: \.readsUserInfo) == true { hasReadUserInfo = true }
    session = nil
    return reaches.uniqued { "\($0.hole) \($0.node.index) \($0.site?.key?.stringValue ?? "")" }
  }

  /// Notes that a stand-in type has been decoded or encoded.
  package func pass(_ hole: Int, decoder: Any) throws {
    if passesStandInTypes {
      if !passedTypes.contains(hole) { passedTypes.append(hole) }
      return
    }
    guard let site = (decoder as? DocumentDecoder)?.site else { throw stop(hole) }
    note(hole, at: site)
  }

  /// Notes a hole that the initializer goes on from, with a real value. Without one, it is stopped.
  package func pass(_ hole: Int, giving type: Any.Type) throws -> Any {
    guard standsInAtHoles, let value = Self.emptyValue(of: type) else { throw stop(hole) }
    note(hole, at: nil)
    session?.vitals.pointee.hasStoodInAtHole = true
    return value
  }

  /// Notes a place where the copy may differ from the app, unless only the search for a hint or a made-up value has led there.
  package func assume(_ number: Int) {
    let isReal = session.map { !($0.supervisor is StandInFactory) } ?? isOutsideDecoding
    if isReal, !assumptions.contains(number) { assumptions.append(number) }
  }

  /// Notes a hole that the initializer cannot go on from, and returns the error for it to throw.
  package func stop(_ hole: Int) -> any Error {
    if note(hole, at: nil) { stopped = reaches.last?.node }
    return Stopped()
  }

  /// Returns whether the hole counts. One that is met while a stand-in is made from nothing says nothing of the input.
  @discardableResult private func note(_ hole: Int, at site: Site?) -> Bool {
    numbers.insert(hole)
    latest = hole
    if isOutsideDecoding { outside.append(hole) }
    guard let session, site?.isImagined != true, !(session.supervisor is StandInFactory) else { return false }
    let node = site?.anchor ?? Node(index: session.vitals.pointee.initializerNode)
    reaches.append(Reach(hole: hole, node: node, site: site))
    return true
  }

  /// Whether an initializer that has failed was stopped by a hole, and is to give a stand-in.
  func answersWithStandIn(at node: Node) -> Bool {
    if let hole = session?.trap(at: node)?.hole { _ = stop(hole) }
    guard stopped == node, standsInAtHoles else { return false }
    stopped = nil
    session?.vitals.pointee.hasStoodInAtHole = true
    return true
  }

  /// Nil for a type that has no value which says nothing.
  private static func emptyValue(of type: Any.Type) -> Any? {
    switch type {
    case is Void.Type: ()
    case is String.Type: ""
    case is Bool.Type: false
    case is Date.Type: Date(timeIntervalSinceReferenceDate: 0)
    case is Data.Type: Data()
    case is UUID.Type: UUID()
    case is URL.Type: URL(fileURLWithPath: "/")
    case let number as any Numeric.Type: zero(of: number)
    case let optional as any OptionalType.Type: optional.empty
    case let list as any ListType.Type: list.holding([])
    case let dictionary as any DictionaryType.Type: dictionary.empty
    case let decodable as any Decodable.Type: EnumCases.all(of: decodable).first
    default: nil
    }
  }

  private static func zero<Number: Numeric>(of _: Number.Type) -> Any { Number.zero }

  /// What the search for other faults puts in place of a value whose initializer a hole has stopped. There is no
  /// verdict by then. Zeros can be stored and released as a value of most types. Using them may crash, which only the
  /// worker can afford, and the search is then made again without them.
  static func standIn<Value>() -> Value {
    if let empty = emptyValue(of: Value.self), let value = empty as? Value { return value }
    return withUnsafeTemporaryAllocation(of: Value.self, capacity: 1) { memory in
      UnsafeMutableRawBufferPointer(memory).initializeMemory(as: UInt8.self, repeating: 0)
      return memory.moveElement(from: 0)
    }
  }
}
