import ExplorerCore
import Foundation

/// Rewrites a property list as indented JSON: keys sorted, dates in ISO 8601 and data in base64.
final class PropertyListConversion: @unchecked Sendable {
  private var json: String = ""
  private var dates: Set<Int> = []
  private var depth: Int = 0
  /// A binary list may refer to one object many times over, so its JSON is bounded by a multiple of its own size.
  private let sizeLimit: Int

  private struct Refusal: Error {
    let code: Code
    let reason: String
  }

  private static let tooDeep: Refusal = Refusal(
    code: .tooDeep, reason: "it is nested more than \(IndexLayout.maximumDepth) levels deep")

  private init(sizeLimit: Int) {
    self.sizeLimit = sizeLimit
  }

  static func isXML(_ buffer: ByteBuffer, at start: Int) -> Bool {
    let head = buffer.text(start..<start + 400).trimmed
    return head.hasPrefix("<") && head.contains("<plist")
  }

  static func document(from source: SourceText, start: Int) throws -> Document {
    let conversion = PropertyListConversion(sizeLimit: min(source.buffer.count * 200 + (1 << 24), ByteBuffer.limit))
    let isBinary = source.buffer.has("bplist".utf8, at: start)
    do {
      let first = (start..<source.buffer.count).first { !source.buffer[$0].isSpace } ?? start
      if !isBinary, nestsTooDeeply(source.buffer) { throw tooDeep }
      let decoder = PropertyListDecoder()
      decoder.userInfo = Writer.key.map { [$0: conversion] } ?? [:]
      _ = try decoder.decode(Writer.self, from: source.buffer.data(from: first))
    } catch {
      let refusal = error as? Refusal ?? Refusal(code: .syntaxError, reason: "it is damaged or cut short")
      throw UnreadableText(
        source: source, code: refusal.code, bytes: start..<start,
        message: "cannot convert this property list: \(refusal.reason)", hint: "check it with `plutil -lint`")
    }
    let converted = SourceText(name: source.name, buffer: try ByteBuffer(conversion.json + "\n"))
    return try Document(source: converted, recipe: Document.Recipe(nativeDates: conversion.dates))
  }

  /// Foundation's XML reader recurses, so the depth is checked before it sees the text.
  private static func nestsTooDeeply(_ buffer: ByteBuffer) -> Bool {
    var depth = 0
    for offset in 0..<buffer.count where buffer[offset] == UInt8(ascii: "<") {
      let has = { (tag: String) in buffer.has(tag.utf8, at: offset + 1) }
      if (has("array") && !has("array/")) || (has("dict") && !has("dict/")) { depth += 1 }
      if has("/array") || has("/dict") { depth = max(0, depth - 1) }
      if depth > IndexLayout.maximumDepth { return true }
    }
    return false
  }

  /// Decoding one of these appends a value to the conversion that `userInfo` holds.
  private struct Writer: Decodable {
    static let key: CodingUserInfoKey? = CodingUserInfoKey(rawValue: "conversion")

    init(from decoder: any Decoder) throws {
      try Self.key.flatMap { decoder.userInfo[$0] as? PropertyListConversion }?.write(decoder)
    }
  }

  private func write(_ decoder: any Decoder) throws {
    guard json.utf8.count < sizeLimit else { throw Refusal(code: .binaryInput, reason: "it expands without bound") }
    if let object = try? decoder.container(keyedBy: AnyKey.self) {
      let keys = object.allKeys.sorted { $0.stringValue < $1.stringValue }
      try writeContainer("{", "}", count: keys.count) { index in
        json += keys[index].stringValue.quoted + ": "
        _ = try object.decode(Writer.self, forKey: keys[index])
      }
    } else if var array = try? decoder.unkeyedContainer() {
      try writeContainer("[", "]", count: array.count ?? 0) { _ in _ = try array.decode(Writer.self) }
    } else {
      json += try scalar(decoder.singleValueContainer())
    }
  }

  private func writeContainer(_ open: String, _ close: String, count: Int, child: (Int) throws -> Void) throws {
    guard depth < IndexLayout.maximumDepth else { throw Self.tooDeep }
    json += open
    depth += 1
    for index in 0..<count {
      json += (index > 0 ? ",\n" : "\n") + String(repeating: "  ", count: depth)
      try child(index)
    }
    depth -= 1
    json += (count > 0 ? "\n" + String(repeating: "  ", count: depth) : "") + close
  }

  private func scalar(_ value: any SingleValueDecodingContainer) throws -> String {
    // `PropertyListEncoder` writes nil as the string "$null".
    if value.decodeNil() { return "null" }
    if let text = try? value.decode(String.self) { return text.quoted }
    if let flag = try? value.decode(Bool.self) { return String(flag) }
    if let integer = try? value.decode(Int64.self) { return String(integer) }
    if let integer = try? value.decode(UInt64.self) { return String(integer) }
    if let real = try? value.decode(Double.self) { return real.isFinite ? String(real) : String(real).quoted }
    if let data = try? value.decode(Data.self) { return data.base64EncodedString().quoted }
    guard let date = try? value.decode(Date.self) else {
      throw Refusal(code: .binaryInput, reason: "it holds a value that JSON has no form for, as keyed archives do")
    }
    dates.insert(json.utf8.count)
    return date.iso8601Text.quoted
  }
}
