import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct DecoderCheckTests {
  static let models = """
    import Foundation
    struct Berth: Decodable { let boatName: String?; var id = UUID(); enum CodingKeys: CodingKey { case boatName } }
    struct Quay: Decodable { let berths: [Berth] }
    struct Tide: Decodable { let at: Date }
    struct Page<Item: Decodable>: Decodable { let items: [Item] }
    """
  static let snake = "keyDecodingStrategy = .convertFromSnakeCase"

  private func project(setting setUp: String = snake, with code: String = "") throws -> Scratch {
    try Scratch([
      "App/Models.swift": Self.models,
      "App/Coders.swift": """
      import Foundation
      extension JSONDecoder {
        static let marina: JSONDecoder = {
          let decoder = JSONDecoder()
          decoder.\(setUp)
          return decoder
        }()
      }
      \(code)
      """,
    ])
  }

  private func hasCompiledDecoder(_ shell: Shell) -> Bool {
    shell.models.slices.contains { !$0.request.expressions.isEmpty }
  }

  @Test func aSuccessSaysThatTheAppsDecoderFails() throws {
    let run = try Scratch().sh(
      "cd '\(ProjectVerdictTests.folder)/success-without-the-apps-decoder' && "
        + "json-explorer --json berth.json -m App -c 'decode Berth'")
    #expect(run.code == 0)
    #expect(run.out.contains(#""kind":"coder""#))
    #expect(run.out.contains("`JSONDecoder.marina`, which fails at $"), "\(run.out)")
  }

  /// The body of a function, and the lines of the decoders that it makes the likeliest. That of `marina` is 3.
  @Test(arguments: [
    ("", [3]),
    ("JSONDecoder.marina.decode(Tide.self, from: data)", []),
    ("JSONDecoder.marina.decode(Page<Tide>.self, from: data)", []),
    ("JSONDecoder.marina.decode(Quay.self, from: data)", [3]),
    ("JSONDecoder.marina.decode(Tide.self, from: data); JSONDecoder.marina.decode(T.self, from: data)", [3]),
    ("JSONDecoder().decode([Berth].self, from: data)", []),
    ("JSONDecoder().decode(Quay.self, from: data)", []),
    ("JSONDecoder().decode(Tide.self, from: data)", [3]),
    ("let coder = JSONDecoder(); coder.decode(Berth.self, from: data)", []),
    ("let coder = JSONDecoder(); setUp(coder); coder.decode(Berth.self, from: data)", [3]),
    (
      "let coder = JSONDecoder(); coder.keyDecodingStrategy = .convertFromSnakeCase; coder.decode(Page<Berth>.self, from: data)",
      [12]
    ),
    (
      "let coder = JSONDecoder(); coder.keyDecodingStrategy = .convertFromSnakeCase; coder.decode(Tide.self, from: data)",
      [3]
    ),
    ("api.get(jsonDecoder: .marina, type: Tide.self)", []),
    ("var quay = JSONDecoder.marina.decode(T.self, from: data); quay.berths = []", [3]),
    ("self.plain.decode(Berth.self, from: data)", []),
    ("publisher.decode(type: Berth.self, decoder: plain)", []),
    ("JSONDecoder().decode(Quay.self, from: data); kept.decode(Berth.self, from: data)", [3]),
  ])
  func callsShowWhichDecoderIsTheTypes(body: String, lines: [Int]) throws {
    let scratch = try project(
      with: """
        struct Client {
          let plain = JSONDecoder()
          let kept = JSONDecoder.marina
          func load<T>(_ data: Data) { \(body) }
        }
        """)
    let shell = Shell(in: scratch)
    shell("models App")
    let chooser = try CoderChooser(of: .jsonDecoder, for: TypeExpression(name: "Berth"), in: shell.models)
    #expect(try chooser.likeliest().map(\.coder.location.line) == lines)
  }

  @Test func anotherValueIsSaidAndOneThatDiffersInEveryRunIsNot() throws {
    let scratch = try project()
    let shell = Shell(json: #"{"boat_name": "Wren"}"#, in: scratch)
    let report = shell("models App", "decode Berth")
    #expect(report.status == .ok)
    #expect(report.assumed == ["coder App/Coders.swift:3"])
    #expect(report.asides.assumed.first?.message.hasSuffix(#"makes $.boatName "Wren" instead of null"#) == true)
    #expect(shell("set keys default", "decode Berth").assumed == [])
    #expect(shell("set decoder JSONDecoder.marina", "decode Berth").assumed == [])
    #expect(shell("set decoder default", #"{"boatName": "Wren", "not_read": 1}"#, "decode Berth").assumed == [])
  }

  @Test(arguments: [snake, "dateDecodingStrategy = .iso8601", #"userInfo[.init(rawValue: "a")!] = 1"#])
  func aDecoderThatCannotMatterIsNotCompiled(setUp: String) throws {
    let scratch = try project(setting: setUp)
    let shell = Shell(json: #"{"boatName": "a_b"}"#, in: scratch)
    let report = shell("models App", "decode Berth")
    #expect(report.status == .ok)
    #expect(report.assumed == [])
    #expect(!hasCompiledDecoder(shell))
  }

  @Test func aFailureSaysThatTheAppsDecoderSucceeds() throws {
    let scratch = try project(setting: "dateDecodingStrategy = .iso8601")
    let shell = Shell(json: #"{"at": "2024-01-02T03:04:05Z"}"#, in: scratch)
    let report = shell("models App", "decode Tide")
    #expect(report.status == .dataFault)
    #expect(report.asides.assumed.map { $0.message.hasSuffix("finds no fault") } == [true])
    #expect(shell("{}", "decode Tide").assumed == [])
  }

  @Test func checkAndFixSayItOnce() throws {
    let scratch = try project()
    for (name, key) in [("a", "boatName"), ("b", "boat_name"), ("c", "boat_name")] {
      try scratch.write("\(name).json", text: #"{"\#(key)": "\#(name)"}"#)
    }
    let shell = Shell(in: scratch)
    let report = shell("models App", "check Berth a.json b.json c.json")
    #expect(report.asides.assumed.map { $0.message.hasSuffix("in b.json") } == [true])
    #expect(shell.models.slices.count { !$0.request.expressions.isEmpty } == 1)

    let dated = try project(setting: "dateDecodingStrategy = .iso8601")
    let fixing = Shell(json: #"{"at": 700000000}"#, in: dated)
    #expect(fixing("models App", "fix Tide").assumed == ["coder App/Coders.swift:3"])
  }

  @Test(arguments: [("Berth", 1), ("Tide", 0), ("T", 0)])
  func aDecoderThatNeedsTheAppCountsOnlyIfItIsTheTypes(decoded: String, count: Int) throws {
    let scratch = try Scratch([
      "App/Models.swift": Self.models,
      "App/Client.swift": """
      import Foundation
      func load<T: Decodable>(_: T.Type, _ data: Data, keys: JSONDecoder.KeyDecodingStrategy) throws {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = keys
        _ = try decoder.decode(\(decoded).self, from: data)
      }
      """,
    ])
    let assumed = Shell(json: "{}", in: scratch)("models App", "decode Berth").asides.assumed
    #expect(assumed.map { $0.message.hasSuffix("that only the app has") } == Array(repeating: true, count: count))
  }

  @Test func aDecoderThatNeedsMuchCodeIsNotTried() throws {
    let lines = (0..<3000).map { "  keys.append(\"k\($0)\")" }.joined(separator: "\n")
    let scratch = try project(
      setting: "keyDecodingStrategy = allKeys().isEmpty ? .useDefaultKeys : .convertFromSnakeCase",
      with: "func allKeys() -> [String] {\n  var keys: [String] = []\n\(lines)\n  return keys\n}")
    let shell = Shell(json: "{}", in: scratch)
    let assumed = shell("models App", "decode Berth").asides.assumed
    #expect(assumed.map { $0.message.contains("too much code") } == [true])
    #expect(shell.models.slices.allSatisfy { $0.lineCount < 100 })
  }
}
