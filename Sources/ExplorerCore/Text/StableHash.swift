extension Sequence<UInt8> {
  /// A 64-bit FNV-1a hash. Unlike `hashValue`, it is the same in every process.
  /// Other modules hash whole files with it, which is many times slower unless they can specialize it.
  @inlinable package var stableHash: UInt64 {
    reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
  }
}

extension String {
  package var stableHash: UInt64 { utf8.stableHash }
}
