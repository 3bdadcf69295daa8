import ExplorerCore
import ExplorerSyntax

/// Has the compiler check some of a module's files as they stand, with no slice and no repair.
///
/// The project's modules that it imports are read as if their files were its own. That needs none of them to compile,
/// and the compiler then looks only at the declarations that the checked files use.
struct SourceCheck {
  struct Subject {
    let file: String
    /// The `#if` branches around these are taken, and the functions around them are checked.
    let focus: [Token]
    /// Whether its other functions are checked too.
    var isWhole: Bool = false
  }

  struct Result {
    /// Each has the name of the user's file.
    var errors: [CompilerMessage] = []
    /// Only those of an optional that is taken for something else, unless the module treats them all as errors.
    var warnings: [CompilerMessage] = []
    /// The files that the compiler got to the end of.
    var finished: Set<String> = []
  }

  /// No more than this is read of the modules that are imported. The nearest come first.
  private static let lineLimit: Int = 300_000
  /// The warning for this line shows that a file has been checked.
  private static let lastLine: String = #"private func jsonExplorerEnd(_ value: Int?) -> String { "\(value)" }"#

  private let module: Module
  private let home: Module
  private let project: Project
  private let compiler: ModuleCompiler
  private let places: [Project.Place]
  private let merged: MergedModules

  /// `home` is the module that has changed, whose name the merged one has.
  init(of module: Module, seeing home: Module, in store: ModelStore) throws {
    let project = store.directory.project
    self.module = module
    self.home = home
    self.project = project
    compiler = try store.compiler().modules
    var modules = [module, home].uniqued()
    for other in project.modulesReached(from: module) where !modules.contains(other) {
      if modules.reduce(other.lineCount, { $0 + $1.lineCount }) <= Self.lineLimit { modules.append(other) }
    }
    merged = MergedModules(([home] + modules).uniqued(), in: project)
    places = modules.flatMap { module in module.files.map { Project.Place(module: module, file: $0) } }
      .uniqued(by: \.file).filter { !project.isReplaced($0) }
  }

  /// Whether a build of the app has a token that the check of its file would pass over.
  func passesOver(_ token: Token, of subject: Subject, in file: SwiftFile) -> Bool {
    !conditionals(of: file, in: module, focus: subject.focus).mayCompile(token)
  }

  /// `texts` take the place of some files, or are new ones of the module.
  func run(on subjects: [Subject], with texts: [String: String]) throws -> Result {
    let known = Set(places.map(\.file.name))
    let new = subjects.filter { !known.contains($0.file) }.map {
      (name: $0.file, module: module, source: SourceFile?.none)
    }
    let all = places.map { (name: $0.file.name, module: $0.module, source: Optional($0.file)) } + new
    var names: [String: String] = [:]
    var lineCounts: [String: Int] = [:]
    var (primaries, others): ([ModuleCompiler.File], [ModuleCompiler.File]) = ([], [])
    for (index, item) in all.enumerated() {
      guard let file = try texts[item.name].map({ SwiftFile(name: item.name, text: $0) }) ?? item.source?.parsed()
      else { continue }
      let subject = subjects.first { $0.file == item.name }
      let name = subject != nil && Files.name(of: item.name) == "main.swift" ? "main.swift" : "Model\(index).swift"
      names[name] = item.name
      let text = text(of: file, in: item.module, as: subject)
      guard subject != nil else {
        others.append((name, text))
        continue
      }
      lineCounts[item.name] = file.bytes.count { $0 == .newline } + 1
      primaries.append((name, text + "\n" + Self.lastLine))
    }
    let output = try compiler.typeCheck(primaries, beside: others, in: module, named: home.name)
    let warnings = Self.placed(CompilerMessage.warnings(in: output), by: names).filter {
      module.settings.treatsWarningsAsErrors || [.optionalInterpolation, .optionalMisread].contains($0.kind)
    }
    let isPastEnd = { (message: CompilerMessage) in message.line > lineCounts[message.file] ?? .max }
    return Result(
      errors: Self.placed(CompilerMessage.errors(in: output), by: names).filter { !isPastEnd($0) },
      warnings: warnings.filter { !isPastEnd($0) },
      finished: CompilerMessage.isCrash(output) ? [] : Set(warnings.filter(isPastEnd).map(\.file)))
  }

  /// An error in the expansion of a macro is placed where the macro is used.
  private static func placed(_ messages: [CompilerMessage], by names: [String: String]) -> [CompilerMessage] {
    messages.compactMap { message in
      guard let place = ([message] + message.notes).first(where: { names[$0.file] != nil }) else { return nil }
      var placed = message
      (placed.file, placed.line) = (names[place.file] ?? "", place.line)
      return placed
    }
  }

  // MARK: The copies

  private func conditionals(of file: SwiftFile, in module: Module, focus: [Token]?) -> Conditionals {
    var conditionals = Conditionals(of: file, judge: ConditionJudge(of: module, in: project))
    for token in focus ?? [] where conditionals.isInSomeBuild(token) { conditionals.force(token) }
    return conditionals
  }

  /// Every line stays where it is.
  private func text(of file: SwiftFile, in module: Module, as subject: Subject?) -> String {
    let blank = { (bytes: Range<Int>, text: String) in
      Splice(bytes, text + String(repeating: "\n", count: file.bytes[bytes].count { $0 == .newline }))
    }
    let imports = file.declarations.filter { $0.keyword == .import }
    var splices =
      conditionals(of: file, in: module, focus: subject?.focus).edits + imports.map { blank($0.removableBytes, "") }
    splices += merged.repeatedNames(in: file).map { blank($0.removableBytes, "") }
    splices += merged.respellings(in: file, of: module)
    if let focus = subject?.focus, subject?.isWhole == false {
      for (_, member) in file.everyDeclaration where member.keyword == .func && member.result?.isOpaque != true {
        guard let body = member.body, !focus.contains(where: member.tokens.contains) else { continue }
        let isTest = member.attributes.contains { $0.name == "Test" }
        splices.append(isTest ? blank(member.removableBytes, "") : blank(body.innerBytes, "fatalError()"))
      }
    }
    let parts = ModuleWriter.partsOfFoundation.filter { $0.prefixes.contains(where: file.tokens.mentions) }.map(
      \.module)
    let foreign = (imports.map(\.name) + parts).uniqued().filter { name in
      project.module(named: name, from: module) == nil && name != home.name && SwiftName.isIdentifier(name)
    }
    return
      ([SplicedText(file.bytes, splices).text, "import Foundation"] + foreign.flatMap(ModuleWriter.importIfPresent))
      .code
  }
}

extension Project {
  /// Whether a later declaration has taken the place of one of a file's types.
  fileprivate func isReplaced(_ place: Place) -> Bool {
    isGuest(place.file)
      && place.file.summary.entries.contains { entry in
        !entry.isExtension && !declarations(of: entry.name, in: place.module).contains { $0.file === place.file }
      }
  }
}
