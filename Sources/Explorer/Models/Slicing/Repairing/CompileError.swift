import ExplorerCore
import ExplorerSyntax

/// A compiler's message at its place in one of the user's files.
struct CompileError {
  let message: CompilerMessage
  let file: SliceFile
  let token: Token
  let notes: [CompileError]

  /// Nil for a message about generated code.
  init?(_ message: CompilerMessage, in source: ModuleSource) {
    guard let copy = source.files.first(where: { $0.name == message.file }), let file = copy.file,
      case .source(let offset, _) = copy.origin(line: message.line, column: message.column), !file.swift.tokens.isEmpty
    else { return nil }
    self.message = message
    self.file = file
    token = file.swift.tokens.token(atOffset: offset)
    notes = message.notes.compactMap { CompileError($0, in: source) }
  }

  var text: String { message.text }
  var kind: Diagnostic { message.kind }
  var node: SliceNode? { file.node(at: token) }
  var location: SourceLocation { file.swift.location(of: token) }

  /// The private namesake in another file that it clashes with. That happens only when a coder's expression names
  /// them, for which both lose their `private`.
  var privateTwin: SliceNode? {
    guard kind == .redeclaration, node?.isPrivate == true else { return nil }
    return notes.compactMap(\.node).first { $0.isPrivate && $0.file !== file }
  }

  /// The function's or the accessor's code that it is in.
  var codeBlock: CodeBlock? { node?.declaration.codeBlocks.first { $0.tokens.contains(token) && $0.brace != token } }

  /// The innermost statement that it is in.
  var statement: Snippet? { codeBlock?.statements(around: token).last?.tokens }

  /// The names in the statement or the value that it is in.
  var nameUses: [NameUse] { (statement ?? node?.values.first { $0.contains(token) })?.nameUses ?? [] }

  var sourceError: SourceError {
    let start = token.bytes.lowerBound
    return SourceError(
      file: file.swift, line: location.line, column: start - file.swift.startOfLine(at: start) + 1, text: text)
  }
}
