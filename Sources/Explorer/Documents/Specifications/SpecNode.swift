import ExplorerCore

/// A value in one of a specification's files.
package struct SpecNode: Hashable {
  package let document: Document
  let node: Node

  package init(rootOf document: Document) { self.init(document.root, in: document) }

  private init(_ node: Node, in document: Document) {
    self.document = document
    self.node = node
  }

  package static func == (first: SpecNode, second: SpecNode) -> Bool {
    first.document === second.document && first.node == second.node
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(node) }

  package subscript(key: String) -> SpecNode? {
    document.value(forKey: key, in: node).map { SpecNode($0, in: document) }
  }

  var kind: JSONKind { document.kind(of: node) }
  var string: String? { document.string(at: node) }
  var number: Double? { kind == .number ? document.double(at: node) : nil }
  var isTrue: Bool { kind == .bool && document.isTrue(node) }
  var isFalse: Bool { kind == .bool && !document.isTrue(node) }
  var tree: JSONTree { JSONTree(node, in: document) }

  var elements: [SpecNode] { kind == .array ? document.children(of: node).map { SpecNode($0, in: document) } : [] }

  /// Itself, or its elements if it is a list.
  var each: [SpecNode] { kind == .array ? elements : [self] }

  var members: [(key: String, value: SpecNode)] {
    document.members(of: node).map { (document.text(at: $0.key), SpecNode($0.value, in: document)) }
  }

  package var path: JSONPath { document.path(to: node) }

  /// What a JSON Pointer leads to from here.
  func following(_ pointer: String) -> SpecNode? {
    pointer.split(separator: "/", omittingEmptySubsequences: false).dropFirst().reduce(self as SpecNode?) {
      holder, token in
      let key = token.replacing("~1", with: "/").replacing("~0", with: "~")
      guard holder?.kind == .array else { return holder?[String(key)] }
      return Int(key).flatMap { index in holder.flatMap { document.child(at: index, of: $0.node) } }.map {
        SpecNode($0, in: document)
      }
    }
  }

  /// For a mapping or a list, which may take many lines, these are the bytes of its key.
  package var bytes: Range<Int> {
    let isMember = path.steps.last?.key != nil
    return document.span(of: isMember && kind.isContainer ? Node(index: node.index - 1) : node)
  }

  package var location: SourceLocation {
    SourceLocation(file: document.source.name, line: document.source.position(at: bytes.lowerBound).line)
  }
}

/// Something that a schema says, and the keyword or the value that says it.
package struct SpecStatement: Hashable {
  package let schema: SpecNode
  package let words: SpecNode

  init(_ words: SpecNode? = nil, in schema: SpecNode) {
    self.schema = schema
    self.words = words ?? schema
  }

  package var place: SpecPlace { SpecPlace(location: words.location, pointer: schema.path.pointer) }
}
