import ExplorerCore

/// A proposal that is in a draft.
struct AppliedProposal {
  let proposal: Proposal
  let edit: Mending.Edit

  /// False for a strategy that is only among the settings.
  var editsDecoder: Bool { edit.isOfDecoder && edit.location != nil }
}

/// Makes the next draft, by writing proposals into the last one.
struct DraftEditor {
  private let trial: Trial
  private var directory: ModelDirectory { trial.store.directory }

  init(_ trial: Trial) {
    self.trial = trial
  }

  /// - Throws: An `Objection` to those that cannot be written.
  func applying(_ proposals: [Proposal]) throws -> (Draft, [AppliedProposal]) {
    if proposals[0].isOfDecoder {
      let (draft, location) = try DecoderEditor(trial).applying(proposals[0])
      return (draft, [try applied(proposals[0], at: location)])
    }
    try checkOwnership(of: proposals)
    var draft = trial.draft
    var edits = proposals.filter { $0.target == nil }.flatMap(\.edits)
    var done = try proposals.filter { $0.target == nil }.map { try applied($0, at: $0.location) }
    let aliases = try AliasEditor(directory, proposals: proposals)
    edits += aliases.edits
    for identifier in proposals.compactMap(\.target?.identifier).uniqued() {
      guard let type = directory.type(withIdentifier: identifier) else { throw Objection("its type cannot be found") }
      let facts = try directory.facts(of: type)
      let own = proposals.filter { $0.target?.identifier == identifier }
      let isForOlderSystems = directory.project.mayBeForOlderSystems(fileNamed: type.file.name)
      var items: [ModelEditor.Item] = []
      for proposal in own {
        guard let target = proposal.target, let reading = proposal.reading else { continue }
        var item = ModelEditor.Item(target: target, reading: reading)
        let property = target.property(in: facts)
        let line = property.map { SourceLocation(file: target.file, line: $0.line) }
        let newType = property.flatMap(item.declaredType(of:))
        var call = newType == nil ? target.read(in: facts)?.call.part.location : nil
        // A call that an earlier round has written has no line in the user's file.
        if try call.map(trial.draft.hasWritten) == true, line != nil { call = nil }
        done.append(try applied(proposal, at: aliases.location(for: target) ?? call ?? line ?? facts.location))
        draft.choiceCases.formUnion(reading.changes.flatMap(\.newStructs).filter(\.isChoice).flatMap(\.fieldNames))
        item.reading = aliases.remainder(of: reading, for: target)
        if isForOlderSystems { item.reading = item.reading.forOlderSystems }
        item.helperName = helperName(for: item, of: type, facts, in: &draft)
        let placed = draft.helpers.firstIndex { $0.helper.name == item.helperName && $0.module == type.module.name }
        if let placed, facts.isNonisolated { draft.helpers[placed].isNonisolated = true }
        items.append(item)
      }
      edits += ModelEditor.edits(for: items, in: facts).joined()
      draft.changedTypes = (draft.changedTypes + [identifier]).uniqued()
    }
    for (name, own) in Dictionary(grouping: edits, by: { $0.location?.file ?? "" }) {
      if let reason = reasonNotToEdit(name) { throw Objection(untried: reason) }
      draft.texts[name] = try SourcePatcher(draft.file(named: name), among: draft.original).text(after: own)
    }
    for placed in draft.helpers {
      let patcher = SourcePatcher(try draft.file(named: placed.file))
      let code = placed.helper.code
      draft.texts[placed.file] = try patcher.text(splicing: patcher.importIfNeeded(by: code.method + code.support))
    }
    return (draft, done)
  }

  private func applied(_ proposal: Proposal, at location: SourceLocation?) throws -> AppliedProposal {
    let original = try location.map(trial.draft.originalLocation)
    let edit = Mending.Edit(
      location: original, subject: proposal.subject, remedy: proposal.remedy, isOfDecoder: proposal.isOfDecoder)
    return AppliedProposal(proposal: proposal, edit: edit)
  }

  // MARK: Whose files they are

  private func checkOwnership(of proposals: [Proposal]) throws(Objection) {
    let reasons = proposals.map(reasonNotToApply)
    guard let first = reasons.compactMap({ $0 }).first else { return }
    throw Objection(untried: first, to: reasons.indices.filter { reasons[$0] == first })
  }

  private func reasonNotToApply(_ proposal: Proposal) -> String? {
    if proposal.edits.contains(where: { $0.place == .call }) { return "the call that decodes it has to change" }
    let files = proposal.target.map { [$0.file] } ?? proposal.edits.map { $0.location?.file ?? "" }
    guard !files.isEmpty, !files.contains("") else { return "we were not given the source that has to change" }
    guard !files.contains(where: { SourceID(name: $0).isOfExpressions }) else {
      return "the change is to the decoder's set-up, of which only a copy is run here"
    }
    guard files.allSatisfy({ trial.draft.original.file(named: $0) != nil }) else {
      let name = proposal.subject.rootName
      return "\(name) is a built-in template, and has no file; `types \(name)` prints it for you to copy"
    }
    return files.lazy.compactMap(reasonNotToEdit).first
  }

  private func reasonNotToEdit(_ name: String) -> String? { trial.draft.original.file(named: name)?.reasonNotToEdit }

  // MARK: Helpers

  /// Adds the helper that an item needs, unless its module has been given that one already.
  private func helperName(for item: ModelEditor.Item, of type: DeclaredType, _ facts: TypeFacts, in draft: inout Draft)
    -> String?
  {
    guard item.target.key != nil, item.target.read(in: facts)?.isStandard != false, let newType = item.newType,
      var helper = NewHelper(for: item.reading, as: newType)
    else { return nil }
    let module = type.module
    let neighbours = draft.helpers.filter { $0.module == module.name }
    let taken = Set(module.containerExtensions.flatMap(\.entry.members))
    for number in 2... {
      for (index, placed) in draft.helpers.enumerated() where placed.module == module.name {
        guard let joint = placed.helper.joined(with: helper) else { continue }
        draft.helpers[index].helper = joint
        return helper.name
      }
      guard taken.contains(helper.name) || neighbours.contains(where: { $0.helper.name == helper.name }) else { break }
      helper.number = number
    }
    let home =
      neighbours.first?.file ?? fileOfHelpers(in: module) ?? facts.initializer?.location.file ?? facts.location.file
    draft.helpers.append(Draft.PlacedHelper(helper: helper, file: home, module: module.name))
    return helper.name
  }

  /// The file in which a module keeps such methods already, and no model.
  private func fileOfHelpers(in module: Module) -> String? {
    let files = module.containerExtensions.map(\.file).uniqued().filter { file in
      file.origin != .text && file.reasonNotToEdit == nil
        && !directory.types(in: [file]).contains(where: directory.isDecodable)
    }
    // Several such files have a topic each.
    return files.count == 1 ? files[0].name : nil
  }
}

extension ReadTarget {
  var identifier: TypeID { TypeID(file: file, name: type) }
}

extension Module {
  var containerExtensions: [Item] {
    ["KeyedDecodingContainer", "KeyedDecodingContainerProtocol"].flatMap { extensions[$0] ?? [] }
  }
}
