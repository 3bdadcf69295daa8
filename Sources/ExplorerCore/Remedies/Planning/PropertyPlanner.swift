/// Gives each finding that needs one the remedy of its property, which is decided from every value that is read there.
struct PropertyPlanner {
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

  private let evidence: Evidence
  private let liberties: Liberties
  private var findings: [Finding]
  /// The place of each finding as the model reached it, and what it still needs.
  private let sites: [Site?]
  private var needs: [Need?]
  /// The key that a finding's value seems to have now.
  private var newNames: [Int: String] = [:]
  private var document: Document { evidence.document }
  private var knowledge: ModelKnowledge { evidence.knowledge }

  static func addingRemedies(for placed: [PlacedFinding], in evidence: Evidence, _ liberties: Liberties) -> [Finding] {
    let needs = placed.map { $0.finding.explanation.remedy == nil ? $0.finding.explanation.need : nil }
    var planner = PropertyPlanner(
      evidence: evidence, liberties: liberties, findings: placed.map(\.finding), sites: placed.map(\.site), needs: needs
    )
    if liberties.dropsElements {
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
    needs[index]?.isOfEnclosingValue == true ? sites[index]?.entry.parent : sites[index]
  }

  private func cases() -> [Case] {
    var cases: [Case] = []
    var positions: [Slot.Identity: Int] = [:]
    for (index, finding) in findings.enumerated() {
      guard let need = needs[index], need != .enumCase, let site = subject(of: index) else { continue }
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
    guard !evidence.knowledge.trustsSamples else { return }
    let lacking = findings.indices.filter { index in
      needs[index] == .value
        && sites[index].map { $0.entry.key != nil && document.isNull($0.node) } == true
    }
    for (object, indexes) in Dictionary(grouping: lacking, by: { sites[$0]?.entry.parent?.node ?? .absent }) {
      guard let doubt = ErrorReports(evidence: evidence).doubt(about: object, lackingCount: indexes.count) else {
        continue
      }
      for index in indexes { overrule(index, by: doubt) }
    }
  }

  private mutating func planProperties() {
    var cases = cases()
    guard !cases.isEmpty else { return }
    let values = SlotValues(of: cases.map(\.slot), in: evidence.session, from: evidence.starts)
    let judge = RenameJudge(evidence: evidence, liberties: liberties, values: values)
    for item in cases {
      for index in item.findings {
        settle([index], by: judge.ruling(onNearMiss: findings[index], at: sites[index], item.slot))
      }
      noteRename(of: item, by: judge)
    }
    cases = self.cases()
    var planned: [Plan] = []
    for item in cases where !evidence.session.activity.isInterrupted {
      let (reading, mended) = reading(for: item, values)
      if reading != Reading() { planned.append(Plan(slot: item.slot, reading: reading, findings: mended)) }
    }
    addRemedies(planned)
  }

  /// A key that seems to have another name is looked for under that, since an optional would lose its value.
  private mutating func noteRename(of item: Case, by judge: RenameJudge) {
    let absent = item.findings.filter { [.value, .loneKey].contains(needs[$0]) && sites[$0]?.node == .absent }
    let isLone = absent.allSatisfy { needs[$0] == .loneKey }
    settle(absent, by: judge.ruling(on: item.slot, lackingIn: absent.compactMap { sites[$0]?.anchor }, isLone: isLone))
  }

  private mutating func settle(_ indexes: [Int], by ruling: RenameJudge.Ruling?) {
    for index in indexes {
      switch ruling {
      case .renamed(let key):
        needs[index] = .place([evidence.session.spelledForModels(key)])
        newNames[index] = key
      case .doubtful(let hintOverride): overrule(index, by: hintOverride)
      case .simplyAbsent: needs[index] = .value
      case nil: continue
      }
    }
  }

  private mutating func overrule(_ index: Int, by hintOverride: HintOverride) {
    findings[index].explanation.overrule(by: hintOverride)
    needs[index] = nil
  }

  private mutating func planDropping() {
    var planned: [Plan] = []
    for index in findings.indices where findings[index].kind != nil {
      let elements = sites[index]?.ancestry.filter { !$0.isSameValue && $0.parent?.owner.isList == true } ?? []
      let slots = elements.compactMap { Slot(of: $0, keepsToInnermostType: false, knowledge: knowledge) }
      guard let slot = slots.first(where: \.isOfListProperty) else { continue }
      if let known = planned.firstIndex(where: { $0.slot.identity == slot.identity }) {
        planned[known].findings.append(index)
      } else {
        planned.append(Plan(slot: slot, reading: Reading(dropsBadElements: true), findings: [index]))
      }
    }
    addRemedies(planned)
  }

  /// The plans for one type are written together.
  private mutating func addRemedies(_ planned: [Plan]) {
    for type in planned.map(\.slot.identity.declaringType).uniqued() {
      let own = planned.filter { $0.slot.identity.declaringType == type }
      let facts = own[0].slot.facts
      let items = facts.map { facts in
        own.map { ModelEditor.Item(target: ReadTarget($0.slot, in: facts), reading: $0.reading) }
      }
      let edits = facts.map { ModelEditor.edits(for: items ?? [], in: $0) }
      for (position, plan) in own.enumerated() {
        let subject: Reading.Subject = plan.slot.key == nil || plan.slot.owner.type == Void.self ? .value : .property
        let code = edits?[position] ?? editsWithoutSource(for: plan)
        for index in plan.findings {
          findings[index].explanation.remedyPlan = RemedyPlan(
            remedy: .read(plan.reading), edits: code, target: items?[position].target, subject: subject,
            isHandWritten: facts?.initializer != nil, newName: newNames[index])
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
        slot.leaf.reading == .url && self.document.string(at: node)?.saysNoValue == true
      }
      faulty += others.filter(isTakenBlank)
      others.removeAll(where: isTakenBlank)
      let good = others.filter { node in
        guard !document.isNull(node) else { return false }
        return (document.isContainer(node) && evidence.session.marks[node].isRead)
          || evidence.guesses.decodes(slot.leaf.type, at: node)
      }
      // The rows that the decode never got to must decode too.
      if evidence.runner.search != .everyFault {
        faulty += others.filter { !good.contains($0) && !evidence.session.marks[$0].isTouched }
      }
      let own = indexes.compactMap { subject(of: $0)?.node }
      let planner = ValuePlanner(
        evidence: evidence, liberties: liberties, slot: slot, written: written,
        faulty: (own + values.sample(of: faulty)).uniqued(), good: good,
        needs: Set(indexes.compactMap { needs[$0] }))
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
      switch needs[index] {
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
    let isGone = !liberties.keepsDeclaredForms && values.values(of: slot, at: 0).isEmpty
    if places.count == 1, places[0].count == 1, hasCase, isGone {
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
    let indexes = findings.indices.filter { needs[$0] == .enumCase }
    for type in indexes.compactMap({ sites[$0]?.owner }).uniqued(by: { ObjectIdentifier($0) }) {
      let own = indexes.filter { sites[$0]?.owner === type }
      let facts = knowledge.facts(of: type.type)
      let nodes = own.flatMap(faultyValues).uniqued(by: document.identity(of:))
      let rows = own.compactMap { sites[$0] }.prefix(1).flatMap(evidence.session.rows(like:))
      let isInUse = liberties.keepsDeclaredForms || rows.contains { evidence.guesses.decodes(type.type, at: $0) }
      guard var addition = CaseAddition(to: type, facts: facts, for: nodes, in: document, isInUse: isInUse) else {
        continue
      }
      // An alternative that took any tag would take the values of the others.
      let isTag = own.contains { findings[$0].code == .noAlternativeFits }
      if liberties.addsFallbackCases, !isTag { addition.addFallback(to: type, facts: facts) }
      guard !addition.isEmpty else { continue }
      let edits = addition.edits(ofEnum: type.name, facts: facts)
      for index in own {
        findings[index].explanation.remedyPlan = RemedyPlan(remedy: .addCases(addition), edits: edits)
      }
    }
  }
}
