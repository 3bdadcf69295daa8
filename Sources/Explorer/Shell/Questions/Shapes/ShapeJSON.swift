import ExplorerCore
import ExplorerDocuments

/// A shape for programs. Scripts depend on these fields.
struct ShapeJSON {
  private static let valueLimit: Int = 12

  let document: Document

  /// `depth` is how many levels below this one are wanted.
  func value(of shape: Shape, depth: Int, key: String = "", absent: Int = 0) -> JSONValue {
    var (record, variants, tag, map): (JSONValue?, JSONValue?, JSONValue?, JSONValue?)
    switch depth > 0 ? shape.objects : nil {
    case .record(let own): record = fields(of: own, depth: depth)
    case .variants(let tagKey, let all):
      tag = .string(tagKey)
      variants = .object(
        all.map { ($0, .fields(["count": .number($1.count), "fields": fields(of: $1, depth: depth)])) })
    case .map(let keys, _, _, let values):
      map = .fields(["keys": .string(keys.rawValue), "values": value(of: values, depth: depth - 1, key: key)])
    case nil: break
    }
    var formats = shape.strings?.formats.map { (ShapeWords.name(of: $0), JSONValue.number($1)) } ?? []
    if let date = shape.numbers?.dateFormat(forKey: key) {
      formats.append((ShapeWords.name(of: .date(date)), .number(shape.nodes(of: .number).count)))
    }
    let values = shape.strings?.values.flatMap { $0.count <= Self.valueLimit ? $0 : nil }
    return .fields([
      "count": .number(shape.count), "absent": .number(absent),
      "types": .object(shape.kinds.map { ($0.rawValue, .number($1.count)) }),
      "formats": formats.isEmpty ? nil : .object(formats),
      "values": values.map { .object($0.map { ($0, .number($1)) }) },
      "min": shape.numbers?.least.map { .node(document, $0.node) },
      "max": shape.numbers?.greatest.map { .node(document, $0.node) },
      "example": shape.strings?.example.map { .node(document, $0) }, "fields": record, "tag": tag, "variants": variants,
      "map": map,
      "elements": depth > 0 ? shape.elements.map { value(of: $0, depth: depth - 1, key: key) } : nil,
    ])
  }

  private func fields(of record: Shape.Record, depth: Int) -> JSONValue {
    .object(
      record.fields.map { field in
        let absent = field.places(in: record.count) - field.shape.count
        return (field.key + field.suffix, value(of: field.shape, depth: depth - 1, key: field.key, absent: absent))
      })
  }
}
