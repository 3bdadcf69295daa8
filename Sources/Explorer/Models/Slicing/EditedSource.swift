import ExplorerCore
import ExplorerSyntax

/// A file as it is compiled, and where each part of it came from.
struct EditedSource {
  enum Origin: Equatable {
    /// The user's own text, or the edit that stands at this offset of it.
    case source(offset: Int, isEdited: Bool)
    /// The line that gives the worker this type.
    case lookUp(TypeID)
    /// The signature at this position of a `Remainder`.
    case leftOut(Int)
    case generated
  }

  let name: String
  /// Nil for a file that is all generated.
  let file: SliceFile?
  private(set) var bytes: [UInt8] = []
  private var parts: [(start: Int, origin: Origin)] = []

  init(name: String) {
    self.name = name
    file = nil
  }

  /// Each edit is on one line, and the line breaks that it replaces follow it, so that lines keep their numbers.
  init(_ file: SliceFile, edits: [Splice]) {
    name = file.copyName
    self.file = file
    let source = file.swift.bytes
    let padded = edits.map {
      Splice($0.range, $0.text + String(repeating: "\n", count: source[$0.range].count { $0 == .newline }))
    }
    let spliced = SplicedText(source, padded)
    bytes = spliced.bytes + [.newline]
    parts = spliced.stretches.map { ($0.start, .source(offset: $0.source, isEdited: $0.isSpliced)) }
  }

  var text: String { String(decoding: bytes, as: UTF8.self) }

  mutating func append(lines: [String], from origin: Origin = .generated) {
    parts.append((bytes.count, origin))
    bytes += lines.map { $0 + "\n" }.joined().utf8
  }

  /// What is at a compiler's line and column, which counts bytes.
  func origin(line: Int, column: Int) -> Origin {
    let lineBreaks = bytes.indices.lazy.filter { bytes[$0] == .newline }
    let offset = (line > 1 ? (lineBreaks.dropFirst(line - 2).first ?? bytes.count) + 1 : 0) + column - 1
    guard let part = parts.last(where: { $0.start <= offset }) else { return .generated }
    guard case .source(let start, false) = part.origin else { return part.origin }
    return .source(offset: start + offset - part.start, isEdited: false)
  }
}

extension Splice {
  init(before token: Token, _ text: String) { self.init(at: token.bytes.lowerBound, text) }

  init(after token: Token, _ text: String) { self.init(at: token.bytes.upperBound, text) }

  /// Replaces all that a pair of braces holds.
  init(inside block: CodeBlock, _ text: String) { self.init(block.innerBytes, " \(text) ") }

  init(removing declaration: Declaration) { self.init(declaration.removableBytes, "") }
}
