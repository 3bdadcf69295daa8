/// The unions of one type expression.
///
/// `init(from:)` has no instance to ask, so each union gets a type of its own, which finds its definition here. The
/// scope is bound for the length of a job. It cannot travel in `userInfo`, since a model may make a decoder of its own.
/// It is a value that holds only names and types, which the compiler cannot see to be `Sendable`.
package struct UnionScope: @unchecked Sendable {
  private struct Entry {
    let type: any Decodable.Type
    let slotName: String
    let definition: UnionDefinition
  }

  private static let binding: TaskLocal<UnionScope> = TaskLocal(wrappedValue: UnionScope())
  package static var current: UnionScope { binding.get() }

  private var entries: [Entry] = []

  package init() {}

  package var tags: [String] { entries.flatMap(\.definition.branches).map(\.tag) }

  /// Returns the type that decodes the union while this scope is bound.
  package mutating func add(_ definition: UnionDefinition) -> any Decodable.Type {
    var slot: any UnionSlot.Type = NoBits.self
    for bit in String(entries.count, radix: 2) { slot = slot.appending(bit == "1") }
    entries.append(Entry(type: slot.union, slotName: TypeName.display(slot), definition: definition))
    return slot.union
  }

  package func bound<Value>(_ body: () throws -> Value) rethrows -> Value {
    try Self.binding.withValue(self, operation: body)
  }

  func definition(of type: Any.Type) -> UnionDefinition? {
    entries.first { $0.type == type }?.definition
  }

  func definition(inSlot name: String) -> UnionDefinition? {
    entries.first { $0.slotName == name }?.definition
  }
}

/// A binary number spelled in types, which makes as many distinct `Union` types as are needed.
protocol UnionSlot {}
enum NoBits: UnionSlot {}
enum ZeroBit<Rest>: UnionSlot {}
enum OneBit<Rest>: UnionSlot {}

extension UnionSlot {
  static func appending(_ bit: Bool) -> any UnionSlot.Type { bit ? OneBit<Self>.self : ZeroBit<Self>.self }
  static var union: any Decodable.Type { Union<Self>.self }
}
