import ExplorerCore

/// A shape as rows of a tree, and as JSON.
struct ShapeOutline {
  let document: Document
  /// Below this depth, and past this many fields of one object, the tree is abridged. Nil abridges nothing.
  var limit: Int?
  private(set) var rows: [[Span]] = []
  private(set) var oddities: [String] = []
  private(set) var hasLeftOut: Bool = false

  init(_ shape: Shape, named name: String, in document: Document, limit: Int?) {
    self.document = document
    self.limit = limit
    add(shape, label: name, key: "", pattern: name, among: shape.count, lead: "", childLead: "")
  }

  private mutating func add(
    _ shape: Shape, label: String, key: String, pattern: String, among total: Int, lead: String, childLead: String
  ) {
    rows.append([
      Span(lead + label, .key), Span(types(of: shape), .type), Span(presence(of: shape, among: total), .warning),
      Span(details(of: shape, key: key).joined(separator: "; ")),
    ])
    noteOddities(of: shape, at: pattern, among: total)
    var children: [(_ outline: inout ShapeOutline, _ lead: String, _ childLead: String) -> Void] = []
    switch shape.objects {
    case .record(let record): children = fields(of: record, at: pattern)
    case .map(let keys, _, _, let values):
      children = [
        {
          $0.add(
            values, label: "<\(keys.rawValue)>", key: key, pattern: pattern + "[*]", among: values.count, lead: $1,
            childLead: $2)
        }
      ]
    case .variants(let tagKey, let variants):
      children = variants.map { tag, record in
        { outline, lead, childLead in
          let label = "\(JSONPath.spelling(ofKey: tagKey)) = \(tag.abridged(to: 40).quoted)"
          outline.rows.append([
            Span(lead + label, .heading), Span("variant", .type), Span(""),
            Span(Self.share(record.count, of: shape.nodes(of: .object).count)),
          ])
          outline.add(outline.fields(of: record, at: pattern), lead: childLead)
        }
      }
    case nil: break
    }
    if let elements = shape.elements, elements.count > 0 {
      children.append {
        $0.add(
          elements, label: "[*]", key: key, pattern: pattern + "[*]", among: elements.count, lead: $1, childLead: $2)
      }
    }
    add(children, lead: childLead)
  }

  private func fields(of record: Shape.Record, at pattern: String) -> [(inout ShapeOutline, String, String) -> Void] {
    record.fields.map { field in
      let label =
        JSONPath.spelling(ofKey: field.key.abridged(to: 60))
        + (field.numbers.map { "\($0.lowerBound)…\($0.upperBound)" } ?? "")
      let total = record.count * (field.numbers?.count ?? 1)
      let inner = pattern + JSONPath.Step.key(field.key).description + (field.numbers == nil ? "" : "N")
      return {
        $0.add(field.shape, label: label, key: field.key, pattern: inner, among: total, lead: $1, childLead: $2)
      }
    }
  }

  private mutating func add(_ children: [(inout ShapeOutline, String, String) -> Void], lead: String) {
    for (index, child) in children.enumerated() {
      if let limit, index >= limit || lead.count >= 30 || rows.count > 5 * limit {
        hasLeftOut = true
        return rows.append([Span("\(lead)└─ … \((children.count - index).grouped) more", .faint)])
      }
      let isLast = index == children.count - 1
      child(&self, lead + (isLast ? "└─ " : "├─ "), lead + (isLast ? "   " : "│  "))
    }
  }

  private static func share(_ part: Int, of whole: Int) -> String { "\(part.grouped) of \(whole.grouped)" }

  private static func percent(_ part: Int, of whole: Int) -> String {
    let rounded = (part * 200 / whole + 1) / 2
    return if rounded == 0 {
      "<1%"
    } else if rounded == 100 && part < whole {
      ">99%"
    } else {
      "\(rounded)%"
    }
  }

  private static func name(of kind: JSONKind, in shape: Shape) -> String {
    kind == .number && shape.numbers?.realCount == 0 ? "integer" : kind.rawValue
  }

  private func types(of shape: Shape) -> String {
    let kinds = shape.nonNullKinds
    guard kinds.count > 1 else {
      return kinds.first.map { Self.name(of: $0, in: shape) } ?? (shape.count == 0 ? "nothing" : "null")
    }
    return kinds.map { "\(Self.name(of: $0, in: shape)) \(Self.percent(shape.nodes(of: $0).count, of: shape.count))" }
      .joined(separator: ", ")
  }

  private func presence(of shape: Shape, among total: Int) -> String {
    let counts = [
      ("absent", total - shape.count), ("null", shape.nonNullKinds.isEmpty ? 0 : shape.nodes(of: .null).count),
    ]
    return counts.filter { $0.1 > 0 }.map { "\($0) \(total < 100 ? "\($1)/\(total)" : Self.percent($1, of: total))" }
      .joined(separator: ", ")
  }

  private static func name(of format: StringSummary.Format) -> String {
    switch format {
    case .date(let date): "date (\(date.prose))"
    case .url: "URL"
    case .uuid: "UUID"
    case .number: "quoted number"
    case .json: "JSON in a string"
    case .empty: "empty"
    }
  }

  private func details(of shape: Shape, key: String) -> [String] {
    var details: [String] = []
    if let lengths = shape.lengths {
      details.append(
        lengths.count == 1
          ? lengths.lowerBound.counting("element")
          : "\(lengths.lowerBound.grouped) to \(lengths.upperBound.grouped) elements")
    }
    if case .map(_, let example, let count, _) = shape.objects {
      details.append("a map of \(count.counting("key")), such as \(example.abridged(to: 40).quoted)")
    }
    if let numbers = shape.numbers, let low = numbers.least, let high = numbers.greatest {
      details += numbers.dateFormat(forKey: key).map { ["date (\($0.prose))"] } ?? []
      details.append(document.preview(low.node) + (low.value == high.value ? "" : " … \(document.preview(high.node))"))
    }
    if case let flags = shape.nodes(of: .bool), !flags.isEmpty {
      let trues = flags.count(where: document.isTrue)
      details.append(
        trues == 0 ? "false" : trues == flags.count ? "true" : "true in \(Self.share(trues, of: flags.count))")
    }
    guard let strings = shape.strings else { return details }
    details += strings.formats.map {
      Self.name(of: $0) + ($1 == strings.count ? "" : " in \(Self.share($1, of: strings.count))")
    }
    if let values = strings.values, values.count > 1, values.count * 2 <= strings.count {
      details.append(
        values.sorted { $0.count > $1.count }.map { "\($0.text.quoted) ×\($0.count.grouped)" }.joined(separator: ", "))
    } else if let example = strings.example {
      details.append((strings.values?.count == 1 && strings.count > 1 ? "always " : "") + document.preview(example))
    }
    return details
  }

  /// Points at the few values that differ from the many.
  private mutating func noteOddities(of shape: Shape, at pattern: String, among total: Int) {
    let isRare = { (count: Int, whole: Int) in count > 0 && count * 10 <= whole }
    func note(_ count: Int, of whole: Int, _ one: String, _ many: String, first: Node) {
      oddities.append(
        "\(pattern): \(Self.share(count, of: whole)) \(count == 1 ? one : many), \(count == 1 ? "" : "first ")at \(document.path(to: first))"
      )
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
      isRare(plain, strings.count), strings.count(of: .empty) * 2 < strings.count
    {
      note(plain, of: strings.count, "is in another format", "are in another format", first: first)
    }
    for record in shape.objects?.records ?? [] {
      for field in record.fields where field.numbers == nil && isRare(record.count - field.shape.count, record.count) {
        guard let first = record.nodes.first(where: { document.value(forKey: field.key, in: $0) == nil }) else {
          continue
        }
        note(
          record.count - field.shape.count, of: record.count, "lacks \(field.key.quoted)", "lack \(field.key.quoted)",
          first: first)
      }
    }
  }

  static func json(of shape: Shape, in document: Document, key: String = "", absent: Int = 0) -> JSONValue {
    let fields = { (record: Shape.Record) in
      JSONValue.object(
        record.fields.map { field in
          let name = field.key + (field.numbers.map { "\($0.lowerBound)…\($0.upperBound)" } ?? "")
          return (
            name,
            json(
              of: field.shape, in: document, key: field.key,
              absent: record.count * (field.numbers?.count ?? 1) - field.shape.count)
          )
        })
    }
    var (record, variants, tag, map): (JSONValue?, JSONValue?, JSONValue?, JSONValue?)
    switch shape.objects {
    case .record(let own): record = fields(own)
    case .variants(let tagKey, let all):
      tag = .string(tagKey)
      variants = .object(all.map { ($0, .fields(["count": .number($1.count), "fields": fields($1)])) })
    case .map(let keys, _, _, let values):
      map = .fields(["keys": .string(keys.rawValue), "values": json(of: values, in: document, key: key)])
    case nil: break
    }
    var formats = shape.strings?.formats.map { (name(of: $0), JSONValue.number($1)) } ?? []
    if let date = shape.numbers?.dateFormat(forKey: key) {
      formats.append((name(of: .date(date)), .number(shape.nodes(of: .number).count)))
    }
    return .fields([
      "count": .number(shape.count), "absent": .number(absent),
      "types": .object(shape.kinds.map { ($0.rawValue, .number($1.count)) }),
      "formats": formats.isEmpty ? nil : .object(formats),
      "values": shape.strings?.values.map { .object($0.map { ($0, .number($1)) }) },
      "min": shape.numbers?.least.map { .node(document, $0.node) },
      "max": shape.numbers?.greatest.map { .node(document, $0.node) },
      "example": shape.strings?.example.map { .node(document, $0) }, "fields": record, "tag": tag, "variants": variants,
      "map": map,
      "elements": shape.elements.map { json(of: $0, in: document, key: key) },
    ])
  }
}
