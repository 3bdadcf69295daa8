import ExplorerCore
import ExplorerModels

/// Running the Swift of decoding and encoding at the prompt. What decodes is recognised, and what makes a value is compiled.
extension Shell {
  static let whatThePromptRuns: String =
    "the prompt runs declarations and the Swift of decoding and encoding; `help swift` lists it"

  /// Nil if the text is not Swift.
  func run(swift text: String) throws -> Report? {
    guard text.looksLikeSwift || workspace.playground.variables[text] != nil else {
      return try ContainerStatement(text).map { try run($0, naming: nil) }
    }
    var report = Report()
    for line in SwiftLine.lines(in: text) where report.exitStatus == .ok {
      report = try run(line)
      if line.isTried { report.invocation.isAbsorbed = true }
    }
    return report
  }

  private func run(_ line: SwiftLine) throws -> Report {
    guard !line.tokens.startsControlFlow else { throw Self.refusal(of: line) }
    if let report = try print(line) ?? decode(line) ?? encode(line) ?? bindText(line) ?? configure(line) {
      return report
    }
    if !workspace.playground.isCompiled(line.value.first?.text ?? ""), let statement = try ContainerStatement(line) {
      return try run(statement, naming: line.name)
    }
    if let report = try compile(line) { return report }
    throw Self.refusal(of: line)
  }

  private func run(_ statement: ContainerStatement, naming name: String?) throws -> Report {
    let before = workspace.openDocuments
    let remark = try turn(toReceiverOf: statement)
    let wasConstant = try current.top.isConstantCursor
    let receiver = try current.top.containerName
    var report: Report
    do {
      report = try perform(statement.call)
    } catch {
      workspace.openDocuments = before
      throw error
    }
    report.invocation.isAbsorbed = statement.isTried
    if let remark { report.asides.remarks.append(remark) }
    let operation = statement.call.operation
    if wasConstant,
      operation.decodesValue || [.decodeNil, .skip, .nested, .nestedUnkeyed, .superDecoder].contains(operation)
    {
      report.asides.closingRemarks.append(
        "in Swift, `\(receiver)` must be declared with `var`: this call moves its cursor, and so changes the container")
    }
    guard report.status == .ok else {
      if let name { workspace.playground.variables[name] = statement.isTried ? .null : nil }
      return report
    }
    if [.keyed, .unkeyed, .single, .nested, .nestedUnkeyed].contains(operation) {
      var top = try current.top
      top.isConstantCursor = statement.isConstant && top.level.container == .unkeyed
      top.containerName = name.map(SwiftName.escaped) ?? top.containerName
      workspace.openDocuments[workspace.openDocuments.count - 1].top = top
    }
    if let name, operation.decodesValue, let (request, input) = lastValueRequest { bind(name, to: request, input) }
    return report
  }

  /// Makes the container, or decoder, that a call names the innermost one. Returns a remark if it is passed over.
  private func turn(toReceiverOf statement: ContainerStatement) throws -> String? {
    let current = try current
    guard let stack = try stack(endingIn: statement.receiver), let named = stack.last else { return nil }
    // Released scripts write `container` for whichever one is open.
    if let key = statement.call.key, try contains(key, at: current.top.level), try !contains(key, at: named.level) {
      return "`\(statement.receiver)` has no key \(key.quoted), so the call went to the open container, "
        + "`\(current.top.containerName.withoutBackticks)`; in Swift, you must name that one"
    }
    for (index, entry) in current.stack.enumerated() where entry.level.container != nil {
      let name = entry.containerName.withoutBackticks
      workspace.playground.variables[name] = .container(Array(current.stack[...index]), in: current.document)
    }
    workspace.openDocuments[workspace.openDocuments.count - 1].stack = stack
    return nil
  }

  /// The decoder is asked, and not the document, since a strategy may convert the keys.
  private func contains(_ key: String, at level: Level) throws -> Bool {
    guard level.container == .keyed else { return false }
    var request = DecodeRequest(call: ContainerCall(operation: .contains, key: key), settings: workspace.settings)
    request.detail = Job.Detail(swift: .none, wantsJSON: true)
    let input = DecodeRequest.Input(document: try current.document, level: level)
    return try models.decode([input], with: request)[0].outcome.value?.json == "true"
  }

  /// A named container, or decoder, with those around it. Nil for the innermost one, which any unknown name means too.
  private func stack(endingIn receiver: String) throws -> [OpenDocument.Entry]? {
    let current = try current
    let isNamed = { (entry: OpenDocument.Entry) in
      entry.decoderName == receiver
        || (entry.level.container != nil && entry.containerName.withoutBackticks == receiver)
    }
    guard !isNamed(current.top) else { return nil }
    if let index = current.stack.lastIndex(where: isNamed) { return Array(current.stack[...index]) }
    guard case .container(let kept, let document)? = workspace.playground.variables[receiver],
      document === current.document, kept[0].containerCall == current.stack[0].containerCall,
      kept.allSatisfy({ $0.containerCall ?? 0 < current.calls.count })
    else { return nil }
    // The containers around it may have moved on since.
    let shared = zip(current.stack, kept.dropLast()).prefix { $0.containerCall == $1.containerCall }.map(\.0)
    return shared + kept.dropFirst(shared.count)
  }

  func bind(_ name: String, to request: DecodeRequest, _ input: DecodeRequest.Input) {
    // The value must stay as it was when the decoder changes.
    workspace.playground.variables[name] = .value(
      (try? models.settlingDecoder(of: request, on: input)) ?? request, input)
  }

  private static func refusal(of line: SwiftLine) -> RequestError {
    let first = line.tokens.keyword
    if first == .do {
      return RequestError(
        "the prompt does not run `do` blocks", hint: "type the lines inside it; errors are always shown")
    }
    if first == .if || first == .guard {
      return RequestError(
        "the prompt does not run `\(line.tokens.start.text)`",
        hint: "bind the value with a plain `let`; errors are always shown")
    }
    if [.case, .initializer].contains(first) || (line.isDeclaration && line.value.isEmpty) {
      return RequestError(
        "this belongs inside a type",
        hint:
          "type the whole declaration, or open one with `edit` and its name; a pasted hint must be of the last decode, so decode again after each"
      )
    }
    return RequestError(
      "the prompt cannot run `\(line.tokens.text.lines[0].abridged(to: 40))`", hint: whatThePromptRuns)
  }
}
