/// Reads wherever its decoder points at the time, because Foundation's container is the decoder itself.
struct SingleValueContainer: SingleValueDecodingContainer {
  let decoder: DocumentDecoder

  var codingPath: [any CodingKey] { decoder.codingPath }

  private var value: Site { Site(decoder.site, .same, node: decoder.site.node) }

  func decodeNil() -> Bool {
    if decoder.session.supervisor == nil, !decoder.session.document.isNull(decoder.site.node) { return false }
    return (try? decoder.decodeNil(at: value)) ?? false
  }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    try decoder.decode(type, node: decoder.site.node) { value }
  }
}
