import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments

/// One command's report from the real program, as JSON.
struct Reply: CustomStringConvertible {
  let tree: JSONTree
  let description: String

  init(_ text: String) throws {
    let document = try Document(source: SourceText(name: "", buffer: ByteBuffer(text)), recipe: Document.Recipe())
    tree = JSONTree(document.root, in: document)
    description = text
  }

  subscript(key: String) -> JSONTree? { tree[[.key(key)]] }

  /// For each item of a list, some of its fields.
  func rows(_ list: String, _ fields: String...) -> [String] {
    (self[list]?.elements ?? []).map { item in
      fields.compactMap { item[$0.split(separator: ".").map { .key(String($0)) }]?.plain }.joined(separator: " ")
    }
  }

  func sentences(_ list: String) -> String { (self[list]?.elements ?? []).map(\.plain).joined(separator: "\n") }
}

extension JSONTree {
  var plain: String { string ?? ((try? document()).map { $0.printed($0.root) } ?? "") }
}

extension Scratch {
  /// Runs commands, and gives the report of each.
  func replies(_ arguments: String, _ commands: [String]) throws -> (replies: [Reply], code: Int32) {
    try write(".script", text: commands.joined(separator: "\n"))
    let run = try sh("json-explorer \(arguments) --json --keep-going -f .script")
    return (try run.out.trimmed.lines.suffix(commands.count).map(Reply.init), run.code)
  }

  func reply(_ arguments: String, _ commands: String...) throws -> (reply: Reply, code: Int32) {
    let (replies, code) = try replies(arguments, commands)
    return (try #require(replies.last), code)
  }

  /// Has swiftc build some files whole, with statements for a main file, and gives the lines that they print.
  func output(building files: String, _ statements: String) throws -> [String] {
    try write(".whole/main.swift", text: "import Foundation\n" + statements)
    let run = try sh(
      "swiftc -module-cache-path \"$XDG_CACHE_HOME/modules\" -module-name Whole \(files) .whole/main.swift -o .whole/run && .whole/run"
    )
    try #require(run.code == 0, "\(run.err)")
    return run.out.trimmed.lines
  }

  /// Runs Python with a module that `make test` installs for the system's own interpreter.
  func python(with module: String, _ program: String) throws -> [String] {
    try write(".judge.py", text: program)
    let run = try sh(
      "for p in /usr/bin/python3 python3; do $p -c 'import \(module)' 2>/dev/null && break; done; $p .judge.py")
    try #require(run.code == 0, "\(run.err)")
    return run.out.trimmed.isEmpty ? [] : run.out.trimmed.lines
  }
}
