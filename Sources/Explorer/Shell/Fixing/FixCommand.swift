import ExplorerCore
import ExplorerEngine
import ExplorerModels

extension Command {
  static let fix: Command = Command(
    name: "fix", group: .decoding, parameters: [.type, .path],
    options: [
      .also, .url,
      Option("--write", "Change the files; `undo` takes that back."),
      Option("--keep-types", "Leave each property's type alone; convert, or supply a default."),
      Option("--lossy", "Drop the elements that nothing else mends."), .all,
    ],
    summary: "Patch your models so that they decode, and prove the patch.",
    details: """
      It prints a diff for `git apply -p1`. An edit is kept only if the patched models compile, it removes a finding and causes \
      none, and every other value of every sample stays as it was. Without --keep-types or --lossy, no element is dropped, \
      no number is rounded and no default is made up. An enum with more than 12 new values reads them as its fallback case.
      """,
    example: ["struct Lamp: Decodable { let id: Int }", #"[{"id": 1}, {"id": null}]"#, "fix [Lamp]"]
  ) { arguments, shell in try shell.fix(arguments) }
}

extension Shell {
  fileprivate func fix(_ arguments: Arguments) throws -> Report {
    let current = try current
    let (nodes, isMany) = try nodes(at: arguments[0])
    let level = try isMany ? Level() : level(at: arguments[0])
    var samples = [DecodeRequest.Input(document: current.document, level: level, selection: isMany ? nodes : nil)]
    var unreadable: [(name: String, findings: Findings)] = []
    var sources = try self.sources(arguments.values(of: "--also"), of: arguments)
    try sources.read { origin, content in
      switch content {
      case .unreachable(let error): throw error
      case .fault(let findings): unreadable.append((origin.name, findings))
      case .document(let document, _):
        guard !current.document.source.buffer.bytes.elementsEqual(document.source.buffer.bytes) else { return }
        do {
          samples.append(
            try DecodeRequest.Input(at: arguments[0], in: document, from: current.top.level.path, activity: activity))
        } catch let findings as Findings {
          unreadable.append((origin.name, findings))
        }
      }
    }
    var request = MendRequest(
      type: arguments.requiredType, samples: samples, settings: workspace.settings)
    request.keepsTypes = arguments.has("--keep-types")
    request.isLossy = arguments.has("--lossy")
    request.allowances = workspace.allowances
    let mending = try models.mend(request)

    var left = BatchFindings(listsEverything: true)
    for (sample, outcome) in zip(samples, mending.outcomes) {
      left.add(Findings(outcome, in: sample.document), named: sample.document.source.name)
    }
    for (name, findings) in unreadable { left.add(findings.blamingData, named: name) }
    var summary = FixSummary(mending, leaving: left)
    if arguments.has("--write"), !mending.patch.files.isEmpty {
      summary.reloadRemarks = try apply(mending.patch)
      summary.isWritten = true
      workspace.remember(.patch(mending.patch))
    }
    var report = summary.report
    report.asides.remarks = sources.remarks
    report.asides.assumed = mending.assumed
    return report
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
