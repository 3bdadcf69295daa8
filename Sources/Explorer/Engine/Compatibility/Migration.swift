import ExplorerCore
import ExplorerModels

/// What `fix` needs in order to read what some revisions have saved.
package struct Migration {
  /// What each revision saves at its fullest, the present one included, and a document for each change.
  package var samples: [Document] = []
  /// For each property that has another key now, the one that it had.
  package var formerKeys: [String: String] = [:]
  /// The properties among those whose names have changed too.
  var renames: [(old: String, new: String)] = []
}

extension Engine {
  package func migration(for request: CompatibilityRequest) throws -> Migration {
    let type = request.types[0]
    let present = Revision(present: models)
    let seeds = try seeds(from: request.sources)
    var migration = Migration()
    var own: Document?
    var missing: [MissingCode] = []
    for base in request.bases {
      let pair = try RevisionPair(from: base, to: present)
      defer { pair.old.store.close() }
      guard try !pair.isNew(type) else {
        throw RequestError("\(base.name) does not have \(type), so it has saved none")
      }
      var handover = Handover(of: type, between: pair, .oldToNew, settings: settings, seeds: seeds)
      try handover.run()
      migration.samples += [handover.firstSaved].compactMap { $0 } + handover.changes.map(\.example)
      missing += handover.missing
      migration.renames += handover.renames
      // Where two keys are gone, it would be a guess which of them a new property stands for.
      migration.formerKeys.merge(handover.formerKeys.compactMapValues(\.only)) { first, _ in first }
      guard own == nil else { continue }
      var back = Handover(of: type, between: pair, .newToOld, settings: settings, seeds: seeds)
      _ = try? back.save()
      own = back.firstSaved
    }
    try activity.check()
    guard !migration.samples.isEmpty else {
      let first = missing.first
      throw RequestError(first?.message ?? "no value of \(type) could be made", hint: first?.hint)
    }
    migration.samples = (migration.samples + [own].compactMap { $0 }).uniqued { $0.source.buffer.data() }
    return migration
  }
}

extension Engine {
  /// Compares the patched models with the bases again, and notes in the mending what is still wrong or only taken to be so.
  package mutating func review(_ mending: inout Mending, of migration: Migration, by request: CompatibilityRequest)
    throws -> Status
  {
    var patched = Engine(
      models: try models.beside(mending.patchedModels.sources), settings: settings, allowances: allowances)
    defer { patched.models.close() }
    let left = try patched.compatibility(request)
    allowances = patched.allowances
    let subjects = Set(mending.edits.map(\.subject))
    mending.cautions += migration.renames.filter { subjects.contains($0.new) && migration.formerKeys[$0.new] != nil }
      .map {
        "\($0.new) is taken for the new name of \($0.old), since it has the same type; if it is not, give it a default instead"
      }
    mending.cautions +=
      left.changes.filter(\.isHarmful).map { "left as it is: " + $0.message } + left.missing.map(\.message)
      + left.notes.remarks
    mending.assumed = (mending.assumed + left.notes.assumed).withoutRepeats
    if left.status != .ok { mending.doubts.append(.savedData) }
    return left.status
  }
}
