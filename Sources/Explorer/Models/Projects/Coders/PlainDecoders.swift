import ExplorerCore
import ExplorerSyntax

/// Finds the plain decoders that an app makes and hands on, so that the source does not show what they read.
struct PlainDecoders {
  struct Making {
    let location: SourceLocation
    /// Whether it takes the place of a superclass's, which is the one that a call is followed to.
    let isOverride: Bool
  }

  let directory: ModelDirectory

  func handedOn() throws -> [Making] {
    let uses = try directory.uses(of: .jsonDecoder)
    let followed = Set(try uses.usesOfApp().compactMap(\.placeOfPlain))
    let sources = directory.appFiles.filter { $0.summary.namedCoders.contains(.jsonDecoder) }
    return try sources.flatMap { source -> [Making] in
      let file = try source.parsed()
      let configured = uses.coders.filter { $0.location.file == file.name }.map(\.location.line)
      return file.tokens.tokens(named: CoderKind.jsonDecoder.className).compactMap(\.call).compactMap { call in
        let location = file.location(of: call.nameToken)
        guard call.arguments.isEmpty, !followed.contains(location),
          let (owner, member) = file.declarations(around: call.nameToken).last,
          !hasKnownCallers(call, in: member, of: owner)
        else { return nil }
        let isConfigured = configured.contains { (member.tokens.line...member.tokens.end.line).contains($0) }
        guard call.tokens.asArgument != nil || !isConfigured else { return nil }
        return Making(location: location, isOverride: member.modifiers.contains { $0.keyword == .override })
      }
    }
  }

  /// Whether it is a parameter's default, whose calls `LibraryDecodes` finds by name. An initializer in a protocol's
  /// extension is called by any name.
  private func hasKnownCallers(_ call: FunctionCall, in member: Declaration, of owner: String?) -> Bool {
    guard member.parameters.contains(where: { $0.defaultValue?.contains(call.nameToken) == true }) else { return false }
    return member.keyword != .initializer
      || directory.candidates(for: owner ?? "").contains { $0.entry.keyword != .protocol }
  }
}
