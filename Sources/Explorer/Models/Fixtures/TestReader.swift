import ExplorerCore
import ExplorerSyntax

/// Reads a project's tests for their JSON literals, and for the types that they name beside a literal or a file.
package struct TestReader {
  /// What the tests say of one document.
  package struct Mention {
    package var clues: [TestClue] = []
    /// Set if a test decodes it as a type that is declared inside that test, and so cannot be asked for.
    package var localType: String?
    /// For each test that uses it, why a fault in it may be no failure of that test.
    var excuses: [String?] = []

    /// Nil if some test needs it to decode.
    package var excuse: String? { excuses.contains(nil) ? nil : excuses.first ?? nil }

    /// Whether some test that uses it expects an error.
    package var mayExpectFailure: Bool = false

    package init() {}
  }

  /// With the paths of their files.
  package private(set) var literals: [(literal: JSONLiteral, path: String)] = []
  /// The literals that have only some members of an object, each with braces put around it.
  package private(set) var fragments: [(name: String, sketch: Document)] = []
  /// By the path of a file, which for a literal is followed by its place.
  private var mentions: [String: Mention] = [:]

  /// The decoders with which the tests' own helpers decode any type.
  package let helperDecoders: [CoderChoice]

  private let store: ModelStore
  /// The paths of the files, by their names without the extension.
  private let fixtures: [String: [String]]

  /// `paths` are those of the JSON files that the tests may name.
  package init(in store: ModelStore, naming paths: [String], reading isWanted: (SourceFile) -> Bool = { _ in true })
    throws
  {
    self.store = store
    fixtures = Dictionary(grouping: paths.map { Files.resolved($0) ?? $0 }) { Files.stem(of: $0) }
    let uses = try store.directory.uses(of: .jsonDecoder)
    helperDecoders = try uses.coders.filter { $0.module.role == .test && $0.isComplete }
      .filter { try uses.isGeneral($0) }.uniqued(by: \.identity).map { CoderChoice(uses.qualified($0)) }
    var seen: Set<SourceFile> = []
    for module in store.directory.project.ownModules {
      let files = module.files.filter { module.hasTests(in: $0) && seen.insert($0).inserted && isWanted($0) }
      let helpers = try files.isEmpty ? [] : TestFile.changingHelpers(in: module)
      let expecting = try files.isEmpty ? [] : FailureExpectations.helpers(in: module)
      for file in files {
        try store.activity.check()
        try read(TestFile(file, of: module, in: store, changingHelpers: helpers, expectingHelpers: expecting))
      }
    }
  }

  package func mention(ofFileAt path: String) -> Mention { mentions[Files.resolved(path) ?? path] ?? Mention() }

  package func mention(of literal: JSONLiteral, inFileAt path: String) -> Mention {
    mentions[literal.identity(inFileAt: Files.resolved(path) ?? path)] ?? Mention()
  }

  private mutating func read(_ test: TestFile) throws {
    let own = try LiteralFile(test.source).literals
    let files = test.file.tokens.literals.compactMap { literal in
      literal.text.map(paths(namedBy:)).flatMap { $0.isEmpty ? nil : (token: literal.token, paths: $0) }
    }
    for literal in test.file.tokens.literals {
      guard let text = try? literal.text(interpolating: { _ in "0" })?.trimmed.trimmingPrefix(",").trimmed,
        text.hasPrefix("\""),
        let sketch = Document(json: "{\(text)}")
      else { continue }
      fragments.append((String(test.file.location(of: literal.token).description.trimmingPrefix("./")), sketch))
    }
    let documents = own.map(\.token) + files.map(\.token)
    for literal in own {
      literals.append((literal, test.source.path))
      mentions[literal.identity(inFileAt: test.source.path)] = test.mention(
        of: literal.token, among: documents, isInline: true)
    }
    for (token, paths) in files {
      var mention = test.mention(of: token, among: documents, isInline: false)
      // Two folders may have a file of that name.
      for index in mention.clues.indices where paths.count > 1 { mention.clues[index].isExact = false }
      for path in paths {
        var all = mentions[path] ?? Mention()
        all.clues = (all.clues + mention.clues).sorted { $0.rank < $1.rank }
        all.localType = all.localType ?? mention.localType
        all.excuses += mention.excuses
        all.mayExpectFailure = all.mayExpectFailure || mention.mayExpectFailure
        mentions[path] = all
      }
    }
  }

  /// A test names a file with or without its extension, and with some of its folders or none.
  private func paths(namedBy text: String) -> [String] {
    let ending = "/" + text.trimmingPrefix("./").trimmingPrefix("/") + (text.hasSuffix(".json") ? "" : ".json")
    return fixtures[Files.stem(of: ending), default: []].filter { $0.hasSuffix(ending) }
  }
}

extension TestClue {
  /// A test that needs a document to decode says more than one that may not.
  fileprivate var rank: (Int, Int) { (isExact ? 0 : 1, excuse == nil ? 0 : 1) }
}

extension Project {
  var testFiles: [SourceFile] { ownModules.flatMap { $0.files.filter($0.hasTests) }.uniqued() }
}

extension Module {
  /// Where no project file says which modules are tests, a file's imports do.
  func hasTests(in file: SourceFile) -> Bool {
    file.origin != .text
      && (role == .test || file.summary.imports.contains(where: ["XCTest", "Testing", "Quick"].contains))
  }
}
