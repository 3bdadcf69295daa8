/// Tells one of the user's types, or globals, from every other, and is the same in every run.
package struct TypeID: Codable, Hashable, Comparable, Sendable, CustomStringConvertible {
  let file: String
  /// Set only if the file counts for another module too.
  var module: String?
  /// Qualified by the types that it is in.
  let name: String

  /// How compiled models are asked for the type.
  package var description: String { [file, module, name].compactMap { $0 }.joined(separator: "#") }

  package static func < (first: TypeID, second: TypeID) -> Bool { first.description < second.description }
}
