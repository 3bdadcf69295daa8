import Testing

@testable import ExplorerCore

@Suite struct WiderEffectTests {
  @Test(arguments: [("", false), (#" = "none""#, true)])
  func aWrappersOverloadGivesNoPropertyAnothersDefault(initial: String, isPatched: Bool) throws {
    let models = """
      @propertyWrapper struct Trimmed: Decodable {
        var wrappedValue: String
        init(wrappedValue: String) { self.wrappedValue = wrappedValue }
        init(from decoder: any Decoder) throws { wrappedValue = try String(from: decoder) }
      }
      struct User: Decodable { let id: Int; @Trimmed var name = "none" }
      struct Login: Decodable { @Trimmed var token: String\(initial) }

      """
    let run = try FixRun(["Models.swift": models, "new.json": #"{"id": 1}"#], "fix User")
    #expect(run.reply.patch.isEmpty != isPatched)
    #expect((run.notes + run.reasons.joined()).contains("Login.token"))
  }

  @Test(arguments: ["Flag.self", "type(of: Flag())"]) func aWrappersOverloadTakesOverNoCallThatIsWrittenByHand(
    type: String
  ) throws {
    let models = """
      @propertyWrapper struct Flag: Decodable {
        var wrappedValue = false
        init() {}
        init(from decoder: any Decoder) throws { wrappedValue = try Bool(from: decoder) }
      }
      struct User: Decodable { let id: Int; @Flag var isNew: Bool }
      func isOn<Key>(_ all: KeyedDecodingContainer<Key>, _ key: Key) -> Bool { (try? all.decode(\(type), forKey: key))?.wrappedValue ?? true }

      """
    let run = try FixRun(["Models.swift": models, "new.json": #"{"id": 1}"#], "fix User")
    #expect(run.reasons.joined().contains("would change the call at"))
  }

  @Test(arguments: [
    (#"let query = "step=in_progress""#, true),
    (#"func text(_ job: Job) -> String { "icon_\(job.step.rawValue)" }"#, true),
    (
      #"struct Prefs: Codable { let step: Step }; func save(_ prefs: Prefs) throws { UserDefaults.standard.set(try JSONEncoder().encode(prefs), forKey: "p") }"#,
      true
    ),
    ("let first = Step.inProgress", false),
  ]) func aRawValueThatOtherCodeMayNeedIsKept(use: String, isKept: Bool) throws {
    let files = [
      "Task.swift":
        #"enum Step: String, Codable { case inProgress = "in_progress", done }; struct Job: Codable { let step: Step }"#,
      "Use.swift": "import Foundation\n" + use, "new.json": #"{"step": "IN_PROGRESS"}"#,
    ]
    let run = try FixRun(files, "fix Job")
    #expect(run.reply.proved)
    #expect(try run.output(of: #"print(Step(rawValue: "in_progress") != nil)"#) == ["\(isKept)"])
  }

  @Test(arguments: [("shipped", "shiped", true), ("shipped", "shippeds", false), ("sent", "shiped", false)])
  func aRawValueIsCorrectedOnlyToItsCasesName(name: String, raw: String, isCorrected: Bool) throws {
    let models =
      #"enum Step: String, Decodable { case open, \#(name) = "\#(raw)" }; struct Job: Decodable { let step: Step }"#
    let run = try FixRun(["Job.swift": models + "\n", "new.json": #"{"step": "shipped"}"#], "fix Job")
    #expect(try run.output(of: #"print(Step(rawValue: "shipped") == .\#(name))"#) == ["\(isCorrected)"])
  }
}
