extension Command {
  static let typeCommands: [Command] = [types, models, infer]

  private static let types: Command = Command(
    name: "types", group: .types,
    parameters: [.word("NAME", isOptional: true) { shell, _ in shell.models.catalogue.names }],
    summary: "List the templates and your models, or show one's Swift source.",
    details:
      "A `struct`, `enum`, `class`, `extension` or `typealias` typed or pasted at the prompt joins your models; the same name again replaces it.",
    example: ["types Song"]
  ) { arguments, shell in
    let catalogue = shell.models.catalogue
    if let name = arguments[0].map({ String($0.text.prefix { $0 != "<" }) }) {
      try catalogue.checkAvailability(of: name)
      if catalogue.facts(named: name) == nil, BuiltInTypes.type(named: name) != nil {
        return Report([.text("\(name) is a standard type")], value: .string(name))
      }
      guard let facts = catalogue.facts(named: name) else { throw catalogue.unknown(name) }
      let source = (facts.isTemplate ? Embedded.templates[name]?.trimmed : nil) ?? facts.source
      return Report([.swift(source)], value: .string(source))
    }
    let known = catalogue.names.compactMap(catalogue.facts(named:))
    let title = { (facts: TypeFacts) in
      facts.name + (facts.genericParameters.isEmpty ? "" : "<\(facts.genericParameters.joined(separator: ", "))>")
    }
    let section = { (heading: String, rows: [[Span]]) in
      rows.isEmpty ? [] : [Block.text(heading, .heading), .columns(rows, isIndented: true)]
    }
    let outline = { (facts: TypeFacts) in
      Span(
        (facts.keyword == "enum" ? facts.enumCases.map { "." + $0 } : facts.properties.map(\.name)).joined(
          separator: ", "))
    }
    let unavailable = (shell.models.compiled?.omissions ?? []).filter { $0.kind == .model }
    let blocks =
      section(
        "Your models",
        known.filter { !$0.isTemplate }.map {
          [Span(title($0), .type), Span($0.location.description, .faint), outline($0)]
        })
      + section("Unavailable", unavailable.map { [Span($0.name, .warning), Span($0.reason)] })
      + section("Templates", known.filter(\.isTemplate).map { [Span(title($0), .type), outline($0)] })
    let value = known.map { facts in
      JSONValue.fields([
        "name": .string(facts.name), "type": .string(title(facts)),
        "origin": .string(facts.isTemplate ? "template" : "model"),
        "file": facts.isTemplate ? nil : .string(facts.location.file),
        "line": facts.isTemplate ? nil : .number(facts.location.line),
      ])
    }
    return Report(blocks, value: .array(value))
  }

  private static let models: Command = Command(
    name: "models", group: .types,
    parameters: [Parameter(name: "PATH", kind: .file, isOptional: true, isRepeated: true)],
    options: [
      Option(
        "--swiftc-flag", "Pass a flag to the compiler.",
        value: Parameter(name: "FLAG", kind: .word { _, _ in [] }, isRepeated: true)),
      Option("--details", "List what was left out, and why."), Option("--clear", "Forget all models first."),
    ],
    summary: "Compile your Swift files or folders, and add their Decodable types.",
    details:
      "Models run with your own rights, in a separate process. Absent imports and declarations that do not compile here are left out of a copy. Without a path it lists what was left out.",
    example: ["models Models.swift"]
  ) { arguments, shell in
    var sources = arguments.has("--clear") ? ModelSources() : shell.models.sources
    if !arguments.words.isEmpty {
      _ = try Toolchain(host: shell.host)
      let paths = arguments.words.map { ModelSources.NamedPath(name: $0.text, path: shell.filePath($0.text)) }
      sources.add(try ModelSources.batch(reading: paths, activity: shell.activity))
    }
    if arguments.has("--swiftc-flag") { sources.flags = arguments.values(of: "--swiftc-flag").map(\.text) }
    if sources != shell.models.sources { try shell.models.replaceSources(with: sources) }
    var report = shell.modelsReport
    let omissions = shell.models.compiled?.omissions ?? []
    if arguments.has("--details") || arguments.words.isEmpty {
      report.blocks = omissions.map {
        .text(
          "\($0.location.map { "\($0): " } ?? "")\($0.kind == .model ? "unavailable" : $0.kind == .conditional ? "conditional" : "left out \($0.kind)") \($0.name): \($0.reason)"
        )
      }
    }
    return report
  }
}

extension Shell {
  /// Adds declarations that were typed at the prompt to the models.
  func declare(_ text: String) throws -> Report {
    let file = SwiftFile(name: "", text: text)
    guard file.declarations.contains(where: { $0.keyword != "import" }) else {
      typedImports = (typedImports + file.declarations.map { file.text($0.range) }).uniqued()
      return Report()
    }
    var sources = models.sources
    let name = file.declarations.first { $0.keyword != "import" }?.name ?? ""
    sources.add(
      ModelSources.Batch(
        origin: .typed,
        files: [ModelSources.File(name: "<typed \(name)>", text: ([text] + typedImports).joined(separator: "\n"))]))
    try models.replaceSources(with: sources)
    var report = modelsReport
    let names = file.declarations.filter { $0.keyword != "import" }.map {
      $0.keyword == "extension" ? "an extension of \($0.name)" : $0.name
    }
    report.remarks = ["defined \(names.listed())"] + modelRemarks.dropFirst()
    return report
  }

  var modelsReport: Report {
    let omissions = models.compiled?.omissions ?? []
    var report = Report(value: .strings(models.catalogue.models.decodable))
    (report.remarks, report.isRoutine) = (modelRemarks, omissions.isEmpty && !models.catalogue.models.decodable.isEmpty)
    let details = omissions.map { omission in
      JSONValue.fields([
        "kind": .string(omission.kind.rawValue), "name": .string(omission.name),
        "file": omission.location.map { .string($0.file) },
        "line": omission.location.map { .number($0.line) }, "reason": .string(omission.reason),
      ])
    }
    if !details.isEmpty { report.fields = [("leftOut", .array(details))] }
    return report
  }

  /// One line for the types, and one for what was left out.
  var modelRemarks: [String] {
    guard let compiled = models.compiled else { return ["no models are loaded"] }
    let names = compiled.index.decodable
    let conditional = compiled.omissions.filter { $0.kind == .conditional }.map(\.name)
    let parts = Omission.Kind.allCases.compactMap { kind -> String? in
      let left = compiled.omissions.filter { $0.kind == kind }.map(\.name)
      guard !left.isEmpty, kind != .conditional else { return nil }
      switch kind {
      case .import: return "import \(left.listed(limit: 4))"
      case .model: return "\(left.listed(limit: 4)), which \(left.count == 1 ? "is" : "are") unavailable"
      default: return left.count.counting(kind == .statement ? "top-level statement" : kind.rawValue)
      }
    }
    return [
      names.isEmpty
        ? "the models have no Decodable types" : "\(names.count.counting("model")): \(names.listed(limit: 8))"
    ]
      + (parts.isEmpty ? [] : ["left out \(parts.joined(separator: "; ")) (`models --details` says why)"])
      + (conditional.isEmpty
        ? []
        : [
          "\(conditional.listed(limit: 4)): under an #if that is judged for this system, so the app may decode differently"
        ])
  }
}
