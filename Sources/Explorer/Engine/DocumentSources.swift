import ExplorerCore
import ExplorerDocuments
import ExplorerModels
import Foundation

/// The documents in some files, replies and captures. Each is read when its turn comes, so that few are held at once.
package struct DocumentSources {
  package enum Source {
    case file(name: String, path: String)
    case reply(name: String, fetch: () throws -> LoadedDocument)

    /// The files that a word stands for: itself, those in a folder, or the matches of a glob. `path` is the word as the
    /// system needs it.
    package static func files(_ word: String, at path: String, activity: Activity) throws -> [Source] {
      // A script's folder is no part of a name, nor of a pattern.
      let folder = path.hasSuffix(word) ? String(path.dropLast(word.count)) : ""
      let pattern = folder.replacing(#/[*?\[\\]/#) { "\\" + $0.0 } + path.dropFirst(folder.count)
      let isPattern = !Files.exists(path) && word.contains { "*?[".contains($0) }
      let files = try (isPattern ? Files.matches(ofGlob: pattern, activity: activity) : [path]).flatMap { match in
        Files.isFolder(match) ? try Files.paths(under: match, ending: ".json", activity: activity) : [match]
      }
      guard !files.isEmpty else {
        throw RequestError(isPattern ? "nothing matches \(word)" : "there are no .json files in \(word)")
      }
      return files.map { .file(name: String($0.dropFirst(folder.count)), path: $0) }
    }
  }

  package enum Content {
    /// With the warnings of what was taken off it.
    case document(Document, [Finding])
    /// What it has is not JSON, or not the reply that was wanted.
    case fault(Findings)
    case unreachable(RequestError)
  }

  private let sources: [Source]
  /// The globs that choose among the responses of a capture.
  private let patterns: [String]
  private let activity: Activity
  /// Of the files and URLs, a capture counting as one.
  var count: Int { sources.count }
  package private(set) var remarks: [String] = []

  package init(_ sources: [Source], responsesMatching patterns: [String], activity: Activity) {
    var paths: Set<String> = []
    self.sources = sources.filter { if case .file(_, let path) = $0 { paths.insert(path).inserted } else { true } }
    self.patterns = patterns
    self.activity = activity
  }

  package mutating func read(each use: (_ name: String, Content) throws -> Void) throws {
    for source in sources {
      try activity.check()
      let (name, content) = try load(source)
      if case .document(let document, _) = content, let capture = Capture(document) {
        try read(capture, each: use)
      } else {
        try use(name, content)
      }
    }
  }

  /// For work that needs every one of them. It stops at the first that cannot be had.
  mutating func readDocuments(each use: (Document, _ warnings: [Finding]) throws -> Void) throws {
    try read { _, content in
      switch content {
      case .document(let document, let warnings): try use(document, warnings)
      case .fault(let findings): throw findings
      case .unreachable(let error): throw error
      }
    }
  }

  private func load(_ source: Source) throws -> (name: String, Content) {
    switch source {
    case .reply(let name, let fetch): return (name, try content(isReply: true, of: fetch))
    case .file(let name, let path):
      let load = {
        try LoadedDocument(ByteBuffer(contentsOf: path, activity: activity), name: name, activity: activity)
      }
      return (name, try content(isReply: false, of: load))
    }
  }

  private func content(isReply: Bool, of load: () throws -> LoadedDocument) throws -> Content {
    do {
      let loaded = try load()
      return .document(loaded.document, loaded.wrappings.isEmpty ? [] : loaded.wrappingWarnings(isReply: isReply))
    } catch let error as RequestError {
      return .unreachable(error)
    } catch {
      guard let findings = Findings(thrown: error) else { throw error }
      return .fault(findings)
    }
  }

  /// An app decodes neither a failed reply nor one without a body, so those are passed over.
  private mutating func read(_ capture: Capture, each use: (String, Content) throws -> Void) throws {
    let selected = capture.responses.filter { response in
      patterns.isEmpty ? capture.holdsJSON(response) : patterns.contains { fnmatch($0, response.url, 0) == 0 }
    }
    let failedCount = selected.count { !$0.isSuccess }
    let emptyCount = selected.count { $0.isSuccess && $0.text == nil }
    let passed = [(failedCount, "without a 2xx status"), (emptyCount, "without a body")].filter { $0.0 > 0 }
    let name = capture.document.source.name
    if !passed.isEmpty {
      remarks.append("\(name): passed over " + passed.map { "\($0.counting("response")) \($1)" }.listed())
    }
    if selected.isEmpty { remarks.append("\(name): no response \(patterns.isEmpty ? "holds JSON" : "matches --url")") }
    for response in selected where response.isSuccess && response.text != nil {
      let name = capture.name(of: response)
      try use(
        name,
        content(isReply: true) { try LoadedDocument(capture.body(of: response), name: name, activity: activity) })
    }
  }
}
