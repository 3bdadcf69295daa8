import ExplorerCore
import ExplorerSyntax

/// Finds the code that may count on a changed type to fail, with a document that no proof has been able to try.
struct FailureUses {
  let directory: ModelDirectory

  func all(for proposals: [Proposal]) throws -> [AffectedUse] {
    try proposals.flatMap { proposal -> [AffectedUse] in
      guard let type = proposal.owner(in: directory) else { return [] }
      let reach = TypeReach(of: type, in: directory)
      return try reach.members(ofFilesWith: type.name.lastName).flatMap { member in
        try member.declaration.tokens.tokens(named: type.name.lastName).compactMap { token in
          guard let cause = try cause(at: token, in: member, by: proposal) else { return nil }
          return AffectedUse(at: token, in: try member.place.file.parsed(), because: cause)
        }
      }
    }.uniqued(by: \.location)
  }

  private func cause(at token: Token, in member: TypeReach.Member, by proposal: Proposal) throws -> String? {
    let (place, code, name) = (member.place, member.declaration.tokens, token.name)
    var addition: CaseAddition?
    if case .addCases(let own) = proposal.remedy { addition = own }
    let isTest = place.module.hasTests(in: place.file)
    if isTest, let text = token.call?.argument(labelled: "rawValue")?.text,
      addition?.newRawValues.contains(text) == true
    {
      return "a test may expect \(name) to have no case for \(text)"
    }
    if !isTest, token.call?.labels == ["rawValue"], let addition,
      let text = try testedValue(of: addition, reaching: member.declaration)
    {
      return "a test may give it \(text), for which \(name) had no case"
    }
    guard let read = Self.read(naming: token) else { return nil }
    let takesAnyValue = addition?.takesAnyValue == true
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
  private func testedValue(of addition: CaseAddition, reaching declaration: Declaration) throws -> String? {
    try addition.newRawValues.first { text in
      let value = Snippet(text).literal?.text
      return try directory.project.testFiles.filter { $0.mayContain(value ?? text) }.contains { test in
        let code = try test.parsed().tokens
        guard let value else { return code.mentions(text) && code.mentions(declaration.name) }
        return code.literals.contains { $0.token.text == text || Self.isPart(value, of: $0.token.text) }
      }
    }
  }

  private static func isPart(_ value: String, of literal: String) -> Bool {
    literal.split { "\"/?&=:,;#. ".contains($0) }.contains { $0 == value }
  }

  /// The call that is given a type, as in `decode([Kind].self, …)`, or its own `init(from:)`.
  private static func read(naming token: Token) -> FunctionCall? {
    if let own = token.call, own.labels == ["from"] { return own }
    return token.enclosingCall.flatMap { call in
      call.arguments.contains { $0.value.metatype != nil && $0.value.contains(token) } ? call : nil
    }
  }
}
