import ExplorerCore
import ExplorerModels
import ExplorerSyntax

/// Statements that encode.
extension Shell {
  /// `encoder.encode(draft)`. Data that is given a name becomes the document.
  func encode(_ line: SwiftLine) throws -> Report? {
    guard line.target == .none || line.name != nil, let (report, bytes) = try encode(call: line.value) else {
      return nil
    }
    guard let name = line.name else { return report }
    workspace.playground.variables[name] = line.isTried ? .null : nil
    if let bytes { _ = try bind(name, toData: bytes) }
    return report
  }

  /// Nil for any other code. There are no bytes if it fails.
  func encode(call code: Snippet) throws -> (report: Report, bytes: ByteBuffer?)? {
    guard let call = code.withoutTry.links.last?.call, call.name == "encode", call.labels == [nil],
      let receiver = call.receiver, !receiver.isEmpty
    else { return nil }
    var request = EncodeRequest(try value(spelled: call.arguments[0].value.text))
    let playground = workspace.playground
    let isTheShells =
      receiver.text == playground.encoderName
      || (receiver.text == "encoder" && !playground.isCompiled("encoder") && !models.directory.hasGlobal("encoder"))
    if !isTheShells {
      try checkCompiling(receiver)
      request.encoder = try .spelled(playground.expression(giving: receiver.text), in: models)
    }
    let result = try models.encode(request)
    let bytes = try result.encoding.map { try $0.binary.map(ByteBuffer.init) ?? ByteBuffer($0.text) }
    return (Report(encoding: result, for: request, isAbridged: presentation.width != nil), bytes)
  }

  /// A value that has been decoded, perhaps with members after it, or any Swift that makes one.
  func value(spelled text: String) throws -> EncodeRequest.Value {
    let code = Snippet(text).withoutTry
    guard !code.isEmpty else { throw RequestError("there is no value to encode") }
    guard case .value(var request, let input)? = workspace.playground.variables[code.start.text] else {
      try checkCompiling(code)
      return .expression(workspace.playground.expression(giving: code.text), settings: workspace.settings)
    }
    request.detail.members += try code.links.dropFirst().map(ValueMember.init)
    return .ofDocument(request, input)
  }
}
