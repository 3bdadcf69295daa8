import ExplorerCore
import Foundation

/// Rewrites a property list as indented JSON: keys sorted, dates in ISO 8601 and data in base64.
///
/// Foundation does all the reading, and what it makes of each value that JSON has no form for is noted beside the text.
final class PropertyListConversion: @unchecked Sendable {
  private struct Refusal: Error {
    let code: Code
    let reason: String
  }

  private static let tooDeep: Refusal = Refusal(
    code: .tooDeep, reason: "it is nested more than \(IndexLayout.maximumDepth) levels deep")

  private var json: String = ""
  private var list: PropertyList
  private var depth: Int = 0
  /// A binary list may refer to one object many times over, so its JSON is bounded by a multiple of its own size.
  private let sizeLimit: Int
  /// In XML: the element that is being written, and where each stretch of the JSON is in the file.
  private var element: XMLElementPlace?
  private var stretches: [(start: Int, source: Int)] = [(0, 0)]

  private init(_ format: PropertyList.Format, size: Int) {
    list = PropertyList(format)
    sizeLimit = min(size * 200 + (1 << 24), ByteBuffer.limit)
  }

  /// `source` is the list as UTF-8, if it is text, and `data` is what the app would be given.
  static func document(from data: Data, in format: PropertyList.Format, source: SourceText, start: Int) throws
    -> Document
  {
    let conversion = PropertyListConversion(format, size: data.count)
    do {
      // Foundation's XML reader recurses, so the depth is checked before it sees the text.
      if format == .xml { conversion.element = try rootElement(in: source.buffer, from: start) }
      let decoder = PropertyListDecoder()
      decoder.userInfo = Writer.key.map { [$0: conversion] } ?? [:]
      _ = try decoder.decode(Writer.self, from: data)
    } catch {
      let refusal = error as? Refusal ?? Refusal(code: .syntaxError, reason: reason(for: error))
      throw UnreadableText(
        source: source, code: refusal.code, bytes: start..<start,
        message: "cannot convert this property list: \(refusal.reason)", hint: "check it with `plutil -lint`")
    }
    let host = format == .xml ? SourceText.Host(source, stretches: conversion.stretches) : nil
    let converted = SourceText(name: source.name, buffer: try ByteBuffer(conversion.json + "\n"), host: host)
    return try Document(source: converted, recipe: Document.Recipe(propertyList: conversion.list))
  }

  private static func rootElement(in buffer: ByteBuffer, from start: Int) throws -> XMLElementPlace? {
    do {
      return try XMLElementPlace.root(in: buffer, from: start)
    } catch {
      throw tooDeep
    }
  }

  /// Foundation's own words have the line.
  private static func reason(for error: any Error) -> String {
    guard case .dataCorrupted(let context)? = error as? DecodingError else { return "it is damaged or cut short" }
    let detail = (context.underlyingError as? CocoaError)?.userInfo[NSDebugDescriptionErrorKey] as? String
    return "it is damaged or cut short (\((detail ?? context.debugDescription).printable.abridged(to: 160)))"
  }

  /// Decoding one of these appends a value to the conversion that `userInfo` holds.
  private struct Writer: Decodable {
    static let key: CodingUserInfoKey? = CodingUserInfoKey(rawValue: "conversion")

    init(from decoder: any Decoder) throws {
      try Self.key.flatMap { decoder.userInfo[$0] as? PropertyListConversion }?.write(decoder)
    }
  }

  private func mark(_ offset: Int?) {
    if let offset { stretches.append((json.utf8.count, offset)) }
  }

  private func write(_ decoder: any Decoder) throws {
    guard json.utf8.count < sizeLimit else { throw Refusal(code: .binaryInput, reason: "it expands without bound") }
    let own = element
    mark(own?.bytes.lowerBound)
    defer { mark(own?.bytes.upperBound) }
    let value = try decoder.singleValueContainer()
    // `PropertyListEncoder` writes nil as the string "$null".
    if value.decodeNil() {
      json += "null"
      return
    }
    if let object = try Self.unlessMismatched({ try decoder.container(keyedBy: AnyKey.self) }) {
      let keys = object.allKeys.sorted { $0.stringValue < $1.stringValue }
      try writeContainer("{", "}", count: keys.count) { index in
        let member = own?.members[keys[index].stringValue]
        mark(member?.key.lowerBound)
        json += keys[index].stringValue.quoted
        mark(member?.key.upperBound)
        json += ": "
        element = member?.value
        _ = try object.decode(Writer.self, forKey: keys[index])
      }
    } else if var array = try Self.unlessMismatched(decoder.unkeyedContainer) {
      try writeContainer("[", "]", count: array.count ?? 0) { index in
        element = own?.elements.dropFirst(index).first
        _ = try array.decode(Writer.self)
      }
    } else {
      let (text, native) = try scalar(value)
      list.natives[json.utf8.count] = native
      json += text
    }
  }

  private static func unlessMismatched<Value>(_ read: () throws -> Value) throws -> Value? {
    do {
      return try read()
    } catch DecodingError.typeMismatch {
      return nil
    }
  }

  private func writeContainer(_ open: String, _ close: String, count: Int, child: (Int) throws -> Void) throws {
    guard depth < IndexLayout.maximumDepth else { throw Self.tooDeep }
    json += open
    mark(element?.openingEnd)
    depth += 1
    for index in 0..<count {
      json += (index > 0 ? ",\n" : "\n") + String(repeating: "  ", count: depth)
      try child(index)
    }
    depth -= 1
    json += (count > 0 ? "\n" + String(repeating: "  ", count: depth) : "") + close
  }

  private typealias Scalar = (text: String, native: PropertyList.Native?)

  private func scalar(_ value: any SingleValueDecodingContainer) throws -> Scalar {
    let readings: [(sort: PropertyList.Native.Sort, read: () throws -> Scalar)] = [
      (.string, { (try value.decode(String.self).quoted, nil) }),
      (.number, { self.number(try value.decode(Double.self), in: value) }),
      (.number, { (String(try value.decode(Bool.self)), nil) }),
      (.data, { (try value.decode(Data.self).base64EncodedString().quoted, .data) }),
      (.date, { Self.date(try value.decode(Date.self)) }),
    ]
    for (sort, read) in readings {
      do {
        if let scalar = try Self.unlessMismatched(read) { return scalar }
      } catch DecodingError.dataCorrupted {
        return ("<damaged \(sort.rawValue)>".quoted, .damaged(sort))
      }
    }
    return ("<reference>".quoted, .reference)
  }

  private static func date(_ date: Date) -> Scalar { (date.iso8601Text.quoted, PropertyList.Native(date)) }

  private func number(_ double: Double, in value: any SingleValueDecodingContainer) -> Scalar {
    let float = try? value.decode(Float.self)
    let exact = PropertyList.Native.real(bits: double.bitPattern, floatBits: float?.bitPattern)
    guard double.isFinite else { return (String(double).quoted, exact) }
    let whole = (try? value.decode(Int64.self)).map(String.init) ?? (try? value.decode(UInt64.self)).map(String.init)
    let text = (double.isZero && double.sign == .minus ? nil : whole) ?? String(double)
    return (text, list.float(of: text) == float ? nil : exact)
  }
}
