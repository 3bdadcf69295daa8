import ExplorerCore

/// Runs the compiler on one module at a time, and keeps each result, failures too, so that nothing is compiled twice.
final class ModuleCompiler {
  struct Result: Codable {
    var key: ModelCache.Key
    var output: String
    var succeeded: Bool
  }

  private let toolchain: Toolchain
  private let cache: ModelCache
  private let activity: Activity
  /// The user's flags, and those for packages that SwiftPM has built.
  private let flags: [String]
  /// How often the compiler has had to run.
  private(set) var runCount: Int = 0

  init(toolchain: Toolchain, cache: ModelCache, flags: [String], activity: Activity) {
    self.toolchain = toolchain
    self.cache = cache
    self.flags = flags
    self.activity = activity
  }

  /// Compiles a module to an object file or, given the others' object files, to the library.
  func compile(
    _ source: ModuleSource, importing dependencies: [ModelCache.Key], built: BuiltPackages, linking objects: [String]?
  )
    throws -> Result
  {
    let module = source.module
    let package = BuildTarget.moduleName(for: "package\(module.home.stableHash)")
    var arguments = ["-Onone", "-wmo", "-parse-as-library", "-module-name", source.name, "-package-name", package]
    // The compiler's checks of its own work take a tenth of its time.
    arguments += ["-Xfrontend", "-disable-llvm-verify", "-Xfrontend", "-sil-verify-none"]
    // An absent name in a long expression can keep the type checker busy for minutes, only to report an error.
    arguments += ["-Xfrontend", "-solver-expression-time-threshold=5"]
    arguments +=
      module.settings.variants[0].defines.map { "-D" + $0 } + dependencies.flatMap { ["-I", cache.folder(for: $0)] }
    arguments +=
      built.flags + flags + (objects.map { ["-emit-library"] + $0 + built.objects } ?? ["-c", "-enable-testing"])
    let files = source.files.map { (name: $0.name, text: String(decoding: $0.bytes, as: UTF8.self)) }
    let key = ModelCache.Key(
      [toolchain.identity, built.fingerprint] + arguments + files.flatMap { [$0.name, $0.text] })
    if let known = cache.value(Result.self, for: key) { return known }
    return try cache.withWorkFolder { work in
      let products =
        objects == nil
        ? ["\(work)/\(source.name).o", "\(work)/\(source.name).swiftmodule"] : ["\(work)/\(CompiledModels.libraryName)"]
      arguments += ["-o", products[0]] + products.dropFirst().flatMap { ["-emit-module", "-emit-module-path", $0] }
      let (output, succeeded) = try run(arguments, on: files, in: work)
      let result = Result(key: key, output: output, succeeded: succeeded)
      // A failure with no place in the source is the machine's, and one with the user's flags may be of a path in them.
      if succeeded || (flags.isEmpty && CompilerMessage.errors(in: output).contains { $0.line > 0 }) {
        try cache.store(result, files: succeeded ? products : [], for: key)
      }
      return result
    }
  }

  /// A syntax error is the user's to mend, so it is shown in the file as they wrote it, and nothing is left out for it.
  func checkSyntax(of files: [SwiftFile]) throws {
    guard !files.isEmpty else { return }
    let copies = files.enumerated().map { (name: "Model\($0).swift", text: $1.text) }
    let key = ModelCache.Key([toolchain.identity, "syntax"] + flags + copies.map(\.text))
    let known = cache.value(String.self, for: key)
    let output =
      try known
      ?? cache.withWorkFolder {
        try run(["-parse", "-wmo", "-module-name", Module.looseName] + flags, on: copies, in: $0).text
      }
    let errors = CompilerMessage.errors(in: output).compactMap { error -> SourceError? in
      guard let index = copies.firstIndex(where: { $0.name == error.file }),
        !["top level", "top-level", "hashbang"].contains(where: error.text.contains)
      else { return nil }
      return SourceError(file: files[index], line: error.line, column: error.column, text: error.text)
    }
    guard errors.isEmpty else { throw RequestError("the models have a syntax error", errors) }
    if known == nil { try cache.store("", for: key) }
  }

  private func run(_ arguments: [String], on files: [(name: String, text: String)], in work: String) throws -> (
    text: String, succeeded: Bool
  ) {
    runCount += 1
    for (name, text) in files { try Files.write(text + "\n", to: "\(work)/\(name)", replacing: true) }
    let lines = files.reduce(0) { $0 + $1.text.utf8.split(separator: .newline).count }
    let moduleCache = Toolchain.needsOwnModuleCache ? ["-module-cache-path", cache.folder + "/modules"] : []
    return try toolchain.run(
      ["-swift-version", "5", "-enable-bare-slash-regex"] + arguments + moduleCache
        + files.map { "\(work)/\($0.name)" },
      temporaryFolder: work, lineCount: lines, activity: activity)
  }
}

/// A compiler's error at its place in the user's own text.
package struct SourceError {
  package let file: SwiftFile
  package let line: Int
  package let column: Int
  package let text: String

  fileprivate var lines: [String] {
    let code = file.text.lines.dropFirst(max(0, line - 1)).first?.trimmed ?? ""
    return ["\(file.name):\(line):\(column): error: \(text)"] + (code.isEmpty ? [] : ["  " + code.abridged(to: 160)])
  }
}

extension RequestError {
  package init(_ message: String, hint: String? = nil, _ errors: [SourceError]) {
    self.init(message, hint: hint, details: Array(errors.map(\.lines).uniqued().prefix(8).joined()))
  }
}
