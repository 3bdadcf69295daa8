import ExplorerCore

/// Reads I-Regexp (RFC 9485), the regular expressions of `match` and `search`.
struct PatternParser {
  indirect enum Expression {
    case scalar(ScalarSet)
    case start, end
    case sequence([Expression])
    case choice([Expression])
    case repeated(Expression, least: Int, most: Int?)
  }

  /// The parser and the compiler both recurse.
  private static let depthLimit: Int = 32

  private let text: String
  /// Otherwise `\d`, `\w`, `\s` and an escape of any punctuation are taken too.
  private let isStrict: Bool
  private var cursor: TextCursor

  static func parse(_ text: String, isStrict: Bool) throws(RequestError) -> Expression {
    var parser = PatternParser(text: text, isStrict: isStrict, cursor: TextCursor(text))
    let expression = try parser.choice(depth: 0)
    guard parser.cursor.isAtEnd else { throw parser.refusal("a ) that closes nothing") }
    return expression
  }

  private func refusal(_ cause: String) -> RequestError {
    RequestError(
      "the pattern \(text.abridged(to: 40).quoted) has \(cause)",
      hint: "a pattern may have . [] () | * + ? {n,m} ^ $ \\d \\w \\s and \\p{L}; `find --regex` takes more")
  }

  private mutating func choice(depth: Int) throws(RequestError) -> Expression {
    guard depth < Self.depthLimit else { throw refusal("groups nested more than \(Self.depthLimit) deep") }
    var branches: [Expression] = []
    repeat {
      var pieces: [Expression] = []
      while !cursor.isAtEnd, !cursor.has("|"), !cursor.has(")") { pieces.append(try quantified(atom(depth: depth))) }
      branches.append(.sequence(pieces))
    } while cursor.take("|")
    return .choice(branches)
  }

  private mutating func atom(depth: Int) throws(RequestError) -> Expression {
    switch cursor.take() {
    case "(":
      let inner = try choice(depth: depth + 1)
      guard cursor.take(")") else { throw refusal("a ( that is never closed") }
      return inner
    case "[": return .scalar(try bracketedSet())
    case ".": return .scalar(ScalarSet(members: [.range("\n"..."\n"), .range("\r"..."\r")], isInverted: true))
    case "^": return .start
    case "$": return .end
    case "\\": return .scalar(ScalarSet(members: [try escape()]))
    case let scalar? where !"*+?{}]".unicodeScalars.contains(scalar):
      return .scalar(ScalarSet(members: [.range(scalar...scalar)]))
    case let scalar: throw refusal("a stray \(scalar.map(String.init) ?? "end")")
    }
  }

  private mutating func quantified(_ atom: Expression) throws(RequestError) -> Expression {
    if cursor.take("*") { return .repeated(atom, least: 0, most: nil) }
    if cursor.take("+") { return .repeated(atom, least: 1, most: nil) }
    if cursor.take("?") { return .repeated(atom, least: 0, most: 1) }
    guard cursor.take("{") else { return atom }
    let least = Int(cursor.take(while: QueryParser.isDigit))
    let most = cursor.take(",") ? Int(cursor.take(while: QueryParser.isDigit)) : least
    guard let least, cursor.take("}"), least <= most ?? least else { throw refusal("a count that cannot be read") }
    return .repeated(atom, least: least, most: most)
  }

  private mutating func bracketedSet() throws(RequestError) -> ScalarSet {
    var set = ScalarSet(members: [], isInverted: cursor.take("^"))
    repeat {
      let first = try member()
      guard !cursor.has("-]"), let low = first.onlyScalar, cursor.take("-") else {
        set.members.append(first)
        continue
      }
      guard let high = try member().onlyScalar, low <= high else { throw refusal("a range that is out of order") }
      set.members.append(.range(low...high))
    } while !cursor.take("]")
    return set
  }

  private mutating func member() throws(RequestError) -> ScalarSet.Member {
    guard let scalar = cursor.take() else { throw refusal("a [ that is never closed") }
    guard scalar != "[", scalar != "]" else { throw refusal("a \(scalar) that needs a backslash") }
    return scalar == "\\" ? try escape() : .range(scalar...scalar)
  }

  private mutating func escape() throws(RequestError) -> ScalarSet.Member {
    let controls: [Unicode.Scalar: Unicode.Scalar] = ["n": "\n", "r": "\r", "t": "\t"]
    guard let letter = cursor.take() else { throw refusal("a backslash at its end") }
    if let control = controls[letter] { return .range(control...control) }
    if letter == "p" || letter == "P", cursor.take("{") {
      let name = cursor.take { $0 != "}" }
      guard cursor.take("}"), let set = ScalarSet(category: name, isInverted: letter == "P") else {
        throw refusal("no Unicode category in \\\(letter){\(name.abridged(to: 20))}")
      }
      return .set(set)
    }
    if !isStrict, let set = ScalarSet(shorthand: letter) { return .set(set) }
    let isPunctuation = !letter.properties.isAlphabetic && !QueryParser.isDigit(letter)
    guard isStrict ? "()*+-.?[\\]^{|}".unicodeScalars.contains(letter) : isPunctuation else {
      throw refusal("the unknown escape \\\(letter)")
    }
    return .range(letter...letter)
  }
}
