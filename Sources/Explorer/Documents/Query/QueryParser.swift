import ExplorerCore
import Foundation

/// Reads the steps of a path. A strict parser follows the grammar of RFC 9535, and the other also takes what people type.
struct QueryParser {
  /// The RFC keeps indexes to the integers that every JSON library holds exactly.
  private static let largestIndex: Int = (1 << 53) - 1

  let text: String
  let isStrict: Bool
  var cursor: TextCursor
  /// How many filters, parentheses and calls are open.
  var depth: Int = 0

  init(_ text: String, isStrict: Bool) {
    self.text = text
    self.isStrict = isStrict
    cursor = TextCursor(text)
  }

  mutating func wholeQuery() throws(RequestError) -> PathQuery {
    if !isStrict, let pointer = pointer() { return pointer }
    guard isStrict else { return try typedPath() }
    guard cursor.take("$") else { throw expected("$") }
    let steps = try segments()
    guard cursor.isAtEnd else { throw expected("., .. or [") }
    return PathQuery(isAbsolute: true, steps: steps)
  }

  func expected(_ wanted: String, hint: String? = nil) -> RequestError {
    let found = cursor.isAtEnd ? "its end" : "`\(cursor.rest.abridged(to: 16))`"
    return refusal("expected \(wanted), found \(found)", hint: hint)
  }

  func refusal(_ message: String, hint: String? = nil) -> RequestError {
    RequestError("cannot read the path \(text.abridged(to: 80)) at column \(cursor.offset + 1): \(message)", hint: hint)
  }

  mutating func skipBlanks() { _ = cursor.take { $0 == " " || $0 == "\t" || $0 == "\n" || $0 == "\r" } }

  // MARK: Paths as people type them

  /// A JSON Pointer, which in a `$ref` is the fragment of a URI.
  private func pointer() -> PathQuery? {
    let isFragment = cursor.has(Word.referenceMark)
    guard isFragment || cursor.has("/") else { return nil }
    let pointer =
      isFragment ? (text.removingPercentEncoding ?? text).unicodeScalars.dropFirst() : text.unicodeScalars[...]
    let scalars = pointer.dropFirst()
    let tokens = scalars.isEmpty ? [] : scalars.split(separator: "/", omittingEmptySubsequences: false)
    let names = tokens.map { String($0).replacing("~1", with: "/").replacing("~0", with: "~") }
    return PathQuery(isAbsolute: true, steps: names.map(PathQuery.Step.name))
  }

  private mutating func typedPath() throws(RequestError) -> PathQuery {
    var query = PathQuery()
    // `$ref` and `$schema` are keys.
    if text == "$" || cursor.has("$.") || cursor.has("$[") { query.isAbsolute = cursor.take("$") }
    while !cursor.isAtEnd {
      if cursor.take("..") {
        query.steps.append(try stepAfterTwoDots(in: query))
      } else if cursor.take("[") {
        query.steps.append(try typedSubscript())
      } else if cursor.take("."), cursor.isAtEnd || cursor.has("[") {
        continue
      } else if let key = try cursor.takeQuoted() {
        query.steps.append(.key(key))
      } else {
        let name = cursor.take { $0 != "." && $0 != "[" }
        query.steps.append(name == "*" ? .every : .name(name))
      }
    }
    return query
  }

  private mutating func stepAfterTwoDots(in query: PathQuery) throws(RequestError) -> PathQuery.Step {
    if cursor.isAtEnd { return .parent }
    let isAtStart = query.steps.allSatisfy { $0 == .parent }
    if isAtStart, cursor.take("/") || cursor.has(".") { return .parent }
    // From an element, `..[1]` is a sibling and `..[*]` all of them.
    if isAtStart, !query.isAbsolute, cursor.rest.prefixMatch(of: /\[ *(-?[0-9]+|\*)? *\]/) != nil { return .parent }
    if cursor.take("[") { return .descendants(try selectors()) }
    if let key = try cursor.takeQuoted() { return .descendants([.key(key)]) }
    guard !cursor.has("/"), !cursor.has(".") else { throw refusal("`..` goes up only at the start of a path") }
    let name = cursor.take { $0 != "." && $0 != "[" }
    return .descendants([name == "*" ? .every : .key(name)])
  }

  /// One key in brackets is quoted as any word of a command is.
  private mutating func typedSubscript() throws(RequestError) -> PathQuery.Step {
    let start = cursor
    skipBlanks()
    if cursor.take("]") { return .every }
    if let key = try? cursor.takeQuoted() {
      skipBlanks()
      if cursor.take("]") { return .key(key) }
    }
    cursor = start
    return step(for: try selectors())
  }

  private func step(for selectors: [PathQuery.Selector]) -> PathQuery.Step {
    guard !isStrict, selectors.count == 1 else { return .children(selectors) }
    switch selectors[0] {
    case .key(let key): return .key(key)
    case .index(let index): return .index(index)
    case .every: return .every
    case .slice, .filter: return .children(selectors)
    }
  }

  // MARK: The RFC's grammar

  /// What follows `$` or `@`.
  mutating func segments() throws(RequestError) -> [PathQuery.Step] {
    var steps: [PathQuery.Step] = []
    while true {
      let end = cursor.offset
      skipBlanks()
      if cursor.take("..") {
        steps.append(.descendants(cursor.take("[") ? try selectors() : [try shorthand()]))
      } else if cursor.take(".") {
        steps.append(step(for: [try shorthand()]))
      } else if cursor.take("[") {
        steps.append(step(for: try selectors()))
      } else {
        cursor.offset = end
        return steps
      }
    }
  }

  private mutating func shorthand() throws(RequestError) -> PathQuery.Selector {
    if cursor.take("*") { return .every }
    if !isStrict, let key = try string() { return .key(key) }
    guard !isStrict || cursor.next.map(Self.isDigit) != true else { throw expected("a name") }
    let extras = isStrict ? "_" : "_-$@"
    let name = cursor.take {
      !$0.isASCII || $0.properties.isAlphabetic || Self.isDigit($0) || extras.contains(Character($0))
    }
    guard !name.isEmpty else { throw expected("a name or *") }
    return .key(name)
  }

  /// What stands between brackets, and the closing one.
  private mutating func selectors() throws(RequestError) -> [PathQuery.Selector] {
    var selectors: [PathQuery.Selector] = []
    repeat {
      skipBlanks()
      selectors.append(try selector())
      skipBlanks()
    } while cursor.take(",")
    guard cursor.take("]") else { throw expected("]", hint: hintForOtherLanguages) }
    return selectors
  }

  private mutating func selector() throws(RequestError) -> PathQuery.Selector {
    if cursor.take("*") { return .every }
    if cursor.take("?") { return .filter(try filter()) }
    if let key = try string() { return .key(key) }
    let start = try integer()
    skipBlanks()
    guard cursor.take(":") else {
      if let start { return .index(start) }
      throw expected(
        "an index, *, a slice, a key in quotes or a filter", hint: "a filter starts with ?, as in `[?@.id == 1]`")
    }
    skipBlanks()
    let end = try integer()
    skipBlanks()
    guard cursor.take(":") else { return .slice(start: start, end: end, stride: 1) }
    skipBlanks()
    return .slice(start: start, end: end, stride: try integer() ?? 1)
  }

  static func isDigit(_ scalar: Unicode.Scalar) -> Bool { ("0"..."9").contains(scalar) }

  private mutating func integer() throws(RequestError) -> Int? {
    let start = cursor.offset
    let digits = cursor.take { Self.isDigit($0) || $0 == "-" || $0 == "+" }
    guard !digits.isEmpty else { return nil }
    if let value = Int(digits), value.magnitude <= Self.largestIndex, !isStrict || String(value) == digits {
      return value
    }
    cursor.offset = start
    throw expected("a plain whole number below 2^53")
  }

  // MARK: Strings

  mutating func string() throws(RequestError) -> String? {
    guard let quote = cursor.next, quote == "\"" || quote == "'" else { return nil }
    _ = cursor.take()
    var scalars = String.UnicodeScalarView()
    while let scalar = cursor.take() {
      if scalar == quote { return String(scalars) }
      guard scalar.value >= 0x20 || !isStrict else { throw refusal("a control character must be escaped") }
      scalars.append(scalar == "\\" ? try escape(within: quote) : scalar)
    }
    throw expected("a closing \(quote)")
  }

  private mutating func escape(within quote: Unicode.Scalar) throws(RequestError) -> Unicode.Scalar {
    let start = cursor.offset
    let letters: [Unicode.Scalar: Unicode.Scalar] = [
      "b": "\u{8}", "f": "\u{C}", "n": "\n", "r": "\r", "t": "\t", "/": "/", "\\": "\\", quote: quote,
    ]
    let letter = cursor.take()
    if let scalar = letter.flatMap({ letters[$0] }) { return scalar }
    if letter == "u", let scalar = unicodeEscape() { return scalar }
    cursor.offset = start
    guard !isStrict else { throw refusal("this escape is not allowed") }
    // A pattern's own escapes may then be written with one backslash.
    return "\\"
  }

  private mutating func unicodeEscape() -> Unicode.Scalar? {
    guard let first = codeUnit() else { return nil }
    guard UTF16.isLeadSurrogate(first) else { return Unicode.Scalar(first) }
    guard cursor.take("\\u"), let second = codeUnit(), UTF16.isTrailSurrogate(second) else { return nil }
    return String(decoding: [first, second], as: UTF16.self).unicodeScalars.first
  }

  private mutating func codeUnit() -> UInt16? {
    var room = 4
    let digits = cursor.take { scalar in
      room -= 1
      return room >= 0 && scalar.properties.isASCIIHexDigit
    }
    return digits.utf8.count == 4 ? UInt16(digits, radix: 16) : nil
  }
}
