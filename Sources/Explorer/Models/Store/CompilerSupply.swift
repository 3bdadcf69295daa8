import ExplorerCore

/// Opens the cache and finds the compiler when they are first needed, since most commands need neither.
final class CompilerSupply {
  let host: HostProgram
  let activity: Activity
  private var knownCache: ModelCache?
  private var knownCompiler: ModelCompiler?

  init(host: HostProgram, activity: Activity, cache: ModelCache? = nil) {
    self.host = host
    self.activity = activity
    knownCache = cache
  }

  func cache() throws -> ModelCache {
    let cache = try knownCache ?? ModelCache(host: host)
    knownCache = cache
    return cache
  }

  func compiler(for directory: ModelDirectory, built: BuiltPackages) throws -> ModelCompiler {
    if let knownCompiler, knownCompiler.directory === directory { return knownCompiler }
    let compiler = try ModelCompiler(directory, built: built, cache: cache(), host: host, activity: activity)
    knownCompiler = compiler
    return compiler
  }

  /// Tells the compiler what its slices are first needed for.
  func expect(_ document: Document?) { knownCompiler?.document = document }

  /// Lets go of anything temporary.
  func release() {
    knownCompiler = nil
    knownCache = nil
  }
}
