import ExplorerCore

/// The property of a model that is written under some key, or that should be.
struct EncodedProperty {
  /// The type whose `encode(to:)` writes it.
  let owner: Any.Type
  let facts: TypeFacts?
  let name: String
  /// Nil for a computed or an inherited one.
  let declaration: TypeFacts.Property?
  private(set) var keyCase: String?
  /// Whether the value in question is only an element or an entry of it.
  private(set) var isInner: Bool = false
  /// Whether the type is a subclass that inherits `encode(to:)`.
  var inheritsMethod: Bool = false
  /// Whether `encode(to:)` comes from a protocol's extension, which other types share.
  var borrowsMethod: Bool = false
  /// Known only for a stored property that is not written.
  var isOptional: Bool = false

  init(named name: String, of owner: Any.Type, knowledge: ModelKnowledge) {
    self.owner = owner
    self.name = name
    facts = knowledge.facts(of: owner)
    declaration = facts?.properties.first { $0.name == name }
  }

  init(for key: any CodingKey, of author: Any, knowledge: ModelKnowledge) {
    let facts = knowledge.facts(declaring: key, in: type(of: author))
    let lineage = sequence(first: type(of: author) as Any.Type) { ($0 as? AnyClass).flatMap(_getSuperclass) }
    let keyCase = facts?.caseName(forKey: key.stringValue)
    let written = facts?.encoding?.writes.first { $0.keyCase == keyCase }?.property
    owner = lineage.first { knowledge.facts(of: $0)?.name == facts?.name } ?? type(of: author)
    declaration = facts?.properties.first { $0.name == written } ?? facts?.property(forKey: key.stringValue)
    name = declaration?.name ?? keyCase ?? key.stringValue
    self.facts = facts
    self.keyCase = keyCase
    borrowsMethod = facts?.encoding == nil && !Self.isSynthesized(key, for: owner)
  }

  /// Nil for a value that no key of a type leads to.
  init?(around value: EncodedValue, knowledge: ModelKnowledge) {
    guard let entry = value.property, let key = entry.key, let author = entry.parent?.author else { return nil }
    self.init(for: key, of: author, knowledge: knowledge)
    isInner = entry !== value
  }

  static func isSynthesized(_ key: any CodingKey, for type: Any.Type) -> Bool {
    let lineage = sequence(first: type) { ($0 as? AnyClass).flatMap(_getSuperclass) }
    return lineage.contains { TypeName(Swift.type(of: key)).base.hasPrefix(TypeName($0).base + ".") }
  }

  /// Nil if the source does not show it.
  var isEncodedBySynthesis: Bool? { borrowsMethod ? false : facts.map { $0.encoding == nil } }

  var qualifiedName: String { "\(facts?.name ?? TypeName.display(owner)).\(name)" }

  /// The call of a hand-written `encode(to:)`, if there is just one.
  var write: EncodingFacts.Write? { facts?.encoding?.writes.filter { $0.keyCase != nil && $0.keyCase == keyCase }.only }

  /// The line that encodes it. Nil for a template, which is not the user's to change.
  var location: SourceLocation? {
    guard let facts, !facts.isTemplate else { return nil }
    let declared = declaration.map { SourceLocation(file: facts.location.file, line: $0.line) }
    return write?.method.part.location ?? facts.encoding?.location ?? declared ?? facts.location
  }
}
