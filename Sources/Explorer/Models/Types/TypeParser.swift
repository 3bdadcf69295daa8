import ExplorerCore

/// Reads a type expression from the start of a text, and leaves the rest.
package struct TypeParser {
  package var cursor: TextCursor
  private var depth: Int = 0

  package init(_ cursor: TextCursor) {
    self.cursor = cursor
  }

  package static func parse(_ text: String) throws(RequestError) -> TypeExpression {
    var parser = TypeParser(TextCursor(text))
    let type = try parser.type()
    guard parser.cursor.rest.trimmed.isEmpty else { throw parser.expected("the end of the type") }
    return type
  }

  package mutating func type() throws(RequestError) -> TypeExpression {
    let outerDepth = depth
    defer { depth = outerDepth }
    try descend()
    var branches = [try branch()]
    while take("|") { branches.append(try branch()) }
    let tagKey = branches.count > 1 || branches[0].tag != nil ? try tagKey() : nil
    if tagKey == nil, branches.contains(where: { $0.tag != nil }) {
      throw RequestError(
        "tags need the key that holds them", hint: "add `by KEY`, as in `track=Song | person=User by kind`")
    }
    return branches.count > 1 || tagKey != nil ? .named(.union(branches, tagKey: tagKey)) : branches[0].type
  }

  private mutating func descend() throws(RequestError) {
    depth += 1
    guard depth <= 32 else { throw RequestError("the type is nested more than 32 levels deep") }
  }

  private mutating func branch() throws(RequestError) -> TypeTerm.Branch {
    cursor.skipSpace()
    let start = cursor
    var tag: String? = try word()
    if tag?.isEmpty == true || !take("=") {
      tag = nil
      cursor = start
    }
    var type = try primary()
    while cursor.take("?") {
      try descend()
      type = .optional(type)
    }
    if cursor.has(".self") { cursor.take(".self") }
    return TypeTerm.Branch(tag: tag, type: type)
  }

  private mutating func primary() throws(RequestError) -> TypeExpression {
    if take("(") {
      let inner = try type()
      guard take(")") else { throw expected("`)`") }
      return inner
    }
    if take("[") {
      let first = try type()
      let value = take(":") ? try type() : nil
      guard take("]") else { throw expected("`]`") }
      return value.map { .dictionary(key: first, $0) } ?? .array(first)
    }
    cursor.skipSpace()
    var parts: [TypeTerm.Part] = []
    repeat {
      var part = TypeTerm.Part(name: cursor.takeIdentifier())
      guard !part.name.isEmpty else { throw expected("a type") }
      if cursor.take("<") {
        repeat { part.arguments.append(try type()) } while take(",")
        guard take(">") else { throw expected("`>`") }
      }
      parts.append(part)
    } while !cursor.has(".self") && cursor.take(".")
    return Self.desugared(parts)
  }

  private static func desugared(_ written: [TypeTerm.Part]) -> TypeExpression {
    let parts =
      written.count > 1 && ["Swift", "Foundation"].contains(written[0].name) ? Array(written.dropFirst()) : written
    let standard = parts.count == 1 ? TypeExpression(standard: parts[0].name, arguments: parts[0].arguments) : nil
    return standard ?? .named(.path(parts))
  }

  private mutating func tagKey() throws(RequestError) -> String? {
    let start = cursor
    cursor.skipSpace()
    guard cursor.takeIdentifier() == "by" else {
      cursor = start
      return nil
    }
    cursor.skipSpace()
    let key = try word()
    guard !key.isEmpty else { throw expected("the key that holds the tag") }
    return key
  }

  /// A tag or a key: quoted, or running up to a space or the punctuation of types.
  private mutating func word() throws(RequestError) -> String {
    try cursor.takeQuoted() ?? cursor.take { !$0.properties.isWhitespace && !"=|,<>[]()?".unicodeScalars.contains($0) }
  }

  /// Takes punctuation after any space, and leaves the space alone if it is not there.
  private mutating func take(_ mark: String) -> Bool {
    let start = cursor.offset
    cursor.skipSpace()
    if cursor.take(mark) { return true }
    cursor.offset = start
    return false
  }

  package func expected(_ what: String) -> RequestError {
    let rest = cursor.rest.trimmed
    return RequestError(
      "expected \(what) \(rest.isEmpty ? "at the end" : "at `\(rest.abridged(to: 30))`")",
      hint: "types look like Int, [Song], [String: User?], Page<Comment> or `Song | User by type`")
  }
}
