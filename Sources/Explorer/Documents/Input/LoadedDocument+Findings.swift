import ExplorerCore

extension Finding {
  package init(_ kind: FaultKind?, _ irregularity: Irregularity, in document: Document) {
    let more = irregularity.count > 1 ? " (the first of \(irregularity.count.grouped))" : ""
    let isOnlyIfRead = kind == nil && !irregularity.kind.needsJSON5
    let explanation = Explanation(
      code: irregularity.kind.code, message: "the text has \(irregularity.kind.noun)\(more)",
      hint: irregularity.kind.hint,
      notes: isOnlyIfRead ? ["JSONDecoder fails on it only if a model reads it"] : [])
    self.init(
      kind, explanation, path: document.path(to: irregularity.node), bytes: irregularity.bytes, in: document.source)
  }
}

extension LoadedDocument {
  /// One for each wrapping that the app would have been given too.
  package func wrappingWarnings(isReply: Bool) -> [Finding] {
    // A stream is meant to be taken apart, and its notes say so.
    wrappings.filter { $0.author != .tool || (isReply && $0.notes.isEmpty) }.map { wrapping in
      let isSure = wrapping.author == .server || isReply
      let explanation = Explanation(
        code: .logPrefix, message: "the JSON comes with \(wrapping.name), which JSONDecoder refuses",
        hint: (isSure ? "this is part of the reply, so" : "if the server sent this, and not a logger,")
          + " the app is given it too, and must take it off before decoding")
      let start = wrapping.content.lowerBound
      return Finding(nil, explanation, path: .root, bytes: start..<start, in: document.source)
    }
  }
}
