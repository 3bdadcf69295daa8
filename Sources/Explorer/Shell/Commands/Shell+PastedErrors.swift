import ExplorerCore
import ExplorerModels
import Foundation

/// The `why` command: from an error that an app printed, back to its place and its cause.
extension Shell {
  func explainPastedError(_ text: String) throws -> Report {
    guard let error = PastedError(text) else {
      throw RequestError(
        "that does not look like a DecodingError",
        hint: "paste what `print(error)` printed, on one line; it names a case such as keyNotFound")
    }
    guard !error.isLocalized else { return Self.lostPathReport(for: error) }
    let current = try current
    let document = current.document
    // The app may have decoded the whole document, or the part that the user has moved to.
    let fromRoot = error.follow(from: document.root, in: document)
    let fromHere = error.follow(from: current.node, in: document)
    let (node, failedStep) = fromRoot.failedStep == nil || fromHere.failedStep != nil ? fromRoot : fromHere
    if let failedStep {
      let advice = Advice(
        code: .pathNotFound,
        message:
          "the error's path is \(JSONPath(steps: error.codingPath)), but this document has no \(failedStep) here",
        hint: "load the response that failed, or `cd` to the part that the app decodes")
      return Report(
        faults: [
          Finding(
            .keyNotFound, advice, path: document.path(to: node).appending(failedStep), bytes: document.span(of: node),
            in: document.source)
        ], in: document)
    }
    let findings = try reproduce(error, at: node, in: document)
    let answer = Answer(value: findings.first.map { .place($0.path) })
    return Report(Findings(DecodeOutcome(mixed: findings), in: document, occasion: .pastedError), answer: answer)
  }

  /// Makes the call that must have failed, so that the cause is worked out as for any other fault.
  private func reproduce(_ error: PastedError, at node: Node, in document: Document) throws -> [Finding] {
    var settings = workspace.settings
    let path = document.path(to: node)
    if path.steps.suffix(error.codingPath.count).compactMap(\.key) != error.codingPath.compactMap(\.key) {
      settings.keys = .snake
    }
    func faults(_ call: ContainerCall, in container: Level.Container? = nil) throws -> [Finding] {
      let job = Job(
        task: .call(call, isLossy: false, detail: Job.Detail(swift: .none)),
        level: Level(path: call.selection == nil ? path : .root, container: container), settings: settings)
      return try JobRunner(document: document, catalogue: Catalogue(job), activity: activity).run(job).outcome.faults
        .filter { $0.code != .json5Syntax }
    }
    let decoding = { (type: String, selection: [Node]?) in
      ContainerCall(operation: .decode, type: TypeExpression(name: type), selection: selection)
    }
    var found: [Finding] = []
    let reason = error.explanation.lowercased()
    if let key = error.key {
      // A key that is there and was not found can only have been renamed by the strategy.
      if document.value(forKey: key, in: node) != nil, key.contains("_") { settings.keys = .snake }
      if settings.keys == nil,
        document.keys(of: node).contains(where: {
          SnakeCase.camelCased($0) != key && SnakeCase.camelCased($0) != $0 && Spelling.isSameWord($0, key)
        })
      {
        settings.keys = .snake
      }
      found = try faults(ContainerCall(operation: .decodeNil, key: key), in: .keyed)
      for index in found.indices where found[index].code == .missingKey {
        found[index].advice.hint = "if the server may leave it out, make the property optional"
      }
    } else if let type = error.type {
      let isKeyed = type.hasPrefix("Dictionary") || type.hasPrefix("Keyed")
      let isDate = type == "Double" && document.string(at: node).flatMap(DateRecogniser().format(of:)) != nil
      if isDate { settings.dates = [.deferred] }
      if isKeyed || type.hasPrefix("Array") || type.hasPrefix("Unkeyed") {
        found = try faults(ContainerCall(operation: isKeyed ? .keyed : .unkeyed))
        for index in found.indices where found[index].code == .wrongType {
          found[index].advice.hint =
            "the model has \(isKeyed ? "a struct or a dictionary" : "an array") here; declare the type that matches"
        }
      } else if BuiltInTypes.type(named: type) != nil {
        found = try faults(decoding(isDate ? "Date" : type, nil))
      }
    } else if reason.contains("iso8601") {
      // Foundation's path stops short of a date, so the strings below it that look like dates are tried.
      settings.dates = [.iso8601]
      let recogniser = DateRecogniser()
      found = try faults(
        decoding(
          "Date", scalars(under: node, in: document) { document.string(at: $0).flatMap(recogniser.format(of:)) != nil })
      )
    } else if reason.contains("not valid json") {
      let digits = reason.split { !"0123456789.e+-".contains($0) }.map(String.init)
      let numbers = scalars(under: node, in: document) {
        document.kind(of: $0) == .number && document.number(at: $0)?.integer(Int.self) == nil
      }
      let named = numbers.filter { digits.contains(document.tokenText(at: $0).lowercased()) }
      found =
        named.isEmpty
        ? document.irregularities.filter { $0.kind != .trailingComma }.map { Finding(.dataCorrupted, $0, in: document) }
        : []
      if found.isEmpty { found = try faults(decoding("Int", named.isEmpty ? numbers : named)) }
      for index in found.indices where named.isEmpty {
        found[index].advice.notes.append(
          "this error has no path, so this is only a candidate; `models` and `decode` give the exact place")
      }
    } else if let type = [("url", "URL"), ("base64", "Data"), ("uuid", "UUID"), ("date", "Date")].first(where: {
      reason.contains($0.0) && !reason.contains("cannot initialize")
    }) {
      found = try faults(decoding(type.1, nil))
    }
    return found.isEmpty ? [plainFinding(for: error, at: node, in: document)] : found
  }

  private func scalars(under node: Node, in document: Document, where isWanted: (Node) -> Bool) -> [Node] {
    guard document.isContainer(node) else { return isWanted(node) ? [node] : [] }
    return document.children(of: node).flatMap {
      activity.isInterrupted ? [] : scalars(under: $0, in: document, where: isWanted)
    }
  }

  private func plainFinding(for error: PastedError, at node: Node, in document: Document) -> Finding {
    let said = error.explanation.trimmingCharacters(in: CharacterSet(charactersIn: ": \"")).components(
      separatedBy: "\", underlyingError")[0].abridged(to: 200)
    let found = "the error points at \(document.describe(node))"
    var advice = Advice(
      code: .rejectedByModel, message: found,
      hint: "the model's own init(from:) threw this; load it with `models`, and `decode` names the line",
      notes: said.isEmpty ? [] : [said])
    if said.hasPrefix("Cannot initialize") {
      advice.code = .unknownEnumValue
      advice.hint = "add a case for it, and an `unknown` one for whatever the server adds next"
    } else if error.key != nil || error.type.flatMap(BuiltInTypes.type(named:)) != nil {
      advice.code = .pathNotFound
      advice.message = found + ", which would not cause it"
      advice.hint = "the app had a different response; load the one that failed"
    }
    return Finding(error.kind, advice, at: node, in: document)
  }

  private static func lostPathReport(for error: PastedError) -> Report {
    let cases = error.kind == .keyNotFound ? "keyNotFound or valueNotFound" : "typeMismatch or dataCorrupted"
    let sentences = [
      "This is the error's `localizedDescription`. It has lost the coding path and the key; all it tells is that the case was probably \(cases).",
      "Print the error itself, with `print(error)`, and paste that. Or load your models with `models PATH` and run `decode TYPE`, which finds every fault.",
    ]
    return Report(sentences.map(Block.prose), value: .string(sentences.joined(separator: " ")))
  }
}
