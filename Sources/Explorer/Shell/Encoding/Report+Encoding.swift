import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels

extension Report {
  private static let encodedLineLimit: Int = 60

  init(encoding result: JobResult, for request: EncodeRequest, isAbridged: Bool) {
    let findings =
      request.document(withFindingsOf: result).map { Findings(result.outcome, in: $0) }
      ?? Findings(unplaced: result.outcome)
    let hasFailed = result.encoding == nil || !result.outcome.faults.isEmpty
    self.init(result, findings, occasion: hasFailed ? .otherDecode : .incidental)
    if let encoder = result.encoder { asides.fields.append(("encoder", .string(encoder.spelling))) }
    guard let encoding = result.encoding else { return }
    let text = encoding.text.trimmed
    let lines = text.lines
    let shown = isAbridged ? lines.prefix(Self.encodedLineLimit).map { $0.abridged(to: 2000) } : lines
    answer.blocks =
      shown.map { .text($0.replacing("\t", with: "  ")) }
      + (shown == lines ? [] : [.text("Abridged; --all shows everything.", .faint)])
    answer.value =
      encoding.isPropertyList ? .string(encoding.text) : Document(json: encoding.text).map { .node($0, $0.root) }
    asides.closingRemarks = encoding.notes + verdict(on: encoding, isLike: request.example != nil)
    asides.fields += [("text", .string(encoding.text)), ("changes", .array((encoding.changes ?? []).map(\.fields)))]
  }

  private func verdict(on encoding: Encoding, isLike: Bool) -> [String] {
    // Another encoder may be the app's, and it is known to write something else.
    let doubt = asides.assumed.contains { $0.kind == .coder } ? " with this encoder" : ""
    let extent = outcome.unchecked.isEmpty ? "" : ", as far as it was checked"
    if isLike {
      return outcome.faults.isEmpty ? ["it has the keys, kinds and formats of the example" + doubt + extent] : []
    }
    guard let changes = encoding.changes else { return [] }
    return changes.isEmpty
      ? ["the round trip changed nothing" + doubt] : ["the round trip changed:"] + changes.map { "  " + $0.sentence }
  }
}

extension RoundTripChange {
  fileprivate var sentence: String {
    let what =
      switch kind {
      case .dropped: "dropped (was \(before ?? ""))"
      case .nullOmitted: "null is now omitted"
      case .nullAdded: "was absent, is now null"
      case .added: "was absent, is now \(after ?? "")"
      case .changed: "\(before ?? "") is now \(after ?? "")"
      }
    return "\(path): \(what)" + (count > 1 ? ", and \((count - 1).grouped) more at \(pattern)" : "")
  }

  fileprivate var fields: JSONValue {
    .place(
      path,
      [
        "change": .string(kind.rawValue), "pattern": .string(pattern.description), "count": .number(count),
        "before": before.map(JSONValue.string), "after": after.map(JSONValue.string),
      ])
  }
}
