import ExplorerCore

/// A declaration, or a top-level statement, and where its parts are among the file's tokens.
package struct Declaration {
  package struct Piece {
    package let text: String
    package let tokens: Range<Int>
  }

  /// One name of a `var` or `let`, or one case of an enum.
  struct Binding {
    var name: String
    var line: Int
    var tokens: Range<Int>
    var type: Range<Int>?
    var value: Range<Int>?
    /// The `{` of its accessors or its observers.
    var block: Int?
    var isStored: Bool = true
  }

  package struct Parameter {
    /// `_` for none.
    var label: String
    package var name: String
    package var type: Range<Int>
    var defaultValue: Range<Int>?
    var isVariadic: Bool
    /// False if its type is plainly no function's.
    var mayBeClosure: Bool
    /// False only if its type is a standard one, or a collection.
    var mayBeAliasOfClosure: Bool = true

    package init(
      label: String, name: String, type: Range<Int>, defaultValue: Range<Int>? = nil, isVariadic: Bool,
      mayBeClosure: Bool
    ) {
      self.label = label
      self.name = name
      self.type = type
      self.defaultValue = defaultValue
      self.isVariadic = isVariadic
      self.mayBeClosure = mayBeClosure
    }
  }

  /// Empty for a statement.
  package var keyword: String = ""
  var keywordToken: Int
  package var name: String = ""
  package var line: Int
  package var tokens: Range<Int>
  var attributes: [Piece] = []
  package var modifiers: [Piece] = []
  package /// A function's have no constraints here.
    var genericParameters: [(name: String, constraints: [String])] = []
  /// What a type inherits from, or what a typealias stands for.
  var inherited: [Piece] = []
  /// From the colon to the last inherited type.
  var inheritanceClause: Range<Int>?
  package var parameters: [Parameter] = []
  /// Whether a function can throw any error.
  var isThrowing: Bool = false
  /// The `{` of a type's members or a function's statements.
  package var body: Int?
  var bindings: [Binding] = []
  package var members: [Declaration] = []
  /// Whether this is an `init(from:)` that takes a `Decoder`.
  var isDecodingInitializer: Bool = false

  package static let typeKeywords: Set<String> = ["struct", "class", "enum", "actor"]

  var isType: Bool { Self.typeKeywords.contains(keyword) }
  var namesType: Bool { isType || keyword == "typealias" || keyword == "protocol" }
  var isVariable: Bool { keyword == "var" || keyword == "let" }
  var isFunction: Bool { keyword == "func" || keyword == "init" || keyword == "subscript" }
  var isEncodingFunction: Bool { keyword == "func" && name == "encode" && parameters.map(\.label) == ["to"] }
  var isPrivate: Bool { has("private") || has("fileprivate") }
  var isStatic: Bool { has("static") || has("class") }
  var isKeyEnum: Bool { inherited.contains { $0.text.hasSuffix("CodingKey") } }
  /// Every name that it declares.
  package var names: [String] { bindings.isEmpty ? [name] : bindings.map(\.name) }
  /// The tokens before the body.
  var header: Range<Int> { tokens.lowerBound..<(body ?? tokens.upperBound) }

  package func has(_ modifier: String) -> Bool { modifiers.contains { $0.text == modifier } }

  var storedProperties: [Binding] { isVariable && !isStatic && !has("lazy") ? bindings.filter(\.isStored) : [] }

  func qualifiedName(in owner: String?) -> String { owner.map { "\($0).\(name)" } ?? name }
}

extension Declaration.Piece {
  /// The type without attributes or generic arguments: `Page` for `@unchecked Swift.Page<Item>`, and `Array` for
  /// `[Item]`.
  var typeName: String {
    if text.hasSuffix("?") { return "Optional" }
    if text.hasPrefix("[") { return text.contains(":") ? "Dictionary" : "Array" }
    guard text.utf8.contains(where: { $0 == .space || $0 == .dot || $0 == UInt8(ascii: "<") }) else { return text }
    let name = text.prefix { $0 != "<" }.split(whereSeparator: \.isWhitespace).last ?? ""
    return String(name.trimmingPrefix("Swift."))
  }
}
