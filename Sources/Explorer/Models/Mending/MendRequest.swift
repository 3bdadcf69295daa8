import ExplorerCore
import ExplorerDocuments

/// What `fix` is asked for.
package struct MendRequest {
  package let type: TypeExpression
  package var samples: [DecodeRequest.Input]
  let settings: DecodingSettings
  package var keepsTypes: Bool = false
  /// Whether it is about how the samples are written back.
  package var isOfEncoding: Bool = false
  package var isLossy: Bool = false
  /// The warnings that are to stay as they are.
  package var allowances: Allowances = Allowances()
  /// Gives the project's own documents that may hold one of some types, or for nil, all of them.
  package var findFixtures: ([DeclaredType]?) throws -> OlderSamples = { _ in OlderSamples() }
  /// Set if the samples have been saved by other revisions, with the keys that those have for some properties.
  package var formerKeys: [String: String]?
  /// Whether the samples are known to be of the type, as those of a revision or a specification are.
  package var trustsSamples: Bool = false
  /// The properties whose uses have been found to need their types.
  var sparedProperties: Set<String> = []

  package init(type: TypeExpression, samples: [DecodeRequest.Input], settings: DecodingSettings) {
    self.type = type
    self.samples = samples
    self.settings = settings
  }

  var decoderKind: CoderKind { samples[0].document.decoderKind }

  /// The remedies to look for, best first. The later ones are for findings whose first remedy has not held.
  var ladder: [Liberties] {
    var first = Liberties()
    first.changesTypes = !keepsTypes
    first.makesUpValues = keepsTypes
    first.addsFallbackCases = isLossy
    first.sparedProperties = sparedProperties
    if let formerKeys {
      // A migration adds to what is read, and does not take the change back.
      (first.formerKeys, first.keepsDeclaredForms, first.changesSettings) = (formerKeys, true, false)
    }
    first.trustsSamples = trustsSamples
    var local = first
    local.changesSettings = false
    var widening = local
    widening.keepsDeclaredForms = true
    var converting = widening
    converting.changesTypes = false
    var dropping = converting
    dropping.dropsElements = true
    return [first, local, widening] + (keepsTypes ? [] : [converting]) + (isLossy ? [dropping] : [])
  }
}

package struct OlderSamples {
  /// A document that no type has been found to read whole.
  package struct Loose {
    let name: String
    let document: Document
    /// Whether a test may need it to fail.
    let isExcused: Bool

    package init(named name: String, _ document: Document, isExcused: Bool) {
      self.name = name
      self.document = document
      self.isExcused = isExcused
    }
  }

  package var paired: [OlderSample] = []
  package var loose: [Loose] = []
  /// The names of the literals that have interpolations, or are only a part of a document.
  package var incomplete: [String] = []

  package init() {}
}

/// A document of the project's own, with the type and the decoder that it has been paired with.
package struct OlderSample {
  let name: String
  let input: DecodeRequest.Input
  let pair: PairingMemory.Pair

  package init(named name: String, _ document: Document, pair: PairingMemory.Pair) {
    self.name = name
    self.pair = pair
    input = DecodeRequest.Input(document: document, level: Level(path: pair.path))
  }

  /// The same value, with the same decoder, as another type.
  func trying(_ other: TypeExpression) -> OlderSample {
    var pair = pair
    pair.type = other
    return OlderSample(named: name, input.document, pair: pair)
  }

  var type: TypeExpression { pair.type }
  package var isWhole: Bool { pair.path == .root }
}
