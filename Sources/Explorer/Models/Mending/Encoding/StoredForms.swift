import ExplorerCore

/// What an app does with a type's documents besides sending them. A patch that changes how they are written may leave
/// it unable to read its own.
struct StoredForms {
  private let request: MendRequest
  private let encoder: EncoderChoice
  /// The expression for the decoder that reads the samples. Nil for the plain one.
  private let decoder: String?
  private let encoders: CoderChooser
  private var store: ModelStore { encoders.store }

  init(for request: MendRequest, encoder: EncoderChoice, readBy decoder: String?, in store: ModelStore) throws {
    (self.request, self.encoder, self.decoder) = (request, encoder, decoder)
    encoders = try CoderChooser(of: encoder.kind, for: request.type, in: store)
  }

  /// Where the app stores the type, or may read it back. Nil if what it stores has an encoder that stays as it is.
  func placeOfChange(by edits: [Mending.Edit]) throws -> SourceLocation? {
    guard !edits.isEmpty else { return nil }
    let stored = try storageUses()
    let places = Set(stored.map(\.location) + stored.flatMap(\.helperCalls))
    let writers = try encoders.uses.usesOfApp().filter { places.contains($0.location) }
    let hasOwnEncoder = !writers.isEmpty && writers.allSatisfy { $0.placeOfCoder != encoder.location }
    if hasOwnEncoder, edits.allSatisfy(\.isOfEncoder) { return nil }
    return try (encoders.isOnlyStored() ? nil : stored.first?.location) ?? placeOfOtherReader()
      ?? placeOfUntypedReader()
  }

  /// Without those of a request that may only take a token from there.
  private func storageUses() throws -> [StorageUse] {
    let unsure = Set(try store.directory.coding.storageUses().filter { $0.purpose == .unknown }.map(\.location))
    return try store.directory.storageUses(of: encoders.telling).filter { use in
      !unsure.isSuperset(of: use.helperCalls.isEmpty ? [use.location] : use.helperCalls)
    }
  }

  /// Code that turns the output into a dictionary may look up its keys.
  private func placeOfUntypedReader() throws -> SourceLocation? {
    try encoders.possibleUses().map(\.location).first { place in
      let file = try store.sources.file(named: place.file)?.parsed()
      guard let function = file?.declaration(onLine: place.line)?.declaration else { return false }
      return function.tokens.mentions("jsonObject")
        || DecodingCall.all(in: function.tokens).contains { $0.typeNames.first == "String" }
    }
  }

  /// The samples show only that their own decoder reads the new form.
  private func placeOfOtherReader() throws -> SourceLocation? {
    let decoders = try CoderChooser(for: request, in: store)
    return try decoders.tellingUses().first { call in
      call.role != .test && call.found.map { decoders.qualified($0).expression } != decoder
    }?.location
  }
}
