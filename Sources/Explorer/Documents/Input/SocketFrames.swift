import ExplorerCore

/// Socket.IO's frames, one on each line. Each starts with its packet's type, and perhaps a namespace and a number.
enum SocketFrames {
  /// Nil unless a frame is that and nothing more, or that and a payload.
  static func lengthOfPrefix(in frame: some Collection<UInt8>) -> Int? {
    guard let type = frame.first, (UInt8(ascii: "0")...UInt8(ascii: "6")).contains(type) else { return nil }
    var rest = frame.drop(while: \.isDigit)
    let isMessage = type == UInt8(ascii: "4")
    guard isMessage || (frame.count - rest.count == 1 && (type == .digitZero || rest.first?.isLetter != false)) else {
      return nil
    }
    if rest.elementsEqual("probe".utf8) { return frame.count }
    if isMessage, rest.first == UInt8(ascii: "-") { rest = rest.dropFirst() }
    if isMessage, rest.first == .slash { rest = rest.drop { $0 != .comma }.dropFirst() }
    rest = rest.drop(while: \.isDigit)
    return rest.prefix(1).allSatisfy("{[\"".utf8.contains) ? frame.count - rest.count : nil
  }

  /// With the prefixes blanked, they are JSON Lines, and every value keeps its place.
  static func wrapping(in buffer: ByteBuffer, at start: Int) -> Wrapping? {
    var prefixes: [Range<Int>] = []
    var (offset, hasPayload) = (start, false)
    while offset < buffer.count, buffer[start].isDigit {
      let line = Wrapping.line(in: buffer, at: offset)
      offset = line.next
      guard !line.content.isEmpty else { continue }
      guard let length = lengthOfPrefix(in: buffer.bytes[line.content]) else { return nil }
      prefixes.append(line.content.prefix(length))
      hasPayload = hasPayload || length < line.content.count
    }
    guard hasPayload else { return nil }
    var bytes = Array(buffer.bytes)
    for index in prefixes.joined() { bytes[index] = .space }
    return Wrapping(
      name: "Socket.IO frames", notes: ["set aside the packet type before each payload"], content: start..<bytes.count,
      rewritten: bytes)
  }
}
