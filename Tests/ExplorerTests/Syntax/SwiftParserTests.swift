import ExplorerSyntax
import Foundation
import Testing

@testable import ExplorerModels

/// Compares our reading of real code with that of the parser which comes with the compiler.
@Suite struct SwiftParserTests {
  /// The folder of the toolchain's SwiftParser, if it has one.
  private static let libraries: String? = {
    let answer = try? Scratch().sh("swiftc -print-target-info")
    let resources = answer?.out.firstMatch(of: #/"runtimeResourcePath": "(.*)"/#)?.1
    return resources.map { $0 + "/host" }.flatMap { Files.exists($0 + "/SwiftParser.swiftmodule") ? $0 : nil }
  }()

  /// Prints a line for each part of each file, as `FILE KIND START END`, and for a string its bytes too.
  private static let judge = #"""
    import Foundation
    import SwiftParser
    import SwiftSyntax

    func visit(_ node: Syntax, in file: Int, isCode: Bool) {
      func say(_ kind: String, _ node: some SyntaxProtocol, _ more: String = "") {
        print(file, kind, node.positionAfterSkippingLeadingTrivia.utf8Offset, node.endPositionBeforeTrailingTrivia.utf8Offset, more)
      }
      // Only an ordinary literal gives its value, and one in an attribute is of another kind.
      let plain = node.is(SimpleStringLiteralExprSyntax.self) ? Parser.parse(source: node.trimmedDescription).statements.first : nil
      if let string = node.as(StringLiteralExprSyntax.self) ?? plain?.item.as(StringLiteralExprSyntax.self) {
        return say("string", node, string.representedLiteralValue.map { "\(Array($0.utf8))" } ?? "")
      }
      if let clause = node.as(IfConfigClauseSyntax.self) {
        return clause.elements.map { visit(Syntax($0), in: file, isCode: isCode) } ?? ()
      }
      if node.is(DeclSyntax.self), !isCode, ![.ifConfigDecl, .macroExpansionDecl].contains(node.kind) { say("declaration", node) }
      if let item = node.as(CodeBlockItemSyntax.self)?.item, isCode, item.kind != .ifConfigDecl { say("statement", item) }
      if let call = node.as(FunctionCallExprSyntax.self),
        [.declReferenceExpr, .memberAccessExpr, .genericSpecializationExpr].contains(call.calledExpression.kind)
      {
        say("call", call)
      }
      let isGetter = node.as(AccessorBlockSyntax.self)?.accessors.is(CodeBlockItemListSyntax.self) == true
      if let braced = node.asProtocol(BracedSyntax.self), isGetter || [.codeBlock, .closureExpr, .switchExpr].contains(node.kind) {
        say("block", braced.leftBrace)
      }
      let holdsCode = [.codeBlock, .closureExpr, .switchExpr, .accessorBlock].contains(node.kind)
      for child in node.children(viewMode: .sourceAccurate) { visit(child, in: file, isCode: isCode || holdsCode) }
    }

    for (file, path) in try String(contentsOfFile: "files", encoding: .utf8).split(separator: "\n").enumerated() {
      let tree = Parser.parse(source: try String(contentsOfFile: String(path), encoding: .utf8))
      if !tree.hasError { visit(Syntax(tree), in: file, isCode: false) }
    }
    """#

  /// `SYNTAX_CORPUS` names another folder to compare. There, an `#if` among the members of one expression will show.
  private var paths: [String] {
    let own = [
      "Sources/Explorer/Syntax", "Sources/Explorer/Models", "Sources/ExplorerCore/Decoding", "Tests/Cases",
      "Tests/ModelHabits", "Tests/Projects",
    ]
    let folders =
      ProcessInfo.processInfo.environment["SYNTAX_CORPUS"].map { [$0] } ?? own.map { "\(projectFolder)/\($0)" }
    return folders.flatMap { folder in
      (FileManager.default.subpaths(atPath: folder) ?? []).filter { $0.hasSuffix(".swift") }.map { "\(folder)/\($0)" }
    }.filter(Files.isOrdinary)
  }

  @Test(.enabled(if: libraries != nil)) func weFindThePartsThatSwiftParserFinds() throws {
    let paths = paths
    let libraries = try #require(Self.libraries)
    let scratch = try Scratch(["main.swift": Self.judge, "files": paths.joined(separator: "\n")])
    let run = try scratch.sh(
      "swiftc main.swift -o judge -I '\(libraries)' -L '\(libraries)' -Xlinker -rpath -Xlinker '\(libraries)' && ./judge"
    )
    try #require(run.code == 0, "\(run.err)")
    let rows = run.out.utf8.split(separator: UInt8(ascii: "\n")).map { Substring($0) }
    let byFile = Dictionary(grouping: rows) { $0.prefix { $0 != " " } }
    #expect(byFile.count > paths.count * 9 / 10)
    for (number, rows) in byFile {
      let path = paths[try #require(Int(number))]
      let file = SwiftFile(name: path, text: try contents(of: path))
      let theirs = Set(rows.map { String($0.dropFirst(number.count + 1)) })
      let ours = parts(of: file, withBlocks: theirs)
      let differences = ours.symmetricDifference(theirs).sorted().prefix(5).map { row in
        let fields = row.split(separator: " ")
        let code = file.text((Int(fields[1]) ?? 0)..<(Int(fields[2]) ?? 0))
        return "\(ours.contains(row) ? "extra" : "missed") \(fields[0]): \(code.prefix(120).debugDescription)"
      }
      #expect(differences == [], "\(path)")
    }
  }

  /// We do not say which braces hold statements, so the judge is asked that.
  private func parts(of file: SwiftFile, withBlocks judged: Set<String>) -> Set<String> {
    let row = { (kind: String, code: Snippet) in "\(kind) \(code.bytes.lowerBound) \(code.bytes.upperBound) " }
    let blocks = file.tokens.blocks.filter { judged.contains(row("block", $0.brace.snippet)) }
    var rows = blocks.map { row("block", $0.brace.snippet) }
    rows += blocks.flatMap(\.statements).map { row("statement", $0) }
    rows += file.everyDeclaration.filter { $1.keyword != nil }.map { row("declaration", $1.tokens) }
    rows += file.tokens.calls.map { row("call", $0.tokens) }
    rows += file.tokens.literals.map { row("string", $0.token.snippet) + ($0.text.map { "\(Array($0.utf8))" } ?? "") }
    return Set(rows)
  }
}
