import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct DocumentationTests {
  @Test func generatedFilesAreFresh() throws {
    #expect(try contents(of: projectFolder + "/docs/commands.md") == Manual.reference, "run `make docs`")
    let files = ["templates": "Resources/EmbeddedTemplates", "lessons": "Resources/Embedded"]
    let checks = files.map { "Scripts/embed \($0) | cmp - Sources/Explorer/\($1).swift" }
    let embedded = try Scratch().sh("(cd '\(projectFolder)' && \(checks.joined(separator: " && ")))")
    #expect(embedded.code == 0, "run `make embed`")
  }

  /// A `console` block is a transcript: what follows each prompt is typed, and the rest must be what comes back.
  @Test(arguments: [
    "README.md", "docs/exploring.md", "docs/diagnosis.md", "docs/models.md", "docs/generating.md", "docs/checking.md",
    "docs/questions.md", "docs/playground.md", "docs/surveying.md", "docs/encoding.md", "docs/changing.md",
    "docs/specifications.md",
  ])
  func transcriptsReplay(page: String) throws {
    let blocks = try contents(of: "\(projectFolder)/\(page)").components(separatedBy: "```console\n").dropFirst().map {
      $0.components(separatedBy: "\n```")[0]
    }
    #expect(!blocks.isEmpty)
    for block in blocks {
      let shell = Shell()
      var seen: [String] = []
      for line in block.lines where line.hasPrefix(shell.prompt) {
        let text = shell(String(line.dropFirst(shell.prompt.count))).text
        seen += [line] + (text.isEmpty ? [] : text.lines)
      }
      #expect(seen == block.lines)
    }
  }

  @Test func theExampleLessonCanBePlayed() throws {
    let lesson = try contents(of: projectFolder + "/docs/lessons.md").components(separatedBy: "````\n")[1]
    let scratch = try Scratch(["l.md": lesson])
    #expect(Shell(in: scratch)("learn ./l.md", "decode String price").text.contains("Lesson complete"))
  }

  /// The seeds of `make fuzz`, and every input that it has crashed a parser with.
  @Test(arguments: Files.entries(in: projectFolder + "/Tests/FuzzInputs")) func fuzzedInputsParse(name: String) throws {
    let parser = try #require(Parsers(rawValue: String(name.prefix { $0 != "-" })))
    parser.parse(try #require(FileManager.default.contents(atPath: "\(projectFolder)/Tests/FuzzInputs/\(name)")))
  }
}
