import Foundation

/// What the program around the shell provides: its environment, its own path, and a way to show progress.
package struct HostProgram {
  package var environment: [String: String]
  /// The executable to start as the worker for the user's models.
  package var executablePath: String?
  /// Says what a long command is doing. It may be called from any thread.
  package var showProgress: @Sendable (String) -> Void = { _ in }

  package init(environment: [String: String] = [:]) {
    self.environment = environment
  }

  /// Xcode sets `SWIFT_DEBUG_INFORMATION_FORMAT` and the like for a script, and every Swift program warns of them.
  var childEnvironment: [String: String] { environment.filter { !$0.key.hasPrefix("SWIFT_DEBUG_INFORMATION_") } }

  package var home: String? { environment["HOME"].flatMap { $0.isEmpty ? nil : $0 } }

  /// Our folder under an XDG base directory, such as `XDG_CACHE_HOME`.
  package func folder(_ variable: String, orInHome fallback: String) -> String? {
    let base = environment[variable].flatMap { $0.hasPrefix("/") ? $0 : nil } ?? home.map { "\($0)/\(fallback)" }
    return base.map { $0 + "/json-explorer" }
  }
}
