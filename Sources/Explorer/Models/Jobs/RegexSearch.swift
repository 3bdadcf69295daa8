import ExplorerCore
import ExplorerDocuments

/// A search with Swift's `Regex`. Nothing can stop that in the middle of a string, so it runs in a worker, which
/// Ctrl-C ends.
package struct RegexSearch: Codable, Sendable {
  private let pattern: String
  private let scope: TextSearch.Scope
  private let start: Node

  package init(_ pattern: String, in scope: TextSearch.Scope, from start: Node) throws(RequestError) {
    _ = try Self.regex(pattern)
    // A search starts anywhere, so a leading `.*` adds nothing but a pass over the text from each of its characters.
    let rest = pattern.dropFirst(2)
    let hasIdleStart = pattern.hasPrefix(".*") && rest.first.map("?+*{".contains) != true
    self.pattern = hasIdleStart ? String(rest) : pattern
    self.scope = scope
    self.start = start
  }

  private static func regex(_ pattern: String) throws(RequestError) -> Regex<AnyRegexOutput> {
    do {
      return try Regex(pattern)
    } catch {
      throw RequestError("\(pattern.quoted) is not a regular expression: \(error)")
    }
  }

  package func run(on document: Document, beside store: ModelStore) throws -> [TextSearch.Match] {
    let worker = try Worker(libraries: [], host: store.host, folder: store.cache().folder)
    do {
      return try worker.run(Job(task: .search(self)), on: document, activity: store.activity).matches
    } catch is Worker.Death {
      throw RequestError("the regular expression crashed, or ran out of memory", hint: "try a simpler pattern")
    }
  }

  /// The worker's part.
  func matches(in document: Document, activity: Activity) throws -> [TextSearch.Match] {
    let regex = try Self.regex(pattern)
    var search = TextSearch(in: document, activity: activity) { $0.contains(regex) }
    return try search.run(in: scope, from: start)
  }
}
