import ExplorerCore

/// A word as a path.
extension Word {
  package var isQuoted: Bool { raw.hasPrefix("\"") || raw.hasPrefix("'") }

  /// What it may mean as a path, in the order to try: as it is typed, one key with dots or spaces in it, a whole path
  /// in quotes, and the RFC's reading, which has escapes in single quotes.
  private var paths: [PathQuery] {
    let unquoted = text != raw && text != "/" && !text.isEmpty ? try? PathQuery(parsing: text) : nil
    let standard = try? PathQuery(parsingStrictly: isQuoted ? text : raw)
    return [try? PathQuery(parsing: raw), PathQuery(steps: [.key(text)]), unquoted, standard].compactMap { $0 }
  }

  /// People who know jq or a shell put a whole query in quotes.
  package var likeliestPath: PathQuery {
    get throws(RequestError) {
      let isQuery = ["$.", "$[", ".."].contains(where: text.hasPrefix) || ["[?", "[*]"].contains(where: text.contains)
      let isWhollyQuoted = isQuoted && raw.last == raw.first
      return try PathQuery(parsing: isWhollyQuoted && isQuery ? text : raw)
    }
  }

  /// The first reading that leads somewhere, and where.
  /// - Throws: the `MissingPath` of its likeliest reading, if none does.
  package func follow(in document: Document, from start: Node, activity: Activity) throws -> (
    query: PathQuery, nodes: [Node]
  ) {
    var misses: [(query: PathQuery, miss: MissingPath)] = []
    for query in paths where !misses.contains(where: { $0.query == query }) {
      do {
        return (query, try document.nodes(matching: query, from: start, activity: activity))
      } catch let miss as MissingPath {
        misses.append((query, miss))
      }
    }
    let likeliest = try likeliestPath
    throw (misses.first { $0.query == likeliest } ?? misses[0]).miss
  }
}
