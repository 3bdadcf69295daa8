import ExplorerCore
import ExplorerSyntax

/// Finds the plain decoders that an app makes and hands on, so that the source does not show what they read.
struct PlainDecoders {
  struct Making {
    let location: SourceLocation
    /// Whether it takes the place of a superclass's, which is the one that a call is followed to.
    let isOverride: Bool
    /// The names in the types that the code around it hands to functions, as `Order.self`, or returns.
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
        let typeNames = ([member] + Self.handingOn(member, in: file)).flatMap(Self.typeNames)
        return Making(location: location, isOverride: member.has(.override), typeNames: typeNames)
      }
    }
  }

  /// The declarations of its file that give a property or a global to a function.
  private static func handingOn(_ variable: Declaration, in file: SwiftFile) -> [Declaration] {
    guard variable.isVariable else { return [] }
    return file.tokens.tokens(named: variable.name).filter { $0.qualified.asArgument != nil }
      .compactMap { file.declarations(around: $0).last?.declaration }
  }

  private static func typeNames(in member: Declaration) -> [String] {
    let passed = member.tokens.callsPassingTypes.flatMap(\.arguments).compactMap(\.value.metatype)
    return (passed + [member.result].compactMap { $0 }).flatMap(\.tokens.words)
  }

  private static func makesDecoder(_ call: FunctionCall) -> Bool {
    if call.name == CoderKind.jsonDecoder.className || call.tokens.isPlain(.jsonDecoder) { return true }
    return call.name == "init" && call.receiver?.isEmpty == true
      && call.tokens.asArgument?.label?.isLabelOfDecoder == true
  }

  /// Whether it is a default of a function's, whose calls `LibraryDecodes` finds by name. An initializer goes by
  /// many names: a subclass's, `super.init` or `.init`.
  private static func hasKnownCallers(_ call: FunctionCall, in member: Declaration) -> Bool {
    member.keyword == .func && member.parameters.contains { $0.defaultValue?.contains(call.nameToken) == true }
  }
}
