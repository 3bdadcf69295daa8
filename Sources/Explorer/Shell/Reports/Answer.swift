/// What a command gives as its result.
struct Answer {
  /// What `copy` and `expect value` take, when that is more than what is shown.
  enum Whole {
    case text(String)
    /// A decoded value, with its JSON if writing that cost little.
    case decodedValue(json: String?)
  }

  /// For people, and for programs.
  var blocks: [Block] = []
  var value: JSONValue?
  /// The Swift that a container command stands for.
  var echo: String?
  var whole: Whole?

  var canBeCopied: Bool { whole != nil || !blocks.isEmpty || echo != nil }
}
