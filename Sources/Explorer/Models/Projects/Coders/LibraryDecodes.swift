import ExplorerCore
import ExplorerSyntax

/// Finds where an app hands a type to a library and names no decoder, as in `request.responseDecodable(of: Order.self)`.
/// The library then has a decoder of its own, which no strategy in the app's source reaches. So has a function of the
/// app's with a parameter whose default is a plain one.
struct LibraryDecodes {
  struct Call {
    let location: SourceLocation
    /// The names in the type that it is given. Nil if it may be for any.
    let typeNames: [String]?
  }

  /// Methods of SwiftUI, of databases and of dependency containers that take a model's type and decode no response.
  private static let otherMethods: Set<String> = [
    "navigationDestination", "dropDestination", "makeStream", "object", "objects", "create", "asRequest", "register",
    "resolve",
  ]
  /// How the names of Alamofire's methods end, which may take their type from a closure.
  private static let suffix: String = "Decodable"

  let directory: ModelDirectory

  func all() throws -> [Call] {
    let own = Set(directory.project.ownModules.map(\.importName))
    let importing = Set(
      directory.appFiles.filter { source in
        source.summary.imports.contains { !own.contains($0) && !SystemFrameworks.names.contains($0) }
      })
    let sources = directory.appFiles.filter { source in
      guard !importing.contains(source) else {
        return [".self", ".Type", Self.suffix].contains(where: source.mayContain)
      }
      // A library's methods can be called in a file that does not import it. To read every file would take too long.
      return source.mayContain(Self.suffix + "(")
        || (!importing.isEmpty && [".map(", ".self"].allSatisfy(source.mayContain))
    }
    return try callsLeavingDefault()
      + sources.flatMap { source in
        let file = try source.parsed()
        return try file.tokens.calls.compactMap { try libraryCall($0, in: file) }
      }
  }

  private func callsLeavingDefault() throws -> [Call] {
    try directory.coding.decoderArguments().filter(\.leavesPlainDefault).map { argument in
      let around = argument.file.declarations(around: argument.call.nameToken).map(\.declaration)
      let passed = argument.passedTypes.flatMap(\.tokens.words)
      return Self.described(argument.call, passing: passed, in: around, of: argument.file)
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
    return Self.described(call, passing: passed, in: around, of: file)
  }

  private static func described(
    _ call: FunctionCall, passing names: [String], in around: [Declaration], of file: SwiftFile
  ) -> Call {
    let isGeneric = names.isEmpty || around.flatMap(decodableParameters).contains(where: names.contains)
    return Call(location: file.location(of: call.nameToken), typeNames: isGeneric ? nil : names)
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
