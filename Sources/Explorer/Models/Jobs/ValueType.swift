import ExplorerCore
import Foundation

/// What an expression has turned out to give.
package struct ValueType: Codable, Equatable, Sendable {
  package let name: String
  /// Set if it is one of Foundation's coders, or of a subclass.
  package let coder: CoderKind?

  init(of value: Any) {
    name = TypeName.display(type(of: value))
    coder =
      switch value {
      case is JSONDecoder: .jsonDecoder
      case is PropertyListDecoder: .propertyListDecoder
      case is JSONEncoder: .jsonEncoder
      case is PropertyListEncoder: .propertyListEncoder
      default: nil
      }
  }
}
