/// A declaration, or a statement that stands among declarations.
package struct Declaration {
  package struct Attribute {
    package let name: String
    package let tokens: Snippet
  }

  package struct Modifier {
    /// Nil for one with an argument, since `private(set)` is not `private`.
    package let keyword: Keyword?
    package let tokens: Snippet
  }

  /// One name of a `var` or `let`, or one case of an enum.
  package struct Binding {
    package var name: String
    package let tokens: Snippet
    package var type: TypeSyntax?
    package var value: Snippet?
    /// Its accessors or its observers.
    package var block: CodeBlock?
    package var isStored: Bool = true

    /// Its value, with the `=`.
    package var initializer: Snippet? { value.map { $0.list[$0.range.lowerBound - 1..<$0.range.upperBound] } }
    package var hasPayload: Bool { tokens.list.symbol(tokens.range.lowerBound + 1) == "(" }
    /// The labels and the types of a case's values.
    package var payload: [FunctionCall.Argument] {
      hasPayload ? tokens.list[tokens.list.inside(tokens.range.lowerBound + 1)].asArguments : []
    }
    /// The string that a case is given.
    package var rawText: String? { value?.start.literal?.text }
  }

  package struct Parameter {
    /// `_` for none.
    package let label: String
    package let name: String
    /// From its name on.
    package let tokens: Snippet
    package let type: TypeSyntax
    package let defaultValue: Snippet?

    package var isVariadic: Bool { type.tokens.end.text == "." || type.tokens.keyword == .repeat }
  }

  /// Nil for a statement.
  package var keyword: Keyword?
  package var keywordToken: Token
  package var name: String = ""
  package var tokens: Snippet
  package var attributes: [Attribute] = []
  package var modifiers: [Modifier] = []
  /// A function's have no constraints here.
  package var genericParameters: [(name: String, constraints: [String])] = []
  /// What a type inherits from, or what a typealias stands for.
  package var inherited: [TypeSyntax] = []
  /// From the colon to the last inherited type.
  package var inheritanceClause: Snippet?
  package var parameters: [Parameter] = []
  package var result: TypeSyntax?
  /// Whether a function can throw any error.
  package var isThrowing: Bool = false
  /// A type's members or a function's statements.
  package var body: CodeBlock?
  package var bindings: [Binding] = []
  package var members: [Declaration] = []

  private var list: TokenList { tokens.list }
  package var line: Int { keywordToken.line }
  package var isType: Bool { keyword?.declaresType == true }
  package var namesType: Bool { isType || keyword == .typealias || keyword == .protocol }
  package var isVariable: Bool { keyword == .var || keyword == .let }
  package var isFunction: Bool { keyword == .func || keyword == .initializer || keyword == .subscript }
  package var isOperator: Bool { keyword == .func && !nameToken.isWord }
  /// The attributes of a variable that may be property wrappers.
  package var wrapperNames: [String] {
    attributes.map(\.name).filter {
      $0.first?.isUppercase == true && !["IBOutlet", "MainActor", "ObservationIgnored"].contains($0)
    }
  }
  package var isPrivate: Bool { has(.private, .fileprivate) }
  package var isStatic: Bool { has(.static, .class) }
  /// Every name that it declares.
  package var names: [String] { bindings.isEmpty ? [name] : bindings.map(\.name) }
  package var nameToken: Token { list.token(keywordToken.index + 1) }
  package var storedProperties: [Binding] { isVariable && !isStatic && !has(.lazy) ? bindings.filter(\.isStored) : [] }

  package func has(_ wanted: Keyword...) -> Bool { modifiers.contains { $0.keyword.map(wanted.contains) == true } }

  package func qualifiedName(in owner: String?) -> String { owner.map { "\($0).\(name)" } ?? name }

  /// Its name and its parameters, which tell one overload from another.
  package var overloadName: String {
    "\(name)(\(parameters.map { "\($0.label):\($0.type.tokens.compactText)" }.joined(separator: ",")))"
  }

  // MARK: Parts

  /// All that comes before the body.
  package var header: Snippet { body.map { tokens.upTo($0.brace) } ?? tokens }
  /// The header without attributes and modifiers.
  package var signature: Snippet { header.from(keywordToken) }
  /// The `where` clause, which may be empty.
  package var constraints: Snippet { list[list.first(.where, in: header.range)..<header.range.upperBound] }
  /// What an extension extends.
  package var extendedType: TypeSyntax {
    let rest = signature.range.dropFirst()
    return TypeSyntax(tokens: list[rest.lowerBound..<list.first(of: ":", "{", or: .where, in: rest)])
  }

  /// `struct` and `Coin` for `import struct Money.Coin`.
  package var importedMember: (kind: Keyword, name: String)? {
    guard keyword == .import, let kind = nameToken.keyword, kind.startsDeclaration else { return nil }
    return (kind, list.text(nameToken.index + 3))
  }

  /// The bytes that go when it is removed. A semicolon with nothing before it would be an error, and the directives among
  /// its attributes stay, since their partners lie outside it.
  package var removableBytes: Range<Int> {
    let next = list.token(tokens.range.upperBound)
    let directive = tokens.upTo(keywordToken).reversed().first { $0.directive != nil }
    return
      (directive?.bytes.upperBound ?? tokens.bytes.lowerBound)..<(next.text == ";" ? next : tokens.end).bytes.upperBound
  }

  /// Whether a type that it names must be a protocol or a class there.
  package func usesAsConstraint(_ type: Snippet) -> Bool {
    let before = type.range.lowerBound - 1
    if list.has(.existential, .opaque, at: before) || list.symbol(before) == "&"
      || list.symbol(type.range.upperBound) == "&"
    {
      return true
    }
    guard list.symbol(before) == ":", !isVariable, keyword != .case else { return false }
    return !(parameters.map(\.type) + inherited).contains { $0.tokens.contains(type.start) }
  }

  // MARK: Code

  /// Its blocks of statements: its body, or each of its accessors.
  package var codeBlocks: [CodeBlock] {
    if isVariable {
      // The names of a tuple share their block.
      return Set(bindings.compactMap(\.block)).sorted { $0.brace < $1.brace }.flatMap(accessors(in:))
    }
    guard isFunction || keyword == .deinit, let body else { return [] }
    return keyword == .subscript ? accessors(in: body) : [body]
  }

  package func codeBlock(around token: Token) -> CodeBlock? { codeBlocks.first { $0.content.contains(token) } }

  private func accessors(in block: CodeBlock) -> [CodeBlock] {
    let end = block.content.range.upperBound
    var blocks: [CodeBlock] = []
    var index = block.content.range.lowerBound
    while index < end {
      let open = list.first(of: "{", in: index..<end)
      let name = list[index..<open].outermostWords.first {
        $0.keyword?.isModifier != true && list.symbol($0.index - 1) != "@"
      }
      guard let name,
        list.has(.get, .set, .didSet, .willSet, .readAccessor, .modifyAccessor, .initializer, at: name.index),
        list.first(of: ".", "=", in: index..<open) == open
      else { return blocks.isEmpty ? [block] : blocks }
      // A protocol's `{ get set }` has no code.
      guard open < end else { break }
      blocks.append(CodeBlock(brace: list.token(open)))
      index = list.after(open)
    }
    return blocks
  }

  /// Whether one of its blocks has a value to give.
  package func hasResult(in block: CodeBlock) -> Bool {
    guard keyword != .func else { return result != nil }
    let name = block.brace.index - 1
    let isAccessor = block != body && !bindings.contains { $0.block == block }
    return keyword != .initializer
      && !(isAccessor && (list.has(.set, .didSet, .willSet, at: name) || list.symbol(name) == ")"))
  }
}
