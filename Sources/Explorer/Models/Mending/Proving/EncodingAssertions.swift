import ExplorerCore
import ExplorerSyntax

/// Finds the tests that may compare what some types encode. No test is run, so it errs on the side of yes.
struct EncodingAssertions {
  private static let snapshotWords: Set<String> = ["assertSnapshot", "assertInlineSnapshot"]

  private let directory: ModelDirectory
  /// The last names of the types, and of all that hold them.
  private let names: Set<String>

  init(of changed: [DeclaredType], in directory: ModelDirectory) throws {
    self.directory = directory
    var types = changed
    var next = 0
    while next < types.count {
      let holders = try directory.properties(holding: types[next]).map(\.owner).uniqued(by: \.identifier)
      types += holders.filter { holder in !types.contains(where: holder.isSame) }
      next += 1
    }
    names = Set(types.map(\.name.lastName))
  }

  func places() throws -> [SourceLocation] {
    let sources = directory.project.ownModules.flatMap { module in module.files.filter(module.hasTests) }
    return try sources.uniqued().filter { names.contains(where: $0.mayContain) }.flatMap { source -> [SourceLocation] in
      let file = try source.parsed()
      guard !names.isDisjoint(with: file.tokens.words) else { return [] }
      let functions = file.everyDeclaration.map(\.declaration).filter { $0.keyword == .func }
      return functions.compactMap(\.body).compactMap { lastEncoding(in: $0.content) }.map(file.location(of:))
    }
  }

  /// Nil too for a round trip, which reads with the patched type what that has written.
  private func lastEncoding(in code: Snippet) -> Token? {
    let last = code.calls.last { call in
      Self.snapshotWords.contains(call.name)
        || SwiftName.words(in: call.name).contains { $0.lowercased().hasPrefix("encod") }
    }
    guard let last else { return nil }
    let readsBack = code.callsPassingTypes.contains { call in
      call.tokens.end >= last.tokens.end
        && call.arguments.contains { $0.value.metatype.map { !names.isDisjoint(with: $0.tokens.words) } == true }
    }
    return readsBack ? nil : last.nameToken
  }
}
