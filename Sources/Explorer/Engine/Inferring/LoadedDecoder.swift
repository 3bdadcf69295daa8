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
    let value = { (choice: CoderChoice, settings: DecodingSettings) in
      try engine.models.decode([input], with: DecodeRequest(valueOf: date, with: choice, settings: settings))[0].outcome
        .value
    }
    let own = try value(choice, engine.settings)
    return try own != nil && own == value(.plain, meant)
  }
}
