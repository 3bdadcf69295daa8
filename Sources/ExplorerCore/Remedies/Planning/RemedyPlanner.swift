/// Gives each finding that needs one the remedy of its property, which is decided from every value that is read there.
struct RemedyPlanner {
  /// The findings of one slot.
  private struct Case {
    var slot: Slot
    var findings: [Int] = []
    var slotsByDepth: [Int: Slot] = [:]
    var findingsByDepth: [Int: [Int]] = [:]
  }

  private unowned let advisor: Advisor
  private var findings: [Finding]
  private let sites: [Site?]
  private var document: Document { advisor.document }
  private var knowledge: ModelKnowledge { advisor.decodeRun.knowledge }

  /// `sites` has the place of each finding as the model reached it.
  static func prescribe(for findings: [Finding], at sites: [Site?], by advisor: Advisor) -> [Finding] {
    var planner = RemedyPlanner(advisor: advisor, findings: findings, sites: sites)
    planner.planProperties()
    planner.planEnums()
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

  private mutating func planProperties() {
    let cases = cases()
    guard !cases.isEmpty else { return }
    let values = SlotValues(of: cases.map(\.slot), in: advisor.session, from: advisor.decodeRun.starts)
    var planned: [(item: ModelEditor.Item, findings: [Int])] = []
    for item in cases where !advisor.session.activity.isInterrupted {
      let (reading, mended) = reading(for: item, values)
      if reading != Reading() { planned.append((ModelEditor.Item(slot: item.slot, reading: reading), mended)) }
    }
    for type in planned.map(\.item.slot.identity.declaringType).uniqued() {
      let own = planned.filter { $0.item.slot.identity.declaringType == type }
      let edits = own[0].item.slot.facts.map { ModelEditor.edits(for: own.map(\.item), in: $0) }
      for (position, (item, mended)) in own.enumerated() {
        let subject = item.slot.key == nil || item.slot.owner.type == Void.self ? "the value" : "the property"
        let words = item.reading.words(subject: subject, isHandWritten: item.slot.facts?.initializer != nil)
        let code = edits?[position] ?? editsWithoutSource(for: item)
        for index in mended { findings[index].advice.prescribe(.read(item.reading), words, edits: code) }
      }
    }
  }

  private func editsWithoutSource(for item: ModelEditor.Item) -> [SwiftEdit] {
    guard item.slot.owner.type == Void.self else { return item.reading.editsWithoutSource(for: item.slot) }
    guard item.slot.isRoot, item.slot.site.node == document.root, let type = item.slot.writtenType else { return [] }
    return item.reading.editsAtRoot(of: type)
  }

  private func reading(for item: Case, _ values: SlotValues) -> (Reading, mended: [Int]) {
    var (reading, mended) = keyReading(for: item, values)
    for (depth, indexes) in item.findingsByDepth.sorted(by: { $0.key < $1.key }) {
      guard let slot = item.slotsByDepth[depth], let written = item.slot.writtenType?.inner(at: depth) else { continue }
      var faulty = indexes.flatMap(faultyValues)
      let faultySet = Set(faulty)
      let others = values.sample(of: values.values(of: slot, at: depth).filter { !faultySet.contains($0) })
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
      case .revival(let key):
        reading.isRevived = true
        reading.defaultValue = slot.property?.initialValue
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

  private mutating func planEnums() {
    let indexes = findings.indices.filter { findings[$0].advice.need == .enumCase }
    for type in indexes.compactMap({ sites[$0]?.owner }).uniqued(by: { ObjectIdentifier($0) }) {
      let own = indexes.filter { sites[$0]?.owner === type }
      let facts = knowledge.facts(of: type.type)
      let nodes = own.flatMap(faultyValues).uniqued { document.preview($0, limit: 200) }
      guard let addition = CaseAddition(to: type, facts: facts, for: nodes, in: document) else { continue }
      let edit = addition.edit(ofEnum: type.name, facts: facts)
      for index in own { findings[index].advice.prescribe(.addCases(addition), addition.words, edits: [edit]) }
    }
  }
}
