import ExplorerCore
import Foundation

/// A change to some values of a document. It is made in the text, so that all else stays exactly as it was written.
package struct DocumentEdit {
  private let document: Document
  private var splices: [Splice] = []
  package private(set) var changedCount: Int = 0
  package private(set) var addedCount: Int = 0

  /// Changes the values at a path, and adds its last key or the next index wherever that is missing.
  /// - Throws: `MissingPath` if the path leads nowhere else.
  package init(putting json: String, at path: Word, from start: Node, in document: Document, activity: Activity) throws
  {
    self.document = document
    guard let value = Document(json: json), !value.irregularities.contains(where: \.kind.needsJSON5) else {
      throw RequestError(
        "`\(json.abridged(to: 60))` is not one JSON value", hint: #"text needs double quotes, as in `put name "Ann"`"#)
    }
    var miss: MissingPath?
    let query: PathQuery
    var present: [Node] = []
    do {
      (query, present) = try path.follow(in: document, from: start, activity: activity)
    } catch let error as MissingPath {
      (query, miss) = (try path.likeliestPath, error)
    }
    for node in document.outermost(of: present) { splices.append(Splice(document.extent(of: node), json)) }
    changedCount = splices.count
    if let last = query.steps.last {
      let outer = PathQuery(isAbsolute: query.isAbsolute, steps: query.steps.dropLast())
      for container in try document.nodes(matching: outer, from: start, activity: activity).uniqued() {
        add(json, at: last, to: container)
      }
    }
    if splices.isEmpty, let miss { throw miss }
  }

  package init(dropping nodes: [Node], in document: Document) throws(RequestError) {
    self.document = document
    guard !nodes.contains(document.root) else {
      throw RequestError("the root cannot be dropped", hint: "`put $ null` replaces it")
    }
    let outermost = document.outermost(of: nodes)
    changedCount = outermost.count
    let byContainer = Dictionary(grouping: outermost) { document.node(at: document.path(to: $0).parent) ?? .absent }
    for (container, children) in byContainer { drop(Set(children), from: container) }
  }

  package var isEmpty: Bool { splices.isEmpty }

  package func result(named name: String, activity: Activity) throws -> Document {
    let text = SplicedText(Array(document.source.buffer.bytes), splices)
    let source = SourceText(name: name, buffer: try ByteBuffer(Data(text.bytes)))
    do {
      return try Document(source: source, recipe: document.recipe.moved(into: text), activity: activity)
    } catch is Indexer.Stop {
      throw RequestError("the document would be nested more than \(IndexLayout.maximumDepth) levels deep")
    }
  }

  // MARK: Adding

  private mutating func add(_ json: String, at step: PathQuery.Step, to container: Node) {
    guard let label = label(forNew: step, in: container) else { return }
    addedCount += 1
    guard let last = document.child(at: document.count(of: container) - 1, of: container) else {
      return splices.append(Splice(at: document.offset(of: container) + 1, label + json))
    }
    let start = start(of: last, in: container)
    let margin = document.source.buffer.bytes[..<start].reversed().prefix(while: \.isSpace).count
    let separator = isSequence(container) ? "\n" : "," + document.source.buffer.text(start - margin..<start)
    splices.append(Splice(at: document.extent(of: last).upperBound, separator + label + json))
  }

  /// What goes before the new value: its key, or nothing in an array. Nil if the step leads to no new place.
  private func label(forNew step: PathQuery.Step, in container: Node) -> String? {
    switch (step, document.kind(of: container)) {
    case (.name(let key), .object), (.key(let key), .object):
      document.value(forKey: key, in: container) == nil ? key.quoted + ": " : nil
    // A JSON Pointer calls the place after the last element `-`.
    case (.name(let name), .array): name == "-" || Int(name) == document.count(of: container) ? "" : nil
    case (.index(let index), .array): index == document.count(of: container) ? "" : nil
    default: nil
    }
  }

  // MARK: Dropping

  private mutating func drop(_ chosen: Set<Node>, from container: Node) {
    let isObject = document.kind(of: container) == .object
    // A duplicate would take the place of the value that has gone.
    let keys = Set(isObject ? chosen.map(document.key(of:)) : [])
    let children = Array(document.children(of: container))
    let isKept = children.map { isObject ? !keys.contains(document.key(of: $0)) : !chosen.contains($0) }
    // One line of JSON Lines would be read as a value, and no longer as an array.
    let kept = zip(children, isKept).filter(\.1).map(\.0)
    if isSequence(container), kept.count == 1 {
      let extent = document.extent(of: kept[0])
      let whole = document.extent(of: container)
      splices += [Splice(whole.lowerBound..<extent.lowerBound, "["), Splice(extent.upperBound..<whole.upperBound, "]")]
      return
    }
    guard let last = isKept.lastIndex(of: true) else {
      return splices.append(Splice(document.extent(of: container), isObject ? "{}" : "[]"))
    }
    for index in 0..<last where !isKept[index] {
      splices.append(
        Splice(start(of: children[index], in: container)..<start(of: children[index + 1], in: container), ""))
    }
    guard let final = children.last, final != children[last] else { return }
    splices.append(Splice(document.extent(of: children[last]).upperBound..<document.extent(of: final).upperBound, ""))
  }

  /// Where an element starts, or the key of a value.
  private func start(of child: Node, in container: Node) -> Int {
    document.offset(of: document.kind(of: container) == .object ? Node(index: child.index - 1) : child)
  }

  private func isSequence(_ container: Node) -> Bool { document.isSequence && container == document.root }
}
