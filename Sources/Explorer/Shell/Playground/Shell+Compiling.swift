import ExplorerCore
import ExplorerModels
import ExplorerSyntax

/// Statements that only the compiler can carry out: those of a formatter, of an encoder, or of a value to encode.
extension Shell {
  /// Nil for a statement that neither declares a variable nor changes such a one. One that fails changes nothing.
  func compile(_ line: SwiftLine) throws -> Report? {
    let declared = line.isDeclaration && !line.value.isEmpty ? line.name : nil
    let name = declared ?? line.tokens.withoutTry.start.text
    guard declared != nil || workspace.playground.isCompiled(name) else { return nil }
    try checkCompiling(declared == nil ? line.tokens : line.value)
    let statement = Playground.Statement(subject: name, code: line.tokens.text, isDeclaration: declared != nil)
    let before = workspace
    do {
      workspace.playground.variables[name] = .compiled
      guard declared != nil, CoderKind.encoders.contains(where: line.value.isPlain) else {
        try compile(statement)
        return Report()
      }
      workspace.playground.statements.append(statement)
      workspace.playground.encoderName = name
      try models.setEncoder(.written(line.value.text))
      return Report()
    } catch {
      workspace = before
      throw error
    }
  }

  /// - Throws: If the code names something that the compiler would not find, although the prompt has it.
  func checkCompiling(_ code: Snippet) throws(RequestError) {
    let playground = workspace.playground
    let implied = ["data", "container", playground.decoderName].first {
      code.withoutTry.first?.text == $0 && playground.statements(for: $0).isEmpty && !models.directory.hasGlobal($0)
    }
    guard let name = playground.uncompiledName(in: code) ?? implied else { return }
    throw RequestError(
      "the prompt cannot run `\(code.text.lines[0].abridged(to: 40))`, since `\(name)` is not a value that was made in Swift",
      hint: Self.whatThePromptRuns)
  }

  func compile(_ statement: Playground.Statement) throws {
    guard Toolchain.isInstalled(on: host) else {
      throw RequestError(
        "this statement has to be compiled, and there is no swiftc on the PATH",
        hint: "`set dates \"yyyy-MM-dd\"` takes a pattern without one")
    }
    workspace.playground.statements.append(statement)
    let playground = workspace.playground
    // A formatter is an object, so a change to it reaches the coders that were given it.
    let reaches = { (coder: String) in playground.statements(for: coder).contains { $0.subject == statement.subject } }
    let own = playground.expression(giving: statement.subject)
    let type = try TypedExpression(own, called: "the statement", in: models).evaluate().valueType
    if reaches(playground.decoderName) { try models.setDecoder(playground.expression(giving: playground.decoderName)) }
    let isEncoder = type?.coder.map(CoderKind.encoders.contains) == true
    guard let encoder = isEncoder ? statement.subject : playground.encoderName, reaches(encoder) else { return }
    let isStillOne = isEncoder || encoder != statement.subject
    try models.setEncoder(isStillOne ? .written(playground.expression(giving: encoder)) : .plain)
    workspace.playground.encoderName = isStillOne ? encoder : nil
  }

  /// Nil unless the code uses a variable that was compiled.
  func compiledValue(of code: Snippet, isPrinted: Bool) throws -> DecodedValue? {
    guard code.variableNames.contains(where: workspace.playground.isCompiled) else { return nil }
    try checkCompiling(code)
    var detail = Job.Detail(swift: presentation.width == nil ? .whole : .abridged, wantsJSON: true)
    detail.isPrinted = isPrinted
    let expression = workspace.playground.expression(giving: code.text)
    let typed = TypedExpression(expression, called: "`\(code.text.abridged(to: 60))`", in: models)
    return try typed.evaluate(detail: detail).outcome.value
  }
}
