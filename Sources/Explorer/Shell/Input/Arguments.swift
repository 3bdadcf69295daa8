import ExplorerCore
import ExplorerDocuments
import ExplorerModels
import ExplorerSyntax

/// A command line after its name, checked against the command's declaration.
package struct Arguments {
  private(set) var words: [Word] = []
  private(set) var type: TypeExpression?
  /// All of them, for a command that takes several.
  private(set) var types: [TypeExpression] = []
  /// The text of a type or of a value.
  private(set) var swift: String = ""
  private(set) var rest: String = ""
  /// The words that name files, which `save` must rewrite.
  private(set) var files: [Word] = []
  /// The parameter that a further word would fill.
  private(set) var nextParameter: Command.Parameter?
  private var options: [String: [Word]] = [:]

  /// With `isComplete` false, missing parameters are allowed, as they are while a line is being typed.
  init(_ cursor: inout TextCursor, for command: Command, isComplete: Bool = true) throws(RequestError) {
    let misuse = { (message: String) in RequestError(message, hint: "usage: \(command.usage)") }
    var pending = command.parameters[...]
    var takesOptions = true
    var hasRepeated = false
    while true {
      _ = cursor.take(while: Word.isSeparator)
      nextParameter = pending.first
      if cursor.isAtEnd { break }
      let isAtOption = command.options.contains { cursor.has($0.name) }
      if let kind = pending.first?.kind, kind.takesRest, !isAtOption {
        rest = cursor.rest.trimmed
        pending = []
        return
      }
      if takesOptions, cursor.has("--") || (cursor.has("-H ") && command.options.contains { $0.name == "--header" }) {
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
        try readType(&cursor)
      } else if case .typeOrValue = parameter.kind {
        try readTypeOrValue(&cursor)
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

  private mutating func readType(_ cursor: inout TextCursor) throws(RequestError) {
    var parser = TypeParser(cursor)
    types.append(try parser.type())
    type = types.last
    cursor = parser.cursor
    guard cursor.next.map(Word.isSeparator) ?? true else { throw parser.expected("the end of the type") }
  }

  private mutating func readTypeOrValue(_ cursor: inout TextCursor) throws(RequestError) {
    let start = cursor.offset
    let text = cursor.rest
    let code = Snippet(text)
    do {
      if code.keyword != .try { try readType(&cursor) }
    } catch {
      // What has no call, no literal and no member in it is a type that has been mistyped.
      guard text.contains(#/[("#0-9]|\[(:)?\]|\.[a-z]|\[[a-z]/#) else { throw error }
      type = nil
    }
    if type == nil {
      let option = code.outermostWords.first {
        text.utf8.prefix($0.bytes.lowerBound).reversed().starts(with: "-- ".utf8)
      }
      let end = option.map { $0.bytes.lowerBound - 2 } ?? text.utf8.count
      cursor.offset = start + String(decoding: text.utf8.prefix(end), as: UTF8.self).unicodeScalars.count
    }
    swift = cursor.text(start..<cursor.offset).trimmed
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
    if parameter.isOptional, cursor.isAtEnd || cursor.has("--") { return nil }
    guard !cursor.isAtEnd else { return parameter }
    if case .type = parameter.kind {
      try readType(&cursor)
      return nil
    }
    let value = try Word(&cursor)
    options[name, default: []].append(value)
    if case .file = parameter.kind { files.append(value) }
    return nil
  }

  package subscript(position: Int) -> Word? { words.dropFirst(position).first }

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

extension Arguments {
  /// For a command whose first parameter is a type, without which it has been refused.
  var requiredType: TypeExpression { type ?? TypeExpression(name: "") }
}
