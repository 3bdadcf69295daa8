/// A string literal, which may be raw, span lines and have interpolations.
package struct Literal {
  package enum Flaw: Error, Equatable {
    case unclosed
    /// The text of a multi-line string is on the line of its quotes.
    case textOnFirstLine
    case unknownEscape(Character)
  }

  package struct PlacedText {
    package let bytes: [UInt8]
    /// Where each run of bytes that lie side by side in the source starts, and its offset there.
    package let stretches: [(start: Int, source: Int)]
  }

  private static let escapes: [Character: String] = [
    "n": "\n", "r": "\r", "t": "\t", "0": "\0", "\"": "\"", "'": "'", "\\": "\\", "\n": "",
  ]

  package let token: Token
  private let hashes: ArraySlice<UInt8>

  fileprivate init?(_ token: Token) {
    guard token.list[token.index].kind == .string else { return nil }
    self.token = token
    hashes = token.list.bytes[token.bytes].prefix { $0 == UInt8(ascii: "#") }
    // A regular expression is lexed as a string.
    guard token.list.bytes[hashes.endIndex] == .quotationMark else { return nil }
  }

  /// Nil if it has an interpolation or a flaw.
  package var text: String? { try? text { _ in nil } }
  /// The code in its interpolations, at any depth.
  package var interpolations: [Snippet] {
    token.snippet.interpolations.flatMap { [$0.code] + $0.code.literals.flatMap(\.interpolations) }
  }
  /// The stretches of it that are no interpolation's code.
  package var writtenBytes: [Range<Int>] {
    let holes = token.snippet.interpolations.map { $0.offset..<$0.offset + $0.code.list.bytes.count }
    let starts = [token.bytes.lowerBound] + holes.map(\.upperBound)
    return zip(starts, holes.map(\.lowerBound) + [token.bytes.upperBound]).filter { $0 <= $1 }.map { $0..<$1 }
  }
  /// Whether it follows `case`, a comma or `=`, as a pattern and the right side of a test for equality do.
  package var mayBeCompared: Bool {
    token.list.has(.case, at: token.index - 1) || [",", "="].contains(token.list.symbol(token.index - 1))
  }

  /// Whether a `+` joins it to what comes before, and to what comes after.
  package var followsPlus: Bool { token.list.symbol(token.index - 1) == "+" }
  package var precedesPlus: Bool { token.list.symbol(token.index + 1) == "+" }
  /// The literal after that `+`.
  package var next: Literal? { precedesPlus ? token.list.token(token.index + 2).literal : nil }

  /// Its value, with what `interpolate` gives for each interpolation. Nil if that gives nil.
  /// - Throws: A `Flaw`, or what `interpolate` throws.
  package func text(interpolating interpolate: (Snippet) throws -> String?) throws -> String? {
    try placedText(interpolating: interpolate).map { String(decoding: $0.bytes, as: UTF8.self) }
  }

  /// The same, with the place of each byte.
  package func placedText(interpolating interpolate: (Snippet) throws -> String?) throws -> PlacedText? {
    var (rest, margin) = try content()
    let interpolations = token.snippet.interpolations
    var text: [UInt8] = []
    var stretches = [(start: 0, source: rest.startIndex)]
    while let byte = rest.popFirst() {
      defer {
        let last = stretches[stretches.count - 1]
        if rest.startIndex - text.count != last.source - last.start { stretches.append((text.count, rest.startIndex)) }
      }
      if byte != .escapeMark || !rest.starts(with: hashes) {
        text.append(byte)
      } else if let code = interpolations.first(where: { $0.offset == rest.startIndex + hashes.count })?.code {
        guard let part = try interpolate(code) else { return nil }
        text += part.utf8
        rest = rest.dropFirst(hashes.count + code.list.bytes.count)
      } else {
        rest = rest.dropFirst(hashes.count)
        text += try Self.takeEscape(from: &rest).utf8
      }
      if token.list.bytes[rest.startIndex - 1] == .lineFeed, rest.starts(with: margin) {
        rest = rest.dropFirst(margin.count)
      }
    }
    return PlacedText(bytes: text, stretches: stretches)
  }

  /// What is between the quotes, and the indentation that each further line of it loses.
  private func content() throws(Flaw) -> (bytes: ArraySlice<UInt8>, margin: ArraySlice<UInt8>) {
    let quoted = token.list.bytes[token.bytes].dropFirst(hashes.count).dropLast(hashes.count)
    guard quoted.count >= 2, quoted.last == .quotationMark else { throw .unclosed }
    guard quoted.count > 3, quoted.starts(with: repeatElement(.quotationMark, count: 3)) else {
      return (quoted.dropFirst().dropLast(), [])
    }
    guard let first = quoted.firstIndex(of: .lineFeed), let last = quoted.lastIndex(of: .lineFeed) else {
      throw .textOnFirstLine
    }
    let margin = quoted[(last + 1)...].prefix { $0 <= .blank }
    let lines = quoted[first..<last].dropFirst()
    return (lines.dropFirst(lines.starts(with: margin) ? margin.count : 0), margin)
  }

  private static func takeEscape(from rest: inout ArraySlice<UInt8>) throws(Flaw) -> String {
    let letter =
      String(decoding: rest.prefix(MemoryLayout<Unicode.Scalar>.size), as: UTF8.self).unicodeScalars.first.map(
        Character.init) ?? " "
    rest = rest.dropFirst()
    if let text = escapes[letter] { return text }
    guard letter == "u", rest.first == UInt8(ascii: "{"), let end = rest.firstIndex(of: UInt8(ascii: "}")),
      let scalar = UInt32(String(decoding: rest[..<end].dropFirst(), as: UTF8.self), radix: 16).flatMap(
        Unicode.Scalar.init)
    else { throw .unknownEscape(letter) }
    rest = rest[(end + 1)...]
    return String(scalar)
  }
}

extension Token {
  package var literal: Literal? { Literal(self) }
}

extension Snippet {
  /// Its string literals, without those in the interpolations of others.
  package var literals: [Literal] { compactMap(\.literal) }
  /// The string literal that is all of it.
  package var literal: Literal? { count == 1 ? start.literal : nil }

  /// Nil unless all of it is `.name` or `Owner.name`.
  package var staticMember: (owner: String?, name: String)? {
    guard count >= 2, end.isWord, end.isMember, allSatisfy({ $0.isWord || $0.text == "." }) else { return nil }
    return (words.dropLast().last, end.name)
  }

  /// The values of its number literals, in decimal and with their signs.
  package var numbers: [String] {
    filter { $0.isNumber && !list.followsDot($0.index) }.map { token in
      let parts = token.dottedParts.prefix(while: \.isNumber).prefix(2)
      let text = parts.map(\.text).joined(separator: ".").filter { $0 != "_" }
      let radix = ["0x": 16, "0o": 8, "0b": 2][String(text.prefix(2))]
      let isNegative =
        list.symbol(token.index - 1) == "-" && list.touchesPrevious(token.index)
        && (!list.touchesPrevious(token.index - 1) || "([,:=".unicodeScalars.contains(list.symbol(token.index - 2)))
      return (isNegative ? "-" : "") + (radix.flatMap { UInt64(text.dropFirst(2), radix: $0) }.map(String.init) ?? text)
    }
  }

  /// The number, the Boolean, or the empty string or collection that it starts with.
  package var leadingConstant: Snippet? {
    guard let first else { return nil }
    if first.keyword == .true || first.keyword == .false || first.literal?.text == "" { return first.snippet }
    if case .collection(let entries)? = links.first?.kind {
      return entries.isEmpty ? list[first.index..<list.after(first.index)] : nil
    }
    let digits = first.text == "-" ? list.token(first.index + 1) : first
    return digits.isNumber ? through(digits.path(parts: 2).end) : nil
  }
}
