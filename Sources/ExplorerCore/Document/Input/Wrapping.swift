/// Text that people copy along with their JSON.
struct Wrapping {
  let name: String
  let content: Range<Int>

  /// The output of `curl -i`, which has a block of headers for each redirect and for `100 Continue`.
  static func httpHeaders(in buffer: ByteBuffer, at start: Int) -> Wrapping? {
    var offset = start
    var statusLine: String?
    while buffer.has("HTTP/".utf8, at: offset) {
      var line = self.line(in: buffer, at: offset)
      statusLine = buffer.text(line.content).trimmed
      while !line.content.isEmpty { line = self.line(in: buffer, at: line.next) }
      offset = line.next
    }
    return statusLine.map { Wrapping(name: "HTTP headers (\($0.abridged(to: 60)))", content: offset..<buffer.count) }
  }

  /// A fenced block in Markdown: the first that is marked as JSON, or else the first.
  static func codeFence(in buffer: ByteBuffer, at start: Int, jsonStopsAt stop: Indexer.Stop) -> Wrapping? {
    guard stop.openings.count <= 1, stop.openings.allSatisfy({ buffer[$0] == .openBracket }) else { return nil }
    var blocks: [(isJSON: Bool, content: Range<Int>)] = []
    var opening: (isJSON: Bool, contentStart: Int)?
    var offset = start
    while offset < buffer.count {
      let line = line(in: buffer, at: offset)
      let indent = line.content.first { !buffer[$0].isSpace } ?? offset
      if buffer.has("```".utf8, at: indent) || buffer.has("~~~".utf8, at: indent) {
        if let (isJSON, contentStart) = opening {
          blocks.append((isJSON, contentStart..<offset))
          opening = nil
        } else {
          opening = (buffer.text(line.content).lowercased().contains("json"), line.next)
        }
      }
      offset = line.next
    }
    if let (isJSON, contentStart) = opening { blocks.append((isJSON, contentStart..<buffer.count)) }
    guard let block = blocks.first(where: \.isJSON) ?? blocks.first else { return nil }
    let name = blocks.count == 1 ? "a Markdown code fence" : "one of \(blocks.count) Markdown code fences"
    return Wrapping(name: name, content: block.content)
  }

  private static func line(in buffer: ByteBuffer, at start: Int) -> (content: Range<Int>, next: Int) {
    let end = (start..<buffer.count).first { buffer[$0].isLineBreak } ?? buffer.count
    return (start..<end, min(end + (buffer.has("\r\n".utf8, at: end) ? 2 : 1), buffer.count))
  }
}
