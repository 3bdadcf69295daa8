/// A case of an enum of keys.
package struct KeyCase: Equatable {
  package let name: String
  package let key: String

  package init(_ name: String, for key: String) {
    self.name = name
    self.key = key
  }

  /// A distinct name for each key.
  static func cases(for keys: [String]) -> [KeyCase] {
    var names = Namespace(reserving: SwiftName.unusableMembers)
    return keys.map { KeyCase(names.claimValue(SwiftName.property(for: $0)), for: $0) }
  }

  /// Bytes are compared, since a key is found only as it is spelled.
  package var needsRawValue: Bool { !name.utf8.elementsEqual(key.utf8) }

  package var binding: String { SwiftName.escaped(name) + (needsRawValue ? " = \(key.swiftLiteral)" : "") }
  package var declaration: String { "case " + binding }
}

extension [KeyCase] {
  private static let lineLimit: Int = 80

  /// A `CodingKey` enum. If it is `compact`, the cases that need no raw value come first, and share lines.
  package func keyEnum(_ header: String, compact: Bool = false) -> SourceLines {
    var rows: SourceLines = []
    for plain in self where compact && !plain.needsRawValue {
      if let last = rows.last, last.count + plain.binding.count < Self.lineLimit {
        rows[rows.count - 1] += ", " + plain.binding
      } else {
        rows.append(plain.declaration)
      }
    }
    return (rows + filter { !compact || $0.needsRawValue }.map(\.declaration)).asKeyEnum(header)
  }
}

extension SourceLines {
  /// An enum with no case cannot have a raw type.
  package func asKeyEnum(_ header: String) -> SourceLines {
    braced(after: "\(header): \(isEmpty ? "" : "String, ")CodingKey")
  }

  package mutating func keyEnum(_ header: String, cases: [(name: String, key: String)]) {
    gap()
    self += cases.map { KeyCase($0.name, for: $0.key) }.keyEnum(header, compact: true)
  }
}
