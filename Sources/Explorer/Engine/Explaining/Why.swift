import ExplorerCore
import ExplorerDocuments
import ExplorerModels

extension Engine {
  /// Goes from an error that an app printed back to its place and its cause. The app may have decoded the whole
  /// document, or only the value at `position`.
  package func why(_ error: PastedError, in document: Document, at position: Node) throws -> [Finding] {
    let fromRoot = document.follow(codingPath: error.codingPath, from: document.root)
    let fromHere = document.follow(codingPath: error.codingPath, from: position)
    let (node, failedStep) = fromRoot.failedStep == nil || fromHere.failedStep != nil ? fromRoot : fromHere
    let reproducer = ErrorReproducer(error: error, node: node, document: document, activity: activity)
    var found = try failedStep == nil ? reproducer.findings(under: settings) : []
    // A second decoder's errors have no path, or one in its own document.
    let isInDoubt =
      found.isEmpty || error.codingPath.isEmpty || reproducer.isOwnError || reproducer.isOfUnknownType
      || found.contains { $0.code == .pathNotFound }
    if isInDoubt, !models.directory.decodable.isEmpty {
      let input = DecodeRequest.Input(document: document, level: Level(path: document.path(to: position)))
      let fits = try TypeRanking(on: input, in: models, settings: settings).fits
      if let own = try faults(throwing: error, on: input, among: fits) { return own }
      // Any object lacks a key that is another's, so an error with no path shows nothing of a document that decodes.
      if error.codingPath.isEmpty, error.key != nil, let fit = fits.first, fit.isClean, fit.keys.found > 0 {
        for index in found.indices { found[index].explanation.overrule(by: .decodesAs(fit.type.description)) }
      }
    }
    guard let failedStep else { return found }
    if case .index(let index) = failedStep, failedStep == error.codingPath.last,
      case let short = try reproducer.findings(pastEndAt: index, under: settings), !short.isEmpty
    {
      return short
    }
    let explanation = Explanation(
      code: .pathNotFound,
      message: "the error's path is \(JSONPath(steps: error.codingPath)), but this document has no \(failedStep) here",
      hint: "load the response that failed, or `cd` to the part that the app decodes")
    let path = document.path(to: node).appending(failedStep)
    let fault = Finding(.keyNotFound, explanation, path: path, bytes: document.span(of: node), in: document.source)
    throw Findings(DecodeOutcome(faults: [fault]), in: document)
  }

  /// So many types are tried for an error that only an initializer can have thrown.
  private static let throwerLimit: Int = 3

  /// Those of a type that comes near the value, and throws that very error. An initializer may throw any, with any path.
  private func faults(throwing error: PastedError, on input: DecodeRequest.Input, among fits: [TypeFit]) throws
    -> [Finding]?
  {
    for fit in fits.filter({ $0.faultCount > 0 }).prefix(Self.throwerLimit) {
      var request = request(toDecode: fit.type)
      request.ownDecoder = fit.decoder
      let outcome = try? models.decode([input], with: request)[0].outcome
      try activity.check()
      guard let thrown = outcome?.foundation, thrown.kind == error.kind, thrown.codingPath == error.codingPath,
        thrown.key == error.key,
        thrown.key != nil || error.hasReason(thrown.description)
      else { continue }
      return outcome.map { Array($0.faults.prefix(1)) }
    }
    return nil
  }

  /// The value never became a document, so its place is in the models. A document is shown if it has that place.
  package func why(encodingFailed error: PastedError, in document: Document?) throws -> Findings {
    let path = JSONPath(steps: error.codingPath)
    // Only the text is left of the value that was refused.
    let isNumber = error.sentence == .nonFiniteNumber
    let reached = document.flatMap { document -> (Document, Node)? in
      let (node, failedStep) = document.follow(codingPath: error.codingPath, from: document.root)
      let holder = document.follow(codingPath: error.codingPath.dropLast(), from: document.root)
      return failedStep == nil || (holder.failedStep == nil && path.steps.count > 1) ? (document, node) : nil
    }
    let (shown, node) = try reached ?? (Document.null(), nil)
    var explanation = Explanation(
      refusedByEncoder: error.reason, isNumber: isNumber, floatName: node.flatMap(shown.string(at:)), in: shown)
    let properties = try models.directory.encodedProperties(at: path, areFloating: isNumber)
    if properties.count > 1 { explanation.note("it may be \(properties.map(\.qualifiedName).listed("or", limit: 6))") }
    var fault = Finding(
      .invalidValue, explanation, path: path, bytes: node.map(shown.span(of:)) ?? 0..<0, in: shown.source)
    fault.property = properties.only?.qualifiedName
    fault.model = properties.only?.location
    let outcome = DecodeOutcome(faults: [fault])
    return reached == nil ? Findings(unplaced: outcome) : Findings(outcome, in: shown)
  }
}
