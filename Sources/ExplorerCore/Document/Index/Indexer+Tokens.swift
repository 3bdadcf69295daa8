/// Skipping over the tokens of plain JSON. Each function takes a token's offset and returns the offset after it.
extension Indexer {
  @inline(__always) mutating func skipSpace(_ start: Int) throws -> Int {
    var offset = start
    while true {
      let byte = bytes[offset]
      if _fastPath(byte > .space && byte != .slash) { return offset }
      if byte == .space {
        offset &+= 1
      } else if byte == .newline {
        offset &+= 1 &+ Chunk(at: bytes + offset + 1).indentLength
      } else if byte == .tab || byte == .carriageReturn {
        offset &+= 1
      } else {
        let next = try skipJSON5Space(at: offset)
        if next == offset { return offset }
        offset = next
      }
    }
  }

  @inline(__always) mutating func skipScalar(at offset: Int, startingWith byte: UInt8) throws -> Int {
    if byte == .quote { return try skipString(at: offset) }
    if byte.isDigit || byte == .minus { return try skipNumber(at: offset) }
    let length = literalLength(at: offset)
    return length > 0 ? offset &+ length : try skipJSON5Scalar(at: offset)
  }

  /// The length of the `true`, `false` or `null` at this offset, or 0.
  @inline(__always) func literalLength(at offset: Int) -> Int {
    switch UInt32(bigEndian: UnsafeRawPointer(bytes + offset).loadUnaligned(as: UInt32.self)) {
    case 0x7472_7565, 0x6E75_6C6C: 4
    case 0x6661_6C73: bytes[offset &+ 4] == UInt8(ascii: "e") ? 5 : 0
    default: 0
    }
  }

  @inline(__always) mutating func skipString(at start: Int) throws -> Int {
    var offset = start &+ 1
    while true {
      let length = Chunk(at: bytes + offset).plainTextLength
      offset &+= length
      if length == 16 { continue }
      if _fastPath(bytes[offset] == .quote) { return offset &+ 1 }
      offset = try skipOddText(at: offset, inStringAt: start)
    }
  }

  /// Skips an escape, a control character or a run of characters outside ASCII.
  @inline(never) mutating func skipOddText(at start: Int, inStringAt opening: Int) throws -> Int {
    sawOddText = true
    var offset = start
    while bytes[offset] >= 0x80 {
      let length = (bytes + offset).sequenceLength
      if length == 0 { note(.invalidUTF8, offset..<offset + 1) }
      offset &+= max(length, 1)
    }
    if offset > start { return offset }
    guard offset < end else { throw stop(.endOfString, at: opening) }
    guard bytes[offset] == .backslash else {
      note(.controlCharacter, offset..<offset + 1)
      return offset + 1
    }
    let isUnicode = bytes[offset + 1] == UInt8(ascii: "u")
    let next = offset + (isUnicode ? 6 : 2)
    guard next < end, !isUnicode || !(offset + 2..<next).contains(where: { bytes[$0] == bytes[opening] }) else {
      throw next < end ? stop(.value, at: offset) : stop(.endOfString, at: opening)
    }
    do {
      let reader = StringReader(bytes: bytes, allowsJSON5: false)
      let isOwnQuote = bytes[offset + 1] == bytes[opening]
      return isOwnQuote ? next : try offset + reader.escape(at: offset).length
    } catch {
      note(error.kind, error.bytes)
      return next
    }
  }

  @inline(__always) mutating func skipNumber(at start: Int) throws -> Int {
    var offset = bytes[start] == .minus ? start &+ 1 : start
    var isWellFormed = bytes[offset].isDigit
    if bytes[offset] == .digitZero { offset &+= 1 } else { offset = skipDigits(offset) }
    if bytes[offset] == .dot {
      isWellFormed = isWellFormed && bytes[offset &+ 1].isDigit
      offset = skipDigits(offset &+ 1)
    }
    if bytes[offset].isExponentMark {
      offset &+= bytes[offset &+ 1] == .plus || bytes[offset &+ 1] == .minus ? 2 : 1
      isWellFormed = isWellFormed && bytes[offset].isDigit
      offset = skipDigits(offset)
    }
    return _fastPath(isWellFormed && !bytes[offset].continuesNumber) ? offset : try skipOddNumber(at: start)
  }

  @inline(__always) private func skipDigits(_ start: Int) -> Int {
    var offset = start
    while bytes[offset].isDigit { offset &+= 1 }
    return offset
  }
}
