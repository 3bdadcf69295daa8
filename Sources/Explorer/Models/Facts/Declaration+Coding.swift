import ExplorerSyntax

/// What a declaration means to `Codable`.
extension Declaration {
  var isKeyEnum: Bool { inherited.contains { $0.tokens.end.text.hasSuffix("CodingKey") } }
  /// An enum's cases, as a document spells them.
  var caseSpellings: [String] {
    members.filter { $0.keyword == .case }.flatMap(\.bindings).map { $0.rawText ?? $0.name }
  }
  var isEncodingFunction: Bool { keyword == .func && name == "encode" && parameters.only?.label == "to" }
  /// Whether it works inside a decode or an encode: it takes a coder or a container, or extends one.
  var handlesContainers: Bool {
    header.words.contains { $0 == "Decoder" || $0 == "Encoder" || $0.contains("codingContainer") }
  }
  var isDecodingInitializer: Bool {
    keyword == .initializer
      && parameters.only.map { $0.label == "from" && $0.type.tokens.end.text == "Decoder" } == true
  }
}
