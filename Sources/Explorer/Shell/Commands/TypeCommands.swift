import ExplorerCore
import ExplorerModels
import ExplorerResources

extension Command {
  static let typeCommands: [Command] = [types, edit, models, decoders, example, infer]

  private static let types: Command = Command(
    name: "types", group: .types,
    parameters: [.word("NAME", isOptional: true) { shell, _ in shell.models.typeNames }],
    summary: "List the templates and your models, or show one's Swift source.",
    details:
      "A `struct`, `enum`, `class`, `extension` or `typealias` typed or pasted at the prompt joins your models; the same name again replaces it.",
    example: ["types Song"]
  ) { arguments, shell in
    try arguments[0].map { try shell.source(ofType: String($0.text.prefix { $0 != "<" })) } ?? shell.listTypes()
  }

  private static let decoders: Command = Command(
    name: "decoders", group: .types, summary: "List the ways that your models make a configured decoder or encoder.",
    details:
      "Each is what `set decoder` or `set encoder` takes: an expression, or a short name for one that is set up in the middle of other code. A value that only the running app has is shown as <#name#>, for you to fill in.",
    example: ["decoders"]
  ) { _, shell in
    let decoders = try CoderFinder.coders(of: CoderKind.decoders, in: shell.models.directory.project)
    let encoders = try CoderFinder.coders(of: CoderKind.encoders, in: shell.models.directory.project)
    let heading = encoders.isEmpty ? [] : [Block.text("Encoders", .heading)]
    var report = Report(
      decoders.flatMap(\.blocks) + heading + encoders.flatMap(\.blocks), value: .array(decoders.map(\.fields)))
    report.asides.fields = [("encoders", .array(encoders.map(\.fields)))]
    if decoders.isEmpty { report.asides.remarks = ["the models make no JSONDecoder of their own"] }
    return report
  }
}

extension FoundCoder {
  /// An expression is for copying, so it is never cut to fit a column.
  fileprivate var blocks: [Block] { [.text(location.description, .faint), .swift("  " + spelling)] }

  fileprivate var fields: JSONValue {
    .fields([
      "expression": .string(expression), "file": .string(location.file), "line": .number(location.line),
      "name": shortName.map(JSONValue.string),
    ])
  }
}

extension Shell {
  fileprivate func source(ofType name: String) throws -> Report {
    let source: String
    if let model = try models.model(named: name) {
      source = TypeFacts.source(of: try models.directory.parts(of: model))
    } else if let facts = BuiltInTypes.facts[name] {
      source = EmbeddedTemplates.sources[name]?.trimmed ?? facts.source
    } else {
      return Report([.text("\(name) is a standard type")], value: .string(name))
    }
    return Report([.swift(source)], value: .string(source))
  }

  fileprivate func listTypes() throws -> Report {
    let directory = models.directory
    let own = try directory.decodable.map { spelling, type in
      try activity.check()
      // Scripts get no members, so the files need not be read for them.
      var facts =
        (presentation.isJSON ? nil : try? directory.facts(of: type))
        ?? TypeFacts(name: spelling, keyword: type.entry.keyword.rawValue, location: type.location)
      facts.name = spelling
      facts.genericParameters = directory.genericParameters(of: type)
      return facts
    }
    let templates = models.typeNames.dropFirst(own.count).compactMap { BuiltInTypes.facts[$0] }
    let section = { (heading: String, rows: [[Span]]) in
      rows.isEmpty ? [] : [Block.text(heading, .heading), .columns(rows, isIndented: true)]
    }
    let blocks =
      section("Your models", own.map { [Span($0.title, .type), Span($0.location.description, .faint), $0.outline] })
      + section("Templates", templates.map { [Span($0.title, .type), $0.outline] })
    let value = (own + templates).map { facts in
      JSONValue.fields([
        "name": .string(facts.name), "type": .string(facts.title),
        "origin": .string(facts.isTemplate ? "template" : "model"),
        "file": facts.isTemplate ? nil : .string(facts.location.file),
        "line": facts.isTemplate ? nil : .number(facts.location.line),
      ])
    }
    return Report(blocks, value: .array(value))
  }
}

extension TypeFacts {
  fileprivate var title: String {
    name.withArguments(genericParameters)
  }

  fileprivate var outline: Span {
    Span((keyword == "enum" ? enumCases.map { "." + $0 } : properties.map(\.name)).uniqued().joined(separator: ", "))
  }
}
