import ExplorerCore
import ExplorerSyntax

/// A part of the source that holds an error, and that can be repaired as a whole.
struct ErrorPlace {
  enum Kind {
    /// The type in `decode(Money.self, forKey: .price)`.
    case decodedType
    case logCall, statement, body
    /// A statement of a closure in an initial value.
    case closureStatement
    /// The value that a decoder's strategy for dates or for data is set to.
    case strategy
    case defaultArgument, initialValue, attribute, modifier, override
    /// A type in a signature that nothing declares.
    case absentType
    case initializers, conformance
    /// What tells the compiler how to decode a type: its `CodingKeys`, or a macro among its members.
    case keys
    case variable, member, type
  }

  let kind: Kind
  let node: SliceNode
  let tokens: Snippet
  var statement: Statement?
  /// The protocol, for a conformance.
  var detail: String = ""

  init(_ kind: Kind, _ tokens: Snippet, of node: SliceNode, detail: String = "") {
    self.kind = kind
    self.node = node
    self.tokens = tokens
    self.detail = detail
  }

  init(_ kind: Kind, _ node: SliceNode, detail: String = "") {
    self.init(kind, node.declaration.signature, of: node, detail: detail)
  }

  init(_ kind: Kind, _ statement: Statement, of node: SliceNode) {
    self.init(kind, statement.tokens, of: node)
    self.statement = statement
  }

  var file: SliceFile { node.file }
  var attributeName: String { node.declaration.attributes.first { $0.tokens == tokens }?.name ?? "" }

  /// The places that hold an error, innermost first.
  static func around(_ error: CompileError) -> [ErrorPlace] {
    guard let node = error.node, node.isKept else { return [] }
    // A model outlives its decode, so what it does as it goes is no part of the answer.
    if node.declaration.keyword == .deinit, node.owner?.ancestors.includesDecodable == true { return whole(node) }
    let decoded = decodedType(at: error).map { [ErrorPlace(.decodedType, $0, of: node)] } ?? []
    guard let block = error.codeBlock else { return decoded + inHeader(of: node, error) + whole(node) }
    let statements = block.statements(around: error.token)
    return decoded + logCall(among: statements, of: node)
      + statements.reversed().flatMap { strategy(in: $0, of: node, error) + [ErrorPlace(.statement, $0, of: node)] }
      + [ErrorPlace(.body, block.tokens, of: node)] + whole(node)
  }

  private static func logCall(among statements: [Statement], of node: SliceNode) -> [ErrorPlace] {
    statements.map(\.tokens).filter(node.logCalls.contains).prefix(1).map { ErrorPlace(.logCall, $0, of: node) }
  }

  private static func strategy(in statement: Statement, of node: SliceNode, _ error: CompileError) -> [ErrorPlace] {
    guard let assignment = statement.tokens.assignment, assignment.target.end.isMember,
      ["dateDecodingStrategy", "dataDecodingStrategy"].contains(assignment.target.end.text),
      assignment.value.contains(error.token), assignment.value.call?.name == "custom" || !assignment.value.mayMutate
    else { return [] }
    return [ErrorPlace(.strategy, assignment.value, of: node)]
  }

  private static func inHeader(of node: SliceNode, _ error: CompileError) -> [ErrorPlace] {
    let declaration = node.declaration
    let holds = { (tokens: Snippet) in tokens.contains(error.token) }
    if let attribute = declaration.attributes.map(\.tokens).first(where: holds) {
      return [ErrorPlace(.attribute, attribute, of: node)]
    }
    if declaration.isVariable, let value = declaration.bindings.compactMap(\.value).first(where: holds) {
      return inClosure(of: value, node, error) + [ErrorPlace(.initialValue, value, of: node)]
    }
    if let value = declaration.parameters.compactMap(\.defaultValue).first(where: holds) {
      return [ErrorPlace(.defaultArgument, value, of: node)]
    }
    if error.message.isMissingType {
      return [ErrorPlace(.absentType, error.token.writtenType.tokens, of: node)]
    }
    if let needless = error.kind.needlessModifier,
      let modifier = declaration.modifiers.first(where: { $0.keyword == needless })
    {
      return [ErrorPlace(.modifier, modifier.tokens, of: node)]
    }
    if error.kind == .overrideInExtension { return [ErrorPlace(.override, node, detail: "override")] }
    guard error.message.isAboutConformance, node.type != nil, declaration.keyword != .typealias else { return [] }
    guard let required = error.message.unmetProtocol else {
      return [ErrorPlace(.initializers, node, detail: error.text)]
    }
    return [ErrorPlace(.conformance, node, detail: required)]
  }

  /// A closure that is kept, as a strategy's is, may never get to the statement.
  private static func inClosure(of value: Snippet, _ node: SliceNode, _ error: CompileError) -> [ErrorPlace] {
    guard let statements = value.block(around: error.token)?.statements(around: error.token, isClosure: true) else {
      return []
    }
    let isTyped = node.declaration.bindings.contains { $0.value == value && $0.type != nil }
    let inner = isTyped ? statements.dropFirst().reversed() : []
    return logCall(among: statements, of: node) + inner.map { ErrorPlace(.closureStatement, $0, of: node) }
      + statements.flatMap { strategy(in: $0, of: node, error) }
  }

  /// A declaration as a whole, and then the type that stands or falls with it.
  static func whole(_ node: SliceNode) -> [ErrorPlace] {
    let declaration = node.declaration
    let outer = node.parent.flatMap { $0.declaration.isType ? ErrorPlace(.type, $0) : nil }.map { [$0] } ?? []
    if declaration.isVariable { return [ErrorPlace(.variable, node), ErrorPlace(.member, node)] + outer }
    if declaration.keyword == .case { return outer }
    if declaration.keyword == nil || declaration.isKeyEnum, !outer.isEmpty { return [ErrorPlace(.keys, node)] + outer }
    if declaration.namesType { return [ErrorPlace(.type, node)] }
    let extended = node.isExtension && !declaration.inherited.isEmpty ? node.type?.declarations ?? [] : []
    return extended.filter(\.isKept).map { ErrorPlace(.type, $0) } + [ErrorPlace(.member, node)] + outer
  }

  private static func decodedType(at error: CompileError) -> Snippet? {
    guard [.absentType, .absentValue].contains(error.kind), error.token.isCapitalized,
      let call = error.token.enclosingCall, ["decode", "decodeIfPresent"].contains(call.name),
      let first = call.arguments.first, first.label == nil, let type = first.value.metatype?.element
    else { return nil }
    return type == error.token.writtenType ? type.tokens : nil
  }
}
