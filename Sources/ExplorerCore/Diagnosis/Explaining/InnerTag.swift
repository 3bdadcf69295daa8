/// A key whose value names the case of an enum that the compiler decodes, and that expects the name as a key.
struct InnerTag {
  /// So many objects are looked at.
  private static let sampleSize: Int = 200

  let type: TypeRecord
  let facts: TypeFacts
  let key: String
  /// Each object that is read as the enum there, with its tag and the case that this names.
  let rows: [(object: Node, tag: String, name: String)]

  init?(around site: Site, in evidence: Evidence) {
    let document = evidence.document
    guard let own = site.ancestry.first(where: { $0.operation != nil && EnumCases.hasPayloads($0.owner.type) }),
      let facts = evidence.knowledge.facts(of: own.owner.type), facts.initializer == nil
    else { return nil }
    let row = { (object: Node, key: String) -> (object: Node, tag: String, name: String)? in
      guard let tag = document.value(forKey: key, in: object).flatMap(document.string(at:)) else { return nil }
      return facts.enumCases.first { KeyName($0) == KeyName(tag) }.map { (object, tag, $0) }
    }
    let objects = evidence.session.rows(like: own).prefix(Self.sampleSize)
    let columns = document.keys(of: own.node, limit: Evidence.memberLimit).filter { row(own.node, $0) != nil }.map {
      key in
      (key: key, rows: objects.compactMap { row($0, key) })
    }
    guard let best = columns.max(by: { $0.rows.count < $1.rows.count }), !best.rows.isEmpty else { return nil }
    type = own.owner
    self.facts = facts
    (key, rows) = best
  }

  var cause: FormCause { .tagInside(key: key, of: type.name, cases: rows.map(\.name).uniqued()) }
}
