import Foundation

/// Asks the runtime whether a subclass has its own `decode(_:from:)`, by looking in the class's table of methods.
extension JSONDecoder {
  private final class Inheriting: JSONDecoder, @unchecked Sendable {}

  private final class Overriding: JSONDecoder, @unchecked Sendable {
    override func decode<Value: Decodable>(_: Value.Type, from _: Data) throws -> Value { throw CancellationError() }
  }

  /// About twice as many words as the class has.
  private static let wordLimit: Int = 80

  /// The method's place is the one that overriding it changes, and that subclassing alone does not.
  private static let decodeSlot: Int? = (0..<wordLimit).first { slot in
    isInherited(slot, by: Inheriting.self) && !isInherited(slot, by: Overriding.self)
  }

  private static func isInherited(_ slot: Int, by subclass: AnyClass) -> Bool {
    let word = { (type: AnyClass) in unsafeBitCast(type, to: UnsafePointer<UInt>.self)[slot] }
    return word(subclass) == word(JSONDecoder.self)
  }

  /// True of every subclass on a system where the table cannot be read.
  var overridesDecode: Bool {
    guard type(of: self) != JSONDecoder.self else { return false }
    return Self.decodeSlot.map { !Self.isInherited($0, by: type(of: self)) } ?? true
  }
}
