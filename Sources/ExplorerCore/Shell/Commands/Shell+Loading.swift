import Foundation

/// Getting documents into the shell.
extension Shell {
  func load(_ arguments: Arguments) throws -> Report {
    let source = arguments[0]?.text ?? ""
    if Self.isRemote(source) {
      return try open(
        .url(request(for: source, arguments), acceptsAnyStatus: arguments.has("--any-status")), named: source)
    }
    if let option = ["--header", "--any-status", "--timeout"].first(where: arguments.has) {
      throw RequestError(
        "\(option) is for URLs, and \(source.quoted) is not one", hint: "a URL starts with http:// or https://")
    }
    if source.contains("://"), !source.hasPrefix("file://"), !Files.exists(filePath(source)) {
      throw RequestError("cannot load \(source): only http and https URLs are supported")
    }
    guard source == "-" else { return try open(.file(path: filePath(source)), named: source) }
    guard let read = host.readStandardInput else {
      throw RequestError("standard input is in use for commands", hint: "start with `json-explorer -`")
    }
    return try open(read(activity), named: "stdin", from: .fixed)
  }

  func paste(_ entry: String) throws -> Report {
    var text = entry[...]
    if entry.hasPrefix("paste") {
      let first = entry.prefix { !$0.isNewline }
      text =
        first.count < 200 && Word.removingComment(from: String(first)) == "paste"
        ? entry.dropFirst(first.count + 1) : entry.dropFirst(5).drop { $0 == " " }
    }
    return try open(ByteBuffer(String(text)), named: "pasted", from: .fixed)
  }

  func open(_ buffer: ByteBuffer, named name: String, from origin: View.Origin) throws -> Report {
    let loaded = try LoadedDocument(buffer, name: name, activity: activity)
    show(View(loaded: loaded, origin: origin))
    return Report(announcing: loaded)
  }

  private func open(_ origin: View.Origin, named name: String) throws -> Report {
    let (loaded, report) = try read(origin, named: name)
    show(View(loaded: loaded, origin: origin))
    return report
  }

  private func show(_ view: View) {
    (workspace.views, workspace.undoable, workspace.lastDecode) = ([view], [], nil)
  }

  private func read(_ origin: View.Origin, named name: String) throws -> (LoadedDocument, Report) {
    host.showProgress("loading")
    guard case .url(let request, let acceptsAnyStatus) = origin else {
      guard case .file(let path) = origin else { throw RequestError("\(name) cannot be read again") }
      let loaded = try LoadedDocument(ByteBuffer(contentsOf: path, activity: activity), name: name, activity: activity)
      return (loaded, Report(announcing: loaded))
    }
    guard let fetch = host.fetch else { throw RequestError("this program cannot load URLs") }
    let reply = try fetch(request, activity)
    // A query or a password may be secret, and is no help in a file:line:column.
    let shortName = (reply.url.host ?? "") + (reply.url.port.map { ":\($0)" } ?? "") + reply.url.path
    let status = "HTTP \(reply.status)" + (Self.statusNames[reply.status].map { " " + $0 } ?? "")
    let remark = [
      status, reply.contentType?.abridged(to: 80), reply.body.count.asByteSize,
      reply.url == request.url ? nil : "after a redirect",
    ].compactMap { $0 }.joined(separator: ", ")
    var loaded: LoadedDocument?
    var report = reporting {
      guard (200..<300).contains(reply.status) || acceptsAnyStatus else {
        return Self.report(onFailed: reply, status: status, named: shortName)
      }
      let document = try LoadedDocument(reply.body, name: shortName, activity: activity)
      loaded = document
      return Report(announcing: document)
    }
    report.remarks.insert(remark, at: 0)
    report.isRoutine = false
    report.fields += [
      ("status", .number(reply.status)), ("contentType", reply.contentType.map(JSONValue.string) ?? .null),
    ]
    guard let loaded else { throw FailedCommand(report: report) }
    return (loaded, report)
  }

  private static let statusNames: [Int: String] = [
    200: "OK", 201: "Created", 204: "No Content", 304: "Not Modified", 400: "Bad Request", 401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found", 405: "Method Not Allowed", 422: "Unprocessable Content", 429: "Too Many Requests",
    500: "Internal Server Error",
    502: "Bad Gateway", 503: "Service Unavailable", 504: "Gateway Timeout",
  ]

  private static func report(onFailed reply: HTTPReply, status: String, named name: String) -> Report {
    let source = SourceText(name: name, buffer: reply.body)
    let start = reply.body.text(0..<2000).split(whereSeparator: \.isWhitespace).joined(separator: " ").abridged(to: 300)
    let advice = Advice(
      code: .httpStatus, message: "the server replied \(status)",
      hint: ([401, 403].contains(reply.status) ? "send credentials with --header 'Authorization: Bearer $TOKEN'; " : "")
        + "`--any-status` loads the body anyway",
      notes: [start.isEmpty ? "the body is empty" : "the body starts: \(start)"])
    return Report(
      outcome: DecodeOutcome(faults: [Finding(.dataCorrupted, advice, path: .root, bytes: 0..<0, in: source)]),
      source: source, document: nil)
  }

  private func request(for source: String, _ arguments: Arguments) throws -> HTTPRequest {
    guard let url = URL(string: source), url.host?.isEmpty == false else {
      throw RequestError("\(source.quoted) is not a valid URL")
    }
    let headers = try arguments.values(of: "--header").map { word -> (name: String, value: String) in
      let name = String(word.text.prefix { $0 != ":" })
      let isToken =
        !name.isEmpty && name.utf8.allSatisfy { $0.isLetter || $0.isDigit || "!#%&*+-.^_|~".utf8.contains($0) }
      guard isToken, word.text.contains(":") else { throw RequestError("a header is written 'Name: value', in quotes") }
      let value = try Secrets.expanding(word.text.dropFirst(name.count + 1).trimmed, from: host.environment)
      guard !value.utf8.contains(where: { $0 < .space && $0 != .tab }) else {
        throw RequestError("the value of the header \(name) has a line break or a control character")
      }
      return (name, value)
    }
    guard let limit = Double(arguments.values(of: "--timeout").last?.text ?? "30"), limit > 0, limit < 1e6 else {
      throw RequestError("--timeout takes a number of seconds above zero")
    }
    return HTTPRequest(url: url, headers: headers, timeLimit: limit)
  }

  func reload() throws -> Report {
    let old = workspace.views.first
    guard old != nil || !models.sources.isEmpty else {
      throw RequestError("there is nothing to reload", hint: "`load` a document or some `models` first")
    }
    var (fresh, report) = (old, Report())
    if let old, !old.origin.isFixed {
      let loaded: LoadedDocument
      (loaded, report) = try read(old.origin, named: old.document.source.name)
      fresh = old.moved(to: loaded)
      if fresh?.stack != old.stack {
        report.remarks.append("\(old.top.level.path) is no longer as it was; now at \(fresh?.top.level.path ?? .root)")
      }
    } else if let old {
      report.remarks = ["\(old.document.source.name) did not come from a file or a URL, and stays as it is"]
    }
    let sources = try models.sources.rereadingFiles(activity: activity)
    if sources != models.sources {
      try models.replaceSources(with: sources)
      report.remarks += modelRemarks
    }
    if let fresh, !fresh.origin.isFixed { show(fresh) }
    return report
  }
}

extension View.Origin {
  fileprivate var isFixed: Bool {
    if case .fixed = self { true } else { false }
  }
}

extension View {
  /// The same place in a new version of the document, as far as it still exists.
  fileprivate func moved(to loaded: LoadedDocument) -> View {
    var view = View(loaded: loaded, origin: origin, calls: calls, callsRoot: callsRoot)
    let kept = stack.prefix { entry in
      guard let node = loaded.document.node(at: entry.level.path) else { return false }
      let kind = loaded.document.kind(of: node)
      return entry.level.container == .keyed
        ? kind == .object
        : entry.level.container != .unkeyed || (kind == .array && entry.level.cursor <= loaded.document.count(of: node))
    }
    if kept.isEmpty {
      view.move(to: loaded.document.existingPrefix(of: stack[0].level.path))
    } else {
      view.stack = Array(kept)
    }
    return view
  }
}

extension Report {
  init(remark: String) {
    self.init()
    remarks = [remark]
  }

  /// Says what was loaded, and warns of what `JSONDecoder` would refuse in it.
  init(announcing loaded: LoadedDocument) {
    let document = loaded.document
    let (kind, count) = (document.kind(of: document.root), document.count(of: document.root))
    let warnings = document.irregularities.filter { $0.kind != .trailingComma }.map { Finding(nil, $0, in: document) }
    self.init(outcome: DecodeOutcome(warnings: warnings), source: document.source, document: document)
    var recognised = (loaded.encoding == .utf8 ? [] : [loaded.encoding.rawValue]) + loaded.conversions
    if document.source.firstOffset > 0 { recognised.append("a byte order mark") }
    if document.irregularities.contains(where: { $0.kind == .trailingComma }) { recognised.append("trailing commas") }
    let size = kind.isContainer ? ", " + count.counting(kind == .object ? "key" : "element") : ""
    let verdict = loaded.conversions.isEmpty ? "" : "; decoding works on the result"
    remarks = [
      "\(document.source.name): \(kind)\(size), \(loaded.size.asByteSize)"
        + (recognised.isEmpty ? "" : " (recognised \(recognised.listed())\(verdict))")
    ]
    isRoutine = recognised.isEmpty
    value = .fields([
      "name": .string(document.source.name), "kind": .string(kind.rawValue), "count": .number(count),
      "bytes": .number(loaded.size), "recognised": .strings(recognised),
    ])
  }
}

extension Finding {
  init(_ kind: FaultKind?, _ irregularity: Irregularity, in document: Document) {
    var advice = Advice(irregularity.kind, in: "the text")
    if irregularity.count > 1 { advice.message += " (the first of \(irregularity.count.grouped))" }
    if kind == nil, !irregularity.kind.needsJSON5 {
      advice.notes = ["JSONDecoder fails on it only if a model reads it"]
    }
    self.init(kind, advice, path: document.path(to: irregularity.node), bytes: irregularity.bytes, in: document.source)
  }
}
