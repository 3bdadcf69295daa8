/// A declaration, or a top-level statement, and where its parts are in the file's UTF-8.
struct Declaration {
  struct Piece {
    let text: String
    let range: Range<Int>
  }

  /// One name of a `var` or `let`, or one case of an enum.
  struct Binding {
    var name: String
    var line: Int
    var type: String?
    var value: String?
    var isStored: Bool = true
    /// The block with `willSet` and `didSet`.
    var observers: Range<Int>?
  }

  /// Empty for a statement.
  var keyword: String = ""
  var name: String = ""
  var range: Range<Int>
  var line: Int
  var attributes: [Piece] = []
  var modifiers: [Piece] = []
  var genericParameters: [(name: String, constraints: [String])] = []
  var inherited: [Piece] = []
  /// From the colon to the last inherited type.
  var inheritanceClause: Range<Int>?
  /// A function's name, labels and parameter types, without spaces.
  var signature: String = ""
  var bindings: [Binding] = []
  var members: [Declaration] = []
  /// The indexes of its tokens.
  var tokens: Range<Int>

  static let typeKeywords: Set<String> = ["struct", "class", "enum", "actor"]

  var isType: Bool { Self.typeKeywords.contains(keyword) }
  var namesType: Bool { isType || keyword == "typealias" || keyword == "protocol" }
  var isDecodingInitializer: Bool {
    keyword == "init" && signature.hasPrefix("init(from") && signature.contains("Decoder")
  }

  func has(_ modifier: String) -> Bool { modifiers.contains { $0.text == modifier } }

  var storedProperties: [Binding] {
    (keyword == "var" || keyword == "let") && !has("static") && !has("class") && !has("lazy")
      ? bindings.filter(\.isStored) : []
  }
}

/// A Swift file and its declarations.
struct SwiftFile {
  let name: String
  let bytes: [UInt8]
  let tokens: [SwiftLexer.Token]
  let declarations: [Declaration]

  init(name: String, text: String) {
    self.name = name
    bytes = Array(text.utf8)
    tokens = SwiftLexer(text).tokens
    declarations = DeclarationParser(tokens: tokens, bytes: bytes).block(0..<tokens.count, depth: 0)
  }

  var text: String { text(0..<bytes.count) }

  func text(_ range: Range<Int>) -> String { String(decoding: bytes[range], as: UTF8.self) }

  func words(in declaration: Declaration) -> Set<String> {
    Set(tokens[declaration.tokens].lazy.filter { $0.kind == .word }.map(\.text.withoutBackticks))
  }

  /// Every declaration, members included, with the qualified name of the type that it is in.
  var everyDeclaration: [(owner: String?, declaration: Declaration)] {
    func flatten(_ declarations: [Declaration], in owner: String?) -> [(String?, Declaration)] {
      declarations.flatMap { [(owner, $0)] + flatten($0.members, in: $0.qualifiedName(in: owner)) }
    }
    return flatten(declarations, in: nil)
  }
}

extension Declaration {
  func qualifiedName(in owner: String?) -> String { owner.map { "\($0).\(name)" } ?? name }
}

extension String {
  var withoutBackticks: String { hasPrefix("`") ? filter { $0 != "`" } : self }
}
