import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels
import Foundation

/// Running many commands.
extension Shell {
  /// Runs a script, handing each report to `output`, and returns the exit status. A failure is named by `name` and line.
  package func run(_ source: any LineSource, named name: String, firstLine: Int = 1) -> Status {
    var reader = EntryReader(source)
    var worst = Status.ok
    while !hasQuit {
      let entry: (text: String, line: Int)?
      do { entry = try reader.next() } catch { return .interrupted }
      guard let entry else { break }
      willRun(prompt, entry.text)
      var report = execute(entry.text)
      if report.exitStatus != .ok {
        report.invocation.origin = SourceLocation(file: name, line: entry.line + firstLine - 1)
      }
      output(report)
      if activity.isInterrupted { return .interrupted }
      worst = max(worst, report.exitStatus)
      if worst != .ok, !keepsGoing { break }
    }
    return worst
  }

  package func runScript(at name: String) -> Status {
    do {
      return try source(name)
    } catch {
      var report = reporting { throw error }
      report.invocation.command = "source " + Word.spelling(of: name)
      output(report)
      return report.status
    }
  }

  package func source(_ name: String) throws -> Status {
    let path = filePath(name)
    let identity = Files.resolved(path)
    guard !scripts.contains(where: { Files.resolved($0) == identity && identity != nil }), scripts.count < 64 else {
      throw RequestError("\(name) runs itself", hint: "a script cannot `source` one that is already running")
    }
    let text = try TextEncoding.text(of: ByteBuffer(contentsOf: path, activity: activity), named: name)
    scripts.append(path)
    defer { scripts.removeLast() }
    return run(TextLines(text), named: name)
  }

  /// Runs the `load` or `models` that a command-line argument stands for.
  package func runArgument(_ command: String, _ names: [String], isQuiet: Bool) -> Status {
    var report = execute(([command] + names.map(Word.spelling(of:))).joined(separator: " "))
    // In a script, an ordinary file or model needs no announcement.
    if isQuiet, report.asides.areRoutine, !presentation.isJSON { report.asides.remarks = [] }
    output(report)
    return report.exitStatus
  }
}

extension Shell {
  /// The text of a script that was saved in any Unicode encoding, without its byte order mark.
  package static func scriptText(of data: Data) throws -> String {
    try TextEncoding.text(of: ByteBuffer(data), named: "the script")
  }
}
