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

  @Test(arguments: [("in_progress", true), ("done", false)])
  func aRawValueThatOtherCodeHasIsKept(used: String, isKept: Bool) throws {
    let files = [
      "Task.swift":
        #"enum Step: String, Codable { case inProgress = "in_progress", done }; struct Job: Codable { let step: Step }"#,
      "Use.swift": #"let step = Step(rawValue: "\#(used)")"#, "new.json": #"{"step": "IN_PROGRESS"}"#,
    ]
    let run = try FixRun(files, "fix Job")
    #expect(run.reply.proved)
    #expect(try run.output(of: #"print(Step(rawValue: "in_progress") != nil)"#) == ["\(isKept)"])
  }
}
