import Foundation

/// Causes that take a wider look at the document. Each is a special case of a plainer one.
extension Advisor {
  func sharpened(_ plain: Advice, _ context: FaultContext) -> Advice {
    guard var exact = exactCause(of: plain, context) else { return plain }
    exact.formerCode = plain.formerCode ?? plain.code
    return exact
  }

  private func exactCause(of plain: Advice, _ context: FaultContext) -> Advice? {
    let message = plain.message
    switch plain.code {
    case .nullValue: return graphQLError(context, message: message)
    case .missingKey, .nearMissKey, .envelope, .errorBody, .defaultIgnored:
      guard context.node == .absent else { return plain.code == .envelope ? nil : keyedList(context, message: message) }
      return keyElsewhere(context, plain: plain)
    case .wrongType, .objectForArray, .arrayForObject, .unquotedString, .quotedNumber, .looseBool, .placeholderValue:
      if context.found == .object {
        return emptyObject(context, message: message) ?? timestampObject(context, message: message)
          ?? keyedList(context, message: message)
      }
      return tupleElement(context, message: message) ?? tupleForStruct(context, message: message)
    case .dateMismatch, .rejectedByModel: return dates.mistakenPattern(context, message: message)
    default: return nil
    }
  }

  private func graphQLError(_ context: FaultContext, message: String) -> Advice? {
    guard let entry = graphQLErrors.entry(explainingNullAt: session.path(of: context.site)) else { return nil }
    return Advice(
      code: .graphQLError, message: message + ", because the query failed there",
      hint: "decode `errors` and show them; an optional alone would hide the failure",
      notes: ["errors[\(entry.index)] says: \(entry.message.abridged(to: 200))"])
  }

  private func emptyObject(_ context: FaultContext, message: String) -> Advice? {
    guard document.count(of: context.node) == 0, context.owner != nil, context.declared?.isList == false else {
      return nil
    }
    return Advice(
      code: .emptyObjectForNil, message: message, reason: Self.emptyObjectReason,
      hint: "turn it into nil in init(from:)", need: .value)
  }

  static let emptyObjectReason: String = "the server writes {} for \"no value\", which an optional does not accept"

  private func timestampObject(_ context: FaultContext, message: String) -> Advice? {
    guard context.involves(Date.self),
      case .timestamp(let key, let format, _)? = FormFinder(advisor: self).dateForm(of: context.node)
    else { return nil }
    return Advice(
      code: .timestampObject, message: message,
      reason: "this is a timestamp, whose \(key.quoted) is in \(format.prose)",
      hint: "decode that object, and make the Date from it", need: .value)
  }

  /// Whether an object is a list whose elements are under their identifiers.
  func isKeyedList(_ object: Node, of element: Any.Type) -> Bool {
    let members = Array(document.members(of: object).prefix(20))
    guard !members.isEmpty, !guesses.resembles(element, at: object) else { return false }
    let indexes = members.compactMap { Int(document.text(at: $0.key)) }
    // PHP leaves gaps in a list, but its indexes stay small.
    let repeatsItsKey = { (member: Member) in
      self.document.value(forKey: "id", in: member.value).map {
        self.document.string(at: $0) ?? self.document.preview($0)
      } == self.document.text(at: member.key)
    }
    guard
      indexes.count < members.count || members.allSatisfy(repeatsItsKey)
        || indexes.allSatisfy({ $0 > 3 * document.count(of: object) + 20 })
    else {
      return false
    }
    return members.allSatisfy { guesses.resembles(element, at: $0.value) }
  }

  private func keyedList(_ context: FaultContext, message: String) -> Advice? {
    guard let list = context.types.last?.type as? any ListType.Type, isKeyedList(context.node, of: list.elementType)
    else { return nil }
    return Advice(
      code: .keyedList, message: message, reason: "this is a dictionary, in which each element's identifier is its key",
      hint: "decode [String: \(TypeName.display(list.elementType))]", need: .value)
  }

  private func tupleElement(_ context: FaultContext, message: String) -> Advice? {
    guard let list = context.site.entry.parent, list.owner.isList, (2...12).contains(document.count(of: list.node)),
      isTuple(list)
    else { return nil }
    return Advice(
      code: .tuple, message: message, reason: "this array is a tuple, with a type for each position",
      hint: "decode a struct from an unkeyed container", need: .tuple)
  }

  /// Whether the arrays at this place mix kinds, and all in the same order.
  private func isTuple(_ list: Site) -> Bool {
    let likeness = session.likeness(of: list)
    if let known = tupleVerdicts[likeness] { return known }
    let own = document.children(of: list.node).map(document.kind(of:))
    let rows = SlotValues(of: [], in: session, from: []).rows(like: list).prefix(200).filter { !document.isNull($0) }
    let isAlike = rows.allSatisfy { hasKinds(own, $0) }
    let kindCount = Set(own).subtracting([.null]).count
    // One short array of numbers, some of them in quotes, is only a careless list.
    let isCareless = document.children(of: list.node).allSatisfy {
      document.kind(of: $0) == .number || document.string(at: $0).flatMap(Double.init) != nil
    }
    let isMixed = rows.count > 1 ? kindCount > 1 : kindCount > 2 && own.count <= 6
    let verdict = isAlike && isMixed && (rows.count > 2 || !isCareless)
    tupleVerdicts[likeness] = verdict
    return verdict
  }

  /// Null may stand at any position.
  private func hasKinds(_ kinds: [JSONKind], _ array: Node) -> Bool {
    guard document.count(of: array) == kinds.count else { return false }
    for (element, wanted) in zip(document.children(of: array), kinds) where wanted != .null && !document.isNull(element)
    {
      if document.kind(of: element) != wanted { return false }
    }
    return true
  }

  private func tupleForStruct(_ context: FaultContext, message: String) -> Advice? {
    guard context.found == .array, let type = context.declared, let facts = decodeRun.knowledge.facts(of: type.type),
      facts.keyword != "enum", facts.initializer == nil
    else { return nil }
    let properties = facts.properties.filter { !$0.isFixed }
    guard properties.count > 1, properties.count == document.count(of: context.node),
      !guesses.resembles(type.type, at: document.firstChild(of: context.node)),
      document.children(of: context.node).contains(where: { document.kind(of: $0) != .object })
    else { return nil }
    var advice = Advice(
      code: .tuple, message: message, reason: "this array is a tuple, with a position for each property",
      hint: "read it from an unkeyed container, and check that the order is \(properties.map(\.name).listed(limit: 6))")
    let isAlwaysSo = !SlotValues(of: [], in: session, from: []).rows(like: context.site).contains {
      document.kind(of: $0) == .object
    }
    guard isAlwaysSo, properties.allSatisfy(\.wrappers.isEmpty) else { return advice }
    let fields = properties.map { (SwiftName.escaped($0.name), $0.swiftType) }
    let encodes = type.type is any Encodable.Type && !facts.writesEncoding
    advice.prescribe(
      .readPositions,
      edits: [
        facts.edit(adding: NewStruct.positionalCoding(of: fields, access: facts.initializerModifiers, encodes: encodes))
      ])
    return advice
  }
}
