import ExplorerCore
import ExplorerModels

/// Statements that decode.
extension Shell {
  /// `decoder.decode(User.self, from: data)` or `User(from: decoder)`, perhaps with members after it.
  func decode(_ line: SwiftLine) throws -> Report? {
    let links = line.value.links.drop { $0.call?.arguments.last?.label != "from" }
    guard let call = links.first?.call, line.value.keyword != .initializer, line.target == .none || line.name != nil
    else { return nil }
    let arguments = call.arguments
    guard !arguments.contains(where: \.value.isEmpty) else { throw RequestError("the call lacks an argument") }
    var request: DecodeRequest
    let input: DecodeRequest.Input
    if arguments.count == 1 {
      guard line.value.start.isCapitalized else { return nil }
      let type = try TypeParser.parse(
        (call.nameToken.keyword == .initializer ? call.receiver : call.callee)?.text ?? "")
      request = DecodeRequest(call: ContainerCall(operation: .decode, type: type), settings: workspace.settings)
      input = try DecodeRequest.Input(document: current.document, level: level(at: nil))
    } else {
      guard call.name == "decode", let receiver = call.receiver, !receiver.isEmpty else { return nil }
      let type = try TypeParser.parse(arguments[0].value.text)
      request = try self.request(for: type, by: receiver.text)
      input = DecodeRequest.Input(document: try document(arguments[1].value))
    }
    request.detail.members = try links.dropFirst().map(ValueMember.init)
    let subject = request.call.type?.description ?? ""
    var report = try decode(request, on: input, style: DecodeStyle(lossyCommand: "decode --lossy " + subject))
    if arguments.count > 1, arguments[0].value.metatype == nil {
      report.asides.closingRemarks.append("in Swift, a type is passed as `\(subject).self`")
    }
    if line.isDeclaration, !line.tokens.has(.try) {
      report.asides.closingRemarks.append("in Swift, this call can throw, so it needs `try`")
    }
    guard let name = line.name else { return report }
    workspace.playground.variables[name] = line.isTried ? .null : nil
    if report.status == .ok { bind(name, to: request, input) }
    return report
  }

  private func request(for type: TypeExpression, by receiver: String) throws -> DecodeRequest {
    let playground = workspace.playground
    var decoder = Playground.Decoder(settings: workspace.settings, expression: models.decoderExpression)
    if case .decoder(let other)? = playground.variables[receiver] {
      decoder = other
    } else if receiver == "JSONDecoder()" {
      decoder = Playground.Decoder()
    } else if receiver == "JSONDecoder" {
      throw RequestError("`decode` is called on a decoder, and not on its type", hint: "write `JSONDecoder().decode`")
    } else if receiver != playground.decoderName {
      guard !SwiftName.isIdentifier(receiver) || !models.isEmpty else { throw unknownVariable(receiver) }
      try TypedExpression(receiver, in: models).coderKind(among: CoderKind.decoders)
      decoder = Playground.Decoder(expression: receiver)
    }
    var request = DecodeRequest(
      call: ContainerCall(operation: .decode, type: type), settings: decoder.settings, decoder: decoder.expression)
    request.isDecoderFinal = receiver != playground.decoderName || playground.isDecoderDeclared
    return request
  }

  func unknownVariable(_ name: String) -> RequestError {
    .unknown(
      "variable", name,
      among: workspace.playground.variables.keys.sorted() + ["data", workspace.playground.decoderName],
      otherwise: "the document is `data`, and `let decoder = JSONDecoder()` makes a decoder")
  }
}
