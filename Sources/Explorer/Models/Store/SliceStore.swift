import ExplorerCore

/// The slices that have been compiled from one version of the sources, and the choice of what to compile next.
final class SliceStore {
  static let sliceLimit: Int = 16

  let directory: ModelDirectory
  let built: BuiltPackages
  let supply: CompilerSupply
  /// Newest last.
  private(set) var all: [CompiledModels] = []
  /// Those that an earlier run has compiled. They have cost this one nothing.
  private var recalled: [CompiledModels] = []
  /// How many more lines may be compiled, while the work is not what the user asked for.
  var lineBudget: Int?
  /// Set where no other decoder will be asked for, so that a library of its own would only cost one more compile.
  var joinsDecoders: Bool = false

  init(of sources: ModelSources = ModelSources(), built: BuiltPackages = BuiltPackages(), supply: CompilerSupply) {
    directory = ModelDirectory(Project(sources))
    self.built = built
    self.supply = supply
  }

  func compiler() throws -> ModelCompiler { try supply.compiler(for: directory, built: built) }

  func add(_ slice: CompiledModels, replacing old: CompiledModels? = nil) {
    all = all.filter { $0.libraryKey != old?.libraryKey }.suffix(Self.sliceLimit - 1) + [slice]
  }

  /// Takes up the slices of some requests, as far as the cache still has them.
  func recall(_ requests: [BuildRequest]) throws {
    recalled = try requests.compactMap(compiler().cached).filter { $0.failure == nil }
  }

  /// A slice that has all that a request asks for, if one has been compiled.
  func knownSlice(for request: BuildRequest) -> CompiledModels? {
    (recalled + all).last { slice in
      // A part of what could not be built may well build alone.
      guard slice.failure == nil else { return slice.request == request }
      return request.types.allSatisfy { slice.runtimeNames[$0] != nil || slice.request.types.contains($0) }
        && request.expressions.allSatisfy(slice.request.expressions.contains)
        && (slice.request.includesEncoding || !request.includesEncoding)
        && (slice.request.areExpressionsStrict || !request.areExpressionsStrict)
    }
  }

  func slice(for request: BuildRequest) throws -> CompiledModels {
    if let known = knownSlice(for: request) { return known }
    let widened = try lineBudget == nil && compiler().cached(request) == nil ? try? widening(of: request) : nil
    try supply.activity.check()
    let slice =
      try widened.flatMap { $0.failure == nil ? $0 : nil } ?? compile(request, subject: subject(of: request))
    add(slice)
    return slice
  }

  func compile(_ request: BuildRequest, subject: String) throws -> CompiledModels {
    let compiler = try compiler()
    if let budget = lineBudget, compiler.cached(request) == nil {
      let cost = try compiler.measure(request).lineCount + Self.linesPerStart
      guard cost <= budget else { throw RequestError("it needs too much code to be compiled in a few seconds") }
      lineBudget = budget - cost
    }
    return try compiler.compile(request, subject: subject)
  }

  func subject(of request: BuildRequest) -> String {
    let names = request.types.compactMap(directory.type(withIdentifier:)).map(\.name)
    return names.isEmpty ? "the decoder" : names.listed(limit: 3)
  }

  /// What starting the compiler costs, in lines of source.
  private static let linesPerStart: Int = 500

  /// Once separate slices have cost as much as one of all their modules' types would, that one is compiled.
  private func widening(of request: BuildRequest) throws -> CompiledModels? {
    let earlier = all.filter { !$0.request.types.isEmpty }
    guard earlier.count >= 2, !request.types.isEmpty else { return nil }
    let modules = Set(request.types.compactMap(directory.type(withIdentifier:)).map(\.module))
    var wide = request
    let others = directory.decodable.filter { modules.contains($0.type.module) }.map(\.type.identifier)
    wide.types = Set(request.types + others).sorted()
    let spent = earlier.reduce(0) { $0 + $1.lineCount + Self.linesPerStart }
    let compiler = try compiler()
    if let known = compiler.cached(wide) { return known }
    // No type is shorter than a few lines, which spares most projects the cost of measuring.
    guard wide.types.count * 5 < spent, try compiler.measure(wide).lineCount < spent || earlier.count == Self.sliceLimit
    else { return nil }
    return try compiler.compile(wide, subject: "the types of \(modules.map(\.name).sorted().listed())")
  }

  // MARK: The libraries for a job

  func libraries(for request: BuildRequest) throws -> Libraries {
    if let joint = knownSlice(for: request) { return Libraries(types: joint) }
    guard !request.types.isEmpty, !request.expressions.isEmpty else { return Libraries(types: try slice(for: request)) }
    if let joint = try compiler().cached(request) {
      add(joint)
      return Libraries(types: joint)
    }
    let types = BuildRequest(types: request.types, includesEncoding: request.includesEncoding)
    if joinsDecoders, knownSlice(for: types) == nil, areInOneModule(request), case let joint = try slice(for: request),
      joint.failure == nil
    {
      return Libraries(types: joint)
    }
    var decoders = request
    decoders.types = []
    let typeState = try knownSlice(for: types)?.state ?? compiler().measure(types).state
    let alone = (recalled + all).last { slice in
      // A part of what could not be built may well build alone.
      let hasAll = slice.failure == nil && request.expressions.allSatisfy(slice.request.expressions.contains)
      return slice.request.types.isEmpty && (hasAll || slice.request.expressions == request.expressions)
        && slice.request.includesEncoding == request.includesEncoding
    }
    let decoderState = try alone?.state ?? compiler().measure(decoders).state
    guard typeState.isDisjoint(with: decoderState) else {
      return Libraries(types: try slice(for: request))
    }
    let libraries = Libraries(types: try slice(for: types), decoders: try alone ?? compiledAlone(decoders))
    return try libraries.areSeparable ? libraries : Libraries(types: slice(for: request))
  }

  /// A decoder of another module would need that of the types to be built for importing.
  private func areInOneModule(_ request: BuildRequest) -> Bool {
    let modules = request.types.compactMap(directory.type(withIdentifier:)).map(\.module)
    return request.expressions.allSatisfy { text in
      (try? SwiftExpression(text, in: directory.project).home).map(modules.contains) == true
    }
  }

  private func compiledAlone(_ request: BuildRequest) throws -> CompiledModels {
    let slice = try compile(request, subject: subject(of: request))
    add(slice)
    return slice
  }

  /// Compiles again with the code behind those of some holes that were only unopened. Returns whether any were.
  func open(_ numbers: Set<Int>, in libraries: inout Libraries, for request: BuildRequest) throws -> Bool {
    let reopened = { [self] (slice: CompiledModels) -> CompiledModels in
      var request = slice.request
      for number in numbers {
        if case .unopened(let declaration)? = slice.holes[number] { request.opened.append(declaration) }
      }
      guard request != slice.request else { return slice }
      let fresh = try compile(request, subject: "more of what \(subject(of: request)) needs")
      add(fresh, replacing: slice)
      return fresh
    }
    let before = libraries.all.map(\.libraryKey)
    libraries = Libraries(types: try libraries.types.map(reopened), decoders: try libraries.decoders.map(reopened))
    if !libraries.areSeparable { libraries = Libraries(types: try slice(for: request)) }
    return libraries.all.map(\.libraryKey) != before
  }

  /// Another shell may have trimmed the cache, so a library is looked up, and if need be built, again.
  func present(_ slice: CompiledModels) throws -> CompiledModels {
    let isThere = try supply.cache().value(ModuleCompiler.Result.self, for: slice.libraryKey) != nil
    return isThere ? slice : try compiler().compile(slice.request, subject: subject(of: slice.request))
  }
}
