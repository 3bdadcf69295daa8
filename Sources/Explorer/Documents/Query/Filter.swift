import ExplorerCore

/// The test in `[?…]`.
package indirect enum Filter: Equatable {
  /// Two-letter signs come first, so that a parser can take the first that fits.
  package enum Relation: String, CaseIterable {
    case equal = "=="
    case unequal = "!="
    case atMost = "<="
    case atLeast = ">="
    case less = "<"
    case greater = ">"
  }

  /// Something that has one value, or none.
  package indirect enum Operand: Equatable {
    case literal(Literal)
    /// The only value that a query reaches.
    case value(PathQuery)
    case count(PathQuery)
    case length(Operand)
  }

  /// A value that is written in the query. As a document of its own, it compares as any other value does.
  package struct Literal: Equatable {
    let document: Document

    package static func == (first: Literal, second: Literal) -> Bool {
      first.document.identity(of: first.document.root) == second.document.identity(of: second.document.root)
    }
  }

  case any([Filter])
  case all([Filter])
  case not(Filter)
  case exists(PathQuery)
  case compare(Operand, Relation, Operand)
  /// `match` if the pattern must cover the whole text, and otherwise `search`.
  case matches(Operand, pattern: Operand, isWhole: Bool)
}

extension Filter {
  package static let functions: [String] = ["length", "count", "match", "search", "value"]

  /// The paths that it tests, each with the kind of any value that it is compared with.
  package var paths: [(path: PathQuery, comparedWith: JSONKind?)] {
    switch self {
    case .any(let parts), .all(let parts): parts.flatMap(\.paths)
    case .not(let filter): filter.paths
    case .exists(let query), .compare(.length(.value(let query)), _, _): [(query, nil)]
    case .matches(.value(let query), _, _): [(query, .string)]
    case .compare(.value(let query), _, .literal(let literal)), .compare(.literal(let literal), _, .value(let query)):
      [(query, literal.document.kind(of: literal.document.root))]
    case .compare, .matches: []
    }
  }
}
