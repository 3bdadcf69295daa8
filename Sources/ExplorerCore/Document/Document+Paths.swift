/// Going from paths to nodes and back.
extension Document {
  /// Up to this many children are simply walked; more get a table.
  private static let walkingLimit: Int = 32

  /// The key of a value that is a member of an object.
  package func key(of value: Node) -> String { text(at: Node(index: value.index - 1)) }

  package func child(at position: Int, of container: Node) -> Node? {
    guard (0..<count(of: container)).contains(position) else { return nil }
    guard position > Self.walkingLimit else { return children(of: container).dropFirst(position).first { _ in true } }
    return childTable(of: container)[position]
  }

  /// The value of the first member with this key, which is the one that `JSONDecoder` reads.
  package func value(forKey name: String, in object: Node) -> Node? {
    guard kind(of: object) == .object else { return nil }
    guard count(of: object) > Self.walkingLimit else { return search(for: name, in: object) }
    if keyTables[object] == nil, keyTables.count > 64 { keyTables = keyTables.filter { $0.value.values.count > 1000 } }
    if let known = keyTables[object]?.values[name] { return known == .absent ? nil : known }
    guard keyTables[object]?.isComplete != true else { return nil }
    // A table of a million keys costs as much as dozens of searches, and a person at the prompt makes only a few.
    guard keyTables[object, default: KeyTable()].values.count < 32 else {
      let entries = Array(members(of: object)).map { (text(at: $0.key), $0.value) }
      keyTables[object] = KeyTable(values: Dictionary(entries) { first, _ in first }, isComplete: true)
      return keyTables[object]?.values[name]
    }
    let found = search(for: name, in: object)
    keyTables[object, default: KeyTable()].values[name] = found ?? .absent
    return found
  }

  /// The keys of a wide object that have been looked up so far, or all of them.
  struct KeyTable {
    var values: [String: Node] = [:]
    var isComplete: Bool = false
  }

  private func search(for name: String, in object: Node) -> Node? {
    if hasOddKeys(object) || !name.utf8.allSatisfy({ $0 < 0x80 }) {
      return members(of: object).first { text(at: $0.key) == name }?.value
    }
    var name = name
    let found = name.withUTF8 { plainValue(forKey: $0, in: object) }
    return found == .absent ? nil : found
  }

  /// The keys of an object in order, each once.
  package func keys(of object: Node, limit: Int = .max) -> [String] {
    Array(members(of: object).prefix(limit)).map { text(at: $0.key) }.uniqued()
  }

  package func child(_ step: JSONPath.Step, of node: Node) -> Node? {
    switch step {
    case .key(let key): value(forKey: key, in: node)
    case .index(let index): kind(of: node) == .array ? child(at: index, of: node) : nil
    }
  }

  package func node(at path: JSONPath) -> Node? {
    path.steps.reduce(root) { node, step in node.flatMap { child(step, of: $0) } }
  }

  /// How many words of the index a value takes, which says what decoding it costs.
  package func size(of node: Node) -> Int { Int(successor(of: node).index - node.index) }

  /// In document order, and none inside another.
  package func outermost(of nodes: [Node]) -> [Node] {
    var kept: [Node] = []
    for node in nodes.sorted() where kept.last.map({ contains(node, within: $0) }) != true { kept.append(node) }
    return kept
  }

  /// Follows an error's coding path, whose keys may have been converted from snake case. Returns the last value
  /// reached, and the step that led nowhere.
  package func follow(codingPath: [JSONPath.Step], from start: Node) -> (node: Node, failedStep: JSONPath.Step?) {
    var node = start
    for step in codingPath {
      guard let child = child(step, of: node) ?? child(printedAs: step, of: node) else { return (node, step) }
      node = child
    }
    return (node, nil)
  }

  private func child(printedAs step: JSONPath.Step, of node: Node) -> Node? {
    guard case .index(let index) = step else {
      return members(of: node).first { SnakeCase.camelCased(text(at: $0.key)) == step.key }?.value
    }
    // A key such as "007" has an `intValue`, and is printed as `[7]`.
    return value(forKey: String(index), in: node) ?? members(of: node).first { Int(text(at: $0.key)) == index }?.value
  }

  /// The longest start of a path that exists.
  package func existingPrefix(of path: JSONPath) -> JSONPath {
    var path = path
    while node(at: path) == nil { path = path.parent }
    return path
  }

  /// The path of a value; for a key, that of its value.
  package func path(to target: Node) -> JSONPath {
    var path = JSONPath.root
    var node = root
    while node < target, let (position, child) = child(of: node, holding: target) {
      path.steps.append(kind(of: node) == .object ? .key(key(of: child)) : .index(position))
      node = child
    }
    return path
  }

  private func child(of container: Node, holding target: Node) -> (position: Int, node: Node)? {
    guard count(of: container) > Self.walkingLimit else {
      return children(of: container).enumerated().first { target < successor(of: $0.element) }.map { ($0, $1) }
    }
    let table = childTable(of: container)
    let position = table.partitionPoint { target < successor(of: $0) }
    return position < table.count ? (position, table[position]) : nil
  }

  private func childTable(of container: Node) -> [Node] {
    if let table = childTables[container] { return table }
    var table: [Node] = []
    table.reserveCapacity(count(of: container))
    for child in children(of: container) { table.append(child) }
    childTables[container] = table
    return table
  }
}
