import ExplorerCore
import ExplorerSyntax

/// The imports of the project's own modules that are under an `#if`.
extension Project {
  func conditionals(at place: Place) -> Conditionals? {
    (try? place.file.parsed()).map { Conditionals(of: $0, judge: ConditionJudge(of: place.module, in: self)) }
  }

  /// The names that a file imports, but for those of the project's modules that no build of it imports.
  func importNames(at place: Place) -> [String] {
    let summary = place.file.summary
    let doubtful = summary.conditionalImports.filter { module(named: $0, from: place.module) != nil }
    guard !doubtful.isEmpty, let conditionals = conditionals(at: place) else { return summary.imports }
    return summary.imports.filter { name in
      !doubtful.contains(name) || imports(of: name, in: place.file).contains(where: conditionals.isInSomeBuild)
    }
  }

  /// The modules that a module imports in some builds, but not in the one that is compiled.
  func importsOfOtherBuilds(by importer: Module) -> [(module: Module, assumption: Assumption)] {
    importer.files.flatMap(\.summary.conditionalImports).uniqued().compactMap { name in
      guard let imported = module(named: name, from: importer) else { return nil }
      var location: SourceLocation?
      for file in importer.files where file.summary.imports.contains(name) {
        guard let conditionals = conditionals(at: Place(module: importer, file: file)) else { continue }
        let tokens = imports(of: name, in: file)
        if tokens.contains(where: conditionals.mayCompile) { return nil }
        location =
          location ?? tokens.first(where: conditionals.isInSomeBuild).flatMap { try? file.parsed().location(of: $0) }
      }
      return location.map {
        (imported, Assumption(kind: .condition, message: "the `#if` around `import \(name)` is true", location: $0))
      }
    }
  }

  private func imports(of name: String, in file: SourceFile) -> [Token] {
    ((try? file.parsed().declarations) ?? []).filter { $0.keyword == .import && $0.name == name }.map(\.keywordToken)
  }
}
