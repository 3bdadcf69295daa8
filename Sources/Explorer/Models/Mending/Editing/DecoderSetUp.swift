import ExplorerCore

/// The code in which an app makes and configures a decoder.
struct DecoderSetUp {
  let file: SwiftFile
  let line: Int
  private let code: Range<Int>
  private var tokens: TokenList { file.tokens }

  /// Nil if the expression is not the project's own.
  init?(of expression: String, in project: Project) throws {
    guard let location = try DecoderLocator(in: project).location(of: expression),
      let file = try project.sources.file(named: location.file)?.parsed(),
      let first = file.tokens.firstIndex(where: { $0.line == location.line })
    else { return nil }
    let around = file.everyDeclaration.map(\.declaration).filter { $0.tokens.contains(first) }
    let isAtTopLevel = expression.contains("{") && around.count == 1 && around[0].line == location.line
    self.file = file
    line = location.line
    code = first..<(isAtTopLevel ? file.tokens.count : around.last?.tokens.upperBound ?? file.tokens.count)
  }

  private func assignment(of property: String) -> Int? {
    code.last { tokens.text($0) == property && tokens.text($0 + 1) == "=" && tokens.text($0 + 2) != "=" }
  }

  /// The Swift that a property of the decoder is given now.
  func value(of property: String) -> String? {
    assignment(of: property).map { tokens.source($0 + 2..<tokens.endOfItem(from: $0 + 2, limit: code.upperBound)) }
  }

  /// `code` configures a decoder by the name `decoder`.
  func splice(assigning property: String, code new: String, style: SourceStyle) throws(Objection)
    -> (Splice, line: Int)
  {
    let laidOut = { (text: String, receiver: String, token: Int) in
      let lines = text.lines.map { $0.hasPrefix("decoder.") ? receiver + $0.dropFirst("decoder.".count) : $0 }
      return style.laidOut(lines.code, margin: self.file.margin(at: self.tokens[token].range.lowerBound))
    }
    if let index = assignment(of: property) {
      var start = index
      while tokens.text(start - 1) == "." { start -= 2 }
      let statement = start..<tokens.endOfItem(from: index + 2, limit: code.upperBound)
      return (.init(tokens.span(statement), laidOut(new, tokens.source(start..<index), start)), tokens[start].line)
    }
    let isCreation = { (index: Int) in
      let isDelegation = self.tokens.text(index) == "init" && ["super", "self"].contains(self.tokens.text(index - 2))
      let isMade = self.tokens.text(index) == "JSONDecoder" && self.tokens.text(index - 1) == "="
      return (isDelegation || isMade) && self.tokens.text(index + 1) == "("
    }
    guard let made = code.first(where: isCreation) else {
      throw Objection(untried: "we cannot tell where its decoder is made")
    }
    let end = tokens.after(made + 1)
    guard tokens.text(made) != "init" else {
      return (.init(at: endOfStatement(before: end), laidOut("\n" + new, "self.", made)), tokens[made].line)
    }
    let hasAnnotation = tokens.text(made - 3) == ":"
    let name = tokens.text(made - (hasAnnotation ? 4 : 2))
    guard end == code.upperBound else {
      var next = end
      while next < code.upperBound, tokens.text(next) == name, tokens.text(next + 1) == ".",
        tokens.text(next + 3) == "="
      {
        next = tokens.endOfItem(from: next, limit: code.upperBound)
      }
      return (.init(at: endOfStatement(before: next), laidOut("\n" + new, name + ".", made)), tokens[made].line)
    }
    // A stored property has no statements until it is given a closure.
    let closure = ["= {"] + (["let decoder = JSONDecoder()"] + new.lines + ["return decoder"]).indented + ["}()"]
    let text = (hasAnnotation ? " " : ": JSONDecoder ") + laidOut(closure.code, "decoder.", made)
    return (.init(tokens[made - 2].range.upperBound..<tokens[end - 1].range.upperBound, text), tokens[made].line)
  }

  /// With any comment at the end of its line.
  private func endOfStatement(before next: Int) -> Int {
    let end = tokens[next - 1].range.upperBound
    return next == tokens.count || tokens[next].startsLine ? file.endOfLine(at: end) : end
  }
}
