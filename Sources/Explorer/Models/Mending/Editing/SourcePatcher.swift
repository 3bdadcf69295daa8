import ExplorerCore
import ExplorerSyntax

/// Puts edits into the text of one file, laid out as that is.
struct SourcePatcher {
  private static let foundationNames: Set<String> = [
    "Data", "Date", "DateFormatter", "Decimal", "JSONDecoder", "JSONEncoder", "PropertyListDecoder", "URL", "UUID",
  ]
  private static let modulesWithFoundation: Set<String> = [
    "Foundation", "FoundationEssentials", "UIKit", "AppKit", "Cocoa", "SwiftUI", "CoreData", "Vapor", "XCTest",
  ]

  private let file: SwiftFile
  let style: SourceStyle

  init(_ file: SwiftFile, among sources: ModelSources? = nil) {
    self.file = file
    style = SourceStyle(file, among: sources)
  }

  func text(after edits: [SwiftEdit], and others: [Splice] = []) throws(Objection) -> String {
    let edits = edits.uniqued()
    return try text(splicing: importIfNeeded(by: edits.map(\.code)) + edits.flatMap(splices(for:)) + others)
  }

  func text(splicing splices: [Splice]) throws(Objection) -> String {
    let spliced = SplicedText(file.bytes, splices.uniqued())
    guard !spliced.hasCollision else { throw Objection("it collides with another edit") }
    return spliced.text
  }

  /// The copies that are compiled all have Foundation, so the proof would not miss it.
  func importIfNeeded(by code: [String]) -> [Splice] {
    let usesFoundation = { (tokens: Snippet) in tokens.contains { Self.foundationNames.contains($0.text) } }
    let imports = file.declarations.filter { $0.keyword == .import }
    guard SourceID(name: file.name).isFile, code.contains(where: { usesFoundation(Snippet($0)) }),
      !usesFoundation(file.tokens),
      !imports.contains(where: { Self.modulesWithFoundation.contains($0.name) }),
      let head = file.tokens.first?.leadingTrivia
    else { return [] }
    // Comments that touch the first declaration are its own, and those above a blank line are the file's.
    let start = head.range(of: "\n\n", options: .backwards).map { head[..<$0.upperBound].utf8.count } ?? 0
    return [Splice(at: start, "import Foundation\n" + (imports.isEmpty ? "\n" : ""))]
  }

  private func splices(for edit: SwiftEdit) -> [Splice] {
    switch edit.place {
    case .declaration(let part?, _), .statement(let part?), .parameter(let part):
      return edit.splices.map {
        Splice($0.range, style.laidOut($0.text, margin: file.margin(at: token(starting: part))))
      }
    case .member(let brace?, _): return declaration(closedBy: brace).map { addingMember(edit, to: $0) } ?? []
    case .cases(let brace?, _): return declaration(closedBy: brace).map { addingCase(edit, to: $0) } ?? []
    case .outside(let brace?): return [addingExtension(edit.code, ofTypeAt: token(starting: brace))]
    default: return [Splice(at: endOfText(before: file.bytes.count), "\n\n" + style.laidOut(edit.code, margin: ""))]
    }
  }

  private func token(starting part: SourcePart) -> Token { file.tokens.token(atOffset: part.offset) }

  private func declaration(closedBy brace: SourcePart) -> Declaration? {
    let closing = token(starting: brace)
    return file.declarations(around: closing).map(\.declaration).first { $0.body?.tokens.end == closing }
  }

  private func endOfText(before offset: Int) -> Int {
    file.bytes[..<offset].lastIndex { !$0.isSpace && $0 != .newline }.map { $0 + 1 } ?? 0
  }

  private func memberMargin(in type: Declaration) -> String {
    if let first = type.members.first?.tokens.start, first.startsLine { return file.margin(at: first) }
    return file.margin(at: type.keywordToken) + style.unit
  }

  private func lines(of edit: SwiftEdit, in type: Declaration, isSetApart: Bool) -> String {
    let comment = style.isDocumented(type) ? edit.comment.map { "/// \($0)\n" } ?? "" : ""
    return style.laidOut((isSetApart ? "\n\n" : "\n") + comment + edit.code, margin: memberMargin(in: type))
  }

  private func addingMember(_ edit: SwiftEdit, to type: Declaration) -> [Splice] {
    let end = endOfText(before: type.tokens.end.bytes.lowerBound)
    return [Splice(at: end, lines(of: edit, in: type, isSetApart: !type.members.isEmpty))] + unfolding(type)
  }

  private func addingCase(_ edit: SwiftEdit, to type: Declaration) -> [Splice] {
    let cases = type.members.filter { $0.keyword == .case }
    guard let last = cases.last else { return addingMember(edit, to: type) }
    let isSetApart = cases.count > 1 && style.linesAbove(last).contains("")
    return [Splice(at: file.endOfStatement(last.tokens), lines(of: edit, in: type, isSetApart: isSetApart))]
      + unfolding(type)
  }

  /// Gives the members of a type that is written on one line a line of their own.
  private func unfolding(_ type: Declaration) -> [Splice] {
    guard let body = type.body, !body.tokens.end.startsLine else { return [] }
    let inner = body.innerBytes
    let last = Splice(endOfText(before: inner.upperBound)..<inner.upperBound, "\n" + file.margin(at: type.keywordToken))
    guard let first = body.content.first, !first.startsLine else { return [last] }
    return [Splice(inner.lowerBound..<first.bytes.lowerBound, "\n" + memberMargin(in: type)), last]
  }

  /// Right after the type, so that it is under the same `#if`, and with the same availability.
  private func addingExtension(_ code: String, ofTypeAt token: Token) -> Splice {
    let around = file.declarations(around: token).map(\.declaration)
    let availability = around.flatMap(\.attributes).filter { $0.name == "available" }.map(\.tokens.text)
    let margin = file.margin(at: around.first?.keywordToken ?? file.tokens.start)
    let text = style.laidOut("\n\n" + (availability.uniqued() + [code]).code, margin: margin)
    return Splice(at: file.endOfLine(at: (around.first?.tokens ?? file.tokens).bytes.upperBound), text)
  }
}
