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
    self.init(name: name, arguments: arguments)
  }

  init(name: String, arguments: [TypeExpression]) {
    self = .named(.path([TypeTerm.Part(name: name, arguments: arguments)]))
  }

  /// Nil if one of its names has no new one, or it has a union, or arguments in the middle of a name.
  func renaming(_ rename: (String) -> String?) -> TypeExpression? {
    switch self {
    case .optional(let inner): return inner.renaming(rename).map(Self.optional)
    case .array(let inner): return inner.renaming(rename).map(Self.array)
    case .set(let inner): return inner.renaming(rename).map(Self.set)
    case .dictionary(let key, let value):
      return key.renaming(rename).flatMap { key in value.renaming(rename).map { .dictionary(key: key, $0) } }
    case .named(.union): return nil
    case .named(.path(let parts)):
      let written = parts[parts.count - 1].arguments
      let arguments = written.compactMap { $0.renaming(rename) }
      guard parts.dropLast().allSatisfy(\.arguments.isEmpty), arguments.count == written.count else { return nil }
      return rename(names[0]).map { TypeExpression(name: $0, arguments: arguments) }
    }
  }

  /// Itself, and then each type that it is made of.
  var innerTypes: [TypeExpression] {
    if case .named(.path(let parts)) = self { return [self] + parts.flatMap(\.arguments).flatMap(\.innerTypes) }
    return [self] + (element?.innerTypes ?? [])
  }

  fileprivate var terms: [TypeTerm] { leaves.flatMap(\.all) }

  /// Every dotted name in the expression, without generic arguments.
  package var names: [String] {
    terms.compactMap { if case .path(let parts) = $0 { parts.map(\.name).joined(separator: ".") } else { nil } }
  }

  /// With the place that it decodes, unless that is the root.
  package func mention(at path: JSONPath) -> String { description + (path == .root ? "" : " at \(path)") }

  package var hasUnion: Bool { terms.contains(where: \.isCompound) }
}
