import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// A real HTTP server on 127.0.0.1. Each scalar of a reply is sent as one byte; a nil reply is never sent.
final class LoopbackServer: Sendable {
  let url: String
  private let listener: Int32

  init(_ reply: @escaping @Sendable (_ request: String) -> String?) throws {
    #if os(Linux)
      let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    #else
      let listener = socket(AF_INET, SOCK_STREAM, 0)
    #endif
    var address = sockaddr_in()
    (address.sin_family, address.sin_addr.s_addr) = (sa_family_t(AF_INET), inet_addr("127.0.0.1"))
    var length = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isListening = withUnsafeMutablePointer(to: &address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(listener, $0, length) == 0 && listen(listener, 8) == 0 && getsockname(listener, $0, &length) == 0
      }
    }
    try #require(isListening)
    (self.listener, url) = (listener, "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))")
    Thread.detachNewThread {
      while case let client = accept(listener, nil, nil), client >= 0 {
        var request = [UInt8](repeating: 0, count: 8192)
        let count = read(client, &request, request.count)
        guard let text = reply(String(decoding: request.prefix(max(count, 0)), as: UTF8.self)) else { continue }
        _ = text.unicodeScalars.map { UInt8($0.value) }.withUnsafeBytes { Files.write($0, to: client) }
        shutdown(client, Int32(SHUT_RDWR))
        close(client)
      }
      close(listener)
    }
  }

  func stop() { shutdown(listener, Int32(SHUT_RDWR)) }
}
