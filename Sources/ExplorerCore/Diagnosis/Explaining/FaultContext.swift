import Foundation

/// A value that a model asked for, with everything that a hint about it may draw on.
struct FaultContext {
  let site: Site
  let evidence: Evidence
  /// The types that were being decoded at this value, outermost first: `[Money?, Money, String]`.
  let types: [TypeRecord]
  /// The key that the value was asked for by, and what is known of the type that asked.
  let key: (any CodingKey)?
  let owner: TypeRecord?
  let ownerFacts: TypeFacts?
  let property: TypeFacts.Property?
  /// Whether the value is an element or an entry of the property, not the property itself.
  let isElement: Bool

  init(at site: Site, in evidence: Evidence) {
    self.site = site
    self.evidence = evidence
    let entry = site.entry
    let levels = Array(site.ancestry.prefix { $0 !== entry }) + [entry]
    types = levels.filter { ($0.operation != nil || $0.owner !== $0.parent?.owner) && $0.owner.type != Void.self }.map(
      \.owner
    ).reversed()
    let declared = site.ancestry.first { $0.key != nil && !($0.parent?.owner.type is any DictionaryType.Type) }
    let owner = declared?.parent?.owner
    self.owner = owner?.type == Void.self ? nil : owner
    key = declared?.key
    isElement = declared !== entry
    let facts = key.flatMap { key in owner.flatMap { evidence.knowledge.facts(declaring: key, in: $0.type) } }
    ownerFacts = facts
    property = key.flatMap { facts?.property(forKey: $0.stringValue) }
  }

  var session: DecodingSession { evidence.session }
  var document: Document { session.document }
  var node: Node { site.node }
  var found: JSONKind { document.kind(of: node) }
  var text: String? { document.string(at: node) }

  /// The outermost type that is not just an optional.
  var declared: TypeRecord? { types.first { !($0.type is any OptionalType.Type) } }
  var typeName: String { declared?.name ?? "the value" }

  func involves(_ type: Any.Type) -> Bool { types.contains { $0.type == type } }

  /// What would have to change for there to be no value.
  var nullTaker: NullTaker {
    if owner == nil { return .root }
    if isElement { return .element }
    if read?.method.hasPrefix("nested") == true { return .container }
    return ownerFacts?.initializer == nil ? .property : .call
  }

  /// The call of a hand-written initializer that asks for the key.
  var read: InitializerFacts.Read? { key.flatMap { ownerFacts?.reads(ofKey: $0.stringValue).first } }

  /// `Comment.id`, or just the type where no property is known to stand for the key.
  var qualifiedProperty: String? {
    guard let owner, let key else { return nil }
    if let ownerFacts { return property.map { "\(ownerFacts.name).\($0.name)" } ?? ownerFacts.name }
    return UnionScope.current.definition(of: owner.type) == nil ? "\(owner.name).\(key.stringValue)" : nil
  }

  var location: SourceLocation? { ownerFacts?.location(of: property) }

  /// The true path, with `[*]` for indexes and for the keys of dictionaries.
  func pattern(of path: JSONPath) -> PathPattern {
    var pattern = path.pattern
    let sites = site.ancestry.filter { !$0.isSameValue }.reversed()
    for (position, site) in zip(pattern.steps.indices, sites) where site.parent?.owner.type is any DictionaryType.Type {
      pattern.steps[position] = nil
    }
    return pattern
  }

  func finding(_ kind: FaultKind?, _ cause: Cause, bytes: Range<Int>? = nil) -> Finding {
    finding(kind, Explanation(cause, about: ValueMention(node, in: document)), bytes: bytes)
  }

  func finding(_ kind: FaultKind?, _ explanation: Explanation, bytes: Range<Int>? = nil) -> Finding {
    let path = session.path(of: site)
    let anchor = site.anchor
    let span = node == .absent ? document.offset(of: anchor)..<document.offset(of: anchor) + 1 : document.span(of: node)
    var finding = Finding(kind, explanation, path: path, bytes: bytes ?? span, in: document.source)
    finding.pattern = pattern(of: path)
    finding.property = qualifiedProperty
    finding.model = location
    return finding
  }
}
