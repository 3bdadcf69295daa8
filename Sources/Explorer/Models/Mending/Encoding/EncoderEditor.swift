import ExplorerCore

/// Puts a strategy into the app's own encoder.
struct EncoderEditor {
  let trial: EncodingTrial

  private var encoder: EncoderChoice { trial.encoder }
  private var project: Project { trial.decoding.store.directory.project }

  /// Returns the encoder as it is spelled after the edit.
  func applying(_ strategy: EncoderStrategy) throws -> (draft: Draft, encoder: EncoderChoice, location: SourceLocation)
  {
    let draft = trial.decoding.draft
    guard let location = encoder.location,
      let setUp = try CoderSetUp(at: location, of: recipe, .jsonEncoder, in: project)
    else {
      throw Objection(untried: "the cure is in the app's encoder, and the source does not show where to set that up")
    }
    let file = setUp.file
    if let reason = draft.original.file(named: file.name)?.reasonNotToEdit { throw Objection(untried: reason) }
    guard !project.modules.contains(where: { $0.role == .test && $0.files.contains { $0.name == file.name } }) else {
      throw Objection(untried: "the cure is in the app's encoder, and only the tests' was found")
    }
    let editor = CoderEditor(setUp: setUp, recipe: encoder.source.expression == nil ? nil : recipe, project: project)
    let written = project.mayBeForOlderSystems(fileNamed: file.name) ? strategy.forOlderSystems : strategy
    let outcome = try editor.assigning(written.property, code: written.swift.code, in: draft)
    let edited = outcome.coder.map { EncoderChoice(CoderChoice($0), of: .jsonEncoder) }
    return (outcome.draft, edited ?? encoder, outcome.location)
  }

  private var recipe: CoderRecipe { CoderRecipe(encoder.source.expression ?? encoder.spelling) }
}
