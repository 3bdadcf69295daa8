import ExplorerCore
import ExplorerDocuments

extension ModelStore {
  /// Runs a task with a decoder, or for nil with the one that is set.
  package func run(_ task: ExampleTask, settings: DecodingSettings, decoder: CoderChoice? = nil) throws -> JobResult {
    let job = Job(task: .example(task), settings: settings)
    return try run(decoder.map(job.using) ?? job, on: Document.null())
  }

  /// What the type of a decode takes, under that decode's decoder.
  package func schema(of type: TypeExpression, for request: DecodeRequest) throws -> Schema? {
    var job = Job(task: .example(ExampleTask(.schema, of: type)), settings: request.settings, decoder: request.decoder)
    job.isDecoderFinal = request.isDecoderFinal
    return try run(request.ownDecoder.map { job.using($0.choice) } ?? job, on: Document.null()).examples?.schema
  }

  /// A generic type that is named without arguments gets those that the source gives it, or else strings.
  package func instance(of type: TypeExpression) throws -> TypeExpression {
    guard case .named(.path(let parts)) = type, parts.allSatisfy(\.arguments.isEmpty),
      let model = try model(named: type.description), case let count = directory.genericParameters(of: model).count,
      count > 0
    else { return type }
    let written = directory.instances(of: KeyIndex.Item(spelling: type.description, type: model, keys: []))
    let strings = Array(repeating: TypeExpression(name: "String"), count: count)
    return written.first ?? TypeExpression(name: type.description, arguments: strings)
  }

  /// The configured decoder that the source shows for a type, unless the user has set one.
  package func unsetDecoder(of type: TypeExpression) throws -> CoderChoice? {
    guard decoderSetting == .plain else { return nil }
    let choice = try CoderChooser(of: .jsonDecoder, for: type, in: self).options().equals[0]
    return choice.expression == nil ? nil : choice
  }

  /// Compiles some types as one slice, if they can be.
  package func prepare(_ types: [TypeExpression], forEncoding: Bool = false) throws {
    let identifiers = Set(types.flatMap(\.names).compactMap { try? model(named: $0)?.identifier })
    guard types.count > 1 else { return }
    _ = try? jobs.slices.slice(for: BuildRequest(types: identifiers.sorted(), includesEncoding: forEncoding))
    try activity.check()
  }

  /// The types that have the first of some keys, and may hold a type with each of the others. Those that the app
  /// decodes come first. A key that no type has is taken for a dictionary's.
  package func types(leadingThrough keys: [String]) throws -> [TypeExpression] {
    let index = directory.keyIndex
    let known = keys.map { KeyName($0) }.filter { !index.items(with: $0).isEmpty }
    let reach = CodingReach(in: directory.project)
    let roots = try index.items(with: known.first ?? "").filter { item in
      let held = try reach.types(under: item.type)
      return known.dropFirst().allSatisfy { index.items(with: $0).contains { held.contains($0.type.identifier) } }
    }
    let types = try roots.flatMap { item -> [TypeExpression] in
      let written = item.arity > 0 ? directory.instances(of: item) : []
      return written.isEmpty ? [try instance(of: TypeExpression(name: item.spelling))] : written
    }
    let wrappers = try known.count > 1 ? genericWrappers(leadingThrough: known) : []
    let all = (types + wrappers).uniqued()
    return all.filter(directory.isDecodedByApp) + all.filter { !directory.isDecodedByApp($0) }
  }

  /// `Page<Order>`, where only `Order` has the later keys.
  private func genericWrappers(leadingThrough keys: [KeyName]) throws -> [TypeExpression] {
    try directory.keyIndex.items(with: keys[0]).filter { $0.arity == 1 }.flatMap { wrapper in
      try types(leadingThrough: keys.dropFirst().map(\.text)).map { TypeExpression(name: wrapper.spelling, $0) }
    }
  }
}
