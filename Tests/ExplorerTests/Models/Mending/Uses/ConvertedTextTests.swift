import Testing

@testable import ExplorerCore

/// A Boolean or a number that is read as text, in a project that looks for certain texts.
@Suite struct ConvertedTextTests {
  @Test(arguments: [
    (#"lamp.state == "1""#, "true", false), (#""Y" != lamp.state"#, "true", false),
    (#"["1", "Y"].contains(lamp.state)"#, "true", false), ("Int(lamp.state) == 1", "true", false),
    (#"let own = lamp.state.lowercased(); return own == "on""#, "true", false),
    (#"switch lamp.state { case "on": true; default: false }"#, "true", false),
    (#"lamp.state.lowercased() == "true""#, "1", false), (#"lamp.state == "007""#, "7", false),
    (#"let yes = "1"; return lamp.state == yes"#, "true", false), ("lamp.state.count == 1", "true", false),
    (#"lamp.state == "1.0""#, "1.0", false), (#""\(lamp.state)!".isEmpty"#, "true", true),
    (#"lamp.state == "true""#, "true", true), (#"lamp.state == "1""#, "1", true),
    (#"lamp.state != "" && lamp.name == "hall""#, "true", true), ("Int(lamp.state) == 1", "1", true),
  ])
  func textThatIsComparedWithAnotherIsNotProved(test: String, value: String, isProved: Bool) throws {
    let files = [
      "Lamp.swift": "struct Lamp: Decodable { let name: String; let state: String }\n",
      "Use.swift": "func isOn(_ lamp: Lamp) -> Bool { \(test) }\n", "new.json": #"{"name": "a", "state": \#(value)}"#,
    ]
    let run = try FixRun(files, "fix Lamp --keep-types")
    #expect(run.reply.proved == isProved, "\(run.notes)")
    #expect((run.reply.unchecked ?? []).contains { $0.contains("may not expect") } != isProved)
  }

  @Test(arguments: [("true", false), ("1", true)])
  func anInitializerMayCompareWhatItReads(text: String, isProved: Bool) throws {
    let models = """
      struct Lamp: Decodable {
        let isOn: Bool
        enum Keys: CodingKey { case state }
        init(from decoder: any Decoder) throws {
          let keys = try decoder.container(keyedBy: Keys.self)
          isOn = try keys.decode(String.self, forKey: .state) == "\(text)"
        }
      }

      """
    let run = try FixRun(["Lamp.swift": models, "new.json": #"{"state": 1}"#], "fix Lamp --keep-types")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }
}
