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
      let expecting = try members.compactMap { member in
        let own = member.declaration
        let names = [target.name, own.isDecodingInitializer ? keyCase : nil].compactMap { $0 }
        let token =
          try forms.contains(.boolAsText)
          ? Self.use(of: target.name, in: own, isInside: reach.isInside(member))
          : Self.comparison(of: names, in: own.tokens)
        return token.map { (member, $0) }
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

  /// Hardly any code that was written for text expects "true", so every use counts that is not seen to.
  private static func use(of name: String, in member: Declaration, isInside: Bool) -> Token? {
    let code = member.tokens
    let harmless = code.textComparisons.filter { $0.text.isEmpty || Bool($0.text) != nil }.map(\.subject)
    return code.tokens(named: name).first { token in
      guard !token.isDeclared, !token.precedesColon || token.isMember, !harmless.contains(where: { $0.contains(token) })
      else { return false }
      let isOwn = token.isOwnMember || !token.isMember
      guard isOwn else { return token.receiver?.isEmpty == false || token.qualifier?.text == "\\" }
      return isInside && ![.initializer, .case].contains(member.keyword) && !member.isEncodingFunction
    }
  }

  /// The first one with a text that no number gives.
  private static func comparison(of names: [String], in code: Snippet) -> Token? {
    let copies = code.assignments.filter { names.contains(where: $0.value.mentions) }.compactMap(\.name?.name)
    return code.textComparisons.first { comparison in
      (names + copies).contains(where: comparison.subject.mentions) && !comparison.text.isEmpty
        && !isPlainNumber(comparison.text)
    }?.subject.start
  }

  /// `7` and `7.5` are, and `007` and `7.0` are not.
  private static func isPlainNumber(_ text: String) -> Bool {
    Int(text).map(String.init) == text || (Double(text)?.description == text && !text.hasSuffix(".0"))
  }
}
