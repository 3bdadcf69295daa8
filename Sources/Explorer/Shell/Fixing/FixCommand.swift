import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels

extension Command {
  static let fix: Command = Command(
    name: "fix", group: .decoding, parameters: [.type, .path],
    options: [
      .also, .url, .base("Take what this revision saves as samples too, and write the migration."),
      Option("--write", "Change the files; `undo` takes that back."),
      Option("--encoding", "Mend how the samples are encoded, so that they are written back as they are."),
      Option("--keep-types", "Leave each property's type alone; convert, or supply a default."),
      Option("--lossy", "Drop the elements that nothing else mends, and give an enum a case for unknown values."),
      Option(
        "--test", "Add a test that fails before the patch and passes after it.",
        value: Parameter(name: "FILE", kind: .file, isOptional: true)),
      .all,
    ],
    summary: "Patch your models so that they decode, and prove the patch.",
    details: """
      It prints a diff for `git apply -p1`. An edit is kept only if it compiles, removes a finding and causes none, and every \
      other value of the samples and of the project's own fixtures stays as it was. The patch is proved if the compiler also \
      takes every use of what has changed. Without --keep-types or --lossy, no value is lost and none is made up. With --also or --base, \
      no document need be open.
      """,
    example: ["struct Lamp: Decodable { let id: Int }", #"[{"id": 1}, {"id": null}]"#, "fix [Lamp]"]
  ) { arguments, shell in try shell.fix(arguments) }
}

extension Shell {
  fileprivate func fix(_ arguments: Arguments) throws -> Report {
    if arguments.has("--encoding"), let other = ["--test", "--lossy", "--base"].first(where: arguments.has) {
      throw RequestError("\(other) is about decoding, and does not go with --encoding")
    }
    let place = try arguments.has("--test") ? testPlace(arguments) : nil
    var sources = try self.sources(arguments.values(of: "--also"), of: arguments)
    let comparison = CompatibilityRequest([arguments.requiredType], bases: bases(of: arguments), also: sources)
    let migration = try arguments.has("--base") ? engine.migration(for: comparison) : nil
    let specified = sources.takeSpecified()
    let (outer, unreadable) = try self.samples(
      at: arguments[0], and: &sources, needsDocument: !arguments.has("--also") && migration == nil)
    let own =
      try outer.map { try engine.document(inDataAt: $0, for: arguments.requiredType)?.input ?? $0 }
      + (migration?.samples.map { DecodeRequest.Input(document: $0) } ?? [])
    let samples =
      try own + specified.flatMap { try engine.samples(of: $0, for: arguments.requiredType, at: arguments[0]) }
    guard !samples.isEmpty else {
      throw unreadable.first?.findings ?? RequestError("there is no sample to mend the models for")
    }
    var request = MendRequest(type: arguments.requiredType, samples: samples, settings: workspace.settings)
    request.keepsTypes = arguments.has("--keep-types")
    request.isOfEncoding = arguments.has("--encoding")
    guard !request.isOfEncoding || samples.allSatisfy({ $0.selection == nil }) else {
      throw RequestError("--encoding takes the path of one value", hint: "name the array, with its type in brackets")
    }
    request.isLossy = arguments.has("--lossy")
    request.allowances = workspace.allowances
    request.formerKeys = migration?.formerKeys
    request.trustsSamples = migration != nil || !specified.isEmpty
    var mending = try engine.fix(request, addingTestAt: place)
    let standing = try migration.map { try engine.review(&mending, of: $0, by: comparison) } ?? .ok

    var left = BatchFindings(listsEverything: true)
    for (sample, outcome) in zip(own, mending.outcomes) {
      left.add(Findings(outcome, in: sample.document), named: sample.document.source.name)
    }
    for source in specified {
      left.add(
        try engine.review(&mending, against: source, as: arguments.requiredType, at: arguments[0]), named: source.name)
    }
    for (name, findings) in unreadable { left.add(findings.blamingData, named: name) }
    left.addUnchecked(FixSummary.uncheckedLines(of: mending))
    var summary = FixSummary(mending, leaving: left)
    if arguments.has("--write"), !mending.patch.files.isEmpty {
      summary.reloadRemarks = try apply(mending.patch)
      summary.isWritten = true
      workspace.remember(.patch(mending.patch))
    }
    var report = summary.report
    if report.status == .ok { report.status = standing }
    report.asides.remarks = sources.remarks
    if let encoder = mending.encoder {
      report.asides.remarks.append("encoded with \(encoder)")
      report.asides.fields.append(("encoder", .string(encoder.spelling)))
    }
    report.asides.assumed = mending.assumed
    return report
  }

  private func testPlace(_ arguments: Arguments) throws -> TestPlace {
    let file = arguments.values(of: "--test").last?.text
    guard file?.hasSuffix(".swift") != false else {
      throw RequestError("--test takes a file that ends in .swift, or nothing", hint: "put it last on the line")
    }
    let named = file.map { ModelSources.NamedPath(name: $0, path: filePath($0)) }
    return try TestPlace(for: arguments.requiredType, in: named, of: models)
  }

  /// The open document and the others, each at a path.
  private func samples(at path: Word?, and sources: inout DocumentSources, needsDocument: Bool) throws -> (
    readable: [DecodeRequest.Input], unreadable: [(name: String, findings: Findings)]
  ) {
    // Whoever has the specification open does not mean that to be decoded.
    let open =
      needsDocument ? try current : (try? current).flatMap { Specification.describesAPI($0.document) ? nil : $0 }
    var samples: [DecodeRequest.Input] = []
    var unreadable: [(name: String, findings: Findings)] = []
    if let open {
      let (nodes, isMany) = try nodes(at: path)
      samples = [
        DecodeRequest.Input(
          document: open.document, level: try isMany ? Level() : level(at: path), selection: isMany ? nodes : nil)
      ]
    }
    try sources.read { origin, content in
      switch content {
      case .unreachable(let error): throw error
      case .fault(let findings): unreadable.append((origin.name, findings))
      case .document(let document, _):
        guard open?.document.source.buffer.bytes.elementsEqual(document.source.buffer.bytes) != true else { return }
        do {
          samples.append(
            try DecodeRequest.Input(at: path, in: document, from: open?.top.level.path ?? .root, activity: activity))
        } catch let findings as Findings {
          unreadable.append((origin.name, findings))
        }
      }
    }
    return (samples, unreadable)
  }

  func takeBack(_ patch: Patch) throws -> Report {
    do {
      let remarks = try apply(patch.reversed)
      workspace.undoable.removeLast()
      let names = patch.files.map(\.name)
      var report = Report(value: .strings(names))
      report.asides.remarks = ["restored \(names.listed(limit: 4))"] + remarks
      return report
    } catch var error as RequestError {
      // It would otherwise stand before everything older for good.
      workspace.undoable.removeLast()
      error.hint = "the patch stays in place, and `undo` now goes on with what came before it"
      throw error
    }
  }

  /// Writes a patch, and has the models follow it. Returns what there is to say about them.
  private func apply(_ patch: Patch) throws -> [String] {
    try patch.checkDeclarations(in: models.sources)
    try patch.write()
    workspace.lastDecode = nil
    do {
      if !patch.typedTexts.isEmpty { try models.replaceSources(with: models.sources.replacing(patch.typedTexts)) }
      _ = try models.reload()
      return []
    } catch {
      return [
        "the models could not be read again (\((error as? RequestError)?.message ?? "interrupted")); try `reload`"
      ]
    }
  }
}

extension Findings {
  fileprivate var blamingData: Findings {
    var outcome = outcome
    for index in outcome.faults.indices { outcome.faults[index].reasonLeft = Finding.faultOfData }
    return document.map { Findings(outcome, in: $0) } ?? Findings(outcome, source: source)
  }
}
