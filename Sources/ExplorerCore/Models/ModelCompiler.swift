import Foundation

/// Compiles copies of the user's files into a library, leaving out what the compiler rejects until the rest builds.
struct ModelCompiler {
  let sources: ModelSources
  let toolchain: Toolchain
  let cache: ModelCache
  let host: Host
  let activity: Activity

  func compile() throws -> CompiledModels {
    let parts =
      [toolchain.identity, sources.decoderExpression ?? ""] + sources.flags
      + sources.batches.flatMap { ["batch \($0.isFromFiles)"] + $0.files.flatMap { [$0.name, $0.text] } }
    let key = parts.map { "\($0.utf8.count):\($0)" }.joined()
    if let cached = cache.models(for: key) { return cached }
    let work = try cache.makeWorkFolder()
    defer { ModelCache.remove(work) }
    return try cache.store(build(in: work), for: key, from: work)
  }

  private func build(in work: String) throws -> CompiledModels {
    let preparation = Preparation(sources)
    var pruner = Pruner(preparation)
    var bridge = Bridge(decoderExpression: sources.decoderExpression)
    // Statements are taken out before the compiler sees them, and a broken declaration can look like one.
    var isSyntaxChecked = !preparation.omissions.isEmpty
    if isSyntaxChecked { try checkSyntax(in: work) }
    for round in 1...60 {
      host.showProgress(
        round == 1 ? "compiling the models" : "compiling the models without what failed (round \(round))")
      let copies = pruner.copies
      let endings = copies.indices.map {
        bridge.ending(for: copies[$0], at: $0, among: copies, except: Set(pruner.unavailable.keys))
      }
      let texts = zip(copies, endings).map { ([$0.file.text] + $1).joined(separator: "\n") }
      let (output, succeeded) = try run(
        [
          "-Onone", "-wmo", "-parse-as-library", "-emit-library", "-module-name", Bridge.moduleName, "-o",
          "\(work)/entry/\(ModelCache.libraryName)",
        ],
        on: texts, main: bridge.main(copies: copies, inferredCoders: sources.inferredCoders.values.sorted().uniqued()),
        in: work)
      if succeeded { return try result(of: pruner, preparation, output: output) }

      let errors = CompilerMessage.errors(in: output)
      if !isSyntaxChecked { try checkSyntax(in: work) }
      isSyntaxChecked = true
      let (own, generated) = (
        errors.filter { isInUsersLines($0, copies) }, errors.filter { $0.copy != nil && !isInUsersLines($0, copies) }
      )
      // Nothing is left out of a declaration that has just been typed: its author is here to mend it.
      if sources.batches.last?.isFromFiles == false,
        own.contains(where: { $0.copy.map { copies[$0].batch } == sources.batches.count - 1 })
      {
        throw failure("the declaration does not compile", own, copies)
      }
      if pruner.prune(own) || pruner.removeStubs(rejectedIn: own) { continue }
      let lines = generated.compactMap { error in
        error.copy.flatMap { endings[$0].dropFirst(error.line - copies[$0].lineCount - 1).first }
      }
      guard own.isEmpty, lines.contains(where: { $0.hasPrefix("if ") && !bridge.rejected.contains($0) }) else {
        let isDecoder = sources.decoderExpression != nil && errors.contains { $0.copy == nil && $0.line > 0 }
        throw errors.isEmpty
          ? RequestError("swiftc failed", details: Array(output.trimmed.lines.suffix(12)))
          : failure(
            isDecoder
              ? "`\(sources.decoderExpression ?? "")` does not give a JSONDecoder" : "the models do not compile",
            errors, copies)
      }
      bridge.rejected.formUnion(lines.filter { $0.hasPrefix("if ") })
    }
    throw RequestError(
      "the models still do not compile after 60 rounds of leaving out what fails",
      hint: "name only the files with models")
  }

  private func isInUsersLines(_ error: CompilerMessage, _ copies: [WorkingCopy]) -> Bool {
    error.copy.map { error.line <= copies[$0].lineCount } ?? false
  }

  private func run(_ arguments: [String], on texts: [String], main: String?, in work: String) throws -> (
    text: String, succeeded: Bool
  ) {
    let files =
      texts.enumerated().map { (CompilerMessage.fileName(ofCopy: $0), $1) }
      + (main.map { [("Bridge.swift", $0)] } ?? [])
    for (name, text) in files { try Files.write(text + "\n", to: "\(work)/\(name)", replacing: true) }
    return try toolchain.run(
      arguments + ["-module-cache-path", cache.folder + "/modules"] + sources.flags + files.map { "\(work)/\($0.0)" },
      temporaryFolder: work, activity: activity)
  }

  /// A syntax error is the user's to mend, so it is shown in the file as they wrote it, and nothing is left out for it.
  private func checkSyntax(in work: String) throws {
    let copies = sources.batches.flatMap(\.files).map { WorkingCopy($0, batch: 0) }
    guard !copies.isEmpty else { return }
    let output = try run(
      ["-parse", "-wmo", "-module-name", Bridge.moduleName], on: copies.map(\.file.text), main: nil, in: work
    ).text
    let errors = CompilerMessage.errors(in: output).filter { error in
      error.copy != nil && !["top level", "top-level", "hashbang"].contains(where: error.text.contains)
    }
    guard errors.isEmpty else { throw failure("the models have a syntax error", errors, copies) }
  }

  private func failure(_ message: String, _ errors: [CompilerMessage], _ copies: [WorkingCopy]) -> RequestError {
    let details = errors.map { error -> [String] in
      let line =
        error.copy.flatMap { copies[$0].file.text.lines.dropFirst(max(0, error.line - 1)).first }?.trimmed ?? ""
      return [error.description(in: copies)] + (line.isEmpty ? [] : ["  " + line.abridged(to: 160)])
    }
    return RequestError(message, details: Array(details.uniqued().prefix(8).joined()))
  }

  private func result(of pruner: Pruner, _ preparation: Preparation, output: String) throws -> CompiledModels {
    let absent = output.lines.compactMap { line in
      line.range(of: "warning: " + Bridge.absentImportMark).map { String(line[$0.upperBound...]) }
    }
    let omissions =
      absent.uniqued().map { Omission(kind: .import, name: $0, reason: "there is no such module here") }
      + pruner.omissions
    let outline = SourceOutline(pruner.copies.map(\.file))
    var index = ModelIndex(unavailable: pruner.unavailable, unencodable: pruner.unencodable)
    // Facts come from the copies, which have the same lines; the source to show comes from the files as written.
    let written = TypeFacts.gathered(
      from: sources.batches.reversed().flatMap(\.files).map { SwiftFile(name: $0.name, text: $0.text) })
    for (name, var facts) in TypeFacts.gathered(from: pruner.copies.map(\.file)) where pruner.unavailable[name] == nil {
      facts.isTemplate = facts.location.file.hasPrefix(Preparation.templatePrefix)
      if sources.batches.count == 1 { facts.source = written[name]?.source ?? facts.source }
      index.facts[name] = facts
    }
    index.decodable = index.facts.keys.filter(outline.isDecodable).sorted()
    let lost = omissions.filter { $0.kind == .model }
    guard lost.isEmpty || index.decodable.contains(where: { index.facts[$0]?.isTemplate == false }) else {
      throw RequestError(
        "none of the models compiles: \(lost.map(\.name).listed(limit: 5)) \(lost.count == 1 ? "is" : "are") unavailable",
        hint: "load the files that they need too", details: lost.map(\.reason).uniqued())
    }
    return CompiledModels(index: index, omissions: omissions, fileNames: pruner.copies.map(\.file.name))
  }
}
