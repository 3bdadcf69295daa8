import ExplorerCore

/// The types that documents have been paired with, kept in the cache for as long as the sources stay as they are.
package struct PairingMemory {
  package struct Pair: Codable, Equatable {
    var type: TypeExpression
    let path: JSONPath
    let decoder: CoderChoice
    let usedTypes: [String]
    /// Whether it fails, and a test may need it to.
    let isExcused: Bool

    /// For a document that is only tried as a type.
    init(trying type: TypeExpression, decoder: String?, isExcused: Bool) {
      self.type = type
      self.decoder = decoder.map(CoderChoice.init(inferred:)) ?? .plain
      self.isExcused = isExcused
      path = .root
      usedTypes = []
    }

    /// Nil if it fails for no good reason, so that nothing can be learned from it.
    package init?(_ pairing: Pairing, giving result: JobResult) {
      isExcused = !result.outcome.faults.isEmpty
      guard !isExcused || pairing.clue?.excuse != nil else { return nil }
      usedTypes = result.usedTypes
      type = pairing.fit.type
      path = pairing.path
      decoder = pairing.decoder
    }
  }

  private struct Record: Codable, Equatable {
    var pairs: [String: Pair?] = [:]
    /// What was compiled to find them.
    var slices: [BuildRequest] = []
  }

  private let slices: SliceStore
  private let cache: ModelCache
  private let key: ModelCache.Key
  private let stored: Record
  private var known: Record

  package init(of store: ModelStore, settings: DecodingSettings) throws {
    let toolchain = try store.compiler().toolchain
    slices = store.jobs.slices
    cache = try store.cache()
    key = ModelCache.Key(
      ["pairs", toolchain.identity, toolchain.program, "\(store.sources.fingerprint)", store.decoderSetting.spelling]
        + settings.commands)
    stored = cache.value(Record.self, for: key) ?? Record()
    known = stored
  }

  /// Nil if it has not been tried, and an inner nil if no type was found for it.
  package subscript(name: String, document: Document) -> Pair?? {
    get { known.pairs[Self.key(of: name, document)] }
    set { known.pairs[Self.key(of: name, document)] = newValue }
  }

  private static func key(of name: String, _ document: Document) -> String {
    "\(name) \(Array(document.source.buffer.bytes).stableHash)"
  }

  /// The types of the paired documents then need no compile.
  package func recallSlices() throws { try slices.recall(stored.slices) }

  package mutating func save() throws {
    guard known != stored else { return }
    known.slices = Array((stored.slices + slices.all.map(\.request)).uniqued().suffix(SliceStore.sliceLimit))
    ModelCache.remove(cache.folder(for: key))
    try cache.store(known, for: key)
  }
}
