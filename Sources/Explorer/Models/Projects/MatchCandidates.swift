import ExplorerCore

/// The user's types that are worth compiling for `match`: in a large project, those that declare the value's keys.
struct MatchCandidates {
  /// The identifier of each type, by the name that it is listed under.
  private(set) var identifiers: [String: TypeID] = [:]
  private(set) var remarks: [String] = []

  /// Up to this many types are all tried.
  private static let fewTypes: Int = 40
  private static let candidateLimit: Int = 12

  init(_ directory: ModelDirectory, at node: Node, in document: Document) throws {
    let all = directory.decodable
    guard all.count > Self.fewTypes else {
      identifiers = Dictionary(all.map { ($0.spelling, $0.type.identifier) }) { first, _ in first }
      return
    }
    let declared = all.compactMap { spelling, type -> (spelling: String, type: DeclaredType, keys: Set<KeyName>)? in
      guard type.module.role != .test, let facts = try? directory.facts(of: type) else { return nil }
      let keys = facts.keyCases.isEmpty ? facts.properties.map(\.name) : Array(facts.keyCases.keys)
      return (spelling, type, Set((keys + facts.enumCases + (facts.initializer?.literals ?? [])).map { KeyName($0) }))
    }
    let best = { (keys: Set<KeyName>, limit: Int, isGeneric: Bool) in
      let scored = declared.filter { $0.type.entry.genericParameters.isEmpty != isGeneric }.map { candidate in
        (candidate, Double(candidate.keys.intersection(keys).count) / Double(max(1, candidate.keys.union(keys).count)))
      }
      return scored.filter { $1 > 0 }.sorted { ($1.1, $0.0.spelling) < ($0.1, $1.0.spelling) }.prefix(limit).map(\.0)
    }
    let own = Self.keys(of: node, in: document)
    var chosen = best(own, Self.candidateLimit, false)
    let envelopes = best(own, 2, true)
    // A generic envelope, or a dictionary, needs a type for what it holds.
    if !envelopes.isEmpty || chosen.isEmpty {
      let inner = document.isContainer(node) ? document.children(of: node).prefix(20).filter(document.isContainer) : []
      chosen +=
        envelopes + inner.flatMap { best(Self.keys(of: $0, in: document), 3, false) }.prefix(Self.candidateLimit)
    }
    identifiers = Dictionary(chosen.map { ($0.spelling, $0.type.identifier) }) { first, _ in first }
    remarks = [
      "tried the \(identifiers.count) of your \(all.count.grouped) types whose declared keys are most like the value's"
    ]
  }

  /// The keys of an object or of an array's first objects, or a string's own text for an enum.
  private static func keys(of node: Node, in document: Document) -> Set<KeyName> {
    let values = document.kind(of: node) == .array ? Array(document.children(of: node).prefix(20)) : [node]
    let names = values.flatMap { value in
      document.kind(of: value) == .object
        ? document.keys(of: value, limit: 500) : document.string(at: value).map { [$0] } ?? []
    }
    return Set(names.map { KeyName($0) })
  }
}
