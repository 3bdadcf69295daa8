/// The key that has taken the place of one that a model asks for in vain.
struct RenamedKey {
  private static let sampleSize: Int = 50

  let key: String
  let sign: RenameDetector.Sign
  /// Whether no other key shows the same sign.
  let isOnlyOne: Bool

  /// `lacking` are the objects without the wanted key, and `values` what it has in the others.
  init?(for slot: Slot, as type: Any.Type, lacking: [Node], values: [Node], in evidence: Evidence) {
    let document = evidence.document
    let unread = lacking.prefix(Self.sampleSize).map(evidence.unreadMembers(of:))
    let having = values.prefix(Self.sampleSize).compactMap { document.node(at: document.path(to: $0).parent) }
    let candidates = (unread.first ?? []).compactMap { key, _ -> RenameDetector.Column? in
      let found = unread.compactMap { members in members.first { $0.key == key }?.value }
      guard found.count == unread.count, Self.fit(found, type, in: evidence),
        having.allSatisfy({ document.value(forKey: key, in: $0) == nil })
      else { return nil }
      return RenameDetector.Column(key, values: found, in: document)
    }
    let isAlone = unread.allSatisfy { members in members.count { !document.isNull($0.value) } <= 1 }
    let detector = RenameDetector(in: slot.owner.name, isAlone: isAlone)
    let old = RenameDetector.Column(slot.key ?? "", values: values, in: document)
    let shown = RenameDetector.Sign.allCases.map { sign in
      (sign: sign, keys: candidates.filter { detector.shows(sign, from: old, to: $0) }.map(\.key))
    }
    guard let best = shown.first(where: { $0.keys.count == 1 }) ?? shown.first(where: { !$0.keys.isEmpty }) else {
      return nil
    }
    key = best.keys[0]
    sign = best.sign == .spelling && !slot.takes(nameAsItsOwn: key) ? .sharedWords : best.sign
    isOnlyOne = best.keys.count == 1
  }

  static func fit(_ nodes: [Node], _ type: Any.Type, in evidence: Evidence) -> Bool {
    let (document, guesses) = (evidence.document, evidence.guesses)
    let present = nodes.filter { !document.isNull($0) }
    let areMeant = present.allSatisfy {
      document.isContainer($0) ? guesses.resembles(type, at: $0) : guesses.decodes(type, at: $0)
    }
    // An empty array could be one of anything.
    return areMeant && present.contains { !document.isContainer($0) || document.count(of: $0) > 0 }
  }
}

extension Slot {
  /// Whether a key that is spelled much like the slot's means the same. `roles` is no `role`, unless that is a list too.
  func takes(nameAsItsOwn other: String) -> Bool {
    !KeyName(other).differsInNumber(from: KeyName(key ?? "")) || writtenType?.element != nil
  }
}
