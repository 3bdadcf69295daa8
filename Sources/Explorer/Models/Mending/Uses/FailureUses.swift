import ExplorerCore
import ExplorerSyntax

/// Finds the code that may count on a changed type to fail, with a document that no proof has been able to try.
struct FailureUses {
  let directory: ModelDirectory

  func all(for proposals: [Proposal]) throws -> [AffectedUse] {
    try proposals.flatMap { proposal -> [AffectedUse] in
      guard let type = proposal.owner(in: directory) else { return [] }
      let reach = TypeReach(of: type, in: directory)
      let named = try reach.members(ofFilesWith: type.name.lastName).flatMap { member in
        try member.declaration.tokens.tokens(named: type.name.lastName).compactMap { token in
          try cause(at: token, in: member, by: proposal).map {
            AffectedUse(at: token, in: try member.place.file.parsed(), because: $0)
          }
        }
      }
      guard case .addCases(let addition) = proposal.remedy else { return named }
      return try named + lookUps(in: reach, gaining: addition)
    }.uniqued(by: \.location)
  }

  /// Where code makes the enum from a raw value, if a test has one that is new.
  private func lookUps(in reach: TypeReach, gaining addition: CaseAddition) throws -> [AffectedUse] {
    let name = reach.type.name.lastName
    return try reach.members(ofFilesWith: name).compactMap { member in
      let place = member.place
      let tests = place.module.hasTests(in: place.file) ? [place.file] : directory.project.testFiles
      guard let token = try lookUp(in: member, of: reach),
        let text = try value(of: addition, in: tests, reaching: member.declaration)
      else { return nil }
      return AffectedUse(
        at: token, in: try member.place.file.parsed(),
        because: "a test may give it \(text), for which \(name) had no case")
    }
  }

  /// As in `Kind(rawValue: text)`, `map(Kind.init)` and `.init(rawValue: text)`.
  private func lookUp(in member: TypeReach.Member, of reach: TypeReach) throws -> Token? {
    let code = member.declaration.tokens
    // What its own `init(from:)` reads has been tried.
    let isOwn = try reach.isInside(member) && !member.declaration.isDecodingInitializer
    let mayBeMeant = isOwn || code.words.contains(where: reach.ownNames.contains)
    return code.first { token in
      let takesRawValue = token.call?.labels == ["rawValue"]
      if reach.ownNames.contains(token.name) {
        return takesRawValue || token.dottedParts.dropFirst().first?.keyword == .initializer
      }
      let isUnnamed =
        token.keyword == .selfType || (token.keyword == .initializer && token.qualifier?.isCapitalized != true)
      return takesRawValue && isUnnamed && mayBeMeant
    }
  }

  private func cause(at token: Token, in member: TypeReach.Member, by proposal: Proposal) throws -> String? {
    let (place, code, name) = (member.place, member.declaration.tokens, token.name)
    let isTest = place.module.hasTests(in: place.file)
    guard let read = Self.read(naming: token) else { return nil }
    let takesAnyValue = if case .addCases(let addition) = proposal.remedy { addition.takesAnyValue } else { false }
    guard isTest else {
      let isSwallowed = read.tryKind == .optional || (member.declaration.isDecodingInitializer && code.has(.catch))
      return takesAnyValue && isSwallowed ? "it does something else when \(name) fails, which that no longer does" : nil
    }
    if proposal.narrows, code.mentions(CoderKind.propertyListDecoder.className) {
      return "a test's property list may have the declared form of \(proposal.subject)"
    }
    guard takesAnyValue || TestFile.mayChangeDocument(code),
      FailureExpectations(file: try place.file.parsed(), helpers: []).expectsError(code)
    else { return nil }
    return "a test expects \(name) to fail on a document that could not be tried"
  }

  /// A new raw value that a test has too, if only as a part of a path. Any test may have a number, so there it must name the declaration as well.
  private func value(of addition: CaseAddition, in tests: [SourceFile], reaching declaration: Declaration) throws
    -> String?
  {
    try addition.newRawValues.first { text in
      let value = Snippet(text).literal?.text
      return try tests.filter { test in
        [value ?? text, value?.uppercased(), value?.capitalized].contains { $0.map(test.mayContain) == true }
      }.contains { test in
        let code = try test.parsed().tokens
        guard let value else { return code.mentions(text) && code.mentions(declaration.name) }
        return code.literals.contains { $0.token.text == text || Self.isPart(value, of: $0.token.text) }
      }
    }
  }

  private static func isPart(_ value: String, of literal: String) -> Bool {
    literal.split { "\"/?&=:,;#. ".contains($0) }.contains { $0.lowercased() == value.lowercased() }
  }

  /// The call that is given a type, as in `decode([Kind].self, …)`, or its own `init(from:)`.
  private static func read(naming token: Token) -> FunctionCall? {
    if let own = token.call, own.labels == ["from"] { return own }
    return token.enclosingCall.flatMap { call in
      call.arguments.contains { $0.value.metatype != nil && $0.value.contains(token) } ? call : nil
    }
  }
}
