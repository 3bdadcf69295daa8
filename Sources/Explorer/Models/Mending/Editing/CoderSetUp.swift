import ExplorerCore
import ExplorerSyntax

/// The code in which an app makes and configures a coder.
struct CoderSetUp {
  let file: SwiftFile
  private let code: Snippet
  let kind: CoderKind
  var line: Int { code.line }

  /// Nil if the recipe is not the project's own.
  init?(of recipe: CoderRecipe, _ kind: CoderKind, in project: Project) throws {
    guard let location = try CoderLocator(of: kind, in: project).location(of: recipe) else { return nil }
    try self.init(at: location, of: recipe, kind, in: project)
  }

  init?(at location: SourceLocation, of recipe: CoderRecipe, _ kind: CoderKind, in project: Project) throws {
    guard let file = try project.sources.file(named: location.file)?.parsed(),
      let first = file.tokens.first(where: { $0.line == location.line })
    else { return nil }
    // A place is only a line, and so does not tell two coders on it apart.
    guard file.tokens.calls.count(where: { $0.tokens.line == location.line && $0.tokens.isPlain(kind) }) < 2 else {
      return nil
    }
    let around = file.declarations(around: first).map(\.declaration)
    let isAtTopLevel = recipe.isCopy && around.only?.line == location.line
    self.file = file
    self.kind = kind
    code = (isAtTopLevel ? file.tokens : around.last?.tokens ?? file.tokens).from(first)
  }

  /// The property or the global that it is the value of.
  var member: Declaration? {
    file.declarations(around: code.start).last.flatMap { $0.declaration.isVariable ? $0.declaration : nil }
  }

  /// The plain coder of its first line, if no variable is given that.
  var callThatIsUsedAtOnce: Snippet? {
    code.calls.first { $0.tokens.line == line && $0.tokens.isPlain(kind) && $0.tokens.receivingAssignment == nil }?
      .tokens
  }

  /// The code may go on to configure another coder, under another name or under the same.
  private func assignment(of property: String) -> Assignment? {
    guard callThatIsUsedAtOnce == nil else { return nil }
    let all = code.assignments
    let declared = all.first.flatMap { $0.tokens.start == code.start && $0.value.start.block == nil ? $0 : nil }
    guard let own = declared ?? code.calls.first(where: makesCoder)?.tokens.receivingAssignment else {
      return all.last { $0.name?.text == property }
    }
    let name = own.target.end.name
    let later = all.filter { $0.sign.start > own.sign.start }.prefix { $0.name?.name != name }
    return later.last { $0.target.dottedName?.suffix(2) == [name, property] }
  }

  /// The Swift that a property of the coder is given now.
  /// A case is given as `.iso8601`, with or without its type in the source.
  func value(of property: String) -> String? {
    guard let value = assignment(of: property)?.value else { return nil }
    guard let member = value.staticMember, member.owner?.hasSuffix("Strategy") == true else { return value.text }
    return "." + member.name
  }

  /// `code` configures a coder by the name `decoder` or `encoder`.
  func splice(assigning property: String, code: String, style: SourceStyle) throws(Objection) -> (Splice, line: Int) {
    try splice(assigning: property, by: withFreeNames(code), style: style)
  }

  /// A new constant would hide whatever has its name from the code after it.
  private func withFreeNames(_ text: String) -> String {
    let new = Snippet(text)
    let taken = Set((file.declarations(around: code.start).last?.declaration.tokens ?? file.tokens).allWords)
    let clashing = new.items.filter { $0.keyword == .let }.flatMap(\.declaredNames).filter(taken.contains)
    let splices = clashing.flatMap { name in
      let free = (2...).lazy.map { name + String($0) }.first { !taken.contains($0) } ?? name
      return new.tokens(named: name).map { Splice($0.bytes, free) }
    }
    return SplicedText(Array(text.utf8), splices).text
  }

  private func splice(assigning property: String, by new: String, style: SourceStyle) throws(Objection) -> (
    Splice, line: Int
  ) {
    let own = kind.noun + "."
    let renamed = { (text: String, receiver: String) in
      text.lines.map { $0.hasPrefix(own) ? receiver + $0.dropFirst(own.count) : $0 }
    }
    let laidOut = { (text: String, receiver: String, token: Token) in
      style.laidOut(renamed(text, receiver).code, margin: self.file.margin(at: token))
    }
    if let old = assignment(of: property), case let target = old.target {
      let receiver = target.upTo(target.end).text
      let spread =
        new.lines.count == 1 ? nil : spreading(at: target.start, style: style) { _ in renamed(new, receiver) }
      return (spread ?? Splice(target.through(old.value.end).bytes, laidOut(new, receiver, target.start)), target.line)
    }
    guard let made = code.calls.first(where: makesCoder)?.tokens else {
      throw Objection(untried: "we cannot tell where its \(kind.noun) is made")
    }
    let adding = { (last: Snippet, receiver: String) in
      spreading(at: last.start, style: style) { [$0.text] + renamed(new, receiver) }
        ?? Splice(at: file.endOfStatement(last), laidOut("\n" + new, receiver, made.start))
    }
    guard let assignment = made.receivingAssignment else {
      return (adding(made, "self."), made.line)
    }
    guard made.end == code.end else {
      let name = assignment.target.end.text
      let setUp = code.after(made.end).items.prefix { $0.assignment?.target.dottedName?.dropLast() == [name] }
      return (adding(setUp.last ?? made, name + "."), made.line)
    }
    // A stored property has no statements until it is given a closure.
    let closure =
      ["= {"] + (["let \(kind.noun) = \(kind.plainExpression)"] + new.lines + ["return \(kind.noun)"]).indented + [
        "}()"
      ]
    let text = (assignment.annotation == nil ? ": \(kind.className) " : " ") + laidOut(closure.code, own, made.start)
    let declared = assignment.annotation?.tokens ?? assignment.target
    return (Splice(declared.bytes.upperBound..<made.bytes.upperBound, text), made.line)
  }

  /// Puts lines in the place of a statement, and spreads out its block to make room. Nil unless that is on one line, and
  /// has nothing but its statements.
  private func spreading(at token: Token, style: SourceStyle, to lines: (Snippet) -> [String]) -> Splice? {
    guard let block = file.tokens.blocks.last(where: { $0.content.contains(token) }), block.tokens.lineCount == 1,
      block.code == block.content, !block.tokens.text.contains("/*")
    else { return nil }
    let statements = block.statements.flatMap { $0.contains(token) ? lines($0) : [$0.text] }
    let text = style.laidOut((["{"] + statements.indented + ["}"]).code, margin: file.margin(at: token))
    return Splice(block.tokens.bytes, text)
  }

  private func makesCoder(_ call: FunctionCall) -> Bool {
    guard call.nameToken.keyword != .initializer || call.tokens.isPlain(kind) else {
      return [.super, .selfValue].contains(call.receiver?.keyword)
    }
    return (call.callee.text == kind.className || call.tokens.isPlain(kind)) && call.tokens.receivingAssignment != nil
  }
}
