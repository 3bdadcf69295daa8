import Foundation

/// What one decode knows about a type: how to read it, decided once, and what has been seen of it.
package final class TypeRecord {
  /// The types that `JSONDecoder` reads itself; everything else runs its `init(from:)`.
  enum Reading: UInt8 {
    case bool, string, int, otherInteger, double, float, decimal, url, date, data, stringDictionary, initializer
  }

  package let type: Any.Type
  /// Its number in `ReadMarks`.
  package let number: UInt16
  let reading: Reading
  let integerType: (any FixedWidthInteger.Type)?
  /// The first value that its initializer made, and where.
  @exclusivity(unchecked) package var example: (value: Any, node: Node)?
  @exclusivity(unchecked) var hasExample: Bool = false
  @exclusivity(unchecked) var readsUserInfo: Bool = false
  /// Whether it is an enum with payloads, which may try one type after another.
  let isChoice: Bool
  /// Keys that its initializer asked for in vain.
  @exclusivity(unchecked) package private(set) var missedKeys: [String] = []
  private var missedKeySet: Set<String> = []

  package lazy var name: String = spelling.description
  package lazy var spelling: TypeTree<TypeName> = TypeName(type).tree
  lazy var isList: Bool = type is any ListType.Type
  package lazy var isDictionary: Bool = type is any DictionaryType.Type
  lazy var isOptional: Bool = type is any OptionalType.Type
  lazy var decodableType: (any Decodable.Type)? = type as? any Decodable.Type

  init(_ type: Any.Type, number: UInt16, convertsKeys: Bool) {
    self.type = type
    self.number = number
    isChoice = EnumCases.hasPayloads(type) && !(type is any OptionalType.Type) || type is any UnionValue.Type
    let known: [(Any.Type, Reading)] = [
      (Bool.self, .bool), (String.self, .string), (Int.self, .int), (Double.self, .double), (Float.self, .float),
      (Decimal.self, .decimal), (URL.self, .url), (Date.self, .date), (Data.self, .data),
    ]
    integerType = Self.integerTypes.first { $0 == type }
    // Under a key strategy Foundation walks `[String: V]` itself, so that its keys are not converted.
    let isExempt = convertsKeys && (type as? any DictionaryType.Type)?.keyType == String.self
    if let builtIn = known.first(where: { $0.0 == type }) {
      reading = builtIn.1
    } else if integerType != nil {
      reading = .otherInteger
    } else {
      reading = isExempt ? .stringDictionary : .initializer
    }
  }

  package static var integerTypes: [any FixedWidthInteger.Type] {
    var types: [any FixedWidthInteger.Type] = [
      Int.self, Int8.self, Int16.self, Int32.self, Int64.self, UInt.self, UInt8.self, UInt16.self, UInt32.self,
      UInt64.self,
    ]
    if #available(macOS 15, iOS 18, *) { types += [Int128.self, UInt128.self] }
    return types
  }

  package var isNumber: Bool { integerType != nil || reading == .double || reading == .float || reading == .decimal }

  @inline(__always) func noteMissed(_ key: String) {
    // Searching a few short strings is cheaper than hashing one, and most types miss few keys.
    if missedKeys.count <= 8, missedKeys.contains(key) { return }
    if missedKeys.count < 512, missedKeySet.insert(key).inserted { missedKeys.append(key) }
  }
}

/// Finds a type's record without hashing, since every generic `decode` needs one.
package struct TypeTable {
  package private(set) var records: [TypeRecord] = []
  private var byType: [ObjectIdentifier: TypeRecord] = [:]
  private var recent: [TypeRecord?] = Array(repeating: nil, count: 128)
  let convertsKeys: Bool

  init(convertsKeys: Bool) {
    self.convertsKeys = convertsKeys
  }

  @inline(__always) package mutating func record(for type: Any.Type) -> TypeRecord {
    let slot = ObjectIdentifier(type).spread(overBits: 7)
    if let record = recent[slot], record.type == type { return record }
    return lookUp(type, slot: slot)
  }

  @inline(never) private mutating func lookUp(_ type: Any.Type, slot: Int) -> TypeRecord {
    let known = byType[ObjectIdentifier(type)]
    let record = known ?? TypeRecord(type, number: ReadMarks.number(ofType: records.count), convertsKeys: convertsKeys)
    if known == nil {
      records.append(record)
      byType[ObjectIdentifier(type)] = record
    }
    recent[slot] = record
    return record
  }
}

extension TypeRecord {
  /// The class whose `init(from:)` it inherits, unless it has one of its own.
  var decodableSuperclass: AnyClass? {
    guard let base = (type as? AnyClass).flatMap({ _getSuperclass($0) }), base is any Decodable.Type else { return nil }
    return base
  }
}
