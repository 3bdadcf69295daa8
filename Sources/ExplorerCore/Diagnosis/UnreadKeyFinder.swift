/// Walks what a decode opened, and accounts for what it did not read: harmless keys are counted, and the rest are
/// warnings.
final class UnreadKeyFinder {
  /// One path pattern. The verdict on an unread key is made once for all the objects that share it.
  final class Pattern {
    let path: PathPattern
    let key: String
    var keyNode: Node = .absent
    var children: [Pattern] = []
    var childrenByKey: [String: Pattern] = [:]
    var everyChild: Pattern?
    var unreadCount: Int = 0
    var isOfDictionary: Bool = false
    /// The first value that went unread.
    var example: (member: Member, object: Node, owner: Int)?
    var verdict: (owner: Int, concern: Concern?)?

    init(_ path: PathPattern, key: String = "") {
      self.path = path
      self.key = key
    }
  }

  let advisor: Advisor
  let session: DecodingSession
  let document: Document
  let marks: ReadMarks
  /// Values that a swallowed error already accounts for.
  private let explained: Set<Node>
  private(set) var unreadPatterns: [Pattern] = []
  private(set) var dictionaries: [PathPattern] = []
  private var isDictionary: [Bool] = []
  /// For each type, keys whose number it turns into an implausible `Date` by hand, and how.
  private var handMadeDates: [[(key: String, format: DateFormat)]] = []
  /// For each type, the optional properties whose default an absent key replaces with nil.
  private var lostDefaults: [[(key: String, property: TypeFacts.Property)]] = []
  var collector: FindingCollector
  var suspects: [DecodingSession.Suspect] = []

  init(advisor: Advisor, explained: Set<Node>, collector: FindingCollector) {
    self.collector = collector
    self.advisor = advisor
    self.explained = explained
    session = advisor.session
    document = advisor.document
    marks = advisor.session.marks
  }

  var unread: [UnreadKeys] { unreadPatterns.map { UnreadKeys(pattern: $0.path, count: $0.unreadCount) } }

  func run(from starts: [Node]) {
    isDictionary = session.types.records.map { $0.type is any DictionaryType.Type }
    handMadeDates = session.types.records.map(handMadeDates(of:))
    lostDefaults = session.types.records.map(lostDefaults(of:))
    guard let start = starts.first else { return }
    let path = document.path(to: start)
    let pattern = Pattern(starts.count == 1 ? PathPattern(steps: path.steps) : path.pattern)
    // At the prompt the user reads one child of a container at a time, and is not done with the others.
    guard marks[start].owner.map({ session.types.records[$0].type == Void.self }) == true else {
      for start in starts { visit(start, pattern) }
      warnOfRenames()
      return
    }
    for child in document.children(of: start) where marks[child].isDecoded {
      visit(child, Pattern(PathPattern(steps: document.path(to: child).steps)))
    }
  }

  private func visit(_ node: Node, _ pattern: Pattern) {
    guard document.isContainer(node), let owner = marks[node].owner, explained.isEmpty || !explained.contains(node)
    else { return }
    let hidden = session.hidden.isEmpty ? nil : session.hidden[node]
    guard document.kind(of: node) == .object else { return visitElements(of: node, pattern, hidden: hidden) }
    let isDictionary = isDictionary[owner]
    if isDictionary, !pattern.isOfDictionary {
      pattern.isOfDictionary = true
      dictionaries.append(pattern.path)
    }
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
    for (key, property) in lostDefaults[owner] { warnIfAbsent(key, for: property, from: node, owner: owner, pattern) }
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
        ? advisor.peekedElement(by: marks[array].owner.map { session.types.records[$0] })
        : Advice(
          code: .skippedElement, message: "this element was stepped over, and its content is lost",
          hint: "if the model should know this kind of element, add a case for it")
      warn(advice, at: element, pattern: inner, owner: marks[array].owner)
    }
  }

  @inline(__always) private func everyChild(of pattern: Pattern) -> Pattern {
    if let known = pattern.everyChild { return known }
    let child = Pattern(pattern.path.appending(nil))
    pattern.everyChild = child
    return child
  }

  @inline(__always) private func child(of pattern: Pattern, for key: Node) -> Pattern {
    if pattern.children.count <= 12, let bytes = document.unescapedBytes(at: key) {
      for known in pattern.children where document.plainKey(known.keyNode, equals: bytes) { return known }
    }
    let name = document.text(at: key)
    if let known = pattern.childrenByKey[name] { return known }
    let child = Pattern(pattern.path.appending(.key(name)), key: name)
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
    if pattern.example == nil, !document.isNull(member.value) { pattern.example = (member, object, owner) }
    pattern.unreadCount += 1
  }

  private func warnIfDuplicate(_ member: Member, _ key: String, of object: Node) -> Bool {
    guard let first = document.value(forKey: key, in: object), first != member.value else { return false }
    guard marks[first].isTouched else { return true }
    let advice = Advice(
      code: .duplicateKey,
      message: "\(key.quoted) appears again; the first value, \(document.preview(first)), is the one decoded",
      hint: "most other parsers keep the last, so the server and the app may disagree; have it sent once")
    collector.add(at: member.value, rank: document.offset(of: member.value), likeness: nil) {
      (Finding(nil, advice, at: member.value, in: document), nil)
    }
    return true
  }

  /// `site` is the value as the model would reach it, for a warning that needs a remedy.
  func warn(
    _ advice: @autoclosure () -> Advice, at node: Node, pattern: Pattern, owner: Int?, property: String? = nil,
    site: @autoclosure () -> Site? = nil
  ) {
    let likeness =
      collector.isFolding ? [ObjectIdentifier(pattern).hashValue, document.outline(of: node).hashValue].hashValue : nil
    collector.add(at: node, rank: document.offset(of: node), likeness: likeness) { [advisor, session, document] in
      var finding = Finding(nil, advice(), at: node, in: document)
      finding.pattern = pattern.path
      guard let record = owner.map({ session.types.records[$0] }), !record.isList else { return (finding, nil) }
      let facts = advisor.decodeRun.knowledge.facts(of: record.type)
      finding.property = [facts?.name ?? record.name, property].compactMap { $0 }.joined(separator: ".")
      if let facts, !facts.isTemplate {
        let line = facts.properties.first { $0.name == property }?.line
        finding.model =
          line.map { SourceLocation(file: facts.location.file, line: $0) } ?? facts.initializer ?? facts.location
      }
      return (finding, site())
    }
  }
}
