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
