import ExplorerCore
import ExplorerSyntax

/// What else a project's decoder may read than the samples and the fixtures, as far as the source shows.
struct DecoderReaders {
  private static let writers: [String] = [CoderKind.jsonEncoder.className, "JSONSerialization"]

  /// Nil for a plain decoder.
  let recipe: CoderRecipe?
  let setUp: CoderSetUp
  let directory: ModelDirectory
  private var project: Project { directory.project }

  /// Why the decoder may need to go on reading a form. An encoder that sets `property` does not write the default one.
  func reasonToKeepForm(unlessSetting property: String?) throws -> String? {
    if try readsOwnOutput(unlessSetting: property) { return "what the app encodes itself" }
    if let place = try placeOfWriter(notSetting: property) {
      return "what the app writes at \(place.description.trimmingPrefix("./"))"
    }
    if let place = try placeOfStoredRead(unlessSetting: property) {
      return "what is stored, and read at \(place.description.trimmingPrefix("./")),"
    }
    for source in project.testFiles {
      let file = try source.parsed()
      let literal = file.tokens.literals.first(where: Self.mayBeDocument)?.token
      let encoder = property.map(file.tokens.mentions) == true ? nil : Self.encoding(in: file.tokens)
      if let token = literal ?? encoder {
        return "the test at \(file.location(of: token).description.trimmingPrefix("./"))"
      }
    }
    return try placeOfOwnDocument().map { "the JSON at \($0.description.trimmingPrefix("./"))" }
  }

  /// Anywhere in the app, since a cache may be written far from where it is read. A request's body does not come back.
  private func placeOfWriter(notSetting property: String?) throws -> SourceLocation? {
    for source in project.ownModules.flatMap(\.files).uniqued() where Self.writers.contains(where: source.mayContain) {
      let file = try source.parsed()
      let writer = file.tokens.first { Self.startsWriter($0) && !Self.isHarmless($0, in: file, setting: property) }
      if let writer, !project.testFiles.contains(source) { return file.location(of: writer) }
    }
    return nil
  }

  /// An older version, or another program, may have written what it reads from storage.
  private func placeOfStoredRead(unlessSetting property: String?) throws -> SourceLocation? {
    guard property.map({ name in directory.appFiles.contains { $0.mayContain(name) } }) != true else { return nil }
    let stored = Set(try directory.coding.storageUses().filter { $0.purpose == .storage }.map(\.location))
    return try directory.uses(of: .jsonDecoder).usesOfApp().first {
      $0.placeOfCoder == SourceLocation(file: setUp.file.name, line: setUp.line) && stored.contains($0.location)
    }?.location
  }

  /// The type of a variable counts, since its value may be `.init()`.
  private static func startsWriter(_ token: Token) -> Bool {
    guard writers.contains(token.text), !token.isInNameOfExtension else { return false }
    return [nil, "init", "data"].contains(token.dottedName.dropFirst().first)
  }

  /// Whether a writer is given the strategy, or only makes a request's body.
  private static func isHarmless(_ writer: Token, in file: SwiftFile, setting property: String?) -> Bool {
    guard let member = file.declarations(around: writer).last?.declaration else { return false }
    if member.tokens.mentions("httpBody"), !StorageUse.usesStorage(member.tokens) { return true }
    guard let property else { return false }
    // A property's encoder may be set up by an initializer. Any other member may not have run.
    let others = file.everyDeclaration.map(\.declaration).filter { other in
      member.isVariable && other.keyword == .initializer && !other.tokens.declares(member.name)
        && other.tokens.assignments.contains { [member.name, property].allSatisfy($0.target.mentions) }
    }
    return (others + [member]).map(\.tokens).contains { code in
      let isConditional = code.has(.if, .guard, .switch) || code.contains { $0.isTernaryMark || $0.directive != nil }
      return code.mentions(property) && !isConditional
    }
  }

  /// An object in a literal of the app's, such as a preview's or a default.
  private func placeOfOwnDocument() throws -> SourceLocation? {
    for source in project.ownModules.flatMap(\.files).uniqued() where source.mayContain("\":") {
      let file = try source.parsed()
      let literal = file.tokens.literals.first { Self.mayBeDocument($0) && $0.token.text.contains("\":") }
      if let literal { return file.location(of: literal.token) }
    }
    return nil
  }

  /// A call that may give it another type than the one that is being mended.
  func callForOtherType(than request: MendRequest, in store: ModelStore) throws -> String? {
    let chooser = try CoderChooser(for: request, in: store)
    let followed = try chooser.uses.usesOfApp().filter { $0.placeOfCoder.file == setUp.file.name }
    let unfollowed = try chooser.uses.unfollowedCalls(
      for: Set(store.directory.appFiles.flatMap(\.summary.decodedNames)))
    let calls = followed.map { ($0.typeNames, $0.location) } + unfollowed.map { ($0.typeNames, $0.location) }
    let own = Set(request.type.names.map(\.lastName))
    let other = calls.first { names, _ in names.isEmpty || !own.isSuperset(of: names) }
    return other.map { _, place in "the call at \(place.description.trimmingPrefix("./"))" }
  }

  var hasSnakeCaseKeys: Bool {
    project.ownModules.filter { $0.role != .test }.flatMap(\.files).contains(where: \.mayReadSnakeCaseKey)
  }

  /// Whether a file that makes or names the decoder encodes too.
  private func readsOwnOutput(unlessSetting property: String?) throws -> Bool {
    let names = recipe.map { $0.isCopy ? [] : $0.code.outermostWords.map(\.text) } ?? setUp.member?.names ?? []
    let sources = project.ownModules.flatMap(\.files).uniqued().filter { $0.mayContain("ncode") }
    let near = try sources.filter { $0.name == setUp.file.name || (!names.isEmpty && names.allSatisfy($0.mayContain)) }
      .map { try $0.parsed().tokens }
    guard !near.contains(where: { code in property.map(code.mentions) == true }) else { return false }
    return near.contains { Self.encoding(in: $0) != nil }
  }

  private static func encoding(in code: Snippet) -> Token? {
    code.first { writers.contains($0.text) } ?? code.calls.first(where: \.encodesDocument)?.nameToken
  }

  private static func mayBeDocument(_ literal: Literal) -> Bool {
    let text = try? literal.text { _ in "0" }
    return text?.trimmed.first.map("{[".contains) == true
  }
}
