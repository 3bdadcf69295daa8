import ExplorerCore
import ExplorerEngine
import ExplorerModels
import ExplorerShell
import Foundation

/// Prints reports, through the pager when they were asked for whole.
final class Console {
  private let options: LaunchOptions
  private let environment: [String: String]
  private let activity: Activity
  let progress: ProgressLine = ProgressLine()
  /// Whether a person is at the prompt. A script gets no pager.
  var isInteractive: Bool = false
  /// Called when output has been lost.
  var onClosedOutput: (Int32) -> Void = { exit($0) }

  init(_ options: LaunchOptions, environment: [String: String], activity: Activity) {
    self.options = options
    self.environment = environment
    self.activity = activity
  }

  var presentation: Presentation {
    let isAllowed =
      environment["NO_COLOR", default: ""].isEmpty && environment["TERM"] != "dumb" && (isInteractive || options.goesOn)
    let colours = { (descriptor: Int32) in
      !self.options.isJSON
        && (self.options.colour == "always" || (self.options.colour == "auto" && isAllowed && isatty(descriptor) == 1))
    }
    var presentation = Presentation()
    presentation.isJSON = options.isJSON
    presentation.coloursResults = colours(STDOUT_FILENO)
    presentation.coloursErrors = colours(STDERR_FILENO)
    presentation.width = options.isJSON ? nil : Terminal.size(of: STDOUT_FILENO)?.columns
    presentation.height = Terminal.size(of: STDOUT_FILENO)?.rows
    return presentation
  }

  private lazy var buildOutput: BuildOutput? = options.format.map { format in
    BuildOutput(format, environment: environment) { [unowned self] stream, text in write(stream, Array(text.utf8)) }
  }

  /// Ends the output, with some last remarks. A program that reads JSON expects an object only for a command.
  func finish(remarks: [String]) {
    progress.stop()
    let text = remarks.map(\.printable).joined(separator: "\n")
    guard let buildOutput else { return text.isEmpty ? () : write(.errors, Array((text + "\n").utf8)) }
    self.buildOutput = nil
    buildOutput.show(text)
    buildOutput.finish()
  }

  /// `scripts` are those that are running.
  func show(_ report: Report, scripts: [String] = []) {
    if let buildOutput { return buildOutput.show(report, scripts: scripts) }
    guard isInteractive, report.showsEverything, !options.isJSON, let rows = Terminal.size(of: STDOUT_FILENO)?.rows
    else {
      report.render(presentation, activity: activity, to: write)
      return progress.stop()
    }
    var text: [UInt8] = []
    report.render(presentation, activity: activity) { text += $1 }
    progress.stop()
    if activity.isInterrupted || (text.count { $0 == 0x0A } >= rows - 1 && page(text)) { return }
    write(.results, text)
  }

  /// Returns false if there is no pager that works.
  private func page(_ text: [UInt8]) -> Bool {
    let pager = environment["PAGER"] ?? "less"
    guard !pager.trimmed.isEmpty else { return false }
    var ending: ChildProcess.Ending?
    Terminal.withOriginalSettings {
      ending = try? ChildProcess.feed(
        String(decoding: text, as: UTF8.self), to: ["/bin/sh", "-c", pager],
        environment: ["LESS": "FRX"].merging(environment) { $1 }, usesTerminal: true)
    }
    return ending != nil && ending != .exited(127)
  }

  func echo(prompt: String, command: String) {
    guard options.echoes, !options.isJSON else { return }
    let lines = RedactedLine(command, environment: environment).text.lines.map(\.printable).joined(separator: "\n")
    if let buildOutput { return buildOutput.show(prompt + lines) }
    write(
      .results,
      Array((presentation.coloursResults ? "\u{1B}[1m\(prompt)\(lines)\u{1B}[0m\n" : "\(prompt)\(lines)\n").utf8))
  }

  func write(_ stream: ExplorerCore.OutputStream, _ bytes: [UInt8]) {
    progress.stop()
    guard !bytes.withUnsafeBytes({ Files.write($0, to: stream == .results ? STDOUT_FILENO : STDERR_FILENO) }),
      stream == .results
    else { return }
    // The reader of a pipe has seen enough, as `head` does. The work goes on unseen, so that the exit code is true.
    guard errno != EPIPE else { return }
    Files.write("error: \(RequestError.system("cannot write the output").message)\n", to: STDERR_FILENO)
    onClosedOutput(Status.badRequest.rawValue)
  }
}
