import ExplorerCore
import ExplorerDocuments
import ExplorerModels
import Foundation

/// The documents that some words stand for: files, folders, globs, URLs and the responses in captures. Each is read
/// when its turn comes, so that few are held at once.
struct DocumentSources {
  enum Content {
    /// With the warnings of what was taken off it.
    case document(Document, [Finding])
    /// What it has is not JSON, or not the reply that was wanted.
    case fault(Findings)
    case unreachable(RequestError)
  }

  private let shell: Shell
  private let arguments: Arguments
  private let names: [(name: String, path: String?)]
  /// Of the files and URLs, a capture counting as one.
  var count: Int { names.count }
  private(set) var remarks: [String] = []

  /// `arguments` may have `--header` for URLs, and `--url` for captures.
  init(_ words: [Word], of arguments: Arguments, in shell: Shell) throws {
    self.shell = shell
    self.arguments = arguments
    names = try words.flatMap { try Self.expanding($0.text, in: shell) }.uniqued(by: \.name)
  }

  private static func expanding(_ word: String, in shell: Shell) throws -> [(name: String, path: String?)] {
    guard !Shell.isRemote(word) else { return [(word, nil)] }
    let path = shell.filePath(word)
    // A script's folder is no part of a name, nor of a pattern.
    let folder = path.hasSuffix(word) ? String(path.dropLast(word.count)) : ""
    let pattern = folder.replacing(#/[*?\[\\]/#) { "\\" + $0.0 } + path.dropFirst(folder.count)
    let isPattern = !Files.exists(path) && word.contains { "*?[".contains($0) }
    let files = try (isPattern ? Files.matches(ofGlob: pattern, activity: shell.activity) : [path]).flatMap { match in
      Files.isFolder(match) ? try Files.paths(under: match, ending: ".json", activity: shell.activity) : [match]
    }
    guard !files.isEmpty else {
      throw RequestError(isPattern ? "nothing matches \(word)" : "there are no .json files in \(word)")
    }
    return files.map { (folder.isEmpty ? $0 : String($0.dropFirst(folder.count)), $0) }
  }

  mutating func read(each use: (_ name: String, Content) throws -> Void) throws {
    for (word, path) in names {
      try shell.activity.check()
      let name = path == nil ? self.name(ofURL: word) : word
      let content = try self.content(isReply: path == nil) {
        guard let path else { return try shell.fetch(shell.request(for: word, arguments), acceptsAnyStatus: false).0 }
        return try LoadedDocument(
          ByteBuffer(contentsOf: path, activity: shell.activity), name: name, activity: shell.activity)
      }
      if case .document(let document, _) = content, let capture = Capture(document) {
        try read(capture, each: use)
      } else {
        try use(name, content)
      }
    }
  }

  /// Pages of one list differ only in their query.
  private func name(ofURL url: String) -> String {
    let query = Secrets(environment: shell.host.environment).redacted(url: url).drop { $0 != "?" }
    return (URL(string: url)?.shortName ?? "a URL") + query
  }

  private func content(isReply: Bool, of load: () throws -> LoadedDocument) throws -> Content {
    do {
      let loaded = try load()
      return .document(loaded.document, loaded.wrappings.isEmpty ? [] : loaded.wrappingWarnings(isReply: isReply))
    } catch let error as RequestError {
      return .unreachable(error)
    } catch {
      guard let findings = shell.reporting({ throw error }).findings else { throw error }
      return .fault(findings)
    }
  }

  /// An app decodes neither a failed reply nor one without a body, so those are passed over.
  private mutating func read(_ capture: Capture, each use: (String, Content) throws -> Void) throws {
    let patterns = arguments.values(of: "--url").map(\.text)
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
        content(isReply: true) { try LoadedDocument(capture.body(of: response), name: name, activity: shell.activity) })
    }
  }
}
