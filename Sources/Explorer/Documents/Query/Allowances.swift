import ExplorerCore

/// The warnings, unread keys and changes between revisions that a script has accepted.
package struct Allowances {
  package struct Allowance {
    /// Nil for keys that nothing reads.
    let code: Code?
    let path: PathQuery?
    /// Set for one that `compat` takes, with the property or the type that it is about, if any.
    fileprivate var change: Pair<String, String?>?
    /// As it was typed.
    package let text: String
    package fileprivate(set) var hasMatched: Bool = false

    package init(code: Code?, path: PathQuery?, text: String) {
      self.code = code
      self.path = path
      self.text = text
    }

    package init(effect: String, at name: String?, text: String) {
      self.init(code: nil, path: nil, text: text)
      change = Pair(effect, name)
    }

    fileprivate func accepts(_ explanation: Explanation) -> Bool {
      code != nil && (code == explanation.code || code == explanation.formerCode)
    }
  }

  package private(set) var all: [Allowance] = []

  package init() {}

  package var isEmpty: Bool { all.isEmpty }

  package mutating func add(_ allowance: Allowance) {
    if !all.contains(where: { $0.code == allowance.code && $0.path == allowance.path && $0.change == allowance.change })
    {
      all.append(allowance)
    }
  }

  package mutating func filtering(_ outcome: DecodeOutcome, in document: Document?) -> DecodeOutcome {
    guard !isEmpty else { return outcome }
    var left = outcome
    let matchers = all.map { allowance in allowance.path.map { PlaceMatcher($0, in: document) } }
    let covering = { (pattern: PathPattern) -> (Int) -> Bool in { matchers[$0]?.covers(pattern) != false } }
    left.unread = outcome.unread.filter { keys in
      !accept(by: { $0.code == nil && $0.change == nil }, where: covering(keys.pattern))
    }
    left.warnings = outcome.warnings.flatMap { warning -> [Finding] in
      let isWanted = { (allowance: Allowance) in allowance.accepts(warning.explanation) }
      guard all.contains(where: isWanted) else { return [warning] }
      guard !accept(by: isWanted, where: covering(warning.pattern)) else { return [] }
      // An allowance may name some elements, among the repeats of a warning.
      return FindingList([warning], in: document).filter { finding in
        !accept(by: isWanted) { matchers[$0]?.leads(to: finding.path) != false }
      }
    }
    return left
  }

  /// Whether a change between revisions is allowed. `names` are those of its property and of the type that was compared.
  package mutating func accepts(_ effect: String, at names: [String]) -> Bool {
    let isMeant = { (allowance: Allowance) in
      guard let change = allowance.change, change.first == effect else { return false }
      return change.second.map { wanted in names.contains { ".\($0).".contains(".\(wanted).") } } ?? true
    }
    return accept(by: isMeant) { _ in true }
  }

  private mutating func accept(by isWanted: (Allowance) -> Bool, where reaches: (_ position: Int) -> Bool) -> Bool {
    let accepting = all.indices.filter { isWanted(all[$0]) && reaches($0) }
    for index in accepting { all[index].hasMatched = true }
    return !accepting.isEmpty
  }
}
