import ExplorerCore
import ExplorerSyntax

/// The file that a regression test goes into. It is chosen so that no manifest and no project file has to change.
package struct TestPlace {
  enum Framework: String {
    case testing = "Testing"
    case xcTest = "XCTest"
  }

  let name: String
  let path: String
  /// Nil for a new file.
  let existing: SourceFile?
  let module: Module
  /// The module of the type that is tested.
  let home: Module
  /// What the test's names start with.
  let stem: String
  let framework: Framework

  /// `named` is the file that the user has asked for.
  package init(for type: TypeExpression, in named: ModelSources.NamedPath?, of store: ModelStore) throws {
    let project = store.directory.project
    guard let model = try type.names.compactMap({ try store.model(named: $0) }).last, model.file.origin != .text else {
      throw RequestError(
        "a test can be added only for a type that is in a file", hint: "`models FOLDER` loads a project")
    }
    home = model.module
    stem = model.name.replacing(".", with: "")
    let tests = project.ownModules.filter { $0.role == .test }
    if let named {
      let folder = Files.folder(of: named.path)
      guard let resolved = Files.resolved(folder.isEmpty ? "." : folder) else {
        throw RequestError("there is no folder for \(named.name)")
      }
      let path = Files.resolved(named.path) ?? "\(resolved)/\(Files.name(of: named.path))"
      let holding = project.ownModules.first { $0.files.contains { $0.path == path } }
      existing = holding?.files.first { $0.path == path }
      guard existing != nil || !Files.exists(path) else {
        throw RequestError("\(named.name) is not among the models", hint: "load its folder, or name a new file")
      }
      module = holding ?? tests.first { Self.takesFolder(of: path, $0, in: project) } ?? model.module
      name = existing?.name ?? named.name
      self.path = path
    } else {
      guard let target = Self.likeliest(of: tests, for: model, in: project),
        let neighbour = Self.neighbour(in: target, of: model, in: project)
      else {
        throw RequestError(
          "no test target imports \(model.module.name)", hint: "name a file, as in `--test Tests/\(stem)Tests.swift`")
      }
      let fileName = "\(stem)DecodingTests.swift"
      let fresh = "\(Files.folder(of: neighbour.path))/\(fileName)"
      let isNew =
        !Self.isNamed(neighbour, for: model) && Self.takesFolder(of: fresh, target, in: project) && !Files.exists(fresh)
      module = target
      existing = isNew ? nil : neighbour
      name = isNew ? neighbour.name.dropLast(Files.name(of: neighbour.name).count) + fileName : neighbour.name
      path = isNew ? fresh : neighbour.path
    }
    framework =
      existing.flatMap(Self.framework(of:)) ?? Self.commonestFramework(in: module.role == .test ? [module] : tests)
  }

  private static func likeliest(of tests: [Module], for model: DeclaredType, in project: Project) -> Module? {
    let able = tests.filter { $0 === model.module || project.modulesReached(from: $0).contains(model.module) }
    let merit = { (module: Module) in
      (
        module.files.contains { isNamed($0, for: model) } ? 1 : 0, module.name == model.module.name + "Tests" ? 1 : 0,
        module.size
      )
    }
    // A target that has no test yet imports nothing.
    return (able.isEmpty ? tests.filter { $0.name == model.module.name + "Tests" } : able).max { merit($0) < merit($1) }
  }

  private static func isNamed(_ file: SourceFile, for model: DeclaredType) -> Bool {
    let stem = model.name.replacing(".", with: "")
    return [stem + "Tests", stem + "DecodingTests"].contains(Files.stem(of: file.name))
  }

  /// The tests of the type, or else those that decode something, or else any.
  private static func neighbour(in module: Module, of model: DeclaredType, in project: Project) -> SourceFile? {
    let merit = { (file: SourceFile) in
      let decoded = file.summary.decodedNames
      return (
        canImport(model.module, in: Project.Place(module: module, file: file), of: project) ? 1 : 0,
        framework(of: file) == nil ? 0 : 1, isNamed(file, for: model) ? 1 : 0,
        decoded.contains(model.name.lastName) ? 1 : 0, min(decoded.count, 1)
      )
    }
    return module.files.filter { $0.reasonNotToEdit == nil }.max { merit($0) < merit($1) }
  }

  /// False if one more import could make a name in a file ambiguous.
  private static func canImport(_ home: Module, in place: Project.Place, of project: Project) -> Bool {
    let imported = project.imports(at: place)
    return imported.contains(home)
      || !imported.flatMap(\.types.keys).contains { home.types[$0] != nil && place.file.mayContain($0) }
  }

  /// Whether a target compiles whatever is put in a folder.
  private static func takesFolder(of path: String, _ module: Module, in project: Project) -> Bool {
    project.sources.batches.flatMap(\.targets).contains { target in
      target.name == module.importName && target.paths.contains(where: path.isWithin) && !target.excludes(path)
    }
  }

  private static func framework(of file: SourceFile) -> Framework? {
    file.summary.imports.lazy.compactMap(Framework.init).first
  }

  private static func commonestFramework(in modules: [Module]) -> Framework {
    let used = modules.flatMap(\.files).compactMap(framework(of:))
    return used.count { $0 == .xcTest } * 2 > used.count ? .xcTest : .testing
  }
}
