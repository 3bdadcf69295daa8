import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels

/// The script that makes a survey's checks again. Its file names are relative to it, so it runs in any checkout.
struct SurveyScript {
  private var lines: [String] = [
    "# Written by `survey`. Run that again when a fixture is added or a literal has moved."
  ]
  private let folder: String
  private let shell: Shell

  init(for result: SurveyResult, at path: String, in shell: Shell) {
    folder = Files.resolved(Files.folder(of: path)) ?? Files.folder(of: path)
    self.shell = shell
    loadModels()
    var paired: [(origin: DocumentSources.Origin, pairing: Pairing)] = []
    var comments: [String] = []
    for item in result.items {
      switch item.outcome {
      case .paired(let pairing, _): paired.append((item.origin, pairing))
      case .unpaired(let doubt): comments.append("# \(item.origin.name): \(doubt.message)".printable)
      }
    }
    for (decoder, group) in Dictionary(grouping: paired, by: \.pairing.decoder.spelling).sorted(by: { $0.key < $1.key })
    {
      // `set decoder` puts the other settings back.
      lines += ["", "set decoder " + decoder] + shell.workspace.settings.commands
      lines += group.map(check).uniqued().sorted()
    }
    if !comments.isEmpty { lines += ["", "# Not checked:"] + comments }
  }

  var text: String { lines.map { $0 + "\n" }.joined() }

  private mutating func loadModels() {
    let sources = shell.models.sources
    for selection in sources.batches.compactMap(\.selection) {
      let options =
        selection.excluded.map { "--exclude " + Word.spelling(of: $0) } + (selection.isBuilt ? ["--build"] : [])
        + sources.flags.map { "--swiftc-flag " + Word.spelling(of: $0) }
      lines.append(
        (["models"] + selection.paths.map { Word.spelling(of: name(of: $0.path)) } + options).joined(separator: " "))
    }
    if sources.batches.contains(where: { $0.selection == nil }) {
      lines.append("# Types that were typed or inferred are in no file, and must be declared here.")
    }
  }

  private func name(of path: String) -> String { Files.way(to: Files.resolved(path) ?? path, from: folder) }

  private func check(of origin: DocumentSources.Origin, as pairing: Pairing) -> String {
    let source =
      switch origin.source {
      case .file(_, let path): name(of: path)
      case .literal(let literal, let path): name(of: path) + literal.place
      case .reply(_, let url, _): url
      case .specified(let source): "\(name(of: source.address.path))#\(source.address.selector)"
      }
    let options =
      (pairing.path == .root ? [] : ["--at \(pairing.path)"])
      + (origin.url.map { ["--url " + Self.glob(for: $0)] } ?? [])
    let line = (["check \(pairing.fit.type)", Word.spelling(of: source)] + options).joined(separator: " ")
    guard case .reply = origin.source else { return line }
    return RedactedLine(line, environment: shell.host.environment).text
  }

  /// The query is left open, since it may hold a secret. So is anything before the host.
  private static func glob(for url: String) -> String {
    let address = url.prefix { $0 != "?" && $0 != "#" }
    let literal = address.replacing(#/[*?\[\\]/#) { "[\\\($0.0)]" }.replacing(#/\/\/[^\/]*@/#, with: "//*@")
    return Word.spelling(of: literal + (address.count < url.count ? "[?#]*" : ""))
  }
}
