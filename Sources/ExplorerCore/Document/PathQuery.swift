/// A path as the user typed it: relative or absolute, perhaps with `..`, negative indexes and `[*]`.
package struct PathQuery: Equatable {
  package enum Step: Equatable {
    /// A bare word: a key, or an index when it meets an array.
    case name(String)
    case key(String)
    case index(Int)
    case every
    case parent
  }

  package var isAbsolute: Bool = false
  package var steps: [Step] = []

  package init(isAbsolute: Bool = false, steps: [Step] = []) {
    self.isAbsolute = isAbsolute
    self.steps = steps
  }

  package static let here: PathQuery = PathQuery()

  package var matchesMany: Bool { steps.contains(.every) }
}

extension PathQuery {
  package init(parsing text: String) throws(RequestError) {
    if text.unicodeScalars.first == "/" {
      let tokens =
        text == "/" ? [] : text.unicodeScalars.dropFirst().split(separator: "/", omittingEmptySubsequences: false)
      isAbsolute = true
      steps = tokens.map { .name(String($0).replacing("~1", with: "/").replacing("~0", with: "~")) }
      return
    }
    var cursor = TextCursor(text)
    // `$ref` and `$schema` are keys.
    if text == "$" || cursor.has("$.") || cursor.has("$[") { isAbsolute = cursor.take("$") }
    while !cursor.isAtEnd {
      if cursor.take("..") {
        guard steps.allSatisfy({ $0 == .parent }) || cursor.isAtEnd else {
          throw RequestError("`..` belongs at the start of a path: \(text)", hint: "`find` searches at any depth")
        }
        steps.append(.parent)
        cursor.take("/")
      } else if cursor.take("[") {
        steps.append(try Self.subscriptStep(&cursor, in: text))
      } else if cursor.take("."), cursor.isAtEnd || cursor.has("[") {
        continue
      } else if let key = try cursor.takeQuoted() {
        steps.append(.key(key))
      } else {
        let name = cursor.take { $0 != "." && $0 != "[" }
        steps.append(name == "*" ? .every : .name(name))
      }
    }
  }

  private static func subscriptStep(_ cursor: inout TextCursor, in text: String) throws(RequestError) -> Step {
    cursor.skipSpace()
    let key = try cursor.takeQuoted()
    let inside = cursor.take { $0 != "]" }.trimmed
    guard cursor.take("]") else { throw RequestError("the path \(text) lacks a closing ]") }
    if let key, inside.isEmpty { return .key(key) }
    if key == nil, inside == "*" || inside.isEmpty { return .every }
    guard key == nil, let index = Int(inside) else {
      throw RequestError(
        "cannot read [\(inside)] in the path \(text)", hint: "between brackets goes an index, *, or a key in quotes")
    }
    return .index(index)
  }
}

/// A path that leads nowhere: the last value that exists, and the step that fails there.
package struct MissingPath: Error {
  package let node: Node
  package let step: JSONPath.Step
}

extension Document {
  /// The values that a query reaches. After `[*]`, elements without the rest of the path are passed over.
  package func nodes(matching query: PathQuery, from start: Node) throws(MissingPath) -> [Node] {
    var nodes = [query.isAbsolute ? root : start]
    for step in query.steps {
      var firstMiss: MissingPath?
      var next: [Node] = []
      for node in nodes {
        do {
          try follow(step, from: node, into: &next)
        } catch {
          firstMiss = firstMiss ?? error
        }
      }
      if next.isEmpty, let firstMiss { throw firstMiss }
      nodes = step == .parent ? next.uniqued() : next
    }
    return nodes
  }

  private func follow(_ step: PathQuery.Step, from node: Node, into found: inout [Node]) throws(MissingPath) {
    let concrete: JSONPath.Step
    switch step {
    case .every:
      guard isContainer(node) else { throw MissingPath(node: node, step: .index(0)) }
      return found.append(contentsOf: children(of: node))
    case .parent: return found.append(self.node(at: path(to: node).parent) ?? root)
    case .key(let key): concrete = .key(key)
    case .index(let index): concrete = .index(index)
    case .name(let name): concrete = kind(of: node) == .array ? Int(name).map { .index($0) } ?? .key(name) : .key(name)
    }
    var wanted = concrete
    if case .index(let index) = concrete, index < 0 { wanted = .index(index + count(of: node)) }
    guard let child = child(wanted, of: node) else { throw MissingPath(node: node, step: concrete) }
    found.append(child)
  }
}
