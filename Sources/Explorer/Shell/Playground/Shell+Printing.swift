import ExplorerCore
import ExplorerModels
import ExplorerSyntax

/// Printing what was decoded or made.
extension Shell {
  /// `print(…)`, or a decoded value by itself.
  func print(_ line: SwiftLine) throws -> Report? {
    guard let start = line.value.first else { return nil }
    guard ["print", "debugPrint", "dump"].contains(start.text), let call = start.call else {
      if line.target == .none, line.value.calls.isEmpty, line.tokens.assignment == nil,
        let value = try compiledValue(of: line.value, isPrinted: false)
      {
        return report(showing: .swift(value.swift), value)
      }
      guard case .value? = workspace.playground.variables[start.text], line.target == .none || line.name != nil,
        line.value.count == 1 || start.reference.count > 1 || start.dottedParts.count > 1,
        (try? ContainerStatement(line))?.call.key == nil
      else { return nil }
      let (request, input, value) = try evaluate(line.value, isPrinted: false)
      if let name = line.name { bind(name, to: request, input) }
      return report(showing: .swift(value.swift), value)
    }
    let values = try call.arguments.map { argument in
      guard argument.label == nil else { throw RequestError("the prompt's `print` takes only values") }
      return try printed(argument.value, isPlain: start.text == "print")
    }
    let text = values.map(\.swift).joined(separator: " ")
    var whole = values.first ?? DecodedValue()
    if values.count != 1 { whole.json = text.quoted }
    return report(showing: .verbatim(text + "\n"), whole)
  }

  private func report(showing block: Block, _ value: DecodedValue) -> Report {
    var report = Report([block], value: value.json.map(JSONValue.raw))
    report.answer.whole = .decodedValue(json: value.json)
    return report
  }

  private func printed(_ code: Snippet, isPlain: Bool) throws -> DecodedValue {
    var value = DecodedValue()
    let isOfData = code.calls.contains { $0.name == "encode" }
    if !isOfData, workspace.playground.uncompiledName(in: code) == nil,
      let compiled = try compiledValue(of: code, isPrinted: isPlain)
    {
      return compiled
    }
    if case .infix(.coalescing, let operands)? = code.compound {
      if let text = try text(operands[0]) { return DecodedValue(text) }
      for operand in operands.dropLast() where try printed(operand, isPlain: isPlain).json != "null" {
        return try evaluate(operand, isPrinted: isPlain, unwraps: true).value
      }
      return try printed(operands[operands.count - 1], isPlain: isPlain)
    }
    if case .null? = workspace.playground.variables[code.start.text] {
      value.swift = "nil"
      value.json = "null"
      return value
    }
    if let literal = Document(json: code.text), [.number, .bool].contains(literal.kind(of: literal.root)) {
      value.swift = code.text
      value.json = value.swift
      return value
    }
    let interpolated = try code.literal?.value { $0.isEmpty ? "" : try printed($0, isPlain: true).swift }
    guard let text = try interpolated ?? text(code) else { return try evaluate(code, isPrinted: isPlain).value }
    value = DecodedValue(text)
    if code.call?.labels == ["data", "encoding"] { value.swift = "Optional(\(text.debugDescription))" }
    return value
  }

  private func evaluate(_ code: Snippet, isPrinted: Bool, unwraps: Bool = false) throws
    -> (request: DecodeRequest, input: DecodeRequest.Input, value: DecodedValue)
  {
    let name = code.first?.name ?? ""
    guard case .value(var request, let input)? = workspace.playground.variables[name] else {
      throw RequestError(
        "`\(name.abridged(to: 40))` is not a value that has been decoded",
        hint: name == "data" ? "`show` prints the document" : Self.whatThePromptRuns)
    }
    let members =
      request.detail.members + (try code.links.dropFirst(code.start.call == nil ? 1 : 0).map(ValueMember.init))
    request.detail = Job.Detail(swift: presentation.width == nil ? .whole : .abridged, wantsJSON: true)
    request.detail.members = members + (unwraps ? [.forced] : [])
    request.detail.isPrinted = isPrinted
    guard let value = try models.decode([input], with: request)[0].outcome.value else {
      throw RequestError("the type of `\(name)` has changed, and no longer decodes", hint: "decode it again")
    }
    request.detail.isPrinted = false
    return (request, input, value)
  }
}

extension DecodedValue {
  fileprivate init(_ text: String) {
    self.init()
    swift = text
    json = text.quoted
  }
}
