import ExplorerCore

/// Turns the remedies for how one type is encoded into edits of its source.
///
/// They are written together, since they may share one new `encode(to:)`.
struct EncodingWriter {
  private typealias Item = (property: EncodedProperty, remedy: EncodingRemedy)
  private typealias Change = (span: SourceSpan, text: String, isStatement: Bool)

  private let facts: TypeFacts
  private let items: [Item]
  private let isDecodable: Bool
  private var changes: [Change] = []
  private var additions: [SwiftEdit] = []

  /// The edits for each reason. Those of one type all get the same.
  static func edits(for explanations: [EncodingReason]) -> [[SwiftEdit]] {
    let items = explanations.map { reason -> Item? in
      guard case .encode(let remedy)? = reason.remedy, let property = reason.property else { return nil }
      return canWrite((property, remedy)) ? (property, remedy) : nil
    }
    let byType = Dictionary(grouping: items.compactMap { $0 }, by: \.property.facts?.location)
    let shared = byType.mapValues { own in own[0].property.facts.map { EncodingWriter(own, in: $0).edits } ?? [] }
    return zip(explanations, items).map { reason, item in
      if case .encode(.setStrategy(let strategy))? = reason.remedy {
        return [SwiftEdit(place: .encoder, code: strategy.swift.code)]
      }
      return item.flatMap { shared[$0.property.facts?.location] } ?? reason.edits
    }
  }

  private static func canWrite(_ item: Item) -> Bool {
    let property = item.property
    guard let facts = property.facts, facts.keyword != "enum", !facts.isObservable, !property.borrowsMethod else {
      return false
    }
    let isPlain =
      property.declaration?.wrappers.isEmpty == true && (facts.encoding == nil || property.write?.property != nil)
    switch item.remedy {
    case .setStrategy: return false
    case .writeNull, .omitNull: return facts.encoding == nil ? isPlain : property.write != nil
    case .doubleOptional:
      return isPlain && facts.initializer == nil && property.declaration?.typeRange.isEmpty == false
    case .lowercaseUUID, .stringKeys: return isPlain && converted(item, "") != nil
    case .mapKey:
      return property.declaration != nil
        && (facts.encoding == nil || facts.codingKeys?.cases[property.keyCase ?? ""] != nil)
    case .writeProperty: return facts.encoding == nil || facts.encoding?.end != nil
    case .callSuper: return facts.encoding?.end != nil
    case .shareEncoder: return facts.encoding?.superEncoder != nil
    }
  }

  private init(_ all: [Item], in facts: TypeFacts) {
    self.facts = facts
    items = all.uniqued { Pair($0.property.name, $0.remedy) }
    isDecodable = all[0].property.owner is any Decodable.Type
    for item in items where item.remedy == .doubleOptional { makeDoubleOptional(item.property) }
    if let encoding = facts.encoding { change(encoding) } else { writeMethodIfNeeded() }
    changeKeyEnum()
  }

  private var edits: [SwiftEdit] {
    let parts = changes.map(\.span.part).uniqued().sorted { $0.offset < $1.offset }
    let rewritten = parts.map { part in
      let own = changes.filter { $0.span.part == part }
      let place: SwiftEdit.Place = own[0].isStatement ? .statement(part) : .declaration(part, type: facts.name)
      return SwiftEdit(rewriting: part, at: place, own.map { ($0.span.range, $0.text) })
    }
    return rewritten + additions.uniqued()
  }

  private mutating func addMember(_ lines: SourceLines) {
    additions.append(SwiftEdit(place: .member(before: facts.places.closingBrace, type: facts.name), code: lines.code))
  }

  // MARK: Values

  /// The Swift that gives what is to be written for a property. Nil if its type is too intricate for that.
  private static func converted(_ item: Item, _ value: String) -> String? {
    guard let type = item.property.declaration?.swiftType else { return nil }
    let chained = value + (type.isOptional ? "?" : "")
    switch (item.remedy, type.unwrapped) {
    case (.lowercaseUUID, .named("UUID")): return chained + ".uuidString.lowercased()"
    case (.lowercaseUUID, .array(.named("UUID"))), (.lowercaseUUID, .set(.named("UUID"))):
      return chained + ".map { $0.uuidString.lowercased() }"
    case (.stringKeys(let key), .dictionary) where !item.property.isInner:
      let whole = { (name: String) in "Dictionary(uniqueKeysWithValues: \(name).map { (\(key), $0.value) })" }
      return type.isOptional ? "\(value).map { entries in \(whole("entries")) }" : whole(value)
    default: return nil
    }
  }

  private mutating func makeDoubleOptional(_ property: EncodedProperty) {
    guard let declaration = property.declaration, let type = declaration.type else { return }
    if !declaration.swiftType.isDoubleOptional {
      changes.append((SourceSpan(part: declaration.keyword.part, range: declaration.typeRange), type + "?", false))
      changes += declaration.parameters.map { ($0.type, type + "?", false) }
    }
    guard isDecodable else { return }
    let header = "func decodeIfPresent<Value: Decodable>(_ type: Value?.Type, forKey key: Key) throws -> Value??"
    let method = ["contains(key) ? .some(try decode(type, forKey: key)) : .none"].braced(after: "fileprivate " + header)
    let overload = (["/// Synthesized code would read null and no key alike."] + method).braced(
      after: "extension KeyedDecodingContainer")
    additions.append(SwiftEdit(place: .file(facts.location.file), code: overload.code))
  }

  private func statement(for property: String, key: String, in container: String, isOptional: Bool) -> String {
    let own = items.filter { $0.property.name == property }
    let declaration = facts.properties.first { $0.name == property }
    let stored = SwiftName.escaped(declaration?.wrappers.isEmpty == false ? "_" + property : property)
    let plain = (["container", "encoder", "extra"].contains(property) ? "self." : "") + stored
    let value = own.lazy.compactMap { Self.converted($0, plain) }.first ?? plain
    let omitsNil = isOptional && declaration?.wrappers.isEmpty != false && !own.contains { $0.remedy == .writeNull }
    return "try \(container).\(omitsNil ? "encodeIfPresent" : "encode")(\(value), forKey: .\(SwiftName.escaped(key)))"
  }

  // MARK: Properties that were not written

  private var newKeys: [(property: EncodedProperty, key: String)] {
    items.compactMap { if case .writeProperty(let key) = $0.remedy { ($0.property, key) } else { nil } }
  }

  /// A new case of `CodingKeys` would be decoded too, so it is only for a type that is not.
  private var takesNewCases: Bool {
    guard !isDecodable, facts.codingKeys != nil, !items[0].property.inheritsMethod else { return false }
    return facts.encoding.map { $0.keyType == "CodingKeys" && $0.container != nil }
      ?? newKeys.allSatisfy { $0.property.declaration != nil }
  }

  /// The statements for them, where no synthesized code writes them.
  private mutating func newWrites(container own: String?, encoder: String) -> SourceLines {
    guard !newKeys.isEmpty else { return [] }
    let areKnown =
      facts.encoding?.keyType == "CodingKeys" && newKeys.allSatisfy { facts.codingKeys?.cases[$0.property.name] != nil }
    let container = takesNewCases || areKnown ? own : nil
    if container == nil {
      addMember(newKeys.map { KeyCase($0.property.name, for: $0.key) }.keyEnum("private enum EncodedKeys"))
    }
    let writes = newKeys.map { property, _ in
      statement(for: property.name, key: property.name, in: container ?? "extra", isOptional: property.isOptional)
    }
    return (container == nil ? ["var extra = \(encoder).container(keyedBy: EncodedKeys.self)"] : []) + writes
  }

  // MARK: A hand-written method

  private mutating func change(_ encoding: EncodingFacts) {
    for item in items {
      switch (item.remedy, item.property.write) {
      case (.writeNull, let write?): changes.append((write.method, "encode", true))
      case (.omitNull, let write?), (.doubleOptional, let write?):
        changes.append((write.method, "encodeIfPresent", true))
      case (.lowercaseUUID, let write?), (.stringKeys, let write?):
        changes += Self.converted(item, write.value.text).map { [(write.value, $0, true)] } ?? []
      default: break
      }
    }
    if let span = encoding.superEncoder, items.contains(where: { $0.remedy == .shareEncoder }) {
      changes.append((span, encoding.encoderName, true))
    }
    let inherited = items.contains { $0.remedy == .callSuper } ? ["try super.encode(to: \(encoding.encoderName))"] : []
    let added = newWrites(container: encoding.container, encoder: encoding.encoderName) + inherited
    if let end = encoding.end, !added.isEmpty { changes.append((end, "\n" + added.code, true)) }
  }

  // MARK: A new method

  /// Whether the compiler's own method does all that is asked, once the declarations have changed.
  private var staysSynthesized: Bool {
    items.allSatisfy { item in
      switch item.remedy {
      case .mapKey, .doubleOptional: true
      case .writeProperty: takesNewCases
      default: false
      }
    }
  }

  private mutating func writeMethodIfNeeded() {
    guard !staysSynthesized else { return }
    let isOverride = items[0].property.inheritsMethod
    let known = facts.properties.filter {
      !isOverride && (facts.codingKeys == nil || facts.codingKeys?.cases[$0.name] != nil)
    }
    var body = isOverride ? ["try super.encode(to: encoder)"] : []
    if !known.isEmpty || takesNewCases { body.append("var container = encoder.container(keyedBy: CodingKeys.self)") }
    // A typealias or an initial value may hide that a property is optional.
    let optionals = StoredFields(of: items[0].property.owner)?.fields.filter { $0.type is any AnyOptional.Type }.map(
      \.name)
    for property in known {
      body += property.conditional([
        statement(
          for: property.name, key: property.name, in: "container",
          isOptional: optionals?.contains(property.name) ?? property.swiftType.isOptional)
      ])
    }
    body += newWrites(container: "container", encoder: "encoder")
    // The compiler goes on writing the keys as long as it writes `init(from:)`.
    if !known.isEmpty, !isDecodable || facts.initializer != nil { declareKeyEnumIfNeeded() }
    addMember(
      body.braced(after: facts.access + (isOverride ? "override " : "") + "func encode(to encoder: any Encoder) throws")
    )
  }

  // MARK: Keys

  private var mappedKeys: [String: String] {
    let pairs = items.compactMap { item -> (String, String)? in
      if case .mapKey(let key) = item.remedy { (item.property.keyCase ?? item.property.name, key) } else { nil }
    }
    return Dictionary(pairs) { first, _ in first }
  }

  private mutating func declareKeyEnumIfNeeded() {
    guard facts.codingKeys == nil else { return }
    let cases = facts.properties.flatMap {
      $0.conditional([KeyCase($0.name, for: mappedKeys[$0.name] ?? $0.name).declaration])
    }
    addMember(cases.asKeyEnum("private enum CodingKeys"))
  }

  private mutating func changeKeyEnum() {
    guard let keyEnum = facts.codingKeys else { return mappedKeys.isEmpty ? () : declareKeyEnumIfNeeded() }
    let added =
      takesNewCases
      ? newKeys.filter { keyEnum.cases[$0.property.name] == nil }.map { KeyCase($0.property.name, for: $0.key) } : []
    let place = SwiftEdit.Place.cases(before: keyEnum.closingBrace, type: "\(facts.name).\(keyEnum.name)")
    additions += added.map { SwiftEdit(place: place, code: $0.declaration) }
    changes += mappedKeys.compactMap { name, key in
      keyEnum.cases[name].map { ($0, KeyCase(name, for: key).binding, false) }
    }
    if let place = keyEnum.placeForRawType, !mappedKeys.isEmpty || added.contains(where: \.needsRawValue) {
      changes.append((place, "String, ", false))
    }
  }
}
