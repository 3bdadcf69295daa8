import ExplorerCore

/// Writes a strategy into the code that makes a coder.
struct CoderEditor {
  struct Outcome {
    let draft: Draft
    let location: SourceLocation
    /// Nil if the coder is spelled as it was.
    var coder: FoundCoder?
  }

  let setUp: CoderSetUp
  /// Nil for a plain coder, which has none until it is configured.
  let recipe: CoderRecipe?
  let project: Project

  private var kind: CoderKind { setUp.kind }

  /// `code` configures a coder by the name `decoder` or `encoder`.
  func assigning(_ property: String, code: String, in start: Draft) throws -> Outcome {
    var draft = start
    let file = setUp.file
    let patcher = SourcePatcher(file)
    if recipe == nil, let call = setUp.callThatIsUsedAtOnce {
      let name = freeName
      let body = ["let \(kind.noun) = \(kind.plainExpression)"] + code.lines + ["return \(kind.noun)"]
      let member = body.braced(after: "static var \(name): \(kind.className)").braced(
        after: "extension \(kind.className)")
      draft.texts[file.name] = try patcher.text(
        after: [SwiftEdit(place: .file(file.name), code: member.code)],
        and: [Splice(call.bytes, "\(kind.className).\(name)")])
      let named = try coder(in: draft) { $0.name == "\(kind.className).\(name)" }
      return Outcome(draft: draft, location: file.location(of: call.start), coder: named)
    }
    let (splice, line) = try setUp.splice(assigning: property, code: code, style: patcher.style)
    draft.texts[file.name] = try patcher.text(splicing: [splice])
    var outcome = Outcome(draft: draft, location: SourceLocation(file: file.name, line: line))
    // The statements of a copy have just changed.
    if recipe?.isCopy != false { outcome.coder = try coder(in: draft) { $0.location.line >= setUp.line } }
    return outcome
  }

  private func coder(in draft: Draft, where isMeant: (FoundCoder) -> Bool) throws -> FoundCoder {
    let own = try CoderFinder.everyMaking(of: kind, in: Project(draft.sources)).filter {
      $0.location.file == setUp.file.name && isMeant($0)
    }
    guard let first = own.min(by: { $0.location.line < $1.location.line }), first.isComplete else {
      throw Objection("the \(kind.noun) cannot be made here after it")
    }
    return first
  }

  private var freeName: String {
    let taken = Set(project.ownModules.flatMap { $0.extensions[kind.className] ?? [] }.flatMap(\.entry.members))
    let stem = kind.isEncoder ? "forRequests" : "forResponses"
    let names = sequence(first: 1) { $0 + 1 }.lazy.map { stem + ($0 == 1 ? "" : String($0)) }
    return names.first { !taken.contains($0) } ?? ""
  }
}
