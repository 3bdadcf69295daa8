import Foundation

/// The remedies that follow from one cause, whatever else has been found.
final class DirectRemedies {
  /// The patterns that read the zones which no older ISO 8601 parser does.
  private static let hoursOnlyFormats: [DateFormat] = [
    .pattern("yyyy-MM-dd'T'HH:mm:ssX"), .pattern("yyyy-MM-dd'T'HH:mm:ss.SSSX"),
  ]

  private let evidence: Evidence
  private let mayChangeTypes: Bool
  private lazy var tags: TagRemedies = TagRemedies(evidence: evidence)
  private var session: DecodingSession { evidence.session }
  private var document: Document { evidence.document }

  /// The formats in use, made fit for older systems.
  private lazy var portableFormats: [DateFormat] = {
    let dates = (evidence.refusedDates + session.suspects.map(\.site.node)).compactMap(document.string(at:))
    let hasHoursOnlyZone = dates.contains { ISO8601Features($0.utf8).hasHoursOnlyZone }
    let current = session.options.dateFormats?.filter { $0 != .deferred } ?? []
    return ([.iso8601] + current + (hasHoursOnlyZone ? Self.hoursOnlyFormats : [])).uniqued()
  }()

  init(evidence: Evidence, mayChangeTypes: Bool = true) {
    self.evidence = evidence
    self.mayChangeTypes = mayChangeTypes
  }

  func remedyPlan(for placed: PlacedFinding) -> RemedyPlan? {
    let context = { placed.site.map(self.evidence.context(at:)) }
    switch placed.finding.explanation.cause.underlying {
    case .form(.envelope(let key, let payload, let path), _):
      return path.steps.count == 1 ? envelope(key: session.spelledForModels(key), payload: payload) : nil
    case .form(.tupleForStruct, _): return context().flatMap(readPositions)
    case .form(.flatDictionary(let keyType), _): return context().flatMap { conform(keyType, $0) }
    case .form(.enumShape(_, hasPlainCases: true), .mismatch): return context().flatMap(giveRawType)
    case .form(.tagInside, _): return placed.site.flatMap(tags.switchOnTag)
    case .content(.unknownCase): return context().flatMap(tags.addTag)
    case .form(.propertiesForRawValue, _): return context().flatMap(readProperties)
    case .form(.null, _), .key(.unguardedCall, _):
      return context().flatMap(ContainerGuard.init)?.plan(mayChangeTypes: mayChangeTypes)
    case .key(.wrapperNotCalled, _): return context().flatMap(wrapperOverload)
    case .content(.newerDate(_, let isRefusedHere)): return portableDates(isRefusedHere: isRefusedHere)
    case .date(.newerForm, _): return portableDates(isRefusedHere: true)
    case .date(.mistakenPattern(let pattern, let source), _): return correct(pattern, in: source)
    case .content(.stuckLoop): return soleRead(named: "decode", around: placed.site).flatMap(stepOver)
    case .loss(.peekedAt): return soleRead(named: "nestedContainer", around: placed.site).map(peekOnCopy)
    case .loss(.keyReadTwice(let key, let property, _)):
      return RemedyPlan(remedy: .readOwnKey(property), edits: [.rewriting(key, to: "." + SwiftName.escaped(property))])
    default: return nil
    }
  }

  private func envelope(key: String, payload: SwiftType) -> RemedyPlan {
    let name = KeyCase.cases(for: [key])[0].name
    let declaration = NewStruct(
      name: "Envelope", fields: [NewStruct.Field(name: name, key: key, type: payload)])
    let edits = [
      SwiftEdit(place: .file(nil), code: declaration.code()),
      SwiftEdit(place: .call, code: "try decoder.decode(Envelope.self, from: data).\(SwiftName.escaped(name))"),
    ]
    return RemedyPlan(remedy: .decodeEnvelope(key: key, payload: payload.description), edits: edits)
  }

  private func readPositions(_ context: FaultContext) -> RemedyPlan? {
    guard let type = context.declared, let facts = evidence.knowledge.facts(of: type.type) else { return nil }
    let properties = facts.properties.filter { !$0.isFixed }
    let isAlwaysSo = !session.rows(like: context.site).contains { document.kind(of: $0) == .object }
    guard isAlwaysSo, properties.allSatisfy(\.wrappers.isEmpty) else { return nil }
    let members = NewStruct.positionalCoding(
      of: properties.map { (SwiftName.escaped($0.name), facts.spelledForNewMember($0.swiftType)) },
      access: facts.access,
      isClass: facts.keyword == "class",
      encodes: type.type is any Encodable.Type && !facts.writesEncoding)
    return RemedyPlan(remedy: .readPositions, edits: [facts.edit(adding: members)])
  }

  private func readProperties(_ context: FaultContext) -> RemedyPlan? {
    guard let type = context.declared, let facts = evidence.knowledge.facts(of: type.type) else { return nil }
    let properties = facts.properties.filter { !$0.isFixed }
    guard properties.allSatisfy(\.wrappers.isEmpty) else { return nil }
    let reads = properties.map { property in
      let name = SwiftName.escaped(property.name)
      let writer = ReadWriter(container: "stored", key: "." + name, stem: name)
      return "self.\(name) = try \(writer.plainCall(facts.spelledForNewMember(property.swiftType)))"
    }
    let keys = properties.map { property in
      KeyCase(property.name, for: facts.keyCases.first { $0.value == property.name }?.key ?? property.name)
    }
    let body = SourceLines.choice(
      [("let stored = try? decoder.container(keyedBy: StoredKeys.self)", reads)],
      otherwise: .reading("RawValue", as: "Self(rawValue: rawValue)", ofType: type.name))
    let members = keys.keyEnum("private enum StoredKeys") + [""] + body.braced(after: facts.decodingHeader)
    return RemedyPlan(remedy: .readProperties, edits: [facts.edit(adding: members)])
  }

  /// Only if every key in the document is one of the type's.
  private func conform(_ name: String, _ context: FaultContext) -> RemedyPlan? {
    guard let keyType = (context.types.last?.type as? any DictionaryType.Type)?.keyType else { return nil }
    let rawValues = EnumCases.rawValues(of: keyType).filter { $0 is String || $0 is Int }.map { String(describing: $0) }
    let keys = session.rows(like: context.site).flatMap { document.keys(of: $0, limit: Evidence.memberLimit) }
    guard !rawValues.isEmpty, Set(keys).isSubset(of: rawValues), session.usesDefaultKeys else { return nil }
    let place = SwiftEdit.Place.file(evidence.knowledge.facts(of: keyType)?.location.file)
    return RemedyPlan(
      remedy: .conformKeyType(name),
      edits: [SwiftEdit(place: place, code: "extension \(name): CodingKeyRepresentable {}")])
  }

  private func giveRawType(_ context: FaultContext) -> RemedyPlan? {
    guard context.found == .string, let type = context.types.last,
      let place = evidence.knowledge.facts(of: type.type)?.places.placeForRawType
    else { return nil }
    let header = SwiftEdit(
      rewriting: place.part, at: .declaration(place.part, type: type.name), [(place.range, "String, ")])
    return RemedyPlan(remedy: .giveRawType, edits: [header])
  }

  private func wrapperOverload(_ context: FaultContext) -> RemedyPlan? {
    guard let wrapper = context.types.first, let property = context.property,
      let arguments = arguments(of: evidence.knowledge.facts(of: wrapper.type), for: property)
    else { return nil }
    let type = wrapper.name
    let overload = ["try decodeIfPresent(type, forKey: key) ?? \(type)(\(arguments))"]
      .braced(after: "func decode(_ type: \(type).Type, forKey key: Key) throws -> \(type)")
      .braced(after: "extension KeyedDecodingContainer")
    let edit = SwiftEdit(place: .file(context.ownerFacts?.location.file), code: overload.code)
    return RemedyPlan(remedy: .addWrapperOverload, edits: [edit])
  }

  /// What makes a wrapper for an absent key: the property's default, or else the wrapper's own.
  private func arguments(of wrapper: TypeFacts?, for property: TypeFacts.Property) -> String? {
    if let value = property.initialValue { return "wrappedValue: " + value }
    if wrapper?.places.declaresEmptyInitializer == true { return "" }
    let own =
      wrapper?.properties.first { $0.name == "wrappedValue" }?.initialValue ?? wrapper?.initializer?.fallbackLiteral
    return (property.swiftType.isOptional ? "nil" : own).map { "wrappedValue: " + $0 }
  }

  private func portableDates(isRefusedHere: Bool) -> RemedyPlan {
    let edit = SwiftEdit(place: .decoder, code: DateFormat.swift(trying: portableFormats, withFractions: true))
    let stopgap = DecodingSettings(dates: (portableFormats + Self.hoursOnlyFormats.reversed()).uniqued())
    return RemedyPlan(
      remedy: .readDatesEverywhere(portableFormats), edits: [edit], stopgap: isRefusedHere ? stopgap : nil)
  }

  private func correct(_ pattern: DatePattern, in source: FormatterFacts?) -> RemedyPlan {
    guard let source else {
      let formats = session.options.dateFormats?.map {
        $0.pattern == pattern.written ? .pattern(pattern.corrected) : $0
      }
      return RemedyPlan(setting: DecodingSettings(dates: formats ?? []))
    }
    let preamble = source.setsLocale ? [] : [source.receiver + #"locale = Locale(identifier: "en_US_POSIX")"#]
    let edit = SwiftEdit.rewriting(source.literal, to: pattern.corrected.swiftLiteral, after: preamble)
    return RemedyPlan(remedy: .correctFormatter(pattern: pattern.corrected), edits: [edit])
  }

  /// The one call without a key that an array's initializer makes by this name.
  private func soleRead(named method: String, around element: Site?) -> InitializerFacts.Read? {
    let facts = element?.parent.flatMap { evidence.knowledge.facts(of: $0.owner.type) }
    let reads = facts?.reads.filter { $0.key == nil && $0.method == method }
    return reads?.count == 1 ? reads?.first : nil
  }

  private func stepOver(_ read: InitializerFacts.Read) -> RemedyPlan? {
    guard let type = read.type else { return nil }
    let body = [
      "do {", "  return try \(read.call.text)", "} catch {", "  _ = try \(read.container).superDecoder()",
      "  throw error", "}",
    ]
    let function = body.braced(after: "func readOrStepOver() throws -> \(type)")
    return RemedyPlan(
      remedy: .stepOverElement, edits: [.rewriting(read.call, to: "readOrStepOver()", after: function)])
  }

  private func peekOnCopy(_ read: InitializerFacts.Read) -> RemedyPlan {
    let call = "cursorCopy" + read.call.text.dropFirst(read.container.count)
    let edit = SwiftEdit.rewriting(read.call, to: call, after: ["var cursorCopy = \(read.container)"])
    return RemedyPlan(remedy: .peekOnCopy, edits: [edit])
  }
}

extension RemedyPlan {
  init(setting: DecodingSettings, effect: Effect? = nil) {
    self.init(remedy: .setStrategy(setting), edits: [SwiftEdit(place: .decoder, code: setting.swift)], effect: effect)
  }
}
