import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels

extension Command {
  static let encode: Command = Command(
    name: "encode", group: .decoding, parameters: [Parameter(name: "TYPE|VALUE", kind: .typeOrValue), .path],
    options: [
      Option(
        "--like", "Compare with a body that the server accepts: its keys, kinds and formats, and not its values.",
        value: Parameter(name: "SOURCE", kind: .file)),
      Option("--pretty", "Use .prettyPrinted."), Option("--sorted-keys", "Use .sortedKeys."),
      Option("--plain-slashes", "Use .withoutEscapingSlashes."),
      Option("--plist", "Use PropertyListEncoder, in XML."), .all,
    ],
    summary: "Encode a value with Foundation, and say why it differs from a document.",
    details: """
      VALUE is a Swift expression or a variable. For a TYPE, the value is decoded from the document, or filled from it if the \
      type is only Encodable. The encoder is the one that `set encoder` names. With none, it is the one that is named like \
      the decoder, or else it gets the strategies that match the settings; of several date formats, the first.
      """,
    example: ["sample company", "encode Company --pretty --sorted-keys"]
  ) { arguments, shell in try shell.encode(arguments) }
}

extension Shell {
  fileprivate func encode(_ arguments: Arguments) throws -> Report {
    let example = try arguments.values(of: "--like").last.map { try self.example(at: $0, of: arguments) }
    let type = arguments.type.flatMap { isValue($0) ? nil : $0 }
    guard type != nil || arguments[0] == nil else { throw RequestError("a value takes no PATH; only a type does") }
    var remarks: [String] = []
    var request = EncodeRequest(
      try type.map { try value(of: $0, at: arguments[0], otherwiseIn: example, remarks: &remarks) }
        ?? value(spelled: arguments.swift))
    request.example = example
    request.options.isPretty = arguments.has("--pretty")
    request.options.sortsKeys = arguments.has("--sorted-keys")
    request.options.hasPlainSlashes = arguments.has("--plain-slashes")
    request.options.isPropertyList = arguments.has("--plist")
    let result = try models.encode(request)
    var report = Report(encoding: result, for: request, isAbridged: abridges(arguments))
    report.asides.remarks.insert(contentsOf: remarks, at: 0)
    if let hint = hintToFix(
      result, subject: type.map { "\($0) \(arguments[0]?.raw ?? "")".trimmed }, like: arguments)
    {
      report.asides.closingRemarks.append(hint)
    }
    return report
  }

  /// `draft` and `Draft.sample` are spelled as types are.
  private func isValue(_ type: TypeExpression) -> Bool {
    type.names.contains { name in
      guard !BuiltInTypes.has(name), models.directory.candidates(for: name).isEmpty else { return false }
      let isMember = name.contains(".") && name.lastName.first?.isUppercase == false
      return isMember || name.first?.isNumber == true || ["true", "false"].contains(name)
        || workspace.playground.variables[name.rootName] != nil || models.directory.hasGlobal(name)
    }
  }

  private func value(of type: TypeExpression, at path: Word?, otherwiseIn example: Document?, remarks: inout [String])
    throws
    -> EncodeRequest.Value
  {
    let decoding = DecodeRequest(call: ContainerCall(operation: .decode, type: type), settings: workspace.settings)
    guard let open = workspace.openDocuments.last else {
      guard let example else { throw try RequestError.toBuild(type, in: models, because: "no document is loaded") }
      return .ofDocument(decoding, try DecodeRequest.Input(at: path, in: example, from: .root, activity: activity))
    }
    let input = DecodeRequest.Input(document: open.document, level: try level(at: path))
    let inner = try engine.document(inDataAt: input, for: type)
    remarks += inner.map { [$0.remark] } ?? []
    return .ofDocument(decoding, inner?.input ?? input)
  }

  private func example(at word: Word, of arguments: Arguments) throws -> Document {
    var sources = try self.sources([word], of: arguments)
    var documents: [Document] = []
    try sources.readDocuments { document, _ in documents.append(document) }
    guard let only = documents.only else {
      throw RequestError("--like takes one body, and \(word.text) has \(documents.count.grouped)")
    }
    return only
  }

  private func hintToFix(_ result: JobResult, subject: String?, like arguments: Arguments) -> String? {
    let findings = result.outcome.faults + result.outcome.warnings
    let isMendable = { (finding: Finding) in
      finding.explanation.edits.contains {
        $0.place == .encoder ? result.encoder?.location != nil : finding.model != nil
      }
    }
    guard result.encoding != nil, findings.contains(where: isMendable),
      let subject = subject ?? result.valueType?.name
    else { return nil }
    guard let example = arguments.values(of: "--like").last else {
      return result.encoding?.changes == nil ? nil : "`fix \(subject) --encoding` tries to patch this"
    }
    let name = Self.isRemote(example.text) ? "URL" : example.raw
    return "after `load \(name)`, `fix \(subject) --encoding` tries to patch this"
  }
}
