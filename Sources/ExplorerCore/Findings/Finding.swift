/// The case of `DecodingError` or `EncodingError` behind a fault, or one of the three ways to fail without one.
package enum FaultKind: String, Codable, CaseIterable, Sendable {
  case typeMismatch, valueNotFound, keyNotFound, dataCorrupted, invalidValue, thrown, hang, crash

  package init(_ error: any Error) {
    switch error as? DecodingError {
    case .typeMismatch: self = .typeMismatch
    case .valueNotFound: self = .valueNotFound
    case .keyNotFound: self = .keyNotFound
    case .some: self = .dataCorrupted
    case nil: self = error is InvalidJSON ? .dataCorrupted : (error as? Trap)?.kind ?? .thrown
    }
  }
}

/// A line in one of the user's Swift files.
package struct SourceLocation: Codable, Hashable, Sendable, CustomStringConvertible {
  package var file: String
  package var line: Int

  package init(file: String, line: Int) {
    self.file = file
    self.line = line
  }

  package var description: String { "\(file):\(line)" }
}

/// Where a specification says something.
package struct SpecPlace: Codable, Hashable, Sendable {
  package let location: SourceLocation
  /// That of the schema which says it.
  package let pointer: String

  package init(location: SourceLocation, pointer: String) {
    self.location = location
    self.pointer = pointer
  }
}

/// A fault or, when it has no `kind`, a warning: what is wrong, and exactly where.
package struct Finding: Codable, Equatable, Sendable {
  /// What makes two findings the same one: in other rows, in other documents, or before and after a patch.
  package struct Identity: Hashable {
    let pattern: PathPattern
    package let code: Code
    let kind: FaultKind?
    let property: String?
  }

  package var kind: FaultKind?
  package var explanation: Explanation
  /// For a missing key, the place that it would have.
  package var path: JSONPath
  /// The path with `[*]` for array indexes and dictionary keys. Repeats of one fault share it.
  package var pattern: PathPattern
  /// The bytes to underline.
  package var bytes: Range<Int>
  package var position: TextPosition
  /// The model's property, as `Comment.id`, and where it is declared.
  package var property: String?
  package var model: SourceLocation?

  /// The name of its document, in a report on several.
  package var source: String?
  /// For a document that is made from a specification. The bytes and the position are then those of that place.
  package var spec: SpecPlace?
  /// Why `fix` has not mended it.
  package var reasonLeft: String?

  /// For a value that fails a second decoder, the call of that.
  package var secondDecode: InitializerFacts.SecondDecode?
  /// For a swallowed error, the line that swallows it.
  var swallowedAt: SourceLocation?
  /// Its place in the list of all findings, and the other values that have the same one. See `FindingList`.
  var rank: Int = 0
  var repeats: Repeats = Repeats()

  package var code: Code { explanation.code }
  package var identity: Identity { Identity(pattern: pattern, code: code, kind: kind, property: property) }
  package var count: Int { 1 + repeats.nodes.count }

  package init(_ kind: FaultKind?, _ explanation: Explanation, path: JSONPath, bytes: Range<Int>, in source: SourceText)
  {
    self.kind = kind
    self.explanation = explanation
    self.path = path
    self.bytes = bytes
    pattern = path.pattern
    position = source.position(at: bytes.lowerBound)
  }

  package init(_ kind: FaultKind?, _ explanation: Explanation, at node: Node, in document: Document) {
    self.init(kind, explanation, path: document.path(to: node), bytes: document.span(of: node), in: document.source)
  }

  init(warningOf cause: Cause, at node: Node, in document: Document) {
    self.init(nil, Explanation(cause, about: ValueMention(node, in: document)), at: node, in: document)
  }

  package var withoutRepeats: Finding {
    var single = self
    single.repeats = Repeats()
    return single
  }

  /// Notes that other values have the same finding. Its own is the first.
  package mutating func addRepeats(at nodes: [Node]) {
    for (offset, node) in nodes.enumerated() { repeats.append(node, rank: rank + offset + 1) }
  }

  /// The finding that another value with the same cause has. `absentSteps` lead from that to a key which it lacks.
  func repeated(at node: Node, absentSteps: ArraySlice<JSONPath.Step>, in document: Document) -> Finding {
    var moved = self
    let offset = document.offset(of: node)
    moved.explanation = explanation.repeated(about: absentSteps.isEmpty ? ValueMention(node, in: document) : nil)
    moved.path = JSONPath(steps: document.path(to: node).steps + absentSteps)
    moved.bytes = absentSteps.isEmpty ? document.span(of: node) : offset..<offset + 1
    moved.position = document.source.position(at: offset)
    moved.repeats = Repeats()
    return moved
  }

  /// The end of its path that is not in the document.
  func absentSteps(in document: Document) -> ArraySlice<JSONPath.Step> {
    path.steps.dropFirst(document.existingPrefix(of: path).steps.count)
  }

  package init(_ text: UnreadableText) {
    self.init(.dataCorrupted, text.explanation, path: text.path, bytes: text.bytes, in: text.source)
  }
}
