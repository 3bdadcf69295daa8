/// The Swift of the remedies that need no other to be known.
extension Reading {
  /// For the value that `decoder.decode` is called on.
  func editsAtRoot(of type: SwiftType) -> [SwiftEdit] {
    let new = type.applying(changes)
    var declarations = changes.flatMap(\.newStructs).map { $0.code(prefix: "", conformances: "Codable, Hashable") }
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
      changes.flatMap(\.newStructs).map { $0.code(prefix: "", conformances: "Codable, Hashable") } + writer.helpers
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
    guard let fallback else { return edits }
    var body = ["let rawValue = try decoder.singleValueContainer().decode(\(rawType).self)"]
    if !spellings.isEmpty {
      let table = spellings.map { "\($0.rawValue): .\(SwiftName.escaped($0.name))" }.joined(separator: ", ")
      body.append("let spellings: [\(rawType): Self] = [\(table)]")
    }
    body.append("self = Self(rawValue: rawValue) ?? \(spellings.isEmpty ? "" : "spellings[rawValue] ?? ").\(fallback)")
    let initializer = body.braced(after: "\(facts?.access ?? "")init(from decoder: any Decoder) throws")
    let place = SwiftEdit.Place.member(before: facts?.places.closingBrace, type: name)
    return edits + [SwiftEdit(place: place, code: initializer.code, comment: "Reads any other value as `\(fallback)`.")]
  }
}

extension SwiftEdit {
  package static func rewriting(_ span: SourceSpan, to text: String, after preamble: [String] = []) -> SwiftEdit {
    SwiftEdit(rewriting: span.part, at: .statement(span.part), [(span.range, text)], after: preamble)
  }
}
