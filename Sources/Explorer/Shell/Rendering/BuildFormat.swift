import ExplorerCore
import ExplorerModels
import Foundation

/// The forms in which `--format` prints findings for a build system.
package enum BuildFormat: String, CaseIterable, Sendable {
  case xcode, github, junit

  /// Any line, with whatever the build system would act on spelled as an escape. Both read standard error too.
  package func defusing(_ line: String) -> String {
    guard mayActOn(line) else { return line }
    return switch self {
    case .xcode: line.replacing(#/(?i)(error|warning|note|notice|remark)( ?):/#) { "\($0.1)\($0.2)\\u003a" }
    // The runner takes its older form of command from anywhere in a line.
    case .github: line.replacing(#/^(\s*)::/#) { "\($0.1)\\u003a:" }.replacing("##[", with: "#\\u0023[")
    case .junit: line
    }
  }

  /// A regular expression takes too long for each line of a large document, and few lines need one.
  private func mayActOn(_ line: String) -> Bool {
    var text = line
    return text.withUTF8 { bytes in
      bytes.indices.dropFirst().contains { index in
        let (previous, own) = (bytes[index - 1], bytes[index])
        guard self == .xcode else { return previous == own && (own == .colon || own == UInt8(ascii: "#")) }
        return own == .colon && (previous == .space || previous >= 0x80 || "egkr".utf8.contains(previous | 0x20))
      }
    }
  }

  /// The lines for standard output. JUnit has none until the end.
  func lines(for report: Report, folders: [String], root: String) -> [String] {
    report.annotations.compactMap { annotation in
      let file = annotation.place.flatMap { Self.path(of: $0.file, among: folders) }
      switch self {
      case .xcode: return xcodeLine(for: annotation, in: file)
      case .github: return githubLine(for: annotation, in: file.map { String($0.trimmingPrefix(root + "/")) })
      case .junit: return nil
      }
    }
  }

  /// Nil for a name such as `pasted`, or a URL's. A name is relative to the script that has it.
  private static func path(of name: String, among folders: [String]) -> String? {
    let paths = name.hasPrefix("/") ? [name] : folders.map { "\($0)/\(name)" }
    return paths.lazy.filter { !Files.isFolder($0) }.compactMap(Files.resolved).first
  }

  /// `file:line: error: message`, with a whole path, which Xcode needs to find the file.
  private func xcodeLine(for annotation: Annotation, in file: String?) -> String {
    let place = file.map {
      "\(defusing($0.printable)):\(annotation.place?.line ?? 1):\(annotation.column.map { "\($0):" } ?? "") "
    }
    let message = annotation.message.lines.map(\.printable).joined(separator: "; ")
    return "\(place ?? "")\(annotation.isError ? "error" : "warning"): \(defusing(message)) [\(annotation.title)]"
  }

  /// A workflow command, escaped as `@actions/core` does it.
  private func githubLine(for annotation: Annotation, in file: String?) -> String {
    let data = { (text: String) in
      text.lines.map { self.defusing($0.printable).replacing("%", with: "%25") }.joined(separator: "%0A")
    }
    let properties: KeyValuePairs<String, String?> = [
      "file": file,
      "line": file.flatMap { _ in annotation.place.map { String($0.line) } },
      "col": file.flatMap { _ in annotation.column.map(String.init) }, "title": annotation.title,
    ]
    let list = properties.compactMap { name, value in
      value.map { "\(name)=" + data($0).replacing(":", with: "%3A").replacing(",", with: "%2C") }
    }
    return "::\(annotation.isError ? "error" : "warning") \(list.joined(separator: ","))::\(data(annotation.message))"
  }
}

/// Prints reports for a build system. Standard output has only its format, and all else goes to standard error.
package final class BuildOutput {
  private let format: BuildFormat
  private var junit: JUnitReport = JUnitReport()
  private let write: (ExplorerCore.OutputStream, String) -> Void

  /// GitHub takes a path from the root of the repository, whichever folder a step runs in.
  private let root: String

  package init(
    _ format: BuildFormat, environment: [String: String], write: @escaping (ExplorerCore.OutputStream, String) -> Void
  ) {
    self.format = format
    self.write = write
    let here = Files.resolved(FileManager.default.currentDirectoryPath) ?? ""
    let workspace = environment["GITHUB_WORKSPACE"].flatMap(Files.resolved)
    let repositories = here.ancestry.filter { Files.exists($0 + "/.git") }.sorted { $0.count < $1.count }
    // A checkout may be in a folder of the workspace, and a submodule in a folder of that.
    root = workspace.map { top in repositories.first { $0.isWithin(top) } ?? top } ?? here
  }

  /// `scripts` are those that are running.
  package func show(_ report: Report, scripts: [String]) {
    let folders = scripts.reversed().map(Files.folder(of:)).filter { !$0.isEmpty } + ["."]
    let lines = format.lines(for: report, folders: folders, root: root)
    if !lines.isEmpty { write(.results, lines.map { $0 + "\n" }.joined()) }
    if format == .junit { junit.add(report) }
    // Xcode's own lines are the findings, and would otherwise be in its log twice.
    show(TextRenderer.plainText(of: report, withFindings: format != .xcode))
  }

  package func show(_ text: String) {
    if !text.isEmpty { write(.errors, text.lines.map { format.defusing($0.printable) + "\n" }.joined()) }
  }

  package func finish() {
    if format == .junit { write(.results, junit.xml) }
  }
}
