extension UInt8 {
  package static var tab: UInt8 { 0x09 }
  package static var newline: UInt8 { 0x0A }
  package static var carriageReturn: UInt8 { 0x0D }
  package static var space: UInt8 { 0x20 }
  package static var quote: UInt8 { 0x22 }
  package static var apostrophe: UInt8 { 0x27 }
  package static var asterisk: UInt8 { 0x2A }
  static var plus: UInt8 { 0x2B }
  package static var comma: UInt8 { 0x2C }
  package static var minus: UInt8 { 0x2D }
  package static var dot: UInt8 { 0x2E }
  package static var slash: UInt8 { 0x2F }
  package static var digitZero: UInt8 { 0x30 }
  package static var colon: UInt8 { 0x3A }
  package static var openBracket: UInt8 { 0x5B }
  package static var backslash: UInt8 { 0x5C }
  package static var closeBracket: UInt8 { 0x5D }
  package static var openBrace: UInt8 { 0x7B }
  package static var closeBrace: UInt8 { 0x7D }

  package var isDigit: Bool { self &- 0x30 < 10 }
  package var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
  var isExponentMark: Bool { self | 0x20 == 0x65 }
  package var isLineBreak: Bool { self == .newline || self == .carriageReturn }
  package var isSpace: Bool { self == .space || self == .tab || isLineBreak }
  package var isContinuation: Bool { self & 0xC0 == 0x80 }
  /// Whether a number token, well formed or not, runs on over this byte.
  package var continuesNumber: Bool { isDigit || isLetter || self == .dot || self == .plus || self == .minus }

  var hexValue: UInt32? {
    isDigit ? UInt32(self - 0x30) : (self | 0x20) &- 0x61 < 6 ? UInt32((self | 0x20) - 0x57) : nil
  }
}

extension UnsafePointer<UInt8> {
  /// The length of the multi-byte UTF-8 sequence that starts here, or 0 if it is not well formed.
  @inline(__always) var sequenceLength: Int {
    let first = self[0]
    let second = self[1]
    guard second.isContinuation else { return 0 }
    if first < 0xE0 { return first >= 0xC2 ? 2 : 0 }
    guard self[2].isContinuation else { return 0 }
    if first < 0xF0 { return (first == 0xE0 && second < 0xA0) || (first == 0xED && second > 0x9F) ? 0 : 3 }
    let isOutOfRange = first > 0xF4 || (first == 0xF0 && second < 0x90) || (first == 0xF4 && second > 0x8F)
    return self[3].isContinuation && !isOutOfRange ? 4 : 0
  }

  func hexNumber(digits: Int) -> UInt32? {
    var number: UInt32 = 0
    for index in 0..<digits {
      guard let digit = self[index].hexValue else { return nil }
      number = number << 4 | digit
    }
    return number
  }
}
