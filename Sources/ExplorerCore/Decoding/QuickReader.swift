/// Reads the commonest scalars in their commonest spellings, without making a `Site` or a `Call`, and without
/// reference counting. Nil sends a call down the general path, which also produces every error.
package struct QuickReader {
  /// The part of a session's state that every read looks at.
  package struct State {
    /// How many scalars have been read.
    package var readCount: Int = 0
    var failureCount: Int = 0
    /// Where the innermost initializer's own failures start.
    var frameStart: Int = 0
    var isSupervised: Bool = false
    /// Whether no key is converted or hidden.
    var showsKeysAsWritten: Bool = false
    var swallowedCount: Int = 0
    var suspectCount: Int = 0
    /// The value that an initializer last read something from, and returned.
    var lastDecoded: Node = .absent

  }

  let tape: Tape
  package let marks: ReadMarks
  package let state: UnsafeMutablePointer<State>
  package let vitals: UnsafeMutablePointer<Activity.Vitals>
  let allowsJSON5: Bool
  /// False where some stand for the dates and the data of a property list.
  let areStringsText: Bool

  @inline(__always) var hasOwnFailures: Bool { state.pointee.failureCount > state.pointee.frameStart }

  @inline(__always) func noteRead(_ node: Node) {
    marks.noteRead(node)
    state.pointee.readCount &+= 1
    vitals.pointee.node = node.index
  }

  @inline(__always) private func reading<Scalar>(_ node: Node, _ read: () -> Scalar?) -> Scalar? {
    guard !state.pointee.isSupervised, !hasOwnFailures, let value = read() else { return nil }
    noteRead(node)
    return value
  }

  @inline(__always) package func bool(at node: Node) -> Bool? {
    reading(node) { tape.kind(of: node) == .bool ? tape.isTrue(node) : nil }
  }
  @inline(__always) func int(at node: Node) -> Int? {
    reading(node) { tape.shortInteger(at: node).flatMap { Int(exactly: $0) } }
  }
  @inline(__always) func double(at node: Node) -> Double? { reading(node) { tape.shortReal(at: node) } }

  @inline(__always) package func string(at node: Node) -> String? {
    reading(node) {
      tape.kind(of: node) == .string && areStringsText ? try? tape.string(at: node, allowsJSON5: allowsJSON5) : nil
    }
  }

  /// The same for a generic call, whose record says which type `Value` is.
  @inline(never) func scalar<Value>(_ reading: TypeRecord.Reading, at node: Node, otherwise general: () throws -> Value)
    rethrows -> Value
  {
    if reading == .int, let value = int(at: node) { return unsafeBitCast(value, to: Value.self) }
    if reading == .string, let value = string(at: node) { return unsafeBitCast(value, to: Value.self) }
    if reading == .double, let value = double(at: node) { return unsafeBitCast(value, to: Value.self) }
    if reading == .bool, let value = bool(at: node) { return unsafeBitCast(value, to: Value.self) }
    return try general()
  }
}
