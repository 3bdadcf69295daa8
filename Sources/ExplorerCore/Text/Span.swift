/// Some text, and what it is, which decides its colour.
package struct Span {
  package enum Role {
    case plain, heading, faint, key, string, number, literal, keyword, type, good, warning, error, code, removed
  }

  package var text: String
  package var role: Role

  package init(_ text: String, _ role: Role = .plain) {
    self.text = text
    self.role = role
  }

  /// A value of the document on one line, coloured by its kind.
  package init(previewOf node: Node, in document: Document, limit: Int = 60) {
    self.init(document.preview(node, limit: limit), Role(document.kind(of: node)))
  }
}

extension Span.Role {
  package init(_ kind: JSONKind) {
    self =
      if kind == .string {
        .string
      } else if kind == .number {
        .number
      } else if kind.isContainer {
        .plain
      } else {
        .literal
      }
  }
}
