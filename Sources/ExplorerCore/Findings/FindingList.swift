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
  private let document: Document?
  private let absentSteps: [ArraySlice<JSONPath.Step>]
  private var entries: [Entry] = []

  /// The lists follow one another.
  package init(_ lists: [Finding]..., in document: Document?) {
    findings = lists.flatMap { $0 }
    self.document = document
    absentSteps = findings.map { finding in
      document.flatMap { finding.count > 1 ? finding.absentSteps(in: $0) : nil } ?? []
    }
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
    var finding = findings[index]
    if entry.node != .absent, let document {
      finding = finding.repeated(at: entry.node, absentSteps: absentSteps[index], in: document)
    }
    finding.rank = Int(entry.rank)
    finding.repeats = Repeats()
    return finding
  }

  func rank(at position: Int) -> Int { Int(entries[position].rank) }
}
