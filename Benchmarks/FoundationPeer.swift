import Foundation

/// Decodes the benchmark page with the real `JSONDecoder`, and on request encodes it again. It is compiled together with the templates.
@main enum FoundationPeer {
  static func main() throws {
    let data = try Data(contentsOf: URL(fileURLWithPath: CommandLine.arguments[1]))
    let page = try JSONDecoder().decode(Page<Comment>.self, from: data)
    if CommandLine.arguments.last == "encode" {
      try FileHandle.standardOutput.write(contentsOf: JSONEncoder().encode(page))
    }
    // json-explorer does not free its result before it exits, so neither does its peer.
    withExtendedLifetime(page) { exit(page.results.isEmpty ? 1 : 0) }
  }
}
