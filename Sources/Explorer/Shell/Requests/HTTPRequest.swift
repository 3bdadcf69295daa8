import ExplorerCore
import Foundation

package struct HTTPRequest: Sendable {
  package var address: HTTPAddress
  package var headers: [(name: String, value: String)] = []
  package var timeLimit: Double = Self.usualTimeLimit

  package var method: String = "GET"
  package var body: Data?

  package var url: URL { address.url }

  /// Whether it may change something on the server, so that it is not sent twice unasked.
  var mayHaveEffects: Bool { method != "GET" && method != "HEAD" }

  static let methods: [String] = ["GET", "POST", "PUT", "PATCH", "DELETE"]
  static let usualTimeLimit: Double = 30
}

/// A URL as it is sent. `URL(string:)` would encode a whole query again for the sake of one bracket in it.
package struct HTTPAddress: Sendable {
  /// As it was given, but for what no request line can hold.
  package let text: String
  package let url: URL

  package init?(_ given: String) {
    let authority = given.prefixMatch(of: #/[^/]*//[^/?#]*/#)?.0 ?? ""
    let encoded = { (isKept: (UInt8) -> Bool) in
      authority
        + given.dropFirst(authority.count).utf8.map {
          isKept($0) ? String(Unicode.Scalar($0)) : String(format: "%%%02X", $0)
        }.joined()
    }
    guard
      let url = URL(string: String(encoded { $0.isLetter || $0.isDigit || "-._~!$&'()*+,;=:@/?%#".utf8.contains($0) })),
      url.host?.isEmpty == false
    else { return nil }
    self.url = url
    text = String(encoded { $0 > .space && $0 < 0x7F })
  }
}
