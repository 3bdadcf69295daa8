import Foundation

/// Decides on one change for all the values at one depth of a slot, so that the good ones go on decoding.
struct ValuePlanner {
  let evidence: Evidence
  var liberties: Liberties
  let slot: Slot
  /// The type that the values are asked for as, as the source spells it.
  let written: SwiftType
  let faulty: [Node]
  /// The values that decode, without the nulls.
  let good: [Node]
  /// Whether the findings are about digits that were lost, or about arrays that are tuples.
  let needs: Set<Need>

  private var document: Document { evidence.document }
  private var leaf: TypeRecord { slot.leaf }
  private var finder: FormFinder { FormFinder(evidence: evidence, roundsFractions: liberties.makesUpValues) }
  private var canChangeType: Bool { slot.canChangeType && liberties.changesTypes }
  private var stem: String { SwiftName.type(for: slot.name) }
  private var nameOfNewType: String { stem == "Value" ? "ValueContent" : stem + "Value" }

  private var hasDeclaredForm: Bool { !good.isEmpty || liberties.keepsDeclaredForms }

  /// Code that we cannot see may use a public property.
  private var isSpared: Bool {
    guard let property = slot.property, let owner = slot.facts?.name else { return false }
    return property.isPublic || liberties.sparedProperties.contains("\(owner).\(property.name)")
  }

  /// The change, and the faulty values that it does not mend.
  func plan() -> (change: ValueChange, unmended: Set<Node>) {
    guard canChangeType, isSpared else { return planAsAllowed() }
    var (keeping, converting) = (self, self)
    keeping.liberties.changesTypes = false
    converting.liberties.keepsDeclaredForms = true
    let gentle = [keeping, converting].lazy.map { $0.planAsAllowed() }.first { change, unmended in
      unmended.isEmpty && change.needsCode && change.newType == nil
    }
    return gentle ?? planAsAllowed()
  }

  private func planAsAllowed() -> (change: ValueChange, unmended: Set<Node>) {
    var change = ValueChange(depth: slot.depth)
    let present = faulty.filter { !document.isNull($0) }
    var unmended: Set<Node> = []
    if slot.isGeneric || slot.isReadByHelper {
      unmended = Set(present)
    } else if !(canChangeType && replaceType(for: present, in: &change)) {
      unmended = convert(present, in: &change)
    }
    let needsNil = present.count < faulty.count || (!change.blanks.isEmpty && !change.areBlanksEmpty)
    guard needsNil, !written.isOptional else { return (change, unmended) }
    change.makesOptional = canChangeType || slot.isDeclaredOptional
    change.takesNilAlready = slot.isDeclaredOptional && slot.read != nil && slot.depth == 0
    if !change.makesOptional { change.substitute = liberties.makesUpValues ? substitute : emptyCollection }
    guard !change.makesOptional, change.substitute == nil else { return (change, unmended) }
    // The code around the call could not take a nil.
    if !change.areBlanksEmpty { change.blanks = [] }
    let lost = faulty.filter { document.isNull($0) || (!change.areBlanksEmpty && blank($0, among: present) != nil) }
    return (change, unmended.union(lost))
  }

  /// This is the one value for "none" that is not made up.
  private var emptyCollection: String? { written.element == nil ? nil : written.unwrapped.emptyLiteral }

  /// The default that the model has for the value, or else its type's plainest.
  private var substitute: String? {
    let own = [slot.property?.initialValue] + (slot.property?.parameters.map(\.defaultValue) ?? [])
    if slot.depth == 0, let value = own.compactMap({ $0 }).first { return value }
    if let emptyCollection { return emptyCollection }
    switch written.unwrapped {
    case .named("String"): return "\"\""
    case .named("Bool"): return "false"
    default: break
    }
    if slot.isReadByHelper { return written.unwrapped.isInteger ? "0" : nil }
    if leaf.isNumber { return "0" }
    let cases = evidence.knowledge.facts(of: leaf.type)?.enumCases ?? []
    return cases.first(where: CaseAddition.fallbackNames.contains).map { "." + $0 }
  }

  private func blank(_ node: Node, among others: [Node]) -> Blank? {
    guard others.contains(node) else { return nil }
    switch document.kind(of: node) {
    case .string:
      let text = document.text(at: node)
      return text.saysNoDate ? .text(text) : nil
    case .bool: return others.contains { document.kind(of: $0) == .bool && document.isTrue($0) } ? nil : .falseValue
    case .array: return document.count(of: node) == 0 ? .emptyArray : nil
    case .object: return document.count(of: node) == 0 ? .emptyObject : nil
    case .number, .null: return nil
    }
  }

  // MARK: Keeping the type, or widening it

  private func convert(_ values: [Node], in change: inout ValueChange) -> Set<Node> {
    let telling = values.filter { blank($0, among: values) == nil }
    let wider = widerTypes.map { evidence.session.types.record(for: $0) }.filter { type in
      canChangeType || (type.isNumber && slot.canWidenNumber && liberties.changesTypes)
    }
    let target = ([leaf] + wider).first { type in (telling + good).allSatisfy { isReadable($0, as: type) } } ?? leaf
    if target !== leaf { change.newType = .named(target.name) }
    let foreign = (values + (target === leaf ? [] : good)).filter { target === leaf || !isNative($0, to: target) }
    change.blanks = foreign.compactMap { blank($0, among: values) }.uniqued()
    let isCollection = leaf.type is any ListType.Type || leaf.type is any DictionaryType.Type
    change.areBlanksEmpty = isCollection && change.blanks.allSatisfy { $0 == .emptyArray || $0 == .emptyObject }
    let others = foreign.filter { blank($0, among: values) == nil }
    let forms = others.map { finder.form(of: $0, for: target) }
    // What the old type took must still be taken, whatever the samples happen to have.
    let oldForm: ValueForm = leaf.integerType == nil ? .decimalAsText : .integerAsText
    let oldForms = leaf.isNumber && target.reading == .string ? [oldForm] : []
    change.forms = FormFinder.merged(forms.compactMap { $0 } + oldForms)
    let dated = zip(others, forms).compactMap { node, form in
      if case .dateNumber(_, isQuoted: false) = form { node } else { nil }
    }
    change.mayReadOtherNumbers =
      !dated.isEmpty && evidence.session.options.dateFormats == nil && !dated.contains { isNative($0, to: leaf) }
    if canChangeType, hasDeclaredForm, others.contains(where: isListOfLeaves), !forms.contains(where: { $0 != nil }) {
      change.newType = .array(written.unwrapped)
      change.forms = [.loneElement]
      return Set(others.filter { !isListOfLeaves($0) })
    }
    if canChangeType, target === leaf, forms.allSatisfy({ $0 == nil }), offerChoice(of: others, in: &change) {
      return []
    }
    return Set(zip(others, forms).filter { $1 == nil }.map(\.0))
  }

  /// Where some values are objects and the others scalars, only an enum can keep both. In a list, the odd ones are more
  /// likely to be damage.
  private func offerChoice(of others: [Node], in change: inout ValueChange) -> Bool {
    guard let own = good.first.map(document.kind(of:)), let other = others.first.map(document.kind(of:)),
      slot.key != nil, slot.depth == 0, written.element == nil, Set([own, other]).filter(\.isContainer) == [.object],
      own != other
    else { return false }
    var natural = NaturalType(session: evidence.session)
    guard let type = natural.type(of: others, named: stem + "Object") else { return false }
    let ownName =
      own == .object ? SwiftName.property(for: String(leaf.name.split(separator: ".").last ?? "")) : own.rawValue
    let cases = [
      NewStruct.Field(name: ownName, key: nil, type: written.unwrapped),
      NewStruct.Field(name: other.rawValue, key: nil, type: type),
    ]
    // The object is tried last, so that an error inside it is the one that is thrown.
    let choice = NewStruct(name: nameOfNewType, fields: own == .object ? cases.reversed() : cases, isChoice: true)
    change.newType = .named(choice.name)
    change.newStructs = natural.structs + [choice]
    return true
  }

  private var widerTypes: [Any.Type] {
    if leaf.integerType != nil { return [Int.self, UInt64.self, Double.self, Decimal.self, String.self] }
    if leaf.isNumber { return [Double.self, Decimal.self, String.self] }
    return leaf.reading == .url || leaf.type == UUID.self ? [String.self] : []
  }

  private func isReadable(_ node: Node, as type: TypeRecord) -> Bool {
    if type === leaf, good.contains(node) { return true }
    return (type !== leaf && isNative(node, to: type)) || finder.form(of: node, for: type) != nil
  }

  private func isNative(_ node: Node, to type: TypeRecord) -> Bool {
    guard evidence.guesses.decodes(type.type, at: node) else { return false }
    guard type.reading == .double, let number = document.number(at: node), let value = number.floatingPoint(Double.self)
    else { return true }
    return !Precision.isLost(of: number, in: value)
  }

  private func isListOfLeaves(_ node: Node) -> Bool {
    document.kind(of: node) == .array && document.count(of: node) > 0
      && document.children(of: node).prefix(5).allSatisfy { evidence.guesses.resembles(leaf.type, at: $0) }
  }

  // MARK: Another type, where no value has the declared one

  private func replaceType(for values: [Node], in change: inout ValueChange) -> Bool {
    var natural = NaturalType(session: evidence.session)
    let type: SwiftType?
    if needs.contains(.exactNumber) {
      let exact = document.exactType(ofNumbers: values + good)
      type = .named(exact == "Double" && leaf.reading == .double ? "Decimal" : exact)
    } else if needs.contains(.tuple) {
      type = natural.tuple(of: values + good, named: stem + "Row")
    } else if needs.contains(.textKeys) || needs.contains(.valueWithTextKeys) {
      type = written.element.map { .dictionary(key: .named("String"), $0) }
    } else {
      guard !hasDeclaredForm, !values.isEmpty else { return false }
      type = otherType(of: values, &natural)
      let isWidening = leaf.isNumber && values.allSatisfy { document.kind(of: $0) == .number }
      change.isDeclaredFormUnseen = type != nil && !isWidening
    }
    guard let type, type != written.unwrapped, fitsInitialValue(type) else {
      change.isDeclaredFormUnseen = false
      return false
    }
    change.newType = type
    change.newStructs = natural.structs
    return true
  }

  /// Whether the property's declaration would still compile. A number's literal suits a wider number.
  private func fitsInitialValue(_ type: SwiftType) -> Bool {
    guard let value = slot.property?.defaultValue else { return true }
    if ["[]", "[:]"].contains(value) { return slot.depth > 0 || value == type.emptyLiteral }
    return NumberLiteral(value).map { $0.form == .integer ? type.isInteger || type.isFloating : type.isFloating }
      ?? false
  }

  private func otherType(of values: [Node], _ natural: inout NaturalType) -> SwiftType? {
    let blanks = values.compactMap { blank($0, among: values) }
    let isPlain = leaf.isNumber || leaf.reading == .string
    if isPlain, !values.contains(where: document.isContainer) {
      let hasOnlyBlanks = blanks.count == values.count && !blanks.contains(.falseValue)
      return hasOnlyBlanks ? nil : natural.type(of: values, named: stem)
    }
    guard blanks.count < values.count else { return nil }
    let forms = values.map { finder.form(of: $0, for: leaf) }
    if let element = written.element, let list = leaf.type as? any ListType.Type {
      if forms.allSatisfy({ $0 == .loneElement }), blanks.isEmpty { return element }
      if values.allSatisfy({ evidence.lists.isKeyedList($0, of: list.elementType, by: evidence.guesses) }) {
        let entries = values.flatMap { document.children(of: $0).prefix(200) }
        let fit = entries.contains { evidence.guesses.decodes(list.elementType, at: $0) }
        let value =
          fit ? element : natural.type(of: entries, named: SwiftName.type(for: element.description) + "Fields")
        return value.map { .dictionary(key: .named("String"), $0) }
      }
    }
    if values.allSatisfy({ isListOfLeaves($0) || blank($0, among: values) == .emptyArray }) {
      return .array(written.unwrapped)
    }
    guard forms.allSatisfy({ $0 == nil }), blanks.allSatisfy({ $0 == .emptyArray }) else { return nil }
    let facts = evidence.knowledge.facts(of: leaf.type)
    if values.allSatisfy({ document.kind(of: $0) == .array }) {
      // A type that only wraps a list is better replaced by the list than put in one.
      if let list = facts?.properties.map(\.swiftType.unwrapped).first(where: {
        if case .array = $0 { true } else { false }
      }) {
        return list
      }
      if leaf.type is any DictionaryType.Type { return written.element.map(SwiftType.array) }
    }
    guard facts?.initializer == nil, !EnumCases.isEnum(leaf.type) else { return nil }
    return natural.type(of: values, named: nameOfNewType)
  }
}
