import ExplorerCore

/// A type as the user typed it.
package indirect enum TypeExpression: Codable, Hashable, Sendable, CustomStringConvertible {
  package struct Branch: Codable, Hashable, Sendable {
    package var tag: String?
    package var type: TypeExpression
  }

  /// A dotted name, each part with its generic arguments.
  case named([Part])
  case array(TypeExpression)
  case dictionary(TypeExpression, TypeExpression)
  case optional(TypeExpression)
  case union([Branch], tagKey: String?)

  package struct Part: Codable, Hashable, Sendable {
    package var name: String
    package var arguments: [TypeExpression] = []
  }

  package init(name: String, _ arguments: TypeExpression...) {
    self = .named([Part(name: name, arguments: arguments)])
  }

  package var description: String {
    switch self {
    case .named(let parts):
      parts.map {
        $0.name + ($0.arguments.isEmpty ? "" : "<\($0.arguments.map(\.description).joined(separator: ", "))>")
      }
      .joined(separator: ".")
    case .array(let element): "[\(element)]"
    case .dictionary(let key, let value): "[\(key): \(value)]"
    case .optional(let wrapped): "\(wrapped.parenthesised)?"
    case .union(let branches, let tagKey):
      branches.map { ($0.tag.map { JSONPath.spelling(ofKey: $0) + "=" } ?? "") + $0.type.parenthesised }.joined(
        separator: " | ")
        + (tagKey.map { " by " + JSONPath.spelling(ofKey: $0) } ?? "")
    }
  }

  private var parenthesised: String {
    if case .union = self { "(\(self))" } else { description }
  }

  private var children: [TypeExpression] {
    switch self {
    case .named(let parts): parts.flatMap(\.arguments)
    case .array(let inner), .optional(let inner): [inner]
    case .dictionary(let key, let value): [key, value]
    case .union(let branches, _): branches.map(\.type)
    }
  }

  /// Every dotted name in the expression, without generic arguments.
  package var names: [String] {
    guard case .named(let parts) = self else { return children.flatMap(\.names) }
    return [parts.map(\.name).joined(separator: ".")] + children.flatMap(\.names)
  }

  package var hasUnion: Bool {
    if case .union = self { true } else { children.contains(where: \.hasUnion) }
  }
}
