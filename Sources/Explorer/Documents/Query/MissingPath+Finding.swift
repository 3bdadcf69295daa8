import ExplorerCore

extension MissingPath {
  package func finding(in document: Document) -> Finding {
    let parent = document.path(to: node)
    let found = document.describe(node)
    var kind = FaultKind.typeMismatch
    var message = "\(parent) is \(found), and has no \(step.key == nil ? "elements" : "keys")"
    var hint = "`ls` shows what is there"
    switch (step, document.kind(of: node)) {
    case (.key(let key), _) where isAtAnyDepth:
      let spelling = JSONPath.spelling(ofKey: key)
      kind = .keyNotFound
      message = "nothing in \(parent) has the key \(key.quoted)"
      hint = parent == .root ? "`find --keys` looks for part of a key" : "to go up, write `../\(spelling)`"
    case (.key(let key), .object):
      let keys = document.keys(of: node, limit: 5000)
      kind = .keyNotFound
      message = "\(parent) has no key \(key.quoted)"
      hint =
        Spelling.nearest(to: key, in: keys).map { "did you mean `\(JSONPath.spelling(ofKey: $0))`?" }
        ?? (keys.isEmpty ? "the object is empty" : "it has \(keys.map(JSONPath.spelling(ofKey:)).listed(limit: 10))")
    case (.index(let index), .array):
      kind = .valueNotFound
      message = "\(parent) is \(found), so it has no [\(index)]"
      hint = "indexes start at 0, and -1 is the last"
    case (.key, .array):
      hint = "pick an element first, as in `\(parent)[0]\(step)`, or all of them with [*]"
    default: break
    }
    let explanation = Explanation(code: .pathNotFound, message: message, hint: hint)
    return Finding(kind, explanation, path: parent.appending(step), bytes: document.span(of: node), in: document.source)
  }
}
