import Foundation

extension Document {
  /// Reads only what `JSONDecoder` would: no headers, code fences, JSON Lines or property lists.
  convenience init(exactly input: ByteBuffer, name: String, bracesMayBeAbsent: Bool, activity: Activity) throws {
    var source = try SourceText.transcoded(input, name: name)
    let first = (source.firstOffset..<source.buffer.count).first { !source.buffer[$0].isSpace }
    if bracesMayBeAbsent, first.map({ source.buffer[$0] }) != .openBrace {
      let braced = Data("{".utf8) + source.buffer.data(from: source.firstOffset) + Data("\n}".utf8)
      source = SourceText(name: name, buffer: try ByteBuffer(braced))
    }
    do {
      try self.init(source: source, recipe: Recipe(start: source.firstOffset), activity: activity)
    } catch let stop as Indexer.Stop {
      throw SyntaxExplanation(source: source, start: source.firstOffset, stop: stop).fault
    }
    if isSequence, let second = child(at: 1, of: root) {
      throw UnreadableText(
        source: source, code: .trailingText, bytes: span(of: second), message: "a second document follows the first",
        hint: "JSONDecoder reads one document; split JSON Lines at the line breaks first")
    }
  }
}
