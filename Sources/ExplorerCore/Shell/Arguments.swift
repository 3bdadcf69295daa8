/// One word of a command line.
struct Word {
  /// As typed, which is how a path needs it.
  let raw: String
  /// Without quotes and escapes.
  let text: String
  /// In Unicode scalars.
  let range: Range<Int>

  init(_ cursor: inout TextCursor) throws(RequestError) {
    let start = cursor.offset
    var (text, previous) = ("", nil as Unicode.Scalar?)
    while let next = cursor.next, !Self.isSeparator(next) {
      // An apostrophe inside a word is just a letter.
      if next == "\"" || [nil, "[", "="].contains(previous), let quoted = try cursor.takeQuoted() {
        text += quoted
      } else {
        cursor.take("\\")
        text.unicodeScalars.append(cursor.take() ?? "\\")
      }
      previous = next
    }
    (raw, self.text, range) = (cursor.text(start..<cursor.offset), text, start..<cursor.offset)
  }

  /// Only ASCII separates words: a file name may well hold an ideographic or a no-break space.
  static func isSeparator(_ scalar: Unicode.Scalar) -> Bool { scalar.isASCII && scalar.properties.isWhitespace }

  /// The words of a line, up to a comment or an unclosed quote.
  static func words(in line: String) -> [Word] {
    var cursor = TextCursor(line)
    var words: [Word] = []
    while true {
      _ = cursor.take(while: isSeparator)
      guard !cursor.isAtEnd, !cursor.has("#"), let word = try? Word(&cursor) else { return words }
      words.append(word)
    }
  }

  static func removingComment(from line: String) -> String {
    var cursor = TextCursor(line)
    cursor.offset = words(in: line).last?.range.upperBound ?? 0
    return cursor.rest.trimmed.hasPrefix("#") ? cursor.text(0..<cursor.offset).trimmed : line.trimmed
  }

  /// Spells a text so that it reads back as one word.
  static func spelling(of text: String) -> String {
    let isPlain =
      !text.isEmpty && !text.hasPrefix("#") && !text.hasPrefix("--")
      && text.unicodeScalars.allSatisfy {
        !isSeparator($0) && !"\"'\\".unicodeScalars.contains($0) && !$0.isUnprintable
      }
    return isPlain ? text : text.quoted
  }
}

/// A command line after its name, checked against the command's declaration.
struct Arguments {
  private(set) var words: [Word] = []
  private(set) var type: TypeExpression?
  private(set) var rest: String = ""
  /// The words that name files, which `save` must rewrite.
  private(set) var files: [Word] = []
  /// The parameter that a further word would fill.
  private(set) var nextParameter: Command.Parameter?
  private var options: [String: [Word]] = [:]

  /// With `isComplete` false, missing parameters are allowed, as they are while a line is being typed.
  init(_ cursor: inout TextCursor, for command: Command, isComplete: Bool = true) throws(RequestError) {
    let misuse = { (problem: String) in RequestError(problem, hint: "usage: \(command.usage)") }
    var pending = command.parameters[...]
    var takesOptions = true
    var hasRepeated = false
    while true {
      _ = cursor.take(while: Word.isSeparator)
      nextParameter = pending.first
      if cursor.isAtEnd { break }
      if let kind = pending.first?.kind, kind.takesRest {
        (rest, pending) = (cursor.rest.trimmed, [])
        return
      }
      if takesOptions, cursor.has("--") || (cursor.has("-H ") && command.name == "load") {
        let word = try Word(&cursor)
        takesOptions = word.text != "--"
        guard takesOptions else { continue }
        guard let awaited = try readOption(word, &cursor, of: command) else { continue }
        nextParameter = awaited
        if isComplete { throw misuse("\(word.text) needs a value") }
        return
      }
      guard let parameter = pending.first else {
        throw misuse("`\(command.name)` does not take \(cursor.rest.trimmed.abridged(to: 40).quoted)")
      }
      if case .type = parameter.kind {
        var parser = TypeParser(cursor)
        type = try parser.type()
        cursor = parser.cursor
        guard cursor.next.map(Word.isSeparator) ?? true else { throw parser.expected("the end of the type") }
      } else {
        words.append(try Word(&cursor))
        if case .file = parameter.kind { files += words.suffix(1) }
      }
      if parameter.isRepeated { hasRepeated = true } else { pending.removeFirst() }
    }
    if isComplete, let missing = pending.first(where: { !$0.isOptional && !($0.isRepeated && hasRepeated) }) {
      throw misuse("`\(command.name)` needs \(missing.name)")
    }
  }

  /// Returns the parameter whose value the line ends without.
  private mutating func readOption(_ word: Word, _ cursor: inout TextCursor, of command: Command) throws(RequestError)
    -> Command.Parameter?
  {
    let name = word.text == "-H" ? "--header" : String(word.text.prefix { $0 != "=" })
    guard let option = command.options.first(where: { $0.name == name }) else {
      throw .unknown("option", name, among: command.options.map(\.name), otherwise: "usage: \(command.usage)")
    }
    options[name, default: []] += []
    guard let parameter = option.value else { return nil }
    if word.text.contains("=") { cursor.offset = word.range.lowerBound + name.unicodeScalars.count + 1 }
    _ = cursor.take(while: Word.isSeparator)
    guard !cursor.isAtEnd else { return parameter }
    let value = try Word(&cursor)
    options[name, default: []].append(value)
    if case .file = parameter.kind { files.append(value) }
    return nil
  }

  subscript(position: Int) -> Word? { words.dropFirst(position).first }

  func has(_ option: String) -> Bool { options[option] != nil }
  func values(of option: String) -> [Word] { options[option] ?? [] }

  func number(_ word: Word?, for name: String) throws(RequestError) -> Int? {
    guard let word else { return nil }
    guard let number = Int(word.text), number >= 0 else {
      throw RequestError("\(name) takes a whole number, not \(word.text.quoted)")
    }
    return number
  }
}

extension Command.Parameter.Kind {
  var takesRest: Bool {
    switch self {
    case .rest, .command: true
    default: false
    }
  }
}
