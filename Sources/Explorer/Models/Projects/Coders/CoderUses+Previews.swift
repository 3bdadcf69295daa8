import ExplorerCore
import ExplorerSyntax

extension CoderUses.Use {
  private static let wordsOfShow: Set<String> = [
    "preview", "previews", "mock", "mocked", "stub", "fake", "sample", "example", "fixture", "placeholder", "demo",
  ]

  /// Whether it is in a preview or a mock, by the names of the declarations around it.
  func isForShow(in project: Project) throws -> Bool {
    guard let file = try project.sources.file(named: location.file)?.parsed() else { return false }
    let around = file.everyDeclaration.map(\.declaration).filter { $0.tokens.lines.contains(location.line) }
    // A `#Preview` has no name of its own.
    if file.tokens.tokens(named: "Preview").contains(where: { $0.line <= location.line }),
      around.allSatisfy({ $0.keyword == nil || $0.isVariable })
    {
      return true
    }
    return around.flatMap { SwiftName.words(in: $0.name) }.contains { Self.wordsOfShow.contains($0.lowercased()) }
  }
}
