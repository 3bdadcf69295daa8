import Testing

@testable import ExplorerCore
@testable import ExplorerShell

@Suite struct RedactedLineTests {
  /// No line is sent anywhere, since a shell in a test has no HTTP client.
  static let leaks = [
    "load http://h --header 'Authorization: Bearer hunter2'", "laod http://h -H \"X-Key: hunter2\"",
    "load http://h --header=Cookie:hunter2", "load http://h --header Authorization: Bearer hunter2",
    "load http://me:hunter2@h/", "load http://hunter2@h/", "load http://h/a?page=2&api_key=hunter2",
    "load http://h/#access_token=hunter2", "load http://h/?t=hunter2abcdefghijkl",
    "load http://h --header 'X-Key: hunter2",
    "load http://h --heade 'X: hunter2'", "load http://h --heade=hunter2", "load http://h -H'X-Key: hunter2'",
    "load http://h -HX-Key:hunter2", "load http://h 'Authorization: Bearer hunter2'", "load http://h hunter2",
    "load http://h --header hunter2", "load http://h --header 'Cookie: a=hunter2; b=$TOKEN'",
    "load http://h --header 'Cookie: a=hunter2;b=$TOKEN'", "load http://h --header 'X-Hash: $2b$10$hunter2'",
    "load http://h --header 'X-Key: $hunter2'", #"load http://h --data '{"password": "hunter2"}'"#,
    "load http://h --data=q=hunter2", #"load http://h --data '{"query": "{ a(p: \"hunter2\") }"}'"#,
    "try? check Song http://h?token=hunter2 -H 'X-Key: hunter2'", "diff http://h --header 'X-Key: hunter2'",
    "fix Song --also=http://h?key=hunter2", "curl http://h -u me:hunter2", "curl http://h -b 'a=hunter2'",
    "$ curl http://h -d p=hunter2", "curl http://h -k -H 'X-Key: hunter2'", "curl http://h -H 'X-Key: hunter2' \\",
    "-H 'Authorization: Bearer hunter2' \\", "Authorization: Bearer hunter2", "crul http://h -u me:hunter2",
    "load --header 'X-Key: hunter2' http://h", "load h.test/a?token=hunter2", "TOKEN=hunter2 curl http://h",
    "export TOKEN=hunter2", "load http://h?t=hunter2-e29b-41d4-a716-446655440001", "load http://h  # hunter2",
    "check Song a.har --url '*api_key=hunter2*'", "load http://h?next=a%3Ftoken%3Dhunter2",
    "token=hunter2", "load me:hunter2@h.test/a", "load http://me:a/hunter2@h/",
    #"load 'none://h?f={"password":"hunter2"}'"#,
    "load http://h --header 'Content-Signature: hunter2'", "load http://h --header 'Hosted-Token: hunter2'",
    "fetch(\"https://h/a\", {\n\"headers\": {\"x-own\": \"hunter2\"}\n});", #""authorization": "Bearer hunter2","#,
    "wget --header=X:hunter2 http://h", "sk_live_hunter2hunter2",
  ]

  @Test func variablesAreDistinctAndNotTheShellsOwn() {
    let line = RedactedLine("load http://h?pwd=a --header 'Key2: b' --header 'Key3: c'", environment: [:])
    #expect(line.text == "load http://h?pwd=$REQUEST_PWD --header 'Key2: $KEY_TWO' --header 'Key3: $KEY_THREE'")
  }

  @Test(arguments: leaks) func noEchoHasALiteralSecret(line: String) {
    let report = Shell(json: "{}")(line)
    let echoes = [RedactedLine(line, environment: [:]).text, report.invocation.command, report.text]
    // The second is "me:hunter2" in base64.
    #expect(!echoes.contains { $0.contains("hunter2") || $0.contains("bWU6aHVudGVyMg") }, "\(echoes)")
  }

  @Test(arguments: [
    "load http://h/a?page=2&q=swift&$top=5 --header 'Accept: text/json' --timeout 5", "load 'my file.json'  # a note",
    "load http://h --header 'Authorization: Bearer $TOKEN' --header 'Cookie: a=$A; b=${B}'", "load http://h?key=$KEY",
    #"load http://h --data '{"query": "{ ships { name } }"}'"#, "load http://h --method PUT --data @ship.json",
    "check [String: Song] a.json 'b c.json' --at data --strict", "find http://h?token=a", "fix Song data --also old",
    "let id = try container.decode(Int.self, forKey: .id)", "show results[-1] --depth 2", "decod Song",
  ])
  func aHarmlessLineStaysAsItIs(line: String) {
    let redacted = RedactedLine(line, environment: [:])
    #expect(redacted.text == line && redacted.isWhole)
  }

  @Test func aNumberThatIsPutUnderASecretKeyIsMasked() {
    #expect(RedactedLine("put a.pin 9876", environment: [:]).text == "put a.pin 1111")
  }

  @Test func aLongWordInAQueryIsTakenForAToken() {
    #expect(
      RedactedLine("load http://h?q=abcdefghijklmnop&r=short", environment: [:]).text == "load http://h?q=$Q&r=short")
  }

  @Test func pastedDataIsSavedWithoutItsSecretsAndStillReplays() throws {
    let scratch = try Scratch()
    Shell(in: scratch)(
      #"{"id": 7, "password": "hunter2", "pin": 1234}"#, #"let json = "{\"token\": \"hunter2\"}""#, "save s")
    #expect(try !contents(of: scratch.path + "/s").contains("hunter2"))
    let replayed = Shell(in: scratch)("source s", "show").json
    #expect(replayed.wholeMatch(of: #/\{"id":7,"password":"\w{7}","pin":\d{4}\}/#) != nil && !replayed.contains("1234"))
    for harmless in [
      #"{"max_tokens": 1024, "auth": "none"}"#, #"enum Keys { static let tokenKey = "saved" }"#, #"put name "Ann""#,
    ] {
      #expect(RedactedLine(harmless, environment: [:]).text == harmless)
    }
    let keys = #"enum Keys: String, CodingKey { case token = "access_token" }"#
    #expect(RedactedLine(keys, environment: [:]).text == keys)
  }

  @Test func nothingPastedAtThePromptReachesTheHistory() throws {
    let scratch = try Scratch()
    let terminal = try TerminalSession("JSON_EXPLORER_HISTORY=history exec json-explorer", in: scratch)
    let pasted = [
      "fetch(\"none://h\", {", #""headers": {"x-own": "hunter2"}"#, "});", "token=hunter2", #"{"password": "hunter2"}"#,
      "help pwd",
    ]
    try terminal.type(
      pasted.joined(separator: "\n") + "\n", awaiting: Command.named("pwd")?.summary.prefix(20).description ?? "")
    let history = try contents(of: scratch.path + "/history")
    #expect(history.contains("pwd") && !history.contains("hunter2"), "\(history)")
  }

  @Test(arguments: [
    #"put x {"token":"hunter2"}"#, #"put user.password "hunter2""#, #"put a["api_key"] "hunter2""#,
    "select $[?@.password == 'hunter2']",
    "ls # token=hunter2",
    ##"let password: String = #"hunter2"#"##, #"struct A: Codable { var token: String? = "hunter2" }"#,
    "load http://h?pw=hunter2",
    "why url=https://h.test/?token=hunter2", #"{"h": [{"name": "password", "value": "hunter2"}]}"#,
  ])
  func aSecretInDataIsNotRepeated(line: String) {
    #expect(!RedactedLine(line, environment: [:]).text.contains("hunter2"))
  }

  @Test(arguments: [
    #"var token = "hunter2"#, #"let token = "a" + "hunter2""#, #"let token = "\(user) hunter2""#,
    #"let token = "hunter2_token""#, "let password = \"\"\"\n  hunter2\n  \"\"\"",
    #"let a = 1; let apiKey: Key = "hunter2""#,
    #"struct K { static let a = "x", apiKey = "hunter2" }"#, "struct K {\n  // static let apiKey = \"hunter2\"\n}",
    #"struct K { /* 5" */ let token = "hunter2" }"#, #"struct K { /* let password = "hunter2" */ }"#,
  ])
  func aSecretVariableIsMaskedHoweverItsLiteralIsWritten(line: String) {
    #expect(!RedactedLine(line, environment: [:]).text.contains("hunter2"))
  }

  @Test(arguments: [
    #"enum Keys: String { case token = "access" }"#, #"struct A { let tokenKey = "access" }"#,
    #"enum Keys { static let user = "user", token = "access_token" }"#, #"let token = "\(user)""#,
  ])
  func theNameOfAKeyIsNoSecret(line: String) {
    #expect(RedactedLine(line, environment: [:]).text == line)
  }

  @Test func theCompilersErrorDoesNotQuoteASecret() {
    let text = Shell()(#"struct C: Decodable { var password = "hunter2"; let x: Intt }"#).text
    #expect(text.contains("let x: Intt"))
    #expect(!text.contains("hunter2"))
  }

  @Test func aSecretThatEndsInItsVariablesNameIsNoKey() {
    #expect(!RedactedLine(#"struct K { let password = "horse_password" }"#, environment: [:]).text.contains("horse"))
  }
}
