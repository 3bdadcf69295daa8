import ExplorerCore

/// The types that documents have been paired with, kept in the cache for as long as the sources stay as they are.
package struct PairingMemory {
  package struct Pair: Codable, Equatable {
    package let type: TypeExpression
    package let path: JSONPath
    package let decoder: DecoderChoice
    /// Whether it fails, and a test may need it to.
    package var isExcused: Bool = false

    package init(_ pairing: Pairing) {
      type = pairing.fit.type
      path = pairing.path
      decoder = pairing.decoder
    }
  }

  private let cache: ModelCache
  private let key: ModelCache.Key
  private let stored: [String: Pair?]
  private var known: [String: Pair?]

  package init(of store: ModelStore, settings: DecodingSettings) throws {
    let toolchain = try store.compiler().toolchain
    cache = try store.cache()
    key = ModelCache.Key(
      ["pairs", toolchain.identity, toolchain.program, "\(store.sources.fingerprint)", store.decoderSetting.spelling]
        + settings.commands)
    stored = cache.value([String: Pair?].self, for: key) ?? [:]
    known = stored
  }

  /// Nil if it has not been tried, and an inner nil if no type was found for it.
  package subscript(name: String, document: Document) -> Pair?? {
    get { known[Self.key(of: name, document)] }
    set { known[Self.key(of: name, document)] = newValue }
  }

  private static func key(of name: String, _ document: Document) -> String {
    "\(name) \(Array(document.source.buffer.bytes).stableHash)"
  }

  package func save() throws {
    guard known != stored else { return }
    ModelCache.remove(cache.folder(for: key))
    try cache.store(known, for: key)
  }
}
