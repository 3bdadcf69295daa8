import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct LessonTests {
  @Test func allFifteenParseAndHaveTwoToFiveTasks() throws {
    let lessons = try Embedded.lessons.map { try Lesson(parsing: $1, named: $0) }
    #expect(
      lessons.count == 15
        && lessons.allSatisfy {
          (2...5).contains($0.tasks.count) && $0.tasks.allSatisfy { !$0.wrong.isEmpty && !$0.hint.isEmpty }
        })
  }

  @Test(arguments: 1...15) func solutionsPassAndWrongAnswersDoNot(number: Int) throws {
    let shell = Shell(json: #"{"mine": [1]}"#)
    shell("cd mine", "set keys snake", "learn \(number)")
    for task in Lesson.builtIn[number - 1].tasks {
      for command in task.wrong {
        #expect(shell(command).status != .badRequest && shell.tutor?.task.line == task.line, "\(command)")
      }
      shell("learn again")
      for command in task.solution.dropLast() {
        #expect(shell(command).status == .ok && shell.tutor?.task.line == task.line, "\(command)")
      }
      let report = shell(try #require(task.solution.last))
      try #require(report.text.contains("✓ Done."), "\(task.solution): \(report.text)")
    }
    #expect(shell.tutor == nil && shell.prompt == "$.mine> " && shell.workspace.settings.keys == .snake)
  }

  @Test(arguments: 1...15) func snippetsCompileAndRun(number: Int) throws {
    let source = Lesson.builtIn[number - 1].snippets.filter { !$0.isAppleOnly }.map(\.source).joined(separator: "\n")
    let result = try Scratch(["main.swift": source]).sh(
      "swiftc -swift-version 6 -warnings-as-errors main.swift -o snippet && ./snippet")
    #expect(!source.isEmpty && result.code == 0, "\(result.err)")
  }

  @Test(arguments: [
    ("# T\nsample: user\n## Task\nDo.\nchek: ok", 5), ("# T\nsample: user\n## Task\nDo.\ncheck: value {", 5),
    ("# T\nsample: user\n\n## Task\nDo.\ncheck: ok", 4),
    ("# T\n```json\n{", 2), ("# T\nformat: 2", 2), ("# T\nsample: user\n## Task\nsetup: models x.swift", 4),
  ])
  func aMistakeInATeachersFileIsNamedByItsLine(text: String, line: Int) throws {
    let scratch = try Scratch(["l.md": text])
    #expect(Shell(in: scratch)("learn ./l.md").text.contains("./l.md:\(line): "))
  }

  @Test(arguments: Code.allCases) func everyCodeIsExplainedByAnExampleThatProducesIt(code: Code) throws {
    // Swift 6.0 on Linux takes the empty string for a URL.
    if code == .emptyURL, URL(string: "") != nil { return }
    let explanation = try #require(Explanation.all.first { $0.code == code.rawValue })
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
