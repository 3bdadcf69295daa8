import ExplorerCore
import ExplorerDocuments
import ExplorerModels

package struct CompatibilityRequest {
  /// With none, each that has changed.
  let types: [TypeExpression]
  /// Each as it was typed, and as a path if it is a folder.
  let bases: [ModelSources.NamedPath]
  let sources: DocumentSources
  package var triesBothWays: Bool = false

  package init(_ types: [TypeExpression], bases: [ModelSources.NamedPath], also sources: DocumentSources) {
    self.types = types.uniqued()
    self.bases = bases.uniqued(by: \.name)
    self.sources = sources
  }
}

package struct Compatibility {
  /// What has become of one type, against one base.
  package struct Verdict {
    package enum Standing: String { case unchanged, new, compared, incomplete }

    package let type: TypeExpression
    package let base: String
    package let standing: Standing
    /// Where the project is seen to store it.
    package var storage: SourceLocation?
  }

  /// Those that do harm come first.
  package var changes: [SavedChange] = []
  package var verdicts: [Verdict] = []
  package var allowedCount: Int = 0
  package var missing: [MissingCode] = []
  package var unchecked: [String] = []
  package var notes: SideNotes = SideNotes()

  package var status: Status { changes.contains(where: \.isHarmful) ? .dataFault : missing.isEmpty ? .ok : .badRequest }
}

extension Engine {
  package mutating func compatibility(_ request: CompatibilityRequest) throws -> Compatibility {
    let present = Revision(present: models)
    let seeds = try seeds(from: request.sources)
    for name in request.types.flatMap(\.names) { try requireDecodableModel(named: name) }
    var result = Compatibility()
    for base in request.bases {
      let pair = try RevisionPair(from: base, to: present)
      defer { pair.old.store.close() }
      let types = try (request.types.isEmpty ? pair.changedTypes() : request.types).map(models.instance(of:))
      try noteUncompared(in: pair, among: request.types, into: &result)
      let changed = try types.filter { try !pair.isNew($0) && pair.hasChanged($0) }
      try pair.old.store.prepare(changed, forEncoding: true)
      try models.prepare(changed, forEncoding: request.triesBothWays)
      var verdicts = try types.map { type in
        let standing: Compatibility.Verdict.Standing =
          changed.contains(type) ? .compared : try pair.isNew(type) ? .new : .unchanged
        return Compatibility.Verdict(
          type: type, base: base.name, standing: standing,
          storage: standing == .compared ? try models.directory.placeOfStorage(of: type) : nil)
      }
      // A change is reported once, for a type that is stored if it shows in one.
      verdicts = verdicts.filter { $0.storage != nil } + verdicts.filter { $0.storage == nil }
      for verdict in verdicts {
        result.verdicts.append(
          try compare(verdict, in: pair, bothWays: request.triesBothWays, seeds: seeds, into: &result))
      }
    }
    let all = request.types.isEmpty ? result.changes.uniqued(by: \.identity) : result.changes
    let left = all.filter {
      !allowances.accepts($0.effect.rawValue, at: [$0.property, $0.type.description].compactMap { $0 })
    }
    result.changes = left.filter(\.isHarmful) + left.filter { !$0.isHarmful }
    result.allowedCount = all.count - left.count
    result.missing = result.missing.uniqued(by: \.message)
    return result
  }

  /// A nested name needs the types around it, which may be gone too.
  private func alias(of type: String, named name: String) -> String {
    var code = "typealias \(name.lastName) = \(type)"
    for outer in sequence(first: name, next: \.enclosingName).dropFirst() {
      guard models.directory.candidates(for: outer).isEmpty else { return "extension \(outer) { \(code) }" }
      code = "enum \(outer.lastName) { \(code) }"
    }
    return code
  }

  /// Types are paired by their names, so saved data that has passed to another type is not compared.
  private mutating func noteUncompared(
    in pair: RevisionPair, among types: [TypeExpression], into result: inout Compatibility
  ) throws {
    let isWanted = { (name: String) in types.isEmpty || types.contains { $0.names.contains(name) } }
    var doubts: [(name: String, location: SourceLocation, message: String, hint: String)] = []
    for (old, new) in pair.possibleRenames() where isWanted(new) {
      let message = "\(old) is gone since \(pair.old.name), and \(new) has most of its keys"
      let hint = "if that is its new name, add `\(alias(of: new, named: old))` and compare \(old)"
      if try pair.old.store.directory.placeOfStorage(of: TypeExpression(name: old)) != nil,
        let place = try models.model(named: new)?.location
      {
        doubts.append((old, place, message, hint))
      } else {
        result.unchecked.append("\(message); \(hint)")
      }
    }
    for reshaping in try Reshaping.all(in: pair) where isWanted(reshaping.name) {
      let (name, old, new, place) = (reshaping.name, reshaping.old, reshaping.new, reshaping.location)
      let message = "\(pair.old.name) stores \(name) and decodes \(old), where the present code decodes \(new)"
      doubts.append((name, place, message, "try a saved file with `decode \(new)`"))
    }
    for (name, place, message, hint) in doubts where !allowances.accepts("breaks", at: [name]) {
      result.missing.append(
        MissingCode(
          symbol: name, path: .root, count: 1, location: place, message: message,
          hint: "\(hint); `allow breaks at \(name)` accepts it"))
    }
  }

  private func requireDecodableModel(named name: String) throws {
    guard let model = try models.model(named: name), !models.directory.isDecodable(model) else { return }
    throw RequestError(
      "\(name) is not Decodable, so nothing that was saved is read as one", hint: "`types` lists the types that are")
  }

  private func compare(
    _ verdict: Compatibility.Verdict, in pair: RevisionPair, bothWays: Bool, seeds: Seeds,
    into result: inout Compatibility
  ) throws -> Compatibility.Verdict {
    let isUnreadable = verdict.standing == .new && pair.wasOnlyEncodable(verdict.type)
    guard verdict.standing == .compared || isUnreadable else { return verdict }
    var isComplete = true
    for direction in [SavedChange.Direction.oldToNew] + (bothWays ? [.newToOld] : []) {
      models.host.showProgress("comparing \(verdict.type) with \(verdict.base)")
      var handover = Handover(of: verdict.type, between: pair, direction, settings: settings, seeds: seeds)
      try handover.run()
      result.changes += handover.changes
      result.missing += handover.missing
      result.notes.remarks = (result.notes.remarks + handover.notes.remarks).uniqued()
      result.notes.assume(handover.notes.assumed)
      isComplete = isComplete && handover.missing.isEmpty
    }
    return Compatibility.Verdict(
      type: verdict.type, base: verdict.base, standing: isComplete ? .compared : .incomplete, storage: verdict.storage)
  }
}
