import ExplorerCore

/// Records every container call that initializers make, with its result.
package final class Tracer: CallSupervisor {
  private let session: DecodingSession
  private let limit: Int
  package private(set) var lines: [TraceLine] = []
  /// How many calls came after the limit.
  package private(set) var omittedCount: Int = 0
  /// For each call under way, the lines of its own calls that threw.
  private var throwers: [[(line: Int, site: Site)]] = []

  package init(session: DecodingSession, limit: Int) {
    self.session = session
    self.limit = limit
  }

  package func answer<Value>(_ call: Call, otherwise real: () throws -> Value) throws -> Value {
    guard lines.count < limit else {
      omittedCount += 1
      return try real()
    }
    let index = lines.count
    lines.append(
      TraceLine(depth: throwers.count, call: Self.spelling(of: call), path: session.path(of: call.site).description))
    throwers.append([])
    do {
      let value = try real()
      settleThrowers(escaped: nil)
      if !call.operation.opensContainer, call.operation != .superDecoder {
        lines[index].result = ValueWriter.summary(of: value)
      }
      noteCursor(of: call, at: index, moved: call.operation != .decodeNil || value as? Bool == true)
      return value
    } catch {
      let failure = session.failures.last
      let inner = failure?.inner
      settleThrowers(escaped: inner?.call.site)
      let thrown = FoundationError(error)
      lines[index].result = inner == nil ? "\(thrown.kind): \(thrown.description)" : thrown.kind.rawValue
      lines[index].ending = .threw
      noteCursor(of: call, at: index, moved: false)
      if !throwers.isEmpty { throwers[throwers.count - 1].append((index, call.site)) }
      throw error
    }
  }

  private func settleThrowers(escaped: Site?) {
    for (line, site) in throwers.removeLast() where site !== escaped { lines[line].ending = .swallowed }
  }

  private func noteCursor(of call: Call, at index: Int, moved: Bool) {
    let isOnElement = ![.keyed, .unkeyed, .isAtEnd, .count, .allKeys].contains(call.operation)
    guard isOnElement, case .index(let position) = call.site.step, !throwers.isEmpty else { return }
    lines[index].cursor = [position, moved ? position + 1 : position]
  }

  private static func spelling(of call: Call) -> String {
    let isOnSelf = [.keyed, .unkeyed, .isAtEnd, .count, .allKeys].contains(call.operation)
    let key = isOnSelf ? nil : call.site.key?.stringValue
    return SwiftCall(call.operation, type: call.record?.spelling, key: key).member
  }
}

/// One container call of an `init(from:)`.
package struct TraceLine: Codable, Equatable, Sendable {
  package enum Ending: String, Codable { case returned, threw, swallowed }

  package var depth: Int
  package var call: String
  package var path: String
  package var result: String = ""
  package var ending: Ending = .returned
  /// An unkeyed container's `currentIndex` before and after the call.
  package var cursor: [Int]?
}
