import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct HTTPTests {
  private static func reply(_ status: String, _ body: String = "", headers: String = "") -> String {
    "HTTP/1.1 \(status)\r\nConnection: close\r\nContent-Type: application/json\r\n\(headers)Content-Length: \(body.unicodeScalars.count)\r\n\r\n\(body)"
  }

  @Test func credentialsFollowARedirectOnlyWithinTheOrigin() throws {
    let other = try LoopbackServer { Self.reply("200 OK", $0.quoted) }
    let server = try LoopbackServer { request in
      request.hasPrefix("GET /echo")
        ? Self.reply("200 OK", request.quoted)
        : Self.reply("302 Found", headers: "Location: \(request.hasPrefix("GET /away") ? other.url : "")/echo\r\n")
    }
    defer { for each in [server, other] { each.stop() } }
    let scratch = try Scratch()
    let fetch = {
      try scratch.sh(
        "json-explorer -c \"load \(server.url)/\($0 as String) --header 'Authorization: Bearer \\$TOKEN' --header 'X-Key: sesame'\" -c show -c 'save s --force'",
        ["TOKEN": "hunter2"])
    }
    #expect(try ["Bearer hunter2", "sesame"].allSatisfy(fetch("near").out.contains))
    let away = try fetch("away")
    #expect(
      away.code == 0 && away.out.contains("GET /echo") && !away.out.contains("hunter2") && !away.out.contains("sesame"))
    #expect(
      try contents(of: scratch.path + "/s").contains("--header 'Authorization: Bearer $TOKEN' --header 'X-Key: $X_KEY'")
    )
  }

  @Test(arguments: [("next", "/api/next"), ("/v2/", "/v2/"), ("../up?a=1", "/up?a=1")])
  func aRelativeRedirectIsResolvedAgainstItsRequest(location: String, target: String) throws {
    let server = try LoopbackServer { request in
      request.hasPrefix("GET /api/start")
        ? Self.reply("302 Found", headers: "Location: \(location)\r\n") : Self.reply("200 OK", request.quoted)
    }
    defer { server.stop() }
    #expect(try Scratch().sh("json-explorer \(server.url)/api/start -c show").out.contains("GET \(target) HTTP"))
  }

  @Test(arguments: ["404 Not Found", "401 Unauthorized"]) func aFailedStatusShowsItsBodyAndCanBeLoadedAnyway(
    status: String
  ) throws {
    let server = try LoopbackServer { _ in
      Self.reply(status, "{\"why\": \"no\u{1B}[2J\"}", headers: "WWW-Authenticate: Basic realm=\"x\"\r\n")
    }
    defer { server.stop() }
    let result = try Scratch().sh("json-explorer \(server.url) -c ls")
    #expect(result.code == 1 && result.err.contains("HTTP \(status)") && result.err.contains("no\\u001b[2J"))
    #expect(try Scratch().sh("json-explorer -c 'load \(server.url) --any-status' -c 'cd why'").code == 0)
  }

  /// The requests that a server has got, from a script that is then saved as `saved`.
  private func requests(of script: String, _ environment: [String: String] = [:]) throws -> (
    requests: [String], saved: String
  ) {
    let scratch = try Scratch(["body.json": "[1]"])
    let server = try LoopbackServer { request in
      _ = try? scratch.write("requests/\(Files.entries(in: scratch.path + "/requests").count)", Data(request.utf8))
      let status = request.firstMatch(of: #/^POST /(30\d) /#)?.1
      return status.map { Self.reply("\($0) Moved", headers: "Location: /next\r\n") } ?? Self.reply("200 OK", "{}")
    }
    defer { server.stop() }
    try scratch.write("script", text: script.replacing("URL", with: server.url) + "\nsave saved")
    let result = try scratch.sh("json-explorer -f script", environment)
    try #require(result.code == 0, "\(result.err)")
    let requests = try Files.entries(in: scratch.path + "/requests").map {
      try contents(of: "\(scratch.path)/requests/\($0)")
    }
    return (requests, try contents(of: scratch.path + "/saved").replacing(server.url, with: "URL"))
  }

  @Test func aBodyIsSentOnceAndFollowsOnlyTheRedirectsThatKeepIt() throws {
    let script = """
      load URL/graphql --data '{"query": "query($id: ID) { a }"}'
      reload
      reload --resend
      load URL/302 --data @body.json
      load URL/307 --data @body.json
      load URL/ship --method delete
      """
    let sent = try requests(of: script).requests
    let outlines = sent.map { $0.components(separatedBy: " HTTP")[0] + " " + $0.components(separatedBy: "\r\n\r\n")[1] }
    let query = #"POST /graphql {"query": "query($id: ID) { a }"}"#
    #expect(
      outlines == [query, query, "POST /302 [1]", "GET /next ", "POST /307 [1]", "POST /next [1]", "DELETE /ship "])
    #expect(sent[0].contains("Content-Type: application/json"))
  }

  @Test func aPastedCurlCommandIsSentAsItSaysAndSavedWithoutItsSecrets() throws {
    let script = #"""
      curl 'URL/a?key=hunter2' \
        -H 'x-hash: $2b$x' -H "Authorization: Bearer $TOKEN" \
        -H 'accept-encoding: zstd' -b 'a=hunter2' -XPUT -sSL \
        --data-raw $'{"a":"it\'s # \u0021"}' \
        --compressed
      """#
    let (sent, saved) = try requests(of: script, ["TOKEN": "sesame"])
    let wanted = [
      "put /a?key=hunter2 ", "x-hash: $2b$x\r", "bearer sesame\r", "cookie: a=hunter2\r", #"{"a":"it's # !"}"#,
    ]
    #expect(
      sent.count == 1 && wanted.allSatisfy { sent[0].lowercased().range(of: $0, options: .literal) != nil }, "\(sent)")
    #expect(saved.hasPrefix("load URL/a?key=$KEY ") && !saved.contains("hunter2") && !saved.contains("sesame"))
    #expect(
      try requests(of: "load URL/a?key=$KEY&$top=1", ["KEY": "a&b"]).requests[0].hasPrefix("GET /a?key=a%26b&$top=1 "))
  }

  @Test func aReplyMayHaveAHeaderInLatin1() throws {
    let server = try LoopbackServer { _ in Self.reply("200 OK", "[7]", headers: "X-Place: Z\u{FC}rich\r\n") }
    defer { server.stop() }
    #expect(try Scratch().sh("json-explorer \(server.url) -c 'show [0]'").out == "7\n")
  }

  @Test func aLineBreakInAVariableAddsNoHeader() throws {
    let server = try LoopbackServer { request in Self.reply("200 OK", request.quoted) }
    defer { server.stop() }
    let line = #"json-explorer -c "load \#(server.url) --header 'X-Key: \$KEY'" -c show"#
    #expect(try Scratch().sh(line, ["KEY": "a"]).out.contains("X-Key: a"))
    let broken = try Scratch().sh(line, ["KEY": "a\r\nX-Other: b"])
    #expect(broken.code == 2)
    #expect(!broken.out.contains("X-Other"))
  }

  @Test func gzipIsUnpacked() throws {
    let scratch = try Scratch(["a": "[7]"])
    _ = try scratch.sh("gzip a")
    let packed = String(
      try #require(FileManager.default.contents(atPath: scratch.path + "/a.gz")).map { Character(Unicode.Scalar($0)) }
        .flatMap(\.unicodeScalars).map(Character.init))
    let server = try LoopbackServer { _ in Self.reply("200 OK", packed, headers: "Content-Encoding: gzip\r\n") }
    defer { server.stop() }
    #expect(try scratch.sh("json-explorer \(server.url) -c 'show [0]'").out == "7\n")
  }

  @Test(
    arguments: [
      (nil, "within 2 s"), ("HTTP/1.1 200 OK\r\nContent-Length: 3000000000\r\n\r\n[", "2 GiB"),
      (reply("302 Found", headers: "Location: /\r\n"), "more than 10"),
    ] as [(String?, String)])
  func aServerThatNeverFinishesIsRefused(reply: String?, message: String) throws {
    let server = try LoopbackServer { _ in reply }
    defer { server.stop() }
    let result = try Scratch().sh("json-explorer -c 'load \(server.url) --timeout \(reply == nil ? 2 : 60)'")
    #expect(result.code == 2 && result.err.contains(message), "\(result)")
  }
}
