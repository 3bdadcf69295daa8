import Testing

@testable import ExplorerCore

/// A patch uses the app's decoder, and gives it a strategy however it is made.
@Suite struct OwnDecoderTests {
  static let decoders = [
    ("API.decoder", "enum API {\n  static let decoder = JSONDecoder()\n}"),
    (
      "API.decoder",
      "enum API {\n  static var decoder: JSONDecoder {\n    let json = JSONDecoder()\n    json.dateDecodingStrategy = .secondsSince1970\n    return json\n  }\n}"
    ),
    (
      "Own()",
      "final class Own: JSONDecoder, @unchecked Sendable {\n  override init() {\n    super.init()\n  }\n}\nenum API {}"
    ),
    (
      "Own()",
      """
      final class Own: JSONDecoder, @unchecked Sendable {
        override init() {
          super.init()
          dateDecodingStrategy = .secondsSince1970
        }
      }
      """
    ),
    (
      #"API(token: "a.b(").decoder"#,
      """
      struct Other { let decoder = JSONDecoder() }
      struct API {
        let token: String
        var decoder: JSONDecoder {
          let json = JSONDecoder()
          json.dateDecodingStrategy = .secondsSince1970
          return json
        }
      }
      """
    ),
    (
      "API.shared.decoder",
      """
      final class API: @unchecked Sendable {
        static let shared = API()
        let decoder: JSONDecoder
        init() {
          decoder = JSONDecoder()
          decoder.dateDecodingStrategy = .secondsSince1970
        }
      }
      """
    ),
    (
      "API().makeDecoder()",
      """
      protocol Client {}
      extension Client {
        func makeDecoder() -> JSONDecoder {
          let decoder = JSONDecoder()
          return decoder
        }
      }
      struct API: Client {}
      """
    ),
  ]

  @Test(arguments: decoders) func strategiesGoIntoTheAppsOwnDecoder(decoder: String, source: String) throws {
    let files = [
      "API.swift": "import Foundation\n\(source)\n",
      "Tide.swift": "import Foundation\nstruct Tide: Codable { let highAt: Date; let seaState: Int }\n",
      "new.json": #"{"high_at": "2025-03-08T09:00:00Z", "sea_state": 2}"#,
    ]
    let run = try FixRun(files, "set decoder " + decoder, "fix Tide")
    #expect(run.reply.settings.isEmpty && Set(run.reply.edits.map(\.file)) == ["API.swift"])
    // A format that the decoder had must still be read.
    #expect(run.reply.patch.contains("timeIntervalSince1970") == source.contains("secondsSince1970"))
    #expect(
      try run.output(of: #"print(try decoded(Tide.self, "new.json", with: \#(decoder)))"#) == [
        #"{"highAt":"2025-03-08T09:00:00Z","seaState":2}"#
      ])
  }

  @Test(arguments: [
    "extension Array where Element: Decodable { static var json: JSONDecoder { SET_UP } }",
    "struct Request<Reply> { static var json: JSONDecoder { SET_UP } }",
    "struct Request<Reply> {}\nextension Request where Reply == Kiln { static var json: JSONDecoder { SET_UP } }",
  ])
  func aGenericTypesDecoderIsNotNamedWithoutItsArguments(owner: String) throws {
    let setUp = "let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own"
    let files = [
      "Coders.swift": "import Foundation\n" + owner.replacing("SET_UP", with: setUp) + "\n",
      "Kiln.swift": "struct Kiln: Codable { let heat: Int; let lastFired: String }\n",
      "new.json": #"{"heat": null, "last_fired": "May"}"#,
    ]
    #expect(try FixRun(files, "fix Kiln").remedies == ["Kiln.heat make-optional"])
  }

  @Test func theProjectsDecoderIsFoundBeforeAModelIsChangedForWantOfIt() throws {
    let decoder = """
      import Foundation
      func makeDecoder() -> JSONDecoder {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return decoder
      }
      """
    let files = [
      "Coders.swift": decoder, "Kiln.swift": "struct Kiln: Codable { let heat: Int; let lastFired: String? }\n",
      "new.json": #"{"heat": null, "last_fired": "May"}"#,
    ]
    let run = try FixRun(files, "fix Kiln")
    #expect(run.remedies == ["Kiln.heat make-optional"] && run.reply.settings == ["set decoder makeDecoder()"])
  }
}
