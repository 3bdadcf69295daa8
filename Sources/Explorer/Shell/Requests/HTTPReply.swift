import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import Foundation

package struct HTTPReply {
  package var status: Int
  package var contentType: String?
  /// Where redirects led.
  package var url: URL
  package var body: ByteBuffer

  package init(status: Int, contentType: String?, url: URL, body: ByteBuffer) {
    self.status = status
    self.contentType = contentType
    self.url = url
    self.body = body
  }

  private static let statusNames: [Int: String] = [
    200: "OK", 201: "Created", 204: "No Content", 304: "Not Modified", 400: "Bad Request", 401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found", 405: "Method Not Allowed", 422: "Unprocessable Content", 429: "Too Many Requests",
    500: "Internal Server Error",
    502: "Bad Gateway", 503: "Service Unavailable", 504: "Gateway Timeout",
  ]

  var statusText: String { "HTTP \(status)" + (Self.statusNames[status].map { " " + $0 } ?? "") }

  func document(acceptsAnyStatus: Bool, activity: Activity) throws -> LoadedDocument {
    if (200..<300).contains(status) || acceptsAnyStatus {
      return try LoadedDocument(body, name: url.shortName, activity: activity)
    }
    let source = SourceText(name: url.shortName, buffer: body)
    let start = body.text(0..<2000).split(whereSeparator: \.isWhitespace).joined(separator: " ").abridged(to: 300)
    let credentials =
      [401, 403].contains(status) ? "send credentials with --header 'Authorization: Bearer $TOKEN'; " : ""
    let explanation = Explanation(
      code: .httpStatus, message: "the server replied \(statusText)",
      hint: status == 304
        ? "leave out If-None-Match and If-Modified-Since, which ask it to send no body"
        : credentials + "`load --any-status` takes the body anyway",
      notes: [start.isEmpty ? "the body is empty" : "the body starts: \(start)"])
    let fault = Finding(.dataCorrupted, explanation, path: .root, bytes: 0..<0, in: source)
    throw Findings(DecodeOutcome(faults: [fault]), source: source)
  }
}
