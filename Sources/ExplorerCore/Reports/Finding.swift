/// The `DecodingError` case behind a fault, or one of the three ways to fail without one.
enum FaultKind: String, Codable, CaseIterable, Sendable {
  case typeMismatch, valueNotFound, keyNotFound, dataCorrupted, thrown, hang, crash

  init(_ error: any Error) {
    switch error as? DecodingError {
    case .typeMismatch: self = .typeMismatch
    case .valueNotFound: self = .valueNotFound
    case .keyNotFound: self = .keyNotFound
    case .some: self = .dataCorrupted
    case nil: self = error is InvalidJSON ? .dataCorrupted : (error as? Trap)?.kind ?? .thrown
    }
  }
}

/// A line in one of the user's Swift files.
struct SourceLocation: Codable, Hashable, Sendable, CustomStringConvertible {
  var file: String
  var line: Int

  var description: String { "\(file):\(line)" }
}

/// A cause, and how to mend it.
struct Advice: Codable, Equatable, Sendable {
  var code: Code
  var message: String
  var hint: String
  /// The Swift to write.
  var swift: String?
  /// Further facts, a line each.
  var notes: [String] = []
}

/// A fault or, when it has no `kind`, a warning: what is wrong, and exactly where.
struct Finding: Codable, Equatable, Sendable {
  var kind: FaultKind?
  var advice: Advice
  /// For a missing key, the place that it would have.
  var path: JSONPath
  /// The path with `[*]` for array indexes and dictionary keys. Repeats of one fault share it.
  var pattern: String
  /// The bytes to underline.
  var bytes: Range<Int>
  var position: TextPosition
  /// The model's property, as `Comment.id`, and where it is declared.
  var property: String?
  var model: SourceLocation?

  var code: Code { advice.code }

  init(_ kind: FaultKind?, _ advice: Advice, path: JSONPath, bytes: Range<Int>, in source: SourceText) {
    self.kind = kind
    self.advice = advice
    self.path = path
    self.bytes = bytes
    pattern = path.pattern
    position = source.position(at: bytes.lowerBound)
  }

  init(_ kind: FaultKind?, _ advice: Advice, at node: Node, in document: Document) {
    self.init(kind, advice, path: document.path(to: node), bytes: document.span(of: node), in: document.source)
  }

  init(_ text: UnreadableText) {
    let advice = Advice(code: text.code, message: text.message, hint: text.hint)
    self.init(.dataCorrupted, advice, path: text.path, bytes: text.bytes, in: text.source)
  }
}

/// Findings with one cause at one path pattern, in order of first appearance.
struct FindingGroup {
  /// The position of the first in the whole list, from 1.
  let number: Int
  let first: Finding
  var count: Int = 1

  static func groups(of findings: [Finding]) -> [FindingGroup] {
    var groups: [FindingGroup] = []
    var positions: [[String]: Int] = [:]
    for (index, finding) in findings.enumerated() {
      let key = [
        finding.pattern, finding.code.rawValue, finding.kind?.rawValue ?? "", finding.property ?? "",
        finding.advice.hint, finding.advice.swift ?? "",
      ]
      if let position = positions[key] {
        groups[position].count += 1
      } else {
        positions[key] = groups.count
        groups.append(FindingGroup(number: index + 1, first: finding))
      }
    }
    return groups
  }

  /// Makes one group of neighbours that differ only in which key the same objects lack.
  static func joiningMissingKeys(_ groups: [FindingGroup]) -> [FindingGroup] {
    var runs: [[FindingGroup]] = []
    for group in groups {
      let (finding, last) = (group.first, runs.last?.first)
      let continuesRun =
        finding.kind == .keyNotFound && last?.first.bytes == finding.bytes && last?.count == group.count
        && last?.first.advice.hint == finding.advice.hint && last?.first.advice.swift == finding.advice.swift
        && finding.advice.message.hasSuffix(finding.path.steps.last?.key?.quoted ?? "")
      if continuesRun { runs[runs.count - 1].append(group) } else { runs.append([group]) }
    }
    return runs.map { run in
      guard run.count > 1 else { return run[0] }
      var finding = run[0].first
      finding.advice.message =
        "missing keys " + run.compactMap { $0.first.path.steps.last?.key?.quoted }.listed(limit: 8)
      finding.pattern = String(finding.pattern.dropLast(finding.path.steps.last?.description.count ?? 0))
      finding.path = finding.path.parent
      finding.property = finding.property.map { $0.split(separator: ".").dropLast().joined(separator: ".") }
      return FindingGroup(number: run[0].number, first: finding, count: run[0].count)
    }
  }
}
