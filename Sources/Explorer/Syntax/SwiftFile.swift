/// A Swift file and its declarations.
package final class SwiftFile {
  /// A declaration, with the qualified name of the type that it is in.
  package typealias Member = (owner: String?, declaration: Declaration)

  package let name: String
  package let tokens: Snippet
  package let declarations: [Declaration]

  package convenience init(name: String, text: String) { self.init(name: name, bytes: Array(text.utf8)) }

  package init(name: String, bytes: [UInt8], firstLine: Int = 1) {
    let list = TokenList(bytes, firstLine: firstLine)
    self.name = name
    tokens = list[0..<list.count]
    declarations = DeclarationParser(list).block(tokens.range, depth: 0)
  }

  package var bytes: [UInt8] { tokens.list.bytes }
  package var text: String { text(0..<bytes.count) }
  /// Whether some bracket has no partner, or one of another kind.
  package var isUnbalanced: Bool { tokens.list.isUnbalanced }

  package func text(_ range: Range<Int>) -> String { tokens.list.text(ofBytes: range) }

  package func startOfLine(at offset: Int) -> Int { bytes[..<offset].lastIndex(of: .lineFeed).map { $0 + 1 } ?? 0 }

  package func endOfLine(at offset: Int) -> Int { bytes[offset...].firstIndex(of: .lineFeed) ?? bytes.count }

  /// The offset after a statement, and after any comment at the end of its line.
  package func endOfStatement(_ code: Snippet) -> Int {
    code.end.endsLine ? endOfLine(at: code.bytes.upperBound) : code.bytes.upperBound
  }

  /// The white space that starts the line of a token.
  package func margin(at token: Token) -> String {
    let line = bytes[startOfLine(at: token.bytes.lowerBound)...]
    return String(decoding: line.prefix { $0 == .blank || $0 == UInt8(ascii: "\t") }, as: UTF8.self)
  }

  package private(set) lazy var everyDeclaration: [Member] = Self.flatten(declarations, in: nil)

  /// The types and extensions that have a qualified name.
  package func declarations(named name: String) -> [Declaration] { declarationsByName[name] ?? [] }

  private lazy var declarationsByName: [String: [Declaration]] = everyDeclaration.reduce(into: [:]) { all, member in
    guard member.declaration.namesType || member.declaration.keyword == .extension else { return }
    all[member.declaration.qualifiedName(in: member.owner), default: []].append(member.declaration)
  }

  private static func flatten(_ declarations: [Declaration], in owner: String?) -> [Member] {
    declarations.flatMap { [(owner, $0)] + flatten($0.members, in: $0.qualifiedName(in: owner)) }
  }

  /// Outermost first.
  package func declarations(around token: Token) -> [Member] { everyDeclaration.filter { $1.tokens.contains(token) } }

  /// The innermost declaration that has a part of a line.
  package func declaration(onLine line: Int) -> Member? { everyDeclaration.last { $1.tokens.lines.contains(line) } }

  /// Whether its initializers give optional parameters `= nil`.
  package private(set) lazy var hasNilDefaults: Bool = everyDeclaration.contains { _, member in
    member.keyword == .initializer && member.parameters.contains { $0.defaultValue?.keyword == .nil }
  }

  /// The branches of each `#if`, so that an outer one comes before an inner one.
  package private(set) lazy var conditionalBlocks: [[ConditionalBranch]] = ConditionalBranch.blocks(in: tokens)

  /// For each `#if` around a token, outermost first, its directives up to the one whose branch holds the token.
  package func conditions(around token: Token) -> [[String]] {
    conditionalBlocks.compactMap { branches in
      branches.firstIndex { $0.tokens.contains(token) }.map { branches[...$0].map(\.directive.text) }
    }
  }

  /// One missing brace would hide all that follows it, so a broken file is read again from each line that starts a
  /// declaration at the margin.
  package var readableParts: [SwiftFile] {
    guard isUnbalanced else { return [self] }
    let starts = tokens.filter { token in
      token.leadingTrivia.utf8.last == .lineFeed && token.keyword?.leadsDeclaration == true
    }
    let bounds = [(0, 1)] + starts.map { ($0.bytes.lowerBound, $0.line) }
    return zip(bounds, bounds.dropFirst().map(\.0) + [bytes.count]).map { start, end in
      SwiftFile(name: name, bytes: Array(bytes[start.0..<end]), firstLine: start.1)
    }
  }
}
