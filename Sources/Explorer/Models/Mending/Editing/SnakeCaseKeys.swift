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
    // A key that is no enum's case can be any text, which may be put together while the app runs.
    if (types + file.declarations).contains(where: { $0.isKeyEnum && $0.keyword != .enum && $0.keyword != .protocol }) {
      return true
    }
    let reading = file.everyDeclaration.map(\.declaration).filter { $0.members.isEmpty && $0.handlesContainers }
    let keys = file.tokens.calls.filter { $0.name.hasSuffix("Key") || $0.name.hasSuffix("Keys") }
    let literals = (reading.map(\.tokens) + keys.compactMap(\.argumentList)).flatMap(\.literals)
    return (types.flatMap(\.writtenKeys) + literals.compactMap(\.text)).contains(where: \.isSnakeCase)
  }
}

extension Declaration {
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
