import ExplorerCore

/// Says what each structural change does to a model, from what that made of both documents.
package struct ModelEffects {
  /// A document's faults, and the rest of what is known from the elements that decode.
  package struct Decode {
    let faults: [Finding]
    package let rest: DecodeOutcome
    private let document: Document

    package init(of document: Document, faults: [Finding], rest: DecodeOutcome) {
      self.document = document
      self.faults = faults
      self.rest = rest
    }

    /// Whether each value at a pattern lies in something that failed. There is then no telling whether it is read.
    fileprivate func failsEverywhere(at pattern: PathPattern) -> Bool {
      guard !faults.isEmpty else { return false }
      guard rest.value != nil else { return true }
      return document.nodes(at: pattern).allSatisfy { rest.dropped.contains($0, in: document) }
    }

    /// Whether some string at a pattern that another document lacks occurs only in elements that fail.
    fileprivate func hidesString(at pattern: PathPattern, unknownTo other: Decode) -> Bool {
      guard !faults.isEmpty else { return false }
      let known = Set(other.document.nodes(at: pattern).compactMap(other.document.string(at:)))
      return Dictionary(grouping: document.nodes(at: pattern), by: document.string(at:)).contains { text, nodes in
        text.map(known.contains) == false && nodes.allSatisfy { rest.dropped.contains($0, in: document) }
      }
    }

    /// Whether some kind of value at a pattern occurs only in elements that fail.
    fileprivate func hidesKind(at pattern: PathPattern) -> Bool {
      guard !faults.isEmpty else { return false }
      let byKind = Dictionary(grouping: document.nodes(at: pattern), by: document.kind(of:))
      return byKind.values.contains { $0.allSatisfy { rest.dropped.contains($0, in: document) } }
    }
  }

  /// What only a further run of the model can tell.
  package struct Inquiries {
    /// How many forms it takes at a place, if that can be told with no document. It takes none where it asks for nothing.
    let formCount: (PathPattern) -> Int?
    /// Whether more of the strings at a place become nil, or a case such as `unknown`, than did before.
    let fallsBackMore: (PathPattern) -> Bool

    package init(formCount: @escaping (PathPattern) -> Int?, fallsBackMore: @escaping (PathPattern) -> Bool) {
      self.formCount = formCount
      self.fallsBackMore = fallsBackMore
    }
  }

  private let old: Decode
  private let new: Decode
  private let inquiries: Inquiries

  package init(old: Decode, new: Decode, inquiries: Inquiries) {
    self.old = old
    self.new = new
    self.inquiries = inquiries
  }

  /// A finding that no change of structure explains gets a change of its own, so that none goes unreported.
  package func applied(to structural: [StructuralChange]) -> [StructuralChange] {
    let key = { (finding: Finding) in
      // Another unknown case at the same place is another fault.
      Pair(finding.identity, Self.kind(of: finding) == .value ? finding.explanation.found : nil)
    }
    let known = Set((old.faults + old.rest.warnings).map(key))
    var changes = structural
    for finding in (new.faults + new.rest.warnings).filter({ !known.contains(key($0)) }).uniqued(by: key) {
      if let index = Self.cause(of: finding, among: changes) {
        if changes[index].finding == nil { changes[index].finding = finding }
      } else {
        changes.append(
          StructuralChange(
            kind: Self.kind(of: finding), path: finding.pattern, message: "has changed", finding: finding))
      }
    }
    return changes.map { change in
      var judged = change
      (judged.effect, judged.consequence) = effect(of: change)
      return judged
    }.filter { !$0.isTentative || $0.isHarmful || ($0.effect == .unknown && inquiries.formCount($0.path) ?? 0 > 1) }
  }

  /// The nearest change at or above a finding. A path is in the document's keys, except that of a missing one.
  private static func cause(of finding: Finding, among changes: [StructuralChange]) -> Int? {
    let names = { (pattern: PathPattern) in pattern.steps.map { $0?.key.map { KeyName($0) } } }
    let isAt = { (pattern: PathPattern) in
      finding.pattern.isWithin(pattern)
        || (finding.kind == .keyNotFound && names(finding.pattern) == names(pattern))
    }
    let isSameKind = { (index: Int) in changes[index].kind == kind(of: finding) ? 1 : 0 }
    let above = changes.indices.filter { isAt(changes[$0].path) || changes[$0].formerPath.map(isAt) == true }
    return above.max { (changes[$0].path.steps.count, isSameKind($0)) < (changes[$1].path.steps.count, isSameKind($1)) }
  }

  private static func kind(of finding: Finding) -> StructuralChange.Kind {
    if finding.code == .unknownEnumValue || finding.code == .unknownTag { return .value }
    switch finding.kind {
    case .keyNotFound: return .absent
    case .valueNotFound: return .null
    case .typeMismatch: return .kind
    default: return .format
    }
  }

  private func effect(of change: StructuralChange) -> (StructuralChange.Effect, String) {
    if let fault = change.finding, fault.kind != nil { return (.breaks, fault.explanation.message) }
    let isHidden = { (fault: Finding) in change.path.isWithin(fault.pattern) }
    if let fault = new.faults.first(where: isHidden) {
      return (.breaks, "both documents fail at \(fault.pattern): \(fault.explanation.message)")
    }
    let formerPath = change.formerPath ?? change.path
    let key = formerPath.lastKey ?? formerPath.description
    let wasRead = !old.rest.unread.contains { formerPath.isWithin($0.pattern) } && change.kind != .added
    let isRead = !new.rest.unread.contains { change.path.isWithin($0.pattern) }
    let emptied = "`\(key)` was filled and is now nil, or has its default"
    if change.isTotal || change.kind == .renamed, change.finding == nil, old.failsEverywhere(at: formerPath) {
      return (.none, "the older document fails wherever it has `\(key)`, so nothing was filled from it")
    }
    let isUnseen = new.failsEverywhere(at: change.path)
    let doubt = "the newer document fails wherever it has this, so what the model makes of it cannot be seen"
    if change.kind == .renamed, wasRead {
      let isLost = change.finding != nil || !isRead || (isUnseen && inquiries.formCount(change.path) == 0)
      if isLost { return (.silent, "\(emptied); `\(change.path.lastKey ?? key)` is new") }
      if isUnseen { return (.unknown, doubt) }
    }
    if let warning = change.finding { return (.silent, warning.explanation.message) }
    guard wasRead else {
      // What is read is known only from the elements that decode.
      if change.kind == .added || isUnseen, isRead, !new.faults.isEmpty { return (.none, "it causes no fault") }
      return (.none, isRead && change.kind != .removed ? "the model reads it" : "the model does not read it")
    }
    if change.isTotal { return (.silent, emptied) }
    if change.kind == .value, inquiries.fallsBackMore(change.path) {
      return (.silent, "it is decoded as nil, or as the enum's fallback")
    }
    if change.kind == .value, new.hidesString(at: change.path, unknownTo: old) { return (.unknown, doubt) }
    // No fault shows that a `try?` has not swallowed one.
    return (isUnseen || new.hidesKind(at: change.path)) && change.kind != .null && change.kind != .absent
      ? (.unknown, doubt) : (.none, "the model takes that")
  }
}
