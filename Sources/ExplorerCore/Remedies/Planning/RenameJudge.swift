/// Decides whether a key may be mapped to another. Its value must fit, and its name must mean the same.
struct RenameJudge {
  enum Ruling {
    case renamed(to: String)
    case doubtful(HintOverride)
    /// The key that looks like it has nothing to do with it.
    case simplyAbsent
  }

  let evidence: Evidence
  let liberties: Liberties
  let values: SlotValues
  private var document: Document { evidence.document }

  /// Nil if the key that a finding has taken for a misspelling is one.
  func ruling(onNearMiss finding: Finding, at site: Site?, _ slot: Slot) -> Ruling? {
    guard case .key(.nearMiss(let written, _, let wanted, _), _) = finding.explanation.cause.underlying,
      KeyName(written) != KeyName(wanted), let value = site.flatMap({ document.value(forKey: written, in: $0.anchor) })
    else { return nil }
    let type = askedType(of: slot)
    let isConvertible =
      FormFinder(evidence: evidence).form(of: value, for: evidence.session.types.record(for: type)) != nil
    let fits = evidence.guesses.decodes(type, at: value) || RenamedKey.fit([value], type, in: evidence) || isConvertible
    guard fits || document.isNull(value) else {
      return finding.kind == nil ? .doubtful(.otherField(written)) : .simplyAbsent
    }
    return slot.takes(nameAsItsOwn: written) ? nil : .doubtful(.mayBeRenamed(to: written))
  }

  /// A warning's place was not reached by a call, so its type is told from a value that has been decoded.
  private func askedType(of slot: Slot) -> Any.Type {
    guard slot.site.operation == nil, let example = slot.owner.example?.value,
      let held = Reflection.properties(of: example).first(where: { $0.label == slot.name })?.value
    else { return slot.leaf.type }
    return (type(of: held) as? any OptionalType.Type)?.wrappedType ?? type(of: held)
  }

  /// For a key that some objects lack. `isLone` is whether it is its type's only one, and they have only one other.
  func ruling(on slot: Slot, lackingIn objects: [Node], isLone: Bool) -> Ruling? {
    guard !objects.isEmpty, slot.depth == 0 else { return nil }
    let known = values.values(of: slot, at: 0)
    guard let renamed = RenamedKey(for: slot, as: slot.leaf.type, lacking: objects, values: known, in: evidence) else {
      return nil
    }
    let isRelated = renamed.isOnlyOne && renamed.sign != .alone
    if isRelated, renamed.sign <= .idleWords || isLone { return .renamed(to: renamed.key) }
    guard known.isEmpty || areInDifferentSamples(objects, known) else { return nil }
    return isRelated && !known.isEmpty ? .renamed(to: renamed.key) : .doubtful(.mayBeRenamed(to: renamed.key))
  }

  /// Rows of one response may differ by their kind. Whole responses that do have been made by different servers.
  private func areInDifferentSamples(_ some: [Node], _ others: [Node]) -> Bool {
    guard liberties.hasSeveralSamples else { return false }
    return !document.children(of: document.root).contains { sample in
      let isInSample = { (node: Node) in document.contains(node, within: sample) }
      return some.contains(where: isInSample) && others.contains(where: isInSample)
    }
  }
}
