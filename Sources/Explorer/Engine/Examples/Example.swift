import ExplorerCore
import ExplorerDocuments
import ExplorerModels

package struct Example {
  package let type: TypeExpression
  /// Nil if the type reaches code that is missing before any document is made.
  package var document: Document?
  /// The places that could not be filled, and any missing code.
  package var outcome: DecodeOutcome = DecodeOutcome()
  package var notes: SideNotes = SideNotes()
}

extension Engine {
  /// Makes a document that a type decodes, under the decoder that is set.
  package func example(_ wish: ExampleTask.Wish, of asked: TypeExpression, also sources: DocumentSources) throws
    -> Example
  {
    let type = try models.instance(of: asked)
    let made = try models.run(ExampleTask(wish, of: type, seeds: seeds(from: sources)), settings: settings)
    var example = Example(type: wish == .each ? .array(type) : type)
    if type != asked { example.notes.remarks.append("\(asked) is generic, and is taken as \(type)") }
    example.notes.add(made)
    let gaps = made.examples?.gaps ?? []
    guard let document = try made.examples?.document?.document(named: "example") else {
      guard made.outcome.missing.isEmpty else {
        example.outcome.missing = made.outcome.missing
        return example
      }
      throw RequestError(
        "no document can be made for \(type)", hint: Self.supplyHint, details: gaps.map { $0.sentence(beside: []) })
    }
    var decoding = request(toDecode: example.type)
    decoding.suggestsDecoder = false
    let decoded = try models.decode([DecodeRequest.Input(document: document)], with: decoding)[0]
    if let fault = decoded.outcome.faults.first {
      throw RequestError(
        "no document can be made for \(type)", hint: Self.supplyHint,
        details: ["it takes one only the first time: \(fault.explanation.message), at \(fault.path)"])
    }
    example.notes.add(decoded)
    example.outcome.missing = decoded.outcome.missing
    example.document = decoded.outcome.missing.isEmpty ? document : nil
    example.outcome.unchecked = gaps.map { gap in
      let hint = gap.cause.hole == nil ? Self.supplyHint : made.outcome.missing.first { $0.path == gap.path }?.hint
      return gap.sentence(beside: made.outcome.missing) + (hint.map { "; " + $0 } ?? "")
    }
    return example
  }

  static let supplyHint: String = "`--also FILE` supplies values from a document that has them"

  func seeds(from given: DocumentSources) throws -> Seeds {
    var (sources, seeds) = (given, Seeds())
    try sources.readDocuments { document, _ in try seeds.add(document, activity: activity) }
    return seeds
  }
}

extension Examples.Gap {
  func sentence(beside missing: [MissingCode]) -> String {
    let code = cause.hole == nil ? nil : missing.first { $0.path == path }
    let place = (code?.location ?? cause.location).map { " (\($0))" } ?? ""
    return "\(path.pattern): \(code?.message ?? cause.reason)\(place)"
  }
}
