import ExplorerCore
import ExplorerShell
import Foundation

/// Fetches one URL, and follows its redirects without taking secrets to another server.
enum HTTPClient {
  private static let redirectLimit: Int = 10

  static func fetch(_ request: HTTPRequest, activity: Activity, showProgress: @escaping (String) -> Void) throws
    -> HTTPReply
  {
    let host = request.url.hostAndPort
    let deadline = Date(timeIntervalSinceNow: request.timeLimit)
    let check = {
      try activity.check()
      guard Date() >= deadline else { return }
      throw RequestError(
        "\(host) did not finish its reply within \(String(format: "%g", request.timeLimit)) s",
        hint: "raise the limit with --timeout")
    }
    showProgress("connecting")
    var next = request
    for _ in 0...redirectLimit {
      let (reply, redirect) = try HTTPTransfer(withUsualHeaders(next), showProgress: showProgress).run(checking: check)
      guard let redirect else { return reply }
      guard let address = HTTPAddress(redirect), ["http", "https"].contains(address.url.scheme?.lowercased()) else {
        throw RequestError("\(host) redirects to something that is not an http URL")
      }
      next = try following(next, to: address, status: reply.status, from: request.url)
    }
    throw RequestError("\(host) redirects more than \(redirectLimit) times")
  }

  private static func following(_ request: HTTPRequest, to address: HTTPAddress, status: Int, from first: URL) throws
    -> HTTPRequest
  {
    var next = request
    next.address = address
    if status == 303 ? request.method != "HEAD" : [301, 302].contains(status) && request.method == "POST" {
      next.method = "GET"
      next.body = nil
      next.headers.removeAll { $0.name.lowercased().hasPrefix("content-") }
    }
    guard origin(of: address.url) != origin(of: first) else { return next }
    guard next.body == nil else {
      throw RequestError("\(first.hostAndPort) redirects to another origin, where the request's body is not sent")
    }
    let isOtherHost = address.url.host?.lowercased() != first.host?.lowercased()
    next.headers.removeAll { !Secrets.isOpen(header: $0.name) || (isOtherHost && $0.name.lowercased() == "host") }
    return next
  }

  private static func origin(of url: URL) -> [String?] {
    let scheme = url.scheme?.lowercased()
    return [scheme, url.host?.lowercased(), String(url.port ?? (scheme == "https" ? 443 : 80))]
  }

  private static func withUsualHeaders(_ request: HTTPRequest) -> HTTPRequest {
    let usual = [("Accept", "application/json, */*;q=0.8"), ("User-Agent", "json-explorer/\(LaunchOptions.version)")]
    var request = request
    request.headers += usual.filter { name, _ in !request.headers.contains { $0.name.lowercased() == name.lowercased() }
    }
    return request
  }
}
