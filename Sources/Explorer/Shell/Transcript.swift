import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels

/// What was typed, kept so that `save` can write a script that replays.
struct Transcript {
  private struct Line {
    let text: String
    let files: [(range: Range<Int>, path: String)]
    let hasFailed: Bool
  }

  private var lines: [Line] = []

  var count: Int { lines.count }

  /// Mistyped and interrupted commands changed nothing, and are not kept.
  mutating func record(_ text: String, files: [(range: Range<Int>, path: String)], status: Status) {
    if status <= .dataFault { lines.append(Line(text: text, files: files, hasFailed: status == .dataFault)) }
  }

  /// A script's file names are relative to the script, so they are rewritten for the folder that it goes in.
  func script(in folder: String, environment: [String: String]) -> String {
    lines.map { line in
      var scalars = Array(line.text.unicodeScalars)
      for (range, path) in line.files.sorted(by: { $0.range.lowerBound > $1.range.lowerBound }) {
        let whole = (Files.resolved(Files.folder(of: path)) ?? Files.folder(of: path)) + "/" + Files.name(of: path)
        let name = whole.hasPrefix(folder + "/") ? String(whole.dropFirst(folder.count + 1)) : whole
        scalars.replaceSubrange(range, with: Word.spelling(of: name).unicodeScalars)
      }
      let redacted = RedactedLine(String(String.UnicodeScalarView(scalars)), environment: environment)
      guard redacted.isWhole else { return "# A line that may hold a secret was left out.\n" }
      return (redacted.isMasked ? "# The secrets in the next entry are made up.\n" : "")
        + (line.hasFailed ? "try? " : "") + redacted.text + "\n"
    }.joined()
  }
}
