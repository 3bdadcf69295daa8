import ExplorerCore

/// Other text before the JSON, such as a timestamp.
struct LogPrefix {
  /// Further on, a bracket is more likely a part of something else.
  private static let longestPrefix: Int = 2000

  let wrapping: Wrapping

  init?(in source: SourceText, at start: Int, jsonStopsAt stop: Indexer.Stop) {
    let buffer = source.buffer
    // Broken JSON and markup have whole values inside them, which must not pass for the document.
    guard !"{<\"(".utf8.contains(buffer[start]), stop.openings.count <= 1, stop.offset - start < 200 else { return nil }
    var depth = 0
    var attemptCount = 0
    for offset in start..<min(start + Self.longestPrefix, buffer.count) where attemptCount < 12 {
      let byte = buffer[offset]
      let startsValue = byte == .openBrace || byte == .openBracket || buffer.has("Optional(".utf8, at: offset)
      if startsValue, depth == 0, offset > start, !buffer[offset - 1].isLetter, !buffer[offset - 1].isDigit {
        attemptCount += 1
        if let content = Self.json(in: source, at: offset) {
          wrapping = Wrapping(
            name: content.upperBound < buffer.count ? "a log prefix and later lines" : "a log prefix", author: .either,
            notes: Self.notes(on: buffer, from: start, taking: content), content: content, holdsPrintedString: true)
          return
        }
      }
      if byte == .openBracket { depth += 1 }
      if byte == .closeBracket { depth = max(0, depth - 1) }
      if byte < .space, !byte.isSpace, byte != 0x1B { break }
    }
    return nil
  }

  private static func notes(on buffer: ByteBuffer, from start: Int, taking content: Range<Int>) -> [String] {
    let hasMore = (content.upperBound..<buffer.count).contains { buffer.has("{\"".utf8, at: $0) }
    let more = hasMore ? ["the later lines hold more JSON; only the first was loaded"] : []
    guard buffer.has("data:".utf8, at: start) else { return more }
    return more + ["if these are server-sent events, each needs a blank line after it"]
  }

  /// Text that plainly starts as JSON is taken even if it is broken, so that its own fault is shown.
  private static func json(in source: SourceText, at offset: Int) -> Range<Int>? {
    let buffer = source.buffer
    let head = buffer.text(offset..<offset + 200)
    if head.prefixMatch(of: #/Optional\("[{\[]|[{\[]+\\"/#) != nil {
      let start = buffer[offset - 1] == .quote ? offset - 1 : offset
      return start..<Wrapping.line(in: buffer, at: offset).content.upperBound
    }
    let isPlainlyJSON = head.prefixMatch(of: #/[\s\[]*\{\s*"/#) != nil
    do {
      // A process number in brackets may stand before the JSON.
      let isWhole = try !Document(source: source, recipe: Document.Recipe(start: offset)).isSequence
      return isWhole || isPlainlyJSON ? offset..<buffer.count : nil
    } catch {
      guard let stop = error as? Indexer.Stop, stop.documentCount > 0 || stop.expected == .endOfInput else {
        return isPlainlyJSON ? offset..<buffer.count : nil
      }
      let end = endOfContainer(in: buffer, at: offset)
      let endsLine = !Wrapping.line(in: buffer, at: end).content.contains { !buffer[$0].isSpace }
      return endsLine || isPlainlyJSON ? offset..<end : nil
    }
  }

  /// The indexer would go on into the next line of a log, whose timestamp starts as a value does.
  private static func endOfContainer(in buffer: ByteBuffer, at start: Int) -> Int {
    var depth = 0
    var isInString = false
    var offset = start
    repeat {
      let byte = buffer[offset]
      if byte == .quote { isInString.toggle() }
      if !isInString, byte == .openBrace || byte == .openBracket { depth += 1 }
      if !isInString, byte == .closeBrace || byte == .closeBracket { depth -= 1 }
      offset += byte == .backslash ? 2 : 1
    } while depth > 0 && offset < buffer.count
    return min(offset, buffer.count)
  }
}
