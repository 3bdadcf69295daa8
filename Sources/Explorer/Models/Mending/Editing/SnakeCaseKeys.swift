import ExplorerCore
import ExplorerSyntax

extension SourceFile {
  /// Whether it may read a key such as `first_name`, which `.convertFromSnakeCase` would hide from it.
  var mayReadSnakeCaseKey: Bool {
    if summary.entries.contains(where: { $0.keyword != .enum && $0.fields.contains(where: \.isSnakeCase) }) {
      return true
    }
    guard ["odable", "CodingKey", "Decoder"].contains(where: mayContain), let file = try? parsed() else { return false }
    // Keys that are data, as in a dictionary of flags, would be converted too.
    if ["allKeys", "CodingKeyRepresentable"].contains(where: file.tokens.mentions) { return true }
    // The summary has no type that is declared in a function.
    let types = file.tokens.filter { $0.keyword?.declaresType == true }.compactMap { file.tokens.from($0).declaration }
    if (types + file.declarations).contains(where: \.computesKeys) {
      return true
    }
    let reading = file.everyDeclaration.map(\.declaration).filter { $0.members.isEmpty && $0.handlesContainers }
    let keys = file.tokens.calls.filter { $0.name.hasSuffix("Key") || $0.name.hasSuffix("Keys") }
    let literals = (reading.map(\.tokens) + keys.compactMap(\.argumentList)).flatMap(\.literals)
    return (types.flatMap(\.writtenKeys) + literals.compactMap(\.text)).contains(where: \.isSnakeCase)
  }
}

extension Declaration {
  /// Whether it is a type of keys that are not just its cases, and so can be any text.
  fileprivate var computesKeys: Bool {
    guard isKeyEnum, keyword != .protocol else { return false }
    return keyword != .enum || members.contains { $0.names.contains("stringValue") }
  }

  /// What a type's members would be called in a document. The raw value of a plain enum is a value there.
  fileprivate var writtenKeys: [String] {
    guard !isKeyEnum else { return caseSpellings }
    let tagged = members.filter { $0.keyword == .case }.flatMap(\.bindings).filter(\.hasPayload)
    return members.flatMap(\.storedProperties).map(\.name) + tagged.map(\.name)
      + tagged.flatMap(\.payload).compactMap(\.label)
  }
}

extension String {
  fileprivate var isSnakeCase: Bool { dropFirst().contains("_") && !contains(" ") }
}
