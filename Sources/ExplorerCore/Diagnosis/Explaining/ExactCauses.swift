import Foundation

/// Finds the causes that take a wider look at the document. Each is a special case of a plainer one.
struct ExactCauses {
  let context: FaultContext
  private var evidence: Evidence { context.evidence }
  private var document: Document { context.document }

  func sharpening(_ plain: Explanation) -> Explanation {
    guard let symptom = plain.cause.symptom, let cause = cause(sharperThan: plain.code, seenAs: symptom) else {
      return plain
    }
    var exact = Explanation(cause, about: plain.found)
    exact.formerCode = plain.formerCode ?? plain.code
    return exact
  }

  private func cause(sharperThan plain: Code, seenAs symptom: Symptom) -> Cause? {
    let seen = { (form: FormCause?) in form.map { Cause.form($0, seenAs: symptom) } }
    switch plain {
    case .nullValue:
      let entry = evidence.graphQLErrors.entry(explainingNullAt: context.session.path(of: context.site))
      return seen(entry.map { .failedQuery(index: $0.index, message: $0.message) })
    case .missingKey, .nearMissKey, .envelope, .errorBody, .defaultIgnored:
      guard context.node == .absent else { return plain == .envelope ? nil : seen(keyedList) }
      return KeyPlaces(context).cause(sharperThan: plain)
    case .wrongType, .objectForArray, .arrayForObject, .unquotedString, .quotedNumber, .looseBool, .placeholderValue:
      guard context.found == .object else { return seen(tupleElement ?? tupleForStruct) }
      return seen(emptyObject ?? timestamp ?? keyedList ?? propertiesForRawValue)
    case .enumShape: return seen(InnerTag(around: context.site, in: evidence)?.cause)
    case .dateMismatch, .rejectedByModel:
      return context.text.flatMap(evidence.datePatterns.mistake(refusing:)).map { .date($0, seenAs: symptom) }
    default: return nil
    }
  }

  private var emptyObject: FormCause? {
    document.count(of: context.node) == 0 && context.owner != nil && context.declared?.isList == false
      ? .emptyObject : nil
  }

  private var timestamp: FormCause? {
    guard context.involves(Date.self),
      case .timestamp(let key, let format, _)? = FormFinder(evidence: evidence).dateForm(of: context.node)
    else { return nil }
    return .timestamp(key: key, format)
  }

  private var keyedList: FormCause? {
    guard let list = context.types.last?.type as? any ListType.Type,
      evidence.lists.isKeyedList(context.node, of: list.elementType, by: evidence.guesses)
    else { return nil }
    return .keyedList(element: TypeName.display(list.elementType))
  }

  private var propertiesForRawValue: FormCause? {
    guard let type = context.declared, type.type is any RawRepresentable.Type,
      let facts = evidence.knowledge.facts(of: type.type), facts.keyword == "struct", facts.initializer == nil,
      evidence.unreadMembers(of: context.node).contains(where: { facts.property(forKey: $0.key) != nil })
    else { return nil }
    return .propertiesForRawValue(of: type.name)
  }

  private var tupleElement: FormCause? {
    context.site.entry.parent.map(evidence.lists.isTuple) == true ? .tupleElement : nil
  }

  private var tupleForStruct: FormCause? {
    guard context.found == .array, let type = context.declared, let facts = evidence.knowledge.facts(of: type.type),
      facts.keyword != "enum", facts.initializer == nil
    else { return nil }
    let properties = facts.properties.filter { !$0.isFixed }
    guard properties.count > 1, properties.count == document.count(of: context.node),
      !evidence.guesses.resembles(type.type, at: document.firstChild(of: context.node)),
      document.children(of: context.node).contains(where: { document.kind(of: $0) != .object })
    else { return nil }
    return .tupleForStruct(properties: properties.map(\.name))
  }
}
