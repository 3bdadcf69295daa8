extension String {
  /// `Order` for `Order.Line`.
  package var rootName: String { utf8.firstIndex(of: .dot).map { String(self[..<$0]) } ?? self }
  /// `Line` for `Order.Line`.
  package var lastName: String { utf8.lastIndex(of: .dot).map { String(self[utf8.index(after: $0)...]) } ?? self }
  /// `Order` for `Order.Line`, and nil for `Order`.
  package var enclosingName: String? { utf8.lastIndex(of: .dot).map { String(self[..<$0]) } }
}
