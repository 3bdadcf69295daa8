/// Finds the cases of an enum that does not list them.
enum EnumCases {
  /// The layout of an enum's metadata and descriptor is part of Swift's stable ABI.
  private static func caseCounts(of type: Any.Type) -> (withPayload: Int, plain: Int)? {
    let metadata = unsafeBitCast(type, to: UnsafeRawPointer.self)
    guard metadata.load(as: Int.self) == 0x201 else { return nil }
    let descriptor = metadata.load(fromByteOffset: MemoryLayout<Int>.size, as: UnsafeRawPointer.self)
    let payloadCases = descriptor.load(fromByteOffset: 20, as: UInt32.self) & 0xFF_FFFF
    return (Int(payloadCases), Int(descriptor.load(fromByteOffset: 24, as: UInt32.self)))
  }

  static func isEnum(_ type: Any.Type) -> Bool { caseCounts(of: type) != nil }

  /// Every case of an enum without payloads; none for any other type.
  static func all(of type: any Decodable.Type) -> [Any] {
    guard let counts = caseCounts(of: type), counts.withPayload == 0 else { return [] }
    if let iterable = type as? any CaseIterable.Type { return listed(iterable) }
    return tagged(type, count: counts.plain)
  }

  static func rawValues(of type: any Decodable.Type) -> [Any] {
    all(of: type).compactMap { ($0 as? any RawRepresentable)?.rawValue }
  }

  private static func listed<Enum: CaseIterable>(_: Enum.Type) -> [Any] { Array(Enum.allCases) }

  /// Such an enum is stored as the position of its case, in at most one byte for up to 256 of them.
  private static func tagged<Enum: Decodable>(_: Enum.Type, count: Int) -> [Any] {
    guard MemoryLayout<Enum>.size <= 2, count <= 1 << (8 * MemoryLayout<Enum>.size) else { return [] }
    let cases = (0..<count).map { position in withUnsafeBytes(of: UInt16(position)) { $0.load(as: Enum.self) } }
    // An `@objc` enum is stored as its raw value instead, and the runtime has no names for its cases.
    return cases.filter { name(of: $0) != nil }
  }

  /// The name of a value's case, whatever its `description` says.
  static func name<Value>(of value: Value) -> String? {
    runtimeCaseName(value).map { String(cString: $0) }
  }
}

/// The runtime function that `String(describing:)` uses for an enum without a description of its own.
@_silgen_name("swift_EnumCaseName")
private func runtimeCaseName<Value>(_ value: Value) -> UnsafePointer<CChar>?
