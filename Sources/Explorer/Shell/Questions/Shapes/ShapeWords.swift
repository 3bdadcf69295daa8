import ExplorerCore
import ExplorerDocuments

/// What the columns of `shape` say about the values at one place.
struct ShapeWords {
  let document: Document

  static func share(_ part: Int, of whole: Int) -> String { "\(part.grouped) of \(whole.grouped)" }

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

  func types(of shape: Shape) -> String {
    let kinds = shape.nonNullKinds
    guard kinds.count > 1 else {
      return kinds.first.map { Self.name(of: $0, in: shape) } ?? (shape.count == 0 ? "nothing" : "null")
    }
    return kinds.map { "\(Self.name(of: $0, in: shape)) \(Self.percent(shape.nodes(of: $0).count, of: shape.count))" }
      .joined(separator: ", ")
  }

  func presence(of shape: Shape, among total: Int) -> String {
    let counts = [
      ("absent", total - shape.count), ("null", shape.nonNullKinds.isEmpty ? 0 : shape.nodes(of: .null).count),
    ]
    return counts.filter { $0.1 > 0 }.map { "\($0) \(total < 100 ? "\($1)/\(total)" : Self.percent($1, of: total))" }
      .joined(separator: ", ")
  }

  static func name(of format: StringSummary.Format) -> String {
    switch format {
    case .date(let date): "date (\(date.prose))"
    case .url: "URL"
    case .uuid: "UUID"
    case .number: "quoted number"
    case .json: "JSON in a string"
    case .empty: "empty"
    }
  }

  func details(of shape: Shape, key: String) -> [String] {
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
      let choices = values.sorted { $0.count > $1.count }.map { "\($0.text.quoted) ×\($0.count.grouped)" }
      details.append((values.count > 4 ? "\(values.count) values: " : "") + choices.joined(separator: ", "))
    } else if let example = strings.example {
      details.append((strings.values?.count == 1 && strings.count > 1 ? "always " : "") + document.preview(example))
    }
    return details
  }
}

extension Shape.Field {
  /// For numbered keys that are merged, their range.
  var suffix: String { numbers.map { "\($0.lowerBound)…\($0.upperBound)" } ?? "" }

  /// How many values it would have if none of so many objects lacked it.
  func places(in objectCount: Int) -> Int { objectCount * (numbers?.count ?? 1) }
}
