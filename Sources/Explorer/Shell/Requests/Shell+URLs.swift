import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import Foundation

/// Loading from a URL, through the host's HTTP client.
extension Shell {
  /// `arguments` may have `--header` for URLs, and `--url` for captures.
  func sources(_ words: [Word], of arguments: Arguments) throws -> DocumentSources {
    let sources = try words.map(\.text).uniqued().flatMap { word -> [DocumentSources.Source] in
      guard Self.isRemote(word) else {
        return try DocumentSources.Source.files(word, at: filePath(word), activity: activity)
      }
      // Pages of one list differ only in their query.
      let query = Secrets(environment: host.environment).redacted(url: word).drop { $0 != "?" }
      let fetch = { [self] in
        try reply(to: request(for: word, arguments)).document(acceptsAnyStatus: false, activity: activity)
      }
      return [.reply(name: (URL(string: word)?.shortName ?? "a URL") + query, url: word, fetch: fetch)]
    }
    return DocumentSources(sources, responsesMatching: arguments.values(of: "--url").map(\.text), activity: activity)
  }

  private func reply(to request: HTTPRequest) throws -> HTTPReply {
    guard let fetch else { throw RequestError("this program cannot load URLs") }
    return try fetch(request, activity)
  }

  package func fetch(_ request: HTTPRequest, acceptsAnyStatus: Bool) throws -> (LoadedDocument, Report) {
    let reply = try reply(to: request)
    let remark = [
      reply.statusText, reply.contentType?.abridged(to: 80), reply.body.count.asByteSize,
      reply.url == request.url ? nil : "after a redirect",
    ].compactMap { $0 }.joined(separator: ", ")
    var loaded: LoadedDocument?
    var report = reporting {
      let document = try reply.document(acceptsAnyStatus: acceptsAnyStatus, activity: activity)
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

  package func request(for source: String, _ arguments: Arguments) throws -> HTTPRequest {
    let secrets = Secrets(environment: host.environment)
    guard let address = HTTPAddress(try secrets.expanding(url: source)) else {
      throw RequestError("\(secrets.redacted(url: source).quoted) is not a valid URL")
    }
    var request = HTTPRequest(
      address: address, headers: try arguments.values(of: "--header").map { try header($0.text) })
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
