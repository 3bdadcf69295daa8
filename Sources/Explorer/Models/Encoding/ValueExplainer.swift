import ExplorerCore
import ExplorerDocuments
import Foundation

/// Finds why a value is written in another way than a document has it.
struct ValueExplainer {
  let wanted: Wanted
  let written: Document
  let knowledge: ModelKnowledge
  let dates: DateRecogniser = DateRecogniser()

  private var document: Document { wanted.document }

  /// Nil if an example only has another value there.
  func reason(
    of difference: Comparison.Difference, writtenFrom value: EncodedValue?, isHarmless: (EncoderStrategy) -> Bool
  ) -> EncodingReason? {
    let (old, new) = (difference.old, difference.new)
    let property = value.flatMap { EncodedProperty(around: $0, knowledge: knowledge) }
    let shown = written.preview(new)
    if let value, let date = value.innermost.value as? Date,
      let strategy = strategy(writing: date, like: old, by: value.encoder)
    {
      guard !isAlike(new, to: date, under: strategy, by: value.encoder) else {
        let isWhole = { (number: Double?) in number.map { $0 == $0.rounded() } != false }
        if isWhole(document.double(at: old)), !isWhole(written.double(at: new)) {
          return EncodingReason(.otherFormat(written: shown), of: property)
        }
        return otherValue(shown, of: property)
      }
      let cause: EncodingCause =
        dropsFraction(old, new) ? .fractionDropped(written: shown, strategy) : .lacksStrategy(strategy, written: shown)
      return EncodingReason(cause, of: property, remedy: isHarmless(strategy) ? .setStrategy(strategy) : nil)
    }
    if value?.innermost.value is Data, document.kind(of: old) != written.kind(of: new), value?.encoder.json != nil {
      let strategy = EncoderStrategy.data(document.kind(of: old) == .array ? .deferred : .base64)
      return EncodingReason(
        .lacksStrategy(strategy, written: shown), of: property,
        remedy: isHarmless(strategy) ? .setStrategy(strategy) : nil)
    }
    if let value,
      let reason = dictionary(value, old, new, of: property) ?? enumeration(value, old, new, of: property)
    {
      return reason
    }
    guard document.kind(of: old) == written.kind(of: new),
      document.native(at: old)?.typeName == written.native(at: new)?.typeName || !document.isPropertyList
    else { return EncodingReason(.otherKind(written: written.describe(new)), of: property) }
    if dropsFraction(old, new) { return EncodingReason(.fractionDropped(written: shown, nil), of: property) }
    guard let oldText = document.string(at: old), let newText = written.string(at: new) else {
      return otherValue(shown, of: property)
    }
    if value?.layers.contains(where: { Self.cannotBeWritten($0.value, like: oldText, as: newText) }) == true {
      return EncodingReason(.otherFormat(written: shown), of: property)
    }
    if isUUID(oldText, inLowerCaseOf: newText) {
      return EncodingReason(
        .uuidCase(written: shown), of: property,
        remedy: value?.layers.contains { $0.value is UUID } == true ? .lowercaseUUID : nil)
    }
    let formats = (old: dates.formats(of: oldText), new: dates.formats(of: newText))
    // Free text may look like a date, so both must be one.
    let isOtherFormat =
      !formats.old.isEmpty && !formats.new.isEmpty && !formats.old.contains(where: formats.new.contains)
    return isOtherFormat ? EncodingReason(.otherFormat(written: shown), of: property) : otherValue(shown, of: property)
  }

  private func otherValue(_ shown: String, of property: EncodedProperty?) -> EncodingReason? {
    wanted.isExample ? nil : EncodingReason(.otherValue(written: shown), of: property)
  }

  /// A UUID always has its dashes, and Foundation's base64 is padded, and hardly ever hexadecimal.
  private static func cannotBeWritten(_ value: (any Encodable)?, like wanted: String, as written: String) -> Bool {
    if value is UUID { return UUID(uuidString: wanted) == nil }
    guard let data = value as? Data, data.base64EncodedString() == written else { return false }
    return Data(base64Encoded: wanted) == nil || (wanted.count > 4 && wanted.allSatisfy(\.isHexDigit))
  }

  private func isUUID(_ old: String, inLowerCaseOf new: String) -> Bool {
    guard UUID(uuidString: old) != nil, UUID(uuidString: new) != nil else { return false }
    return wanted.isExample
      ? old.contains(where: \.isLowercase) && !new.contains(where: \.isLowercase) : old == new.lowercased()
  }

  // MARK: Dates

  /// The one that writes a date in the document's format, if that is a date's at all.
  private func strategy(writing date: Date, like old: Node, by encoder: FoundationEncoder) -> EncoderStrategy? {
    guard encoder.json != nil else { return nil }
    if let number = document.double(at: old) {
      let exact = [DateFormat.seconds, .milliseconds, .deferred].first {
        abs($0.date(fromNumber: number).timeIntervalSince(date)) < 0.001
      }
      return (wanted.isExample ? Plausibility.likelyFormat(of: number) : exact).map(EncoderStrategy.dates)
    }
    guard let text = document.string(at: old) else { return nil }
    let fitting = dates.formats(of: text).map {
      $0 == .iso8601 && Self.hasFraction(text) ? .fractionalDates : EncoderStrategy.dates($0)
    }
    return fitting.first { sample(of: date, under: $0, by: encoder).flatMap { $0.string(at: $0.root) } == text }
      ?? fitting.first
  }

  private func sample(of date: Date, under strategy: EncoderStrategy, by encoder: FoundationEncoder) -> Document? {
    (try? encoder.taking(strategy)?.encode(date)).flatMap { Document(json: String(decoding: $0, as: UTF8.self)) }
  }

  /// Whether a date has been written as a strategy would, but for its zone and the length of its fraction.
  private func isAlike(_ new: Node, to date: Date, under strategy: EncoderStrategy, by encoder: FoundationEncoder)
    -> Bool
  {
    guard case .dates(let format) = strategy, format != .iso8601 else {
      guard let text = written.string(at: new), dates.fits(text, .iso8601) else { return false }
      return Self.hasFraction(text) == (strategy == .fractionalDates)
    }
    guard format.isNumeric else { return written.string(at: new).map { dates.fits($0, format) } == true }
    return written.double(at: new).map { abs(format.date(fromNumber: $0).timeIntervalSince(date)) < 1 } == true
  }

  private static var fraction: Regex<(Substring, Substring)> { #/(:[0-9]{2})\.[0-9]+/# }
  private static func hasFraction(_ text: String) -> Bool { text.contains(fraction) }

  private func dropsFraction(_ old: Node, _ new: Node) -> Bool {
    guard let oldText = document.string(at: old), let newText = written.string(at: new), Self.hasFraction(oldText),
      !Self.hasFraction(newText), let format = dates.format(of: oldText.replacing(Self.fraction) { $0.1 })
    else { return false }
    return dates.fits(newText, format)
  }

  // MARK: Dictionaries and enums

  private func dictionary(_ value: EncodedValue, _ old: Node, _ new: Node, of property: EncodedProperty?)
    -> EncodingReason?
  {
    guard let key = value.dictionaryType?.keyType, written.kind(of: new) == .array, document.kind(of: old) == .object
    else { return nil }
    let name = TypeName.display(key)
    let cause = EncodingCause.dictionaryAsArray(keyType: name)
    let rawType = (key as? any RawRepresentable.Type)?.rawType
    // A conformance of the key type would change how every other dictionary of it is read and written.
    if rawType == String.self || rawType == Int.self {
      return EncodingReason(
        cause, of: property, remedy: .stringKeys(rawType == Int.self ? "String($0.key.rawValue)" : "$0.key.rawValue"))
    }
    let isLowerCase = document.keys(of: old).contains { $0.contains(where: \.isLowercase) }
    let isSpelled = key is any LosslessStringConvertible.Type || EnumCases.isEnum(key)
    let text =
      key == UUID.self
      ? "$0.key.uuidString" + (isLowerCase ? ".lowercased()" : "") : isSpelled ? "String(describing: $0.key)" : nil
    return EncodingReason(cause, of: property, remedy: text.map(EncodingRemedy.stringKeys))
  }

  private func enumeration(_ value: EncodedValue, _ old: Node, _ new: Node, of property: EncodedProperty?)
    -> EncodingReason?
  {
    guard document.kind(of: old) == .string, written.kind(of: new) == .object, let inner = value.innermost.value,
      let facts = knowledge.facts(of: type(of: inner)), facts.keyword == "enum", facts.encoding == nil,
      facts.payloads.values.allSatisfy(\.isEmpty)
    else { return nil }
    var reason = EncodingReason(.enumAsObject(facts.name, written: written.preview(new)), of: property)
    guard let place = facts.places.placeForRawType else { return reason }
    reason.remedy = .giveRawType
    reason.edits = [
      SwiftEdit(rewriting: place.part, at: .declaration(place.part, type: facts.name), [(place.range, "String, ")])
    ]
    return reason
  }
}

extension RawRepresentable {
  fileprivate static var rawType: Any.Type { RawValue.self }
}
