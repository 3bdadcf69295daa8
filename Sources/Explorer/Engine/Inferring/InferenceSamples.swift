import ExplorerCore
import ExplorerDocuments

/// The values that `infer` learns from. Those of several files are copied into one document, to be merged as one column.
struct InferenceSamples {
  let originals: [(document: Document, nodes: [Node])]
  let document: Document
  let values: [Node]
  /// Where an overruling path starts from in each sample's document, and where `$` does.
  private let origins: [(here: Node, root: Node)]

  init(_ request: InferRequest, activity: Activity) throws {
    let first = request.document
    let here = request.position
    let position = first.node(at: here) ?? .absent
    let nodes = try request.path?.values(in: first, from: position, activity: activity).nodes ?? [position]
    guard !nodes.isEmpty else { throw RequestError("\(request.path?.raw ?? "") matches no values") }
    let steps = try request.path?.follow(in: first, from: position, activity: activity).query ?? .here
    var originals = [(first, nodes)]
    var others: [Document] = []
    var sources = request.others
    try sources.readDocuments { document, _ in others.append(document) }
    for other in others {
      guard let start = other.node(at: here), let found = try? other.nodes(matching: steps, from: start) else {
        let explanation = Explanation(
          code: .pathNotFound, message: "this sample has nothing at \(first.path(to: nodes[0]))",
          hint: "every sample is read at the same path")
        throw Findings(.keyNotFound, explanation, at: other.root, in: other)
      }
      originals.append((other, found))
    }
    self.originals = originals
    guard originals.count > 1 else {
      document = first
      values = nodes
      origins = [(position, first.root)]
      return
    }
    let (merged, roots) = try Document.merging(originals.map(\.0), activity: activity)
    document = merged
    origins = roots.map { root in (here.steps.reduce(root) { merged.child($1, of: $0) ?? $0 }, root) }
    values = origins.flatMap { Self.nodes(matching: steps, from: $0, in: merged) }
  }

  private static func nodes(matching query: PathQuery, from origin: (here: Node, root: Node), in document: Document)
    -> [Node]
  {
    (try? document.nodes(matching: PathQuery(steps: query.steps), from: query.isAbsolute ? origin.root : origin.here))
      ?? []
  }

  /// A tag must be a string in every one of the objects that it tells apart.
  func checkTags(at words: [Word]) throws {
    for word in words {
      var query = try word.likeliestPath
      let tag = PathQuery(steps: query.steps.popLast().map { [$0] } ?? [])
      let objects = origins.flatMap { Self.nodes(matching: query, from: $0, in: document) }.filter {
        document.kind(of: $0) == .object
      }
      guard
        let untagged = objects.first(where: {
          (try? document.nodes(matching: tag, from: $0))?.first.flatMap(document.string(at:)) == nil
        })
      else { continue }
      throw RequestError("\(word.raw) cannot be a tag: \(document.preview(untagged)) has no string there")
    }
  }

  /// The values at some paths, all that is in them, and all that they are in.
  func nodes(around words: [Word]) throws -> Set<Node> {
    var found: Set<Node> = []
    for node in try nodes(at: words, expecting: JSONKind.allCases) {
      found.formUnion(try document.nodes(matching: PathQuery(steps: [.descendants([.every])]), from: node))
      var outer: Node? = document.root
      for step in document.path(to: node).steps {
        outer = outer.flatMap { document.child(step, of: $0) }
        if let outer { found.insert(outer) }
      }
    }
    return found
  }

  func nodes(at words: [Word], expecting kinds: [JSONKind]) throws -> Set<Node> {
    try words.reduce(into: []) { found, word in
      let query = try word.likeliestPath
      let nodes = origins.flatMap { Self.nodes(matching: query, from: $0, in: document) }.filter {
        kinds.contains(document.kind(of: $0))
      }
      guard !nodes.isEmpty else {
        throw RequestError(
          "\(word.raw) does not lead to \(kinds == JSONKind.allCases ? "a value" : kinds[0].withArticle)",
          hint: "`shape` shows the paths; elements are [*]")
      }
      found.formUnion(nodes)
    }
  }
}
