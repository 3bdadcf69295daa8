import ExplorerCore
import ExplorerSyntax
import Foundation

/// A Swift file, for the JSON in its string literals.
package struct LiteralFile {
  /// A Swift file, or a place in one: `Tests/OrderTests.swift:12`, perhaps with a column.
  package struct Address {
    package let name: String
    package let path: String
    let line: Int?
    let column: Int?

    fileprivate init(name: String, path: String, line: Int, column: Int) {
      (self.name, self.path, self.line, self.column) = (name, path, line, column)
    }

    /// Nil for anything else, for a file that has such a name, and for JSON that was saved as `.swift`.
    package init?(_ word: String, at whole: String) {
      guard let match = word.wholeMatch(of: #/(.*\.swift)(:([0-9]{1,9})(?::([0-9]{1,9}))?)?/#) else { return nil }
      name = String(match.1)
      path = String(whole.dropLast(match.2?.count ?? 0))
      line = match.3.flatMap { Int($0) }
      column = match.4.flatMap { Int($0) }
      guard line == nil ? Files.isOrdinary(path) && !Self.startsWithBracket(path) : !Files.exists(whole) else {
        return nil
      }
    }

    private static func startsWithBracket(_ path: String) -> Bool {
      let first = try? FileHandle(forReadingAtPath: path)?.read(upToCount: 256)?.first { !$0.isSpace }
      return first == .openBrace || first == .openBracket
    }
  }

  package let name: String
  package let path: String
  /// Those that hold JSON, in order.
  package private(set) var literals: [JSONLiteral] = []
  private let file: SwiftFile
  private let host: SourceText

  package init(at address: Address) throws {
    try self.init(SourceFile(name: address.name, path: address.path, origin: .named))
  }

  init(_ source: SourceFile) throws {
    name = source.name
    path = source.path
    file = try source.parsed()
    host = SourceText(name: name, buffer: try ByteBuffer(Data(file.bytes)))
    for var literal in everyLiteral where literal.looksLikeJSON {
      literal.sharesLine = literals.last?.lines.contains(literal.lines.lowerBound) == true
      literals.append(literal)
    }
  }

  package func reread() throws -> LiteralFile { try LiteralFile(SourceFile(name: name, path: path, origin: .named)) }

  package func address(of literal: JSONLiteral) -> Address {
    Address(name: name, path: path, line: literal.lines.lowerBound, column: literal.column)
  }

  private var everyLiteral: [JSONLiteral] {
    file.tokens.literals.filter { !$0.followsPlus }.map { JSONLiteral(startingWith: $0, in: host) }
  }

  /// All of them, or the one at a line. That may be any of its lines, and it may then hold any value.
  package func literals(at address: Address) throws(RequestError) -> [JSONLiteral] {
    guard let line = address.line else {
      guard literals.isEmpty else { return literals }
      throw RequestError("\(name) is Swift, and has no JSON in a string literal", hint: "`models` loads its types")
    }
    let isThere = { (literal: JSONLiteral) in literal.lines.contains(line) }
    let found = literals.contains(where: isThere) ? literals.filter(isThere) : everyLiteral.filter(isThere)
    if let literal = found.last(where: { $0.column <= address.column ?? 0 }) ?? found.first { return [literal] }
    let nearest = literals.min { abs($0.lines.lowerBound - line) < abs($1.lines.lowerBound - line) }
    throw RequestError(
      "there is no string literal on line \(line) of \(name)",
      hint: nearest.map { "the nearest JSON is at `\($0.name)`" })
  }
}
