import Foundation

/// Finds why a value is of another kind than the one asked for.
struct KindCauses {
  private let context: FaultContext
  private let wanted: Any.Type
  /// The container that was asked for, if one was.
  private let container: JSONKind?
  private var evidence: Evidence { context.evidence }
  private var document: Document { context.document }

  init(_ context: FaultContext, wanted: Any.Type) {
    self.context = context
    self.wanted = wanted
    container = wanted == [String: Any].self ? .object : wanted == [Any].self ? .array : nil
  }

  var cause: Cause {
    let reading = container?.withArticle ?? TypeName.display(wanted)
    let expected = context.declared.map {
      $0.name == reading || (container == .array && $0.isList) ? $0.name : "\(reading) for \($0.name)"
    }
    let form = (container == nil ? otherScalar : otherContainer) ?? unexplained
    return .form(form, seenAs: .mismatch(expected: expected ?? reading))
  }

  private var unexplained: FormCause {
    let isFalse = context.found == .bool && container != nil && !document.isTrue(context.node)
    if isFalse || context.text?.saysNoValue == true { return .blank }
    guard context.declared == nil else { return .other }
    guard let owner = context.owner else { return .otherContainer(context.found) }
    return EnumCases.isEnum(owner.type) && context.ownerFacts?.initializer == nil
      ? evidence.enumShape(of: owner) : .other
  }

  private var otherScalar: FormCause? {
    let record = context.session.types.record(for: wanted)
    let found = context.found
    let written = found.isContainer ? "" : context.text ?? document.tokenText(at: context.node)
    if context.involves(Data.self), found == .array { return .bytesForData }
    if record.isNumber, found == .string, Double(written.trimmed)?.isFinite == true { return .quotedNumber }
    if record.reading == .double || record.reading == .float, found == .string, Double(written)?.isFinite == false {
      return .quotedNonFinite
    }
    if wanted == Bool.self, FormFinder.wordAsBool(written) != nil { return .wordForBool }
    if record.isNumber, found == .bool { return .boolForNumber }
    return wanted == String.self && (found == .number || found == .bool) ? .unquoted(found) : nil
  }

  private var otherContainer: FormCause? {
    let type = context.types.last
    if context.text?.holdsJSONContainer == true { return .jsonInString }
    if context.involves(Data.self), context.found == .string { return .textForBytes }
    switch (container, context.found) {
    case (.object, .string), (.object, .number):
      guard let type, EnumCases.isEnum(type.type), evidence.knowledge.facts(of: type.type)?.initializer == nil else {
        return nil
      }
      return evidence.enumShape(of: type)
    case (.object, .array):
      return context.declared.map { document.count(of: context.node) == 0 ? .emptyArray : .arrayForObject($0.name) }
    case (.array, .object):
      if let dictionary = type?.type as? any DictionaryType.Type {
        return .flatDictionary(keyType: TypeName.display(dictionary.keyType))
      }
      return (type?.type as? any ListType.Type).map { objectForList(of: $0.elementType) }
    default: return nil
    }
  }

  private func objectForList(of element: Any.Type) -> FormCause {
    let members = evidence.unreadMembers(of: context.node)
    if members.allSatisfy({ Int($0.key) != nil }) { return .keyedByIndex }
    let arrays = members.filter { document.kind(of: $0.value) == .array }
    let fitting = arrays.first { array in
      document.child(at: 0, of: array.value).map { evidence.guesses.decodes(element, at: $0) } == true
    }
    if let fitting { return evidence.envelope(fitting, around: context.declared) }
    if let report = ErrorReports(evidence: evidence).report(in: context.node) { return report }
    if evidence.guesses.resembles(element, at: context.node) {
      return .loneElement(TypeName.display(element), isRoot: context.owner == nil)
    }
    if let holder = arrays.first, context.owner == nil || members.count <= 2 {
      return evidence.envelope(holder, around: context.declared)
    }
    return .objectForArray(element: TypeName.display(element))
  }
}

extension String {
  /// Whether it is what servers write for "no value".
  var saysNoValue: Bool {
    ["", "-", "--", "n/a", "na", "null", "nil", "none", "unknown", "undefined", "tbd", "<null>"].contains(
      trimmed.lowercased())
  }

  var saysNoDate: Bool { saysNoValue || hasPrefix("0000-00-00") }
  var holdsJSONContainer: Bool { Document(json: self).map { $0.isContainer($0.root) } ?? false }
}
