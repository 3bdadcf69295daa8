import ExplorerCore
import ExplorerResources

/// What `explain` says about one code.
struct ExplainPage {
  let code: String
  var text: String = ""
  /// Commands for the prompt or, after `$ `, for the system's shell. A test checks that they produce the code.
  var example: [String] = []
  var remedies: [String] = []
  var lesson: String = ""

  static let all: [ExplainPage] = {
    var all: [ExplainPage] = []
    for line in Embedded.explanations["codes", default: ""].lines where !line.isEmpty {
      if line.hasPrefix("## ") { all.append(ExplainPage(code: String(line.dropFirst(3)))) }
      guard !line.hasPrefix("#"), var last = all.popLast() else { continue }
      switch line.prefix(2) {
      case "> ": last.example.append(String(line.dropFirst(2)))
      case "$ ": last.example.append(line)
      case "- ": last.remedies.append(String(line.dropFirst(2)))
      case _ where line.hasPrefix("lesson: "): last.lesson = String(line.dropFirst(8))
      default: last.text = (last.text + " " + line).trimmed
      }
      all.append(last)
    }
    return all
  }()

  var report: Report {
    let lessons = Lesson.builtIn
    let pointer = lessons.firstIndex { $0.name == lesson }.map { "`learn \($0 + 1)`: \(lessons[$0].title)" } ?? ""
    let blocks: [Block] =
      [.text(code, .heading), .prose(text), .blank, .text("Smallest example", .heading)]
      + example.map { .line(Span($0, .code), isIndented: true) }
      + [.blank, .text("Ways to mend it", .heading)] + remedies.map(Block.item) + [.blank, .prose(pointer)]
    return Report(
      blocks,
      value: .fields([
        "code": .string(code), "text": .string(text), "example": .strings(example), "remedies": .strings(remedies),
        "lesson": .string(lesson),
      ]))
  }
}
