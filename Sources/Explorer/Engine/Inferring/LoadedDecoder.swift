import ExplorerCore
import ExplorerModels

/// A decoder that exists already, and that new models must suit. What it does is learnt by running it.
struct LoadedDecoder {
  /// A column's dates are in few formats, and these many values show them.
  private static let sampleSize: Int = 200

  let choice: CoderChoice
  let convertsKeys: Bool
  private let engine: Engine

  init(_ choice: CoderChoice, by engine: Engine) throws {
    self.choice = choice
    self.engine = engine
    guard let probe = Document(json: #"{"a_b": 1}"#) else { throw RequestError("out of memory") }
    var request = DecodeRequest(
      call: ContainerCall(operation: .contains, key: "aB"), settings: engine.settings,
      detail: Job.Detail(swift: .none, wantsJSON: true), decoder: choice.expression)
    request.isDecoderFinal = true
    let input = DecodeRequest.Input(document: probe, level: Level(container: .keyed))
    convertsKeys = try engine.models.decode([input], with: request)[0].outcome.value?.json == "true"
  }

  /// Whether it makes of some values the dates that they are in some formats. Any number decodes as some date.
  func reads(_ nodes: [Node], in document: Document, as formats: [DateFormat]) throws -> Bool {
    let input = DecodeRequest.Input(document: document, selection: Array(nodes.prefix(Self.sampleSize)))
    let date = TypeExpression(name: "Date")
    var meant = DecodingSettings()
    meant.dates = formats
    let own = try engine.models.outcome(ofDecoding: input, as: date, with: choice, settings: engine.settings).value
    return try own != nil
      && own == engine.models.outcome(ofDecoding: input, as: date, with: .plain, settings: meant).value
  }
}

extension ModelStore {
  /// With just this decoder, and with the value as JSON.
  func outcome(
    ofDecoding input: DecodeRequest.Input, as type: TypeExpression, with choice: CoderChoice,
    settings: DecodingSettings
  ) throws -> DecodeOutcome {
    var request = DecodeRequest(
      call: ContainerCall(operation: .decode, type: type), settings: settings,
      detail: Job.Detail(swift: .none, wantsJSON: true), decoder: choice.expression)
    request.isDecoderFinal = true
    request.triesDecoders = false
    return try decode([input], with: request)[0].outcome
  }
}
