import ExplorerCore
import ExplorerDocuments

/// Points at the few values that differ from the many.
struct ShapeOddities {
  private let document: Document
  private(set) var sentences: [String] = []
  /// The same for a narrow screen, with only the first place of each.
  private(set) var briefs: [String] = []

  init(_ shape: Shape, at place: ShapePlace, in document: Document) {
    self.document = document
    visit(shape, at: place)
  }

  private mutating func visit(_ shape: Shape, at pattern: ShapePlace) {
    noteOddities(of: shape, at: pattern)
    if case .map(_, _, _, let values) = shape.objects { visit(values, at: pattern.each) }
    for (record, place) in Self.records(of: shape, at: pattern) {
      for field in record.fields { visit(field.shape, at: place.inside(field)) }
    }
    if let elements = shape.elements { visit(elements, at: pattern.each) }
  }

  /// What is counted in one variant is told under that variant's filter.
  private static func records(of shape: Shape, at place: ShapePlace) -> [(Shape.Record, ShapePlace)] {
    guard case .variants(let tagKey, let variants) = shape.objects else {
      return shape.objects?.records.map { ($0, place) } ?? []
    }
    return variants.map { ($0.record, place.filtered(where: tagKey, is: $0.tag)) }
  }

  private mutating func noteOddities(of shape: Shape, at pattern: ShapePlace) {
    let isRare = { (count: Int, whole: Int) in count > 0 && count * 10 <= whole }
    func note(_ count: Int, of whole: Int, _ one: String, _ many: String, first: Node, among own: ShapePlace? = nil) {
      let place = document.path(to: first).description
      let finding = "\(ShapeWords.share(count, of: whole)) \(count == 1 ? one : many)"
      sentences.append("\(own ?? pattern): \(finding), \(count == 1 ? "" : "first ")at \(place)")
      briefs.append("\(place): \(finding)")
    }
    for (kind, nodes) in shape.kinds.dropFirst()
    where isRare(nodes.count, shape.count) || (kind != .null && shape.kinds[0].kind != .null) {
      note(
        nodes.count, of: shape.count, "is \(kind.withArticle)",
        kind == .null ? "are null" : "are \(kind == .bool ? "Boolean" : kind.rawValue)s", first: nodes[0])
    }
    if let numbers = shape.numbers, let first = numbers.firstReal, isRare(numbers.realCount, shape.count) {
      note(numbers.realCount, of: shape.count, "has a fraction", "have fractions", first: first)
    }
    if let strings = shape.strings, let first = strings.firstPlain,
      case let plain = strings.count - strings.formats.reduce(0, { $0 + $1.count }),
      isRare(plain, strings.count),
      strings.count(of: .empty) * 2 < strings.count
    {
      note(plain, of: strings.count, "is in another format", "are in another format", first: first)
    }
    for (record, place) in Self.records(of: shape, at: pattern) {
      for field in record.fields where field.numbers == nil && isRare(record.count - field.shape.count, record.count) {
        guard let first = record.nodes.first(where: { document.value(forKey: field.key, in: $0) == nil }) else {
          continue
        }
        note(
          record.count - field.shape.count, of: record.count, "lacks \(field.key.quoted)", "lack \(field.key.quoted)",
          first: first, among: place)
      }
    }
  }
}
