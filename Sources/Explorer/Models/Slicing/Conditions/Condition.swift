import ExplorerCore

/// What follows `#if` or `#elseif`.
indirect enum Condition: Sendable {
  /// A flag such as `DEBUG`, or a test such as `os(iOS)`.
  struct Atom: Hashable {
    let name: String
    /// Nil for a flag.
    let argument: String?

    var text: String { name + (argument.map { "(\($0))" } ?? "") }
  }

  case atom(Atom)
  case not(Condition)
  case any([Condition])
  case all([Condition])

  static let always: Condition = .all([])
  /// Far more than any real condition has, and it bounds the recursion.
  private static let tokenLimit: Int = 400

  /// Nil if it cannot be read. The compiler then says why.
  init?(directive: String) {
    let tokens = TokenList(String(directive.dropFirst().drop(while: \.isLetter)))
    guard tokens.count <= Self.tokenLimit else { return nil }
    self.init(tokens.indices, of: tokens)
  }

  private init?(_ range: Range<Int>, of tokens: TokenList) {
    for (symbol, join) in [("|", Condition.any), ("&", Condition.all)] {
      let parts = tokens.split(range, at: symbol)
      guard parts.count > 1 else { continue }
      let conditions = parts.compactMap { Condition($0, of: tokens) }
      guard conditions.count == parts.count else { return nil }
      self = join(conditions)
      return
    }
    guard let first = range.first else { return nil }
    if tokens.text(first) == "!", let inner = Condition(range.dropFirst(), of: tokens) {
      self = .not(inner)
    } else if tokens.text(first) == "(", tokens.after(first) == range.upperBound {
      self.init(tokens.inside(first), of: tokens)
    } else if tokens.isWord(first), range.count == 1 {
      self = .atom(Atom(name: tokens.text(first), argument: nil))
    } else if tokens.text(first + 1) == "(", tokens.after(first + 1) == range.upperBound {
      self = .atom(Atom(name: tokens.text(first), argument: tokens.source(tokens.inside(first + 1))))
    } else {
      return nil
    }
  }

  var atoms: [Atom] {
    switch self {
    case .atom(let atom): [atom]
    case .not(let inner): inner.atoms
    case .any(let parts), .all(let parts): parts.flatMap(\.atoms)
    }
  }

  func holds(_ judge: (Atom) -> Bool) -> Bool {
    switch self {
    case .atom(let atom): judge(atom)
    case .not(let inner): !inner.holds(judge)
    case .any(let parts): parts.contains { $0.holds(judge) }
    case .all(let parts): parts.allSatisfy { $0.holds(judge) }
    }
  }

  func text(spelling spell: (Atom) -> String) -> String {
    switch self {
    case .atom(let atom): spell(atom)
    case .not(let inner): "!(\(inner.text(spelling: spell)))"
    case .any(let parts): "(\(parts.map { $0.text(spelling: spell) }.joined(separator: " || ")))"
    case .all(let parts): "(\(parts.map { $0.text(spelling: spell) }.joined(separator: " && ")))"
    }
  }
}
