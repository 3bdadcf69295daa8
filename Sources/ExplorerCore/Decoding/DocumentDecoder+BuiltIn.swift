import Foundation

/// The types that `JSONDecoder` reads itself, whatever their `init(from:)` says.
extension DocumentDecoder {
  @inline(never) func decodeBuiltIn<Value: Decodable>(_ call: Call, _ record: TypeRecord) throws -> Value {
    let node = call.site.node
    let document = session.document
    if let list = session.propertyList { return try decode(call, record, in: list) }
    if record.reading == .stringDictionary, let type = record.type as? any DictionaryType.Type {
      return try initialize(call, record) { try cast(type.decode(dictionaryEntries(), with: self)) }
    }
    if !document.isNull(node), let body = strategyClosure(for: record) {
      let value = try initialize(call, record) { try body(self) }
      if let date = value as? Date { noteIfSuspect(date, at: call.site) }
      return try cast(value)
    }
    return try scalar(for: call) { () throws(Refusal) in try read(record, at: call.site) }
  }

  private func decode<Value: Decodable>(_ call: Call, _ record: TypeRecord, in list: PropertyList) throws -> Value {
    if record.reading == .url || record.reading == .decimal {
      return try initialize(call, record) { try Value(from: self) }
    }
    let reader = PropertyListReader(list, at: call.site.node, in: session.document)
    return try scalar(for: call) { () throws(Refusal) in try reader.read(record) }
  }

  private func scalar<Value>(for call: Call, _ read: () throws(Refusal) -> Any) throws -> Value {
    let value: Any
    do throws(Refusal) {
      value = try read()
    } catch {
      throw session.refuse(call, error, current: site)
    }
    session.noteRead(call.site.node)
    return try cast(value)
  }

  @inline(never) func decodeLongArray<Value>(_ call: Call, _ record: TypeRecord) throws -> Value {
    guard let type = record.type as? any ArrayType.Type else { preconditionFailure("the caller has checked the type") }
    return try initialize(call, record) { try cast(type.decode(with: self)) }
  }

  private func cast<Value>(_ value: Any) throws -> Value {
    guard let value = value as? Value else { preconditionFailure("a record's reading must match its type") }
    return value
  }

  private func strategyClosure(for record: TypeRecord) -> ((any Decoder) throws -> Any)? {
    if record.reading == .date, case .custom(let body) = session.options.dates { return body }
    guard record.reading == .data else { return nil }
    switch session.options.data {
    case .custom(let body): return body
    case .deferredToData: return Data.init(from:)
    default: return nil
    }
  }

  /// Every member, duplicates included, under its key as written.
  private func dictionaryEntries() throws -> [Site] {
    _ = try openObject(at: site, as: .keyed)
    return session.visibleMembers(of: site.node).map {
      Site(site, .key(AnyKey(session.document.text(at: $0.key))), node: $0.value)
    }
  }

  private func read(_ record: TypeRecord, at site: Site) throws(Refusal) -> Any {
    let node = site.node
    let document = session.document
    // Foundation calls null a wrong kind for Bool alone.
    if document.isNull(node), record.reading != .bool { throw .null(record.type) }
    switch record.reading {
    case .bool:
      guard document.kind(of: node) == .bool else { throw .wrongKind(Bool.self) }
      return document.isTrue(node)
    case .string: return try string(at: node)
    case .int, .otherInteger:
      guard let type = record.integerType, let value = try integer(type, at: node) else { throw .unrepresentable }
      if document.shortInteger(at: node) == nil, crashesFoundation(asInteger: node) {
        suspect(.refusedNumber(crashes: true), at: site)
      }
      return value
    case .double: return try real(Double.self, at: site)
    case .float: return try real(Float.self, at: site)
    case .decimal:
      guard let value = try number(at: node, for: Decimal.self).decimal else { throw .unrepresentable }
      return value
    case .url:
      let text = try string(at: node)
      guard let url = session.options.system.url(text) else { throw .badURL }
      if text.needsEncodingInURL || !text.utf8.contains(.colon) { suspect(.url, at: site) }
      return url
    case .date: return try date(at: site)
    case .data:
      guard let data = Data(base64Encoded: try string(at: node)) else { throw .badBase64 }
      return data
    case .stringDictionary, .initializer: preconditionFailure("these run an initializer")
    }
  }

  private func string(at node: Node) throws(Refusal) -> String {
    guard session.document.kind(of: node) == .string else { throw .wrongKind(String.self) }
    do {
      return try session.document.string(at: node, allowsJSON5: session.allowsJSON5)
    } catch {
      throw .damaged(error, key: nil)
    }
  }

  private func number(at node: Node, for type: Any.Type) throws(Refusal) -> NumberLiteral {
    guard session.document.kind(of: node) == .number else { throw .wrongKind(type) }
    guard let number = session.document.number(at: node, allowsJSON5: session.allowsJSON5) else {
      throw .damaged(TextDamage(kind: .malformedNumber, bytes: session.document.span(of: node)), key: nil)
    }
    return number
  }

  private func integer<Integer: FixedWidthInteger>(_ type: Integer.Type, at node: Node) throws(Refusal) -> Any? {
    if let short = session.document.shortInteger(at: node) { return Integer(exactly: short) }
    return try number(at: node, for: type).integer(type)
  }

  private func real<Real>(_ type: Real.Type, at site: Site) throws(Refusal) -> Real
  where Real: BinaryFloatingPoint & LosslessStringConvertible {
    let document = session.document
    if document.kind(of: site.node) == .string,
      case .convertFromString(let positive, let negative, let notANumber) = session.options.floats
    {
      // Foundation compares the bytes as written, escapes and all.
      let span = document.span(of: site.node)
      let written = document.source.buffer.bytes[span.lowerBound + 1..<span.upperBound - 1]
      let meanings: [(String, Real)] = [(positive, .infinity), (negative, -.infinity), (notANumber, .nan)]
      if let meaning = meanings.first(where: { written.elementsEqual($0.0.utf8) }) { return meaning.1 }
    }
    let number = try number(at: site.node, for: type)
    guard let value = number.floatingPoint(type) else { throw .unrepresentable }
    if value == 0, Self.foundationRefuses(document.token(at: site.node)) {
      suspect(.refusedNumber(crashes: false), at: site)
    }
    if Precision.isLost(of: number, in: value) { suspect(.real(Double(value), isFloat: type == Float.self), at: site) }
    return value
  }

  /// Foundation reads a large integer again as a `Decimal`, and unwraps that although so many digits overflow it.
  private func crashesFoundation(asInteger node: Node) -> Bool {
    let digitsOfDecimal = 166
    let digits = session.document.token(at: node).drop { $0 == .minus }.prefix(while: \.isDigit)
    return digits.count > digitsOfDecimal && abs(session.document.double(at: node) ?? 0) >= 0x1p53
  }

  /// Foundation takes some zeros with an exponent for an underflow. Which ones depends on its version, so it is asked.
  private static func foundationRefuses(_ zero: UnsafeBufferPointer<UInt8>) -> Bool {
    guard zero.contains(where: \.isExponentMark), NumberLiteral(zero, allowsJSON5: false) != nil else { return false }
    return (try? JSONDecoder().decode([Double].self, from: Data("[".utf8) + zero + Data("]".utf8))) == nil
  }

  private func date(at site: Site) throws(Refusal) -> Date {
    #if canImport(Darwin)
      // Elsewhere `.formatted` is a function that makes a `.custom` strategy.
      if case .formatted(let formatter) = session.options.dates {
        guard let date = formatter.date(from: try string(at: site.node)) else { throw .badFormattedDate }
        return date
      }
    #endif
    let format = DateFormat(session.options.dates) ?? .deferred
    let date =
      format.isNumeric
      ? format.date(fromNumber: try real(Double.self, at: site))
      : session.options.system.iso8601Date(try string(at: site.node))
    guard let date else { throw .badDate }
    noteIfSuspect(date, at: site)
    return date
  }

  private func noteIfSuspect(_ date: Date, at site: Site) {
    let document = session.document
    if document.kind(of: site.node) == .number {
      if !Plausibility.isPlausible(date) { suspect(.date(secondsSince1970: date.timeIntervalSince1970), at: site) }
    } else if session.options.dateFormats?.contains(.iso8601) == true, document.kind(of: site.node) == .string,
      let bytes = document.unescapedBytes(at: site.node), ISO8601Features(bytes).needNewerSystem,
      session.options.dateFormats?.count == 1 || isReadAsISO8601(document.text(at: site.node))
    {
      suspect(.newerISODate, at: site)
    }
  }

  /// Among several formats, a pattern may be the one that reads it, on this system and on older ones.
  private func isReadAsISO8601(_ text: String) -> Bool {
    let patterns = session.options.dateFormats?.compactMap(\.pattern) ?? []
    return session.options.system.iso8601Date(text) != nil
      && !patterns.contains { session.dateRecogniser.reads(text, with: $0) }
  }

  private func suspect(_ reading: DecodingSession.Suspect.Reading, at site: Site) {
    session.suspects.append(DecodingSession.Suspect(site: site, reading: reading))
  }
}
