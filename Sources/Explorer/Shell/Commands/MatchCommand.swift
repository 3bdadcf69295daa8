import ExplorerCore
import ExplorerModels

extension Command {
  static let match: Command = Command(
    name: "match", group: .decoding, parameters: [.path], options: [.all],
    summary: "Rank the known types by how well they fit a value.",
    details:
      "Each is shown with how many of the value's scalars it reads, and its first obstacle. Unless you have set up a decoder, each gets the one that your project uses for it. Templates are left out when one of your types fits.",
    example: ["sample mixed", "match [1]"]
  ) { arguments, shell in
    let input = try DecodeRequest.Input(document: shell.current.document, level: shell.level(at: arguments[0]))
    let ranking = try TypeRanking(on: input, in: shell.models, settings: shell.workspace.settings)
    let shown = ranking.fits.prefix(arguments.has("--all") ? .max : 8)
    let rows = shown.map { fit in
      let decoder = fit.decoder?.choice.location == nil ? nil : fit.decoder?.choice.spelling
      return [
        Span(fit.type.description, .type), fit.verdict, Span(fit.extent, .faint),
        Span(decoder.map { "with " + $0.abridged(to: 40) } ?? "", .faint),
        Span(fit.reason ?? fit.obstacle.map { "\($0.path): \($0.explanation.message)" } ?? ""),
      ]
    }
    var report = Report(
      [.columns(rows)] + moreRows(ranking.fits.count - shown.count), value: .array(ranking.fits.map(\.fields)))
    report.asides.remarks = ranking.remarks
    report.asides.assumed = ranking.assumed
    if ranking.fits.isEmpty { report.asides.remarks.append("no known type reads any of this; `infer NAME` writes one") }
    return report
  }
}

extension TypeFit {
  var verdict: Span {
    if faultCount > 0 { return Span(faultCount.counting("fault"), .warning) }
    return isIncomplete ? Span("no verdict", .warning) : Span("fits", .good)
  }

  var extent: String {
    hasNotRun
      ? "declares \(keys.found.grouped) of \((keys.found + keys.unread).counting("key"))"
      : "reads \(readCount.grouped) of \(totalCount.grouped)"
  }

  fileprivate var fields: JSONValue {
    .fields([
      "type": .string(type.description), "fits": .bool(isClean), "faults": .number(faultCount),
      "read": .number(readCount),
      "total": .number(totalCount), "obstacle": obstacle.map(JSONRenderer.finding),
      "decoder": decoder.flatMap { $0.choice.expression == nil ? nil : .string($0.choice.spelling) },
      "incomplete": isIncomplete ? .bool(true) : nil, "message": reason.map(JSONValue.string),
    ])
  }
}
