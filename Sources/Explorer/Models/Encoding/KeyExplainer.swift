import ExplorerCore
import ExplorerDocuments

/// Finds why a key is not written, is written under another name, or is written and not wanted.
struct KeyExplainer {
  let wanted: Wanted
  let written: Document
  let knowledge: ModelKnowledge
  let tellsNullFromAbsence: Bool

  /// `holder` is nil where the recording does not match what Foundation wrote.
  func reason(
    of difference: Comparison.Difference, in holder: EncodedValue?, isHarmless: (EncoderStrategy) -> Bool
  ) -> EncodingReason? {
    let object = holder?.innermost
    let member = { (node: Node) in object?.member(writtenAs: written.key(of: node)) }
    guard difference.old != .absent else {
      return difference.respelled == .absent ? extraKey(difference, member(difference.new)) : nil
    }
    let key = wanted.document.key(of: difference.old)
    guard difference.respelled == .absent else {
      return respelling(of: key, as: written.key(of: difference.respelled), member(difference.respelled), isHarmless)
    }
    guard let object, let author = object.author, object.dictionaryType == nil else {
      return EncodingReason(.noProperty, of: nil)
    }
    if let omitted = object.calls.omitted.first(where: { KeyName(object.writtenKey(for: $0)) == KeyName(key) }) {
      return omission(of: EncodedProperty(for: omitted, of: author, knowledge: knowledge), difference)
    }
    return storedProperty(for: key, of: author, in: object, difference)
  }

  private func extraKey(_ difference: Comparison.Difference, _ member: EncodedValue?) -> EncodingReason {
    let property = member.flatMap { EncodedProperty(around: $0, knowledge: knowledge) }
    let isMendable =
      difference.kind == .nullAdded && property?.write?.method.text == "encode" && !isEverNull(difference)
    return EncodingReason(
      .extraKey(written: written.preview(difference.new)), of: property, remedy: isMendable ? .omitNull : nil)
  }

  private func respelling(
    of key: String, as other: String, _ member: EncodedValue?, _ isHarmless: (EncoderStrategy) -> Bool
  )
    -> EncodingReason
  {
    let property = member.flatMap { EncodedProperty(around: $0, knowledge: knowledge) }
    guard let member, property?.isInner == false else {
      return EncodingReason(.otherKey(written: other.quoted), of: property)
    }
    let strategies = DecodingSettings.Keys.allCases.map(EncoderStrategy.keys)
    let fitting = strategies.first { member.encoder.taking($0)?.writtenKey(at: member.codingPath) == key }
    if let fitting, isHarmless(fitting) {
      return EncodingReason(.lacksStrategy(fitting, written: other.quoted), of: property, remedy: .setStrategy(fitting))
    }
    // Another raw value would change what is decoded too.
    let isMappable = member.encoder.writtenKey(at: [AnyKey(key)]) == key && !(property?.owner is any Decodable.Type)
    return EncodingReason(.otherKey(written: other.quoted), of: property, remedy: isMappable ? .mapKey(key) : nil)
  }

  // MARK: Nil

  private func siblings(of difference: Comparison.Difference) -> [Node?] {
    let key = difference.path.steps.last?.key ?? ""
    return wanted.document.nodes(at: difference.path.pattern.parent).map { wanted.document.value(forKey: key, in: $0) }
  }

  private func isEverNull(_ difference: Comparison.Difference) -> Bool {
    siblings(of: difference).contains { $0.map(wanted.document.isNull) == true }
  }

  private func omission(of property: EncodedProperty, _ difference: Comparison.Difference) -> EncodingReason {
    guard difference.kind == .nullOmitted else {
      return EncodingReason(wanted.isExample ? .nilOmitted : .leftOutHere, of: property)
    }
    let isDouble = property.declaration?.swiftType.isDoubleOptional == true
    let needsBoth = tellsNullFromAbsence || (isDouble && !wanted.isExample) || siblings(of: difference).contains(nil)
    let cause = EncodingCause.nullOmitted(
      isSynthesized: property.isEncodedBySynthesis, isSometimesAbsent: needsBoth)
    // A double optional that is nil means to leave its key out.
    guard !(isDouble && wanted.isExample) else { return EncodingReason(.nilOmitted, of: property) }
    return EncodingReason(cause, of: property, remedy: needsBoth ? .doubleOptional : .writeNull)
  }

  // MARK: Properties that are not written

  private func storedProperty(
    for key: String, of author: Any, in object: EncodedValue, _ difference: Comparison.Difference
  )
    -> EncodingReason
  {
    let lineage = Array(sequence(first: Mirror(reflecting: author), next: \.superclassMirror))
    for (depth, mirror) in lineage.enumerated() {
      let facts = knowledge.facts(of: mirror.subjectType)
      let declared = facts?.keyCases.keys.first { KeyName($0) == KeyName(key) }.flatMap { facts?.property(forKey: $0) }
      guard let child = mirror.children.first(where: { KeyName($0.label ?? "") == KeyName(declared?.name ?? key) })
      else { continue }
      let name = facts?.properties.first { [$0.name, "_" + $0.name].contains(child.label) }?.name ?? child.label ?? key
      var property = EncodedProperty(named: name, of: mirror.subjectType, knowledge: knowledge)
      property.isOptional = Mirror(reflecting: child.value).displayStyle == .optional
      let isNil = property.isOptional && Mirror(reflecting: child.value).children.isEmpty
      let place = Place(property: property, key: key, lineage: lineage.map(\.subjectType), depth: depth, object: object)
      if let reason = absenceOfSuperclass(at: place) ?? absence(at: place) { return reason }
      guard isNil, difference.kind == .nullOmitted else {
        return EncodingReason(isNil && wanted.isExample ? .nilOmitted : .leftOutHere, of: property)
      }
      return EncodingReason(.nullOmitted(isSynthesized: false, isSometimesAbsent: false), of: property)
    }
    return EncodingReason(.noProperty, of: nil)
  }

  /// A stored property that a wanted key is named for.
  private struct Place {
    let property: EncodedProperty
    let key: String
    /// The value's class and its superclasses, and the position of the one that declares the property.
    let lineage: [Any.Type]
    let depth: Int
    let object: EncodedValue

    /// The key that the model must use, for the encoder to write the wanted one.
    var writing: EncodingRemedy? {
      [property.name, key].first { object.encoder.writtenKey(at: [AnyKey($0)]) == key }.map(
        EncodingRemedy.writeProperty)
    }
  }

  private func absenceOfSuperclass(at place: Place) -> EncodingReason? {
    let declaring = place.lineage[place.depth]
    let name = place.property.qualifiedName
    // The nearest subclass with an `encode(to:)` of its own decides whether the superclass's is called.
    let subclasses = place.lineage[..<place.depth].reversed()
    let isSynthesized = { (type: Any.Type) in type is any Encodable.Type && !(declaring is any Encodable.Type) }
    guard let writer = subclasses.first(where: { knowledge.facts(of: $0)?.encoding != nil || isSynthesized($0) }) else {
      return nil
    }
    var own = EncodedProperty(named: place.property.name, of: writer, knowledge: knowledge)
    own.isOptional = place.property.isOptional
    guard declaring is any Encodable.Type else {
      return EncodingReason(
        .notEncoded(property: name, .inSuperclass(TypeName.display(declaring), isEncodable: false)), of: own,
        remedy: place.writing)
    }
    if place.object.calls.members.contains(where: { $0.key?.stringValue == "super" && $0.value == nil }) {
      return EncodingReason(.notEncoded(property: name, .underSuper), of: own, remedy: .shareEncoder)
    }
    guard own.facts?.encoding?.words.contains("super") == false else { return nil }
    return EncodingReason(
      .notEncoded(property: name, .inSuperclass(TypeName.display(declaring), isEncodable: true)), of: own,
      remedy: .callSuper)
  }

  /// Nil if the type's `encode(to:)` knows the property, and has not written it here.
  private func absence(at place: Place) -> EncodingReason? {
    var property = place.property
    guard let facts = property.facts else { return nil }
    let keys = place.object.calls.members.compactMap(\.key) + place.object.calls.omitted
    if facts.encoding == nil, keys.contains(where: { !EncodedProperty.isSynthesized($0, for: place.lineage[0]) }) {
      return EncodingReason(.notEncoded(property: property.qualifiedName, .byHand), of: property)
    }
    let omission: EncodingCause.Omission
    if let encoding = facts.encoding {
      guard !encoding.words.contains(property.name), !encoding.words.contains("_" + property.name) else { return nil }
      omission = .byHand
    } else if let superclass = place.lineage.dropFirst(place.depth + 1).first, superclass is any Encodable.Type {
      property.inheritsMethod = true
      omission = .inheritedMethod(from: TypeName.display(superclass))
    } else {
      guard let keys = facts.codingKeys, keys.cases[property.name] == nil else { return nil }
      omission = .notInCodingKeys
    }
    return EncodingReason(.notEncoded(property: property.qualifiedName, omission), of: property, remedy: place.writing)
  }
}
