import ExplorerCore
import ExplorerModels
import ExplorerSyntax

/// Swift that was typed, or that a lesson has given, and that `edit` opens without a name.
struct DeclarationDraft {
  var text: String
  var origin: ModelSources.Batch.Origin = .typed
  /// The loaded text that it is to take the place of.
  var replaced: SourceFile?

  func declares(_ name: String) -> Bool { SwiftFile(name: "", text: text).declarations.contains { $0.name == name } }
}

extension Shell {
  /// Adds declarations to the models. If they do not compile, they are kept for `edit`.
  func declare(_ given: DeclarationDraft) throws -> Report {
    let file = SwiftFile(name: "", text: given.text)
    let declared = file.declarations.filter { $0.keyword != .import }
    guard let first = declared.first else {
      typedImports = (typedImports + file.declarations.map { $0.tokens.text }).uniqued()
      return Report()
    }
    let draft = try joining(given, extending: declared) ?? given
    let present = SwiftFile(name: "", text: draft.text).declarations.filter { $0.keyword == .import }.map(\.tokens.text)
    let imports = typedImports.filter { !present.contains($0) }
    let keepsName = draft.origin != .typed || draft.text != given.text
    let name =
      keepsName ? draft.replaced?.name ?? "" : try fileName(for: first, among: declared, replacing: draft.replaced)
    let source = SourceFile(name: name, text: ([draft.text] + imports).joined(separator: "\n"))
    var sources = models.sources
    for index in sources.batches.indices { sources.batches[index].files.removeAll { $0 === draft.replaced } }
    sources.add(ModelSources.Batch(origin: draft.origin, files: [source]))
    workspace.draft = draft
    do {
      try models.replaceSources(with: sources)
    } catch var error as RequestError {
      error.hint = error.hint ?? "nothing is lost: `edit` opens what you typed"
      throw error
    }
    workspace.draft?.replaced = models.sources.file(named: name)
    var report = modelsReport
    let names = declared.map { $0.keyword == .extension ? "an extension of \($0.name)" : $0.name }
    report.asides.remarks = ["defined \(names.listed())"] + modelRemarks.dropFirst()
    report.asides.remarks += remarksOnKeyEnums(of: file.typeNames)
    return report
  }

  /// Swift synthesizes `Codable` only within one file, so an extension joins the text of the type that was typed.
  /// It takes the place of an earlier extension that has a member of the same name.
  private func joining(_ draft: DeclarationDraft, extending declared: [Declaration]) throws -> DeclarationDraft? {
    guard draft.replaced == nil, declared.allSatisfy({ $0.keyword == .extension }),
      let type = try? models.model(named: declared[0].name), type.file.path.isEmpty,
      let batch = models.sources.batches.last(where: { $0.files.contains(type.file) })
    else { return nil }
    let old = try type.file.parsed()
    let members = Set(declared.flatMap { outer in outer.members.map { outer.name + "." + $0.signatureStem } })
    let replaced = old.declarations.filter { earlier in
      earlier.keyword == .extension
        && earlier.members.contains { members.contains(earlier.name + "." + $0.signatureStem) }
    }
    let text =
      SplicedText(old.bytes, replaced.map { Splice($0.tokens.bytes, "") }).text.trimmed + "\n\n" + draft.text
    return DeclarationDraft(text: text, origin: batch.origin, replaced: type.file)
  }

  /// A name is used again only if nothing of the text that has it stays, since the compiler takes no two files of one name.
  private func fileName(for first: Declaration, among declared: [Declaration], replacing replaced: SourceFile?) throws
    -> String
  {
    let names = Set(declared.filter { $0.keyword != .extension }.map(\.name))
    var name = SourceID.typed(first.name).name
    for number in 2... {
      guard let holder = models.sources.file(named: name), holder !== replaced,
        try holder.parsed().declarations.contains(where: { $0.keyword != .import && !names.contains($0.name) })
      else { break }
      name = SourceID.typed("\(first.name) \(number)").name
    }
    return name
  }

  func remarksOnKeyEnums(of types: [String]) -> [String] {
    types.uniqued().prefix(Command.rowLimit).compactMap { name in
      guard let type = try? models.model(named: name), let parts = try? models.directory.parts(of: type),
        let (enumName, location) = TypeFacts.misspeltKeyEnum(in: parts)
      else { return nil }
      return
        "\(location): Swift ignores `\(enumName)`: the enum that maps the keys of \(name) must be spelled `CodingKeys`"
    }
  }
}

extension Declaration {
  /// Enough of a member to tell it from most of its overloads.
  fileprivate var signatureStem: String { name + parameters.map { $0.name + ":" }.joined() }
}
