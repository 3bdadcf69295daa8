import Foundation

/// Finds the cases of an enum that does not list them.
package enum EnumCases {
  /// The layout of an enum's metadata and descriptor is part of Swift's stable ABI.
  private static func caseCounts(of type: Any.Type) -> (withPayload: Int, plain: Int)? {
    let metadata = unsafeBitCast(type, to: UnsafeRawPointer.self)
    guard metadata.load(as: Int.self) == 0x201 else { return nil }
    let descriptor = metadata.load(fromByteOffset: MemoryLayout<Int>.size, as: UnsafeRawPointer.self)
    let payloadCases = descriptor.load(fromByteOffset: 20, as: UInt32.self) & 0xFF_FFFF
    return (Int(payloadCases), Int(descriptor.load(fromByteOffset: 24, as: UInt32.self)))
  }

  package static func isEnum(_ type: Any.Type) -> Bool { caseCounts(of: type) != nil }

  static func hasPayloads(_ type: Any.Type) -> Bool { (caseCounts(of: type)?.withPayload ?? 0) > 0 }

  /// The cases of an enum without payloads that a decode can give; none for any other type.
  static func all(of type: any Decodable.Type) -> [Any] {
    guard let counts = caseCounts(of: type), counts.withPayload == 0 else { return [] }
    if let iterable = type as? any CaseIterable.Type { return listed(iterable) }
    return tagged(type, count: counts.plain)
  }

  package static func rawValues(of type: any Decodable.Type) -> [Any] {
    all(of: type).compactMap { ($0 as? any RawRepresentable)?.rawValue }
  }

  /// The case of an enum without payloads that has a name.
  package static func named<Enum>(_ wanted: String, of type: Enum.Type) -> Enum? {
    every(of: type).first { name(of: $0) == wanted }
  }

  /// The cases of an enum without payloads, whether or not a decode can give them.
  package static func every<Enum>(of type: Enum.Type) -> [Enum] {
    guard let counts = caseCounts(of: type), counts.withPayload == 0 else { return [] }
    return forged(count: counts.plain).filter { name(of: $0) != nil }
  }

  private static func listed<Enum: CaseIterable>(_: Enum.Type) -> [Any] { Array(Enum.allCases) }

  /// Such an enum is stored as the position of its case, in at most one byte for up to 256 of them.
  private static func forged<Enum>(count: Int) -> [Enum] {
    guard MemoryLayout<Enum>.size <= 2, count <= 1 << (8 * MemoryLayout<Enum>.size) else { return [] }
    return (0..<count).map { position in withUnsafeBytes(of: UInt16(position)) { $0.load(as: Enum.self) } }
  }

  private static func tagged<Enum: Decodable>(_: Enum.Type, count: Int) -> [Any] {
    let cases: [Enum] = forged(count: count)
    // An `@objc` enum is stored as its raw value instead, and the runtime has no names for its cases.
    return cases.filter { forged in name(of: forged).map { canBeDecoded(forged, named: $0) } ?? false }
  }

  /// The metadata counts unavailable cases too. No decode gives one, and a `switch` over one traps.
  private static func canBeDecoded<Enum: Decodable>(_ forged: Enum, named name: String) -> Bool {
    if let raw = forged as? any RawRepresentable { return isMadeFromItsRawValue(raw) }
    return [name.quoted, "{\(name.quoted): {}}"].contains { json in
      guard let decoded = try? JSONDecoder().decode(Enum.self, from: Data(json.utf8)) else { return false }
      return Self.name(of: decoded) == name
    }
  }

  private static func isMadeFromItsRawValue<Raw: RawRepresentable>(_ forged: Raw) -> Bool {
    guard let made = Raw(rawValue: forged.rawValue) else { return false }
    return name(of: made) == name(of: forged)
  }

  /// The name of a value's case, whatever its `description` says.
  static func name<Value>(of value: Value) -> String? {
    runtimeCaseName(value).map { String(cString: $0) }
  }

  package static func name(ofAny value: Any) -> String? {
    func opened<Value>(_ value: Value) -> String? { name(of: value) }
    return _openExistential(value, do: opened)
  }
}

/// The runtime function that `String(describing:)` uses for an enum without a description of its own.
@_silgen_name("swift_EnumCaseName")
private func runtimeCaseName<Value>(_ value: Value) -> UnsafePointer<CChar>?
