/// Some Swift of a hint, and where it goes.
package struct SwiftEdit: Codable, Hashable, Sendable {
  package enum Place: Codable, Hashable, Sendable {
    /// In place of a declaration or a parameter of a type. There is no part if we were not given the source.
    case declaration(SourcePart?, type: String)
    case statement(SourcePart?)
    case member(before: SourcePart?, type: String)
    /// Outside any type. The file is named if it matters.
    case file(String?)
    /// Where `decoder` is configured.
    case decoder
    /// In place of the call of `decoder.decode`.
    case call
  }

  package let place: Place
  package let code: String

  private var label: String? {
    switch place {
    case .declaration(_, let type), .member(_, let type): "// In \(type):"
    case .statement(let part?): "// In place of \(part.lineRange):"
    case .statement(nil): "// In init(from:):"
    case .file, .decoder, .call: nil
    }
  }

  /// The edits as one text, with comments that say where they go.
  static func text(of edits: [SwiftEdit]) -> String? {
    guard let first = edits.first else { return nil }
    if edits.count == 1, case .declaration = first.place { return first.code }
    var lines: [String] = []
    for (index, edit) in edits.enumerated() {
      let startsSection = index == 0 || edit.label == nil || edit.label != edits[index - 1].label
      if startsSection, index > 0 { lines.append("") }
      if startsSection, let label = edit.label { lines.append(label) }
      lines.append(edit.code)
    }
    return lines.joined(separator: "\n")
  }
}

extension [String] {
  /// These lines of Swift inside a pair of braces.
  func braced(after header: String) -> [String] { [header + " {"] + indented + ["}"] }

  var indented: [String] { map { $0.isEmpty ? $0 : "  " + $0 } }
  var code: String { joined(separator: "\n") }
}
