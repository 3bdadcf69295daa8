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

  /// A call as the project makes it, with a placeholder for each argument that is no constant.
  init(calling name: String, given arguments: [FunctionCall.Argument]) {
    let written = arguments.map { argument in
      let value =
        argument.value.isConstant ? argument.value.oneLine() : Self.placeholder(for: argument.label ?? "value")
      return (argument.label.map { $0 + ": " } ?? "") + value
    }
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

extension Snippet {
  /// Whether it names no variable, and so means the same anywhere in its module.
  var isConstant: Bool {
    !has(.selfValue, .selfType)
      && nameUses.allSatisfy { $0.followsDot || ($0.token.isCapitalized && $0.token.keyword == nil) }
  }
}
