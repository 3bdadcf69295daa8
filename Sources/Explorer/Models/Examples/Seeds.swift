import ExplorerCore
import ExplorerDocuments

/// The values of the user's samples, by the keys that they are under.
package struct Seeds: Codable, Sendable {
  /// More would only make every search longer.
  private static let valuesPerKey: Int = 20
  private static let scalarLimit: Int = 200
  /// In words of the index.
  private static let largestValue: Int = 5000

  private var byKey: [String: [JSONTree]] = [:]
  private(set) var scalars: [JSONTree] = []

  package init() {}

  package mutating func add(_ document: Document, activity: Activity) throws(Interrupted) {
    var pending = [(key: "", node: document.root)]
    while let (key, node) = pending.popLast() {
      try activity.check()
      let isObject = document.kind(of: node) == .object
      let children = document.children(of: node).prefix(isObject ? .max : Self.scalarLimit)
      pending += children.map { (isObject ? KeyName(document.key(of: $0)).text : key, $0) }.reversed()
      guard byKey[key, default: []].count < Self.valuesPerKey, document.size(of: node) <= Self.largestValue,
        !document.isNull(node), case let tree = JSONTree(node, in: document), byKey[key]?.contains(tree) != true
      else { continue }
      byKey[key, default: []].append(tree)
      if !document.isContainer(node), scalars.count < Self.scalarLimit { scalars.append(tree) }
    }
  }

  /// The samples' own values come first.
  package mutating func add(_ value: JSONTree, under name: String) {
    byKey[KeyName(name).text, default: []].append(value)
  }

  package func values(under name: String) -> [JSONTree] { byKey[KeyName(name).text] ?? [] }
}
