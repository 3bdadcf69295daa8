/// Why a string or a number cannot be read, and the bytes at fault.
package struct TextDamage: Error {
  package let kind: Irregularity.Kind
  package let bytes: Range<Int>
}

/// Turns an indexed string or key into text, by Foundation's rules.
struct StringReader {
  let bytes: UnsafePointer<UInt8>
  let allowsJSON5: Bool

  /// The bytes between the quotes, if the string is in double quotes and has no escape or control character.
  @inline(__always) func unescapedBytes(at start: Int) -> UnsafeBufferPointer<UInt8>? {
    guard bytes[start] == .quote else { return nil }
    var offset = start &+ 1
    while true {
      let length = Chunk(at: bytes + offset).unescapedLength
      offset &+= length
      if length < 16 { break }
    }
    return bytes[offset] == .quote ? UnsafeBufferPointer(start: bytes + start + 1, count: offset &- start &- 1) : nil
  }

  func text(at start: Int) throws(TextDamage) -> String {
    var damage: TextDamage?
    let text = decode(at: start) { damage = damage ?? $0 }
    if let damage { throw damage }
    return text
  }

  /// The text for display, with U+FFFD in place of what cannot be read.
  func repairedText(at start: Int) -> String {
    unescapedBytes(at: start).map { String(decoding: $0, as: UTF8.self) } ?? decode(at: start) { _ in }
  }

  /// The offset just after the closing quote, or after a key without quotes.
  func end(at start: Int) -> Int {
    let quote = bytes[start]
    guard quote == .quote || quote == .apostrophe else { return endOfBareKey(at: start) }
    var offset = start + 1
    while bytes[offset] != quote {
      offset += bytes[offset] != .backslash ? 1 : bytes[offset + 1] == UInt8(ascii: "u") ? 6 : 2
    }
    return offset + 1
  }

  func endOfBareKey(at start: Int) -> Int {
    var offset = start
    while true {
      var scalar = Unicode.Scalar(bytes[offset])
      var length = 1
      if bytes[offset] == .backslash {
        guard "ux".utf8.contains(bytes[offset + 1]), let escape = try? escape(at: offset) else { return offset }
        (scalar, length) = escape
      } else if bytes[offset] >= 0x80 {
        length = (bytes + offset).sequenceLength
        let text = String(decoding: UnsafeBufferPointer(start: bytes + offset, count: length), as: UTF8.self)
        scalar = text.unicodeScalars.first ?? " "
      }
      guard Self.isKeyScalar(scalar, isFirst: offset == start) else { return offset }
      offset += length
    }
  }

  private static func isKeyScalar(_ scalar: Unicode.Scalar, isFirst: Bool) -> Bool {
    switch scalar.properties.generalCategory {
    case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter, .letterNumber: true
    case .nonspacingMark, .spacingMark, .decimalNumber, .connectorPunctuation: !isFirst || scalar == "_"
    default: scalar == "$" || (!isFirst && (scalar == "\u{200C}" || scalar == "\u{200D}"))
    }
  }

  /// Reads the escape whose backslash is at this offset.
  func escape(at offset: Int) throws(TextDamage) -> (scalar: Unicode.Scalar, length: Int) {
    let letter = Unicode.Scalar(bytes[offset + 1])
    switch letter {
    case "\"", "\\", "/": return (letter, 2)
    case "b": return ("\u{8}", 2)
    case "f": return ("\u{C}", 2)
    case "n": return ("\n", 2)
    case "r": return ("\r", 2)
    case "t": return ("\t", 2)
    case "u": return try unicodeEscape(at: offset)
    case "'" where allowsJSON5, "\n" where allowsJSON5, "\r" where allowsJSON5: return (letter, 2)
    case "x" where allowsJSON5:
      if let value = (bytes + offset + 2).hexNumber(digits: 2), value > 0 { return (Unicode.Scalar(UInt8(value)), 4) }
    default: break
    }
    throw TextDamage(kind: .badEscape, bytes: offset..<offset + 2)
  }

  private func unicodeEscape(at offset: Int) throws(TextDamage) -> (scalar: Unicode.Scalar, length: Int) {
    // Foundation refuses an escaped NUL under JSON5 only.
    guard let unit = (bytes + offset + 2).hexNumber(digits: 4), unit > 0 || !allowsJSON5 else {
      throw TextDamage(kind: .badEscape, bytes: offset..<offset + 6)
    }
    if let scalar = Unicode.Scalar(unit) { return (scalar, 6) }
    guard unit < 0xDC00, bytes[offset + 6] == .backslash, bytes[offset + 7] == UInt8(ascii: "u"),
      let low = (bytes + offset + 8).hexNumber(digits: 4), (0xDC00...0xDFFF).contains(low),
      let scalar = Unicode.Scalar(0x10000 + (unit - 0xD800) << 10 + (low - 0xDC00))
    else { throw TextDamage(kind: .loneSurrogate, bytes: offset..<offset + 6) }
    return (scalar, 12)
  }

  private func decode(at start: Int, report: (TextDamage) -> Void) -> String {
    let isQuoted = bytes[start] == .quote || bytes[start] == .apostrophe
    var offset = isQuoted ? start + 1 : start
    let stop = end(at: start) - (isQuoted ? 1 : 0)
    // A bare key and a string in single quotes exist only in JSON5, so its escapes apply to them.
    let reader = StringReader(bytes: bytes, allowsJSON5: allowsJSON5 || bytes[start] != .quote)
    var output: [UInt8] = []
    output.reserveCapacity(stop - offset)
    while offset < stop {
      var length = min(Chunk(at: bytes + offset).plainTextLength, stop - offset)
      if length == 0, bytes[offset] == .backslash {
        offset += reader.appendEscape(at: offset, to: &output, report: report)
        continue
      }
      if length == 0, bytes[offset] >= 0x80 {
        length = (bytes + offset).sequenceLength
        if length == 0 { report(TextDamage(kind: .invalidUTF8, bytes: offset..<offset + 1)) }
      } else if bytes[offset] < .space {
        report(TextDamage(kind: .controlCharacter, bytes: offset..<offset + 1))
      }
      output.append(contentsOf: UnsafeBufferPointer(start: bytes + offset, count: max(length, 1)))
      offset += max(length, 1)
    }
    return String(decoding: output, as: UTF8.self)
  }

  /// Returns how many bytes the escape took up.
  private func appendEscape(at offset: Int, to output: inout [UInt8], report: (TextDamage) -> Void) -> Int {
    do {
      let (scalar, length) = try escape(at: offset)
      UTF8.encode(scalar) { output.append($0) }
      guard bytes[offset + 1] == .carriageReturn, bytes[offset + 2] == .newline else { return length }
      output.append(.newline)
      return length + 1
    } catch {
      report(error)
      let isNul = error.bytes.count == 6 && (bytes + offset + 2).hexNumber(digits: 4) == 0
      output.append(contentsOf: isNul ? "\0".utf8 : error.kind == .badEscape ? "\\".utf8 : "\u{FFFD}".utf8)
      return isNul || error.kind != .badEscape ? 6 : 1
    }
  }
}
