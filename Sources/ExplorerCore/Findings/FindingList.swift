import Foundation

/// Numbers that travel as one run of bytes, since there may be millions.
struct PackedNumbers: Codable, Equatable, Sendable {
  var values: [UInt32] = []

  init(_ values: [UInt32] = []) {
    self.values = values
  }

  init(from decoder: any Decoder) throws {
    let data = try decoder.singleValueContainer().decode(Data.self)
    values = [UInt32](repeating: 0, count: data.count / MemoryLayout<UInt32>.size)
    values.withUnsafeMutableBytes { _ = data.copyBytes(to: $0) }
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(values.withUnsafeBytes { Data($0) })
  }
}

/// The further values that a finding holds for. A wrong model makes millions, so each costs eight bytes.
struct Repeats: Codable, Equatable, Sendable {
  private var indexes: PackedNumbers = PackedNumbers()
  private(set) var ranks: PackedNumbers = PackedNumbers()

  /// For an absent key, the objects that lack it.
  var nodes: LazyMapCollection<[UInt32], Node> { indexes.values.lazy.map(Node.init(index:)) }

  mutating func append(_ node: Node, rank: Int) {
    indexes.values.append(node.index)
    ranks.values.append(UInt32(truncatingIfNeeded: rank))
  }
}

extension [Finding] {
  /// How many there are, with their repeats.
  package var total: Int { reduce(0) { $0 + $1.count } }
}

/// Findings one by one and in order. Each repeat is spelled out when it is asked for.
package struct FindingList: RandomAccessCollection {
  private struct Entry {
    let rank: UInt32
    let finding: UInt32
    /// `Node.absent` for the finding itself.
    let node: Node
  }

  private let findings: [Finding]
  private let templates: [FindingTemplate?]
  private var entries: [Entry] = []

  /// The lists follow one another.
  package init(_ lists: [Finding]..., in document: Document?) {
    findings = lists.flatMap { $0 }
    templates = findings.map { finding in finding.count > 1 ? document.map { FindingTemplate(finding, in: $0) } : nil }
    entries.reserveCapacity(findings.total)
    var position: UInt32 = 0
    for list in lists {
      let start = entries.count
      for finding in list {
        entries.append(Entry(rank: UInt32(truncatingIfNeeded: finding.rank), finding: position, node: .absent))
        for (node, rank) in zip(finding.repeats.nodes, finding.repeats.ranks.values) {
          entries.append(Entry(rank: rank, finding: position, node: node))
        }
        position += 1
      }
      if entries.count - start > list.count { entries[start...].sort { $0.rank < $1.rank } }
    }
  }

  package var startIndex: Int { 0 }
  package var endIndex: Int { entries.count }

  package subscript(position: Int) -> Finding {
    let entry = entries[position]
    let index = Int(entry.finding)
    var finding = entry.node == .absent ? findings[index] : templates[index]?.finding(at: entry.node) ?? findings[index]
    finding.rank = Int(entry.rank)
    finding.repeats = Repeats()
    return finding
  }

  func rank(at position: Int) -> Int { Int(entries[position].rank) }
}

/// Makes the finding that another value with the same cause would have had.
struct FindingTemplate {
  private var finding: Finding
  private let document: Document
  private let absentSteps: [JSONPath.Step]
  /// The message around its mention of the value, and whether that is a description or only the text.
  private var message: (before: String, isDescribed: Bool, after: String)?

  init(_ original: Finding, in document: Document) {
    self.document = document
    finding = original
    finding.repeats = Repeats()
    finding.advice.notes.removeAll { $0.contains(" at $") }
    let present = document.existingPrefix(of: original.path)
    absentSteps = Array(original.path.steps.dropFirst(present.steps.count))
    guard absentSteps.isEmpty, let node = document.node(at: present) else { return }
    let text = " " + original.advice.message
    for (mention, isDescribed) in [(document.describe(node), true), (document.preview(node), false)]
    where message == nil {
      guard let range = text.range(of: " " + mention) else { continue }
      message = (String((text[..<range.lowerBound] + " ").dropFirst()), isDescribed, String(text[range.upperBound...]))
    }
  }

  func finding(at node: Node) -> Finding {
    var moved = finding
    let offset = document.offset(of: node)
    moved.path = JSONPath(steps: document.path(to: node).steps + absentSteps)
    moved.bytes = absentSteps.isEmpty ? document.span(of: node) : offset..<offset + 1
    moved.position = document.source.position(at: offset)
    if let message {
      moved.advice.message =
        message.before + (message.isDescribed ? document.describe(node) : document.preview(node)) + message.after
    }
    return moved
  }
}
