import ExplorerCore
import ExplorerSyntax

/// Finds the code that looks for certain texts in a property which a patch fills from a Boolean or a number.
/// It compiles as before, but `active == "1"` is false for `true`.
struct ConvertedTextUses {
  private static let numberForms: Set<ValueForm> = [.integerAsText, .decimalAsText]

  let directory: ModelDirectory

  func all(for proposals: [Proposal]) throws -> [AffectedUse] {
    try proposals.flatMap { proposal -> [AffectedUse] in
      let forms = Set(proposal.reading?.changes.flatMap(\.forms) ?? [])
      guard forms.contains(.boolAsText) || !forms.isDisjoint(with: Self.numberForms), let target = proposal.target,
        let type = proposal.owner(in: directory)
      else { return [] }
      let reach = TypeReach(of: type, in: directory)
      let members = try reach.members(ofFilesWith: target.name).filter { !$0.place.module.hasTests(in: $0.place.file) }
      let keyCase = try target.read(in: directory.facts(of: type))?.keyCase
      let expecting = members.compactMap { member in
        let names = [target.name, member.declaration.isDecodingInitializer ? keyCase : nil].compactMap { $0 }
        return Self.expectation(of: names, in: member.declaration.tokens, unmetBy: forms).map { (member, $0) }
      }
      guard !expecting.isEmpty else { return [] }
      let ways = try reach.waysToValues(alsoAmong: members)
      let source = forms.contains(.boolAsText) ? "\"true\" or \"false\"" : "a number"
      return try expecting.filter { member, _ in
        try reach.isInside(member) || member.declaration.tokens.allWords.contains(where: ways.contains)
      }.map { member, token in
        AffectedUse(
          at: token, in: try member.place.file.parsed(), because: "it may not expect \(source) in \(proposal.subject)")
      }
    }
  }

  /// The first place at which some code wants a text that the forms do not give.
  private static func expectation(of names: [String], in code: Snippet, unmetBy forms: Set<ValueForm>) -> Token? {
    let copies = code.assignments.filter { names.contains(where: $0.value.mentions) }.compactMap(\.name?.name)
    let isMeant = { (value: Snippet) in (names + copies).contains(where: value.mentions) }
    let comparisons = code.textComparisons.filter { isMeant($0.subject) && !$0.text.isEmpty }
    guard forms.contains(.boolAsText) else { return comparisons.first { !isPlainNumber($0.text) }?.subject.start }
    let parsing = code.calls.filter { $0.labels == ["rawValue"] || ["Int", "Double"].contains($0.name) }
    return comparisons.first { Bool($0.text) == nil }?.subject.start
      ?? parsing.first { $0.argumentList.map(isMeant) == true }?.nameToken
  }

  /// `7` is, and `007` is not.
  private static func isPlainNumber(_ text: String) -> Bool {
    Int(text).map(String.init) == text || Double(text)?.description == text
  }
}
