import Foundation

/// What a decode did with each value of the document. Warnings and the list of unread keys are derived from it.
package struct ReadMarks {
  package struct Mark {
    fileprivate var bits: UInt16

    /// Whether any call asked for the value.
    package var isTouched: Bool { bits != 0 }
    /// Whether an `init(from:)` ran on it and returned.
    var isDecoded: Bool { bits & ReadMarks.decodedBit != 0 }
    /// Whether one of them read something, and swallowed no error.
    var isWhole: Bool { bits & ReadMarks.wholeBit != 0 }
    /// Whether a scalar was converted, or a container opened.
    package var isRead: Bool { bits & ReadMarks.numberMask > ReadMarks.touched }
    /// The position in the `TypeTable` of the type that opened the container.
    package var owner: Int? {
      let number = bits & ReadMarks.numberMask
      return number > ReadMarks.read ? Int(number - ReadMarks.read - 1) : nil
    }
  }

  private static var touched: UInt16 { 1 }
  private static var read: UInt16 { 2 }
  private static var decodedBit: UInt16 { 1 << 15 }
  private static var wholeBit: UInt16 { 1 << 14 }
  private static var numberMask: UInt16 { wholeBit - 1 }

  package static func number(ofType position: Int) -> UInt16 {
    position < numberMask - read ? UInt16(position) + read + 1 : read
  }

  private let marks: UnsafeMutablePointer<UInt16>
  private let vitals: UnsafeMutablePointer<Activity.Vitals>

  init(for document: Document, activity: Activity) throws(RequestError) {
    marks = try LargeMemory.zeroed(size: document.wordCount * 2).assumingMemoryBound(to: UInt16.self)
    vitals = activity.vitals
  }

  package func deallocate() { free(marks) }

  @inline(__always) package subscript(node: Node) -> Mark { Mark(bits: marks[Int(node.index)]) }

  @inline(__always) func noteTouched(_ node: Node) {
    if marks[Int(node.index)] == 0 { set(node, Self.touched) }
  }

  @inline(__always) func noteRead(_ node: Node) { set(node, Self.read) }
  @inline(__always) func noteOpened(_ node: Node, by owner: TypeRecord) { set(node, owner.number) }
  @inline(__always) func noteDecoded(_ node: Node, whole: Bool) {
    set(node, marks[Int(node.index)] | Self.decodedBit | (whole ? Self.wholeBit : 0))
  }

  @inline(__always) private func set(_ node: Node, _ bits: UInt16) {
    let old = marks[Int(node.index)]
    if old == 0 { vitals.pointee.progress &+= 1 }
    marks[Int(node.index)] = bits | old & ~Self.numberMask
  }
}
