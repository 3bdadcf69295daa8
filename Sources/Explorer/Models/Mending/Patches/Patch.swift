import ExplorerCore
import Foundation

/// Some files as they are and as they are to be, byte for byte.
package struct Patch {
  package struct File {
    package let name: String
    /// Empty for a declaration that was typed or inferred.
    let path: String
    /// Nil where there is no such file.
    let before: String?
    let after: String?

    package var isOnDisk: Bool { !path.isEmpty }
  }

  package let files: [File]

  private init(files: [File]) {
    self.files = files
  }

  /// `texts` are working copies, which have line feeds only, and no byte order mark.
  init(texts: [String: String], in sources: ModelSources) throws {
    files = try texts.sorted { $0.key < $1.key }.compactMap { name, text in
      guard let source = sources.file(named: name), case let old = try source.parsed().text, old != text else {
        return nil
      }
      guard source.origin != .text else { return File(name: name, path: "", before: old + "\n", after: text + "\n") }
      let saved = try Self.savedText(of: source, workingCopy: old)
      return File(name: name, path: source.path, before: saved, after: Self.saving(text, from: old, as: saved))
    }
  }

  /// `path` is absolute, and every link in it has been followed.
  func creating(_ name: String, at path: String, text: String) -> Patch {
    Patch(files: files + [File(name: name, path: path, before: nil, after: text)])
  }

  /// The patch that takes this one back.
  package var reversed: Patch {
    Patch(files: files.map { File(name: $0.name, path: $0.path, before: $0.after, after: $0.before) })
  }

  /// The new texts of the declarations that were typed or inferred, by their names.
  package var typedTexts: [String: String] {
    Dictionary(
      uniqueKeysWithValues: files.filter { !$0.isOnDisk }.map { ($0.name, String($0.after?.dropLast() ?? "")) })
  }

  // MARK: Line endings and the byte order mark

  private static let byteOrderMark: String = "\u{FEFF}"

  private static func savedText(of source: SourceFile, workingCopy: String) throws -> String {
    let bytes = try ByteBuffer(contentsOf: source.path, activity: Activity()).data()
    let saved = String(decoding: bytes, as: UTF8.self)
    guard saved.utf8.elementsEqual(bytes) else {
      throw RequestError(
        "\(source.name) is not UTF-8, so it cannot be patched", hint: "save it as UTF-8, as swiftc needs it")
    }
    let current = saved.trimmingPrefix(byteOrderMark).lines.joined(separator: "\n")
    guard current.utf8.elementsEqual(workingCopy.utf8), Array(current.utf8).stableHash == source.summary.contentHash
    else {
      throw RequestError("\(source.name) has changed since it was read", hint: "`reload`, and try again")
    }
    return saved
  }

  /// Each line that stays keeps its own ending, and a new one takes that of the line before it.
  private static func saving(_ new: String, from old: String, as saved: String) -> String {
    let endings = Array(saved).filter { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }.map(String.init)
    let difference = LineDifference(from: old, to: new)
    var text = saved.hasPrefix(byteOrderMark) ? byteOrderMark : ""
    var ending = endings.first ?? "\n"
    for step in difference.steps {
      var line: ArraySlice<UInt8>?
      switch step {
      case .kept(let old, let new):
        ending = endings.dropFirst(old).first ?? ending
        line = difference.new[new]
      case .removed(let old): ending = endings.dropFirst(old).first ?? ending
      case .inserted(let new): line = difference.new[new]
      }
      guard let line else { continue }
      text +=
        line.last == .newline
        ? String(decoding: line.dropLast(), as: UTF8.self) + ending : String(decoding: line, as: UTF8.self)
    }
    return text
  }

  // MARK: As text

  /// A unified diff, with paths from a folder.
  package func diff(from folder: String) -> String {
    files.map { file in
      let path = file.path(from: folder)
      let old = file.before == nil ? "/dev/null" : Self.label("a/" + path)
      return "--- \(old)\n+++ \(Self.label("b/" + path))\n"
        + LineDifference(from: file.before ?? "", to: file.after ?? "").hunks
    }.joined()
  }

  /// As git spells a path.
  private static func label(_ path: String) -> String {
    let isPlain = { (byte: UInt8) in
      byte >= .space && byte != 0x7F && byte != UInt8(ascii: "\"") && byte != UInt8(ascii: "\\")
    }
    guard !path.utf8.allSatisfy(isPlain) else { return path.contains(" ") && !path.hasSuffix(">") ? path + "\t" : path }
    let bytes = path.utf8.flatMap { isPlain($0) ? [$0] : Array(String(format: "\\%03o", $0).utf8) }
    return "\"" + String(decoding: bytes, as: UTF8.self) + "\""
  }
}

extension Patch.File {
  /// The way to it from a folder. Links are followed, since git does not patch through one.
  package func path(from folder: String) -> String {
    isOnDisk ? Files.way(to: path, from: Files.resolved(folder) ?? folder) : name
  }
}
