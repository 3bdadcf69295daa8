import ExplorerCore
import ExplorerDocuments

/// One request to encode, from the choice of its encoder to the check of the project's own.
struct EncodeJob {
  /// The lines of source that may be compiled to try the project's encoder, which take a few seconds.
  private static let lineBudget: Int = 3000

  private let request: EncodeRequest
  private let store: ModelStore
  private let document: Document
  private var job: Job
  private var task: EncodeTask
  /// Those that the value is of, which for an expression are known once it has been run.
  private var types: [DeclaredType] = []

  init(_ request: EncodeRequest, in store: ModelStore) throws {
    self.request = request
    self.store = store
    switch request.value {
    case .ofDocument(let given, let input):
      guard let type = given.call.type else { throw RequestError("there is no value to encode") }
      types = try type.names.compactMap { try store.model(named: $0) }
      let isDecoded = types.allSatisfy(store.directory.isDecodable)
      let decoding = isDecoded ? try store.settlingDecoder(of: given, on: input) : given
      document = input.document
      task = EncodeTask(value: .type(type, members: decoding.detail.members))
      job = Job(
        task: .encode(task), level: input.level, settings: decoding.settings,
        decoder: decoding.decoder ?? (decoding.isDecoderFinal ? nil : store.decoderExpression))
    case .expression(let text, let settings):
      document = try Document.null()
      task = EncodeTask(value: .expression(text))
      job = Job(task: .encode(task), settings: settings, decoder: store.decoderExpression)
    }
    job.isDecoderFinal = true
    task.options = request.options
    task.example = request.example.map(PackedDocument.init)
    task.tellsNullFromAbsence = request.tellsNullFromAbsence
  }

  mutating func result() throws -> JobResult {
    var result = try withChosenEncoder()
    if let reason = result.unfilled { throw try refusal(toFillBecause: reason) }
    guard let encoder = result.encoder, result.valueType != nil else { return result }
    result.remarks.append("encoded with \(encoder)")
    result.assumed += try assumption(besides: encoder).map { [$0] } ?? []
    let differences = result.encoding?.differences ?? []
    if request.example != nil {
      result.outcome.faults += differences
    } else {
      result.outcome.warnings = differences.filter(\.isMistakeOfEncoding).map(\.asWarning) + result.outcome.warnings
    }
    if let document = request.document(withFindingsOf: result) { result.outcome.place(in: document.source) }
    return result
  }

  /// The kind that the request asks for, or that its document is of. Nil if either will do.
  private var wantedKind: CoderKind? {
    request.options.isPropertyList || (request.example ?? document).isPropertyList ? .propertyListEncoder : nil
  }

  func ownEncoders() throws -> OwnEncoders { try OwnEncoders(for: types, of: wantedKind, in: store) }

  /// The one whose source a patch should follow: that which is set, or else the project's own.
  func encoderOfApp() throws -> EncoderChoice {
    let own = try ownEncoders()
    let named =
      try EncoderChoice.written(in: store)
      ?? (own.isShown && !own.equals.isEmpty ? nil : EncoderChoice.named(like: job.decoder, in: store))
    guard let named else { return own.equals.first ?? defaultEncoder }
    return own.equals.first { $0.source == named.source } ?? named
  }

  /// What is used with nothing set.
  var defaultEncoder: EncoderChoice {
    guard wantedKind == nil else {
      let isBinary =
        !request.options.isPropertyList && (request.example ?? document).recipe.propertyList?.format == .binary
      return isBinary ? .plain(.propertyListEncoder, because: .byDefault) : .xml
    }
    return EncoderChoice.named(like: job.decoder, in: store) ?? .derived
  }

  mutating func withChosenEncoder() throws -> JobResult {
    if let written = try request.encoder ?? EncoderChoice.written(in: store),
      !request.options.isPropertyList || written.kind == .propertyListEncoder
    {
      return try run(with: written)
    }
    guard store.encoderSetting == .automatic else { return try run(with: defaultEncoder) }
    if task.type == nil { _ = try run(with: .plain(.jsonEncoder, because: .byDefault)) }
    return try run(with: ownEncoders().equals.first ?? .plain(wantedKind ?? .jsonEncoder, because: .chosen))
  }

  mutating func run(with encoder: EncoderChoice) throws -> JobResult {
    task.encoder = encoder.source
    // A release has left out the formatting of an encoder that nobody has named.
    task.keepsFormatting = encoder.reason != .namedLikeDecoder
    job.task = .encode(task)
    var own = job
    // Only a derived encoder needs the decoder of a value that is not decoded.
    if task.type == nil, encoder.source != .derived { own.decoder = nil }
    var result = try store.run(own, on: document)
    result.encoder = encoder
    if task.type == nil, let type = result.valueType.flatMap({ try? TypeParser.parse($0.name) }) {
      types = type.names.compactMap { try? store.model(named: $0) }
    }
    return result
  }

  /// Nil if the project has no encoder for the value, or if all that it may use write the same as the one that ran.
  func assumption(besides used: EncoderChoice) throws -> Assumption? {
    guard !types.isEmpty else { return nil }
    let own = try ownEncoders()
    let assume = { (rival: String, location: SourceLocation?, finding: String) in
      Assumption(
        kind: .coder, message: "the encoder that ran stands for the app's \(rival), although that \(finding)",
        location: location)
    }
    if let other = own.unrunnable {
      return used.reason == .set
        ? nil : assume(other.mention, other.location, "is set up in a way that cannot be run here")
    }
    // Whoever has named an encoder has said which one they mean, unless the source shows another.
    if used.reason == .set || used.reason == .namedLikeDecoder {
      guard own.isShown, !own.equals.contains(where: { $0.source == used.source }) else { return nil }
    }
    for rival in own.equals where rival.source != used.source {
      if let finding = try difference(of: rival) { return assume(rival.mention, rival.location, finding) }
    }
    return nil
  }

  private func difference(of rival: EncoderChoice) throws -> String? {
    var other = job
    var task = task
    task.rival = rival.source
    task.example = nil
    other.task = .encode(task)
    do {
      let result = try store.jobs.aside(lineBudget: rival.source.expression == nil ? nil : Self.lineBudget) {
        try store.run(other, on: document)
      }
      return result.encoding.map(\.rivalDifference)
        ?? "could not be tried: \(result.outcome.missing.first?.message ?? "it crashes")"
    } catch let error as RequestError {
      return "could not be tried: \(error.message)"
    }
  }

  func refusal(toFillBecause reason: String) throws -> RequestError {
    let name = task.type?.description ?? ""
    return try .toBuild(task.type, in: store, because: "\(name) cannot be filled from this document: \(reason)")
  }
}

extension Finding {
  /// A round trip is not expected to give back all that a document has, so only the usual mistakes are warned of.
  fileprivate var isMistakeOfEncoding: Bool { code != .encodingMismatch }

  var asWarning: Finding {
    var warning = self
    warning.kind = nil
    return warning
  }
}
