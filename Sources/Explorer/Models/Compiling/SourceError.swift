import ExplorerCore
import ExplorerSyntax

/// A compiler's error at its place in the user's own text.
package struct SourceError {
  package let file: SwiftFile
  package let line: Int
  package let column: Int
  package let text: String

  fileprivate var lines: [String] {
    let code = file.text.lines.dropFirst(max(0, line - 1)).first?.trimmed ?? ""
    return ["\(file.name):\(line):\(column): error: \(text)"] + (code.isEmpty ? [] : ["  " + code.abridged(to: 160)])
  }
}

extension RequestError {
  package init(_ message: String, hint: String? = nil, _ errors: [SourceError]) {
    self.init(message, hint: hint, details: Array(errors.map(\.lines).uniqued().prefix(8).joined()))
    sourceFiles = Set(errors.map(\.file.name))
  }
}
