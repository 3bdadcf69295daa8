import ExplorerCore

/// One compile of a slice's modules, and what the compiler said of them.
struct Round {
  private struct Attempt {
    let source: ModuleSource
    let result: ModuleCompiler.Result
    let errors: [CompilerMessage]
  }

  private var attempts: [Attempt] = []

  /// Compiles each module whose dependencies have compiled. The files that had errors in the last round go first.
  init(of sources: [ModuleSource], with compiler: ModuleCompiler, built: BuiltPackages, after last: Round?) throws {
    let suspects = last?.suspects(among: sources) ?? []
    var keys: [Module: ModelCache.Key] = [:]
    while true {
      let ready = sources.filter { source in
        !attempts.contains { $0.source.module === source.module } && source.dependencies.allSatisfy { keys[$0] != nil }
      }
      guard !ready.isEmpty else { return }
      let works = ready.map { source in
        compiler.work(
          for: source, importing: source.dependencies.compactMap { keys[$0] }, built: built,
          isImported: sources.contains { $0.dependencies.contains(source.module) }, suspects: suspects)
      }
      for (source, result) in zip(ready, try compiler.compile(works)) {
        attempts.append(Attempt(source: source, result: result, errors: CompilerMessage.errors(in: result.output)))
        if result.succeeded, result.chosen.isEmpty { keys[source.module] = result.key }
      }
    }
  }

  /// The names of the copies that had errors, or have changed since.
  private func suspects(among sources: [ModuleSource]) -> Set<String> {
    let failed = attempts.filter { !$0.result.succeeded }
    let changed = failed.flatMap { attempt in
      sources.filter { $0.module === attempt.source.module }.flatMap(\.files).filter { file in
        !attempt.source.files.contains { $0.name == file.name && $0.bytes == file.bytes }
      }
    }
    return Set(failed.flatMap(\.errors).map(\.file) + changed.map(\.name))
  }

  var results: [ModuleCompiler.Result] { attempts.map(\.result) }
  var hasFailed: Bool { results.contains { !$0.succeeded } }
  var absentModules: [String] { results.flatMap { ModuleWriter.absentModules(in: $0.output) } }
  var errors: [CompileError] {
    attempts.flatMap { attempt in attempt.errors.compactMap { CompileError($0, in: attempt.source) } }
  }

  /// The identifiers of the types that the lines of the `Bridge` could not name.
  var rejectedTypes: [TypeID] {
    attempts.flatMap { attempt in
      attempt.errors.compactMap { error in
        let file = attempt.source.files.first { $0.name == error.file }
        guard case .lookUp(let type)? = file?.origin(line: error.line, column: error.column) else { return nil }
        return type
      }
    }
  }

  /// What the compiler chose of all that the slice leaves out, or found in its way.
  var chosen: [SliceNode] {
    attempts.flatMap { attempt in
      let remainder = attempt.source.remainder
      // In the remainder a declaration is neither shadowed nor overridden, as it may be where it belongs.
      let clashes = attempt.errors.filter { [.ambiguity, .redeclaration, .nonconformance].contains($0.kind) }
      return attempt.result.chosen.filter(remainder.nodes.indices.contains).map { remainder.nodes[$0] }
        + clashes.flatMap { [$0] + $0.notes }.compactMap(remainder.node)
    }
  }

  /// The declarations whose signatures have errors in the remainder.
  var unreadable: [SliceNode] {
    attempts.flatMap { $0.errors.compactMap($0.source.remainder.node) }
  }

  /// What to throw when nothing can be done for the errors.
  var failure: any Error {
    if let first = errors.first { return Unbuildable(reason: first.text, location: first.location) }
    let names = Set(attempts.flatMap(\.source.files).map(\.name) + [Remainder.fileName])
    if let ours = attempts.flatMap(\.errors).first(where: { names.contains($0.file) }) {
      return Unbuildable(reason: ours.text)
    }
    let output = results.filter { !$0.succeeded }.map(\.output).joined()
    return CompilerMessage.isCrash(output)
      ? Unbuildable(reason: "the compiler crashed") : RequestError(ofMachine: output)
  }
}

/// No repair has helped, so all of a slice is a hole.
struct Unbuildable: Error {
  let reason: String
  var location: SourceLocation?
}

extension RequestError {
  /// With no place in any source, the fault is with the toolchain, the disk or the user's flags. Some linkers give the
  /// cause on lines that do not say "error", so the end of the output is shown as it is.
  init(ofMachine output: String) { self.init("swiftc failed", details: Array(output.trimmed.lines.suffix(12))) }
}
