/// The remedies for an enum whose case a tag chooses. Each is decided once, from all the objects of a place.
final class TagRemedies {
  /// Where the one unlabelled payload of a case is.
  private enum Layout {
    case sameObject, underCaseName
    case under(key: String)
  }

  private let evidence: Evidence
  private var document: Document { evidence.document }
  private var known: [Pair<ObjectIdentifier, String?>: RemedyPlan?] = [:]

  init(evidence: Evidence) {
    self.evidence = evidence
  }

  private func once(for type: TypeRecord, _ tag: String?, _ make: () -> RemedyPlan?) -> RemedyPlan? {
    let key = Pair(ObjectIdentifier(type), tag)
    let remedyPlan = known[key] ?? make()
    known[key] = .some(remedyPlan)
    return remedyPlan
  }

  // MARK: An enum that the compiler decodes

  func switchOnTag(around site: Site) -> RemedyPlan? {
    guard let tag = InnerTag(around: site, in: evidence) else { return nil }
    return once(for: tag.type, nil) {
      let layout = layout(of: tag)
      let cases = tag.facts.enumCases.map { name in
        let payloads = tag.facts.payloads[name, default: []].map { payload in
          TaggedCoding.Payload(
            label: payload.label, type: payload.type, key: payload.label ?? key(ofCase: name, in: layout))
        }
        return TaggedCoding.Case(name: name, tag: tag.rows.first { $0.name == name }?.tag ?? name, payloads: payloads)
      }
      guard cases.allSatisfy({ $0.payloads.count == 1 || $0.payloads.allSatisfy { $0.label != nil } }) else {
        return nil
      }
      let coding = TaggedCoding(tagKey: evidence.session.spelledForModels(tag.key), cases: cases)
      let members = coding.members(
        of: tag.facts, encodes: tag.type.type is any Encodable.Type && !tag.facts.writesEncoding)
      return RemedyPlan(remedy: .switchOnTag(key: tag.key), edits: [tag.facts.edit(adding: members)])
    }
  }

  private func layout(of tag: InnerTag) -> Layout {
    let rows = tag.rows.filter { tag.facts.payloads[$0.name]?.contains { $0.label == nil } == true }
    let others = rows.map { row in evidence.keys(of: row.object, besides: tag.key) }
    if !rows.isEmpty, zip(rows, others).allSatisfy({ $1 == [$0.name] }) { return .underCaseName }
    guard let key = others.first?.first, others.allSatisfy({ $0 == [key] }) else { return .sameObject }
    // One case whose struct has one property looks the same.
    return rows.map(\.name).uniqued().count > 1 ? .under(key: key) : .sameObject
  }

  private func key(ofCase name: String, in layout: Layout) -> String? {
    switch layout {
    case .sameObject: nil
    case .underCaseName: name
    case .under(let key): key
    }
  }

  // MARK: A hand-written switch

  func addTag(_ context: FaultContext) -> RemedyPlan? {
    guard let tag = context.text, let key = context.key?.stringValue, let owner = context.owner,
      let facts = context.ownerFacts, let decoding = facts.initializer?.tagSwitch, facts.isSteered(by: key),
      let object = context.site.entry.parent
    else { return nil }
    return once(for: owner, tag) {
      let tagKey = document.path(to: context.node).steps.last?.key ?? key
      let objects = evidence.session.rows(like: object).filter {
        document.value(forKey: tagKey, in: $0).flatMap(document.string(at:)) == tag
      }
      var names = Namespace(reserving: Namespace.reservedMembers.union(facts.enumCases))
      let name = SwiftName.escaped(names.claimValue(SwiftName.property(for: tag, fallback: "blank")))
      var natural = NaturalType(session: evidence.session)
      var payload: SwiftType?
      if objects.contains(where: { document.count(of: $0) > 1 }) {
        payload = natural.type(of: objects, named: SwiftName.type(for: tag) + "Fields")
        if payload == nil { return nil }
      }
      guard let (pattern, value, edits) = spelling(of: tag, in: context) else { return nil }
      let isEncodable = owner.type is any Encodable.Type
      let declaration = "case \(name)" + (payload.map { "(\($0))" } ?? "")
      let own = [SwiftEdit(place: .cases(before: facts.places.closingBrace, type: facts.name), code: declaration)]
      let made = "self = .\(name)" + (payload.map { "(try \($0)(from: \(decoding.coder)))" } ?? "")
      var arms = [decoding.adding(made, for: pattern)]
      if let encoding = facts.places.encodingSwitch, let container = encoding.container, let keyCode = context.read?.key
      {
        arms.append(
          payload == nil
            ? encoding.adding("try \(container).encode(\(value), forKey: \(keyCode))", for: "." + name)
            : encoding.adding("try value.encode(to: \(encoding.coder))", for: ".\(name)(let value)"))
      }
      let structs = natural.structs.map { new in
        SwiftEdit(
          place: .member(before: facts.places.closingBrace, type: facts.name),
          code: facts.declaration(of: new, isEncodable: isEncodable))
      }
      return RemedyPlan(remedy: .addTag(tag), edits: own + edits + arms + structs)
    }
  }

  /// A tag as a pattern and as a value, with the case that an enum of tags needs for it.
  private func spelling(of tag: String, in context: FaultContext) -> (pattern: String, value: String, [SwiftEdit])? {
    guard let type = context.declared, EnumCases.isEnum(type.type), context.site.operation != nil else {
      return (tag.swiftLiteral, tag.swiftLiteral, [])
    }
    let facts = evidence.knowledge.facts(of: type.type)
    guard let addition = CaseAddition(to: type, facts: facts, for: [context.node], in: document, isInUse: true),
      let name = addition.newCases.first.map({ SwiftName.escaped($0.name) }), let written = context.read?.type
    else { return nil }
    return ("." + name, "\(written).\(name)", addition.edits(ofEnum: type.name, facts: facts))
  }
}

extension Evidence {
  fileprivate func keys(of object: Node, besides key: String) -> [String] {
    document.keys(of: object, limit: Self.memberLimit).filter { $0 != key }.map(session.spelledForModels)
  }
}

extension CaseSwitch {
  fileprivate func adding(_ statement: String, for pattern: String) -> SwiftEdit {
    let arm = "case \(pattern):" + (lastArm.text.contains("\n") ? "\n  " : " ") + statement
    let end = lastArm.text.utf8.count
    return SwiftEdit(rewriting: lastArm, at: .statement(lastArm), [(end..<end, "\n" + arm)])
  }
}
