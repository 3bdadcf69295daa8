extension TypeFacts {
  /// The modifier that a witness of a protocol needs.
  package var access: String {
    if modifiers.contains("public") || modifiers.contains("open") { return "public " }
    return modifiers.contains("package") ? "package " : ""
  }

  /// Where code is on the main actor by default, what is added for such a type has to be marked too.
  package var isNonisolated: Bool { modifiers.contains("nonisolated") }

  var initializerModifiers: String { access + (keyword == "class" ? "required " : "") }

  var decodingHeader: String { initializerModifiers + "init(from decoder: any Decoder) throws" }

  /// Whether the compiler writes an `init()` for it, which it stops doing for a class with any other initializer.
  var losesEmptyInitializer: Bool {
    keyword == "class" && !places.hasOwnInitializer
      && properties.allSatisfy { $0.initialValue != nil || (!$0.isConstant && $0.swiftType.isOptional) }
  }

  /// For a new type inside this one. A choice holds one of the user's types, which may conform to less.
  func declaration(of new: NewStruct, isEncodable: Bool) -> String {
    let others =
      new.isChoice
      ? ["Equatable", "Hashable", "Sendable"].filter(inherited.contains)
      : ["Hashable"] + (access.isEmpty ? [] : ["Sendable"])
    return new.code(
      access: access, encodes: isEncodable, conformingTo: others)
  }

  /// New members go in an extension where there can be one, so that a struct keeps its memberwise initializer.
  private var addsInExtension: Bool {
    let mayBeHidden = name.contains(".") && modifiers.contains("private")
    return keyword == "struct" && !mayBeHidden && !places.hasOwnInitializer
  }

  /// A type of its declaration, as a new member must write it.
  func spelledForNewMember(_ type: SwiftType) -> SwiftType {
    guard addsInExtension else { return type }
    return type.map { qualifyingRoots(in: $0[...]) }
  }

  /// Both names of `ClosedRange<Quality>`, and the first of `Quality.Level`.
  private func qualifyingRoots(in written: Substring) -> String {
    guard !written.isEmpty else { return "" }
    let dotted = written.prefix { $0.isLetter || $0.isNumber || "_.".contains($0) }
    let root = dotted.prefix { $0 != "." }
    let end = dotted.count + 1
    let qualified = neighbourNames[String(root)] ?? String(root)
    return qualified + String(written.prefix(end).dropFirst(root.count)) + qualifyingRoots(in: written.dropFirst(end))
  }

  func edit(adding members: [String]) -> SwiftEdit {
    guard addsInExtension else {
      return SwiftEdit(place: .member(before: places.closingBrace, type: name), code: members.code)
    }
    let header = (isNonisolated ? "nonisolated " : "") + "extension \(name)"
    return SwiftEdit(place: .outside(places.closingBrace), code: members.braced(after: header).code)
  }
}

extension TypeFacts.Property {
  /// Some lines about it, under the same `#if` as it is.
  package func conditional(_ lines: [String]) -> [String] {
    conditions.joined().map(\.trimmed) + lines + conditions.map { _ in "#endif" }
  }

}
