import ExplorerCore

/// How the strings, or the numbers, at one place have changed: in their format, or as members of a small set.
struct ScalarDrift {
  let old: StructureComparison.Column
  let new: StructureComparison.Column
  let key: String
  let recogniser: DateRecogniser

  /// Keys that name a set of choices, however few of them a sample has.
  private static let choiceWords: Set<String> = [
    "status", "state", "type", "kind", "role", "mode", "level", "priority", "visibility", "stage", "phase", "tier",
  ]

  static func message(onNew members: [String]) -> String {
    "has the new \(members.count == 1 ? "value" : "values") \(members.map(\.quoted).listed(limit: 4))"
  }

  func change(ofKind kind: JSONKind, at path: PathPattern) -> StructuralChange? {
    switch kind {
    case .string: changeOfStrings(at: path)
    case .number: changeOfNumbers.map { StructuralChange(kind: .format, path: path, message: $0) }
    default: nil
    }
  }

  private func changeOfStrings(at path: PathPattern) -> StructuralChange? {
    let summarise = { (side: StructureComparison.Column) in
      try? StringSummary(side.nodes, in: side.document, recogniser: self.recogniser, activity: Activity())
    }
    guard let before = summarise(old), let after = summarise(new) else { return nil }
    // Free text may look like anything.
    guard before.firstPlain == nil, before.example != nil else { return newMembers(before, after, at: path) }
    let known = formats(of: before, in: old)
    let now = formats(of: after, in: new)
    guard !now.allSatisfy(known.contains) else { return nil }
    return StructuralChange(
      kind: .format, path: path, message: "was \(known.listed("or")), and is now \(now.listed("or"))")
  }

  private func formats(of summary: StringSummary, in column: StructureComparison.Column) -> [String] {
    let names = summary.formats.flatMap { format, _ -> [String] in
      switch format {
      case .date(.iso8601): isoNames(in: column)
      case .date(let date): ["a date as " + date.prose]
      case .url: ["a URL"]
      case .uuid: ["a UUID"]
      case .number: ["a number in quotes"]
      case .json: ["JSON in a string"]
      case .empty: ["empty"]
      }
    }
    return names + (summary.firstPlain.map { ["other text, as in " + column.document.preview($0)] } ?? [])
  }

  /// Older systems read only the first of these.
  private func isoNames(in column: StructureComparison.Column) -> [String] {
    let dates = column.nodes.lazy.compactMap(column.document.string(at:)).filter { $0.contains("T") }
    return dates.map { ISO8601Features($0.utf8).hasFraction }.uniqued().map {
      "an ISO 8601 date" + ($0 ? " with fractional seconds" : "")
    }
  }

  private func newMembers(_ before: StringSummary, _ after: StringSummary, at path: PathPattern) -> StructuralChange? {
    guard let known = before.values, let now = after.values else { return nil }
    let isNamedSo = SwiftName.words(in: key).last.map { Self.choiceWords.contains($0.lowercased()) } == true
    let isRepeating = known.count > 1 && before.count >= 2 * known.count
    let added = now.map(\.text).filter { text in !known.contains { $0.text == text } }
    let areWords = known.allSatisfy { !$0.text.contains(" ") }
    guard !added.isEmpty else { return nil }
    let isSet = isNamedSo || (isRepeating && areWords)
    return StructuralChange(kind: .value, path: path, message: Self.message(onNew: added), isTentative: !isSet)
  }

  private var changeOfNumbers: String? {
    let (before, after) = (NumberSummary(old.nodes, in: old.document), NumberSummary(new.nodes, in: new.document))
    if let unit = before.dateFormat(forKey: key), let other = after.dateFormat(forKey: key), unit != other {
      return "was \(unit.prose), and is now \(other.prose)"
    }
    if !before.hasLargeInteger, after.hasLargeInteger { return "is now too large for an Int" }
    let isFraction = { (node: Node) in self.new.document.double(at: node).map { $0 != $0.rounded() } == true }
    guard before.realCount == 0, after.realCount > 0, let fraction = new.nodes.first(where: isFraction) else {
      return nil
    }
    return "was a whole number, and is now \(new.document.preview(fraction))"
  }
}
