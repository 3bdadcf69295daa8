import ExplorerCore
import ExplorerSyntax

/// Finds where an app hands a type to a library and names no decoder, as in `request.responseDecodable(of: Order.self)`.
/// The library then has a decoder of its own, which no strategy in the app's source reaches.
struct LibraryDecodes {
  /// The system's methods that take a model's type and decode no response.
  private static let otherMethods: Set<String> = ["navigationDestination", "dropDestination", "makeStream"]

  let directory: ModelDirectory

  /// The calls for one of some types, or for any that is decodable.
  func places(for names: Set<String>) throws -> [SourceLocation] {
    let words = names.union(["Decodable", "Codable"])
    let sources = directory.appFiles.filter { $0.mayContain(".self") && words.contains(where: $0.mayContain) }
    return try sources.flatMap { source in
      let file = try source.parsed()
      return try file.tokens.callsPassingTypes.filter { call in
        guard call.receiver?.isEmpty == false, !call.nameToken.isCapitalized, !Self.otherMethods.contains(call.name),
          DecodingCall.decoder(of: call) == nil, case let around = file.declarations(around: call.nameToken),
          !around.contains(where: \.declaration.handlesContainers)
        else { return false }
        let passed = call.arguments.compactMap(\.value.metatype).flatMap(\.tokens.words)
        let decodable = around.flatMap { Self.decodableParameters(of: $0.declaration) }
        return try passed.contains { names.contains($0) || decodable.contains($0) } && !isOwn(call)
      }.map { file.location(of: $0.nameToken) }
    }
  }

  private static func decodableParameters(of declaration: Declaration) -> [String] {
    ["Decodable", "Codable"].contains(where: declaration.header.mentions)
      ? declaration.genericParameters.map(\.name) : []
  }

  /// Whether the project has a function of its name that takes a type, with its labels.
  private func isOwn(_ call: FunctionCall) throws -> Bool {
    try directory.appFiles.filter { $0.mayContain("func " + call.name) }.contains { source in
      try source.parsed().everyDeclaration.map(\.declaration).contains { function in
        function.keyword == .func && function.name == call.name && function.header.mentions("Type")
          && Set(function.parameters.map(\.label)).isSuperset(of: call.labels.map { $0 ?? "_" })
      }
    }
  }
}
