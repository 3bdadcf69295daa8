import ExplorerSyntax

/// How to get a coder, as `set` takes it: by a name, by a call, or by a closure that is called at once.
struct CoderRecipe: Hashable {
  private static let placeholderMark: String = "<#"

  let text: String

  init(_ text: String) {
    self.text = text
  }

  /// A call of a function or an initializer, with a placeholder for each argument that it needs.
  init(calling name: String, with parameters: [Declaration.Parameter]) {
    let arguments = parameters.filter { $0.defaultValue == nil }.map {
      ($0.label == "_" ? "" : $0.label + ": ") + Self.placeholder(for: $0.name)
    }
    text = "\(name)(\(arguments.joined(separator: ", ")))"
  }

  init(calling name: String, given arguments: [FunctionCall.Argument]) {
    let written = arguments.map { ($0.label.map { $0 + ": " } ?? "") + $0.value.oneLine() }
    text = "\(name)(\(written.joined(separator: ", ")))"
  }

  init(running statements: [String], returning name: String) {
    text = "{ \((statements + ["return \(name)"]).joined(separator: "; ")) }()"
  }

  /// Stands for a value that only the running app has, as in an editor.
  static func placeholder(for name: String) -> String { placeholderMark + name + "#>" }

  var isComplete: Bool { !text.contains(Self.placeholderMark) }
  var code: Snippet { Snippet(text) }
  /// Whether it is a copy of some statements, and so does not change with them.
  var isCopy: Bool { code.start.block != nil || code.blocks.contains(where: \.brace.isMember) }

  func qualified(by module: Module) -> CoderRecipe { CoderRecipe("\(module.name).\(text)") }

  /// Whether another gets the same decoder, whatever arguments it has filled in.
  func isAlike(_ other: CoderRecipe) -> Bool { stem == other.stem }

  private var stem: String {
    let code = code
    return code.blocks.isEmpty ? code.calls.first?.callee.text ?? text : text
  }
}
