import ExplorerCore

/// A type that a test names beside a document.
package struct TestClue {
  package let type: TypeExpression
  /// Whether the test leaves no doubt: one statement has both, or it has no other type and no other document.
  var isExact: Bool
  /// Whether the document goes straight into a `decode(_:from:)` of the type, whose decoder can be run.
  var isDirect: Bool
  /// Set if the call shows its decoder.
  var decoders: CoderOptions?
  /// Why a fault in the document may be no failure of the test.
  package var excuse: String?
}
