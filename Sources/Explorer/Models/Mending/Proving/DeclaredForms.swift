import ExplorerCore

/// Tries a made-up document on a hand-written initializer that computes with a read which has been rewritten. The
/// samples may have only the new form, and then show nothing of what becomes of the declared one.
struct DeclaredForms {
  let proposals: [Proposal]
  let before: Trial
  let after: Trial

  func firstBreach() throws -> Breach? {
    let narrowed = Set(proposals.filter(\.narrows).compactMap(\.target).map { KeyName($0.name) })
    for type in try proposals.compactMap(computingType).uniqued(by: \.identifier) {
      guard let input = try before.madeUpSample(of: type, as: type)?.input,
        case let old = try before.decode(input, as: type), old.decodes,
        let comparison = ValueComparison(old, try after.decode(input, as: type), in: after.draft),
        let change = try comparison.firstSteadyChange(
          in: before.store, decodeAgain: { try before.decode(input, as: type) }),
        !change.path.steps.compactMap(\.key).contains(where: { narrowed.contains(KeyName($0)) })
      else { continue }
      return Breach("it changes a value in the form that \(type.name) declares: \(change)", at: change.path)
    }
    return nil
  }

  /// Nil where the result goes to a property and nowhere else, since the document costs a compile.
  private func computingType(of proposal: Proposal) throws -> DeclaredType? {
    let directory = before.store.directory
    guard !proposal.narrows, let target = proposal.target, let type = directory.type(withIdentifier: target.identifier),
      let read = target.read(in: try directory.facts(of: type))
    else { return nil }
    return read.isSoleUse ? nil : type
  }
}
