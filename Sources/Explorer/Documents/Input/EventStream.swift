import ExplorerCore

/// Server-sent events, rewritten as an array of their data in which every value keeps its line and its column.
///
/// It follows "Interpreting an event stream" in the WHATWG's HTML standard.
struct EventStream {
  private static let fields: [String] = ["data", "event", "id", "retry"]

  private let buffer: ByteBuffer
  private let start: Int
  private var bytes: [UInt8]
  /// The values of the present event's `data` lines, and where its first such line starts.
  private var data: [Range<Int>] = []
  private var dataStart: Int = 0
  private var eventCount: Int = 0
  /// How many events are not JSON, and the first few that differ.
  private var setAside: (count: Int, examples: [String]) = (0, [])

  init?(in buffer: ByteBuffer, at start: Int, activity: Activity) throws {
    let isComment = buffer[start] == .colon
    guard isComment || Self.fields.contains(where: { buffer.has(($0 + ":").utf8, at: start) }) else { return nil }
    self.buffer = buffer
    self.start = start
    bytes = buffer.bytes.enumerated().map { $1.isLineBreak || $0 < start ? $1 : .space }
    var offset = start
    while offset < buffer.count {
      try activity.check()
      let line = Wrapping.line(in: buffer, at: offset)
      read(line.content)
      offset = line.next
    }
    // YAML, and a log line that starts with `data:`, have no blank line after it.
    guard eventCount > 0 || setAside.count > 0 else { return nil }
    bytes += eventCount == 0 ? "[]".utf8 : "]".utf8
  }

  private mutating func read(_ line: Range<Int>) {
    guard !line.isEmpty else { return dispatch() }
    let nameEnd = line.first { buffer[$0] == .colon } ?? line.upperBound
    guard nameEnd - line.lowerBound == "data".count, buffer.has("data".utf8, at: line.lowerBound) else { return }
    if data.isEmpty { dataStart = line.lowerBound }
    data.append(min(nameEnd + 1, line.upperBound)..<line.upperBound)
  }

  private mutating func dispatch() {
    defer { data = [] }
    guard let first = data.joined().first(where: { !buffer[$0].isSpace }) else { return }
    let text = { [buffer, data] in data.map(buffer.text).joined(separator: "\n").trimmed }
    let isContainer =
      buffer[first] == .openBrace || (buffer[first] == .openBracket && !buffer.has("[DONE]".utf8, at: first))
    // A broken object stays, so that its fault is shown.
    let mayBeScalar =
      buffer[first].isDigit || ["\"", "-", "true", "false", "null"].contains { buffer.has($0.utf8, at: first) }
    guard isContainer || (mayBeScalar && Document(json: text()) != nil) else {
      setAside.count += 1
      if setAside.examples.count < 3 { setAside.examples = (setAside.examples + [text().abridged(to: 20)]).uniqued() }
      return
    }
    bytes[dataStart] = eventCount == 0 ? .openBracket : .comma
    for range in data { bytes.replaceSubrange(range, with: buffer.bytes[range]) }
    eventCount += 1
  }

  var wrapping: Wrapping {
    var notes = ["an app is given the whole stream, and must decode the data of each event by itself"]
    if setAside.count > 0 {
      notes.append(
        "set aside \(setAside.count.counting("event")) that \(setAside.count == 1 ? "is" : "are") not JSON\(setAside.count > 3 ? ", such as" : ":") \(setAside.examples.listed())"
      )
    }
    if data.contains(where: { !$0.isEmpty }) {
      notes.append("left out the last event, as a client would, since no blank line ends it")
    }
    return Wrapping(name: "server-sent events", notes: notes, content: start..<bytes.count, rewritten: bytes)
  }
}
