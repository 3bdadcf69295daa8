import ExplorerCore
import ExplorerSyntax

/// Finds the container calls of a hand-written `init(from:)`, and where their results go.
struct InitializerReader {
  private let file: SwiftFile
  private let body: CodeBlock
  private let properties: Set<String>
  private let statements: [Snippet]

  init(body: CodeBlock, in file: SwiftFile, properties: Set<String>) {
    self.file = file
    self.body = body
    self.properties = properties
    statements = body.statements
  }

  var reads: [InitializerFacts.Read] { body.content.calls.compactMap(read(by:)) }

  private func read(by call: FunctionCall) -> InitializerFacts.Read? {
    guard
      call.key != nil
        || (call.arguments.count == 1 && ["decode", "decodeIfPresent", "nestedContainer"].contains(call.name)),
      let container = call.receiver,
      case let isOnOptional = container.asType.wrapped?.tokens.count == 1 && container.asType.isOptional,
      container.count == 1 || isOnOptional || container.call.map(opensContainer) == true,
      let position = statements.firstIndex(where: { $0.contains(call.nameToken) }),
      let statement = body.statements(around: call.nameToken).last?.tokens,
      statement.contains(container.start), statement.contains(call.tokens.end)
    else { return nil }
    let shown = shownPart(of: statement, around: call)
    var read = InitializerFacts.Read(
      call: file.span(call.tokens, in: shown), container: Self.spelling(of: container),
      method: file.span(call.nameToken.snippet, in: shown))
    read.statement = position
    read.isOnOptional = isOnOptional
    read.isOperand = call.isOperand
    read.isUnconditional = statement == statements[position] && !statement.startsControlFlow && !isOnOptional
    read.movesCursor = body.content.assignments.contains {
      $0.name?.text == container.text
        && $0.value.calls.contains { ["unkeyedContainer", "nestedUnkeyedContainer"].contains($0.name) }
    }
    read.key = call.key?.text
    read.keyCase = call.keyCase
    read.keySpan = call.key.map { file.span($0, in: shown) }
    let type = call.arguments.first.flatMap { $0.label == nil ? $0.value.metatype : nil }
    read.type = type.map(SwiftType.init)
    read.typeSpan = type.map { file.span($0.tokens, in: shown) }
    noteTarget(of: call, in: statement, &read)
    if call.name.hasPrefix("nested") {
      // What is read from an optional container is optional already.
      read.opening = isOnOptional ? .named(uses: []) : opening(by: call, in: statement)
    }
    return read
  }

  private func opening(by call: FunctionCall, in statement: Snippet) -> InitializerFacts.Opening? {
    for outer in body.statements(around: call.nameToken).map(\.tokens) {
      guard let control = outer.control, control.keyword == .if, control.body?.content.contains(call.nameToken) == true,
        let test = control.clauses.compactMap(\.value.call).first(where: {
          $0.name == "contains" && $0.arguments.first?.value.text == call.key?.text
        })
      else { continue }
      return .guarded(file.span(test.tokens, in: shownPart(of: outer, around: test)))
    }
    guard let assignment = statement.assignment, assignment.value.tryKind == .plain else { return nil }
    guard assignment.value == call.withTry else {
      let chain = assignment.value.withoutTry
      guard let last = chain.call, last.tokens == chain else { return nil }
      let method = file.span(last.nameToken.snippet, in: statement)
      return .chained(file.span(chain, in: statement), method: method, property: assignment.variable)
    }
    guard assignment.declarator != nil else { return nil }
    let uses = body.content.valueUses(of: assignment.target.start.name).compactMap { use in
      body.statements(around: use).last.map { file.span(use.snippet, in: $0.tokens) }
    }
    return .named(uses: uses)
  }

  /// New code repeats it, at another margin.
  private static func spelling(of container: Snippet) -> String {
    guard let call = container.call, let decoder = call.receiver else { return container.text }
    return "\(decoder.text).\(container.from(call.nameToken).oneLine())"
  }

  private func opensContainer(_ call: FunctionCall) -> Bool {
    ["singleValueContainer", "container"].contains(call.name) && call.receiver?.count == 1
  }

  /// Of an `if`, a `guard` or a `switch`, no more than up to the end of the call's line.
  private func shownPart(of statement: Snippet, around call: FunctionCall) -> Snippet {
    guard statement.startsControlFlow else { return statement }
    return statement.from(call.tokens.end).first(where: \.endsLine).map(statement.through) ?? statement
  }

  private func noteTarget(of call: FunctionCall, in statement: Snippet, _ read: inout InitializerFacts.Read) {
    let number = call.fallback?.leadingConstant.flatMap { $0.end.isNumber ? $0.end : nil }
    read.mayGiveNil = call.fallback != nil || call.tryKind == .optional
    read.fallsBackOnNumber = number != nil
    let value = number.map(call.withTry.through) ?? call.withTry
    guard call.tryKind != .forced else { return }
    guard let assignment = statement.assignment, assignment.value == value, call.tryKind != nil else {
      read.property = value.delegatedProperty.flatMap { properties.contains($0) ? $0 : nil }
      read.isSoleUse = read.property != nil
      return
    }
    if assignment.declarator == .let { return noteConstant(assignment, &read) }
    guard let name = assignment.variable, properties.contains(name),
      assignment.target.end.isMember || !body.content.declares(name)
    else { return }
    read.property = name
    read.isAssignment = call.tryKind == .plain && number == nil
    read.assignsThroughSelf = assignment.target.end.isOwnMember
    read.isSoleUse = body.content.tokens(named: name).count { !$0.precedesColon && $0.isBareOrOwn } == 1
  }

  /// `let id` or `let id: Int`, whose only use may be as in `self.init(id: id)` or `self.id = id`.
  private func noteConstant(_ constant: Assignment, _ read: inout InitializerFacts.Read) {
    guard let name = body.content.valueUses(of: constant.target.start.name).only?.snippet.receivingProperty,
      properties.contains(name)
    else { return }
    read.property = name
    read.isSoleUse = true
    read.annotation = constant.annotation.map {
      InitializerFacts.Annotation(SwiftType($0), at: file.span($0.tokens, in: constant.tokens))
    }
  }

  /// The keys that are named in plain statements, before any statement that may return.
  var unconditionalKeys: [String] {
    let plain = statements.prefix { !$0.has(.return) }.filter { !$0.startsControlFlow }
    return plain.flatMap(\.unconditionalPart).filter(\.isMember).map(\.name).uniqued()
  }

  /// Follows each value through the names that it is assigned to, to the conditions that mention one of them.
  var steeringKeys: [String] {
    var keysByName: [String: Set<String>] = [:]
    var steering: Set<String> = []
    let keys = { (code: Snippet, known: [String: Set<String>]) in
      code.filter(\.isBareOrOwn).reduce(Set(code.calls.compactMap(\.keyCase))) { $0.union(known[$1.name] ?? []) }
    }
    for token in body.content {
      if let assignment = token.assignment, let name = assignment.name?.name {
        keysByName[name, default: []].formUnion(keys(assignment.value, keysByName))
      } else if let condition = condition(at: token) {
        steering.formUnion(keys(condition, keysByName))
      }
    }
    return steering.sorted()
  }

  /// The condition of the branch that starts at a token. A `guard` that only throws chooses nothing.
  private func condition(at token: Token) -> Snippet? {
    if token.isTernaryMark { return body.statements(around: token).last?.tokens.upTo(token) }
    return token.control.flatMap { $0.keyword != .guard || $0.body?.content.has(.return) == true ? $0.header : nil }
  }
}

extension FunctionCall {
  fileprivate var key: Snippet? { arguments.first { $0.label?.hasSuffix("orKey") == true }?.value }
  var keyCase: String? { key?.last.flatMap { $0.isWord && $0.isMember ? $0.name : nil } }
}

extension Token {
  fileprivate var isBareOrOwn: Bool { !isMember || isOwnMember }
}

extension Snippet {
  /// The `id` of `self.id = value` or of `self.init(id: value)`, for the value.
  var receivingProperty: String? {
    guard let assignment = receivingAssignment, assignment.value == self else { return delegatedProperty }
    return assignment.name.flatMap { $0.isOwnMember ? $0.name : nil }
  }

  fileprivate var delegatedProperty: String? {
    asArgument.flatMap { $0.call.nameToken.keyword == .initializer ? $0.label : nil }
  }
}

extension InitializerFacts {
  init(_ initializer: Declaration, of owner: String, in file: SwiftFile, properties: Set<String>) {
    self.init(at: file.location(of: initializer.keywordToken), decoderName: initializer.parameters[0].name)
    let code = initializer.tokens
    literals = code.literals.filter(\.mayBeCompared).compactMap(\.text).uniqued()
    guard let body = initializer.body else { return }
    fallbackLiteral = code.fallbacks.compactMap(\.leadingConstant).last?.text
    let reader = InitializerReader(body: body, in: file, properties: properties)
    unconditionalKeys = reader.unconditionalKeys
    reads = reader.reads
    steeringKeys = reader.steeringKeys
    secondDecode = DecodingCall.all(in: body.content).only.map {
      SecondDecode(of: $0.type.text, in: owner, file: file.name, isPlain: $0.decoder.isPlain(.jsonDecoder))
    }
    throwCount = code.count { $0.keyword == .throw }
  }
}
