import ExplorerCore
import ExplorerDocuments

/// Completing keys and paths. Only the first few of many values are looked at, so that Tab is quick in any document.
extension Shell {
  private static let sampleLimit: Int = 100
  private static let descentLimit: Int = 2000

  func keyCompletion(for typed: String) -> Completion {
    guard let current = try? current else { return Completion() }
    let isConverted = workspace.settings.keys == .snake
    let prefix = isConverted ? "" : String(typed.trimmingPrefix("\""))
    let keys = keys(of: [current.node], startingWith: prefix, in: current.document)
    return spelled(typed, isConverted ? keys.map(SnakeCase.camelCased) : keys) { key in
      typed.hasPrefix("\"") ? key.quoted : JSONPath.spelling(ofKey: key)
    }
  }

  func pathCompletion(for typed: String) -> Completion {
    guard let current = try? current else { return Completion() }
    guard let filter = OpenFilter(in: typed) else { return stepCompletion(for: typed, in: current) }
    switch filter.ending {
    case .path(let path): return stepCompletion(for: path, in: current)
    case .value(let start, of: let path):
      let values = sample(at: path, in: current).filter { !current.document.isContainer($0) }
      let spellings = values.map { node in
        guard let text = current.document.string(at: node) else { return current.document.tokenText(at: node) }
        let suitsApostrophes = !start.hasPrefix("\"") && text.quoted == "\"\(text)\"" && !text.contains("'")
        return suitsApostrophes ? "'\(text)'" : text.quoted
      }
      return Completion(start, from: spellings.filter { $0.count <= 60 })
    case .term(let start):
      let keys = keys(of: sample(at: filter.elements, in: current), startingWith: "", in: current.document)
      let paths = keys.map { "@" + JSONPath.Step.key($0).description }
      guard !start.isEmpty else { return Completion(from: paths.isEmpty ? ["@"] : paths) }
      var completion = Completion(start, from: Filter.functions.map { $0 + "(" })
      completion.candidates += paths.filter { $0.hasPrefix("@." + start) }.uniqued()
      return completion
    }
  }

  private func stepCompletion(for typed: String, in current: OpenDocument) -> Completion {
    let isPointer = typed.hasPrefix("/")
    let open = typed.ranges(of: "[\"").last.flatMap { typed[$0.lowerBound...].contains("\"]") ? nil : $0.lowerBound }
    var split =
      open ?? typed.lastIndex { isPointer ? $0 == "/" : $0 == "." || $0 == "[" || $0 == "]" } ?? typed.startIndex
    if typed[split...].hasPrefix("]") || typed == "$" { split = typed.endIndex }
    if typed.hasPrefix("../"), let rest = typed.firstMatch(of: #/^(?:\.\./)+/#)?.range.upperBound, split < rest {
      split = rest
    }
    var head = String(typed[..<split])
    let last = String(typed[split...])
    let isAtAnyDepth = !isPointer && head.hasSuffix(".") && last.hasPrefix(".")
    if isAtAnyDepth { head.removeLast() }
    var nodes = sample(at: isPointer && head.isEmpty ? "$" : head, in: current)
    if isAtAnyDepth { nodes = containers(in: nodes, of: current.document) }
    if !isAtAnyDepth, let first = nodes.first, current.document.kind(of: first) == .array {
      let indexes = (0..<min(current.document.count(of: first), 10)).map { isPointer ? "/\($0)" : "[\($0)]" }
      return Completion(last, from: indexes + (isPointer ? [] : ["[*]"]))
    }
    let keys = keys(of: nodes, startingWith: String(last.drop { "./[\"".contains($0) }), in: current.document)
    return spelled(last, keys) { key in
      if isPointer { return JSONPath(steps: [.key(key)]).pointer.replacing(" ", with: "\\ ") }
      if isAtAnyDepth { return "." + JSONPath.spelling(ofKey: key) }
      guard JSONPath.isBare(key), !last.hasPrefix("[") else { return "[\(key.quoted)]" }
      return (head.isEmpty || head.hasSuffix("/")) && !last.hasPrefix(".") ? key : "." + key
    }
  }

  /// Some of the values at a path. On a long array, a filter is taken to pass everything.
  private func sample(at path: String, in current: OpenDocument) -> [Node] {
    guard let query = try? PathQuery(parsing: path) else { return [] }
    let document = current.document
    var nodes = [query.isAbsolute ? document.root : current.node]
    for var step in query.steps {
      if case .descendants(let selectors) = step {
        nodes = containers(in: nodes, of: document)
        step = .children(selectors)
      }
      let next = nodes.lazy.flatMap { [step] node -> [Node] in
        guard step.isSingular || (step != .every && document.count(of: node) <= Self.descentLimit) else {
          return Array(document.children(of: node).prefix(Self.sampleLimit))
        }
        return (try? document.nodes(matching: PathQuery(steps: [step]), from: node)) ?? []
      }
      nodes = Array(next.prefix(Self.sampleLimit))
    }
    return nodes
  }

  private func containers(in nodes: [Node], of document: Document) -> [Node] {
    var found = nodes
    var position = 0
    while position < found.count, found.count < Self.descentLimit {
      let limit = document.kind(of: found[position]) == .array ? 5 : Self.sampleLimit
      found += document.children(of: found[position]).prefix(limit).filter(document.isContainer)
      position += 1
    }
    return found
  }

  /// The keys of some objects that start with a text, without making a string of every key of a wide one.
  private func keys(of objects: [Node], startingWith prefix: String, in document: Document) -> [String] {
    let wanted = prefix.utf8.map { $0.isLetter ? $0 | 0x20 : $0 }
    var keys: [String] = []
    var seen: Set<String> = []
    for object in objects {
      for member in document.members(of: object) {
        guard keys.count < Self.candidateLimit else { return keys }
        let isCandidate =
          document.unescapedBytes(at: member.key)?.starts(with: wanted) { ($0.isLetter ? $0 | 0x20 : $0) == $1 } ?? true
        if isCandidate, case let key = document.text(at: member.key), seen.insert(key).inserted { keys.append(key) }
      }
    }
    return keys
  }

  private func spelled(_ typed: String, _ keys: [String], as spelling: (String) -> String) -> Completion {
    var completion = Completion(typed, from: keys.map(spelling))
    // What was typed bare may be the start of a key that needs quotes.
    let bare = typed.trimmingPrefix(".").lowercased()
    if completion.candidates.isEmpty {
      completion.candidates = keys.filter { $0.lowercased().hasPrefix(bare) }.uniqued().map(spelling)
    }
    return completion
  }
}
