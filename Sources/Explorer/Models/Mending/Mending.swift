import ExplorerCore

/// A patch, what has been shown of it, and what it leaves.
package struct Mending {
  package struct Edit {
    /// In the file as it was. Nil for a setting.
    package var location: SourceLocation?
    package let subject: String
    package let remedy: Remedy
    package var isOfDecoder: Bool = false

    static func precedes(_ one: Edit, _ other: Edit) -> Bool {
      (one.location?.file ?? "", one.location?.line ?? 0) < (other.location?.file ?? "", other.location?.line ?? 0)
    }
  }

  /// Why a patch that has removed its findings is not proved.
  package enum Doubt {
    case faults, missingCode, unrunFixtures, brokenUses, uncheckedUses, expectedFailures, decoder, settings
    case unencodedSamples, encoder, differences
    /// What another revision has saved is still not read as it was, or could not all be tried.
    case savedData
    case specification, uncompiledTest
    /// A decoder is to allow JSON5, which a deployment target may not have.
    case json5
    /// With the place of a formatter that may have another zone than the patch's new one. Nil if it is in a copy of the
    /// decoder's set-up.
    case timeZone(SourceLocation?)
    /// With a new pattern of dates, all of which would also be read with day and month exchanged.
    case dayOrder(String)
    /// With a new pattern of dates, beside which the app has one with day and month exchanged.
    case bothDayOrders(String)
    /// With the name of a made-up error reply that a loosened type reads.
    case errorReply(String)
    /// With the names of the documents that a test may expect to fail, and that give another error now.
    case otherErrors([String])
    /// With the places at which tests encode a type that is now written otherwise.
    case encodingTests([SourceLocation])
    /// A strategy goes into one coder, and the app may have any of those at these places for the type.
    case severalCoders([SourceLocation])
    /// Code that gives such a property a plain optional now gives it null for nil.
    case doubleOptionals
    /// With the types that are then written otherwise too, or none where it may be any.
    case otherTypes([String])
    /// With a place where the app stores a type that is now written otherwise.
    case storedForm(SourceLocation)
  }

  package var patch: Patch
  package let edits: [Edit]
  /// The `set` commands that the proof needed.
  package let settings: [String]
  /// What the patched models make of each sample.
  package let outcomes: [DecodeOutcome]
  /// What a reviewer should know.
  package var cautions: [String]
  package let uses: [AffectedUse]
  package var uncheckedUses: [AffectedUse]
  /// The names of the project's own documents that keep their values.
  package let fixtures: [String]
  /// Those that reach code which cannot be run here.
  package let unrunFixtures: [String]
  /// Those that a test may expect to fail, and that decode now.
  package let acceptedFixtures: [String]
  /// What must be so for the outcomes to be the app's.
  package var assumed: [Assumption]
  package var doubts: [Doubt]
  /// Whether `--keep-types` has been tried in its place, and has given a patch with no doubt.
  package var isProvedKeepingTypes: Bool = false
  package var test: AddedTest?
  /// Set for a patch of how the samples are encoded.
  package var encoder: EncoderChoice?
  let last: Trial

  package var patchedModels: ModelStore { last.store }
  /// The decode of the samples, with the decoder and the settings that the proof needed.
  package var decoding: DecodeRequest { last.decoding(of: last.request.type) }
}

extension MendRequest {
  /// Works out the patch that breaks least. Neither the user's files nor the store's models change.
  package func mending(in store: ModelStore) throws -> Mending {
    guard !isOfEncoding else { return try EncodingMender(self, in: store).run() }
    var best = try Mender(self, in: store).run()
    guard !keepsTypes else { return try best.mending() }
    var other = self
    other.sparedProperties = best.uses.troubled.intersection(best.uses.changes.properties.map(\.qualifiedName))
    if !other.sparedProperties.isEmpty, case let sparing = try Mender(other, in: store).run(),
      sparing.isBetter(than: best)
    {
      best = sparing
    }
    var mending = try best.mending()
    let changed = best.uses.changes.properties
    let isInDoubt = !mending.doubts.isEmpty && (!changed.isEmpty || best.hasRefusedEdit)
    guard isInDoubt || changed.contains(where: \.isPublic) else { return mending }
    other.keepsTypes = true
    mending.isProvedKeepingTypes = try Mender(other, in: store).run().doubts().isEmpty
    return mending
  }
}
