import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels

extension Command {
  private static let overrulingPath: Parameter = Parameter(name: "PATH", kind: .path, isRepeated: true)

  static let infer: Command = Command(
    name: "infer", group: .types, parameters: [.word("NAME"), .path],
    options: [
      .also, .url, Option("--reuse", "Use the loaded types wherever they fit, and their decoder."),
      Option("--codable", "Write Codable types and an encoder too."),
      Option("--output", "Write the Swift to a file.", value: .file), .force,
      Option("--dictionary", "Make the objects at a path a dictionary.", value: overrulingPath),
      Option("--struct", "Make the objects at a path one plain struct.", value: overrulingPath),
      Option("--string", "Keep the values at a path a plain String or Int.", value: overrulingPath),
      Option("--enum", "Make the strings at a path an enum.", value: overrulingPath),
      Option("--tag", "Tell objects apart by the key at a path.", value: overrulingPath),
      Option("--only", "Model only the values at a path, and the way to them.", value: overrulingPath),
      Option(
        "--rename", "Give a type or a property another name.",
        value: Parameter(name: "OLD=NEW", kind: .word { _, _ in [] }, isRepeated: true)),
      Option("--lossy", "Let arrays drop the elements that fail."), Option("--public", "Make the types public."),
      Option("--sendable", "Make the types Sendable."), Option("--hashable", "Make the types Hashable."),
      Option("--identifiable", "Make the types that have an id Identifiable."),
      Option("--var", "Declare properties with var."),
    ],
    summary: "Write Swift models for a value, and check them against your samples.",
    details:
      "The file defines NAME and JSONDecoder.name. With swiftc, it is compiled, every sample is decoded with it, and `decode NAME` works with that decoder. Under `set keys snake`, the decoder converts the keys. With `--also FILE#SCHEMA`, that schema decides the types, and no document need be open. With --reuse the new types are at the top level, and a decoder is written only if one is needed and there is none.",
    example: ["sample meals", "infer Recipes"]
  ) { arguments, shell in try shell.infer(arguments) }

  static let code: Command = Command(
    name: "code", group: .containers, parameters: [.word("NAME", isOptional: true)],
    summary: "Write the struct, key enums and init(from:) for the calls made so far.",
    details: "Calls that failed or were undone are left out. Opening a container on another value starts afresh.",
    example: ["sample place", "keyed", "decode Int id", "nested location", "decode Double lat", "code Stop"]
  ) { arguments, shell in
    var source = try InitializerWriter.source(named: arguments[0]?.text ?? "Model", for: shell.current.calls)
    if !shell.workspace.settings.swift.isEmpty {
      source += (["", "// Decode it with:"] + shell.workspace.settings.swift.lines.map { "// " + $0 } + [""]).joined(
        separator: "\n")
    }
    return Report([.swift(source.trimmed)], value: .string(source))
  }
}

extension Shell {
  private func models(named name: String, for arguments: Arguments) throws -> (GeneratedModels, InferenceCheck) {
    var others = try sources(arguments.values(of: "--also"), of: arguments)
    let specified = others.takeSpecified()
    if let source = specified.first {
      let ofSamples = ["--reuse", "--only", "--dictionary", "--struct", "--string", "--tag", "--enum"].first(
        where: arguments.has)
      if let unfit = ofSamples ?? arguments[1]?.raw ?? specified.dropFirst().first?.name {
        throw RequestError(
          "one schema decides all the types, so \(unfit) does not go with it",
          hint: "FILE#/POINTER names a part of a schema")
      }
      var documents: [Document] = []
      try others.readDocuments { document, _ in documents.append(document) }
      return try engine.infer(name, from: source, style: modelStyle(arguments), checkingAlso: documents)
    }
    var request = InferRequest(
      name, from: try current.document, at: try current.top.level.path,
      also: others)
    request.path = arguments[1]
    request.reuses = arguments.has("--reuse")
    request.replacedFile = arguments.values(of: "--output").last.map { filePath($0.text) }
    request.style = try modelStyle(arguments)
    request.overrulings = [
      .only: arguments.values(of: "--only"), .dictionary: arguments.values(of: "--dictionary"),
      .structure: arguments.values(of: "--struct"), .string: arguments.values(of: "--string"),
      .tag: arguments.values(of: "--tag"), .enumeration: arguments.values(of: "--enum"),
    ]
    return try engine.infer(request)
  }

  fileprivate func infer(_ arguments: Arguments) throws -> Report {
    let name = arguments[0]?.text ?? ""
    let output = arguments.values(of: "--output").last?.text
    if let output { try Files.checkReplaceable(filePath(output), isAllowed: arguments.has("--force")) }
    let (generated, check) = try models(named: name, for: arguments)
    var report = Self.report(on: check, of: generated, named: name)
    report.answer.value = .string(generated.source)
    if !generated.reused.isEmpty { report.asides.closingRemarks.append("reused \(generated.reused.listed(limit: 8))") }
    report.asides.closingRemarks += generated.caveats
    if arguments.has("--reuse") {
      report.asides.fields += [
        ("reused", .strings(generated.reused)), ("decoder", .string(generated.decoder.spelling)),
      ]
    }
    if let output, report.status == .ok {
      try Files.write(generated.source, to: filePath(output), replacing: arguments.has("--force"))
      report.asides.closingRemarks.append("wrote \(output)")
    } else {
      report.answer.blocks = [.swift(generated.source.trimmed)]
    }
    report.answer.whole = .text(generated.source)
    return report
  }

  private func modelStyle(_ arguments: Arguments) throws -> ModelStyle {
    var style = ModelStyle()
    style.isCodable = arguments.has("--codable")
    style.hasLossyArrays = arguments.has("--lossy")
    style.isPublic = arguments.has("--public")
    style.isSendable = arguments.has("--sendable")
    style.isHashable = arguments.has("--hashable")
    style.isIdentifiable = arguments.has("--identifiable")
    style.hasVariables = arguments.has("--var")
    for word in arguments.values(of: "--rename") {
      guard let sign = word.text.lastIndex(of: "="), case let new = String(word.text[sign...].dropFirst()),
        SwiftName.isIdentifier(new), !SwiftName.unusableMembers.contains(new), !SwiftName.keywords.contains(new)
      else { throw RequestError("--rename takes OLD=NEW, where NEW is a Swift name, and not \(word.text.quoted)") }
      style.renames[String(word.text[..<sign])] = new
    }
    return style
  }

  private static func report(on check: InferenceCheck, of generated: GeneratedModels, named name: String) -> Report {
    var report = Report()
    var isChecked = false
    switch check {
    case .noCompiler: report.asides.closingRemarks = ["not checked: there is no swiftc on the PATH"]
    case .failed(let result, let document):
      report = Report(result, in: document, occasion: .incidental)
      report.asides.closingRemarks = [
        "the models compile, but \(document.decoderName) does not decode \(document.source.name) with them"
      ]
    case .passed(let count):
      let decoding = "\(generated.decoder) decodes \(count == 1 ? "the document" : "all \(count)")"
      report.asides.closingRemarks = [
        "checked against your samples: it compiles, and \(decoding); try `decode \(name)`"
      ]
      isChecked = true
    }
    report.asides.fields = [("checked", .bool(isChecked))]
    return report
  }
}
