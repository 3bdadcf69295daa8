import ExplorerCore
import ExplorerSyntax

/// One way in which a decoder differs from the plain one.
enum DecoderEffect {
  case snakeCaseKeys, dates, data, userInfo, json5

  private static let byProperty: [String: DecoderEffect] = [
    "dateDecodingStrategy": .dates, "dataDecodingStrategy": .data, "userInfo": .userInfo, "allowsJSON5": .json5,
  ]

  /// All that some code does to the decoder that it gives. Nil unless its first block makes a plain one, sets its
  /// properties and returns it, since only running any other code shows what it does.
  static func all(in code: Snippet) -> Set<DecoderEffect>? {
    guard let statements = code.blocks.first?.statements, let name = statements.last?.returnedValue?.dottedName?.only
    else { return nil }
    let bearing = statements.dropLast().filter { $0.mentions(name) || $0.has(.return) }
    guard bearing.first?.assignment?.value.isPlain(.jsonDecoder) == true else { return nil }
    let effects = bearing.dropFirst().map { effect(of: $0, on: name) }
    return effects.contains(nil) ? nil : Set(effects.compactMap { $0 })
  }

  private static func effect(of statement: Snippet, on name: String) -> DecoderEffect? {
    let target = statement.start.dottedName
    guard target.count == 2, target[0] == name else { return nil }
    let isSnakeCase = statement.words == [name, "keyDecodingStrategy", "convertFromSnakeCase"]
    return isSnakeCase ? .snakeCaseKeys : byProperty[target[1]]
  }
}
