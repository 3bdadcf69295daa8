import ExplorerCore
import ExplorerDocuments
import ExplorerSyntax

/// Replaces the secrets in an entry that has been typed or pasted, and keeps their form so that it can still be replayed.
package enum SecretMask {
  /// Nil if there is none.
  package static func masking(json entry: String) -> String? {
    let text = TextBytes(entry)
    let start = text.end(from: 0) { !$0.isOne(of: "{[") }
    guard let document = Document(json: text.text(start..<text.count)),
      let fixture = try? Fixture(of: [document.root], asArray: false, in: document, activity: Activity()),
      let secrets = try? Redactor.replacements(in: fixture, activity: Activity()).filter({
        [.secret, .accountNumber].contains($0.sort)
      })
    else { return masking(entry, byNames: true, isSwift: false) }
    let edits = secrets.map { (range: document.span(of: $0.node), text: $0.json) }.sorted {
      $0.range.lowerBound < $1.range.lowerBound
    }
    return edits.isEmpty
      ? nil : text.replacing(edits.map { ($0.range.lowerBound + start..<$0.range.upperBound + start, $0.text) })
  }

  /// Without `byNames`, only what could be nothing else is masked. Nil if there is none.
  package static func masking(_ line: String, byNames: Bool, isSwift: Bool) -> String? {
    let forms = PersonalForms()
    let text = TextBytes(maskingNamedLiterals(in: line, by: forms))
    let secrets = forms.finds(in: text).filter { find in
      switch find.content {
      case .value(.secret), .encoded(.secret), .value(.accountNumber): break
      default: return false
      }
      // In `token = other`, the value is only a name.
      let isLiteral = !isSwift || isInQuotes(find.range.lowerBound, of: text)
      return text[find.range.lowerBound] != UInt8(ascii: "$") && (find.isCertain || byNames) && isLiteral
    }
    let ranges = isSwift ? sparingInterpolations(secrets.map(\.range), in: text) : secrets.map(\.range)
    let masked = text.replacing(ranges.map { ($0, mask(text.text($0))) })
    return masked == line ? nil : masked
  }

  /// As in `var token: String? = "…"` and `put user.password "…"`. It goes by a name's last word, since `tokenKey` holds a key.
  private static func maskingNamedLiterals(in line: String, by forms: PersonalForms) -> String {
    if line.utf8.count <= 1000,
      let (_, head, value) = line.wholeMatch(of: #/(put +(?:[^\s\[]|\[[^\]]*\])+ +)(.+)/#)?.output,
      leadsToSecret(head, by: forms), !value.hasPrefix("{"), !["null", "true", "false"].contains(value)
    {
      return head + mask(String(value))
    }
    guard line.utf8.contains(.quote) else { return line }
    // Code that has been commented out has secrets too. Every byte keeps its place.
    let bytes = Array(line.utf8)
    let uncommented = ["//", "/*", "*/"].reduce(line) { $0.replacing($1, with: "  ") }
    let ranges = [line, uncommented].uniqued().flatMap { secretLiterals(in: SwiftFile(name: "", text: $0), by: forms) }
    return SplicedText(bytes, ranges.map { Splice($0, mask(String(decoding: bytes[$0], as: UTF8.self))) }).text
  }

  /// The raw value of a case is a key.
  private static func secretLiterals(in file: SwiftFile, by forms: PersonalForms) -> [Range<Int>] {
    let cases = file.everyDeclaration.filter { $0.declaration.keyword == .case }
    let rawValues = Set(cases.flatMap(\.declaration.bindings).compactMap(\.value?.first))
    return file.tokens.assignments.flatMap { assignment -> [Range<Int>] in
      guard let first = assignment.value.first?.literal, !rawValues.contains(first.token),
        let name = assignment.name?.name, namesSecret(name, by: forms), !isKey(first.text, for: name)
      else { return [] }
      return sequence(first: first, next: \.next).flatMap(\.writtenBytes)
    }
  }

  /// As in `static let token = "access_token"`.
  private static func isKey(_ text: String?, for variable: String) -> Bool {
    guard let key = text.map({ KeyName($0) }) else { return false }
    return ["", "access", "refresh", "auth", "api", "client", "id"].contains { key == KeyName($0 + variable) }
  }

  private static func namesSecret(_ variable: String, by forms: PersonalForms) -> Bool {
    let words = SwiftName.words(in: variable)
    return [words.suffix(1).joined(), words.suffix(2).joined().lowercased()].contains {
      forms.sort(ofName: $0) == .secret
    }
  }

  /// By a path's last name, or for the `value` of a pair by the name that its filter has.
  private static func leadsToSecret(_ path: Substring, by forms: PersonalForms) -> Bool {
    let names = path.matches(of: #/[\w-]+/#).map { String($0.0) }.filter { Int($0) == nil }
    return names.suffix(names.last?.lowercased() == "value" ? 2 : 1).contains { forms.sort(ofName: $0) == .secret }
  }

  /// What is interpolated is code, which a replay needs.
  private static func sparingInterpolations(_ ranges: [Range<Int>], in text: TextBytes) -> [Range<Int>] {
    guard !ranges.isEmpty else { return [] }
    let literals = Snippet(text.text(text.all)).literals.filter { !$0.interpolations.isEmpty }
    return ranges.flatMap { range in
      guard let literal = literals.first(where: { $0.token.bytes.contains(range.lowerBound) }),
        range.upperBound <= literal.token.bytes.upperBound
      else { return [range] }
      return literal.writtenBytes.filter(range.overlaps).map { $0.clamped(to: range) }
    }
  }

  private static func isInQuotes(_ offset: Int, of text: TextBytes) -> Bool {
    text.bytes[text.start(before: offset, limit: 2000) { !$0.isLineBreak }..<offset].contains(.quote)
  }

  /// An escape stays one.
  private static func mask(_ secret: String) -> String {
    let isHexadecimal = secret.allSatisfy { $0.isHexDigit || $0 == "-" }
    var previous: Character = " "
    return String(
      secret.map { character in
        defer { previous = previous == "\\" ? " " : character }
        if previous == "\\" { return character == "u" ? "t" : character }
        return character.isNumber ? "1" : !character.isLetter ? character : isHexadecimal ? "a" : "x"
      })
  }
}
