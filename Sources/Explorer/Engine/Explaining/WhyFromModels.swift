import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// Where an error comes from, as far as the models show without the document that has failed.
package struct ModelExplanation {
  /// What decodes the made-up document.
  package let type: TypeExpression
  /// The first fault is in the made-up document. Any others are properties that fit as well.
  package let findings: Findings
  /// The commands that the document needs in order to fail so, besides what is set.
  package let commands: [String]
  package var notes: SideNotes = SideNotes()
}

extension Engine {
  /// Each costs a part of a compile, and a longer list helps nobody.
  private static let candidateLimit: Int = 30

  package func why(fromModels error: PastedError) throws -> ModelExplanation {
    let keys = error.codingPath.compactMap(\.key) + [error.key].compactMap { $0 }
    guard !keys.isEmpty else {
      throw RequestError(
        "this error names no key, so the models cannot tell where it comes from",
        hint: "it is about the response as a whole; `load` the one that has failed, and ask again")
    }
    let all = try KeyPathSearch(in: models).types(leadingThrough: keys)
    let types = Array(all.prefix(Self.candidateLimit))
    try models.prepare(types)
    var found: [(forgery: ErrorForger.Forgery, commands: [String])] = []
    var failures: [String] = []
    for type in types {
      do {
        found +=
          try roots(around: type, for: error).lazy.map { try forgeries(of: error, for: $0) }.first { !$0.isEmpty } ?? []
      } catch let failure as RequestError {
        failures.append("\(type) could not be tried: \(failure.message)")
      }
    }
    if all.count > types.count {
      failures.append("\((all.count - types.count).counting("more type")) with these keys, which were not tried")
    }
    let isAnyExact = error.kind == .dataCorrupted && found.contains(where: \.forgery.isExact)
    let best = found.filter { $0.forgery.isExact || !isAnyExact }.uniqued {
      $0.forgery.fault.property ?? $0.forgery.type.description
    }
    guard let (first, commands) = best.first else {
      let tried =
        types.isEmpty
        ? "no model has the keys of this error"
        : "\(types.map(\.description).listed("or", limit: 4)) would not throw this error"
      throw RequestError(
        tried, hint: "it may come from another version of the models, or from a type that is not loaded",
        details: failures)
    }
    var outcome = DecodeOutcome(
      faults: [first.fault]
        + best.dropFirst().map { other in
          var fault = other.forgery.fault
          (fault.bytes, fault.position) = (first.fault.bytes, .nowhere)
          fault.explanation.note("this would be it if the app decodes \(other.forgery.type)")
          return fault
        })
    outcome.unchecked = failures
    var explanation = ModelExplanation(
      type: first.type, findings: Findings(outcome, in: first.document), commands: commands)
    explanation.notes.add(first.result)
    return explanation
  }

  /// The app may decode an array or a dictionary of a type.
  private func roots(around type: TypeExpression, for error: PastedError) -> [TypeExpression] {
    let wrapped = { (steps: ArraySlice<JSONPath.Step>) in
      steps.reversed().reduce(type) {
        $1.key == nil ? .array($0) : .dictionary(key: TypeExpression(name: "String"), $0)
      }
    }
    let indexes = error.codingPath.prefix { $0.key == nil }
    let entry = error.codingPath.dropFirst(indexes.count + 1).prefix { $0.key == nil }
    let isEntryPossible = error.codingPath.count > indexes.count
    return [wrapped(indexes)] + (isEntryPossible ? [wrapped(error.codingPath[..<entry.endIndex])] : [])
  }

  /// With nothing set, the project's own decoder comes first. An error about a date shows that there is a strategy.
  private func forgeries(of error: PastedError, for type: TypeExpression) throws -> [(ErrorForger.Forgery, [String])] {
    let isUnset = settings == DecodingSettings() && models.decoderSetting == .plain
    var ways: [(settings: DecodingSettings, decoder: CoderChoice?)] = [(settings, nil)]
    if isUnset, models.decoderSetting == .plain, let own = try CoderChoice.decoder(shownFor: type, in: models) {
      ways.insert((settings, own), at: 0)
    }
    if isUnset, error.kind == .dataCorrupted || error.type == "String" {
      ways.append((DecodingSettings(dates: [.iso8601]), nil))
    }
    for (own, decoder) in ways {
      let found = try ErrorForger(error: error, models: models, settings: own, decoder: decoder).forgeries(for: type)
      let commands = decoder.map { ["set decoder \($0.spelling)"] } ?? (own == settings ? [] : own.commands)
      if !found.isEmpty { return found.map { ($0, commands) } }
    }
    return []
  }
}
