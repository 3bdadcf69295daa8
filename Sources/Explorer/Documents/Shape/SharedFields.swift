import ExplorerCore

/// The fields that the variants of some tagged objects have in common.
package struct SharedFields {
  /// Each with the values of every variant, in the order in which they first occur.
  package private(set) var fields: [Shape.Field] = []
  private var keys: Set<String> = []

  package init(of variants: [Shape.Record], builder: ShapeBuilder) throws(Interrupted) {
    guard variants.count > 1 else { return }
    let uses = variants.flatMap { record in record.fields.map { (field: $0, isAlways: $0.shape.count == record.count) }
    }
    let usesByKey = Dictionary(grouping: uses, by: \.field.key)
    let alike = Set(usesByKey.filter { Self.areAlike($0.value.map(\.field.shape)) }.keys)
    // Where one key holds what varies, as `payload` does, all the others are the envelope.
    let hasPayload = usesByKey.count { $0.value.count == variants.count && !alike.contains($0.key) } == 1
    for first in uses.uniqued(by: \.field.key).map(\.field) where alike.contains(first.key) {
      let uses = usesByKey[first.key] ?? []
      // A key that comes and goes within variants is no sign of any of them, even if some small ones lack it.
      let comesAndGoes = uses.count * 2 > variants.count && uses.count { !$0.isAlways } > 1
      guard uses.count == variants.count || comesAndGoes || hasPayload,
        uses.allSatisfy({ $0.field.numbers == first.numbers })
      else { continue }
      let nodes = uses.flatMap { $0.field.shape.kinds.flatMap(\.nodes) }.sorted()
      fields.append(Shape.Field(key: first.key, shape: try builder.shape(of: nodes), numbers: first.numbers))
      keys.insert(first.key)
    }
  }

  /// A variant without them.
  package func rest(of record: Shape.Record) -> Shape.Record {
    var rest = record
    rest.fields.removeAll { keys.contains($0.key) }
    return rest
  }

  /// Whether one type would suit the values at all of these places.
  package static func areAlike(_ shapes: [Shape]) -> Bool {
    let telling = shapes.filter { !$0.nonNullKinds.isEmpty }
    guard let widest = telling.max(by: { $0.nonNullKinds.count < $1.nonNullKinds.count }) else { return true }
    guard telling.allSatisfy({ $0.nonNullKinds.allSatisfy(widest.nonNullKinds.contains) }) else { return false }
    guard areAlike(telling.compactMap(\.elements)) else { return false }
    let records = telling.compactMap { $0.objects?.records.flatMap(\.fields) }
    let all = Dictionary(grouping: records.joined(), by: \.key)
    let common = all.keys.count { key in records.allSatisfy { $0.contains { $0.key == key } } }
    guard common * 2 >= all.count else { return false }
    return all.values.allSatisfy { $0.count == 1 || areAlike($0.map(\.shape)) }
  }
}
