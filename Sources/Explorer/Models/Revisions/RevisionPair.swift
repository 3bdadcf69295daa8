import ExplorerCore
import ExplorerSyntax

/// Says from the sources alone what has changed between two revisions. It compiles nothing.
package final class RevisionPair {
  package let old: Revision
  package let new: Revision
  private var haveCodersChanged: Bool?

  /// `base` is a revision's name as it was typed, and its path if it is a folder.
  package init(from base: ModelSources.NamedPath, to present: Revision) throws {
    old = try Revision(named: base.name, orAt: base.path, beside: present.store)
    new = present
  }

  private func ownFiles(of revision: Revision) -> [SourceFile] {
    revision.store.sources.batches.flatMap(\.files).filter { $0.origin != .dependency }
  }

  private var areFilesEqual: Bool {
    Set(ownFiles(of: old).map(\.fingerprint)) == Set(ownFiles(of: new).map(\.fingerprint))
  }

  private func ownTypes(of revision: Revision) -> [(spelling: String, type: DeclaredType)] {
    revision.store.directory.decodable.filter { $0.type.module.role != .test && $0.type.entry.keyword != .typealias }
  }

  /// The present types that the older revision has too, in another form or with other coders.
  package func changedTypes() throws -> [TypeExpression] {
    guard !areFilesEqual else { return [] }
    let spread = try ChangeSpread(from: ownFiles(of: old), to: ownFiles(of: new))
    let aliases = try decodedAliases(among: spread)
    return try (ownTypes(of: new) + aliases).compactMap { spelling, declared in
      try new.store.activity.check()
      let type = TypeExpression(name: spelling)
      guard try !isNew(type) else { return nil }
      return try (spread.reaches(declared) ? hasChanged(type) : haveCodersChanged(for: type)) ? type : nil
    }
  }

  private func decodedAliases(among spread: ChangeSpread) throws -> [(spelling: String, type: DeclaredType)] {
    let directory = new.store.directory
    return try directory.decodable.filter { spelling, type in
      guard type.entry.keyword == .typealias, type.entry.genericParameters.isEmpty, type.module.role != .test,
        spread.reaches(type)
      else { return false }
      // It keeps the old name of a type that has been renamed.
      if old.store.directory.candidates(for: spelling).contains(where: { $0.entry.keyword != .typealias }) {
        return true
      }
      guard type.name.enclosingName == nil else { return false }
      return try directory.isDecodedByApp(TypeExpression(name: spelling))
        || directory.coding.storageUses().contains { $0.typeNames.contains(type.name) }
    }
  }

  /// Each type that is gone, with a new one that has most of its keys.
  package func possibleRenames() -> [(old: String, new: String)] {
    guard !areFilesEqual else { return [] }
    let only = { (own: Revision, other: Revision) in
      self.ownTypes(of: own).filter { other.store.directory.candidates(for: $0.spelling).isEmpty }.map {
        (name: $0.spelling, keys: own.store.directory.keyIndex.keys(of: $0.type))
      }
    }
    let (gone, come) = (only(old, new), only(new, old))
    return gone.compactMap { lost in
      come.first {
        !lost.keys.isEmpty && $0.keys.intersection(lost.keys).count * 2 >= max($0.keys.count, lost.keys.count)
      }.map {
        (lost.name, $0.name)
      }
    }
  }

  /// Whether the older revision has nothing to decode it with.
  package func isNew(_ type: TypeExpression) throws -> Bool {
    try type.names.contains { name in
      try new.store.model(named: name) != nil
        && !old.store.directory.candidates(for: name).contains(where: old.store.directory.isDecodable)
    }
  }

  /// Whether the older revision has the type, and could only write it.
  package func wasOnlyEncodable(_ type: TypeExpression) -> Bool {
    type.names.contains(where: old.store.directory.onlyEncodable.contains)
  }

  package func hasChanged(_ type: TypeExpression) throws -> Bool {
    let digests = { (revision: Revision) in
      try type.names.flatMap(revision.store.directory.candidates(for:)).map(revision.reach.digest(of:)).sorted()
    }
    return try digests(old) != digests(new) || haveCodersChanged(for: type)
  }

  private func haveCodersChanged(for type: TypeExpression) throws -> Bool {
    let anyHas = try haveCodersChanged ?? (digestOfAllCoders(in: old) != digestOfAllCoders(in: new))
    haveCodersChanged = anyHas
    guard anyHas, let before = try? digestOfCoders(for: type, in: old) else { return anyHas }
    return try before != digestOfCoders(for: type, in: new)
  }

  private func digest(of coder: FoundCoder, in revision: Revision) throws -> UInt64 {
    let file = coder.module.files.first { $0.name == coder.location.file } ?? coder.module.files[0]
    return try revision.reach.digest(of: coder.expression, at: Project.Place(module: coder.module, file: file))
  }

  private func digestOfSetCoders(in revision: Revision) throws -> [String] {
    let store = revision.store
    let expressions = [store.decoderExpression, try? EncoderChoice.written(in: store)?.source.expression].compactMap {
      $0
    }
    return try expressions.map { expression in
      guard let home = try? SwiftExpression(expression, in: store.directory.project).home else { return "" }
      let place = Project.Place(module: home, file: SourceFile(name: SourceID.expressions(1).name, text: ""))
      return String(try revision.reach.digest(of: expression, at: place))
    }
  }

  private func digestOfAllCoders(in revision: Revision) throws -> Set<String> {
    let all = try CoderKind.allCases.flatMap { kind in
      let uses = try revision.store.directory.uses(of: kind)
      return try uses.coders.filter { $0.module.role != .test }.map { "\(try digest(of: $0, in: revision))" }
        + uses.usesOfApp().map { "\(kind) \($0.typeNames) \($0.identity ?? "")" }
    }
    return Set(try all + digestOfSetCoders(in: revision))
  }

  /// A plain coder that comes or goes is no change, unless it is of another kind than before.
  private func digestOfCoders(for type: TypeExpression, in revision: Revision) throws -> Set<String> {
    let all = try CoderKind.allCases.flatMap { kind -> [String] in
      let chooser = try CoderChooser(of: kind, for: type, in: revision.store, isForSaving: true)
      let options = try chooser.options()
      let places = Set((options.equals + [options.unrunnable].compactMap { $0 }).compactMap(\.location))
      let isList = [.propertyListDecoder, .propertyListEncoder].contains(kind)
      return try chooser.coders.filter { places.contains($0.location) && $0.module.role != .test }.map {
        "\(try digest(of: $0, in: revision))"
      }
        + (isList && options.isShown ? [kind.className] : [])
    }
    return Set(try all + digestOfSetCoders(in: revision))
  }

  /// The line that a pull request has changed for a property: one of its type's that names it, or one in the type that it holds.
  package func changedLine(for property: String?, orIn type: TypeExpression, coder: SourceLocation?) -> SourceLocation?
  {
    let owner =
      property.flatMap { new.store.directory.candidates(for: $0).isEmpty ? $0.enclosingName : $0 } ?? type.names.last
      ?? ""
    let name = property == owner ? nil : property?.lastName
    let own = changedLines(of: owner)
    let held = name.flatMap { new.property(named: $0, of: owner)?.declaration.type }.map { Snippet($0).words } ?? []
    let inner = held.lazy.flatMap { [owner + "." + $0, $0] }.compactMap { self.changedLines(of: $0).first }.first
    let named = own.first { line in name.map(line.words.contains) ?? false }
    return (named ?? inner ?? own.first)?.location ?? coder.flatMap(changedLine(from:))
  }

  /// For a type that has only lost lines, it is its first.
  private func changedLines(of name: String) -> [(location: SourceLocation, words: [String])] {
    let lines = { (revision: Revision) -> [(location: SourceLocation, words: [String], text: String)] in
      let parts = revision.store.directory.candidates(for: name).flatMap {
        (try? revision.store.directory.parts(of: $0)) ?? []
      }
      return parts.flatMap { declaration, file in
        Dictionary(grouping: declaration.tokens, by: \.line).sorted { $0.key < $1.key }.map { line, tokens in
          (SourceLocation(file: file.name, line: line), tokens.map(\.name), tokens.map(\.text).joined())
        }
      }
    }
    let (before, after) = (lines(old).map(\.text), lines(new))
    let changed = after.filter { !before.contains($0.text) }
    return (changed.isEmpty && before != after.map(\.text) ? Array(after.prefix(1)) : changed).map {
      ($0.location, $0.words)
    }
  }

  /// So many lines after its start belong to a coder's set-up.
  private static let coderLines: Int = 12

  private func changedLine(from start: SourceLocation) -> SourceLocation? {
    let lines = { (revision: Revision) in
      (try? revision.store.sources.file(named: start.file)?.parsed().text.lines.map(\.trimmed)) ?? []
    }
    let (before, after) = (Set(lines(old)), lines(new))
    let changed = after.indices.dropFirst(start.line - 1).prefix(Self.coderLines).first { !before.contains(after[$0]) }
    return SourceLocation(file: start.file, line: changed.map { $0 + 1 } ?? start.line)
  }
}
