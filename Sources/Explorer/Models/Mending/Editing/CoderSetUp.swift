import ExplorerCore
import ExplorerSyntax

/// The code in which an app makes and configures a decoder.
struct CoderSetUp {
  let file: SwiftFile
  private let code: Snippet
  var line: Int { code.line }

  /// Nil if the recipe is not the project's own.
  init?(of recipe: CoderRecipe, in project: Project) throws {
    guard let location = try CoderLocator(in: project).location(of: recipe),
      let file = try project.sources.file(named: location.file)?.parsed(),
      let first = file.tokens.first(where: { $0.line == location.line })
    else { return nil }
    let around = file.declarations(around: first).map(\.declaration)
    let isAtTopLevel = recipe.isCopy && around.only?.line == location.line
    self.file = file
    code = (isAtTopLevel ? file.tokens : around.last?.tokens ?? file.tokens).from(first)
  }

  private func assignment(of property: String) -> Assignment? { code.assignments.last { $0.name?.text == property } }

  /// The Swift that a property of the decoder is given now.
  func value(of property: String) -> String? { assignment(of: property)?.value.text }

  /// `code` configures a decoder by the name `decoder`.
  func splice(assigning property: String, code new: String, style: SourceStyle) throws(Objection) -> (Splice, line: Int)
  {
    let laidOut = { (text: String, receiver: String, token: Token) in
      let lines = text.lines.map { $0.hasPrefix("decoder.") ? receiver + $0.dropFirst("decoder.".count) : $0 }
      return style.laidOut(lines.code, margin: self.file.margin(at: token))
    }
    if let old = assignment(of: property), case let target = old.target {
      return (
        Splice(target.through(old.value.end).bytes, laidOut(new, target.upTo(target.end).text, target.start)),
        target.line
      )
    }
    guard let made = code.calls.first(where: Self.makesDecoder)?.tokens else {
      throw Objection(untried: "we cannot tell where its decoder is made")
    }
    guard let assignment = made.receivingAssignment else {
      return (Splice(at: file.endOfStatement(made), laidOut("\n" + new, "self.", made.start)), made.line)
    }
    guard made.end == code.end else {
      let name = assignment.target.end.text
      let setUp = code.after(made.end).items.prefix { $0.assignment?.target.dottedName?.dropLast() == [name] }
      return (
        Splice(at: file.endOfStatement(setUp.last ?? made), laidOut("\n" + new, name + ".", made.start)), made.line
      )
    }
    // A stored property has no statements until it is given a closure.
    let closure = ["= {"] + (["let decoder = JSONDecoder()"] + new.lines + ["return decoder"]).indented + ["}()"]
    let text = (assignment.annotation == nil ? ": JSONDecoder " : " ") + laidOut(closure.code, "decoder.", made.start)
    let declared = assignment.annotation?.tokens ?? assignment.target
    return (Splice(declared.bytes.upperBound..<made.bytes.upperBound, text), made.line)
  }

  private static func makesDecoder(_ call: FunctionCall) -> Bool {
    guard call.nameToken.keyword != .initializer else { return [.super, .selfValue].contains(call.receiver?.keyword) }
    return call.callee.text == "JSONDecoder" && call.tokens.receivingAssignment != nil
  }
}
