/// One path pattern in a tree of them. The verdict on an unread key is made once for all the objects that share it.
final class PatternNode {
  let path: PathPattern
  let key: String
  var unreadCount: Int = 0
  var isOfDictionary: Bool = false
  /// The first value that went unread.
  var example: (value: Node, object: Node, owner: Int)?
  var verdict: (owner: Int, concern: KeyConcerns.Concern?)?

  /// Up to so many keys are told apart by their bytes, which is quicker than making a string of each.
  private static let comparedKeyLimit: Int = 12
  private var keyNode: Node = .absent
  private var children: [PatternNode] = []
  private var childrenByKey: [String: PatternNode] = [:]
  private(set) lazy var everyChild: PatternNode = PatternNode(path.appending(nil))

  init(_ path: PathPattern, key: String = "") {
    self.path = path
    self.key = key
  }

  @inline(__always) func child(for key: Node, in document: Document) -> PatternNode {
    if children.count <= Self.comparedKeyLimit, let bytes = document.unescapedBytes(at: key) {
      for known in children where document.plainKey(known.keyNode, equals: bytes) { return known }
    }
    let name = document.text(at: key)
    if let known = childrenByKey[name] { return known }
    let child = PatternNode(path.appending(.key(name)), key: name)
    child.keyNode = key
    if document.unescapedBytes(at: key) != nil { children.append(child) }
    childrenByKey[name] = child
    return child
  }
}
