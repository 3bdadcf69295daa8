/// A case of an enum of keys.
package struct KeyCase: Equatable {
  package let name: String
  package let key: String

  package init(_ name: String, for key: String) {
    self.name = name
    self.key = key
  }

  /// Bytes are compared, since a key is found only as it is spelled.
  package var needsRawValue: Bool { !name.utf8.elementsEqual(key.utf8) }

  var binding: String { SwiftName.escaped(name) + (needsRawValue ? " = \(key.swiftLiteral)" : "") }
  var declaration: String { "case " + binding }
}
