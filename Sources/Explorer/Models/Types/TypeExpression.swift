import ExplorerCore

/// A type as the user typed it.
package typealias TypeExpression = TypeTree<TypeTerm>

package enum TypeTerm: Codable, Hashable, Sendable, SpelledName {
  package struct Part: Codable, Hashable, Sendable {
    package var name: String
    package var arguments: [TypeExpression] = []
  }

  package struct Branch: Codable, Hashable, Sendable, CustomStringConvertible {
    package var tag: String?
    package var type: TypeExpression

    package var description: String {
      let start = tag.map { JSONPath.spelling(ofKey: $0) + "=" } ?? ""
      if case .named(.union) = type { return "\(start)(\(type))" }
      return start + type.description
    }
  }

  /// A dotted name, each part with its generic arguments.
  case path([Part])
  case union([Branch], tagKey: String?)

  package var isCompound: Bool {
    if case .union = self { true } else { false }
  }

  package var description: String {
    switch self {
    case .path(let parts): parts.map { $0.name.withArguments($0.arguments.map(\.description)) }.joined(separator: ".")
    case .union(let branches, let tagKey):
      branches.map(\.description).joined(separator: " | ")
        + (tagKey.map { " by " + JSONPath.spelling(ofKey: $0) } ?? "")
    }
  }

  /// Itself, and then the terms inside it.
  fileprivate var all: [TypeTerm] {
    switch self {
    case .path(let parts): [self] + parts.flatMap(\.arguments).flatMap(\.terms)
    case .union(let branches, _): [self] + branches.flatMap(\.type.terms)
    }
  }
}

extension TypeExpression {
  package init(name: String, _ arguments: TypeExpression...) {
    self = .named(.path([TypeTerm.Part(name: name, arguments: arguments)]))
  }

  fileprivate var terms: [TypeTerm] { leaves.flatMap(\.all) }

  /// Every dotted name in the expression, without generic arguments.
  package var names: [String] {
    terms.compactMap { if case .path(let parts) = $0 { parts.map(\.name).joined(separator: ".") } else { nil } }
  }

  package var hasUnion: Bool { terms.contains(where: \.isCompound) }
}
