import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// One Swift statement, split into what it assigns to and its value.
struct SwiftLine {
  enum Target: Equatable {
    case none
    case variable(String)
    case property(String, of: String)
  }

  let tokens: TokenList
  let code: String
  private(set) var target: Target = .none
  private(set) var isDeclaration: Bool = false
  private(set) var isTried: Bool = false
  /// Without any `try`. Empty for a declaration that has no value.
  private(set) var value: Range<Int>

  /// The statements of a text, which semicolons may separate.
  static func lines(in text: String) -> [SwiftLine] {
    let tokens = TokenList(text)
    return tokens.split(tokens.indices, at: ";").map { SwiftLine(tokens, $0) }
  }

  private init(_ tokens: TokenList, _ range: Range<Int>) {
    self.tokens = tokens
    code = tokens.source(range)
    value = range
    let start = range.lowerBound
    let sign = tokens.first(of: "=", in: range)
    let isAssignment = sign < range.upperBound && tokens.text(sign + 1) != "=" && sign > start
    isDeclaration = ["let", "var"].contains(tokens.text(start))
    if isDeclaration {
      target = .variable(tokens.text(start + 1).withoutBackticks)
    } else if isAssignment, tokens.text(start + 1) == "." {
      target = .property(tokens.source(start + 2..<max(sign, start + 2)), of: tokens.text(start))
    } else if isAssignment, tokens.text(start) != "_" {
      target = .variable(tokens.text(start).withoutBackticks)
    }
    if isDeclaration || isAssignment { value = min(sign + 1, range.upperBound)..<range.upperBound }
    guard !value.isEmpty, tokens.text(value.lowerBound) == "try" else { return }
    isTried = tokens.text(value.lowerBound + 1) == "?"
    value = value.dropFirst(isTried || tokens.text(value.lowerBound + 1) == "!" ? 2 : 1)
  }

  var valueCode: String { value.isEmpty ? "" : tokens.source(value) }

  var name: String? {
    if case .variable(let name) = target { name } else { nil }
  }
}

extension String {
  /// Whether it is Swift in which a `#` starts a raw string, and no comment.
  var hasSwiftHash: Bool { (contains("#\"") || contains("\n")) && looksLikeSwift }

  /// Whether a line that is no command is meant as Swift. It then runs on until its brackets close.
  package var looksLikeSwift: Bool {
    let head = prefix(200)
    guard Command.named(String(head.prefix { !$0.isWhitespace })) == nil else { return false }
    let keyword = #/(let|var|try|if|for|while|guard|do|switch|case|return|init|throw|await)[ !?({]/#
    let use = #/[\p{L}_][\w`]*(?:[?!]?\.[\w`]+|\[[^\]]*\])*[?!]?(?:\(| += |$)/#
    if head.prefixMatch(of: keyword) != nil { return true }
    guard let start = head.prefixMatch(of: use)?.0, start.contains(where: ".([=".contains) else { return false }
    // A closure that is assigned may well name a `DecodingError`.
    return start.hasSuffix("= ") || PastedError(self) == nil
  }
}
