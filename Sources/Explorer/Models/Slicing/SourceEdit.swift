import ExplorerCore

/// A change to the copy of a file that is compiled. It keeps the line numbers.
struct SourceEdit {
  /// The bytes that go.
  var range: Range<Int>
  /// What comes in their place, on one line.
  var text: String
}

/// A file as it is compiled, and where each part of it came from.
struct EditedSource {
  enum Origin: Equatable {
    /// The user's own text, or the edit that stands at this offset of it.
    case source(offset: Int, isEdited: Bool)
    /// The line that gives the worker the type with this identifier.
    case lookUp(String)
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

  /// An edit inside another is dropped, and of two with one range the later counts.
  init(_ file: SliceFile, edits: [SourceEdit]) {
    name = file.copyName
    self.file = file
    let source = file.swift.bytes
    let ordered = edits.enumerated().sorted { first, second in
      let one = first.element.range
      let other = second.element.range
      if one.lowerBound != other.lowerBound { return one.lowerBound < other.lowerBound }
      if one.isEmpty || other.isEmpty { return one.isEmpty && (!other.isEmpty || first.offset < second.offset) }
      return (one.count, first.offset) > (other.count, second.offset)
    }
    var done = 0
    for (_, edit) in ordered where edit.range.lowerBound >= done {
      append(source[done..<edit.range.lowerBound], from: .source(offset: done, isEdited: false))
      append(edit.text.utf8, from: .source(offset: edit.range.lowerBound, isEdited: true))
      bytes += source[edit.range].lazy.filter { $0 == .newline }
      done = edit.range.upperBound
    }
    append(source[done...], from: .source(offset: done, isEdited: false))
    bytes.append(.newline)
  }

  var text: String { String(decoding: bytes, as: UTF8.self) }

  private mutating func append(_ text: some Collection<UInt8>, from origin: Origin) {
    parts.append((bytes.count, origin))
    bytes += text
  }

  mutating func append(lines: [String], from origin: Origin = .generated) {
    append(lines.map { $0 + "\n" }.joined().utf8, from: origin)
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

extension SliceFile {
  func edit(_ range: Range<Int>, to text: String) -> SourceEdit { SourceEdit(range: tokens.span(range), text: text) }

  func insertion(after token: Int, of text: String) -> SourceEdit {
    let end = tokens[token].range.upperBound
    return SourceEdit(range: end..<end, text: text)
  }

  func insertion(before token: Int, of text: String) -> SourceEdit {
    let start = tokens[token].range.lowerBound
    return SourceEdit(range: start..<start, text: text)
  }

  /// Replaces all that a pair of braces holds.
  func edit(insideBlock block: Int, to text: String) -> SourceEdit {
    let close = tokens[block].partner ?? block
    let start = tokens[block].range.upperBound
    return SourceEdit(range: start..<max(start, tokens[close].range.lowerBound), text: " \(text) ")
  }

  /// Removes a declaration, but not the directives among its attributes, whose partners lie outside it.
  func removal(of declaration: Declaration) -> SourceEdit {
    // A semicolon with nothing before it is a syntax error.
    let end = declaration.tokens.upperBound + (tokens.text(declaration.tokens.upperBound) == ";" ? 1 : 0)
    let range = tokens.span(declaration.tokens.lowerBound..<end)
    let prefix = declaration.tokens.lowerBound..<declaration.keywordToken
    guard let last = prefix.last(where: { tokens[$0].kind == .directive }) else {
      return SourceEdit(range: range, text: "")
    }
    return SourceEdit(range: tokens[last].range.upperBound..<range.upperBound, text: "")
  }
}
