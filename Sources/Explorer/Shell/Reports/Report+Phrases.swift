import ExplorerCore

extension Report {
  /// Each thing that the report says, before any layout, for a lesson to judge.
  var phrases: [String] {
    let findings = (outcome.faults + outcome.warnings).flatMap {
      [$0.explanation.message, $0.explanation.hint] + $0.explanation.notes
    }
    let remarks = asides.remarks + asides.closingRemarks
    return answer.blocks.flatMap(\.phrases) + [answer.echo].compactMap { $0 } + findings + remarks
  }
}

extension Block {
  fileprivate var phrases: [String] {
    switch self {
    case .line(let span, _): [span.text]
    case .prose(let text), .item(let text), .swift(let text), .diff(let text), .verbatim(let text): [text]
    case .headline(let spans): [spans.map(\.text).joined()]
    case .columns(let rows, _): rows.joined().map(\.text)
    case .definitions(let entries): entries.flatMap { [$0.term.text, $0.text] }
    case .json(let document, let node, _): [document.printed(node)]
    }
  }
}
