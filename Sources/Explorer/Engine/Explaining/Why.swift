import ExplorerCore
import ExplorerDocuments

extension Engine {
  /// Goes from an error that an app printed back to its place and its cause. The app may have decoded the whole
  /// document, or only the value at `position`.
  package func why(_ error: PastedError, in document: Document, at position: Node) throws -> [Finding] {
    let fromRoot = document.follow(codingPath: error.codingPath, from: document.root)
    let fromHere = document.follow(codingPath: error.codingPath, from: position)
    let (node, failedStep) = fromRoot.failedStep == nil || fromHere.failedStep != nil ? fromRoot : fromHere
    guard let failedStep else {
      return try ErrorReproducer(error: error, node: node, document: document, activity: activity).findings(
        under: settings)
    }
    let advice = Advice(
      code: .pathNotFound,
      message: "the error's path is \(JSONPath(steps: error.codingPath)), but this document has no \(failedStep) here",
      hint: "load the response that failed, or `cd` to the part that the app decodes")
    let path = document.path(to: node).appending(failedStep)
    let fault = Finding(.keyNotFound, advice, path: path, bytes: document.span(of: node), in: document.source)
    throw Findings(DecodeOutcome(faults: [fault]), in: document)
  }
}
