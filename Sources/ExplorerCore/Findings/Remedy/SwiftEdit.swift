/// Some Swift of a hint, and where it goes.
package struct SwiftEdit: Codable, Hashable, Sendable {
  package enum Place: Codable, Hashable, Sendable {
    /// In place of a declaration of a type. There is no part if we were not given the source.
    case declaration(SourcePart?, type: String)
    /// In place of a parameter of one of a type's initializers.
    case parameter(SourcePart)
    case statement(SourcePart?)
    case member(before: SourcePart?, type: String)
    /// After the last case of the enum that this brace closes.
    case cases(before: SourcePart?, type: String)
    /// Outside the type that this brace closes, and in its file.
    case outside(SourcePart?)
    /// Outside any type. The file is named if it matters.
    case file(String?)
    /// Where `decoder` is configured.
    case decoder
    /// Where `encoder` is.
    case encoder
    /// In place of the call of `decoder.decode`.
    case call
  }

  package let place: Place
  /// At the left margin, and indented by two spaces.
  package let code: String
  /// For a declaration or a statement: only what differs from it.
  package var splices: [Splice] = []
  /// For a new member of a type whose members have doc comments.
  package var comment: String?

  package init(place: Place, code: String, comment: String? = nil) {
    self.place = place
    self.code = code
    self.comment = comment
  }

  /// `preamble` goes before the part.
  package init(
    rewriting part: SourcePart, at place: Place, _ changes: [(range: Range<Int>, text: String)],
    after preamble: [String] = []
  ) {
    self.init(place: place, code: (preamble + [part.rewritten(changes)]).code)
    if !preamble.isEmpty { splices = [Splice(at: part.offset, preamble.code + "\n")] }
    splices += changes.map { range, text in
      Splice(part.offset + range.lowerBound..<part.offset + range.upperBound, text)
    }
  }

  /// Nil where we were not given the source.
  package var location: SourceLocation? {
    switch place {
    case .declaration(let part, _), .statement(let part), .member(let part, _), .cases(let part, _), .outside(let part):
      part?.location
    case .parameter(let part): part.location
    case .file(let name): name.map { SourceLocation(file: $0, line: 1) }
    case .decoder, .encoder, .call: nil
    }
  }

  private var label: String? {
    switch place {
    case .declaration(_, let type), .member(_, let type), .cases(_, let type): "// In \(type):"
    case .parameter(let part): "// In place of the initializer's parameter, on \(part.lineRange):"
    case .statement(let part?): "// In place of \(part.lineRange):"
    case .statement(nil): "// In init(from:):"
    case .outside, .file, .decoder, .encoder, .call: nil
    }
  }

  /// The edits as one text, with comments that say where they go.
  static func text(of edits: [SwiftEdit]) -> String? {
    guard let first = edits.first else { return nil }
    if edits.count == 1, case .declaration = first.place { return first.code }
    var lines: [String] = []
    for (index, edit) in edits.enumerated() {
      let startsSection = index == 0 || edit.label == nil || edit.label != edits[index - 1].label
      if index > 0, startsSection || edit.code.contains("\n") { lines.append("") }
      if startsSection, let label = edit.label { lines.append(label) }
      lines.append(edit.code)
    }
    return lines.joined(separator: "\n")
  }
}
