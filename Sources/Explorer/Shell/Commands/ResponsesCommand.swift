import ExplorerCore
import ExplorerDocuments

extension Command {
  static let responses: Command = Command(
    name: "responses", group: .documents, parameters: [.word("N", isOptional: true)], options: [.all],
    summary: "List the responses in a HAR capture or the JSON literals in a Swift file, or open the Nth.",
    details: "From a capture's response, `up` returns.",
    example: ["load capture.har", "responses"]
  ) { arguments, shell in
    let number = try arguments.number(arguments[0], for: "responses")
    let limit = shell.abridges(arguments) ? rowLimit : .max
    if let file = shell.workspace.literalFile {
      guard let number else { return shell.list(file, limit: limit) }
      guard file.literals.indices.contains(number - 1) else {
        throw RequestError(
          "\(file.name) has \(file.literals.count.counting("JSON literal"))", hint: "`responses` lists them")
      }
      return try shell.open(file.literals[number - 1], of: file)
    }
    _ = try shell.current
    guard let capture = shell.workspace.openDocuments.reversed().lazy.compactMap({ Capture($0.document) }).first else {
      throw RequestError(
        "this document is not a HAR capture", hint: "browsers and proxies export one from their list of requests")
    }
    guard let number else { return shell.list(capture, limit: limit) }
    guard capture.responses.indices.contains(number - 1) else {
      throw RequestError(
        "the capture has \(capture.responses.count.counting("request"))", hint: "`responses` lists them")
    }
    return try shell.open(capture.responses[number - 1], of: capture)
  }
}

extension Shell {
  fileprivate func list(_ capture: Capture, limit: Int) -> Report {
    let secrets = Secrets(environment: host.environment)
    let sizes = capture.responses.map { (try? capture.body(of: $0))?.count }
    let rows = zip(capture.responses, sizes).prefix(limit).map { response, size in
      [
        Span(String(response.number), .heading), Span(response.method),
        Span(response.status == 0 ? "-" : String(response.status), response.isSuccess ? .good : .warning),
        Span(size?.asByteSize ?? "no body", .faint), Span(capture.summary(of: response), .faint),
        Span(secrets.redacted(url: response.url), .key),
      ]
    }
    let items = zip(capture.responses, sizes).map { response, size in
      JSONValue.fields([
        "number": .number(response.number), "method": .string(response.method),
        "url": .string(secrets.redacted(url: response.url)), "status": .number(response.status),
        "contentType": .string(response.contentType), "bytes": size.map(JSONValue.number) ?? .null,
        "messages": capture.messages(of: response).isEmpty ? nil : .number(capture.messages(of: response).count),
      ])
    }
    return Report([.columns(rows)] + Command.moreRows(capture.responses.count - rows.count), value: .array(items))
  }

  func open(_ response: Capture.Response, of capture: Capture) throws -> Report {
    guard !capture.isCut(response) else {
      throw RequestError(
        "the browser has kept only the start of \(capture.name(of: response))",
        hint: "load its URL, or save the response by itself")
    }
    let loaded = try LoadedDocument(capture.body(of: response), name: capture.name(of: response), activity: activity)
    enter(loaded, from: response.text ?? capture.document.root, in: capture.document)
    var report = Report(announcing: loaded, isReply: true)
    if !capture.messages(of: response).isEmpty {
      report.asides.remarks.append("these are the JSON messages that the WebSocket has received")
    }
    return report
  }

  /// Opens a document that was held in a string of one that is open.
  func enter(_ loaded: LoadedDocument, from string: Node, in document: Document) {
    move { openDocuments in
      while let last = openDocuments.last, last.document !== document { openDocuments.removeLast() }
      openDocuments[openDocuments.count - 1].move(to: document.path(to: string))
      openDocuments.append(OpenDocument(loaded: loaded, origin: .fixed))
    }
  }
}

extension Capture {
  fileprivate func summary(of response: Response) -> String {
    let count = messages(of: response).count
    return count > 0 ? count.counting("WebSocket message") : String(response.contentType.prefix { $0 != ";" })
  }
}
