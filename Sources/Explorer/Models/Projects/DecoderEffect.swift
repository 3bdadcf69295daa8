import ExplorerCore

/// One way in which a decoder differs from the plain one.
enum DecoderEffect {
  case snakeCaseKeys, dates, data, userInfo, json5

  private static let byProperty: [String: DecoderEffect] = [
    "dateDecodingStrategy": .dates, "dataDecodingStrategy": .data, "userInfo": .userInfo, "allowsJSON5": .json5,
  ]

  /// All that some code does to the decoder that it gives. Nil unless its first block makes a plain one, sets its
  /// properties and returns it, since only running any other code shows what it does.
  static func all(in code: Range<Int>, of tokens: TokenList) -> Set<DecoderEffect>? {
    guard let block = code.first(where: { tokens.text($0) == "{" }) else { return nil }
    let statements = Array(tokens.statements(in: block).joined())
    guard let last = statements.last, last.count == 2, tokens.text(last.lowerBound) == "return" else { return nil }
    let name = tokens.text(last.lowerBound + 1)
    let bearing = statements.dropLast().filter { !Set(tokens.words(in: $0)).isDisjoint(with: [name, "return"]) }
    guard let making = bearing.first, tokens.source(making).hasSuffix("= JSONDecoder()") else { return nil }
    let effects = bearing.dropFirst().map { effect(of: $0, on: name, in: tokens) }
    return effects.contains(nil) ? nil : Set(effects.compactMap { $0 })
  }

  private static func effect(of statement: Range<Int>, on name: String, in tokens: TokenList) -> DecoderEffect? {
    let target = tokens.dottedName(at: statement.lowerBound)
    guard target.count == 2, target[0] == name else { return nil }
    let isSnakeCase = tokens.words(in: statement) == [name, "keyDecodingStrategy", "convertFromSnakeCase"]
    return isSnakeCase ? .snakeCaseKeys : byProperty[target[1]]
  }
}
