import ExplorerCore

/// The opening tag of an XML or HTML element. Its name may have a namespace.
struct MarkupTag {
  private static let lengthLimit: Int = 400
  private static let fieldNames: Set<String> = ["input", "meta", "select", "textarea", "button", "form", "string"]

  private let text: TextBytes
  private let name: Range<Int>
  /// The place of its `>`, or the end of a text that is cut off.
  let bracket: Int

  /// `start` is after its `<`.
  init?(at start: Int, in text: TextBytes) {
    self.text = text
    name = start..<text.end(from: start, limit: Self.lengthLimit) { $0.isAlphanumeric || $0.isOne(of: "_-:") }
    bracket = text.end(from: name.upperBound, limit: Self.lengthLimit) { !$0.isOne(of: "<>") }
    guard !name.isEmpty, text[bracket].isOne(of: ">") || bracket == text.count else { return nil }
  }

  /// Whether its `name` is that of a field, and no person's.
  var isOfField: Bool { Self.fieldNames.contains(text.text(name).lowercased()) || attribute("type") != nil }

  /// What it gives for a name: as in `<password>…`, `<input name="password" value="…">` or `<key>password</key><string>…`.
  func value(ofName isWanted: (Range<Int>) -> Bool) -> Range<Int>? {
    let isLabelled = ["key", "name", "type"].compactMap(attribute).contains(where: isWanted)
    if isLabelled, let value = attribute("value") ?? attribute("content") { return value }
    guard let content else { return nil }
    if isLabelled || isWanted(name) { return content }
    guard ["key", "name"].contains(text.text(name).lowercased()), isWanted(content) else { return nil }
    let next = text.end(from: content.upperBound + 1, limit: Self.lengthLimit) { !$0.isOne(of: "<") }
    return MarkupTag(at: next + 1, in: text)?.content
  }

  private func attribute(_ label: String) -> Range<Int>? {
    let space = (name.upperBound..<bracket).first { text[$0].isSpace && text.has(label + "=", at: $0 + 1) }
    guard let start = space.map({ $0 + label.utf8.count + 2 }), start < bracket else { return nil }
    guard text[start].isOne(of: "\"'") else {
      return start..<text.end(from: start, limit: bracket - start) { !$0.isSpace }
    }
    return start + 1..<text.endOfQuotation(from: start)
  }

  /// The text up to the next tag. Nil for an element that is closed at once.
  private var content: Range<Int>? {
    guard bracket < text.count, text[bracket - 1] != .slash else { return nil }
    let isVerbatim = text.has("<![CDATA[", at: bracket + 1)
    let first = bracket + (isVerbatim ? 10 : 1)
    return first..<((first..<text.count).first { text.has(isVerbatim ? "]]>" : "<", at: $0) } ?? text.count)
  }
}
