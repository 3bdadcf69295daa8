import ExplorerCore
import Foundation

package struct HTTPRequest: Sendable {
  package var url: URL
  package var headers: [(name: String, value: String)] = []
  package var timeLimit: Double = Self.usualTimeLimit

  package var method: String = "GET"
  package var body: Data?

  /// Whether it may change something on the server, so that it is not sent twice unasked.
  var mayHaveEffects: Bool { method != "GET" && method != "HEAD" }

  static let methods: [String] = ["GET", "POST", "PUT", "PATCH", "DELETE"]
  static let usualTimeLimit: Double = 30
}
