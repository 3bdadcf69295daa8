import ExplorerCore
import ExplorerModels

/// JSON in the string literals of a Swift file.
extension Shell {
  func load(literalsAt address: LiteralFile.Address) throws -> Report {
    let file = try LiteralFile(at: address)
    let literals = try file.literals(at: address)
    guard literals.count > 1 else { return try open(literals[0], of: file) }
    workspace.replaceDocuments(with: nil, from: file)
    var report = Report(
      value: .fields(["name": .string(file.name), "kind": .string("swift"), "count": .number(literals.count)]))
    report.asides.remarks = [
      "\(file.name): Swift, with \(literals.count.counting("JSON literal")); `responses` lists them"
    ]
    return report
  }

  func open(_ literal: JSONLiteral, of file: LiteralFile) throws -> Report {
    let loaded = try literal.document(activity: activity)
    let opened = OpenDocument(loaded: loaded, named: literal.name, origin: .literal(file.address(of: literal)))
    workspace.replaceDocuments(with: opened, from: file)
    return Report(announcing: loaded, as: literal.name)
  }

  func list(_ file: LiteralFile, limit: Int) -> Report {
    let rows = file.literals.prefix(limit).enumerated().map { index, literal in
      [
        Span(String(index + 1), .heading), Span("line \(literal.lines.lowerBound)", .faint), Span(literal.preview),
        Span(literal.obstacle ?? "", .warning),
      ]
    }
    let items = file.literals.enumerated().map { index, literal in
      JSONValue.fields([
        "number": .number(index + 1), "source": .string(literal.name), "line": .number(literal.lines.lowerBound),
        "bytes": .number(literal.byteCount), "message": literal.obstacle.map(JSONValue.string),
      ])
    }
    return Report([.columns(rows)] + Command.moreRows(file.literals.count - rows.count), value: .array(items))
  }
}

extension LiteralFile {
  var requestToChoose: RequestError {
    RequestError(
      "\(name) has \(literals.count.counting("JSON literal")), and none is open",
      hint: "`responses N` opens the Nth, and `load \(name):LINE` the one at a line",
      details: literals.prefix(10).enumerated().map { "\($0 + 1)  line \($1.lines.lowerBound)  \($1.preview)" })
  }
}
