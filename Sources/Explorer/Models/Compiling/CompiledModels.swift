import ExplorerCore

/// What a library of models is compiled for.
package struct BuildRequest: Codable, Hashable {
  package var types: [TypeID] = []
  /// Swift that gives a decoder, an encoder or a value to encode.
  package var expressions: [String] = []
  var includesEncoding: Bool = false
  /// The declarations whose holes a decode has reached.
  var opened: [String] = []
  /// Whether an error in the newest file, or in an expression, is a failure and no hole: its author is here to mend it.
  var isNewestFileStrict: Bool = false
  var areExpressionsStrict: Bool = false
}

/// A slice of the user's models, ready to be loaded.
package struct CompiledModels: Codable, Equatable {
  package var request: BuildRequest
  var libraryKey: ModelCache.Key = ModelCache.Key([])
  var libraryPath: String = ""
  var moduleNames: [String] = []
  /// The name that each type has at run time, module and all.
  var runtimeNames: [TypeID: String] = [:]
  /// By those names.
  package var facts: [String: TypeFacts] = [:]
  var formatters: [FormatterFacts] = []
  /// Where it may take a date that has no zone for another zone's than UTC.
  var otherZones: [SourceLocation] = []
  var holes: [Int: Hole] = [:]
  package var omissions: [Omission] = []
  var assumptions: [StandingAssumption] = []
  /// The error of the user's own that keeps each type from compiling.
  var ownErrors: [TypeID: RequestError] = [:]
  /// Why there is no library, if there is none.
  var failure: MissingCause?
  /// The user's name for each file that was compiled, by the name of its copy.
  var fileNames: [String: String] = [:]
  /// The types and variables of which a process must have only one, so that two libraries that have one of them
  /// cannot be used together.
  var state: Set<TypeID> = []
  var lineCount: Int = 0

  static let libraryName: String = "models.library"
}
