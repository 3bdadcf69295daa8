/// Walks what a decode opened, and accounts for what it did not read: harmless keys are counted, and the rest are
/// warnings.
final class UnreadKeyFinder {
  /// One path pattern. The verdict on an unread key is made once for all the objects that share it.
  private final class Pattern {
    let text: String
    let key: String
    var keyNode: Node = .absent
    var children: [Pattern] = []
    var childrenByKey: [String: Pattern] = [:]
    var everyChild: Pattern?
    var unreadCount: Int = 0
    var verdict: (owner: Int, concern: Concern?)?

    init(_ text: String, key: String = "") {
      self.text = text
      self.key = key
    }
  }

  private enum Concern {
    /// The model asked for this other spelling in vain.
    case misspelled(String)
    case neverDecoded(property: String, hint: String)
    /// The keys that the model asked for in vain are inside this one.
    case envelope
  }

  let advisor: Advisor
  let session: DecodingSession
  let document: Document
  let marks: ReadMarks
  /// Values that a swallowed error already accounts for.
  private let explained: Set<Node>
  private var unreadPatterns: [Pattern] = []
  private var isDictionary: [Bool] = []
  /// For each type, keys whose number it turns into an implausible `Date` by hand, and how.
  private var handMadeDates: [[(key: String, format: DateFormat)]] = []
  /// For each type, the optional properties whose default an absent key replaces with nil.
  private var lostDefaults: [[(key: String, property: TypeFacts.Property)]] = []
  var warnings: [Finding] = []
  var suspects: [DecodingSession.Suspect] = []

  init(advisor: Advisor, explained: Set<Node>) {
    self.advisor = advisor
    self.explained = explained
    session = advisor.session
    document = advisor.document
    marks = advisor.session.marks
  }

  var unread: [UnreadKeys] { unreadPatterns.map { UnreadKeys(pattern: $0.text, count: $0.unreadCount) } }

  func run(from starts: [Node]) {
    isDictionary = session.types.records.map { $0.type is any DictionaryType.Type }
    handMadeDates = session.types.records.map(handMadeDates(of:))
    lostDefaults = session.types.records.map(lostDefaults(of:))
    guard let start = starts.first else { return }
    let pattern = Pattern(starts.count == 1 ? document.path(to: start).description : document.path(to: start).pattern)
    // At the prompt the user reads one child of a container at a time, and is not done with the others.
    guard marks[start].owner.map({ session.types.records[$0].type == Void.self }) == true else {
      for start in starts { visit(start, pattern) }
      return
    }
    for child in document.children(of: start) where marks[child].isDecoded {
      visit(child, Pattern(document.path(to: child).description))
    }
  }

  private func visit(_ node: Node, _ pattern: Pattern) {
    guard document.isContainer(node), let owner = marks[node].owner, explained.isEmpty || !explained.contains(node)
    else { return }
    let hidden = session.hidden.isEmpty ? nil : session.hidden[node]
    guard document.kind(of: node) == .object else { return visitElements(of: node, pattern, hidden: hidden) }
    let isDictionary = isDictionary[owner]
    for member in document.members(of: node) where hidden?.contains(member.value) != true {
      if !marks[member.value].isTouched {
        noteUnread(member, of: node, owner: owner, child(of: pattern, for: member.key))
      } else if document.isContainer(member.value) {
        visit(member.value, isDictionary ? everyChild(of: pattern) : child(of: pattern, for: member.key))
      }
    }
    if isDictionary, !session.usesDefaultKeys {
      for member in document.members(of: node) { _ = warnIfDuplicate(member, document.text(at: member.key), of: node) }
    }
    for (key, property) in lostDefaults[owner] { warnIfAbsent(key, for: property, from: node, owner: owner) }
    for (key, format) in handMadeDates[owner] { suspectDate(at: key, of: node, owner: owner, format) }
  }

  private func visitElements(of array: Node, _ pattern: Pattern, hidden: Set<Node>?) {
    let inner = everyChild(of: pattern)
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
      let advice =
        isOpened
        ? Advice(
          code: .skippedElement, message: "this element was looked into, and then never decoded",
          hint: "nestedContainer moves the cursor, so the next decode reads the next element; peek on a copy",
          swift: "var peek = container\nlet header = try peek.nestedContainer(keyedBy: TagKey.self)")
        : Advice(
          code: .skippedElement, message: "this element was stepped over, and its content is lost",
          hint: "if the model should know this kind of element, add a case for it")
      warn(advice, at: element, pattern: inner, owner: marks[array].owner)
    }
  }

  @inline(__always) private func everyChild(of pattern: Pattern) -> Pattern {
    if let known = pattern.everyChild { return known }
    let child = Pattern(pattern.text + "[*]")
    pattern.everyChild = child
    return child
  }

  @inline(__always) private func child(of pattern: Pattern, for key: Node) -> Pattern {
    if pattern.children.count <= 12, let bytes = document.unescapedBytes(at: key) {
      for known in pattern.children where document.plainKey(known.keyNode, equals: bytes) { return known }
    }
    let name = document.text(at: key)
    if let known = pattern.childrenByKey[name] { return known }
    let child = Pattern(pattern.text + JSONPath.Step.key(name).description, key: name)
    child.keyNode = key
    if document.unescapedBytes(at: key) != nil { pattern.children.append(child) }
    pattern.childrenByKey[name] = child
    return child
  }

  private func noteUnread(_ member: Member, of object: Node, owner: Int, _ pattern: Pattern) {
    if member.key != document.firstChild(of: object), warnIfDuplicate(member, pattern.key, of: object) { return }
    if pattern.verdict?.owner != owner {
      pattern.verdict = (owner, concern(about: member, named: pattern.key, of: session.types.records[owner]))
    }
    if let concern = pattern.verdict?.concern,
      document.isNull(member.value) || warn(of: concern, member, of: object, owner: owner, pattern)
    {
      return
    }
    if pattern.unreadCount == 0 { unreadPatterns.append(pattern) }
    pattern.unreadCount += 1
  }

  private func warnIfDuplicate(_ member: Member, _ key: String, of object: Node) -> Bool {
    guard let first = document.value(forKey: key, in: object), first != member.value else { return false }
    guard marks[first].isTouched else { return true }
    let advice = Advice(
      code: .duplicateKey,
      message: "\(key.quoted) appears again; the first value, \(document.preview(first)), is the one decoded",
      hint: "most other parsers keep the last, so the server and the app may disagree; have it sent once")
    warnings.append(Finding(nil, advice, at: member.value, in: document))
    return true
  }

  private func concern(about member: Member, named key: String, of owner: TypeRecord) -> Concern? {
    let neverDecoded = "the property is never decoded; give it a case in CodingKeys, and no constant value"
    if owner.missedKeys.contains(where: { document.value(forKey: $0, in: member.value) != nil }) { return .envelope }
    if let wanted = owner.missedKeys.first(where: { Spelling.isSameWord($0, key) })
      ?? owner.missedKeys.first(where: { Spelling.isSlip(key, for: $0) })
    {
      return .misspelled(wanted)
    }
    guard let facts = advisor.decodeRun.knowledge.facts(of: owner.type) else {
      return propertyWithoutSource(like: key, in: owner).map { .neverDecoded(property: $0, hint: neverDecoded) }
    }
    guard let property = facts.properties.first(where: { Spelling.isSameWord($0.name, key) }) else { return nil }
    if facts.initializer == nil, let subclass = owner.type as? AnyClass, let base = _getSuperclass(subclass),
      base is any Decodable.Type
    {
      return .neverDecoded(
        property: property.name,
        hint:
          "\(facts.name) inherits \(TypeName.display(base))'s init(from:), which knows nothing of it; write one that calls super"
      )
    }
    let isFixed = property.isConstant && property.initialValue != nil
    let hasDefault = property.initialValue != nil || property.type?.hasSuffix("?") == true
    let isLeftOut =
      facts.initializer == nil
      ? !facts.keyCases.isEmpty && !facts.keyCases.values.contains(property.name) : !property.isSetByInitializer
    return isFixed || (hasDefault && isLeftOut)
      ? .neverDecoded(
        property: property.name,
        hint: isFixed ? "a `let` with an initial value is never decoded; remove the value" : neverDecoded) : nil
  }

  /// Without the type's source: a property named like the key, whose simple value came from no key that was read.
  private func propertyWithoutSource(like key: String, in owner: TypeRecord) -> String? {
    guard let (example, node) = owner.example,
      let (label, value) = Reflection.properties(of: example).first(where: { Spelling.isSameWord($0.label, key) }),
      case .scalar(_, let json) = Reflection(value), !owner.missedKeys.contains(label)
    else { return nil }
    let wasRead = (node.index..<min(document.successor(of: node).index, node.index + 2000)).contains { index in
      let child = Node(index: index)
      return marks[child].isRead && document.preview(child, limit: 200).lowercased() == json.lowercased()
    }
    return wasRead ? nil : label
  }

  private func warn(of concern: Concern, _ member: Member, of object: Node, owner: Int, _ pattern: Pattern) -> Bool {
    let facts = advisor.decodeRun.knowledge.facts(of: session.types.records[owner].type)
    var advice: Advice
    let name: String
    switch concern {
    case .misspelled(let wanted):
      let site = Site(root: object, owner: session.types.records[owner])
      guard session.value(for: wanted, in: site) == .absent
      else { return false }
      name = facts?.property(forKey: wanted)?.name ?? wanted
      advice = advisor.misspelledKey(wanted, written: pattern.key, property: name, at: nil)
      advice.message = "\(name) never gets this value: \(advice.message)"
    case .envelope:
      guard !document.children(of: object).contains(where: { marks[$0].isTouched }) else { return false }
      let type = session.types.records[owner].name
      warn(
        advisor.envelope(
          (pattern.key, member.value), around: type, message: "\(type) finds none of its keys, and is left empty"),
        at: member.value, pattern: pattern, owner: owner)
      return true
    case .neverDecoded(let property, let hint):
      name = property
      advice = Advice(
        code: .propertyNotDecoded,
        message: "\(property) keeps its initial value, although \(document.preview(member.value)) was sent",
        hint: hint)
    }
    warn(advice, at: member.value, pattern: pattern, owner: owner, property: name)
    return true
  }

  private func warn(_ advice: Advice, at node: Node, pattern: Pattern, owner: Int?, property: String? = nil) {
    var finding = Finding(nil, advice, at: node, in: document)
    finding.pattern = pattern.text
    if let record = owner.map({ session.types.records[$0] }), !(record.type is any ListType.Type) {
      let facts = advisor.decodeRun.knowledge.facts(of: record.type)
      finding.property = [facts?.name ?? record.name, property].compactMap { $0 }.joined(separator: ".")
      if let facts, !facts.isTemplate {
        let line = facts.properties.first { $0.name == property }?.line
        finding.model =
          line.map { SourceLocation(file: facts.location.file, line: $0) } ?? facts.initializer ?? facts.location
      }
    }
    warnings.append(finding)
  }
}
