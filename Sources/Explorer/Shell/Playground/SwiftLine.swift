import ExplorerCore
import ExplorerDocuments
import ExplorerSyntax

/// One Swift statement, split into what it assigns to and its value.
struct SwiftLine {
  enum Target: Equatable {
    case none
    case variable(String)
    case property(String, of: String)
  }

  let tokens: Snippet
  private(set) var target: Target = .none
  let isDeclaration: Bool
  let isTried: Bool
  /// Without any `try`. Empty for a declaration that has no value.
  let value: Snippet

  /// The statements of a text, which semicolons may separate.
  static func lines(in text: String) -> [SwiftLine] { Snippet(text).semicolonSeparated.map(SwiftLine.init) }

  private init(_ tokens: Snippet) {
    self.tokens = tokens
    isDeclaration = tokens.keyword == .let || tokens.keyword == .var
    let assignment = tokens.assignment
    if isDeclaration {
      target = .variable(tokens.after(tokens.start).start.name)
    } else if let place = assignment?.target, let property = place.start.dottedParts.dropFirst().first {
      target = .property(place.from(property).text, of: place.start.text)
    } else if let name = assignment?.target.start.name, name != "_" {
      target = .variable(name)
    }
    let written = assignment?.value ?? (isDeclaration ? tokens.after(tokens.end) : tokens)
    isTried = written.tryKind == .optional
    value = written.withoutTry
  }

  var name: String? {
    if case .variable(let name) = target { name } else { nil }
  }
}

extension String {
  /// A line may be a whole document, and its start is enough to tell what it is.
  private static let telltaleLength: Int = 200

  /// Whether it is Swift in which a `#` starts a raw string, and no comment.
  var hasSwiftHash: Bool { (contains("#\"") || contains("\n")) && looksLikeSwift }

  /// Whether a line that is no command is meant as Swift. It then runs on until its brackets close.
  package var looksLikeSwift: Bool {
    let head = prefix(Self.telltaleLength)
    if let command = Command.named(String(head.prefix { !$0.isWhitespace })) {
      return command.yieldsToVariable && head.drop { !$0.isWhitespace }.trimmed.hasPrefix("= ")
    }
    guard let first = Snippet(String(head)).first, first.isWord, first.bytes.lowerBound == 0 else { return false }
    let starts: [Keyword?] = [
      .let, .var, .try, .if, .for, .while, .guard, .do, .switch, .case, .return, .initializer, .throw, .await,
    ]
    if starts.contains(first.keyword), head.dropFirst(first.text.count).first.map(" !?({".contains) == true {
      return true
    }
    guard first.text.first.map({ $0.isLetter || $0 == "_" }) == true else { return false }
    switch first.access {
    // A closure that is assigned may well name a `DecodingError`.
    case .assignment(let assignment):
      return !assignment.isCompound
        && [assignment.sign, assignment.value].allSatisfy { $0.start.leadingTrivia.hasPrefix(" ") }
    case .call: return PastedError(self) == nil
    case .read, .passedInout:
      let reference = first.reference
      return reference.text == head && reference.count > 2 && (reference.mentions(".") || reference.mentions("["))
        && PastedError(self) == nil
    }
  }
}
