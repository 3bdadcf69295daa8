import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerSyntax
import Foundation

@testable import ExplorerModels
@testable import ExplorerShell

/// Each parser that this project wrote, fed raw bytes. Nothing is run, opened or compiled.
enum Parsers: String, CaseIterable {
  case json, command, path, type, error, lesson, swift

  func parse(_ data: Data) {
    let text = String(decoding: data, as: UTF8.self)
    switch self {
    case .json: Self.read(data)
    case .command: Self.readEntries(in: text)
    case .path: Self.follow(text)
    case .type: _ = try? TypeParser.parse(text).description
    case .error: _ = PastedError(text)
    case .lesson: _ = try? Lesson(parsing: text, named: "")
    case .swift: _ = TypeFacts.gathered(from: [SwiftFile(name: "", text: text)])
    }
  }

  /// Strings and numbers are only parsed when they are read, so a document that loads is printed too.
  private static func read(_ data: Data) {
    do {
      let document = try LoadedDocument(ByteBuffer(data), name: "", activity: Activity()).document
      let printed = JSONRenderer.text(of: .node(document, document.root))
      precondition(
        document.isSequence || Document(json: printed)?.irregularities.isEmpty == true, "printed JSON must be strict")
      _ = TextRenderer.plainText(
        of: Report(
          Findings(DecodeOutcome(faults: document.irregularities.map { Finding(nil, $0, in: document) }), in: document))
      )
      _ = (document.preview(document.root), document.span(of: document.root))
    } catch {
      _ = Findings(thrown: error).map { TextRenderer.plainText(of: Report($0)) }
    }
  }

  /// A pattern is only compiled when it meets a string, so a query that parses is followed too.
  private static func follow(_ text: String) {
    _ = OpenFilter(in: text)
    guard let document = Document(json: #"[{"a": "ab\u00e9", "b": [1, 2.5e3, null]}, {"a": {"a": true}}, "(", []]"#)
    else { return }
    let evaluator = QueryEvaluator(document: document, activity: Activity())
    for case let query? in [try? PathQuery(parsing: text), try? PathQuery(parsingStrictly: text)] {
      _ = try? evaluator.nodes(matching: query, from: document.root)
      _ = PlaceMatcher(query, in: document).leads(to: JSONPath(steps: [.index(0), .key("a")]))
    }
  }

  private static func readEntries(in text: String) {
    var reader = EntryReader(TextLines(text))
    while let entry = try? reader.next() {
      var cursor = TextCursor(Word.removingComment(from: entry.text))
      if let command = Command.named(cursor.take { !Word.isSeparator($0) }) {
        _ = try? Arguments(&cursor, for: command)
      }
      _ = (
        SwiftLine.lines(in: entry.text).map(\.value.links), Snippet(entry.text).literals.map(\.text),
        SwiftSetting.value(for: entry.text)
      )
      _ = (try? ContainerStatement(entry.text), RedactedLine(entry.text, environment: [:]))
      _ = (
        try? Secrets(environment: [:]).expanding(entry.text),
        try? CurlCommand(entry.text, environment: [:]).loadArguments
      )
    }
  }
}
