import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// A real HTTP server on 127.0.0.1. Each scalar of a reply is sent as one byte; a nil reply is never sent.
final class LoopbackServer: Sendable {
  let url: String
  private let address: sockaddr_in
  private let isStopped = Flag()

  private final class Flag: @unchecked Sendable {
    private let lock = NSLock()
    private var value = false
    var isSet: Bool { lock.withLock { value } }
    func set() { lock.withLock { value = true } }
  }

  private static func makeSocket() -> Int32 {
    #if os(Linux)
      let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    #else
      let descriptor = socket(AF_INET, SOCK_STREAM, 0)
      var isOn: Int32 = 1
      setsockopt(descriptor, SOL_SOCKET, SO_NOSIGPIPE, &isOn, socklen_t(MemoryLayout<Int32>.size))
    #endif
    return descriptor
  }

  init(_ reply: @escaping @Sendable (_ request: String) -> String?) throws {
    let listener = Self.makeSocket()
    var address = sockaddr_in()
    (address.sin_family, address.sin_addr.s_addr) = (sa_family_t(AF_INET), inet_addr("127.0.0.1"))
    var length = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isListening = withUnsafeMutablePointer(to: &address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(listener, $0, length) == 0 && listen(listener, 8) == 0 && getsockname(listener, $0, &length) == 0
      }
    }
    try #require(isListening)
    self.address = address
    url = "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))"
    Thread.detachNewThread { [isStopped] in
      while case let client = accept(listener, nil, nil), client >= 0 {
        guard !isStopped.isSet else {
          close(client)
          break
        }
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

  /// Darwin refuses `shutdown` on a listener, so a last connection wakes it.
  func stop() {
    isStopped.set()
    let client = Self.makeSocket()
    withUnsafeBytes(of: address) { bytes in
      _ = connect(client, bytes.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t(bytes.count))
    }
    close(client)
  }
}
