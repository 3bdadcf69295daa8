import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct LiteralFileTests {
  private static let source = ##"""
    // "{\"in\": \"a comment\"}"
    let escaped = "{\"name\": \"Zo\u{EB} \\\"Z\\\"\",\n\"litres\": \"2\"}"
    let raw = #"{"name": "a\nb\#u{21}", "litres": true}"#
    func make() {
      let indented = """
        {
          "name": "one \
        two",
          "litres": null
        }
        """
      print("[Network] failed", "{name}", "42", "[1, 2]", "[3]")
      let joined = "{\"name\": \"c\"," +
        "\"litres\": []}"
      let open = "{\"name\": \"\(name)\"}"
      let broken = #"{"name": "d" "litres": 1}"#
    }
    """##

  private func shell(_ text: String = source) throws -> (Shell, Scratch) {
    let scratch = try Scratch([
      "K.swift": text, "Kettle.swift": "struct Kettle: Decodable { let name: String; let litres: Double }",
    ])
    return (Shell(in: scratch), scratch)
  }

  @Test func eachValueIsTheCompilers() throws {
    let (shell, scratch) = try shell()
    let names = ["escaped": 2, "raw": 3, "indented": 5, "joined": 13].sorted { $0.value < $1.value }
    let body = Self.source.lines.filter { !$0.contains("print") && !$0.contains("let open") }
      .filter { $0 != "func make() {" && $0 != "}" }
    try scratch.write("main.swift", text: (body + names.map { "print(\($0.key))" }).joined(separator: "\n"))
    let printed = try scratch.sh("swiftc -suppress-warnings main.swift -o main && ./main").out
    let ours = try names.map { _, line in
      #expect(shell("load K.swift:\(line)").status == .ok)
      let buffer = try shell.current.document.source.buffer
      return buffer.text(0..<buffer.count) + "\n"
    }
    #expect(ours.joined() == printed)
  }

  @Test(arguments: ["\n", "\r\n"])
  func aFaultPointsAtTheSwift(lineEnding: String) throws {
    let (shell, scratch) = try shell(Self.source.replacing("\n", with: lineEnding))
    defer { withExtendedLifetime(scratch) {} }
    shell("models Kettle.swift")
    for (line, place) in [(2, "2:64"), (3, "3:47"), (7, "9:17"), (13, "14:18")] {
      let text = shell("load K.swift:\(line)", "decode Kettle").text
      #expect(text.hasPrefix("K.swift:\(place): error"), "\(text)")
    }
    #expect(shell("load K.swift:3", "decode Kettle").text.contains(#"| let raw = #"{"name""#))
    #expect(shell("load K.swift:16").text.hasPrefix("K.swift:16:31: error"))
    let checked = shell("check Kettle K.swift:2 K.swift:3 K.swift:9")
    #expect(checked.outcome.faults.map(\.position.line) == [2, 3, 9])
  }

  @Test func aFileListsItsLiterals() throws {
    let (shell, scratch) = try shell()
    defer { withExtendedLifetime(scratch) {} }
    #expect(shell("[7]", "load K.swift").status == .ok)
    let names = shell.workspace.literalFile?.literals.map(\.name)
    #expect(names == ["2", "3", "5", "12", "12:55", "13", "15", "16"].map { "K.swift:" + $0 })
    #expect(shell("responses").text.lines.count == 8)
    #expect(shell("decode Int").error?.details.count == 8)
    #expect(shell("responses 5", "show").json == "[3]")
    #expect(shell("undo", "undo", "show").json == "[7]")
    #expect(shell("load K.swift:12", "show").json == "[1,2]")
    #expect(shell("load K.swift:12:55", "show").json == "[3]")
    #expect(shell("check [Int] K.swift").batch?.verdicts.count { $0.status == .ok } == 2)
  }

  @Test func whatCannotBeOpenedSaysWhy() throws {
    let (shell, scratch) = try shell()
    defer { withExtendedLifetime(scratch) {} }
    #expect(shell("[7]", "load K.swift:15").error?.message.hasSuffix(#"the value of \(name)"#) == true)
    #expect(shell("load K.swift:1").error?.hint == "the nearest JSON is at `K.swift:2`")
    #expect(shell("load Kettle.swift").status == .badRequest)
    #expect(shell("load Absent.swift:3").status == .badRequest)
    #expect(shell("show").json == "[7]")
  }

  @Test func aFileThatOnlyHasSuchANameIsStillLoaded() throws {
    let scratch = try Scratch(["a.swift": " [1]", "a.swift:1": "[2]", "One.swift": #"let a = "[3]""#])
    let shell = Shell(in: scratch)
    #expect(shell("load a.swift", "show").json == "[1]")
    #expect(shell("load a.swift:1", "show").json == "[2]")
    #expect(shell("load One.swift", "show").json == "[3]")
    try scratch.write("One.swift", text: #"let a = "[4]""#)
    #expect(shell("reload", "show").json == "[4]")
  }
}
