import ExplorerCore
import Foundation

/// Text that comes along with JSON, and that `JSONDecoder` would refuse.
package struct Wrapping {
  /// Who has put it there.
  package enum Author {
    /// A debugger, a terminal or a person. The app had the JSON alone.
    case tool
    case server
    /// A logger, or a server that prints something before its answer.
    case either
  }

  package let name: String
  package var author: Author = .tool
  /// What else the user should know of it.
  package var notes: [String] = []
  /// Where the JSON is, and the text that it is in if that had to be rewritten.
  package let content: Range<Int>
  var rewritten: [UInt8]?
  /// Whether the rewritten text has each value where the original has it.
  var keepsPlaces: Bool = true
  var holdsPrintedString: Bool = false
  /// Why there is no JSON in it after all.
  var absence: String?

  /// The wrapping of a text that is not JSON as it stands, if it has a known one.
  static func around(_ source: SourceText, from start: Int, stoppedAt stop: Indexer.Stop, activity: Activity) throws
    -> Wrapping?
  {
    let buffer = source.buffer
    let first = (start..<buffer.count).first { !buffer[$0].isSpace } ?? start
    let kinds: [() throws -> Wrapping?] = [
      { httpHeaders(in: buffer, at: start) }, { try EventStream(in: buffer, at: first, activity: activity)?.wrapping },
      { claims(in: buffer, at: first) },
      { alamofireDescription(in: buffer, at: first) }, { antiXSSIPrefix(in: buffer, at: first) },
      { optional(in: buffer, at: first) }, { debuggerValue(in: buffer, at: first) },
      { EscapedText(in: buffer, at: first)?.wrapping },
      { callback(in: buffer, at: first) }, { codeFence(in: buffer, at: start, jsonStopsAt: stop) },
      { LogPrefix(in: source, at: first, jsonStopsAt: stop)?.wrapping },
    ]
    for kind in kinds {
      try activity.check()
      if let wrapping = try kind() { return wrapping }
    }
    return nil
  }

  /// The middle part of a JSON Web Token, by itself or as a header has it.
  private static func claims(in buffer: ByteBuffer, at first: Int) -> Wrapping? {
    let start = ["Authorization: ", "Bearer "].reduce(first) { buffer.has($1.utf8, at: $0) ? $0 + $1.utf8.count : $0 }
    guard buffer.has("ey".utf8, at: start) else { return nil }
    let parts = buffer.text(start..<buffer.count).trimmed.split(separator: ".", omittingEmptySubsequences: false)
    guard parts.count == 3, !parts[2].contains(where: \.isWhitespace) else { return nil }
    let decoded = parts.prefix(2).compactMap { part in
      let base64 = part.replacing("-", with: "+").replacing("_", with: "/").prefix { $0 != "=" }
      return Data(base64Encoded: base64 + String(repeating: "=", count: (4 - base64.count % 4) % 4))
    }
    guard decoded.count == 2, decoded.allSatisfy({ $0.first == .openBrace }) else { return nil }
    return Wrapping(
      name: "the claims of a JWT", notes: ["its signature is not checked, so anyone may have written them"],
      content: 0..<decoded[1].count, rewritten: Array(decoded[1]), keepsPlaces: false)
  }

  private static func antiXSSIPrefix(in buffer: ByteBuffer, at start: Int) -> Wrapping? {
    let prefixes = [
      ")]}',", ")]}'", "])}while(1);</x>", "while(1);", "while (1);", "for(;;);", "for (;;);", "{}&&", "{} &&",
    ]
    guard let prefix = prefixes.first(where: { buffer.has($0.utf8, at: start) }) else { return nil }
    return Wrapping(
      name: "the anti-XSSI prefix `\(prefix)`", author: .server, content: start + prefix.utf8.count..<buffer.count)
  }

  private static func optional(in buffer: ByteBuffer, at start: Int) -> Wrapping? {
    guard buffer.has("Optional(".utf8, at: start), let argument = argument(in: buffer, from: start + "Optional(".count)
    else {
      return nil
    }
    // What Swift prints of a dictionary or a struct is no JSON, and has an explanation of its own.
    guard
      EscapedText(in: buffer, at: argument.lowerBound) != nil || buffer[argument.lowerBound] == .openBrace
        || buffer.has("Optional(".utf8, at: argument.lowerBound) || buffer.has("[{".utf8, at: argument.lowerBound)
    else { return nil }
    return Wrapping(name: "a printed Optional", content: argument, holdsPrintedString: true)
  }

  /// What lldb's `po` and `p` show of a string, perhaps after the command itself.
  private static func debuggerValue(in buffer: ByteBuffer, at start: Int) -> Wrapping? {
    let head = #/(?:\(lldb\) .*\s+)?(?:▿ Optional<String>\s+- some : |\(String\??\) (?:[$\w.]+ = )?)?(?="[{\[]|\{\s*")/#
    guard let match = buffer.text(start..<start + 600).prefixMatch(of: head), !match.0.isEmpty else { return nil }
    return Wrapping(name: "lldb's output", content: start + match.0.utf8.count..<buffer.count, holdsPrintedString: true)
  }

  /// JSONP, which some servers start with an empty comment, or with a test that the callback exists.
  private static func callback(in buffer: ByteBuffer, at start: Int) -> Wrapping? {
    let call = #/(?:/\*\*/\s*)?(?:typeof [\w$.]+ === 'function' && )?([A-Za-z_$][\w$.]*)\s*\((?=\s*[{\[])/#
    guard let match = buffer.text(start..<start + 400).prefixMatch(of: call), match.1 != "Optional",
      let argument = argument(in: buffer, from: start + match.0.utf8.count)
    else { return nil }
    return Wrapping(name: "a JSONP call of \(match.1.abridged(to: 40))", author: .server, content: argument)
  }

  /// Up to the parenthesis that ends the text.
  private static func argument(in buffer: ByteBuffer, from start: Int) -> Range<Int>? {
    let end = (start..<buffer.count).last { !buffer[$0].isSpace && buffer[$0] != UInt8(ascii: ";") }
    return end.flatMap { buffer[$0] == UInt8(ascii: ")") ? start..<$0 : nil }
  }

  /// What `debugPrint(response)` gives, in Alamofire 5 and in its first versions.
  private static func alamofireDescription(in buffer: ByteBuffer, at start: Int) -> Wrapping? {
    guard buffer.has("[Request]:".utf8, at: start) else { return nil }
    let endings = ["[Network Duration]:", "[Serialization Duration]:", "[Data]:", "[Result]:"]
    var isInResponse = false
    var body: Int?
    var offset = start
    while offset < buffer.count {
      let line = line(in: buffer, at: offset)
      let first = line.content.first { !buffer[$0].isSpace } ?? offset
      if body != nil, endings.contains(where: { buffer.has($0.utf8, at: first) }) { break }
      isInResponse = isInResponse || buffer.has("[Response]:".utf8, at: first)
      let label = ["[Body]:", "[Response Body]:"].first { buffer.has($0.utf8, at: first) }
      if let label, isInResponse, body == nil { body = first + label.count }
      offset = line.next
    }
    let name = "the response's body in Alamofire's debug output"
    guard let body else {
      return Wrapping(name: name, content: start..<start, absence: "Alamofire's debug output shows no response body")
    }
    let text = buffer.text(body..<min(offset, body + 40)).trimmed
    guard text.wholeMatch(of: #/None|[0-9]+ bytes/#) != nil else { return Wrapping(name: name, content: body..<offset) }
    let absence = text == "None" ? "the response has no body" : "Alamofire has printed only the size of the body"
    return Wrapping(name: name, content: body..<offset, absence: absence)
  }

  /// The output of `curl -i`, which has a block of headers for each redirect and for `100 Continue`.
  private static func httpHeaders(in buffer: ByteBuffer, at start: Int) -> Wrapping? {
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
  private static func codeFence(in buffer: ByteBuffer, at start: Int, jsonStopsAt stop: Indexer.Stop) -> Wrapping? {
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

  static func line(in buffer: ByteBuffer, at start: Int) -> (content: Range<Int>, next: Int) {
    let end = (start..<buffer.count).first { buffer[$0].isLineBreak } ?? buffer.count
    return (start..<end, min(end + (buffer.has("\r\n".utf8, at: end) ? 2 : 1), buffer.count))
  }
}
