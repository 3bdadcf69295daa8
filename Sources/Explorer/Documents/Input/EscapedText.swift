import ExplorerCore

/// JSON as a debugger or a logger prints a string: with its quotes escaped, and perhaps in quotes itself.
///
/// Each token is written back at the offset that it had, so that lines and columns stay true.
struct EscapedText {
  private let buffer: ByteBuffer
  private let start: Int
  private let isQuoted: Bool

  init?(in buffer: ByteBuffer, at start: Int) {
    self.buffer = buffer
    isQuoted = buffer[start] == .quote
    self.start = isQuoted ? start + 1 : start
    guard buffer[self.start] == .openBrace || buffer[self.start] == .openBracket else { return nil }
    let firstQuote = (self.start..<buffer.count).first { buffer[$0] == .quote }
    let isEscaped = firstQuote.map { buffer[$0 - 1] == .backslash } ?? false
    let isLast = firstQuote.map {
      !(($0 + 1)..<buffer.count).contains { !buffer[$0].isSpace && buffer[$0] != UInt8(ascii: ")") }
    }
    guard isEscaped || (isQuoted && isLast == true) else { return nil }
  }

  var wrapping: Wrapping {
    var bytes = Array(buffer.bytes[..<start])
    var offset = start
    var isInString = false
    var isInEscape = false
    while offset < buffer.count, !(isQuoted && buffer[offset] == .quote) {
      if !isInString { bytes += repeatElement(.space, count: max(0, offset - bytes.count)) }
      let (unescaped, length) = read(at: offset, isInString: isInString)
      bytes += unescaped
      offset += length
      if unescaped == [.quote], !isInEscape { isInString.toggle() }
      isInEscape = unescaped == [.backslash] && !isInEscape
    }
    return Wrapping(
      name: "escaped quotes, as a debugger or a logger prints them", content: start..<bytes.count, rewritten: bytes)
  }

  /// Inside a string, an escape that JSON has too is left to JSON.
  private func read(at offset: Int, isInString: Bool) -> (bytes: [UInt8], length: Int) {
    guard buffer[offset] == .backslash else { return ([buffer[offset]], 1) }
    let next = buffer[offset + 1]
    if [.quote, .backslash, .apostrophe].contains(next) { return ([next], 2) }
    if !isInString, "nrt".utf8.contains(next) { return ([.space], 2) }
    if buffer[offset + 2] == .openBrace,
      let match = buffer.text(offset..<offset + 12).prefixMatch(of: #/\\u\{([0-9A-Fa-f]+)\}/#),
      let scalar = UInt32(match.1, radix: 16).flatMap(Unicode.Scalar.init)
    {
      return (Array(String(scalar).quoted.utf8.dropFirst().dropLast()), match.0.utf8.count)
    }
    return ([.backslash, next], 2)
  }
}
