/// What follows `#if` or `#elseif`.
package indirect enum Condition: Sendable {
  /// A flag such as `DEBUG`, or a test such as `os(iOS)`.
  package struct Atom: Hashable, Sendable {
    package let name: String
    /// Nil for a flag.
    package let argument: String?

    package var text: String { name + (argument.map { "(\($0))" } ?? "") }
  }

  case atom(Atom)
  case not(Condition)
  case any([Condition])
  case all([Condition])

  /// Far more than any real condition has, and it bounds the recursion.
  static let tokenLimit: Int = 400

  init?(_ code: Snippet) {
    switch (code.compound, code.links.map(\.kind).only) {
    case (.infix(let sign, let operands), _) where sign == .or || sign == .and:
      let parts = operands.compactMap(Condition.init)
      guard parts.count == operands.count else { return nil }
      self = sign == .or ? .any(parts) : .all(parts)
    case (.not(let operand), _):
      guard let inner = Condition(operand) else { return nil }
      self = .not(inner)
    case (_, .parenthesized(let inner)): self.init(inner)
    case (_, .name(let name, let call)): self = .atom(Atom(name: name.text, argument: call?.argumentList?.text))
    default: return nil
    }
  }

  package var atoms: [Atom] {
    switch self {
    case .atom(let atom): [atom]
    case .not(let inner): inner.atoms
    case .any(let parts), .all(let parts): parts.flatMap(\.atoms)
    }
  }

  /// Nil if it depends on an atom that the judge cannot decide.
  package func value(_ judge: (Atom) -> Bool?) -> Bool? {
    switch self {
    case .atom(let atom): judge(atom)
    case .not(let inner): inner.value(judge).map(!)
    case .any(let parts): Self.join(parts.map { $0.value(judge) }, decidedBy: true)
    case .all(let parts): Self.join(parts.map { $0.value(judge) }, decidedBy: false)
    }
  }

  private static func join(_ values: [Bool?], decidedBy deciding: Bool) -> Bool? {
    values.contains(deciding) ? deciding : values.contains(nil) ? nil : !deciding
  }

  package func text(spelling spell: (Atom) -> String) -> String {
    switch self {
    case .atom(let atom): spell(atom)
    case .not(let inner): "!(\(inner.text(spelling: spell)))"
    case .any(let parts): "(\(parts.map { $0.text(spelling: spell) }.joined(separator: " || ")))"
    case .all(let parts): "(\(parts.map { $0.text(spelling: spell) }.joined(separator: " && ")))"
    }
  }
}
