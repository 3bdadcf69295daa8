import ExplorerCore
import Foundation

extension Document {
  /// A value with some changes, as a document of its own. Part of a property list is one too.
  package func copy(of node: Node, with changes: JSONPrinter.Changes, named name: String) -> Document? {
    guard let plain = Document(json: printed(node, changes), name: name) else { return nil }
    return plain.takingNatives(of: [(node, plain.root)], in: self, changes: changes)
  }

  /// Some values as the elements of an array.
  package func copy(of nodes: [Node], named name: String) -> Document? {
    let text = "[" + nodes.map { printed($0) }.joined(separator: ",") + "]"
    guard let plain = Document(json: text, name: name) else { return nil }
    let pairs = Array(zip(nodes, plain.children(of: plain.root)))
    return plain.takingNatives(of: pairs, in: self, changes: JSONPrinter.Changes())
  }

  private func takingNatives(of roots: [(old: Node, new: Node)], in original: Document, changes: JSONPrinter.Changes)
    -> Document?
  {
    guard var list = original.recipe.propertyList.map({ PropertyList($0.format) }) else { return self }
    var pairs = roots
    while let (old, new) = pairs.popLast() {
      pairs += zip(original.children(of: old).filter { !changes.omitted.contains($0) }, children(of: new)).map { $0 }
      guard let native = original.native(at: old) else { continue }
      list.natives[offset(of: new)] = changes.replacements[old] == nil ? native : replacement(at: new, for: native)
    }
    return try? Document(source: source, recipe: Recipe(propertyList: list))
  }

  /// A date or data that has been replaced stays one, if its new text can be.
  private func replacement(at node: Node, for native: PropertyList.Native) -> PropertyList.Native? {
    guard let text = string(at: node) else { return nil }
    if native == .data { return Data(base64Encoded: text) == nil ? nil : .data }
    return native.date == nil ? nil : Date(iso8601: text).map(PropertyList.Native.init)
  }

  /// A value as an XML property list. Nil if it has something that XML cannot hold.
  package func propertyListText(of node: Node) -> String? {
    let encoder = PropertyListEncoder()
    encoder.outputFormat = .xml
    return (try? encoder.encode(ListValue(node: node, document: self))).map { String(decoding: $0, as: UTF8.self) }
  }
}

private struct ListValue: Encodable {
  let node: Node
  let document: Document

  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    let children = document.children(of: node).map { ListValue(node: $0, document: document) }
    switch (document.native(at: node), document.kind(of: node)) {
    case (.date?, _): try container.encode(document.native(at: node)?.date)
    case (.data?, _): try container.encode(document.data(at: node))
    case (.real(let bits, _)?, _): try container.encode(Double(bitPattern: bits))
    case (.damaged?, _), (.reference?, _): throw RequestError("the value cannot be written")
    case (nil, .object):
      try container.encode(Dictionary(children.map { (document.key(of: $0.node), $0) }) { first, _ in first })
    case (nil, .array): try container.encode(children)
    case (nil, .string): try container.encode(document.text(at: node))
    case (nil, .bool): try container.encode(document.isTrue(node))
    case (nil, .null): try container.encodeNil()
    case (nil, .number):
      let text = document.tokenText(at: node)
      let number: (any Encodable)? = Int64(text) ?? UInt64(text) ?? Double(text)
      try number?.encode(to: encoder)
    }
  }
}
