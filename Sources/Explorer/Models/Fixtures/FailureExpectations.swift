import ExplorerSyntax

/// Says which tests of one file may need a document to fail.
struct FailureExpectations {
  /// Assertions that something throws, and calls that fail a test.
  private static let expectingWords: Set<String> = ["XCTAssertThrowsError", "throwError", "throwAssertion"]
  private static let failingWords: Set<String> = ["XCTFail", "record", "fail", "fatalError"]
  private static let unwrappingWords: Set<String> = ["XCTUnwrap", "require", "XCTAssertNotNil"]
  private static let successWords: Set<String> = ["success", "isSuccess"]

  let file: SwiftFile
  /// The names of the module's functions that assert that something throws.
  let helpers: Set<String>

  /// The functions of some tests that are given something, and assert that it throws.
  static func helpers(in module: Module) throws -> Set<String> {
    let files = module.files.filter { $0.mayContain("Throw") || $0.mayContain("throws:") }
    let functions = try files.flatMap { try $0.parsed().everyDeclaration.map(\.declaration) }.filter {
      $0.keyword == .func && !$0.parameters.isEmpty
    }
    return Set(functions.filter { assertsThrowing($0.tokens) }.map(\.name))
  }

  private static func assertsThrowing(_ code: Snippet) -> Bool {
    code.contains { expectingWords.contains($0.text) || ($0.keyword == .throws && $0.precedesColon) }
  }

  /// `statements` are those that the document passes through. It errs on the side of yes.
  func mayNeedFailure(of statements: [Snippet], in test: Declaration, isInline: Bool) -> Bool {
    // A literal that is handed to the app may be there to see what the app does with a failure.
    let needsSuccess =
      !Self.successWords.isDisjoint(with: test.tokens.words) || statements.contains(where: triesDocument)
    return (isInline && !needsSuccess) || statements.contains(where: looksForAbsence)
      || judges(of: test).contains(where: mayNeedFailure)
  }

  /// A helper that only hands on what it has decoded leaves it to its callers to say whether that should be nil.
  private func judges(of test: Declaration) -> [Declaration] {
    guard test.result != nil, Self.expectingWords.isDisjoint(with: test.tokens.words) else { return [test] }
    let callers = file.everyDeclaration.map(\.declaration).filter {
      $0.isFunction && $0.tokens != test.tokens && $0.tokens.mentions(test.name)
    }
    return callers.isEmpty || callers.contains { $0.result != nil } ? [test] : callers
  }

  /// A `try` on the app's own code shows nothing, since that may swallow the error. A `try?` is judged by what follows.
  private func triesDocument(_ statement: Snippet) -> Bool {
    (statement.has(.try) && !statement.callsPassingTypes.isEmpty)
      || statement.calls.contains { $0.tryKind == .optional }
  }

  private func looksForAbsence(_ statement: Snippet) -> Bool {
    statement.keyword != .guard
      && (statement.has(.nil) || statement.mentions("XCTAssertNil") || statement.mentions("XCTAssertFalse"))
  }

  /// A test whose error can be swallowed passes with a document that fails, unless it unwraps what it gets.
  private func mayNeedFailure(_ test: Declaration) -> Bool {
    if expectsError(test.tokens) || expectsFailedResult(test.tokens) { return true }
    guard helpers.isDisjoint(with: test.tokens.words) else { return true }
    let functions = file.everyDeclaration.map(\.declaration).filter { $0.keyword == .func }
    var reached = [test.tokens]
    var next = 0
    while next < reached.count {
      let words = Set(reached[next].words)
      reached += functions.filter { words.contains($0.name) && !reached.contains($0.tokens) }.map(\.tokens)
      next += 1
    }
    let swallows = reached.contains {
      $0.calls.contains { $0.tryKind == .optional } || ($0 != test.tokens && $0.has(.catch))
    }
    return swallows && !test.tokens.has(.guard) && Self.unwrappingWords.isDisjoint(with: test.tokens.words)
  }

  /// As in `guard case .failure`, or a `case .success` that fails the test.
  private func expectsFailedResult(_ code: Snippet) -> Bool {
    code.contains { token in
      guard token.isMember, ["success", "failure", "isFailure"].contains(token.text) else { return false }
      let arm = code.after(token).prefix { ![.case, .default, .else].contains($0.keyword) }
      return arm.contains { Self.failingWords.contains($0.text) } == (token.text == "success")
    }
  }

  /// Whether it plainly does.
  func expectsError(_ code: Snippet) -> Bool {
    let words = Set(code.words)
    // A helper may turn the error into nil.
    let called = file.everyDeclaration.map(\.declaration).filter { $0.isFunction && words.contains($0.name) }
    let swallows =
      ([code] + called.map(\.tokens)).contains { $0.calls.contains { $0.tryKind == .optional } }
      || called.contains { $0.tokens.has(.catch) && $0.tokens.has(.nil) }
    let catches = code.filter { $0.keyword == .catch }.compactMap { code.after($0).lazy.compactMap(\.block).first }
    return Self.assertsThrowing(code)
      || swallows && (words.contains("XCTAssertNil") || code.has(.nil))
      || catches.contains { Self.failingWords.isDisjoint(with: $0.content.words) }
  }
}
