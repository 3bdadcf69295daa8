import ExplorerCore
import ExplorerDocuments

/// A probe that has run to its end.
struct Attempt {
  /// A value that has been left out, because its type has none.
  struct Omission {
    let place: Probe.Place
    let form: Schema.FormID
  }

  /// An enum's case, with the labels that lead to it from the value.
  struct PlacedCase: Hashable {
    var place: [String] = []
    let name: String
  }

  /// So many properties of a value, and elements of an array, are looked at.
  private static let surveyedCount: Int = 200

  let probe: Probe
  let result: Result<Any, any Error>
  let omissions: [Omission]
  let calls: Set<String>
  /// The cases of the enums at the top of the value.
  private(set) var cases: Set<PlacedCase> = []
  /// How many of the value's properties are neither nil nor empty.
  private(set) var fullness: Int = 0
  private(set) var hasEmptyProperty: Bool = false

  init(_ probe: Probe, result: Result<Any, any Error>, omissions: [Omission]) {
    self.probe = probe
    self.result = result
    self.omissions = omissions
    calls = Set(probe.calls)
    if let value { survey(value, at: [], depth: 0) }
  }

  var script: Probe.Script { probe.script }
  var value: Any? { try? result.get() }
  var error: (any Error)? { if case .failure(let error) = result { error } else { nil } }
  var hasTrapped: Bool { (error as? Trap).map { $0.hole == nil } ?? false }
  var ownCase: String? { cases.first(where: \.place.isEmpty)?.name }

  private mutating func survey(_ value: Any, at place: [String], depth: Int) {
    let mirror = Mirror(reflecting: value)
    let children = sequence(first: mirror, next: \.superclassMirror).flatMap { $0.children.prefix(Self.surveyedCount) }
    if mirror.displayStyle == .optional {
      hasEmptyProperty = hasEmptyProperty || children.isEmpty
      for child in children { survey(child.value, at: place + ["?"], depth: depth) }
      return
    }
    let isCollection = [.collection, .set, .dictionary].contains(mirror.displayStyle)
    if !isCollection || !children.isEmpty, value as? String != "" { fullness += 1 }
    if mirror.displayStyle == .enum, let name = EnumCases.name(ofAny: value) {
      cases.insert(PlacedCase(place: place, name: name))
    }
    guard depth == 0, mirror.displayStyle != .enum else { return }
    for child in children { survey(child.value, at: place + [child.label ?? ""], depth: 1) }
  }

  /// What tells one failure from another, without the values that it may quote.
  var complaint: String {
    guard let error else { return "" }
    let given = probe.points.compactMap { point -> String? in
      guard case .filled(let answer, _) = point.place.content, case .scalar = answer.source else { return nil }
      return String(describing: answer.value)
    }
    let found = FoundationError(error)
    let words = given.sorted { $0.count > $1.count }.reduce(found.description) {
      $1.isEmpty ? $0 : $0.replacing($1, with: "")
    }
    return "\(found.kind) \(found.codingPath) " + words.filter(\.isLetter)
  }
}
