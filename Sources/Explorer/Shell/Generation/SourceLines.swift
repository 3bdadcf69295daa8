import ExplorerCore

/// Lines of Swift with their indentation.
struct SourceLines {
  private(set) var lines: [String] = []
  private var depth: Int = 0

  var text: String { lines.joined(separator: "\n") + "\n" }

  mutating func add(_ text: String) {
    lines += text.split(separator: "\n", omittingEmptySubsequences: false).map {
      $0.isEmpty ? "" : String(repeating: "    ", count: depth) + $0
    }
  }

  /// Separates what follows from what came before, unless that opened a block.
  mutating func gap() {
    if let last = lines.last, !last.isEmpty, !last.hasSuffix("{") { lines.append("") }
  }

  mutating func block(_ header: String, _ body: (inout SourceLines) -> Void) {
    gap()
    attachedBlock(header, body)
  }

  /// A block right under the line before it, such as its comment.
  mutating func attachedBlock(_ header: String, _ body: (inout SourceLines) -> Void) {
    add(header + " {")
    depth += 1
    body(&self)
    depth -= 1
    if lines.last?.hasSuffix(" {") == true { lines[lines.count - 1] += "}" } else { add("}") }
  }

  /// A `CodingKey` enum, with raw values only where a case's name is not its key.
  mutating func keyEnum(_ header: String, cases: [(name: String, key: String)]) {
    block("\(header): \(cases.isEmpty ? "" : "String, ")CodingKey") { lines in
      for (name, key) in cases {
        lines.add(
          "case \(SwiftName.escaped(name))" + (name.utf8.elementsEqual(key.utf8) ? "" : " = \(key.swiftLiteral)"))
      }
    }
  }
}
