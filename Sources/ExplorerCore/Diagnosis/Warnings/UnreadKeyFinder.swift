/// Walks what a decode opened, and accounts for what it did not read: harmless keys are counted, and the rest are
/// warnings.
final class UnreadKeyFinder {
  private let evidence: Evidence
  private let session: DecodingSession
  private let document: Document
  private let marks: ReadMarks
  /// Values that a swallowed error already accounts for.
  private let explained: Set<Node>
  /// By the number of each type.
  private let checks: [TypeChecks]
  private var unreadPatterns: [PatternNode] = []
  private(set) var dictionaries: [PathPattern] = []
  private(set) var collector: FindingCollector
  private(set) var suspects: [DecodingSession.Suspect] = []

  init(in evidence: Evidence, explained: Set<Node>, collector: FindingCollector) {
    self.collector = collector
    self.evidence = evidence
    self.explained = explained
    session = evidence.session
    document = evidence.document
    marks = evidence.session.marks
    checks = evidence.session.types.records.map { TypeChecks(of: $0, in: evidence) }
  }

  var unread: [UnreadKeys] { unreadPatterns.map { UnreadKeys(pattern: $0.path, count: $0.unreadCount) } }

  func run() {
    let starts = evidence.starts
    guard let start = starts.first else { return }
    // At the prompt the user reads one child of a container at a time, and is not done with the others.
    guard marks[start].owner.map({ session.types.records[$0].type == Void.self }) == true else {
      let path = document.path(to: start)
      let pattern = PatternNode(starts.count == 1 ? PathPattern(steps: path.steps) : path.pattern)
      for start in starts { visit(start, pattern) }
      return warnOfRenames()
    }
    for child in document.children(of: start) where marks[child].isDecoded {
      visit(child, PatternNode(PathPattern(steps: document.path(to: child).steps)))
    }
  }

  private func visit(_ node: Node, _ pattern: PatternNode) {
    guard document.isContainer(node), let owner = marks[node].owner, explained.isEmpty || !explained.contains(node)
    else { return }
    let hidden = session.hidden.isEmpty ? nil : session.hidden[node]
    guard document.kind(of: node) == .object else {
      return visitElements(of: node, owner: owner, pattern, hidden: hidden)
    }
    let isDictionary = checks[owner].isDictionary
    if isDictionary, !pattern.isOfDictionary {
      pattern.isOfDictionary = true
      dictionaries.append(pattern.path)
    }
    for member in document.members(of: node) where hidden?.contains(member.value) != true {
      if !marks[member.value].isTouched {
        noteUnread(member, of: node, owner: owner, pattern.child(for: member.key, in: document))
      } else if document.isContainer(member.value) {
        visit(member.value, isDictionary ? pattern.everyChild : pattern.child(for: member.key, in: document))
      }
    }
    if isDictionary, !session.usesDefaultKeys {
      for member in document.members(of: node) { _ = warnIfDuplicate(member, document.text(at: member.key), of: node) }
    }
    for (key, cause) in checks[owner].lostDefaults where lacks(key, in: node, owner: owner) {
      let likeness = collector.isFolding ? Pair(ObjectIdentifier(pattern), key).hashValue : nil
      collector.add(at: node, rank: document.offset(of: node), likeness: likeness) {
        let site = site(.key(AnyKey(key)), node: .absent, in: node, owner: owner)
        return PlacedFinding(finding: evidence.context(at: site).finding(nil, .loss(cause)), site: site)
      }
    }
    for (key, format) in checks[owner].handMadeDates { suspectDate(at: key, of: node, owner: owner, format) }
  }

  private func visitElements(of array: Node, owner: Int, _ pattern: PatternNode, hidden: Set<Node>?) {
    let inner = pattern.everyChild
    var hasDecodedElement = false
    var passedOver: [Node] = []
    for element in document.children(of: array) where hidden?.contains(element) != true {
      let mark = marks[element]
      if mark.isRead, mark.isDecoded || !document.isContainer(element) {
        hasDecodedElement = true
        if mark.owner != nil { visit(element, inner) }
      } else if mark.isDecoded || mark.isRead {
        passedOver.append(element)
      }
    }
    for element in passedOver where !explained.contains(element) {
      let isOpened = marks[element].isRead
      let hasUnreadPart = document.children(of: element).contains { !marks[$0].isTouched && !document.isNull($0) }
      guard hasDecodedElement, isOpened ? hasUnreadPart : !document.isNull(element) else {
        visit(element, inner)
        continue
      }
      warn(of: .loss(isOpened ? .peekedAt : .steppedOver), at: element, inner, owner: owner) {
        self.site(.index(0), node: element, in: array, owner: owner)
      }
    }
  }

  private func noteUnread(_ member: Member, of object: Node, owner: Int, _ pattern: PatternNode) {
    if member.key != document.firstChild(of: object), warnIfDuplicate(member, pattern.key, of: object) { return }
    if pattern.verdict?.owner != owner {
      let concerns = KeyConcerns(about: (pattern.key, member.value), of: session.types.records[owner], in: evidence)
      pattern.verdict = (owner, concerns.concern)
    }
    if let concern = pattern.verdict?.concern,
      document.isNull(member.value) || warn(of: concern, at: member.value, in: object, owner: owner, pattern)
    {
      return
    }
    if pattern.unreadCount == 0 { unreadPatterns.append(pattern) }
    if pattern.example == nil, !document.isNull(member.value) { pattern.example = (member.value, object, owner) }
    pattern.unreadCount += 1
  }

  /// Returns whether there was anything to warn of in this object.
  private func warn(
    of concern: KeyConcerns.Concern, at value: Node, in object: Node, owner: Int, _ pattern: PatternNode
  ) -> Bool {
    let record = session.types.records[owner]
    let absent = { (key: String) in self.site(.key(AnyKey(key)), node: .absent, in: object, owner: owner) }
    switch concern {
    case .misspelled(let wanted):
      guard lacks(wanted, in: object, owner: owner) else { return false }
      let facts = evidence.knowledge.facts(of: record.type)
      let name = facts?.property(forKey: wanted)?.name ?? wanted
      let spellings = KeySpellings(wanted: wanted, session: session)
      let cause = {
        spellings.oddSpelling(among: [(pattern.key, value)], in: facts) ?? spellings.misspelling(as: pattern.key)
      }
      warn(of: .key(cause(), seenAs: .neverSet(property: name)), at: value, pattern, owner: owner, property: name) {
        absent(wanted)
      }
    case .envelope:
      guard !document.children(of: object).contains(where: { marks[$0].isTouched }) else { return false }
      let cause = { self.evidence.envelope((pattern.key, value), around: record) }
      warn(of: .form(cause(), seenAs: .leftEmpty(type: record.name)), at: value, pattern, owner: owner)
    case .loss(let cause, let property):
      warn(of: .loss(cause), at: value, pattern, owner: owner, property: property) { property.map(absent) }
    }
    return true
  }

  private func warnIfDuplicate(_ member: Member, _ key: String, of object: Node) -> Bool {
    guard let first = document.value(forKey: key, in: object), first != member.value else { return false }
    guard marks[first].isTouched else { return true }
    collector.add(at: member.value, rank: document.offset(of: member.value), likeness: nil) {
      let cause = LossCause.duplicateKey(key, first: document.preview(first))
      return PlacedFinding(finding: Finding(warningOf: .loss(cause), at: member.value, in: document))
    }
    return true
  }

  /// A type with one optional that no object has a key for, and one key of the same kind and a like name that it never reads.
  private func warnOfRenames() {
    let byOwner = Dictionary(grouping: unreadPatterns.filter { $0.example != nil }) { $0.example?.owner ?? 0 }
    for (owner, patterns) in byOwner.sorted(by: { $0.key < $1.key }) where Set(patterns.map(\.key)).count == 1 {
      let record = session.types.records[owner]
      guard let (value, object, _) = patterns[0].example, record.missedKeys.count == 1,
        let example = record.example?.value
      else { continue }
      let (wanted, key) = (record.missedKeys[0], patterns[0].key)
      let name = evidence.knowledge.facts(of: record.type)?.property(forKey: wanted)?.name ?? wanted
      let absent = site(.key(AnyKey(wanted)), node: .absent, in: object, owner: owner)
      guard let held = Reflection.properties(of: example).first(where: { $0.label == name })?.value,
        let type = (type(of: held) as? any OptionalType.Type)?.wrappedType, evidence.guesses.decodes(type, at: value),
        let slot = Slot(of: absent, keepsToInnermostType: false, knowledge: evidence.knowledge),
        let renamed = RenamedKey(for: slot, as: type, lacking: [object], values: [], in: evidence), renamed.key == key,
        // Most optionals are left out somewhere, and most types pass a key over.
        renamed.sign != .alone,
        SlotValues(of: [slot], in: session, from: evidence.starts).values(of: slot, at: 0).isEmpty
      else { continue }
      let cause = LossCause.possibleRename(
        property: name, of: record.name, key: key, seen: session.spelledForModels(key))
      warn(of: .loss(cause), at: value, patterns[0], owner: owner, property: name)
    }
  }

  private func suspectDate(at key: String, of object: Node, owner: Int, _ format: DateFormat) {
    guard let node = document.value(forKey: key, in: object),
      let date = document.double(at: node).map(format.date(fromNumber:)), !Plausibility.isPlausible(date)
    else { return }
    let seen = session.options.convertsSnakeCase ? SnakeCase.camelCased(key) : key
    let site = site(.key(AnyKey(seen)), node: node, in: object, owner: owner)
    suspects.append(DecodingSession.Suspect(site: site, reading: .date(secondsSince1970: date.timeIntervalSince1970)))
  }

  private func lacks(_ key: String, in object: Node, owner: Int) -> Bool {
    session.value(for: key, in: Site(root: object, owner: session.types.records[owner])) == .absent
  }

  /// A value as the model would reach it.
  private func site(_ step: Site.Step, node: Node, in container: Node, owner: Int) -> Site {
    let parent = session.decoder(at: document.path(to: container)).site
    parent.owner = session.types.records[owner]
    return Site(parent, step, node: node)
  }

  private func warn(
    of cause: @autoclosure () -> Cause, at node: Node, _ pattern: PatternNode, owner: Int, property: String? = nil,
    site: () -> Site? = { nil }
  ) {
    let likeness = collector.isFolding ? Pair(ObjectIdentifier(pattern), document.outline(of: node)).hashValue : nil
    collector.add(at: node, rank: document.offset(of: node), likeness: likeness) {
      var finding = Finding(warningOf: cause(), at: node, in: document)
      finding.pattern = pattern.path
      finding.explanation.formerCode = Self.formerCode(of: finding.explanation.cause)
      let record = session.types.records[owner]
      guard !record.isList else { return PlacedFinding(finding: finding) }
      let facts = evidence.knowledge.facts(of: record.type)
      finding.property = [facts?.name ?? record.name, property].compactMap { $0 }.joined(separator: ".")
      finding.model = facts?.location(of: facts?.properties.first { $0.name == property })
      return PlacedFinding(finding: finding, site: site())
    }
  }

  private static func formerCode(of cause: Cause) -> Code? {
    switch cause {
    case .key(.observable, _), .key(.dotted, _), .key(.punctuated, _): .nearMissKey
    case .loss(.superNotCalled): .propertyNotDecoded
    default: nil
    }
  }
}
