import Foundation

/// What a document's JSON does not show of the property list that it was converted from.
package struct PropertyList: Codable, Equatable, Sendable {
  package enum Format: String, Codable, Sendable { case xml, binary, openStep }

  /// A value that JSON has no exact form for. Numbers are kept as their bits, which survive being sent to the worker.
  package enum Native: Codable, Equatable, Sendable {
    package enum Sort: String, Codable, Sendable { case number, date, data, string }

    /// Seconds since 2001.
    case date(bits: UInt64)
    /// Its text is base64.
    case data
    /// One that is not finite, or whose `Float` does not follow from its text. Nil if `Float` is refused.
    case real(bits: UInt64, floatBits: UInt32?)
    /// Foundation finds the damage only when a model reads the value.
    case damaged(Sort)
    /// A reference in a keyed archive, which no Codable type can read.
    case reference
  }

  package let format: Format
  /// By the offset of the value that stands for each.
  package var natives: [Int: Native]

  package init(_ format: Format, natives: [Int: Native] = [:]) {
    self.format = format
    self.natives = natives
  }

  /// What Foundation gives for a number as a `Float`. A binary list refuses to round a real.
  package func float(of number: String) -> Float? {
    let isReal = Int64(number) == nil && UInt64(number) == nil
    return format == .binary && isReal ? Double(number).flatMap(Float.init(exactly:)) : Float(number)
  }

  /// The same list after its values have moved. Those with no new offset are gone.
  package func moving(_ offset: (Int) -> Int?) -> PropertyList {
    let moved = natives.compactMap { old, native in offset(old).map { ($0, native) } }
    return PropertyList(format, natives: Dictionary(moved) { first, _ in first })
  }
}

extension PropertyList.Native {
  package init(_ date: Date) { self = .date(bits: date.timeIntervalSinceReferenceDate.bitPattern) }

  package var date: Date? {
    if case .date(let bits) = self { Date(timeIntervalSinceReferenceDate: Double(bitPattern: bits)) } else { nil }
  }

  /// The one Swift type that reads it.
  package var typeName: String? {
    switch self {
    case .date: "Date"
    case .data: "Data"
    case .real: "Double"
    case .damaged, .reference: nil
    }
  }
}

extension Document {
  package var isPropertyList: Bool { recipe.propertyList != nil }

  /// The class of Foundation's whose verdict counts.
  package var decoderName: String { isPropertyList ? "PropertyListDecoder" : "JSONDecoder" }

  package func native(at node: Node) -> PropertyList.Native? {
    node == .absent ? nil : recipe.propertyList?.natives[offset(of: node)]
  }

  package func data(at node: Node) -> Data? { native(at: node) == .data ? Data(base64Encoded: text(at: node)) : nil }

  func describeNative(at node: Node) -> String? {
    switch native(at: node) {
    case .date: "the date \(text(at: node))"
    case .data: "\((data(at: node)?.count ?? 0).counting("byte")) of data"
    case .real(let bits, _): "the number \(Double(bitPattern: bits))"
    case .damaged(let sort): "a damaged \(sort.rawValue)"
    case .reference: "a reference in a keyed archive"
    case nil: nil
    }
  }
}
