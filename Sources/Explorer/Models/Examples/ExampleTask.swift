import ExplorerCore
import ExplorerDocuments

/// What a job is to make of a type alone.
package struct ExampleTask: Codable, Sendable {
  package enum Wish: Codable, Equatable, Sendable {
    case full, minimal
    /// An array with every case and branch.
    case each
    case schema
    /// Every document that the type's values become. Without an encoder, those that it takes.
    case saved(by: EncodeTask.Encoder?)
  }

  package let type: TypeExpression
  package let wish: Wish
  let seeds: Seeds
  /// Set to make property lists with no decoder for them.
  var isPropertyList: Bool = false
  /// After so many runs of initializers, a type gets only its first branch that succeeds. For `saved`, the type itself
  /// still gets all.
  var attemptBudget: Int = .max

  package init(_ wish: Wish, of type: TypeExpression, seeds: Seeds = Seeds()) {
    self.wish = wish
    self.type = type
    self.seeds = seeds
  }

  var encoder: EncodeTask.Encoder? { if case .saved(let encoder) = wish { encoder } else { nil } }
}

package struct Examples: Codable, Equatable, Sendable {
  package struct Gap: Codable, Equatable, Sendable {
    package let path: JSONPath
    package let cause: Schema.Gap
  }

  /// A document that a revision writes, and what the same revision makes of it.
  package struct Saved: Codable, Equatable, Sendable {
    package let document: PackedDocument
    /// Nil for a type that is only read, which has no value to lose.
    package let value: Snapshot?
    package let unread: [PathPattern]
    /// Whether something has been left out of it, because it is nil or empty.
    package let isBare: Bool
  }

  package var isPropertyList: Bool = false
  package var schema: Schema?
  /// Nil if none can be made.
  package var document: PackedDocument?
  package var saved: [Saved] = []
  package var gaps: [Gap] = []
}
