import ExplorerCore
import ExplorerSyntax

/// The pieces of a file that a hint may rewrite.
extension SwiftFile {
  func location(of token: Token) -> SourceLocation { SourceLocation(file: name, line: token.line) }

  func part(_ code: Snippet) -> SourcePart {
    SourcePart(
      text: code.text, location: location(of: code.start), offset: code.bytes.lowerBound,
      indent: margin(at: code.start).count)
  }

  func span(_ inner: Snippet, in outer: Snippet) -> SourceSpan {
    let part = part(outer)
    return SourceSpan(part: part, range: inner.bytes.lowerBound - part.offset..<inner.bytes.upperBound - part.offset)
  }

  func closingBrace(of declaration: Declaration) -> SourcePart? { declaration.body.map { part($0.tokens.end.snippet) } }

  func placeForRawType(in declaration: Declaration) -> SourceSpan? {
    guard declaration.keyword == .enum, let first = declaration.inherited.first, let body = declaration.body,
      !SwiftType(first).isRawType
    else { return nil }
    return span(first.tokens.upTo(first.tokens.start), in: declaration.tokens.through(body.brace))
  }

  /// The formatters that some code gives a literal pattern.
  func formatters(in code: Snippet) -> [FormatterFacts] {
    let assignments = code.mentions("dateFormat") ? code.assignments : []
    let names = assignments.map(\.name?.text)
    return assignments.compactMap { assignment in
      guard let name = assignment.name, name.text == "dateFormat", assignment.declarator == nil,
        assignment.target == name.qualified,
        case let literal = assignment.value.start, let pattern = literal.literal?.text
      else { return nil }
      // A function that is handed the formatter may give it the rest.
      let isHandedOn = code.valueUses(of: name.receiver?.text ?? "self").contains { $0.snippet.isGivenToFunction }
      return FormatterFacts(
        pattern: pattern, literal: span(literal.snippet, in: assignment.target.through(literal)),
        receiver: assignment.target.upTo(name).text, setsLocale: isHandedOn || names.contains("locale"),
        setsTimeZone: isHandedOn || names.contains("timeZone"))
    }
  }
}

extension Snippet {
  /// As an argument of anything but the strategy `.formatted`.
  fileprivate var isGivenToFunction: Bool { asArgument.map { $0.call.name != "formatted" } == true }
}
