import ExplorerCore

/// How a container call is written in Swift.
package struct SwiftCall {
  package let operation: Call.Operation
  package var type: (any SpelledName)?
  package var key: String?
  /// The name of the key enum, for calls that open a keyed container.
  package var keyType: String = "CodingKeys"

  package init(_ operation: Call.Operation, type: (any SpelledName)? = nil, key: String? = nil) {
    self.operation = operation
    self.type = type
    self.key = key
  }

  /// The part after the receiver's dot: `decode(Int.self, forKey: .id)`.
  package var member: String { member(keyExpression: key.map(Self.expression(forKey:))) }

  package func member(keyExpression: String?) -> String {
    let forKey = keyExpression.map { "forKey: \($0)" }
    let call = { (name: String, arguments: [String?]) in
      "\(name)(\(arguments.compactMap { $0 }.joined(separator: ", ")))"
    }
    switch operation {
    case .keyed: return "container(keyedBy: \(keyType).self)"
    case .unkeyed: return "unkeyedContainer()"
    case .single: return "singleValueContainer()"
    case .nested: return call("nestedContainer", ["keyedBy: \(keyType).self", forKey])
    case .nestedUnkeyed: return call("nestedUnkeyedContainer", [forKey])
    case .superDecoder, .decodeNil: return call(operation.rawValue, [forKey])
    case .decode, .decodeIfPresent:
      return call(operation.rawValue, [type.map { $0.isCompound ? "(\($0)).self" : "\($0).self" }, forKey])
    case .contains: return call("contains", [keyExpression])
    case .skip: return "decode(Skip.self)"
    case .allKeys, .count, .currentIndex, .isAtEnd, .codingPath: return operation.rawValue
    }
  }

  /// `.id`, or an initializer call for a key that cannot be the name of a case.
  package static func expression(forKey key: String) -> String {
    let isCaseName = SwiftName.isIdentifier(key) && !SwiftName.unusableMembers.contains(key)
    return isCaseName ? ".\(key)" : ".init(stringValue: \(key.swiftLiteral))!"
  }
}
