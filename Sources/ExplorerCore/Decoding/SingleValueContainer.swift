/// Reads wherever its decoder points at the time, because Foundation's container is the decoder itself.
struct SingleValueContainer: SingleValueDecodingContainer {
  let decoder: DocumentDecoder

  var codingPath: [any CodingKey] { decoder.codingPath }

  private var value: Site { Site(decoder.site, .same, node: decoder.site.node) }

  /// OpenStep's decoder takes only `$null` for null, and refuses that before a type's initializer can see it.
  private var isNullInOpenStep: Bool {
    decoder.site.node != .absent && decoder.session.document.isNull(decoder.site.node)
  }

  func decodeNil() -> Bool {
    if decoder.session.isOpenStep, !isNullInOpenStep, !decoder.site.isImagined { return false }
    if decoder.session.supervisor == nil, !decoder.session.document.isNull(decoder.site.node) { return false }
    return (try? decoder.decodeNil(at: value)) ?? false
  }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    if _slowPath(decoder.session.isOpenStep), isNullInOpenStep { return try decoder.refuseNull(for: type, at: value) }
    return try decoder.decode(type, node: decoder.site.node) { value }
  }
}

extension DocumentDecoder {
  @inline(never) fileprivate func refuseNull<Value>(for type: Value.Type, at value: Site) throws -> Value {
    let call = Call(operation: .decode, site: value, record: session.types.record(for: type))
    return try supervised(call) { throw session.refuse(call, .null(type), current: site) }
  }
}
