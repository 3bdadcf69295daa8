import Foundation

/// Works out why a text is not JSON from where the indexer stopped. The likelier and more specific causes come first.
package struct SyntaxExplanation {
  let source: SourceText
  let start: Int
  let stop: Indexer.Stop

  package init(source: SourceText, start: Int, stop: Indexer.Stop) {
    self.source = source
    self.start = start
    self.stop = stop
  }

  private var buffer: ByteBuffer { source.buffer }
  private var ahead: String { buffer.text(stop.offset..<stop.offset + 60) }
  private var word: String { String(ahead.prefix { $0.isLetter || $0.isNumber || "_.+-".contains($0) }) }
  private var isAtFirstValue: Bool { stop.openings.isEmpty && stop.documentCount == 0 && stop.expected == .value }

  package var fault: UnreadableText {
    if isAtFirstValue, let fault = otherKindOfFile { return fault }
    let causes: [KeyPath<Self, UnreadableText?>] = [
      \.tooDeep, \.curlyQuote, \.unclosedString, \.truncated, \.languageDump, \.binary, \.missingComma,
    ]
    for cause in causes {
      if let fault = self[keyPath: cause] { return fault }
    }
    return unexpectedText
  }

  private var otherKindOfFile: UnreadableText? { emptyInput ?? Self.knownFileType(of: source, at: start) ?? markup }

  private func fault(_ code: Code, _ message: String, hint: String, at bytes: Range<Int>? = nil) -> UnreadableText {
    let length = max(word.utf8.count, ahead.unicodeScalars.first.map(UTF8.width) ?? 0)
    return UnreadableText(
      source: source, code: code, bytes: bytes ?? stop.offset..<min(stop.offset + length, buffer.count),
      message: message, hint: hint, path: stop.path)
  }

  static func knownFileType(of source: SourceText, at start: Int) -> UnreadableText? {
    let signatures: [(mark: [UInt8], name: String, tool: String?)] = [
      ([0x1F, 0x8B], "gzip", "gunzip -c"), ([0x50, 0x4B, 3, 4], "zip", "unzip -p"),
      ([0x28, 0xB5, 0x2F, 0xFD], "zstd", "zstd -dc"), (Array("BZh".utf8), "bzip2", "bunzip2 -c"),
      ([0xFD, 0x37, 0x7A, 0x58, 0x5A], "xz", "xz -dc"), ([0x89, 0x50, 0x4E, 0x47], "a PNG image", nil),
      ([0xFF, 0xD8, 0xFF], "a JPEG image", nil), (Array("GIF8".utf8), "a GIF image", nil),
      (Array("%PDF-".utf8), "a PDF document", nil), (Array("SQLite format".utf8), "an SQLite database", nil),
    ]
    guard let (_, name, tool) = signatures.first(where: { source.buffer.has($0.mark, at: start) }) else { return nil }
    return UnreadableText(
      source: source, code: tool == nil ? .binaryInput : .compressedInput, bytes: start..<start,
      message: tool == nil ? "this is \(name), not JSON" : "this is compressed with \(name), not JSON",
      hint: tool.map { "unpack it first: `\($0) FILE | json-explorer -` (or pass --compressed to curl)" }
        ?? "check the file name or the URL")
  }

  private var emptyInput: UnreadableText? {
    guard stop.offset == buffer.count else { return nil }
    return fault(
      .emptyInput, start == buffer.count ? "the input is empty" : "the input is empty but for white space or comments",
      hint: "there is nothing to decode: check the HTTP status, since 204 and many errors have no body",
      at: start..<start)
  }

  private var markup: UnreadableText? {
    guard buffer[stop.offset] == UInt8(ascii: "<") else { return nil }
    let head = buffer.text(stop.offset..<stop.offset + 4000)
    let tags = ["<!doctype html", "<html", "<head>", "<body", "<br", "<h1", "<div", "<p>", "<b>", "<script"]
    guard tags.contains(where: head.lowercased().contains) else {
      return fault(
        .xmlBody, "this is XML, not JSON", hint: "ask for JSON, with the header `Accept: application/json`")
    }
    let title = head.range(of: "<title>", options: .caseInsensitive).map { head[$0.upperBound...].prefix { $0 != "<" } }
    return fault(
      .htmlBody, "this is an HTML page\(title.map { " titled " + $0.trimmed.abridged(to: 80).quoted } ?? ""), not JSON",
      hint: "this may be an error or login page; check the HTTP status and Content-Type before decoding")
  }

  private var tooDeep: UnreadableText? {
    guard stop.expected == .shallowerNesting else { return nil }
    return fault(
      .tooDeep, "arrays and objects are nested more than \(IndexLayout.maximumDepth) levels deep",
      hint: "JSONDecoder has the same limit; flatten the structure where it is written")
  }

  private var curlyQuote: UnreadableText? {
    let isCurly = { (offset: Int) in ["“", "”", "‘", "’", "„"].contains { buffer.has($0.utf8, at: offset) } }
    // A curly closing quote leaves its string open, so the indexer stops some way after it.
    let nearby = max(start, stop.offset - 40)..<min(stop.offset + 40, buffer.count)
    let closing = nearby.first { isCurly($0) && ":,}]\r\n".utf8.contains(buffer[$0 + 3]) }
    guard let offset = isCurly(stop.offset) ? stop.offset : stop.openings.isEmpty ? nil : closing,
      offset == stop.offset || stop.expected != .endOfString || !buffer.text(offset..<buffer.count).contains(" ")
    else { return nil }
    return fault(
      .curlyQuotes, "a curly quote stands where JSON needs a straight one",
      hint: "a word processor or chat app changed the quotes; replace them with \", or copy the original",
      at: offset..<offset + 3)
  }

  /// A string that lacks its closing quote swallows the line break, and the indexer only stops further on.
  private var unclosedString: UnreadableText? {
    guard let lineBreak = stop.irregularities.first(where: { $0.kind == .controlCharacter })?.bytes,
      buffer[lineBreak.lowerBound].isLineBreak, stop.expected != .endOfString, stop.offset - lineBreak.lowerBound < 200
    else { return nil }
    return fault(
      .syntaxError, "a string is still open at the end of this line",
      hint: "add the closing quote; a line break inside a string is written \\n", at: lineBreak)
  }

  private var truncated: UnreadableText? {
    let isInText = stop.expected == .endOfString || stop.expected == .endOfComment
    let isInLiteral = stop.expected == .value && ["true", "false", "null"].contains { $0.hasPrefix(ahead.trimmed) }
    guard isInText || (!stop.openings.isEmpty && (stop.offset == buffer.count || isInLiteral)) else { return nil }
    let opened = { (noun: String, offset: Int) in
      let position = source.position(at: offset)
      return "the \(noun) from \(position.line):\(position.column)"
    }
    var open = stop.openings.reversed().map { opened(buffer[$0] == .openBrace ? "object" : "array", $0) }
    if isInText { open.insert(opened(stop.expected == .endOfString ? "string" : "comment", stop.offset), at: 0) }
    let end = (start..<buffer.count).last { !buffer[$0].isSpace }.map { $0 + 1 } ?? start
    return fault(
      .truncatedInput, "the text is cut short: \(open.listed(limit: 3)) \(open.count == 1 ? "is" : "are") still open",
      hint: "get the whole of it; Xcode's console and many logs cut long lines", at: end..<end)
  }

  private var languageDump: UnreadableText? {
    let pythonStarts = ["datetime.", "Decimal(", "OrderedDict(", "UUID(", "u'", "b'"]
    if stop.expected != .endOfInput,
      ["None", "True", "False"].contains(word) || pythonStarts.contains(where: ahead.hasPrefix)
    {
      return fault(
        .pythonDump, "`\(word)` is Python, not JSON",
        hint: "print the value with json.dumps(); JSON spells its literals true, false and null")
    }
    let isObjectiveC = (stop.expected == .colon && ahead.hasPrefix("=")) || (isAtFirstValue && ahead.hasPrefix("("))
    let isSwift = ahead.hasPrefix("Optional(")
    let isDictionary =
      ahead.hasPrefix("AnyHashable(")
      || (ahead.hasPrefix(":") && stop.openings.last.map { buffer[$0] } == .openBracket
        && [.quote, .openBracket].contains(buffer[stop.offset - 1]))
    guard !isDictionary else {
      return fault(
        .descriptionDump, "this is how Swift prints a dictionary, not JSON",
        hint:
          "print the bytes that arrived instead, or for a dictionary such as userInfo: print(String(decoding: try JSONSerialization.data(withJSONObject: userInfo), as: UTF8.self))"
      )
    }
    guard isObjectiveC || isSwift else { return nil }
    return fault(
      .descriptionDump, "this is how \(isSwift ? "Swift prints a value" : "NSDictionary and NSArray print"), not JSON",
      hint: "print the bytes that arrived instead: print(String(decoding: data, as: UTF8.self))"
        + (isSwift ? "" : "; if it is an OpenStep property list, give the file the extension .plist"))
  }

  private var binary: UnreadableText? {
    let head = buffer.text(start..<start + 512).unicodeScalars
    let oddCount = head.count { $0 == "\u{FFFD}" || ($0.value < 0x20 && !$0.properties.isWhitespace) }
    guard stop.offset - start < 512, oddCount >= 3, oddCount * 10 > head.count else { return nil }
    return fault(.binaryInput, "this is binary data, not JSON", hint: "check the file, or the Content-Type")
  }

  private var missingComma: UnreadableText? {
    let byte = buffer[stop.offset]
    let before = (start..<stop.offset).last { !buffer[$0].isSpace } ?? start
    let followsQuote = before == stop.offset - 1 && buffer[before] == .quote
    let startsValue = "\"'{[-".utf8.contains(byte) || ((byte.isDigit || byte.isLetter) && !followsQuote)
    guard stop.expected == .commaOrEnd, startsValue else { return nil }
    let position = source.position(at: before + 1)
    return fault(
      .missingComma, "a comma is missing before this \(isInObject ? "key" : "element")",
      hint: "add one at line \(position.line), column \(position.column)")
  }

  private var isInObject: Bool { stop.openings.last.map { buffer[$0] } == .openBrace }

  private var unexpectedText: UnreadableText {
    let scalar = ahead.unicodeScalars.first ?? " "
    var found = "`\(word.isEmpty ? String(scalar) : word)`"
    if scalar.isUnprintable || scalar.properties.isWhitespace || scalar.properties.isDefaultIgnorableCodePoint {
      found = "the invisible character \(scalar.jsonEscape)"
    } else if scalar == "\u{FFFD}", !buffer.has("\u{FFFD}".utf8, at: stop.offset) {
      found = "the byte 0x\(String(buffer[stop.offset], radix: 16, uppercase: true)), which is not UTF-8"
    }
    switch stop.expected {
    case .endOfInput:
      return fault(.trailingText, "the JSON has ended, but \(found) follows", hint: "remove what comes after it")
    case .key:
      return fault(.syntaxError, "expected a key, found \(found)", hint: "a key is a string in double quotes")
    case .colon:
      return fault(.syntaxError, "expected `:` after the key, found \(found)", hint: "a member is \"key\": value")
    case .commaOrEnd:
      let opening = source.position(at: stop.openings.last ?? start)
      return fault(
        .syntaxError, "expected `,` or `\(isInObject ? "}" : "]")`, found \(found)",
        hint: buffer[stop.offset - 1] == .quote && !word.isEmpty
          ? "a quote inside a string is written \\\""
          : "the \(isInObject ? "object" : "array") from \(opening.line):\(opening.column) is still open")
    default:
      return fault(
        .syntaxError, "expected a value, found \(found)",
        hint: scalar == "\\"
          ? "\\u takes four hex digits, and a backslash belongs inside a string"
          : "a value is an object, an array, a string in double quotes, a number, true, false or null")
    }
  }
}
