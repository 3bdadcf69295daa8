/// What an app's source shows of how it handles its coders. Each fact takes a pass over many files, so it is kept.
final class CodingFacts {
  private unowned let directory: ModelDirectory
  private var knownStorage: [StorageUse]?
  private var knownLibraryDecodes: [LibraryDecodes.Call]?
  private var knownTakers: [DecoderArgument.Taker]?
  private var knownArguments: [DecoderArgument]?
  private var knownPartialSetUps: [PartialSetUps.Setting]?
  private var knownReplaceableNames: ReplaceableNames?

  init(of directory: ModelDirectory) { self.directory = directory }

  func storageUses() throws -> [StorageUse] { try kept(\.knownStorage) { try StorageUse.all(in: directory) } }

  func libraryDecodes() throws -> [LibraryDecodes.Call] {
    try kept(\.knownLibraryDecodes) { try LibraryDecodes(directory: directory).all() }
  }

  func decoderTakers() throws -> [DecoderArgument.Taker] {
    try kept(\.knownTakers) { try DecoderArgument.takers(in: directory) }
  }

  func decoderArguments() throws -> [DecoderArgument] {
    try kept(\.knownArguments) { try DecoderArgument.all(in: directory) }
  }

  func partialSetUps() throws -> [PartialSetUps.Setting] {
    try kept(\.knownPartialSetUps) {
      try PartialSetUps(in: directory.project, among: directory.uses(of: .jsonDecoder).coders).all()
    }
  }

  func replaceableNames() throws -> ReplaceableNames {
    try kept(\.knownReplaceableNames) { try ReplaceableNames(in: directory.appFiles) }
  }

  private func kept<Fact>(_ known: ReferenceWritableKeyPath<CodingFacts, Fact?>, _ find: () throws -> Fact) rethrows
    -> Fact
  {
    let fact = try self[keyPath: known] ?? find()
    self[keyPath: known] = fact
    return fact
  }
}
