extension TypeFacts {
  /// The facts of every type in these files, with what their extensions add.
  static func gathered(from files: [SwiftFile]) -> [String: TypeFacts] {
    var all: [String: TypeFacts] = [:]
    let declarations = files.flatMap { file in file.everyDeclaration.map { (file, $0.owner, $0.declaration) } }
    for (file, owner, declaration) in declarations where declaration.isType || declaration.keyword == "typealias" {
      let name = declaration.qualifiedName(in: owner)
      guard all[name] == nil else { continue }
      var facts = TypeFacts(
        name: name, keyword: declaration.keyword, location: SourceLocation(file: file.name, line: declaration.line))
      facts.genericParameters =
        (owner.flatMap { all[$0]?.genericParameters } ?? []) + declaration.genericParameters.map(\.name)
      facts.absorb(declaration, in: file)
      all[name] = facts
    }
    for (file, _, declaration) in declarations where declaration.keyword == "extension" {
      all[declaration.name]?.absorb(declaration, in: file)
    }
    return all
  }

  private mutating func absorb(_ declaration: Declaration, in file: SwiftFile) {
    source += (source.isEmpty ? "" : "\n\n") + Self.source(of: declaration, in: file)
    inherited += declaration.inherited.map(\.text)
    for member in declaration.members {
      let wrappers = member.attributes.map(\.text).filter {
        $0.first?.isUppercase == true && !["IBOutlet", "MainActor", "ObservationIgnored"].contains($0)
      }
      properties += member.storedProperties.map {
        Property(
          name: $0.name, line: $0.line, type: $0.type, isConstant: member.keyword == "let", initialValue: $0.value,
          wrappers: wrappers)
      }
      if member.keyword == "case" { enumCases += member.bindings.map(\.name) }
      guard member.keyword == "enum", member.inherited.contains(where: { $0.text.hasSuffix("CodingKey") }) else {
        continue
      }
      for key in member.members.filter({ $0.keyword == "case" }).flatMap(\.bindings) {
        keyCases[key.value.flatMap(Self.content(ofLiteral:)) ?? key.name] = key.name
      }
    }
    guard let initializer = declaration.members.first(where: \.isDecodingInitializer) else { return }
    self.initializer = SourceLocation(file: file.name, line: initializer.line)
    let words = file.words(in: initializer)
    // An initializer that delegates may set anything.
    let isDelegating =
      file.text(initializer.range).contains("self.init(") || file.text(initializer.range).contains("self = ")
    for index in properties.indices {
      properties[index].isSetByInitializer =
        isDelegating || words.contains(properties[index].name) || words.contains("_" + properties[index].name)
    }
    literals = initializer.tokens.dropFirst().filter { ["case", ",", "="].contains(file.tokens[$0 - 1].text) }
      .compactMap { Self.content(ofLiteral: file.tokens[$0].text) }.uniqued()
  }

  private static func content(ofLiteral literal: String) -> String? {
    var cursor = TextCursor(literal)
    return literal.hasPrefix("\"") && !literal.contains("\\(") ? try? cursor.takeQuoted() : nil
  }

  /// The declaration with the comment lines above it, moved to the left margin.
  private static func source(of declaration: Declaration, in file: SwiftFile) -> String {
    let lineStart = { (offset: Int) in file.bytes[..<offset].lastIndex(of: .newline).map { $0 + 1 } ?? 0 }
    var start = lineStart(declaration.range.lowerBound)
    guard file.bytes[start..<declaration.range.lowerBound].allSatisfy(\.isSpace) else {
      return file.text(declaration.range)
    }
    let indent = declaration.range.lowerBound - start
    while start > 0, file.text(lineStart(start - 1)..<start).trimmed.hasPrefix("///") { start = lineStart(start - 1) }
    return file.text(start..<declaration.range.upperBound).lines.map {
      $0.dropFirst(min(indent, $0.prefix(while: \.isWhitespace).count))
    }.joined(separator: "\n")
  }
}
