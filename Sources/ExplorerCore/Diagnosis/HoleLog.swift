import Foundation

/// The holes that compiled models reach: the places where the app has code that could not be compiled here.
///
/// The decode goes on past a hole with a blank value, so that the rest is checked. It then has no value to show, and a
/// fault is believed only if the blank cannot have led to it.
package final class HoleLog {
  package struct Reach {
    package let hole: Int
    /// The value whose initializer was running.
    package let node: Node
    /// Known for a placeholder, which is given a decoder.
    package var site: Site?
  }

  /// Thrown where a hole stops an initializer.
  package struct Stopped: Error {}

  /// False once a model has crashed on a blank value. A hole then ends the check of every value around it.
  package var usesBlanks: Bool = true
  /// Every hole that any pass of the job has reached.
  package private(set) var numbers: Set<Int> = []
  /// The holes that were reached outside any decode: in making the decoder, or in encoding.
  package private(set) var outside: [Int] = []
  /// False from the first pass on, so that what advice tries after a pass does not count.
  package var isOutsideDecoding: Bool = true
  /// The names of the types that were decoded.
  package private(set) var usedTypes: Set<String> = []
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
    usedTypes.formUnion(session?.types.records.map { TypeName($0.type).base } ?? [])
    session = nil
    return reaches.uniqued { "\($0.hole) \($0.node.index) \($0.site?.key?.stringValue ?? "")" }
  }

  /// Notes a hole that the initializer goes on from.
  package func pass(_ hole: Int, decoder: Any?) throws {
    let site = (decoder as? DocumentDecoder)?.site
    note(hole, at: site)
    guard site == nil else { return }
    guard usesBlanks else { throw stop(hole) }
    session?.vitals.pointee.hasUsedBlank = true
  }

  /// Notes a hole that the initializer cannot go on from, and returns the error for it to throw.
  package func stop(_ hole: Int) -> any Error {
    if note(hole, at: nil) { stopped = reaches.last?.node }
    return Stopped()
  }

  /// Returns whether the hole counts. One that is met while a stand-in is made from nothing says nothing of the input.
  @discardableResult private func note(_ hole: Int, at site: Site?) -> Bool {
    numbers.insert(hole)
    if isOutsideDecoding { outside.append(hole) }
    guard let session, site?.isImagined != true, !(session.supervisor is StandInFactory) else { return false }
    let node = site?.anchor ?? Node(index: session.vitals.pointee.initializerNode)
    reaches.append(Reach(hole: hole, node: node, site: site))
    return true
  }

  /// Whether an initializer that has failed was stopped by a hole, and is to give a blank value.
  func answersWithBlank(at node: Node) -> Bool {
    if let hole = session?.trap(at: node)?.hole { _ = stop(hole) }
    guard stopped == node, usesBlanks else { return false }
    stopped = nil
    session?.vitals.pointee.hasUsedBlank = true
    return true
  }

  package static func blank<Value>() -> Value {
    let memory = UnsafeMutablePointer<Value>.allocate(capacity: 1)
    defer { memory.deallocate() }
    Self.writeBlank(of: Value.self, to: memory)
    return memory.move()
  }

  /// An empty value of a common type, and zeros for any other. Zeros can be stored and released as a value of most
  /// types. Using them may crash, which only the worker can afford.
  package static func writeBlank(of type: Any.Type, to memory: UnsafeMutableRawPointer) {
    func write<Value>(_: Value.Type) {
      let common: Any? =
        switch type {
        case is String.Type: ""
        case is URL.Type: URL(fileURLWithPath: "/")
        case let optional as any OptionalType.Type: optional.empty
        case let list as any ListType.Type: list.holding([])
        case let dictionary as any DictionaryType.Type: dictionary.empty
        default: nil
        }
      if let common, let value = common as? Value {
        memory.initializeMemory(as: Value.self, repeating: value, count: 1)
      } else {
        memory.initializeMemory(as: UInt8.self, repeating: 0, count: MemoryLayout<Value>.size)
      }
    }
    _openExistential(type, do: write)
  }
}
