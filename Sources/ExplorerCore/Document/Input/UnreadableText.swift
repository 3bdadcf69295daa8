/// Why a text is not JSON, and where. It never leaves the thread that loaded the text.
package struct UnreadableText: Error, @unchecked Sendable {
  package let source: SourceText
  package let explanation: Explanation
  package let bytes: Range<Int>
  package let path: JSONPath

  package init(source: SourceText, code: Code, bytes: Range<Int>, message: String, hint: String, path: JSONPath = .root)
  {
    self.source = source
    self.bytes = bytes
    self.path = path
    explanation = Explanation(code: code, message: message, hint: hint)
  }
}

extension SourceText {
  /// The input as UTF-8.
  package static func transcoded(_ input: ByteBuffer, name: String) throws -> SourceText {
    let original = SourceText(name: name, buffer: input)
    if let fault = SyntaxExplanation.knownFileType(of: original, at: 0) { throw fault }
    let (encoding, markLength) = TextEncoding.detect(in: input)
    guard encoding != .utf8 else { return original }
    let (text, isWhole) = try encoding.transcode(input, from: markLength)
    let source = SourceText(name: name, buffer: text)
    guard !isWhole else { return source }
    throw UnreadableText(
      source: source, code: markLength > 0 ? .badEncoding : .binaryInput, bytes: text.count..<text.count,
      message: markLength > 0
        ? "the input is marked as \(encoding.rawValue), but the bytes here are not valid in it"
        : "this is binary data, not JSON",
      hint: "save it again as UTF-8, or check that it is text at all")
  }
}
