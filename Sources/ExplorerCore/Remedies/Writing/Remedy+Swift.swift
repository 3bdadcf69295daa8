/// The Swift of the remedies that need no other to be known.
extension Reading {
  /// For the value that `decoder.decode` is called on.
  func editsAtRoot(of type: SwiftType) -> [SwiftEdit] {
    let new = type.applying(changes)
    var declarations = changes.flatMap(\.newStructs).map { $0.code(encodes: true, conformingTo: ["Hashable"]) }
    var call = "try decoder.decode(\(new).self, from: data)"
    if needsCode {
      var writer = ReadWriter(container: "container", key: nil, stem: "Payload")
      let body =
        ["let container = try decoder.singleValueContainer()"] + writer.lines(for: self, as: new) { "value = " + $0 }
      let members = ["let value: \(new)", ""] + body.braced(after: "init(from decoder: any Decoder) throws")
      declarations += writer.helpers + [members.braced(after: "struct Payload: Decodable").code]
      call = "try decoder.decode(Payload.self, from: data).value"
    }
    return declarations.map { SwiftEdit(place: .file(nil), code: $0) } + [SwiftEdit(place: .call, code: call)]
  }

  /// For a property of a type whose source we were not given.
  func editsWithoutSource(for slot: Slot) -> [SwiftEdit] {
    let name = SwiftName.escaped(slot.name)
    let owner = slot.owner.name
    var edits: [SwiftEdit] = []
    if let newKey {
      edits.append(
        SwiftEdit(
          place: .declaration(nil, type: owner + ".CodingKeys"), code: KeyCase(slot.name, for: newKey).declaration))
    }
    guard let old = slot.writtenType else { return edits }
    let type = old.applying(changes)
    if type != old { edits.append(SwiftEdit(place: .declaration(nil, type: owner), code: "let \(name): \(type)")) }
    var writer = ReadWriter(container: "container", key: "." + name, stem: slot.name)
    let lines = writer.lines(for: self, as: type) { "self.\(name) = " + $0 }
    let members =
      changes.flatMap(\.newStructs).map { $0.code(encodes: true, conformingTo: ["Hashable"]) } + writer.helpers
    edits += members.map { SwiftEdit(place: .member(before: nil, type: owner), code: $0) }
    return edits + (needsCode ? [SwiftEdit(place: .statement(nil), code: lines.code)] : [])
  }
}

extension CaseAddition {
  func edits(ofEnum name: String, facts: TypeFacts?) -> [SwiftEdit] {
    let addition = { (added: Case, comment: String) in
      let rawValue = added.rawValue == added.name.swiftLiteral ? "" : " = " + added.rawValue
      return SwiftEdit(
        place: .cases(before: facts?.places.closingBrace, type: name),
        code: "case " + SwiftName.escaped(added.name) + rawValue,
        comment: comment)
    }
    var edits = newCases.map { addition($0, "The value \($0.rawValue).") }
    if let newFallback { edits.append(addition(newFallback, "A value that is not listed here.")) }
    if let correction, let span = facts?.places.rawValues[correction.name] {
      edits.append(
        SwiftEdit(rewriting: span.part, at: .declaration(span.part, type: name), [(span.range, correction.rawValue)]))
    }
    guard fallback != nil || !spellings.isEmpty else { return edits }
    let initializer = initializerBody(ofEnum: name).braced(
      after: "\(facts?.access ?? "")init(from decoder: any Decoder) throws")
    let place = SwiftEdit.Place.member(before: facts?.places.closingBrace, type: name)
    let comment = fallback.map { "Reads any other value as `\($0)`." } ?? "Reads other spellings too."
    return edits + [SwiftEdit(place: place, code: initializer.code, comment: comment)]
  }

  private func initializerBody(ofEnum name: String) -> SourceLines {
    let table = spellings.map { "\($0.rawValue): .\(SwiftName.escaped($0.name))" }.joined(separator: ", ")
    let others = spellings.isEmpty ? [] : ["let spellings: [\(rawType): Self] = [\(table)]"]
    let value = "Self(rawValue: rawValue)" + (spellings.isEmpty ? "" : " ?? spellings[rawValue]")
    guard let fallback else { return .reading(rawType, as: value, ofType: name, after: others) }
    return ["let rawValue = try decoder.singleValueContainer().decode(\(rawType).self)"] + others
      + ["self = \(value) ?? .\(fallback)"]
  }
}

extension SourceLines {
  /// The body of an `init(from:)` that makes its value from a `rawValue`, and throws if that gives nil.
  static func reading(_ rawType: String, as value: String, ofType name: String, after preparation: SourceLines = [])
    -> SourceLines
  {
    let error = #"DecodingError.dataCorruptedError(in: container, debugDescription: "No \#(name) is \(rawValue).")"#
    return [
      "let container = try decoder.singleValueContainer()", "let rawValue = try container.decode(\(rawType).self)",
    ]
      + preparation + ["throw " + error].braced(after: "guard let value = \(value) else") + ["self = value"]
  }
}

extension SwiftEdit {
  package static func rewriting(_ span: SourceSpan, to text: String, after preamble: [String] = []) -> SwiftEdit {
    SwiftEdit(rewriting: span.part, at: .statement(span.part), [(span.range, text)], after: preamble)
  }
}
