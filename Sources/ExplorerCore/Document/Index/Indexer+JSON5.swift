/// The slow paths: what only JSON5 allows, and numbers that are not well formed.
extension Indexer {
  /// Skips one comment or one JSON5 white space character. Returns `start` if there is neither.
  @inline(never) mutating func skipJSON5Space(at start: Int) throws -> Int {
    if bytes[start] == 0x0B || bytes[start] == 0x0C {
      note(.json5Space, start..<start + 1, at: open)
      return start + 1
    }
    guard bytes[start] == .slash else { return start }
    var offset = start + 2
    if bytes[start + 1] == .slash {
      while offset < end, !bytes[offset].isLineBreak { offset += 1 }
    } else if bytes[start + 1] == .asterisk {
      while offset < end, !(bytes[offset] == .asterisk && bytes[offset + 1] == .slash) { offset += 1 }
      guard offset < end else { throw stop(.endOfComment, at: start) }
      offset += 2
    } else {
      return start
    }
    note(.comment, start..<offset, at: open)
    return offset
  }

  @inline(never) mutating func skipJSON5Scalar(at start: Int) throws -> Int {
    if bytes[start] == .apostrophe { return try skipSingleQuotedString(at: start) }
    guard "+.IN".utf8.contains(bytes[start]) else { throw stop(.value, at: start) }
    return try skipOddNumber(at: start)
  }

  @inline(never) mutating func skipJSON5Key(at start: Int) throws -> Int {
    sawOddText = true
    if bytes[start] == .apostrophe { return try skipSingleQuotedString(at: start) }
    let next = StringReader(bytes: bytes, allowsJSON5: true).endOfBareKey(at: start)
    guard next > start else { throw stop(.key, at: start) }
    note(.unquotedKey, start..<next)
    return next
  }

  @inline(never) mutating func skipOddNumber(at start: Int) throws -> Int {
    var next = start
    while bytes[next].continuesNumber { next += 1 }
    let token = UnsafeBufferPointer(start: bytes + start, count: next - start)
    // Foundation's plain scanner takes any run of these bytes for a number, and checks it when it is read.
    let passesUnread =
      (token[0].isDigit || token[0] == .minus) && token.allSatisfy { !$0.isLetter || $0.isExponentMark }
    if passesUnread {
      note(.malformedNumber, start..<next)
    } else if let literal = NumberLiteral(token, allowsJSON5: true) {
      note(literal.isFinite ? .json5Number : .nonFiniteNumber, start..<next)
    } else {
      throw stop(.value, at: start)
    }
    return next
  }

  private mutating func skipSingleQuotedString(at start: Int) throws -> Int {
    var offset = start + 1
    while bytes[offset] != .apostrophe {
      let byte = bytes[offset]
      let isPlain = byte >= .space && byte < 0x80 && byte != .backslash
      offset = isPlain ? offset + 1 : try skipOddText(at: offset, inStringAt: start)
    }
    note(.singleQuotes, start..<offset + 1)
    return offset + 1
  }
}
