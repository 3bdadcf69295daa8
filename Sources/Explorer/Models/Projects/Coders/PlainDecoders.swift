import ExplorerCore
import ExplorerSyntax

/// Finds the plain decoders that an app makes and hands on, so that the source does not show what they read.
struct PlainDecoders {
  struct Making {
    let location: SourceLocation
    /// Whether it takes the place of a superclass's, which is the one that a call is followed to.
    let isOverride: Bool
    /// The names in the types that the code around it hands to functions, as `Order.self`.
    let typeNames: [String]
  }

  let directory: ModelDirectory

  func handedOn() throws -> [Making] {
    let uses = try directory.uses(of: .jsonDecoder)
    let followed = Set(try uses.usesOfApp().compactMap(\.placeOfPlain))
    let sources = directory.appFiles.filter {
      $0.summary.namedCoders.contains(.jsonDecoder) || $0.mayContain("ecoder: .init()")
    }
    return try sources.flatMap { source -> [Making] in
      let file = try source.parsed()
      let configured = uses.coders.filter { $0.location.file == file.name }.map(\.location.line)
      return file.tokens.calls.filter(Self.makesDecoder).compactMap { call in
        let location = file.location(of: call.nameToken)
        guard call.arguments.isEmpty, !followed.contains(location),
          let member = file.declarations(around: call.nameToken).last?.declaration,
          !Self.hasKnownCallers(call, in: member)
        else { return nil }
        let isConfigured = configured.contains(where: member.tokens.lines.contains)
        guard call.tokens.asArgument != nil || !isConfigured else { return nil }
        let types = member.tokens.callsPassingTypes.flatMap(\.arguments).compactMap(\.value.metatype)
        return Making(location: location, isOverride: member.has(.override), typeNames: types.flatMap(\.tokens.words))
      }
    }
  }

  private static func makesDecoder(_ call: FunctionCall) -> Bool {
    guard call.name == "init", call.receiver?.isEmpty == true else {
      return call.name == CoderKind.jsonDecoder.className
    }
    return call.tokens.asArgument?.label?.isLabelOfDecoder == true
  }

  /// Whether it is a default of a function's, whose calls `LibraryDecodes` finds by name. An initializer goes by
  /// many names: a subclass's, `super.init` or `.init`.
  private static func hasKnownCallers(_ call: FunctionCall, in member: Declaration) -> Bool {
    member.keyword == .func && member.parameters.contains { $0.defaultValue?.contains(call.nameToken) == true }
  }
}
