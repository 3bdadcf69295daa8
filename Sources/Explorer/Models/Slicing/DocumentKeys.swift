import ExplorerCore

/// The keys that a document has anywhere. A very large model is compiled without the parts that it has no key for.
///
/// This decides only how long a compile takes. A decode that gets to such a part opens it, as any other hole.
struct DocumentKeys {
  /// More containers than this take longer to look through than they are likely to save.
  private static let containerLimit: Int = 50_000

  private var names: Set<KeyName> = []

  init?(_ document: Document) {
    var pending = [document.root].filter(document.isContainer)
    for _ in 0..<Self.containerLimit {
      guard let node = pending.popLast() else { return }
      if document.kind(of: node) == .object {
        names.formUnion(document.keys(of: node, limit: 500).map { KeyName($0) })
      }
      pending += document.children(of: node).lazy.filter(document.isContainer).prefix(
        Self.containerLimit - pending.count)
    }
    return nil
  }

  /// Whether the document lacks the key for a property, or for a case of `CodingKeys`.
  func lacks(_ name: String, of type: SliceType?) -> Bool {
    let cases = type?.members.filter(\.declaration.isKeyEnum).flatMap(\.children) ?? []
    let literals = cases.flatMap(\.declaration.bindings).filter { $0.name == name }.compactMap(\.rawText)
    return !([name] + literals).contains { names.contains(KeyName($0)) }
  }
}
