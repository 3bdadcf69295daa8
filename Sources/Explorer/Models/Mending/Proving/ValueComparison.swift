import ExplorerCore
import ExplorerDocuments
import ExplorerSyntax
import Foundation

struct ValueChangeReport: CustomStringConvertible {
  /// By the names of properties.
  let path: JSONPath
  let before: String
  let after: String

  var description: String { "\(path) was \(before), and becomes \(after)" }
}

/// Compares what a sample decoded to before and after a patch. A value is the same if only its type has changed.
struct ValueComparison {
  /// The values that a finding allows to change. A model may lay them out in its own way, so a property's name and the
  /// indexes above it stand for the place.
  struct Excuse {
    /// Nil for any property.
    private let property: String?
    private let indexes: [JSONPath.Step]
    private let isForEveryDate: Bool

    init(_ finding: Finding, in input: DecodeRequest.Input, keepsPlace: Bool) {
      let name = finding.property?.lastName
      let losesMore = finding.code == .swallowedError || finding.code == .skippedElement
      property = losesMore || name?.first?.isUppercase == true ? nil : name
      let isPlaced = keepsPlace && finding.count == 1 && input.selection == nil && finding.code != .skippedElement
      indexes = isPlaced ? finding.path.steps.dropFirst(input.level.path.steps.count).filter { $0.key == nil } : []
      isForEveryDate = finding.code == .datePattern
    }

    func covers(_ path: JSONPath, isDate: Bool) -> Bool {
      guard !isForEveryDate else { return isDate }
      let own = path.steps.filter { $0.key == nil }
      let hasProperty = property.map { name in
        path.steps.contains { $0.key.map { KeyName($0) == KeyName(name) } == true }
      }
      return hasProperty != false && (own.starts(with: indexes) || indexes.starts(with: own))
    }
  }

  private let before: Document
  private let after: Document
  /// Whether `before` lacks the elements that failed, and the values that the faults kept it from reading.
  var isPartial: Bool = false
  var excuses: [Excuse] = []
  /// If set, no other change counts.
  var concerns: [Excuse]?
  var ignoredPatterns: Set<PathPattern> = []
  /// The cases of the new enums that hold a value in either of two forms.
  private var choices: Set<String> = []

  init?(_ before: DecodeOutcome, _ after: DecodeOutcome, in draft: Draft) {
    self.init(before: before.value?.json, after: after.value?.json)
    choices = draft.choiceCases
  }

  init?(before: String?, after: String?) {
    guard let old = before.flatMap({ Document(json: $0) }),
      let new = after.flatMap({ Document(json: $0) })
    else {
      return nil
    }
    self.before = old
    self.after = new
  }

  /// Lets the values change that some findings have pointed at, as far as those have been mended.
  mutating func excuse(_ findings: [Finding], unlessStillIn outcome: DecodeOutcome, of input: DecodeRequest.Input) {
    let standing = Set(outcome.warnings.map { Pair($0.path, $0.code) })
    // A fault is in an element that was dropped, and is an excuse for others only if it is about all of them.
    let pointing = findings.filter {
      ($0.kind == nil || $0.code == .datePattern || $0.code == .tuple) && !standing.contains(Pair($0.path, $0.code))
        // The nil of an absent key is a value that the app has been given.
        && $0.code != .defaultIgnored
    }
    excuses = pointing.map { Excuse($0, in: input, keepsPlace: !isPartial) }
  }

  /// Passes over the values that differ from run to run, such as `UUID()`. `decodeAgain` repeats the first decode.
  func firstSteadyChange(in store: ModelStore, decodeAgain: () throws -> DecodeOutcome) throws -> ValueChangeReport? {
    guard firstChange() != nil else { return nil }
    store.jobs.stopWorker()
    var steady = self
    if let again = try decodeAgain().value?.json.flatMap({ Document(json: $0) }) {
      var comparison = Comparison(before: before, after: again)
      comparison.compare(before.root, again.root)
      steady.ignoredPatterns = Set(comparison.changes.map(\.pattern))
    }
    return steady.firstChange()
  }

  func firstChange() -> ValueChangeReport? {
    firstChange(before.root, after.root).map { old, new in
      ValueChangeReport(
        path: before.path(to: old), before: before.preview(old), after: new.map { after.preview($0) } ?? "nothing")
    }
  }

  private func firstChange(_ old: Node, _ new: Node?) -> (Node, Node?)? {
    guard let new else { return unlessExcused(old, nil) }
    if let key = after.keys(of: new, limit: 2).only, choices.contains(key), before.value(forKey: key, in: old) == nil {
      return firstChange(old, after.value(forKey: key, in: new))
    }
    switch (before.kind(of: old), after.kind(of: new)) {
    case (.object, .object):
      for member in before.members(of: old) {
        if let change = firstChange(member.value, after.value(forKey: before.text(at: member.key), in: new)) {
          return change
        }
      }
      return nil
    case (.array, .array): return firstChangeOfElements(old, new)
    case (.null, _) where isPartial: return nil
    case (_, .array) where after.count(of: new) == 1: return firstChange(old, after.firstChild(of: new))
    default: return isSameScalar(old, new) ? nil : unlessExcused(old, new)
    }
  }

  private func firstChangeOfElements(_ old: Node, _ new: Node) -> (Node, Node?)? {
    var spare = after.count(of: new) - before.count(of: old)
    guard spare == 0 || (spare > 0 && isPartial) else { return unlessExcused(old, new) }
    var others = after.children(of: new)
    for element in before.children(of: old) {
      // One that matches none is taken for an element that used to be dropped.
      while let change = firstChange(element, others.next()) {
        guard spare > 0 else { return change }
        spare -= 1
      }
    }
    return nil
  }

  private func isSameScalar(_ old: Node, _ new: Node) -> Bool {
    guard !before.isContainer(old), !after.isContainer(new) else { return false }
    if Comparison(before: before, after: after).isSameScalar(old, new) { return true }
    guard !before.isNull(old), !after.isNull(new) else { return false }
    let one = before.string(at: old) ?? before.source.buffer.text(before.span(of: old))
    let other = after.string(at: new) ?? after.source.buffer.text(after.span(of: new))
    let isNumberAsText = before.kind(of: old) == .number && after.kind(of: new) == .string
    return one == other || (isNumberAsText && NumberLiteral.areEqual(one, other))
      || (UUID(uuidString: one).map { $0 == UUID(uuidString: other) } ?? false)
  }

  private func unlessExcused(_ old: Node, _ new: Node?) -> (Node, Node?)? {
    guard !excuses.isEmpty || !ignoredPatterns.isEmpty || concerns != nil else { return (old, new) }
    let path = before.path(to: old)
    let isDate = new.flatMap(after.string(at:))?.wholeMatch(of: #/-?\d+-\d\d-\d\dT[\d:.]+Z/#) != nil
    let isExcused = ignoredPatterns.contains(path.pattern) || excuses.contains { $0.covers(path, isDate: isDate) }
    return isExcused || concerns?.contains { $0.covers(path, isDate: isDate) } == false ? nil : (old, new)
  }
}
