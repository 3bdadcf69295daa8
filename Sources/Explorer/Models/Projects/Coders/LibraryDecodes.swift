import ExplorerCore
import ExplorerSyntax

/// Finds where an app hands a type to a library and names no decoder, as in `request.responseDecodable(of: Order.self)`.
/// The library then has a decoder of its own, which no strategy in the app's source reaches.
struct LibraryDecodes {
  struct Call {
    let location: SourceLocation
    /// The names in the type that it is given. Nil if it may be for any.
    let typeNames: [String]?
  }

  /// The system's methods that take a model's type and decode no response.
  private static let otherMethods: Set<String> = ["navigationDestination", "dropDestination", "makeStream"]
  /// How the names of Alamofire's methods end, which may take their type from a closure.
  private static let suffix: String = "Decodable"

  let directory: ModelDirectory

  func all() throws -> [Call] {
    let own = Set(directory.project.ownModules.map(\.importName))
    let sources = directory.appFiles.filter { source in
      let importsLibrary = source.summary.imports.contains { !own.contains($0) && !SystemFrameworks.names.contains($0) }
      return (importsLibrary ? [".self", ".Type", Self.suffix] : [Self.suffix + "("]).contains(where: source.mayContain)
    }
    return try sources.flatMap { source in
      let file = try source.parsed()
      return try file.tokens.calls.compactMap { try libraryCall($0, in: file) }
    }
  }

  private func libraryCall(_ call: FunctionCall, in file: SwiftFile) throws -> Call? {
    guard call.receiver?.isEmpty == false, !call.nameToken.isCapitalized, !Self.otherMethods.contains(call.name),
      DecodingCall.decoder(of: call) == nil
    else { return nil }
    let around = file.declarations(around: call.nameToken).map(\.declaration)
    guard !around.contains(where: \.handlesContainers) else { return nil }
    let passed = call.arguments.compactMap { Self.type(passedAs: $0.value, in: around.last) }.flatMap(\.tokens.words)
    guard !passed.isEmpty || call.name.hasSuffix(Self.suffix), try !isOwn(call) else { return nil }
    let isGeneric = passed.isEmpty || around.flatMap(Self.decodableParameters).contains(where: passed.contains)
    return Call(location: file.location(of: call.nameToken), typeNames: isGeneric ? nil : passed)
  }

  /// As `Order.self`, or as a parameter that is handed on.
  private static func type(passedAs value: Snippet, in function: Declaration?) -> TypeSyntax? {
    value.metatype ?? function?.parameters.first { value.dottedName == [$0.name] }?.type.instance
  }

  private static func decodableParameters(of declaration: Declaration) -> [String] {
    ["Decodable", "Codable"].contains(where: declaration.header.mentions)
      ? declaration.genericParameters.map(\.name) : []
  }

  /// Whether the project has a function of its name and labels that could be it.
  private func isOwn(_ call: FunctionCall) throws -> Bool {
    try directory.appFiles.filter { $0.mayContain("func " + call.name) }.contains { source in
      try source.parsed().everyDeclaration.map(\.declaration).contains { function in
        function.keyword == .func && function.name == call.name && !function.tokens.contains(call.nameToken)
          && (function.header.mentions("Type") || call.name.hasSuffix(Self.suffix))
          && Set(function.parameters.map(\.label)).isSuperset(of: call.labels.map { $0 ?? "_" })
      }
    }
  }
}
