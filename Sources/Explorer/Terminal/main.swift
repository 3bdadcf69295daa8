import ExplorerCore
import ExplorerEngine
import ExplorerModels
import ExplorerShell
import Foundation

if CommandLine.arguments.dropFirst().first == WorkerProcess.flag { WorkerProcess.serve() }

do {
  let options = try LaunchOptions(Array(CommandLine.arguments.dropFirst()))
  if let text = options.information {
    Terminal.ignoreBrokenPipes()
    Files.write(text, to: STDOUT_FILENO)
    exit(0)
  }
  Application(options).run()
} catch {
  var presentation = Presentation()
  presentation.isJSON = CommandLine.arguments.contains("--json")
  Report(refusing: error).render(presentation) { stream, bytes in
    _ = bytes.withUnsafeBytes { Files.write($0, to: stream == .results ? STDOUT_FILENO : STDERR_FILENO) }
  }
  exit(Status.badRequest.rawValue)
}
