/// Gives each finding that needs one the remedy of its property, which is decided from every value that is read there.
struct RemedyPlanner {
  /// The findings of one slot.
  private struct Case {
    var slot: Slot
    var findings: [Int] = []
    var slotsByDepth: [Int: Slot] = [:]
    var findingsByDepth: [Int: [Int]] = [:]
  }

  private struct Plan {
    let slot: Slot
    let reading: Reading
    var findings: [Int]
  }

  private unowned let advisor: Advisor
  private var findings: [Finding]
  private let sites: [Site?]
  private var document: Document { advisor.document }
  private var knowledge: ModelKnowledge { advisor.decodeRun.knowledge }

  /// `sites` has the place of each finding as the model reached it.
  static func prescribe(for findings: [Finding], at sites: [Site?], by advisor: Advisor) -> [Finding] {
    var planner = RemedyPlanner(advisor: advisor, findings: findings, sites: sites)
    if advisor.decodeRun.liberties.dropsElements {
      planner.planDropping()
    } else {
      planner.setAsideForeignObjects()
      planner.planProperties()
      planner.planEnums()
    }
    return planner.findings
  }

  /// The value that a need is about, which may lie around the finding's.
  private func subject(of index: Int) -> Site? {
    findings[index].advice.need?.isOfEnclosingValue == true ? sites[index]?.entry.parent : sites[index]
  }

  private func cases() -> [Case] {
    var cases: [Case] = []
    var positions: [Slot.Identity: Int] = [:]
    for (index, finding) in findings.enumerated() {
      guard let need = finding.advice.need, need != .enumCase, let site = subject(of: index) else { continue }
      let isBlank = document.isNull(site.node) || finding.code == .placeholderValue || need == .emptyObject
      guard let slot = Slot(of: site, keepsToInnermostType: !isBlank, knowledge: knowledge) else { continue }
      let position = positions[slot.identity] ?? cases.count
      positions[slot.identity] = position
      if position == cases.count { cases.append(Case(slot: slot)) }
      cases[position].findings.append(index)
      guard need.isAboutValues else { continue }
      if slot.depth >= cases[position].slot.depth { cases[position].slot = slot }
      cases[position].slotsByDepth[slot.depth] = slot
      cases[position].findingsByDepth[slot.depth, default: []].append(index)
    }
    return cases
  }

  /// Optionals would make any object decode, so they are no remedy for one that is not of the type at all.
  private mutating func setAsideForeignObjects() {
    let lacking = findings.indices.filter { index in
      findings[index].advice.need == .value
        && sites[index].map { $0.entry.key != nil && document.isNull($0.node) } == true
    }
    for (object, indexes) in Dictionary(grouping: lacking, by: { sites[$0]?.entry.parent?.node ?? .absent }) {
      guard let hint = advisor.doubt(about: object, lackingCount: indexes.count) else { continue }
      for index in indexes { findings[index].advice.replaceHint(with: hint) }
    }
  }

  private mutating func planProperties() {
    var cases = cases()
    guard !cases.isEmpty else { return }
    let values = SlotValues(of: cases.map(\.slot), in: advisor.session, from: advisor.decodeRun.starts)
    for item in cases { noteRename(of: item, values) }
    cases = self.cases()
    var planned: [Plan] = []
    for item in cases where !advisor.session.activity.isInterrupted {
      let (reading, mended) = reading(for: item, values)
      if reading != Reading() { planned.append(Plan(slot: item.slot, reading: reading, findings: mended)) }
    }
    prescribe(planned)
  }

  /// A key that seems to have another name is looked for under that, since an optional would lose its value.
  private mutating func noteRename(of item: Case, _ values: SlotValues) {
    let absent = item.findings.filter { findings[$0].advice.need == .value && sites[$0]?.node == .absent }
    let objects = absent.compactMap { sites[$0]?.anchor }
    guard !objects.isEmpty, item.slot.depth == 0 else { return }
    let finder = RenameFinder(
      advisor: advisor, slot: item.slot, lacking: objects, values: values.values(of: item.slot, at: 0))
    guard let (key, isSure) = finder.newKey() else { return }
    for index in absent {
      guard isSure else {
        findings[index].advice.replaceHint(
          with:
            "if the server has renamed it to \(key.quoted), which is not read, map that in CodingKeys; otherwise make the property optional"
        )
        continue
      }
      findings[index].advice.need = .place([advisor.session.spelledForModels(key)])
      findings[index].advice.reason = "the server seems to have renamed it to \(key.quoted)"
    }
  }

  private mutating func planDropping() {
    var planned: [Plan] = []
    for index in findings.indices where findings[index].kind != nil {
      findings[index].advice.replaceHint(with: findings[index].advice.hint)
      let elements = sites[index]?.ancestry.filter { !$0.isSameValue && $0.parent?.owner.isList == true } ?? []
      let slots = elements.compactMap { Slot(of: $0, keepsToInnermostType: false, knowledge: knowledge) }
      guard let slot = slots.first(where: \.isOfListProperty) else { continue }
      if let known = planned.firstIndex(where: { $0.slot.identity == slot.identity }) {
        planned[known].findings.append(index)
      } else {
        planned.append(Plan(slot: slot, reading: Reading(dropsBadElements: true), findings: [index]))
      }
    }
    prescribe(planned)
  }

  /// The plans for one type are written together.
  private mutating func prescribe(_ planned: [Plan]) {
    for type in planned.map(\.slot.identity.declaringType).uniqued() {
      let own = planned.filter { $0.slot.identity.declaringType == type }
      let facts = own[0].slot.facts
      let items = facts.map { facts in
        own.map { ModelEditor.Item(target: ReadTarget($0.slot, in: facts), reading: $0.reading) }
      }
      let edits = facts.map { ModelEditor.edits(for: items ?? [], in: $0) }
      for (position, plan) in own.enumerated() {
        let subject: Reading.Subject = plan.slot.key == nil || plan.slot.owner.type == Void.self ? .value : .property
        let words = plan.reading.words(subject: subject, isHandWritten: facts?.initializer != nil)
        let code = edits?[position] ?? editsWithoutSource(for: plan)
        for index in plan.findings {
          findings[index].advice.prescribe(.read(plan.reading), words, edits: code)
          findings[index].advice.target = items?[position].target
        }
      }
    }
  }

  private func editsWithoutSource(for plan: Plan) -> [SwiftEdit] {
    guard plan.slot.owner.type == Void.self else { return plan.reading.editsWithoutSource(for: plan.slot) }
    guard plan.slot.isRoot, plan.slot.site.node == document.root, let type = plan.slot.writtenType else { return [] }
    return plan.reading.editsAtRoot(of: type)
  }

  private func reading(for item: Case, _ values: SlotValues) -> (Reading, mended: [Int]) {
    var (reading, mended) = keyReading(for: item, values)
    for (depth, indexes) in item.findingsByDepth.sorted(by: { $0.key < $1.key }) {
      guard let slot = item.slotsByDepth[depth], let written = item.slot.writtenType?.inner(at: depth) else { continue }
      var faulty = indexes.flatMap(faultyValues)
      let faultySet = Set(faulty)
      var others = values.sample(of: values.values(of: slot, at: depth).filter { !faultySet.contains($0) })
      // URL takes "N/A", which would be a warning as soon as the faults were gone.
      let isTakenBlank = { (node: Node) in
        slot.leaf.reading == .url && self.document.string(at: node).map(Advisor.isPlaceholder) == true
      }
      faulty += others.filter(isTakenBlank)
      others.removeAll(where: isTakenBlank)
      let good = others.filter { node in
        guard !document.isNull(node) else { return false }
        return (document.isContainer(node) && advisor.session.marks[node].isRead)
          || advisor.guesses.decodes(slot.leaf.type, at: node)
      }
      // The rows that the decode never got to must decode too.
      if !advisor.decodeRun.findsEveryFault {
        faulty += others.filter { !good.contains($0) && !advisor.session.marks[$0].isTouched }
      }
      let own = indexes.compactMap { subject(of: $0)?.node }
      let planner = ValuePlanner(
        advisor: advisor, slot: slot, written: written, faulty: (own + values.sample(of: faulty)).uniqued(), good: good,
        needs: Set(indexes.compactMap { findings[$0].advice.need }))
      var (change, unmended) = planner.plan()
      // A default that is asked for takes the place of nil, for an absent key and for null alike.
      if depth == 0, reading.defaultValue != nil, change.blanks.isEmpty { change.makesOptional = false }
      if change.newType != nil || change.makesOptional || change.needsCode {
        reading.changes.append(change)
      } else if reading.defaultValue == nil {
        unmended = faultySet
      }
      mended += indexes.filter { subject(of: $0).map { !unmended.contains($0.node) } ?? false }
    }
    return (reading, mended)
  }

  private func faultyValues(of index: Int) -> [Node] {
    guard let site = subject(of: index), site.node != .absent else { return [.absent] }
    let repeats = findings[index].repeats.nodes
    guard site.node != sites[index]?.anchor else { return [site.node] + repeats }
    return [site.node] + repeats.compactMap { document.node(at: document.path(to: $0).parent) }
  }

  /// The part of a reading that is about where the value is, and what stands for it when it is nowhere.
  private func keyReading(for item: Case, _ values: SlotValues) -> (Reading, mended: [Int]) {
    var reading = Reading()
    var mended: [Int] = []
    let slot = item.slot
    var places: [[String]] = []
    for index in item.findings {
      switch findings[index].advice.need {
      case .place(let path): places.append(path)
      case .defaultValue: reading.defaultValue = slot.property?.initialValue
      case .value where slot.unusedDefault != nil && lacksValue(index, of: item):
        reading.defaultValue = slot.unusedDefault
      case .revival(let key):
        reading.isRevived = true
        reading.callsSuper = slot.owner.decodableSuperclass != nil
        reading.defaultValue =
          values.isAlwaysSent(key, to: slot) && !reading.callsSuper ? nil : slot.property?.defaultValue
        reading.newKey = key == slot.key ? nil : key
      default: continue
      }
      mended.append(index)
    }
    places = places.uniqued()
    let hasCase =
      slot.facts.map { $0.initializer == nil ? slot.property != nil : $0.keyCases[slot.key ?? ""] != nil } ?? true
    if places.count == 1, places[0].count == 1, hasCase, values.values(of: slot, at: 0).isEmpty {
      reading.newKey = places[0][0]
    } else if slot.writtenType != nil, slot.isReadFromOwnContainer {
      reading.otherPlaces = Array(places.prefix(4))
    }
    return (reading, reading == Reading() ? [] : mended)
  }

  private func lacksValue(_ index: Int, of item: Case) -> Bool {
    item.findingsByDepth[0]?.contains(index) == true && sites[index].map { document.isNull($0.node) } == true
  }

  private mutating func planEnums() {
    let indexes = findings.indices.filter { findings[$0].advice.need == .enumCase }
    for type in indexes.compactMap({ sites[$0]?.owner }).uniqued(by: { ObjectIdentifier($0) }) {
      let own = indexes.filter { sites[$0]?.owner === type }
      let facts = knowledge.facts(of: type.type)
      let nodes = own.flatMap(faultyValues).uniqued(by: document.identity(of:))
      guard let addition = CaseAddition(to: type, facts: facts, for: nodes, in: document) else { continue }
      let edits = addition.edits(ofEnum: type.name, facts: facts)
      for index in own { findings[index].advice.prescribe(.addCases(addition), addition.words, edits: edits) }
    }
  }
}
