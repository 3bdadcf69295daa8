/// Sixteen bytes, examined at once.
package struct Chunk {
  private let bytes: SIMD16<Int8>

  @inline(__always) package init(at pointer: UnsafePointer<UInt8>) {
    bytes = UnsafeRawPointer(pointer).loadUnaligned(as: SIMD16<Int8>.self)
  }

  /// Comparing with a scalar compiles to a loop over the lanes, and only comparing two vectors to one instruction.
  @inline(__always) private func all(_ byte: UInt8) -> SIMD16<Int8> { SIMD16(repeating: Int8(bitPattern: byte)) }

  /// How many bytes come before the first quote, backslash, control character or byte outside ASCII.
  @inline(__always) var plainTextLength: Int {
    Self.firstLane((bytes .== all(.quote)) .| (bytes .== all(.backslash)) .| (bytes .< all(.space)))
  }

  /// How many bytes come before the first quote, backslash or control character.
  @inline(__always) var unescapedLength: Int {
    Self.firstLane((bytes .== all(.quote)) .| (bytes .== all(.backslash)) .| ((bytes & all(0xE0)) .== all(0)))
  }

  /// How many bytes come before the first backslash, or the first place where a text may start: where this chunk has
  /// the text's first byte and `ahead` has its last, in either letter case.
  @inline(__always) package func distance(toFirst first: UInt8, last: UInt8, ahead: Chunk) -> Int {
    let starts = (bytes | all(0x20)) .== all(first | 0x20)
    let ends = (ahead.bytes | all(0x20)) .== all(last | 0x20)
    return Self.firstLane((starts .& ends) .| (bytes .== all(.backslash)))
  }

  @inline(__always) var indentLength: Int { Self.firstLane(bytes .!= all(.space)) }

  @inline(__always) var hasLineBreak: Bool {
    Self.firstLane((bytes .== all(.newline)) .| (bytes .== all(.carriageReturn))) < 16
  }

  /// Continuation bytes are the lowest when taken as signed.
  @inline(__always) var scalarCount: Int {
    let halves = unsafeBitCast(bytes .> all(0xBF), to: SIMD2<UInt64>.self)
    let ones: UInt64 = 0x0101_0101_0101_0101
    return Int(truncatingIfNeeded: (((halves.x & ones) &+ (halves.y & ones)) &* ones) >> 56)
  }

  @inline(__always) private static func firstLane(_ mask: SIMDMask<SIMD16<Int8>>) -> Int {
    let halves = unsafeBitCast(mask, to: SIMD2<UInt64>.self)
    return halves.x != 0 ? halves.x.trailingZeroBitCount >> 3 : 8 &+ halves.y.trailingZeroBitCount >> 3
  }
}
