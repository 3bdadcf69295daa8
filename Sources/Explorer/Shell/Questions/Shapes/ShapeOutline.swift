import ExplorerCore
import ExplorerDocuments

/// A shape as the rows of a tree. It is opened a level at a time, for as long as there is room.
final class ShapeOutline {
  struct Limits {
    var depth: Int = .max
    var rows: Int = .max
    /// Whether an object with the same fields as one that is shown is only named.
    var foldsRepeats: Bool = true
  }

  private final class Branch {
    enum Content {
      case values(Shape, key: String)
      case variant(Shape.Record)
    }

    let label: Span
    /// The type, the presence and the details.
    var cells: [Span]
    let content: Content
    let pattern: ShapePlace
    let depth: Int
    var children: [Branch] = []
    var hiddenCount: Int = 0

    init(_ label: Span, cells: [Span], content: Content, pattern: ShapePlace, depth: Int) {
      self.label = label
      self.cells = cells
      self.content = content
      self.pattern = pattern
      self.depth = depth
    }

    var fields: [Shape.Field] {
      switch content {
      case .values(let shape, _): shape.objects?.records.flatMap(\.fields) ?? []
      case .variant(let record): record.fields
      }
    }

    func addDetail(_ text: String) { cells[2].text += (cells[2].text.isEmpty ? "" : "; ") + text }
  }

  /// The first object's own fields are what was asked for, so up to this many are shown even on a small screen.
  private static let firstFieldLimit: Int = 120
  /// Fewer rows of an object say less than a list of its keys.
  private static let leastPart: Int = 8
  private static let leastFieldsToFold: Int = 3

  private let builder: ShapeBuilder
  private let words: ShapeWords
  private let limits: Limits
  private var rowCount: Int = 1
  private var hasBranched: Bool = false
  private var shownObjects: [Set<String>: (pattern: ShapePlace, shape: Shape)] = [:]
  private(set) var rows: [[Span]] = []
  /// The first place that there was no room to open.
  private(set) var firstFolded: ShapePlace?

  init(_ shape: Shape, at place: ShapePlace, builder: ShapeBuilder, limits: Limits) throws {
    self.builder = builder
    self.limits = limits
    words = ShapeWords(document: builder.document)
    let root = branch(for: shape, label: place.description, key: "", pattern: place, among: shape.count, depth: 0)
    var level = [root]
    while !level.isEmpty {
      for branch in level { try open(branch) }
      level = level.flatMap(\.children)
    }
    addRows(of: root, lead: "", childLead: "")
  }

  private func open(_ branch: Branch) throws {
    try builder.activity.check()
    let keys = branch.fields.prefix(50).map { JSONPath.spelling(ofKey: $0.key) + $0.suffix }.uniqued()
    let summary = "{" + keys.joined(separator: ", ").abridged(to: 100) + "}"
    guard branch.depth < limits.depth else { return keys.isEmpty ? () : branch.addDetail(summary) }
    if let earlier = earlierLike(branch) { return branch.addDetail("like \(earlier)") }
    let children = try children(of: branch)
    guard !children.isEmpty else { return }
    let room = max(limits.rows - rowCount, hasBranched ? 0 : Self.firstFieldLimit)
    if children.count > room {
      firstFolded = firstFolded ?? branch.pattern
      guard room >= Self.leastPart else { return keys.isEmpty ? () : branch.addDetail(summary) }
      branch.hiddenCount = children.count - (room - 1)
    }
    branch.children = children.dropLast(branch.hiddenCount)
    rowCount += min(children.count, room)
    hasBranched = hasBranched || children.count > 1
    if case .values(let shape, _) = branch.content, branch.fields.count >= Self.leastFieldsToFold {
      shownObjects.merge([Set(branch.fields.map(\.key)): (branch.pattern, shape)]) { first, _ in first }
    }
  }

  private func earlierLike(_ branch: Branch) -> ShapePlace? {
    guard limits.foldsRepeats, case .values(let shape, _) = branch.content, shape.elements == nil,
      let earlier = shownObjects[Set(branch.fields.map(\.key))], SharedFields.areAlike([earlier.shape, shape])
    else { return nil }
    return earlier.pattern
  }

  private func children(of parent: Branch) throws -> [Branch] {
    let shape: Shape
    let key: String
    switch parent.content {
    case .variant(let record): return branches(for: record.fields, among: record.count, in: parent)
    case .values(let own, let ownKey): (shape, key) = (own, ownKey)
    }
    let objectCount = shape.nodes(of: .object).count
    let member = { (inner: Shape, label: String) in
      self.branch(
        for: inner, label: label, key: key, pattern: parent.pattern.each, among: inner.count, depth: parent.depth + 1
      )
    }
    var children: [Branch] = []
    switch shape.objects {
    case .record(let record): children = branches(for: record.fields, among: objectCount, in: parent)
    case .map(let keys, _, _, let values): children = [member(values, "<\(keys.rawValue)>")]
    case .variants(let tagKey, let variants):
      let shared = try SharedFields(of: variants.map(\.record), builder: builder)
      children = branches(for: shared.fields, among: objectCount, in: parent)
      children += variants.map { tag, record in
        let label = "\(JSONPath.spelling(ofKey: tagKey)) = \(tag.abridged(to: 40).quoted)"
        return Branch(
          Span(label, .heading),
          cells: [Span("variant", .type), Span(""), Span(ShapeWords.share(record.count, of: objectCount))],
          content: .variant(shared.rest(of: record)), pattern: parent.pattern.filtered(where: tagKey, is: tag),
          depth: parent.depth)
      }
    case nil: break
    }
    if let elements = shape.elements, elements.count > 0 { children.append(member(elements, "[*]")) }
    return children
  }

  private func branches(for fields: [Shape.Field], among objectCount: Int, in parent: Branch) -> [Branch] {
    fields.map { field in
      branch(
        for: field.shape, label: JSONPath.spelling(ofKey: field.key.abridged(to: 60)) + field.suffix, key: field.key,
        pattern: parent.pattern.inside(field), among: field.places(in: objectCount), depth: parent.depth + 1)
    }
  }

  private func branch(for shape: Shape, label: String, key: String, pattern: ShapePlace, among total: Int, depth: Int)
    -> Branch
  {
    let cells = [
      Span(words.types(of: shape), .type), Span(words.presence(of: shape, among: total), .warning),
      Span(words.details(of: shape, key: key).joined(separator: "; ")),
    ]
    return Branch(Span(label, .key), cells: cells, content: .values(shape, key: key), pattern: pattern, depth: depth)
  }

  private func addRows(of branch: Branch, lead: String, childLead: String) {
    rows.append([Span(lead + branch.label.text, branch.label.role)] + branch.cells)
    for child in branch.children {
      let isLast = child === branch.children.last && branch.hiddenCount == 0
      addRows(of: child, lead: childLead + (isLast ? "└─ " : "├─ "), childLead: childLead + (isLast ? "   " : "│  "))
    }
    if branch.hiddenCount > 0 { rows.append([Span("\(childLead)└─ … \(branch.hiddenCount.grouped) more", .faint)]) }
  }
}
