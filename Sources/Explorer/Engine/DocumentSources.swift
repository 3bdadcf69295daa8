import ExplorerCore
import ExplorerDocuments
import ExplorerModels
import Foundation

/// The documents in some files, replies and captures. Each is read when its turn comes, so that few are held at once.
package struct DocumentSources {
  package enum Source {
    case file(name: String, path: String)
    /// In the Swift file at a path.
    case literal(JSONLiteral, path: String)
    case specified(SpecifiedSource)
    /// `url` is as it was typed.
    case reply(name: String, url: String, fetch: () throws -> LoadedDocument)

    /// The files that a word stands for: itself, those in a folder, or the matches of a glob. A Swift file stands for
    /// its JSON literals. `path` is the word as the system needs it.
    package static func files(_ word: String, at path: String, activity: Activity) throws -> [Source] {
      if let address = LiteralFile.Address(word, at: path) {
        return try LiteralFile(at: address).literals(at: address).map { .literal($0, path: address.path) }
      }
      if let address = SpecifiedSource.Address(word, at: path) {
        return [.specified(SpecifiedSource(address, activity: activity))]
      }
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
      return try files.flatMap { path -> [Source] in
        let name = String(path.dropFirst(folder.count))
        guard let address = LiteralFile.Address(name, at: path) else { return [.file(name: name, path: path)] }
        return try LiteralFile(at: address).literals.map { .literal($0, path: path) }
      }
    }

    var name: String {
      switch self {
      case .file(let name, _), .reply(let name, _, _): name
      case .literal(let literal, _): literal.name
      case .specified(let source): source.name
      }
    }

    package var specified: SpecifiedSource? { if case .specified(let source) = self { source } else { nil } }

    /// The same for two words that stand for one document.
    fileprivate var identity: String {
      switch self {
      case .file(_, let path): path
      case .literal(let literal, let path): literal.identity(inFileAt: path)
      case .reply(_, let url, _): url
      case .specified(let source): "\(source.address.path)#\(source.address.selector)"
      }
    }
  }

  /// Where one document has come from.
  package struct Origin {
    package let name: String
    package let source: Source
    /// For a response in a capture.
    package var url: String?
  }

  package enum Content {
    /// With the warnings of what was taken off it.
    case document(Document, [Finding])
    /// What it has is not JSON, or not the reply that was wanted.
    case fault(Findings)
    case unreachable(RequestError)
  }

  private(set) var sources: [Source]
  /// The globs that choose among the responses of a capture.
  private let patterns: [String]
  private let activity: Activity
  /// Of the files and URLs, a capture counting as one.
  var count: Int { sources.count }
  package private(set) var remarks: [String] = []

  package init(_ sources: [Source], responsesMatching patterns: [String], activity: Activity) {
    self.sources = sources.uniqued(by: \.identity)
    self.patterns = patterns
    self.activity = activity
  }

  /// For work that wants more of a schema than its full document.
  package mutating func takeSpecified() -> [SpecifiedSource] {
    defer { sources.removeAll { $0.specified != nil } }
    return sources.compactMap(\.specified)
  }

  package mutating func read(each use: (Origin, Content) throws -> Void) throws {
    for source in sources {
      try activity.check()
      let content = try load(source)
      if case .document(let document, _) = content, let capture = Capture(document) {
        try read(capture, in: source, each: use)
      } else {
        try use(Origin(name: source.name, source: source), content)
      }
    }
  }

  /// For work that needs every one of them. It stops at the first that cannot be had.
  package mutating func readDocuments(each use: (Document, _ warnings: [Finding]) throws -> Void) throws {
    try read { _, content in
      switch content {
      case .document(let document, let warnings): try use(document, warnings)
      case .fault(let findings): throw findings
      case .unreachable(let error): throw error
      }
    }
  }

  private func load(_ source: Source) throws -> Content {
    switch source {
    case .reply(_, _, let fetch): return try content(isReply: true, of: fetch)
    case .literal(let literal, _): return try content(isReply: false) { try literal.document(activity: activity) }
    case .specified(let source): return try content(isReply: false) { LoadedDocument(try source.fullDocument()) }
    case .file(let name, let path):
      let load = {
        try LoadedDocument(ByteBuffer(contentsOf: path, activity: activity), name: name, activity: activity)
      }
      return try content(isReply: false, of: load)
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

  /// An app decodes neither a failed reply nor one without a body, so those are passed over. None is in silence.
  private mutating func read(_ capture: Capture, in source: Source, each use: (Origin, Content) throws -> Void) throws {
    var passed: [String] = []
    var (messageCount, matchCount) = (0, 0)
    for response in capture.responses
    where patterns.isEmpty || patterns.contains(where: { fnmatch($0, response.url, 0) == 0 }) {
      try activity.check()
      let (name, messages) = (capture.name(of: response), capture.messages(of: response))
      var bodies: [(name: String, read: () throws -> ByteBuffer)] = []
      if !messages.isEmpty {
        // A socket carries many sorts of message, so it is taken only if it is asked for.
        if patterns.isEmpty { messageCount += messages.count }
        bodies =
          patterns.isEmpty
          ? [] : messages.enumerated().map { number, text in ("\(name).\(number + 1)", { try ByteBuffer(text) }) }
      } else if patterns.isEmpty, !capture.holdsJSON(response) {
        if response.isSuccess, response.text != nil { passed.append("of other content (--url selects any)") }
        continue
      } else if let reason = !response.isSuccess
        ? "without a 2xx status"
        : response.text == nil ? "without a body" : capture.isCut(response) ? "that the browser has cut short" : nil
      {
        passed.append(reason)
      } else {
        bodies = [(name, { try capture.body(of: response) })]
      }
      matchCount += 1
      for (name, read) in bodies {
        try use(
          Origin(name: name, source: source, url: response.url),
          content(isReply: true) { try LoadedDocument(read(), name: name, activity: activity) })
      }
    }
    let name = capture.document.source.name
    let sockets = messageCount > 0 ? ["\(messageCount.counting("WebSocket message")), which --url can select"] : []
    let counts =
      passed.uniqued().map { reason in "\(passed.count { $0 == reason }.counting("response")) \(reason)" } + sockets
    if !counts.isEmpty { remarks.append("\(name): passed over " + counts.listed()) }
    if matchCount == 0 { remarks.append("\(name): no response \(patterns.isEmpty ? "holds JSON" : "matches --url")") }
  }
}
