import ExplorerCore
import ExplorerSyntax

/// How a file lays out its code, so that new code can look like it.
struct SourceStyle {
  private static let coderNames: Set<String> = ["Decoder", "Encoder"]

  /// One level of indentation.
  let unit: String
  private let omitsAny: Bool

  /// Whether the project has a `Decoder` or an `Encoder` of its own.
  private let qualifiesCoders: Bool

  init(_ file: SwiftFile, among sources: ModelSources? = nil) {
    let entries = sources?.batches.lazy.flatMap(\.files).flatMap(\.summary.entries)
    qualifiesCoders = entries?.contains { !$0.isExtension && Self.coderNames.contains($0.name) } == true
    let firstMembers = file.declarations.compactMap(\.members.first).map(\.tokens.start)
    let starts = (firstMembers + file.tokens).lazy.filter(\.startsLine)
    unit = starts.map(file.margin).first { !$0.isEmpty } ?? "    "
    let path = sources?.file(named: file.name)?.path ?? ""
    let predatesAny = sources?.batches.flatMap(\.targets).contains {
      $0.settings.predatesAny && $0.paths.contains(where: path.isWithin)
    }
    omitsAny = predatesAny == true || file.everyDeclaration.contains { $1.parameters.last?.type.text == "Decoder" }
  }

  /// Lays out code that is indented by two spaces. Its first line continues a line that has this margin.
  func laidOut(_ code: String, margin: String) -> String {
    let lines = [code].indented(by: unit)
    let rest = lines.indices.dropFirst().map { index in
      // The last line is continued by the file's own text.
      guard !lines[index].isEmpty || index == lines.count - 1 else { return "" }
      return margin + lines[index]
    }
    let text = ([lines[0]] + rest).joined(separator: "\n")
    guard omitsAny || qualifiesCoders else { return text }
    let coders = Snippet(text).filter { $0.keyword == .existential }.map(\.existentialType).filter {
      Self.coderNames.contains($0.end.text)
    }
    let prefix = (omitsAny ? "" : "any ") + (qualifiesCoders ? "Swift." : "")
    return SplicedText(Array(text.utf8), coders.map { Splice($0.bytes, prefix + $0.end.text) }).text
  }

  /// The lines between a member and the code before it.
  func linesAbove(_ member: Declaration) -> [String] {
    member.tokens.start.leadingTrivia.lines.dropFirst().dropLast().map(\.trimmed)
  }

  func isDocumented(_ type: Declaration) -> Bool {
    type.members.count { linesAbove($0).contains { $0.hasPrefix("///") } } * 2 > type.members.count
  }
}
