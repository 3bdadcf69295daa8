import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import Foundation

/// The `why` command: from an error that an app printed, back to its place and its cause.
extension Shell {
  func explainPastedError(_ argument: String, fromModels: Bool = false) throws -> Report {
    var text = argument
    if argument == "-" || (argument.isEmpty && isatty(STDIN_FILENO) != 1), let readStandardInput {
      text = try TextEncoding.text(of: readStandardInput(activity), named: "standard input")
    }
    guard let error = PastedError(text) else {
      throw RequestError(
        "that does not look like a DecodingError or an EncodingError",
        hint: "paste what `print(error)` printed; it names a case such as keyNotFound")
    }
    guard !error.isLocalized else { return Self.lostPathReport(for: error) }
    if error.kind == .invalidValue {
      let findings = try engine.why(encodingFailed: error, in: workspace.openDocuments.last?.document)
      return Report(
        findings, answer: Answer(value: findings.outcome.faults.first.map { .place($0.path) }), occasion: .pastedError)
    }
    if fromModels || (workspace.openDocuments.isEmpty && !models.directory.decodable.isEmpty) {
      return try explainFromModels(error)
    }
    let current = try current
    let findings = try engine.why(error, in: current.document, at: current.node)
    let answer = Answer(value: findings.first.map { .place($0.path) })
    return Report(
      Findings(DecodeOutcome(mixed: findings), in: current.document), answer: answer, occasion: .pastedError)
  }

  private func explainFromModels(_ error: PastedError) throws -> Report {
    guard !models.directory.decodable.isEmpty else {
      throw RequestError("no models are loaded", hint: "`models PATH`, or start with `-m PATH`")
    }
    let explanation = try engine.why(fromModels: error)
    let faults = explanation.findings.outcome.faults
    let answer = Answer(value: faults.first.map { .place($0.path, ["type": .string(explanation.type.description)]) })
    var report = Report(explanation.findings, answer: answer, occasion: .pastedError)
    report.asides.add(explanation.notes)
    let names = faults.compactMap(\.property)
    let doubt =
      faults.count == 1 ? [] : ["The error does not say which of these it is: \(names.listed("or", limit: 8))."]
    let commands = (explanation.commands + ["fix \(explanation.type)"]).map { "`\($0)`" }.joined(
      separator: " and then ")
    report.asides.closingRemarks =
      doubt + [
        "The open document is made up: \(explanation.type) throws this error on it. The real one may have other faults. \(commands) mends this one."
      ]
    if let document = explanation.findings.document {
      workspace.replaceDocuments(with: OpenDocument(loaded: LoadedDocument(document), origin: .fixed))
    }
    return report
  }

  private static func lostPathReport(for error: PastedError) -> Report {
    let isOfEncoding = error.kind == .invalidValue
    let cases =
      isOfEncoding
      ? "EncodingError.invalidValue"
      : error.kind == .keyNotFound ? "keyNotFound or valueNotFound" : "typeMismatch or dataCorrupted"
    let command = isOfEncoding ? "`encode VALUE`, which names the place" : "`decode TYPE`, which finds every fault"
    let sentences = [
      "This is the error's `localizedDescription`. It has lost the coding path and the key; all it tells is that the case was probably \(cases).",
      "Print the error itself, with `print(error)`, and paste that. Or load your models with `models PATH` and run \(command).",
    ]
    return Report(sentences.map(Block.prose), value: .string(sentences.joined(separator: " ")))
  }
}
