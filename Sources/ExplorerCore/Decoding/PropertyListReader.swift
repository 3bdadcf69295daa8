import Foundation

/// Reads a scalar as `PropertyListDecoder` does, which has no strategies, and dates and data of its own.
struct PropertyListReader {
  private let list: PropertyList
  private let document: Document
  private let node: Node
  private let native: PropertyList.Native?

  init(_ list: PropertyList, at node: Node, in document: Document) {
    self.list = list
    self.document = document
    self.node = node
    native = document.native(at: node)
  }

  func read(_ record: TypeRecord) throws(Refusal) -> Any {
    let mismatch = Refusal.wrongKind(record.type)
    // Integers of 128 bits are left to the standard library, which refuses everything.
    if let integer = record.integerType, integer.bitWidth > 64 { throw mismatch }
    // In OpenStep, what a super decoder has for an absent key is no null.
    if node == .absent, list.format == .openStep { throw mismatch }
    if document.isNull(node) { throw .null(record.type) }
    if case .damaged(let sort) = native { throw sort == Self.sort(readAs: record) ? .damagedElement : mismatch }
    guard let value = try value(as: record) else { throw mismatch }
    return value
  }

  private static func sort(readAs record: TypeRecord) -> PropertyList.Native.Sort? {
    record.isNumber ? .number : [.date: .date, .data: .data, .string: .string][record.reading]
  }

  /// Nil for a value of another kind.
  private func value(as record: TypeRecord) throws(Refusal) -> Any? {
    switch record.reading {
    case .bool: return document.kind(of: node) == .bool ? document.isTrue(node) : nil
    case .string: return native == nil ? document.string(at: node) : nil
    case .date: return native?.date
    case .data: return document.data(at: node)
    case .int, .otherInteger, .double, .float:
      guard let double else { return nil }
      guard let number = number(double, as: record) else { throw .misfit }
      return number
    case .url, .decimal, .stringDictionary, .initializer: preconditionFailure("these run an initializer")
    }
  }

  private var double: Double? {
    if case .real(let bits, _) = native { return Double(bitPattern: bits) }
    return document.kind(of: node) == .number ? Double(document.tokenText(at: node)) : nil
  }

  private func number(_ double: Double, as record: TypeRecord) -> Any? {
    if let type = record.integerType { return integer(type, near: double) }
    guard record.reading == .float else { return double }
    if case .real(_, let floatBits) = native { return floatBits.map(Float.init(bitPattern:)) }
    return list.float(of: document.tokenText(at: node))
  }

  private func integer<Integer: FixedWidthInteger>(_: Integer.Type, near double: Double) -> Any? {
    document.number(at: node)?.form == .integer ? Integer(document.tokenText(at: node)) : Integer(exactly: double)
  }
}

extension Refusal {
  /// OpenStep has an older decoder, which reports a nested container's error at the container around it.
  func errorInOpenStep(of call: Call) -> DecodingError? {
    guard [.nested, .nestedUnkeyed, .superDecoder].contains(call.operation) else { return nil }
    let type: Any.Type = call.operation == .nested ? [String: Any].self : [Any].self
    let context = { (text: String) in
      DecodingError.Context(codingPath: call.site.parent?.codingPath ?? [], debugDescription: text)
    }
    switch self {
    case .missingKey, .pastEnd: return .valueNotFound(type, context("There is no value for a nested container."))
    case .null where call.site.key == nil: return .valueNotFound(type, context("Expected \(type) but found null."))
    default: return .typeMismatch(type, context("Expected to decode \(type) but found another kind of value instead."))
    }
  }
}
