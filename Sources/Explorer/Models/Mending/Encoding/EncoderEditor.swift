import ExplorerCore
import ExplorerSyntax

/// Puts a strategy into the app's own encoder.
struct EncoderEditor {
  let trial: EncodingTrial

  private var encoder: EncoderChoice { trial.encoder }
  private var project: Project { trial.decoding.store.directory.project }

  /// Returns the encoder as it is spelled after the edit.
  func applying(_ strategy: EncoderStrategy) throws -> (draft: Draft, encoder: EncoderChoice, location: SourceLocation)
  {
    var draft = trial.decoding.draft
    guard let location = encoder.location,
      let setUp = try CoderSetUp(at: location, of: recipe, .jsonEncoder, in: project)
    else {
      throw Objection(untried: "the cure is in an encoder whose source we were not given")
    }
    let file = setUp.file
    if let reason = draft.original.file(named: file.name)?.reasonNotToEdit { throw Objection(untried: reason) }
    guard !project.modules.contains(where: { $0.role == .test && $0.files.contains { $0.name == file.name } }) else {
      throw Objection(untried: "the cure is in the app's encoder, and only the tests' was found")
    }
    let patcher = SourcePatcher(file)
    if let call = setUp.callThatIsUsedAtOnce, encoder.source.expression == nil {
      let name = freeName
      let body = ["let encoder = JSONEncoder()"] + strategy.swift + ["return encoder"]
      let member = body.braced(after: "static var \(name): JSONEncoder").braced(after: "extension JSONEncoder")
      draft.texts[file.name] = try patcher.text(
        after: [SwiftEdit(place: .file(file.name), code: member.code)], and: [Splice(call.bytes, "JSONEncoder." + name)]
      )
      return (draft, try respelled(as: "JSONEncoder." + name, in: draft), location)
    }
    let (splice, line) = try setUp.splice(assigning: strategy.property, code: strategy.swift.code, style: patcher.style)
    draft.texts[file.name] = try patcher.text(splicing: [splice])
    var edited = encoder
    if recipe.isCopy || encoder.source.expression == nil {
      let found = try CoderFinder.coders(of: [.jsonEncoder], in: Project(draft.sources))
      guard
        let own = found.filter({ $0.location.file == file.name && $0.location.line >= setUp.line }).min(by: {
          $0.location.line < $1.location.line
        })
      else { throw Objection("the encoder cannot be made here after it") }
      edited = EncoderChoice(CoderChoice(own), of: .jsonEncoder)
    }
    return (draft, edited, SourceLocation(file: file.name, line: line))
  }

  private var recipe: CoderRecipe { CoderRecipe(encoder.source.expression ?? encoder.spelling) }

  private var freeName: String {
    let taken = Set(project.ownModules.flatMap { $0.extensions["JSONEncoder"] ?? [] }.flatMap(\.entry.members))
    let names = sequence(first: 1) { $0 + 1 }.lazy.map { "forRequests" + ($0 == 1 ? "" : String($0)) }
    return names.first { !taken.contains($0) } ?? ""
  }

  private func respelled(as expression: String, in draft: Draft) throws -> EncoderChoice {
    let location = try CoderLocator(of: .jsonEncoder, in: Project(draft.sources)).location(of: CoderRecipe(expression))
    return EncoderChoice(
      source: .expression(expression), kind: .jsonEncoder, spelling: expression, location: location, reason: .chosen)
  }
}
