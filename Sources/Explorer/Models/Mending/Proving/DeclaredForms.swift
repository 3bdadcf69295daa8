import ExplorerCore

/// Tries a made-up document of each branch of a hand-written initializer, if that computes with a read which has been
/// rewritten, or does something else when it fails. The samples may have only the new form, and then show nothing of that.
struct DeclaredForms {
  let proposals: [Proposal]
  let before: Trial
  let after: Trial

  func firstBreach() throws -> Breach? {
    for type in try proposals.compactMap(typeAtRisk).uniqued(by: \.identifier) {
      guard let (change, path) = try firstChange(of: type) else { continue }
      let reason = "it changes a document that \(type.name) reads now: \(change)"
      // An edit that gives up a form is meant to, so the others are tried without it.
      return Breach(reason, at: proposals.contains(where: \.narrows) ? .root : path)
    }
    return nil
  }

  private func firstChange(of type: DeclaredType) throws -> (String, JSONPath)? {
    let inputs = try before.madeUpDocuments(.saved(by: nil), of: type).map { DecodeRequest.Input(document: $0) }
    for (input, (old, new)) in try zip(inputs, zip(before.decode(inputs, as: type), after.decode(inputs, as: type))) {
      // A value that has been lost is what a patch is there to gain.
      let isLossy = old.warnings.contains { input.document.node(at: $0.path).map(input.document.isNull) == false }
      guard old.decodes, !isLossy else { continue }
      let shown = input.document.printed(input.document.root).abridged(to: 80)
      if let fault = new.faults.first { return ("\(shown) fails at \(fault.path)", fault.path) }
      let change = try ValueComparison(old, new, in: after.draft)?.firstSteadyChange(in: before.store) {
        try before.decode([input], as: type)[0]
      }
      if let change { return ("in \(shown), \(change)", change.path) }
    }
    return nil
  }

  /// Nil where the result always goes to a property and nowhere else, since the documents cost a compile.
  private func typeAtRisk(from proposal: Proposal) throws -> DeclaredType? {
    let directory = before.store.directory
    guard !proposal.narrows, let type = proposal.owner(in: directory) else { return nil }
    guard !proposal.guardsContainer else { return type }
    guard let read = try proposal.target?.read(in: directory.facts(of: type)) else { return nil }
    return read.isSoleUse && read.isUnconditional ? nil : type
  }
}
