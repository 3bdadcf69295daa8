import ExplorerCore
import ExplorerEngine
import ExplorerModels

extension Command {
  static let decode: Command = Command(
    name: "decode", group: .decoding,
    parameters: [
      Parameter(name: "TYPE", kind: .type, isOptional: true),
      Parameter(name: "KEY|PATH", kind: .keyOrPath, isOptional: true),
    ],
    options: [
      Option("--lossy", "Drop the innermost element or entry around each fault, and say which and why."),
      Option("--quiet", "Leave the value out."), .all,
    ],
    summary: "Decode a value, or show every fault.",
    details: """
      Without a type it picks the type and the decoder that fit best, and says which. \
      With no container open it decodes the value at PATH; with [*], every match, as an array. In a keyed container it \
      decodes the value under KEY, or without one the whole object. In an unkeyed container it decodes the element under \
      the cursor. --lossy acts only on errors that would escape, so it never changes a success.
      """,
    example: ["sample mixed", "decode [Song | User by type]"]
  ) { arguments, shell in
    guard let type = arguments.type else { return try shell.decodeAsBestType(arguments) }
    let subject = "\(type) \(arguments[0]?.raw ?? "")".trimmed
    var style = Shell.DecodeStyle(arguments)
    var call = ContainerCall(operation: .decode, type: type)
    if try shell.current.top.level.container != nil {
      call.key = arguments[0]?.text
      return try shell.perform(call, style: style)
    }
    if shell.hasModel(in: type) { style.fixCommand = "fix " + subject }
    if case (let nodes, true) = try shell.nodes(at: arguments[0]) {
      return try shell.perform(call, at: Level(), selection: nodes, style: style)
    }
    let input = try DecodeRequest.Input(document: shell.current.document, level: shell.level(at: arguments[0]))
    guard let (inner, remark) = try shell.engine.document(inDataAt: input, for: type) else {
      return try shell.perform(call, at: input.level, style: style)
    }
    let request = DecodeRequest(call: call, settings: shell.workspace.settings, isLossy: style.isLossy)
    var report = try shell.decode(request, on: inner, style: style)
    report.asides.remarks.insert(remark, at: 0)
    return report
  }
}

extension Shell.DecodeStyle {
  fileprivate init(_ arguments: Arguments) {
    self.init(
      isLossy: arguments.has("--lossy"), isQuiet: arguments.has("--quiet"), isWhole: arguments.has("--all"),
      lossyCommand: "--lossy")
  }
}

extension Shell {
  fileprivate func hasModel(in type: TypeExpression) -> Bool {
    type.names.contains { (try? models.model(named: $0)) != nil }
  }

  fileprivate func decodeAsBestType(_ arguments: Arguments) throws -> Report {
    let current = try current
    let here = current.top.level
    guard here.container == nil else {
      throw RequestError("in a container, `decode` needs TYPE", hint: "`match` ranks the types for a value")
    }
    switch try engine.chooseType(at: here.path, in: current.document, from: source(of: current)) {
    case .closeCall(let rivals):
      let hint = "name the one that you mean, as in `decode \(rivals[0].subject(from: here.path))`"
      return Report(RequestError("\(rivals.count) types fit this equally well", hint: hint), listing: rivals)
    case .unpaired(let nearest):
      let hint =
        models.isEmpty
        ? "`models FOLDER`, or -m, loads your project, and `infer NAME` writes a type"
        : "`decode TYPE` shows the faults of one, and `infer NAME --reuse` writes a new one"
      let message = "no known type fits this" + (nearest.isEmpty ? "" : "; these come nearest")
      return Report(RequestError(message, hint: hint), listing: nearest)
    case .paired(let pairing):
      let subject = pairing.subject(from: here.path)
      var style = DecodeStyle(arguments)
      if hasModel(in: pairing.fit.type) { style.fixCommand = "fix " + subject }
      var request = DecodeRequest(
        call: ContainerCall(operation: .decode, type: pairing.fit.type), settings: workspace.settings,
        isLossy: style.isLossy)
      request.ownDecoder = pairing.fit.decoder
      let input = DecodeRequest.Input(document: current.document, level: Level(path: pairing.path))
      var report = try decode(request, on: input, style: style)
      report.asides.fields.append(("at", .string(pairing.path.description)))
      return report
    }
  }

  private func source(of open: OpenDocument) -> DocumentSources.Source? {
    switch open.origin {
    case .file(let path): .file(name: open.name, path: path)
    case .literal(let address):
      (try? workspace.literalFile?.literals(at: address).first).map { .literal($0, path: address.path) }
    case .url, .specified, .fixed: nil
    }
  }
}

extension Pairing {
  fileprivate func subject(from here: JSONPath) -> String { fit.type.description + (path == here ? "" : " \(path)") }
}

extension Report {
  fileprivate init(_ refusal: RequestError, listing candidates: [Pairing]) {
    var error = refusal
    error.details = candidates.map { "\($0.fit.type.mention(at: $0.path)): \($0.fit.verdict.text), \($0.fit.extent)" }
    self.init(refusing: error)
    asides.fields = [("candidates", .strings(candidates.map(\.fit.type.description)))]
  }
}
