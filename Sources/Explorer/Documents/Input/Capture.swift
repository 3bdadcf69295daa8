import ExplorerCore
import Foundation

/// The responses in an HTTP Archive (HAR 1.2), as browsers and proxies save them.
package struct Capture {
  package struct Response {
    /// From 1.
    package let number: Int
    package let method: String
    package let url: String
    /// Zero for a request that got no reply.
    package let status: Int
    package let contentType: String
    /// The string with its body, which the archive may have left out.
    package let text: Node?
    let isBase64: Bool
    /// How long the body was, if the archive says so.
    let size: Int?
    /// For a WebSocket, the texts that it has received.
    let messages: [Node]

    package var isSuccess: Bool { (200..<300).contains(status) }
  }

  package let document: Document
  package let responses: [Response]

  package init?(_ document: Document) {
    let value = { (node: Node, keys: [String]) in
      keys.reduce(node as Node?) { node, key in node.flatMap { document.value(forKey: key, in: $0) } }
    }
    guard document.count(of: document.root) == 1, let entries = value(document.root, ["log", "entries"]),
      document.kind(of: entries) == .array,
      document.child(at: 0, of: entries).map({ value($0, ["request", "url"]) != nil })
        ?? (value(document.root, ["log", "creator"]) != nil)
    else { return nil }
    self.document = document
    responses = document.children(of: entries).enumerated().map { index, entry in
      let string = { (keys: [String]) in value(entry, keys).flatMap(document.string(at:)) ?? "" }
      let text = value(entry, ["response", "content", "text"]).flatMap { node in
        document.kind(of: node) == .string && document.span(ofText: node).count > 2 ? node : nil
      }
      return Response(
        number: index + 1, method: string(["request", "method"]), url: string(["request", "url"]),
        status: value(entry, ["response", "status"]).flatMap { Int(document.string(at: $0) ?? document.preview($0)) }
          ?? 0,
        contentType: string(["response", "content", "mimeType"]), text: text,
        isBase64: string(["response", "content", "encoding"]).lowercased() == "base64",
        size: value(entry, ["response", "content", "size"]).flatMap { Int(document.preview($0)) },
        messages: document.children(of: value(entry, ["_webSocketMessages"]) ?? .absent).compactMap { message in
          value(message, ["type"]).flatMap(document.string(at:)) == "send" ? nil : value(message, ["data"])
        })
    }
  }

  package func name(of response: Response) -> String { "\(document.source.name)#\(response.number)" }

  package func body(of response: Response) throws(RequestError) -> ByteBuffer {
    if case let messages = messages(of: response), !messages.isEmpty {
      return try ByteBuffer("[\n" + messages.joined(separator: ",\n") + "\n]")
    }
    guard let text = response.text.map(document.text(at:)) else {
      throw RequestError("\(name(of: response)) has no body in this capture", hint: "save the capture with its content")
    }
    guard response.isBase64 else { return try ByteBuffer(text) }
    guard let data = Data(base64Encoded: text.filter { !$0.isWhitespace }) else {
      throw RequestError("the body of \(name(of: response)) is marked as base64, and is not")
    }
    return try ByteBuffer(data)
  }

  /// The JSON that a WebSocket has received, without the numbers that Socket.IO puts before it.
  package func messages(of response: Response) -> [String] {
    response.messages.compactMap(document.string(at:)).compactMap { text in
      let payload = String(
        decoding: text.utf8.dropFirst(SocketFrames.lengthOfPrefix(in: text.utf8) ?? 0), as: UTF8.self)
      return Document(json: payload).flatMap { $0.kind(of: $0.root) == .number ? nil : payload }
    }
  }

  /// Servers often give JSON another content type. A script or a style sheet may start as JSON does, so it must be whole.
  package func holdsJSON(_ response: Response) -> Bool {
    let type = response.contentType.lowercased()
    guard !type.contains("json") else { return true }
    guard response.text != nil, let body = try? body(of: response),
      let first = body.bytes.first(where: { !$0.isSpace && $0 < 0x80 }), first == .openBrace || first == .openBracket
    else { return false }
    return type.isEmpty || type.hasPrefix("text/plain") || type.hasPrefix("text/html") || Self.isWhole(body)
  }

  /// Firefox keeps only the first megabyte of a body.
  package func isCut(_ response: Response) -> Bool {
    guard let size = response.size, response.text != nil, let body = try? body(of: response) else { return false }
    return body.count < size && !Self.isWhole(body)
  }

  private static func isWhole(_ body: ByteBuffer) -> Bool {
    let source = SourceText(name: "", buffer: body)
    return (try? Document(source: source, recipe: Document.Recipe(start: source.firstOffset))) != nil
  }
}
