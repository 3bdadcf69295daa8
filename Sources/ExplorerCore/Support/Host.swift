import Foundation

/// What the program around the shell provides: the things that need a terminal, a network or its own path.
package struct Host {
  package var environment: [String: String]
  /// The executable to start as the worker for the user's models.
  package var executablePath: String?
  package var fetch: ((HTTPRequest, Activity) throws -> HTTPReply)?
  /// Reads all of standard input, for the source `-`. Nil while commands come from there.
  package var readStandardInput: ((Activity) throws -> ByteBuffer)?
  /// Says what a long command is doing. It may be called from any thread.
  package var showProgress: @Sendable (String) -> Void = { _ in }

  package init(environment: [String: String] = [:]) {
    self.environment = environment
  }

  package var home: String? { environment["HOME"].flatMap { $0.isEmpty ? nil : $0 } }

  /// Our folder under an XDG base directory, such as `XDG_CACHE_HOME`.
  package func folder(_ variable: String, orInHome fallback: String) -> String? {
    let base = environment[variable].flatMap { $0.hasPrefix("/") ? $0 : nil } ?? home.map { "\($0)/\(fallback)" }
    return base.map { $0 + "/json-explorer" }
  }
}

package struct HTTPRequest: Sendable {
  package var url: URL
  package var headers: [(name: String, value: String)]
  package var timeLimit: Double
}

package struct HTTPReply {
  package var status: Int
  package var contentType: String?
  /// Where redirects led.
  package var url: URL
  package var body: ByteBuffer

  package init(status: Int, contentType: String?, url: URL, body: ByteBuffer) {
    self.status = status
    self.contentType = contentType
    self.url = url
    self.body = body
  }
}
