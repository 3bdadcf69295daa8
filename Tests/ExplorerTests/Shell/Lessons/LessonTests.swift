import ExplorerResources
import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct LessonTests {
  @Test func allParseAndEachHasAModelToWrite() throws {
    let lessons = try Embedded.lessons.map { try Lesson(parsing: $1, named: $0) }
    #expect(
      lessons.count == 17)
    for lesson in lessons {
      #expect(lesson.tasks.allSatisfy { !$0.wrong.isEmpty && !$0.hint.isEmpty }, "\(lesson.name)")
      #expect(lesson.tasks.contains { $0.kind == .writing && !$0.unseen.isEmpty }, "\(lesson.name)")
      #expect(Report(Array(lesson.ending.prefix(1))).text.hasSuffix("."), "\(lesson.name) does not introduce its code")
    }
  }

  @Test(arguments: 1...17) func solutionsPassAndWrongAnswersDoNot(number: Int) throws {
    let shell = Shell(json: #"{"mine": [1]}"#)
    shell("cd mine", "set keys snake", "learn \(number)")
    for task in Lesson.builtIn[number - 1].tasks {
      for command in task.wrong {
        #expect(shell(command).status != .badRequest && shell.tutor?.task.line == task.line, "\(command)")
      }
      shell("learn again")
      for command in task.solution.dropLast() {
        let report = shell(command)
        #expect(report.status == .ok && shell.tutor?.task.line == task.line, "\(command): \(report.text)")
        #expect(report.asides.tutoring.isEmpty, "\(command)")
      }
      let report = shell(try #require(task.solution.last))
      try #require(report.text.contains("✓ Done."), "\(task.solution): \(report.text)")
    }
    #expect(shell.tutor == nil && !shell("show $").json.contains("mine") && shell("learn leave").status == .ok)
    #expect(shell.prompt == "$.mine> " && shell.workspace.settings.keys == .snake)
  }

  @Test func everyLessonCanBeFinishedWithoutACompilerAndIsThenMarked() throws {
    let scratch = try Scratch()
    let shell = Shell(hasCompiler: false)
    shell.host.environment["HOME"] = scratch.path
    #expect(shell("learn 2", "next", "next", "next", "next", "next").text.contains("5 tasks skipped"))
    #expect(!shell("learn").text.contains("✓") && shell("learn 1", "hint").text.contains("`decode`"))
    for lesson in Lesson.builtIn {
      let reports = lesson.tasks.filter { $0.kind == .plain }.flatMap(\.solution).map(shell.execute)
      try #require(reports.last?.text.contains("Lesson complete\n") == true, "\(lesson.name)")
      shell("next")
    }
    let path = scratch.path + "/.local/state/json-explorer/progress"
    #expect(shell("learn").text.count { $0 == "✓" } == 17)
    #expect(try (FileManager.default.attributesOfItem(atPath: path)[.posixPermissions] as? NSNumber) == 0o600)
  }

  @Test func progressInANewerFormatIsLeftAlone() throws {
    let newer = #"{"format": 2, "finished": []}"#
    let scratch = try Scratch(["json-explorer/progress": newer])
    let shell = Shell(hasCompiler: false)
    shell.host.environment["XDG_STATE_HOME"] = scratch.path
    #expect(
      shell("learn 15", "decode User", "unwrap settings", "decode Settings", "decode Song song").text.contains(
        "was not saved"))
    #expect(try contents(of: scratch.path + "/json-explorer/progress") == newer)
  }

  @Test func stepsOnTheWayPassWithoutRemark() {
    let shell = Shell(hasCompiler: false)
    #expect(shell("learn 5", "next", "decode String").text.contains("Not yet"))
    #expect(["undo", "ls", "currentIndex"].allSatisfy { shell($0).asides.tutoring.isEmpty })
    let steps = [
      "let c = try decoder.container(keyedBy: K.self)", "try c.decode(String.self, forKey: .type)", "decode Int id",
    ]
    #expect(shell("learn 7").status == .ok && steps.allSatisfy { shell($0).asides.tutoring.isEmpty })
    #expect(!shell("learn 4", "next", "decode Double lat").text.contains("Payload"))
  }

  @Test func aLessonOfTheFirstFormatGivesTheDocumentBack() throws {
    let scratch = try Scratch(["l.md": "# T\nsample: user\n## Task\nDo.\ncheck: decoded\nsolution: decode User"])
    #expect(Shell(json: "[7]", in: scratch)("learn ./l.md", "decode User", "show").json == "[7]")
  }

  @Test(arguments: 1...17) func snippetsCompileAndRun(number: Int) throws {
    let source = Lesson.builtIn[number - 1].snippets.filter { !$0.isAppleOnly }.map(\.source).joined(separator: "\n")
    let result = try Scratch(["main.swift": source]).sh(
      "swiftc -swift-version 6 -warnings-as-errors main.swift -o snippet && ./snippet")
    #expect(!source.isEmpty && result.code == 0, "\(result.err)")
  }

  @Test(arguments: [
    ("# T\nsample: user\n## Task\nDo.\nchek: ok", 5), ("# T\nsample: user\n## Task\nDo.\ncheck: value {", 5),
    ("# T\nsample: user\n\n## Task\nDo.\ncheck: ok", 4),
    ("# T\n```json\n{", 2), ("# T\nformat: 4", 2), ("# T\nsample: user\n## Task\nsetup: models x.swift", 4),
  ])
  func aMistakeInATeachersFileIsNamedByItsLine(text: String, line: Int) throws {
    let scratch = try Scratch(["l.md": text])
    #expect(Shell(in: scratch)("learn ./l.md").text.contains("./l.md:\(line): "))
  }

  @Test(arguments: Code.allCases) func everyCodeIsExplainedByAnExampleThatProducesIt(code: Code) throws {
    // Swift 6.0 on Linux takes the empty string for a URL.
    if code == .emptyURL, URL(string: "") != nil { return }
    let explanation = try #require(ExplainPage.all.first { $0.code == code.rawValue })
    #expect(!explanation.remedies.isEmpty && Lesson.builtIn.contains { $0.name == explanation.lesson })
    let server = try LoopbackServer { _ in "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n" }
    let script = explanation.example.joined(separator: "\n").replacing("http://127.0.0.1:8000", with: server.url)
    let result = try Scratch(["script": script]).sh(
      script.hasPrefix("$ ") ? script.dropFirst(2) + " --json" : "json-explorer --json -f script",
      ["JSON_EXPLORER_MODEL_SECONDS": "3"])
    #expect(result.out.contains("\"code\":\"\(code.rawValue)\""), "\(result)")
    server.stop()
  }
}
