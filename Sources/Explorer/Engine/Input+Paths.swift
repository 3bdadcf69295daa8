import ExplorerCore
import ExplorerDocuments
import ExplorerModels

extension Word {
  /// The values at this path, of which `[*]` or a filter may give any number.
  package func values(in document: Document, from start: Node, activity: Activity) throws -> (
    nodes: [Node], isMany: Bool
  ) {
    do {
      let (query, nodes) = try follow(in: document, from: start, activity: activity)
      return (nodes, query.matchesMany)
    } catch let miss as MissingPath {
      throw Findings(miss, in: document)
    }
  }
}

extension DecodeRequest.Input {
  /// Where a command that was given a PATH reads a document: at that path, from the user's position.
  package init(at word: Word?, in document: Document, from here: JSONPath = .root, activity: Activity) throws {
    var found = (nodes: [document.root], isMany: false)
    if here != .root, (try? word?.likeliestPath.isAbsolute) != true {
      do {
        found.nodes = try document.nodes(matching: PathQuery.here.starting(at: here), from: document.root)
      } catch let miss as MissingPath {
        throw Findings(miss, in: document)
      }
    }
    if let word { found = try word.values(in: document, from: found.nodes[0], activity: activity) }
    let level = found.isMany ? Level() : Level(path: document.path(to: found.nodes[0]))
    self.init(document: document, level: level, selection: found.isMany ? found.nodes : nil)
  }
}
