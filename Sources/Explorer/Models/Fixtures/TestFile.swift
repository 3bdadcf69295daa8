import ExplorerCore
import ExplorerSyntax

/// One file of tests, and the types that it names near each of its documents.
struct TestFile {
  /// With these, what is decoded may not be the text as it stands.
  private static let changingWords: Set<String> = ["replacingOccurrences", "replacing", "format", "JSONSerialization"]

  let source: SourceFile
  let file: SwiftFile
  private let module: Module
  private let directory: ModelDirectory
  private let uses: CoderUses

  private let changingHelpers: Set<String>
  private let expectations: FailureExpectations

  /// The functions and types of some tests that may change a document on its way, or take it out of an envelope.
  static func changingHelpers(in module: Module) throws -> Set<String> {
    let changes = { (code: Snippet) in
      code.calls.contains { call in
        ["replacingOccurrences", "replacing"].contains(call.name) || call.labels.first == "withJSONObject"
          || (call.name == "encode" && code.mentions("decode"))
      }
    }
    let signs = ["replacing", "withJSONObject", "Encoder", "extension Data"]
    let members = try module.files.filter { signs.contains(where: $0.mayContain) }.flatMap {
      try $0.parsed().everyDeclaration
    }
    let names = members.compactMap { owner, member -> String? in
      // What is asked of some data and gives data has made something else of it.
      let gives = member.result ?? member.bindings.first?.type
      if owner == "Data", !member.isStatic, gives?.name == "Data" { return member.names[0] }
      guard member.isFunction, !member.parameters.isEmpty, changes(member.tokens) else { return nil }
      return member.keyword == .initializer ? owner?.lastName : member.name
    }
    return Set(names)
  }

  init(
    _ source: SourceFile, of module: Module, in store: ModelStore, changingHelpers: Set<String>,
    expectingHelpers: Set<String>
  ) throws {
    self.changingHelpers = changingHelpers
    self.source = source
    self.module = module
    file = try source.parsed()
    expectations = FailureExpectations(file: file, helpers: expectingHelpers)
    directory = store.directory
    uses = try directory.uses(of: .jsonDecoder)
  }

  /// `documents` are the literals that are a document, or the name of one.
  func mention(of document: Token, among documents: [Token], isInline: Bool) -> TestReader.Mention {
    var mention = TestReader.Mention()
    let users = tests(using: document)
    // Another file's tests may use it.
    mention.mayExpectFailure = users.isEmpty
    for (owner, test, place) in users {
      let statements = Self.statements(reachedFrom: place, in: test)
      let passed = writtenTypes(in: test.tokens)
      let all = passed.isEmpty ? madeTypes(in: test.tokens) : passed
      let local = all.flatMap(\.tokens.words).first { declares($0, in: test) }
      let named = all.filter { !$0.tokens.words.contains { declares($0, in: test) } }.compactMap { written in
        directory.expression(for: written.text, within: owner, at: Project.Place(module: module, file: source)).map {
          (written: written, type: $0.unwrapped)
        }
      }
      let beside = named.filter { item in
        !passed.isEmpty && statements.contains { $0.contains(item.written.tokens.start) }
      }
      let isAlone = documents.count { $0 != document && test.tokens.contains($0) && $0.text != document.text } == 0
      let meant = beside.isEmpty ? named : beside
      let isExact =
        meant.map(\.type).uniqued().count == 1 && !passed.isEmpty && (!beside.isEmpty || (isAlone && local == nil))
      mention.localType = mention.localType ?? local
      let excuse = excuse(in: test).map { "the test at \(file.location(of: test.keywordToken)) \($0)" }
      mention.excuses.append(excuse)
      if expectations.mayNeedFailure(of: statements, in: test, isInline: isInline) {
        mention.mayExpectFailure = true
      }
      mention.clues += meant.map { written, type in
        let decoders = decoders(ofCallWith: written)
        let isDirect =
          !beside.isEmpty && decoders?.isShown == true && written.tokens.start.enclosingCall?.labels == [nil, "from"]
        return TestClue(type: type, isExact: isExact, isDirect: isDirect, decoders: decoders, excuse: excuse)
      }
    }
    return mention
  }

  /// The function that has a literal, or else those that use the property that has it.
  private func tests(using document: Token) -> [(owner: String?, test: Declaration, place: Token)] {
    guard let (owner, member) = file.declarations(around: document).last else { return [] }
    guard member.isVariable else { return member.isFunction ? [(owner, member, document)] : [] }
    return file.everyDeclaration.filter {
      $0.declaration.isFunction && !$0.declaration.tokens.declares(member.names[0])
    }
    .compactMap { owner, test in test.body?.content.tokens(named: member.names[0]).first.map { (owner, test, $0) } }
  }

  /// The statement that has a document, and those that use it by a constant's name, up to the first that names a type.
  private static func statements(reachedFrom document: Token, in test: Declaration) -> [Snippet] {
    guard let first = test.body?.statements(around: document).last else { return [] }
    var reached = [first.tokens]
    var names = first.tokens.declaredNames
    for statement in first.following where reached.last?.callsPassingTypes.isEmpty == true {
      guard names.contains(where: { !statement.valueUses(of: $0).isEmpty }) else { continue }
      reached.append(statement)
      names += statement.declaredNames
    }
    return reached
  }

  // MARK: Types

  /// Those of the values that it builds, one of which a document may be the encoding of.
  private func madeTypes(in code: Snippet) -> [TypeSyntax] {
    code.assignments.compactMap(\.value.withoutTry.call).filter(\.nameToken.isCapitalized).map(\.nameToken.writtenType)
  }

  /// Those that are passed as `Order.self`, and those that a constant is declared with.
  private func writtenTypes(in code: Snippet) -> [TypeSyntax] {
    let passed = code.callsPassingTypes.filter { !$0.labels.contains("throws") }.flatMap(\.arguments)
    let declared = code.assignments.filter { !$0.value.calls.isEmpty }.compactMap(\.annotation)
    return passed.compactMap(\.value.metatype) + declared.filter { !$0.tokens.mentions("Data") && $0.text != "String" }
  }

  private func declares(_ name: String, in test: Declaration) -> Bool {
    test.body?.runs.joined().contains { $0.declaration.map { $0.namesType && $0.name == name } == true } == true
  }

  private func decoders(ofCallWith type: TypeSyntax) -> CoderOptions? {
    guard let code = type.tokens.start.enclosingCall.flatMap(DecodingCall.decoder(of:))
    else { return nil }
    switch uses.resolver.coder(meantBy: code, in: file, of: module) {
    case nil: return nil
    case .plain: return CoderOptions(equals: [.plain], isShown: true)
    case .configured(let found):
      let choice = CoderChoice(uses.qualified(found))
      return found.isComplete
        ? CoderOptions(equals: [choice], isShown: true) : CoderOptions(equals: [.plain], unrunnable: choice)
    }
  }

  // MARK: Faults that are meant

  private func excuse(in test: Declaration) -> String? {
    if expectations.expectsError(test.tokens) { return "may expect it to fail" }
    let mayChange = Self.mayChangeDocument(test.tokens) || !changingHelpers.isDisjoint(with: test.tokens.words)
    return mayChange ? "may change it before it is decoded" : nil
  }

  static func mayChangeDocument(_ test: Snippet) -> Bool { !changingWords.isDisjoint(with: test.words) }
}
