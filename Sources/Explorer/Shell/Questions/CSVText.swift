import ExplorerCore
import ExplorerDocuments

/// A table as RFC 4180 has it, but with plain line feeds, and with no text that a spreadsheet would run.
struct CSVText {
  /// Spreadsheets in East Asian locales take the full-width signs too.
  private static let formulaSigns: Set<Unicode.Scalar> = ["=", "+", "-", "@", "＝", "＋", "－", "＠"]

  private(set) var text: String = ""
  /// How many cells were given an apostrophe.
  private(set) var guardedCount: Int = 0
  private var bytes: [UInt8] = []
  private var lineStart: Int = 0

  init(_ table: Table, activity: Activity) throws {
    for title in (table.hasKeyedRows ? ["key"] : []) + table.columns.map(\.title) { add(text: title) }
    endLine()
    for row in table.rows {
      try activity.check()
      if table.hasKeyedRows { add(text: table.document.key(of: row)) }
      for column in table.columns { add(try table.cell(column, in: row)) }
      endLine()
    }
    text = String(decoding: bytes, as: UTF8.self)
  }

  /// Each field has put a comma after itself.
  private mutating func endLine() {
    bytes.removeLast()
    // A reader passes over an empty line, and would lose the row.
    if bytes.count == lineStart { bytes += [.quote, .quote] }
    bytes.append(.newline)
    lineStart = bytes.count
  }

  private mutating func add(_ cell: JSONValue?) {
    guard let cell else { return bytes.append(.comma) }
    guard case .node(let document, let node) = cell else { return add(text: JSONRenderer.text(of: cell)) }
    switch document.kind(of: node) {
    case .null: break
    case .string: return add(text: document.text(at: node))
    case .array, .object: return add(text: document.printed(node))
    case .number where !document.irregularities.isEmpty:
      guard let json = document.number(at: node)?.json else { return add(text: document.tokenText(at: node)) }
      bytes += json.utf8
    case .number, .bool: bytes += document.token(at: node)
    }
    bytes.append(.comma)
  }

  private mutating func add(text given: String) {
    let lead = given.unicodeScalars.first { $0.value > 0x20 && ($0.isASCII || !$0.properties.isWhitespace) }
    let isGuarded =
      lead.map(Self.formulaSigns.contains) == true || given.utf8.first == .tab || given.utf8.first == .carriageReturn
    if isGuarded { guardedCount += 1 }
    var text = given
    text.withUTF8 { own in
      // Where the list separator is a semicolon or a tab, those would start a cell.
      let needsQuotes = own.contains {
        $0 == .quote || $0 == .comma || $0 == UInt8(ascii: ";") || $0 == .tab || $0.isLineBreak
      }
      if needsQuotes { bytes.append(.quote) }
      if isGuarded { bytes.append(.apostrophe) }
      for byte in own {
        if byte == .quote { bytes.append(.quote) }
        bytes.append(byte)
      }
      if needsQuotes { bytes.append(.quote) }
    }
    bytes.append(.comma)
  }
}
