import Foundation
import Testing

@testable import ExplorerCore

/// A loopback server is sent the same command by us and by curl.
@Suite struct CurlAgreementTests {
  private final class Log: @unchecked Sendable {
    private let lock = NSLock()
    private var requests: [String] = []

    func add(_ request: String) { lock.withLock { requests.append(request) } }

    func take() -> [String] {
      lock.withLock {
        defer { requests = [] }
        return requests
      }
    }
  }

  /// Without the headers for which we have defaults of our own. Versions of curl differ in the space between cookies.
  private static func comparable(_ request: String) -> String {
    let parts = request.components(separatedBy: "\r\n\r\n")
    let lines = parts[0].components(separatedBy: "\r\n").filter { line in
      ![
        "Accept: */*", "Accept: application/json, */*", "Accept-Encoding:", "User-Agent: curl/",
        "User-Agent: json-explorer/", "Content-Length: 0",
      ].contains(where: line.hasPrefix)
    }
    return (lines.prefix(1) + lines.dropFirst().map { $0.replacing("; ", with: ";") }.sorted() + parts.dropFirst())
      .joined(separator: "\n")
  }

  /// What the servers have received from each, in order.
  private func requests(for arguments: String, runsCurl: Bool = true) throws -> (ours: [String], curls: [String]) {
    let log = Log()
    let reply = { @Sendable (status: String, headers: String) in
      "HTTP/1.1 \(status)\r\n\(headers)Connection: close\r\nContent-Length: 2\r\n\r\n{}"
    }
    let other = try LoopbackServer { request in
      log.add(request)
      return reply("200 OK", "")
    }
    let server = try LoopbackServer { request in
      log.add(request)
      guard let (_, status, place) = request.firstMatch(of: #/^\w+ /(30\d)/(\w+)/#)?.output else {
        return reply("200 OK", "")
      }
      return reply(
        "\(status) Moved",
        "Location: \(["away": other.url.replacing("127.0.0.1", with: "localhost"), "port": other.url][place] ?? "")/next?a[b]=c%20d\r\n"
      )
    }
    defer { for each in [server, other] { each.stop() } }
    let line = "curl -g -L -s " + arguments.replacing("URL", with: server.url)
    let scratch = try Scratch(["script": line])
    let run = try scratch.sh("json-explorer -f script")
    #expect(run.code == 0, "\(run.err)")
    let ours = log.take().map(Self.comparable)
    if runsCurl { _ = try scratch.sh("bash script") }
    return (ours, log.take().map(Self.comparable))
  }

  @Test(arguments: [
    "'URL/x?filter[name]=Ann%20Lee&b={c}|d^e'", "'URL/a%2Fb;c?d=%2B+%&e'", "URL/x -b a=1 -b b=2",
    "URL/x -b a=1 -H 'Cookie: c=3'",
    "URL/x -H 'X-A: 1' -H 'X-A: 2' -H 'X-B;' -H 'X-C:'", "URL/x -A one -A two -e http://r.test -u me:pw",
    "URL/x -k -d a=1 -d b=2",
    #"URL/x -d "{\"a\":\"\$id\"}""#, #"URL/x --json '{"a":' --json '1}'"#, "URL/x -G -d a=1 --data-urlencode 'b=c&d'",
    #"URL/x -X PATCH --data-raw $'caf\xc3\xa9\n'"#, "URL/302/away -H 'Host: first.test' -u me:pw",
    "URL/302/port -H 'Host: first.test'", "URL/301/here -X PUT",
    "URL/302/here -X DELETE", "URL/302/here -d a=1", "URL/303/here -d a=1", "URL/307/here -d a=1",
    "URL/308/here -X PUT -d a=1",
  ])
  func theServerGetsTheSame(arguments: String) throws {
    let (ours, curls) = try requests(for: arguments)
    #expect(ours == curls && !ours.isEmpty, "\(ours) \(curls)")
  }

  @Test(arguments: [
    (#"URL/x -d "{\"q\":\"query($id: ID)\"}""#, #"{"q":"query($id: ID)"}"#),
    (#"URL/x --data-raw $'caf\xe9 ü'"#, "café ü"),
    ("'URL/a b?c=é'", "GET /a%20b?c=%C3%A9 HTTP"), ("URL/301/here -X PUT -d a=1", "a=1"),
    ("URL/301/here -X POST", "GET /next"),
  ])
  func theDeliberateDifferencesHold(arguments: String, part: String) throws {
    #expect(try requests(for: arguments, runsCurl: false).ours.last?.contains(part) == true)
  }

  @Test func theBrowsersCacheIsLeftOutAndInsecureIsOnlyForHTTP() throws {
    let sent = try requests(for: #"URL/x -H 'If-None-Match: W/"1"'"#, runsCurl: false).ours
    #expect(sent.count == 1 && !sent[0].contains("If-None"))
    #expect(try Scratch().sh("json-explorer -c 'curl -k https://127.0.0.1:1/'").err.contains("cannot be honoured"))
  }
}
