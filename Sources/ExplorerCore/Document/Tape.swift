/// The reads that need nothing but the bytes and the index.
package protocol IndexReading {
  var bytes: UnsafePointer<UInt8> { get }
  var words: UnsafeMutablePointer<UInt32> { get }
  var isValidUTF8: Bool { get }
}

/// A document's memory without a reference to the document, so that hot loops do no reference counting. Whoever holds
/// one must keep the document alive.
package struct Tape: IndexReading {
  package let bytes: UnsafePointer<UInt8>
  package let words: UnsafeMutablePointer<UInt32>
  package let isValidUTF8: Bool
}

/// Other targets get no copy of a generic function for their type, so those that they call in loops bring their own.
extension IndexReading {
  @inline(__always) private func word(_ node: Node, _ part: Int = 0) -> UInt32 { words[Int(node.index) &+ part] }

  @_specialize(where Self == Document)
  @inline(__always) package func offset(of node: Node) -> Int { Int(word(node) & ~IndexLayout.containerBit) }
  @_specialize(where Self == Document)
  @inline(__always) package func isContainer(_ node: Node) -> Bool { word(node) & IndexLayout.containerBit != 0 }
  @_specialize(where Self == Document)
  @inline(__always) package func isNull(_ node: Node) -> Bool { !isContainer(node) && bytes[Int(word(node))] == 0x6E }

  /// The kind of a value. Keys have none.
  @_specialize(where Self == Document)
  @inline(__always) package func kind(of node: Node) -> JSONKind {
    if isContainer(node) { return word(node, 2) & IndexLayout.objectBit != 0 ? .object : .array }
    switch bytes[Int(word(node))] {
    case .quote, .apostrophe: return .string
    case UInt8(ascii: "t"), UInt8(ascii: "f"): return .bool
    case UInt8(ascii: "n"): return .null
    default: return .number
    }
  }

  /// How many elements or members a container has, duplicates included; 0 for a scalar.
  @_specialize(where Self == Document)
  @inline(__always) package func count(of node: Node) -> Int {
    isContainer(node) ? Int(word(node, 2) & IndexLayout.countMask) : 0
  }

  @_specialize(where Self == Document)
  @inline(__always) package func hasOddKeys(_ object: Node) -> Bool { word(object, 2) & IndexLayout.oddKeysBit != 0 }

  /// The node after this one and all that it contains.
  @_specialize(where Self == Document)
  @inline(__always) package func successor(of node: Node) -> Node {
    isContainer(node) ? Node(index: word(node, 1)) : node.advanced(by: 1)
  }

  /// The first element or key of a container, which is its successor if it is empty.
  @inline(__always) package func firstChild(of node: Node) -> Node { node.advanced(by: IndexLayout.containerWords) }

  @inline(__always) func strings(allowingJSON5: Bool = true) -> StringReader {
    StringReader(bytes: bytes, allowsJSON5: allowingJSON5)
  }

  /// The text of a string or a key, as `JSONDecoder` reads it.
  @inline(__always) func string(at node: Node, allowsJSON5: Bool) throws(TextDamage) -> String {
    let reader = strings(allowingJSON5: allowsJSON5)
    if isValidUTF8, let plain = reader.unescapedBytes(at: offset(of: node)) {
      return String(decoding: plain, as: UTF8.self)
    }
    return try reader.text(at: offset(of: node))
  }

  /// Nil for a string that is damaged, or that only JSON5 has.
  package func strictString(at node: Node) -> String? { try? string(at: node, allowsJSON5: false) }

  /// The bytes of a string or a key that needs no unescaping.
  @_specialize(where Self == Document)
  @inline(__always) package func unescapedBytes(at node: Node) -> UnsafeBufferPointer<UInt8>? {
    strings().unescapedBytes(at: offset(of: node))
  }

  /// Compares a key of an object without odd keys.
  @_specialize(where Self == Document)
  @inline(__always) package func plainKey(_ key: Node, equals name: UnsafeBufferPointer<UInt8>) -> Bool {
    let start = bytes + offset(of: key) + 1
    for index in 0..<name.count where start[index] != name[index] || start[index] == .quote { return false }
    return start[name.count] == .quote
  }

  @inline(__always) package func isTrue(_ node: Node) -> Bool { bytes[offset(of: node)] == UInt8(ascii: "t") }

  /// The value, if it is a well-formed integer of at most 18 digits.
  @_specialize(where Self == Document)
  @inline(__always) package func shortInteger(at node: Node) -> Int64? {
    guard !isContainer(node) else { return nil }
    let start = bytes + offset(of: node)
    let digits = start[0] == .minus ? start + 1 : start
    var (value, length): (Int64, Int) = (0, 0)
    while digits[length].isDigit {
      value = value &* 10 &+ Int64(digits[length] &- .digitZero)
      length &+= 1
    }
    guard length > 0, length <= 18, !digits[length].continuesNumber, length == 1 || digits[0] != .digitZero else {
      return nil
    }
    return start[0] == .minus ? 0 &- value : value
  }

  /// The value, if it is a well-formed number of at most 15 digits without an exponent. Both the digits and the
  /// power of ten are then exact in a `Double`, so one division rounds correctly.
  @_specialize(where Self == Document)
  @inline(__always) package func shortReal(at node: Node) -> Double? {
    guard !isContainer(node) else { return nil }
    let start = bytes + offset(of: node)
    var cursor = start[0] == .minus ? start + 1 : start
    guard cursor[0].isDigit, cursor[0] != .digitZero || !cursor[1].isDigit else { return nil }
    var (value, divisor, digits, isInFraction): (Int64, Int64, Int, Bool) = (0, 1, 0, false)
    while digits <= 15 {
      if cursor[0].isDigit {
        value = value &* 10 &+ Int64(cursor[0] &- .digitZero)
        digits &+= 1
        if isInFraction { divisor &*= 10 }
      } else if cursor[0] == .dot, !isInFraction, cursor[1].isDigit {
        isInFraction = true
      } else {
        break
      }
      cursor += 1
    }
    guard digits <= 15, !cursor[0].continuesNumber else { return nil }
    return start[0] == .minus ? -(Double(value) / Double(divisor)) : Double(value) / Double(divisor)
  }

  /// The value of the first member with a key, in an object without odd keys; `Node.absent` if there is none.
  @inline(__always) func plainValue(forKey name: UnsafeBufferPointer<UInt8>, in object: Node) -> Node {
    var key = firstChild(of: object)
    let end = successor(of: object)
    while key < end {
      if plainKey(key, equals: name) { return key.advanced(by: 1) }
      key = successor(of: key.advanced(by: 1))
    }
    return .absent
  }
}
