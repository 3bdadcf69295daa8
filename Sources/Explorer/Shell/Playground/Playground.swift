import ExplorerCore
import ExplorerModels
import ExplorerSyntax

/// What the Swift that was typed at the prompt has named.
///
/// The shell has one decoder, which `set` changes and `decode` uses. It is the variable that was last declared or
/// changed, and at first `decoder`.
struct Playground {
  struct Decoder {
    var settings: DecodingSettings = DecodingSettings()
    /// Swift that makes it, if settings alone cannot.
    var expression: String?
  }

  enum Variable {
    case decoder(Decoder)
    /// A formatter, an encoder or a value to encode. Its statements are compiled, and run again at each use.
    case compiled
    case text(String)
    case data(Document)
    /// A container that is not the innermost open one, with those around it.
    case container([OpenDocument.Entry], in: Document)
    /// What `try?` gave for a failure.
    case null
    /// It is decoded again when it is printed, since its type lives in another process.
    case value(DecodeRequest, DecodeRequest.Input)
  }

  /// A statement that has to be compiled, and the variable that it declares or changes.
  struct Statement {
    let subject: String
    let code: String
    var isDeclaration: Bool = false
  }

  var variables: [String: Variable] = [:]
  var decoderName: String = "decoder"
  /// Whether the user has declared the decoder, and so does not mean the one that `infer` wrote.
  var isDecoderDeclared: Bool = false
  /// The variable whose changes reach the encoder that `encode` uses.
  var encoderName: String?
  var statements: [Statement] = []
  /// What is left of a hint whose first lines have been pasted, and carried out whole.
  var pastedHint: [String] = []

  func isDecoder(_ name: String) -> Bool {
    if case .decoder? = variables[name] { return true }
    return name == decoderName
  }

  func isCompiled(_ name: String) -> Bool {
    if case .compiled? = variables[name] { true } else { false }
  }

  /// The first name in some code that only the shell has a value for, so that the code cannot be compiled.
  func uncompiledName(in code: Snippet) -> String? {
    code.variableNames.first { name in
      switch variables[name] {
      case .compiled, .text, .decoder, nil: false
      case .data, .container, .null, .value: true
      }
    }
  }

  /// The statements that a variable depends on, in their order.
  func statements(for name: String) -> [Statement] { statements(for: [name]) }

  private func statements(for names: Set<String>) -> [Statement] {
    var needed = names
    var count = 0
    while count < needed.count {
      count = needed.count
      for statement in statements where needed.contains(statement.subject) {
        // A closure's own `decoder` is not the variable of that name.
        needed.formUnion(Snippet(statement.code).variableNames.filter { !isDecoder($0) })
      }
    }
    return statements.filter { needed.contains($0.subject) }
  }

  /// Some code, in a closure that first runs the statements which it depends on. Each declaration opens a scope, so a
  /// name can be used again.
  func expression(giving code: String) -> String {
    let own = statements(for: Set(Snippet(code).variableNames))
    guard !own.isEmpty else { return code }
    let lines = own.map { ($0.isDeclaration ? "do { " : "") + $0.code }
    let braces = String(repeating: "}", count: own.count(where: \.isDeclaration))
    return "{ () throws -> Any in\n\(lines.code)\nreturn try \(code) \(braces) }()"
  }
}
