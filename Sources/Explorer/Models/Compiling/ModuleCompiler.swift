import ExplorerCore
import ExplorerSyntax
import Foundation

/// Runs the compiler, and keeps each result, failures too, so that nothing is compiled twice.
final class ModuleCompiler {
  struct Result: Codable {
    var key: ModelCache.Key
    var output: String
    var succeeded: Bool
    /// The names of the files that were made.
    var products: [String] = []
    /// The positions in the module's `Remainder` of what the compiler chose from there.
    var chosen: [Int] = []
  }

  typealias File = (name: String, text: String)

  /// All that one module's compile needs. It holds nothing of a slice, so it can be done on another thread.
  struct Work: Sendable {
    fileprivate let name: String
    fileprivate let arguments: [String]
    fileprivate let files: [File]
    fileprivate let remainder: String
    fileprivate let isImported: Bool
    /// The names of the files that are likeliest to have errors.
    fileprivate let suspects: Set<String>
    fileprivate let key: ModelCache.Key
  }

  private let toolchain: Toolchain
  private let cache: ModelCache
  private let activity: Activity
  /// The user's flags, and those for packages that SwiftPM has built.
  private let flags: [String]
  private let lock: NSLock = NSLock()
  /// The compiles that had to be stopped. They are not stored, since another time the machine may be less busy.
  private var refusals: [String: RequestError] = [:]
  /// How often the compiler has had to run.
  private(set) var runCount: Int = 0

  init(toolchain: Toolchain, cache: ModelCache, flags: [String], activity: Activity) {
    self.toolchain = toolchain
    self.cache = cache
    self.flags = flags
    self.activity = activity
  }

  func work(
    for source: ModuleSource, importing dependencies: [ModelCache.Key], built: BuiltPackages, isImported: Bool,
    suspects: Set<String>
  ) -> Work {
    let module = source.module
    var arguments =
      ["-Onone", "-parse-as-library", "-enable-testing"] + Self.arguments(for: module, named: source.name)
    // The compiler's checks of its own work take a tenth of its time.
    arguments += ["-Xfrontend", "-disable-llvm-verify", "-Xfrontend", "-sil-verify-none"]
    arguments += module.settings.flagsForSlice(version: toolchain.version)
    arguments += dependencies.flatMap { ["-I", cache.folder(for: $0)] } + built.flags + flagsForCompiling
    let files = source.files.map { (name: $0.name, text: $0.text) }
    let remainder = source.remainder.source.text
    let key = ModelCache.Key(
      [toolchain.identity, built.fingerprint, remainder, "\(isImported)"] + arguments
        + files.flatMap { [$0.name, $0.text] })
    return Work(
      name: source.name, arguments: arguments, files: files, remainder: remainder, isImported: isImported,
      suspects: suspects, key: key)
  }

  private static func arguments(for module: Module, named name: String) -> [String] {
    let package = BuildTarget.moduleName(for: "package\(module.home.stableHash)")
    // An absent name in a long expression can keep the type checker busy for minutes, only to report an error.
    let patience = ["-Xfrontend", "-solver-expression-time-threshold=5"]
    return ["-module-name", name, "-package-name", package, "-Xfrontend", "-debug-diagnostic-names"] + patience
  }

  /// Type-checks some files as a module's own build would, and only reads the others. Returns what the compiler says.
  func typeCheck(_ primaries: [File], beside others: [File], in module: Module, named name: String) throws -> String {
    let isProgram = primaries.contains { $0.name == "main.swift" }
    let arguments =
      (isProgram ? [] : ["-parse-as-library"]) + Self.arguments(for: module, named: name)
      + module.settings.flagsForChecking(version: toolchain.version) + flagsForCompiling
    let files = primaries + others
    let key = ModelCache.Key(
      [toolchain.identity, "check \(primaries.count)"] + arguments + files.flatMap { [$0.name, $0.text] })
    let work = Work(
      name: name, arguments: arguments, files: files, remainder: "", isImported: false, suspects: [], key: key)
    return try remembered(key) { try run(["-typecheck"], on: primaries, of: work, in: $0, for: key) }.output
  }

  /// The driver refuses the linker's inputs when it does not link. A whole-module compile would compile the remainder.
  private var flagsForCompiling: [String] {
    zip([""] + flags, flags).filter { previous, flag in
      let isForLinker = [".a", ".o", ".so", ".dylib"].contains(where: flag.hasSuffix) && !previous.hasPrefix("-X")
      return !isForLinker && !["-wmo", "-whole-module-optimization"].contains(flag)
    }.map(\.1)
  }

  /// Compiles modules that do not depend on each other, side by side.
  func compile(_ works: [Work]) throws -> [Result] {
    // The cache and the toolchain have no state that changes, and the lock guards the rest.
    nonisolated(unsafe) let compiler = self
    nonisolated(unsafe) var results: [Int: Swift.Result<Result, any Error>] = [:]
    DispatchQueue.concurrentPerform(iterations: works.count) { position in
      let result = Swift.Result { try compiler.compile(works[position]) }
      compiler.lock.withLock { results[position] = result }
    }
    return try works.indices.compactMap { try results[$0]?.get() }
  }

  /// Checking a few files of a large module is far quicker than checking all, and they often have errors again.
  private func compile(_ work: Work) throws -> Result {
    let size = { (files: [File]) in files.reduce(0) { $0 + $1.text.utf8.count { !$0.isSpace } } }
    let suspects = work.files.filter { work.suspects.contains($0.name) }
    if !suspects.isEmpty, size(work.files) - size(suspects) > Self.sizeWorthSkipping,
      cache.value(Result.self, for: work.key) == nil
    {
      let key = ModelCache.Key([work.key.digest] + suspects.map(\.name))
      let partial = try remembered(key) { try run(["-typecheck"], on: suspects, of: work, in: $0, for: key) }
      guard partial.succeeded else { return partial }
    }
    return try compileAll(of: work)
  }

  /// About what the compiler checks in the time that it takes to start.
  private static let sizeWorthSkipping: Int = 40_000

  /// One process compiles the files that the driver is given. It only reads those that are passed behind its back.
  private func run(_ action: [String], on primaries: [File], of work: Work, in folder: String, for key: ModelCache.Key)
    throws -> Result
  {
    let all = work.files + [(Remainder.fileName, work.remainder)]
    try write(all, in: folder)
    let names = primaries.map(\.name)
    let batch = ["-enable-batch-mode", "-driver-batch-count", "1", "-driver-filelist-threshold", "1000000"]
    let unseen = all.filter { !names.contains($0.name) }.flatMap { ["-Xfrontend", "\(folder)/\($0.name)"] }
    let map = ["-output-file-map", try writeOutputMap(for: names, in: folder)]
    return try run(action + batch + unseen + map + work.arguments, on: primaries, in: folder, for: key)
  }

  private func compileAll(of work: Work) throws -> Result {
    try remembered(work.key) { folder in
      var result = try run(["-c"], on: work.files, of: work, in: folder, for: work.key)
      guard result.succeeded else { return result }
      result.products = work.files.map { $0.name + ".o" }
      let objects = result.products.compactMap { FileManager.default.contents(atPath: "\(folder)/\($0)") }
      result.chosen = Set(objects.flatMap(Remainder.positions)).sorted()
      guard result.chosen.isEmpty, work.isImported else { return result }
      let interface = "\(work.name).swiftmodule"
      let emitting = ["-wmo", "-emit-module", "-o", "\(folder)/\(interface)"]
      let emitted = try run(emitting + work.arguments, on: work.files, in: folder, for: work.key)
      result.products.append(interface)
      return emitted.succeeded ? result : emitted
    }
  }

  /// Without this the driver would write the objects into the user's current folder.
  private func writeOutputMap(for names: [String], in folder: String) throws -> String {
    let map = Dictionary(uniqueKeysWithValues: names.map { ("\(folder)/\($0)", ["object": "\(folder)/\($0).o"]) })
    try write([("objects.json", String(decoding: try JSONEncoder().encode(map), as: UTF8.self))], in: folder)
    return "\(folder)/objects.json"
  }

  /// Makes the library of compiled modules.
  func link(_ modules: [Result], built: BuiltPackages) throws -> Result {
    let objects = modules.flatMap { module in
      module.products.filter { $0.hasSuffix(".o") }.map { "\(cache.folder(for: module.key))/\($0)" }
    }
    let arguments = ["-emit-library"] + Toolchain.strictLinking + objects + built.objects + built.flags + flags
    let key = ModelCache.Key([toolchain.identity, built.fingerprint] + arguments)
    return try remembered(key) { folder in
      var result = try run(arguments + ["-o", "\(folder)/\(CompiledModels.libraryName)"], on: [], in: folder, for: key)
      result.products = [CompiledModels.libraryName]
      return result
    }
  }

  private func remembered(_ key: ModelCache.Key, making make: (_ folder: String) throws -> Result) throws -> Result {
    if let known = cache.value(Result.self, for: key) { return known }
    if let known = lock.withLock({ refusals[key.digest] }) { throw known }
    return try cache.withWorkFolder { folder in
      let result: Result
      do {
        result = try make(folder)
      } catch let error as RequestError {
        lock.withLock { refusals[key.digest] = error }
        throw error
      }
      // A failure with no place in the source is the machine's, and one with the user's flags may be of a path in them.
      let isOfSource =
        CompilerMessage.errors(in: result.output).contains { $0.line > 0 }
        || !UndefinedSymbols(in: result.output).names.isEmpty
      if result.succeeded || (flags.isEmpty && isOfSource) {
        let isUsable = result.succeeded && result.chosen.isEmpty
        try cache.store(result, files: isUsable ? result.products.map { "\(folder)/\($0)" } : [], for: key)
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
      ?? cache.withWorkFolder { folder in
        try write(copies, in: folder)
        let arguments = ["-parse", "-wmo", "-module-name", Module.looseName, "-Xfrontend", "-debug-diagnostic-names"]
        return try run(arguments + flagsForCompiling, on: copies, in: folder, for: key).output
      }
    let errors = CompilerMessage.errors(in: output).compactMap { error -> SourceError? in
      guard let index = copies.firstIndex(where: { $0.name == error.file }),
        error.kind != .outsideDeclarations
      else { return nil }
      return SourceError(file: files[index], line: error.line, column: error.column, text: error.text)
    }
    guard errors.isEmpty else { throw RequestError("the models have a syntax error", errors) }
    if known == nil { try cache.store("", for: key) }
  }

  private func write(_ files: [File], in folder: String) throws {
    for (name, text) in files { try Files.write(text + "\n", to: "\(folder)/\(name)", replacing: true) }
  }

  private func run(
    _ arguments: [String], on files: [File], in folder: String, for key: ModelCache.Key
  ) throws -> Result {
    lock.withLock { runCount += 1 }
    let lines = files.reduce(0) { $0 + $1.text.utf8.split(separator: .newline).count }
    let moduleCache = Toolchain.needsOwnModuleCache ? ["-module-cache-path", cache.folder + "/modules"] : []
    let (output, succeeded) = try toolchain.run(
      ["-swift-version", "5", "-enable-bare-slash-regex"] + arguments + moduleCache
        + files.map { "\(folder)/\($0.name)" },
      temporaryFolder: folder, lineCount: lines, activity: activity)
    return Result(key: key, output: output, succeeded: succeeded)
  }
}
