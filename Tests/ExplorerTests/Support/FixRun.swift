import Foundation
import Testing

@testable import ExplorerCore

/// One run of `fix` by the real program, in a folder of its own.
struct FixRun {
  struct Reply: Decodable {
    struct Edit: Decodable {
      let file: String
      let line: Int
      let property: String
      let remedy: String
    }

    struct Left: Decodable {
      let source: String
      let code: String
      let reason: String
    }

    struct Use: Decodable {
      let file: String
      let line: Int
      let cause: String
    }

    struct Assumed: Decodable {
      let file: String?
      let line: Int?
    }

    let proved: Bool
    let assumed: [Assumed]?
    let fixtures: [String]
    let unchecked: [String]?
    let patch: String
    let settings: [String]
    let edits: [Edit]
    let uses: [Use]
    let written: [String]
    let notes: [String]
    let faults: [Left]?
    let warnings: [Left]?
  }

  static let order = "import Foundation\nstruct Order: Codable { let id: Int; let title: String; let qty: Int }\n"

  let scratch: Scratch
  let reply: Reply
  let code: Int32

  /// The models are the folder, and the document is `new.json`. The last command is the `fix`.
  init(_ files: [String: String], _ commands: String...) throws {
    scratch = try Scratch(files)
    try scratch.write("script", text: commands.joined(separator: "\n"))
    let run = try scratch.sh("json-explorer new.json -m . --json -f script")
    code = run.code
    let last = try #require(run.out.trimmed.lines.last)
    reply = try #require(try? JSONDecoder().decode(Reply.self, from: Data(last.utf8)), "\(run)")
    #expect(notes.contains("Proved") == reply.proved, "\(notes)")
  }

  var remedies: [String] { reply.edits.map { "\($0.property) \($0.remedy)" } }
  var addedLines: [String] {
    reply.patch.lines.filter { $0.hasPrefix("+") && !$0.hasPrefix("+++") }.map { String($0.dropFirst()) }
  }
  var uses: [String] { reply.uses.map { "\($0.file):\($0.line)" } }
  var notes: String { reply.notes.joined(separator: "\n") }
  var reasons: [String] { (reply.faults ?? []).map(\.reason) }

  /// Has git apply the patch, and swiftc build the result with some statements. `decoded` gives what JSONDecoder makes
  /// of a file, encoded again.
  func output(of statements: String) throws -> [String] {
    try scratch.write("fix.patch", text: reply.patch)
    let program = """
      import Foundation
      func decoded<T: Codable>(_ type: T.Type, _ name: String, with decoder: JSONDecoder = JSONDecoder()) throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        encoder.dateEncodingStrategy = .iso8601
        let value = try decoder.decode(type, from: Data(contentsOf: URL(fileURLWithPath: name)))
        return String(decoding: try encoder.encode(value), as: UTF8.self)
      }
      \(statements)
      """
    try scratch.write(".check/main.swift", text: program)
    let run = try scratch.sh(
      "git apply fix.patch && swiftc -warnings-as-errors -module-cache-path \"$XDG_CACHE_HOME/modules\" "
        + "-module-name Patched *.swift .check/main.swift -o .check/run && .check/run")
    try #require(run.code == 0, "\(run.err)\n\(reply.patch)")
    return run.out.trimmed.lines
  }
}
