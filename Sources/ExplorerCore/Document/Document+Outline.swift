/// Telling quickly which values would get the same hint.
extension Document {
  /// A hash of a value's kind and form: the pattern of a string, the size of a number, the keys of an object.
  package func outline(of node: Node) -> UInt64 {
    var hash = OutlineHash()
    let kind = kind(of: node)
    hash.add(bytes[offset(of: node)].isDigit ? .digitZero : bytes[offset(of: node)])
    switch kind {
    case .null, .bool: break
    case .number: hash.addPattern(of: token(at: node))
    case .string:
      let span = span(ofText: node)
      let text = UnsafeBufferPointer(start: bytes + span.lowerBound + 1, count: max(0, span.count - 2))
      hash.addPattern(of: text)
      if text.count <= 9, text.first?.isDigit == false, isTellingWord(node) { hash.add(text) }
    case .array:
      hash.add(UInt8(min(count(of: node), 4)))
      for child in children(of: node).prefix(4) { hash.add(firstMark(of: child)) }
    case .object:
      for member in members(of: node).prefix(64) {
        if let key = unescapedBytes(at: member.key) { hash.add(key) }
        hash.add(isContainer(member.value) ? firstMark(of: member.value) : 0)
      }
    }
    return hash.value
  }

  private func firstMark(of node: Node) -> UInt8 {
    let byte = bytes[offset(of: node)]
    return byte.isDigit || byte == .minus ? .digitZero : byte
  }

  private func isTellingWord(_ node: Node) -> Bool {
    let text = text(at: node)
    return text.saysNoValue || FormFinder.wordAsBool(text) != nil || Double(text) != nil
  }
}

private struct OutlineHash {
  private(set) var value: UInt64 = 0xCBF2_9CE4_8422_2325

  /// Enough for an ISO 8601 date with a zone.
  private static var markLimit: Int { 18 }

  @inline(__always) mutating func add(_ byte: UInt8) { value = (value ^ UInt64(byte)) &* 0x100_0000_01B3 }

  mutating func add(_ bytes: UnsafeBufferPointer<UInt8>) {
    for byte in bytes { add(byte) }
  }

  /// One mark for each run of letters and digits, and each other byte as it is.
  mutating func addPattern(of text: UnsafeBufferPointer<UInt8>) {
    var run: UInt8 = 0
    var marks = 0
    var hasLetter = false
    for byte in text where marks < Self.markLimit {
      if byte.isDigit || byte.isLetter || byte >= 0x80 {
        run = max(run, byte.isDigit ? 1 : 2)
        hasLetter = hasLetter || run == 2
      } else {
        add(run)
        add(byte)
        run = 0
        marks += 1
      }
    }
    add(run)
    guard !hasLetter, let first = text.first else { return }
    // 0 and 1 may be Booleans, a leading zero may be a blank date, and the longest integers differ in range.
    add(UInt8(min(text.count, 24)))
    if first == .digitZero || (text.count == 1 && first == .digitZero + 1) || text.count > 18 { add(first) }
  }
}
