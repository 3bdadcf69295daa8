import ExplorerCore

/// A compiler's message at its place in one of the user's files.
struct Problem {
  let message: CompilerMessage
  let file: SliceFile
  let token: Int
  let notes: [Problem]

  /// Nil for a message about generated code.
  init?(_ message: CompilerMessage, in source: ModuleSource) {
    guard let copy = source.files.first(where: { $0.name == message.file }), let file = copy.file,
      case .source(let offset, _) = copy.origin(line: message.line, column: message.column), !file.tokens.isEmpty
    else { return nil }
    self.message = message
    self.file = file
    token = file.tokens.index(atOffset: offset)
    notes = message.notes.compactMap { Problem($0, in: source) }
  }

  var text: String { message.text }
  var kind: Diagnostic { message.kind }
  var node: SliceNode? { file.node(at: token) }
  var location: SourceLocation { file.swift.location(of: token) }

  /// The `{` of the function's or the accessor's code that it is in.
  var codeBlock: Int? {
    let blocks = node.map { file.tokens.codeBlocks(of: $0.declaration) } ?? []
    return blocks.first { ($0 + 1..<file.tokens.after($0)).contains(token) }
  }

  /// The innermost statement that it is in.
  var statement: Range<Int>? { codeBlock.flatMap { file.tokens.statements(around: token, in: $0).last?.tokens } }

  /// The names in the statement or the value that it is in.
  var nameUses: [NameUse] { (statement ?? node?.values.first { $0.contains(token) }).map(file.tokens.nameUses) ?? [] }

  var sourceError: SourceError {
    let start = file.tokens[token].range.lowerBound
    let lineStart = file.swift.bytes[..<start].lastIndex(of: .newline).map { $0 + 1 } ?? 0
    return SourceError(file: file.swift, line: location.line, column: start - lineStart + 1, text: text)
  }
}
