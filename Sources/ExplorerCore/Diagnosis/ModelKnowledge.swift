/// What is known of the types being decoded, beyond their compiled code.
package final class ModelKnowledge {
  /// How far an initializer can be trusted with stand-ins. One that trapped on them is moved a step down.
  package enum Tolerance: Int, Codable { case anyValue, plainValues, documentValues, none }

  package var formatters: [FormatterFacts] = []
  /// As `Liberties` has them.
  package var formerKeys: [String: String] = [:]
  package var trustsSamples: Bool = false
  /// The values at which an earlier run of the same job has ended its process.
  package var traps: [Node: Trap] = [:]
  /// Set when the models have been compiled with holes.
  package var holes: HoleLog?
  private let lookUp: (TypeName) -> TypeFacts?
  private let tolerances: [UInt64: Tolerance]
  private var cache: [ObjectIdentifier: (facts: TypeFacts?, identifier: UInt64)] = [:]

  package init(tolerances: [UInt64: Tolerance] = [:], facts: @escaping (TypeName) -> TypeFacts? = { _ in nil }) {
    self.tolerances = tolerances
    lookUp = facts
  }

  package func facts(of type: Any.Type) -> TypeFacts? { entry(for: type).facts }

  /// What an earlier revision has saved in place of a key that a type asks for.
  func formerKey(for key: String, of type: Any.Type?) -> String? {
    guard !formerKeys.isEmpty, let facts = type.flatMap(facts(of:)), let property = facts.property(forKey: key) else {
      return nil
    }
    return formerKeys["\(facts.name).\(property.name)"]
  }

  /// Names a type across processes.
  package func identifier(of type: Any.Type) -> UInt64 { entry(for: type).identifier }

  func tolerance(of type: Any.Type) -> Tolerance { tolerances[identifier(of: type)] ?? .anyValue }

  /// The type that declares a key, which differs from the one being decoded for a superclass's keys, and for a type
  /// whose `init(from:)` was called directly.
  package func facts(declaring key: any CodingKey, in owner: Any.Type) -> TypeFacts? {
    let keyType = type(of: key)
    if cache[ObjectIdentifier(keyType)] == nil {
      cache[ObjectIdentifier(keyType)] = (lookUp(TypeName(keyType).enclosing), 0)
    }
    let declaring = cache[ObjectIdentifier(keyType)]?.facts
    return declaring?.property(forKey: key.stringValue) != nil
      || declaring?.reads(ofKey: key.stringValue).isEmpty == false ? declaring : facts(of: owner) ?? declaring
  }

  private func entry(for type: Any.Type) -> (facts: TypeFacts?, identifier: UInt64) {
    if let known = cache[ObjectIdentifier(type)] { return known }
    let name = TypeName(type)
    let entry = (lookUp(name), name.base.stableHash)
    cache[ObjectIdentifier(type)] = entry
    return entry
  }
}
