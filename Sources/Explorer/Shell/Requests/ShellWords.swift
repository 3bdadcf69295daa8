import ExplorerCore
import ExplorerDocuments

/// Splits a line as a POSIX shell would, and runs nothing.
struct ShellWords {
  struct Word {
    enum Piece {
      case text(String)
      case variable(String)
    }

    var pieces: [Piece] = []

    /// With each variable as `$NAME`, and each dollar sign as `$$`.
    var template: String {
      pieces.map { piece in
        switch piece {
        case .text(let text): text.replacing("$", with: "$$")
        case .variable(let name): "${\(name)}"
        }
      }.joined()
    }

    /// Without an environment, a variable stays as it is written. So does a body's `$id`, if no shell has set it: that is GraphQL's.
    func text(in environment: [String: String]?, isBody: Bool = false) throws(RequestError) -> String {
      var result = ""
      for piece in pieces {
        switch piece {
        case .text(let text): result += text
        case .variable(let name):
          let staysAsWritten = environment == nil || (isBody && name.contains(where: \.isLowercase))
          guard let value = environment?[name] ?? (staysAsWritten ? "$" + name : nil) else {
            throw .unsetVariable(name)
          }
          result += value
        }
      }
      return result
    }
  }

  private(set) var words: [Word] = []
  /// Whether the text ends inside a quote, or with a backslash, so that another line must follow.
  private(set) var isUnfinished: Bool = false
  /// The first thing that only a shell could do.
  private(set) var shellSyntax: String?
  private var cursor: TextCursor
  private var word: Word?

  init(_ text: String) {
    cursor = TextCursor(text)
    while let scalar = cursor.take() { read(scalar) }
    endWord()
  }

  private mutating func endWord() {
    if let word { words.append(word) }
    word = nil
  }

  private mutating func add(_ piece: Word.Piece) {
    if word == nil { word = Word() }
    word?.pieces.append(piece)
  }

  private mutating func read(_ scalar: Unicode.Scalar) {
    switch scalar {
    case " ", "\t", "\n", "\r": endWord()
    case "#" where word == nil: _ = cursor.take { $0 != "\n" }
    case "\\":
      // Editors leave spaces after the backslash that continues a line.
      var ahead = cursor
      _ = ahead.take { $0 == " " || $0 == "\r" }
      guard !ahead.isAtEnd, !ahead.take("\n") else {
        isUnfinished = ahead.isAtEnd
        cursor = ahead
        return
      }
      add(.text(cursor.take().map(String.init) ?? ""))
    case "'":
      add(.text(cursor.take { $0 != "'" }))
      isUnfinished = !cursor.take("'")
    case "\"": readDoubleQuoted()
    case "$" where cursor.take("'"): readANSIQuoted()
    case "$": readVariable()
    case "|", ";", "<", ">", "`", "^": shellSyntax = shellSyntax ?? String(scalar)
    case "&" where word == nil: shellSyntax = shellSyntax ?? "&"
    default: add(.text(String(scalar) + cursor.take { !" \t\n\r\\'\"$|;<>`^".unicodeScalars.contains($0) }))
    }
  }

  private mutating func readVariable() {
    if cursor.has("(") { shellSyntax = shellSyntax ?? "$(…)" }
    guard let name = cursor.takeVariableName() else { return add(.text("$")) }
    add(.variable(name))
  }

  private mutating func readDoubleQuoted() {
    while true {
      add(.text(cursor.take { !"\"\\$`".unicodeScalars.contains($0) }))
      switch cursor.take() {
      case "$": readVariable()
      case "`": shellSyntax = shellSyntax ?? "`"
      case "\\":
        if cursor.take("\n") { continue }
        let isEscape = cursor.next.map("\"\\$`".unicodeScalars.contains) == true
        add(.text(isEscape ? cursor.take().map(String.init) ?? "" : "\\"))
      case let end:
        isUnfinished = end == nil
        return
      }
    }
  }

  /// `$'…'`, which browsers write for text with a quote or a control character.
  private mutating func readANSIQuoted() {
    var parts: [[UInt8]] = []
    isUnfinished = true
    while let scalar = cursor.take() {
      guard scalar != "'" else {
        isUnfinished = false
        break
      }
      parts.append(scalar == "\\" ? takeANSIEscape() : Array(String(scalar).utf8))
    }
    var text = String(decoding: parts.joined(), as: UTF8.self)
    if !text.utf8.elementsEqual(parts.joined()) {
      // Safari writes each character up to U+00FF as one escape.
      text = parts.map { $0.count == 1 ? String(Unicode.Scalar($0[0])) : String(decoding: $0, as: UTF8.self) }.joined()
    }
    add(.text(text))
  }

  private mutating func takeANSIEscape() -> [UInt8] {
    let controls: [Unicode.Scalar: UInt8] = ["a": 7, "b": 8, "t": 9, "n": 10, "v": 11, "f": 12, "r": 13, "e": 27]
    if let byte = takeNumber(radix: 8, digits: 3) { return [UInt8(truncatingIfNeeded: byte)] }
    guard let letter = cursor.take() else { return [] }
    if let control = controls[letter] { return [control] }
    if letter == "x", let byte = takeNumber(radix: 16, digits: 2) { return [UInt8(truncatingIfNeeded: byte)] }
    if letter == "u" || letter == "U", let value = takeNumber(radix: 16, digits: letter == "u" ? 4 : 8) {
      // Browsers write a character outside the basic plane as two halves.
      let low = (0xD800..<0xDC00).contains(value) && cursor.take("\\u") ? takeNumber(radix: 16, digits: 4) : nil
      let pair = low.map { String(decoding: [UInt16(value), UInt16($0)], as: UTF16.self) }
      return Array((pair ?? String(Unicode.Scalar(value) ?? "\u{FFFD}")).utf8)
    }
    return Array(("\\'\"?".unicodeScalars.contains(letter) ? String(letter) : "\\" + String(letter)).utf8)
  }

  private mutating func takeNumber(radix: Int, digits limit: Int) -> UInt32? {
    var count = 0
    let digits = cursor.take { scalar in
      count += 1
      return count <= limit && UInt8(String(scalar), radix: radix) != nil
    }
    return UInt32(digits, radix: radix)
  }
}

extension TextCursor {
  /// After a dollar sign: `NAME` or `{NAME}`.
  mutating func takeVariableName() -> String? {
    var ahead = self
    let isBraced = ahead.take("{")
    let name = ahead.take { $0.isASCII && ($0 == "_" || $0.properties.isXIDContinue) }
    guard name.utf8.first?.isDigit == false else { return nil }
    if isBraced { ahead.take("}") }
    self = ahead
    return name
  }
}

extension RequestError {
  static func unsetVariable(_ name: String) -> RequestError {
    RequestError(
      "the environment variable \(name) is not set",
      hint: "export it before starting json-explorer; for a dollar sign write $$, or in a curl command \\$")
  }
}
