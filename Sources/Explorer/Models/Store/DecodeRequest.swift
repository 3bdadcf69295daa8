import ExplorerCore

/// A decode, or another call on a container, that can be made on any number of documents.
package struct DecodeRequest {
  /// A place to make it.
  package struct Input {
    package let document: Document
    package let level: Level
    /// Values to decode one by one as if they were an array, in place of the one at `level`.
    package let selection: [Node]?

    package init(document: Document, level: Level = Level(), selection: [Node]? = nil) {
      self.document = document
      self.level = level
      self.selection = selection
    }

    /// The values that are decoded.
    package var nodes: [Node] { selection ?? [document.node(at: level.path) ?? .absent] }
  }

  package let call: ContainerCall
  package let settings: DecodingSettings
  let isLossy: Bool
  package var detail: Job.Detail
  /// An expression for the decoder, in place of the one that is set.
  package var decoder: String?
  package var isDecoderFinal: Bool = false
  /// One that has been chosen for the type already, in place of those two.
  package var ownDecoder: OwnDecoder?
  package var liberties: Liberties = Liberties()
  /// Whether the project's own decoders are tried when none is set.
  package var triesDecoders: Bool = true
  /// Whether the one that helps is then put in the hints.
  package var suggestsDecoder: Bool = true

  package init(
    call: ContainerCall, settings: DecodingSettings = DecodingSettings(), isLossy: Bool = false,
    detail: Job.Detail = Job.Detail(swift: .none), decoder: String? = nil
  ) {
    self.call = call
    self.settings = settings
    self.isLossy = isLossy
    self.detail = detail
    self.decoder = decoder
  }

  /// With just this decoder, and with the value as JSON.
  package init(valueOf type: TypeExpression, with choice: CoderChoice, settings: DecodingSettings) {
    self.init(
      call: ContainerCall(operation: .decode, type: type), settings: settings,
      detail: Job.Detail(swift: .none, wantsJSON: true), decoder: choice.expression)
    isDecoderFinal = true
    triesDecoders = false
  }

  var job: Job {
    var job = Job(task: .call(call, isLossy: isLossy, detail: detail), settings: settings, decoder: decoder)
    job.isDecoderFinal = isDecoderFinal
    job.liberties = liberties
    return job
  }
}
