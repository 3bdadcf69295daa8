import ExplorerCore
import ExplorerSyntax

/// Strings at the prompt, and the data that is made of them.
extension Shell {
  /// A string, or the data of one, which becomes the document.
  func bindText(_ line: SwiftLine) throws -> Report? {
    guard let name = line.name else { return nil }
    if let text = try text(line.value) {
      workspace.playground.variables[name] = .text(text)
      let code = "\(line.tokens.keyword == .let ? "let" : "var") \(SwiftName.escaped(name)) = \(text.swiftLiteral)"
      workspace.playground.statements.append(Playground.Statement(subject: name, code: code, isDeclaration: true))
      return Report()
    }
    guard let text = try textOfData(line.value) else { return nil }
    return try bind(name, toData: ByteBuffer(text))
  }

  func bind(_ name: String, toData bytes: ByteBuffer) throws -> Report {
    let report = try open(bytes, named: name, from: .fixed)
    workspace.playground.variables[name] = name == "data" ? nil : .data(try current.document)
    return report
  }

  func text(_ code: Snippet) throws -> String? {
    if let literal = code.literal { return try literal.value { _ in nil } }
    let bare = code.last?.text == "!" ? code.upTo(code.end) : code
    if let call = bare.call, call.callee.text == "String",
      [["data", "encoding"], ["decoding", "as"]].contains(call.labels)
    {
      return String(decoding: try document(call.arguments[0].value).source.buffer.bytes, as: UTF8.self)
    }
    guard case .text(let text)? = workspace.playground.variables[bare.text] else { return nil }
    return text
  }

  /// Of `Data(text.utf8)` and `text.data(using: .utf8)!`.
  private func textOfData(_ code: Snippet) throws -> String? {
    guard let call = code.calls.first, let argument = call.arguments.only, let last = argument.value.last,
      last.text == "utf8"
    else { return nil }
    if call.callee.text == "Data", call.tokens == code, argument.label == nil { return try last.receiver.flatMap(text) }
    let isWhole = call.tokens.start == code.start && ["", "!"].contains(code.after(call.tokens.end).text)
    return call.name == "data" && argument.label == "using" && isWhole ? try call.receiver.flatMap(text) : nil
  }

  func document(_ code: Snippet) throws -> Document {
    if let text = try textOfData(code) {
      _ = try open(ByteBuffer(text), named: "data", from: .fixed)
      return try current.document
    }
    if let (report, bytes) = try encode(call: code) {
      guard let bytes else { throw FailedCommand(report: report) }
      _ = try open(bytes, named: "data", from: .fixed)
      return try current.document
    }
    let name = code.map(\.text).filter { $0 != "!" }.joined()
    switch workspace.playground.variables[name] {
    case .data(let document): return document
    case .text:
      throw RequestError("`\(name)` is a String, and a decoder takes Data", hint: "write `Data(\(name).utf8)`")
    default:
      guard name == "data" else { throw unknownVariable(name.abridged(to: 40)) }
      return try current.document
    }
  }
}

extension Literal {
  /// As `text(interpolating:)`, with each flaw in words.
  func value(interpolating interpolate: (Snippet) throws -> String?) throws -> String? {
    do {
      return try text(interpolating: interpolate)
    } catch Flaw.unclosed {
      throw RequestError("the string is never closed")
    } catch Flaw.textOnFirstLine {
      throw RequestError("the text of a \"\"\" string starts on the next line")
    } catch Flaw.unknownEscape(let letter) {
      throw RequestError(
        "Swift has no escape \\\(letter)", hint: "in a raw string, #\"…\"#, a backslash is only itself")
    }
  }
}
