import ExplorerCore
import ExplorerDocuments
import ExplorerModels
import Foundation

/// Loading from a URL, through the host's HTTP client.
extension Shell {
  package func fetch(_ request: HTTPRequest, acceptsAnyStatus: Bool) throws -> (LoadedDocument, Report) {
    guard let fetch else { throw RequestError("this program cannot load URLs") }
    let reply = try fetch(request, activity)
    let shortName = reply.url.shortName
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
      return Report(announcing: document, isReply: true)
    }
    report.asides.remarks.insert(remark, at: 0)
    report.asides.areRoutine = false
    report.asides.fields += [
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
        + "`load --any-status` takes the body anyway",
      notes: [start.isEmpty ? "the body is empty" : "the body starts: \(start)"])
    let fault = Finding(.dataCorrupted, advice, path: .root, bytes: 0..<0, in: source)
    return Report(Findings(DecodeOutcome(faults: [fault]), source: source))
  }

  package func request(for source: String, _ arguments: Arguments) throws -> HTTPRequest {
    let secrets = Secrets(environment: host.environment)
    guard let url = URL(string: try secrets.expanding(url: source)), url.host?.isEmpty == false else {
      throw RequestError("\(secrets.redacted(url: source).quoted) is not a valid URL")
    }
    var request = HTTPRequest(url: url, headers: try arguments.values(of: "--header").map { try header($0.text) })
    if let word = arguments.values(of: "--timeout").last {
      guard let limit = Double(word.text), limit > 0, limit < 1e6 else {
        throw RequestError("--timeout takes a number of seconds above zero")
      }
      request.timeLimit = limit
    }
    request.body = try arguments.values(of: "--data").last.map { try body($0.text) }
    request.method = arguments.values(of: "--method").last?.text.uppercased() ?? (request.body == nil ? "GET" : "POST")
    guard Self.isToken(request.method) else { throw RequestError("--method takes one word, such as POST") }
    if request.body?.isEmpty == true, !request.mayHaveEffects { request.body = nil }
    guard let body = request.body else { return request }
    guard request.mayHaveEffects else {
      throw RequestError(
        "a \(request.method) request cannot have a body", hint: "URLSession sends none, in an app either")
    }
    if !request.headers.contains(where: { $0.name.lowercased() == "content-type" }) {
      let isJSON = Document(json: String(decoding: body, as: UTF8.self)) != nil
      request.headers.append(("Content-Type", isJSON ? "application/json" : "application/x-www-form-urlencoded"))
    }
    return request
  }

  private static func isToken(_ text: String) -> Bool {
    !text.isEmpty && text.utf8.allSatisfy { $0.isLetter || $0.isDigit || "!#%&*+-.^_|~".utf8.contains($0) }
  }

  private func header(_ text: String) throws -> (name: String, value: String) {
    let name = String(text.prefix { $0 != ":" })
    guard Self.isToken(name), text.contains(":") else {
      throw RequestError("a header is written 'Name: value', in quotes")
    }
    let value = try Secrets(environment: host.environment).expanding(text.dropFirst(name.count + 1).trimmed)
    guard !value.utf8.contains(where: { $0 < .space && $0 != .tab }) else {
      throw RequestError("the value of the header \(name) has a line break or a control character")
    }
    return (name, value)
  }

  /// No variables are read here, since GraphQL has its own. `@@` is an at sign.
  private func body(_ text: String) throws -> Data {
    guard text.hasPrefix("@") else { return Data(text.utf8) }
    guard !text.hasPrefix("@@") else { return Data(text.utf8.dropFirst()) }
    return try ByteBuffer(contentsOf: filePath(String(text.dropFirst())), activity: activity).data()
  }
}

extension URL {
  /// A query or a password may be secret, and is no help in a file:line:column.
  var shortName: String { (host ?? "") + (port.map { ":\($0)" } ?? "") + path.prefix { $0 != ";" } }
}
