import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// Resolving the paths that commands are given.
extension Shell {
  /// The values at a path, of which `[*]` or a filter may give any number. Without a path, the current value.
  func nodes(at word: Word?) throws -> (nodes: [Node], isMany: Bool) {
    let current = try current
    guard let word else { return ([current.node], false) }
    return try nodes(at: word, in: current.document, from: current.node)
  }

  func nodes(at word: Word, in document: Document, from start: Node) throws -> (nodes: [Node], isMany: Bool) {
    do {
      let (query, nodes) = try follow(word, in: document, from: start)
      return (nodes, query.matchesMany)
    } catch let miss as MissingPath {
      throw FailedCommand(report: Report(faults: [miss.finding(in: document)], in: document))
    }
  }

  /// The first reading of a word that leads somewhere, and where.
  /// - Throws: what is wrong with its likeliest reading, if none does.
  func follow(_ word: Word, in document: Document, from start: Node) throws -> (query: PathQuery, nodes: [Node]) {
    var misses: [(query: PathQuery, miss: MissingPath)] = []
    for query in word.paths where !misses.contains(where: { $0.query == query }) {
      do {
        return (query, try document.nodes(matching: query, from: start, activity: activity))
      } catch let miss as MissingPath {
        misses.append((query, miss))
      }
    }
    let likeliest = try word.likeliestPath
    throw (misses.first { $0.query == likeliest } ?? misses[0]).miss
  }

  func node(at word: Word?) throws -> Node {
    let (nodes, isMany) = try nodes(at: word)
    guard !isMany || nodes.count == 1, let node = nodes.first else {
      let first = try nodes.first.map { try current.document.path(to: $0) }
      throw RequestError(
        "\(word?.raw ?? "") matches \(nodes.count.counting("value")), and this command takes one",
        hint: first.map { "the first is `\($0)`, and `select` lists them all" } ?? "`select` may say why")
    }
    return node
  }

  /// The level for a job on the value at a path, with no container open.
  func level(at word: Word?) throws -> Level {
    Level(path: word == nil ? try current.top.level.path : try current.document.path(to: node(at: word)))
  }

  /// Where a command that was given a PATH reads another document: at the same path, from the same position.
  func input(at word: Word?, in document: Document, from here: JSONPath = .root) throws -> DecodeRequest.Input {
    guard word != nil || here != .root else { return DecodeRequest.Input(document: document) }
    var found = (nodes: [document.root], isMany: false)
    if (try? word?.likeliestPath.isAbsolute) != true {
      do {
        found.nodes = try document.nodes(matching: PathQuery.here.starting(at: here), from: document.root)
      } catch let miss as MissingPath {
        throw FailedCommand(report: Report(faults: [miss.finding(in: document)], in: document))
      }
    }
    if let word { found = try nodes(at: word, in: document, from: found.nodes[0]) }
    guard !found.isMany else { return DecodeRequest.Input(document: document, selection: found.nodes) }
    return DecodeRequest.Input(document: document, level: Level(path: document.path(to: found.nodes[0])))
  }
}

extension Word {
  var isQuoted: Bool { raw.hasPrefix("\"") || raw.hasPrefix("'") }

  /// What it may mean as a path, in the order to try: as it is typed, one key with dots or spaces in it, a whole path
  /// in quotes, and the RFC's reading, which has escapes in single quotes.
  fileprivate var paths: [PathQuery] {
    let unquoted = text != raw && text != "/" && !text.isEmpty ? try? PathQuery(parsing: text) : nil
    let standard = try? PathQuery(parsingStrictly: isQuoted ? text : raw)
    return [try? PathQuery(parsing: raw), PathQuery(steps: [.key(text)]), unquoted, standard].compactMap { $0 }
  }

  /// People who know jq or a shell put a whole query in quotes.
  var likeliestPath: PathQuery {
    get throws(RequestError) {
      let isQuery = ["$.", "$[", ".."].contains(where: text.hasPrefix) || ["[?", "[*]"].contains(where: text.contains)
      let isWhollyQuoted = isQuoted && raw.last == raw.first
      return try PathQuery(parsing: isWhollyQuoted && isQuery ? text : raw)
    }
  }
}
