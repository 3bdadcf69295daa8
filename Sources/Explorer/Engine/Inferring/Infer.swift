import ExplorerCore
import ExplorerDocuments
import ExplorerModels

package struct InferRequest {
  /// What the values at some paths are to be, whatever they look like.
  package enum Overruling { case only, dictionary, structure, string, enumeration, tag }

  let name: String
  let document: Document
  let position: JSONPath
  let others: DocumentSources
  /// Leads from the position to the values, in every sample.
  package var path: Word?
  package var style: ModelStyle = ModelStyle()
  /// Whether the loaded types and their decoder are used wherever they fit.
  package var reuses: Bool = false
  /// The path of the file that the models are to replace.
  package var replacedFile: String?
  package var overrulings: [Overruling: [Word]] = [:]

  package init(_ name: String, from document: Document, at position: JSONPath, also others: DocumentSources) {
    self.name = name
    self.document = document
    self.position = position
    self.others = others
  }
}

/// What came of compiling generated models, and of decoding each sample with them.
package enum InferenceCheck {
  case noCompiler
  case failed(JobResult, in: Document)
  case passed(sampleCount: Int)
}

extension Engine {
  /// Models that compile join the user's.
  package func infer(_ request: InferRequest) throws -> (models: GeneratedModels, check: InferenceCheck) {
    let samples = try InferenceSamples(request, activity: activity)
    if request.reuses, let fewer = try request.replacedFile.flatMap(models.leavingOut(fileAt:)) {
      defer { fewer.close() }
      let result = try Engine(models: fewer, settings: settings, allowances: allowances).infer(request)
      try requireNoLoss(in: fewer)
      return result
    }
    var options = try options(request, for: samples)
    if request.reuses {
      options.reusable = try ReusableTypes(for: samples, style: request.style, by: withoutEarlier(request.name))
      if let decoder = options.reusable?.decoder { options.style.convertsKeys = decoder.convertsKeys }
    }
    if samples.document.isPropertyList { options.style.convertsKeys = false }
    let generated = try GeneratedModels(
      named: request.name, for: samples.values, in: samples.document, options: options, activity: activity)
    return (generated, try check(generated, named: request.name, on: samples.originals, isBeside: request.reuses))
  }

  /// The file that is replaced may have had a type that another has reused.
  private func requireNoLoss(in replaced: ModelStore) throws {
    let entries = { (store: ModelStore) in
      store.sources.batches.flatMap(\.files).filter { $0.origin != .dependency }.flatMap(\.summary.entries)
    }
    let conformances = Dictionary(entries(replaced).map { ($0.name, $0.inherited) }, uniquingKeysWith: +)
    let others = replaced.sources.batches.filter { $0.selection != nil }.flatMap(\.files).filter {
      $0.origin != .dependency
    }
    for old in entries(models) where old.name.enclosingName == nil {
      let lacking = old.inherited.first { conformances[old.name]?.contains($0) != true }
      guard conformances[old.name] == nil || lacking != nil,
        let user = try others.first(where: { try $0.mayContain(old.name) && $0.parsed().tokens.mentions(old.name) })
      else { continue }
      let loss = lacking.flatMap { conformances[old.name] == nil ? nil : "\(old.name): \($0)" } ?? old.name
      throw RequestError(
        "the new file would lack \(loss), which \(user.name) may use",
        hint: "give the options that it was written with, or move \(old.name) to a file of its own first")
    }
  }

  /// The specification decides the types. Its documents, and any others, then check them.
  package func infer(_ name: String, from source: SpecifiedSource, style: ModelStyle, checkingAlso others: [Document])
    throws
    -> (models: GeneratedModels, check: InferenceCheck)
  {
    let specified = try source.schema()
    var inferred = SpecInference(specified, in: try source.openFiles().specification).models(named: name)
    inferred.caveats = specified.omissions.sentences
    var options = GeneratedModels.Options(style: style)
    options.style.convertsKeys = settings.keys == .snake
    let generated = try GeneratedModels(inferred, named: name, options: options)
    let witnesses = try DocumentMaker(specified.schema).witnesses(with: [.branch, .bare], activity: activity)
    let documents =
      try witnesses.prefix(Self.checkedWitnessLimit).map { try $0.tree.document(named: source.name) } + others
    return (generated, try check(generated, named: name, on: documents.map { ($0, [$0.root]) }, isBeside: false))
  }

  private static let checkedWitnessLimit: Int = 200

  /// What was inferred under a name is about to be replaced, so it cannot be reused.
  private func withoutEarlier(_ name: String) throws -> Engine {
    let others = models.sources.batches.filter { $0.inferredType != name }
    guard !others.contains(where: { $0.typeNames.contains(name) }) else {
      throw RequestError("there is a type called \(name) already", hint: "choose another name, such as \(name)Response")
    }
    guard others.count < models.sources.batches.count else { return self }
    return Engine(models: try models.keeping(others), settings: settings, allowances: allowances)
  }

  private func options(_ request: InferRequest, for samples: InferenceSamples) throws -> GeneratedModels.Options {
    let paths = { (overruling: InferRequest.Overruling) in request.overrulings[overruling] ?? [] }
    var options = GeneratedModels.Options(style: request.style)
    options.style.convertsKeys = settings.keys == .snake
    if !paths(.only).isEmpty { options.overrides.wanted = try samples.nodes(around: paths(.only)) }
    options.overrides.maps = try samples.nodes(at: paths(.dictionary), expecting: [.object])
    options.overrides.records = try samples.nodes(at: paths(.structure), expecting: [.object])
    options.plainValues = try samples.nodes(at: paths(.string), expecting: [.string, .number])
    options.choices = try samples.nodes(at: paths(.enumeration), expecting: [.string])
    guard options.choices.isDisjoint(with: options.plainValues) else {
      throw RequestError("--enum and --string name the same values")
    }
    guard options.overrides.maps.isDisjoint(with: options.overrides.records) else {
      throw RequestError("--dictionary and --struct name the same objects")
    }
    try samples.checkTags(at: paths(.tag))
    for tag in try samples.nodes(at: paths(.tag), expecting: [.string]) {
      let path = samples.document.path(to: tag)
      if let object = samples.document.node(at: path.parent) {
        options.overrides.tagKeys[object] = path.steps.last?.key
      }
    }
    return options
  }

  private func check(
    _ generated: GeneratedModels, named name: String, on samples: [(document: Document, nodes: [Node])], isBeside: Bool
  )
    throws
    -> InferenceCheck
  {
    guard Toolchain.isInstalled(on: models.host) else { return .noCompiler }
    var sources = models.sources
    sources.add(
      ModelSources.Batch(
        origin: .inferred(type: name, decoder: generated.decoder.expression),
        files: [SourceFile(name: SourceID.inferred(name).name, text: generated.source)]))
    try models.replaceSources(with: sources)
    var request = DecodeRequest(
      call: ContainerCall(operation: .decode, type: TypeExpression(name: name)),
      settings: isBeside ? settings : DecodingSettings(), decoder: generated.decoder.expression)
    request.isDecoderFinal = true
    request.triesDecoders = false
    let inputs = samples.map { DecodeRequest.Input(document: $0, selection: $1) }
    for (input, var result) in zip(inputs, try models.decode(inputs, with: request)) {
      let refusals = result.outcome.warnings.filter { $0.code == .foundationRefuses }
      if result.outcome.faults.isEmpty { result.outcome = DecodeOutcome(warnings: refusals) }
      if !result.outcome.faults.isEmpty || !refusals.isEmpty { return .failed(result, in: input.document) }
    }
    return .passed(sampleCount: inputs.count)
  }
}
