import Foundation

/// The encodings that JSON arrives in, recognised as `JSONDecoder` recognises them.
package enum TextEncoding: String {
  case utf8 = "UTF-8"
  case utf16BigEndian = "UTF-16BE"
  case utf16LittleEndian = "UTF-16LE"
  case utf32BigEndian = "UTF-32BE"
  case utf32LittleEndian = "UTF-32LE"

  /// The encoding, and the length of a byte order mark that transcoding should drop.
  package static func detect(in buffer: ByteBuffer) -> (encoding: TextEncoding, markLength: Int) {
    let marks: [([UInt8], TextEncoding)] = [
      ([0, 0, 0xFE, 0xFF], .utf32BigEndian), ([0xFF, 0xFE, 0, 0], .utf32LittleEndian),
      // Foundation takes this wrong mark for UTF-32LE.
      ([0xFE, 0xFF, 0, 0], .utf32LittleEndian), ([0xFE, 0xFF], .utf16BigEndian), ([0xFF, 0xFE], .utf16LittleEndian),
    ]
    if let (mark, encoding) = marks.first(where: { buffer.has($0.0, at: 0) }) { return (encoding, mark.count) }
    switch (0..<min(4, buffer.count)).map({ buffer[$0] == 0 }) {
    case [true, true, true, false]: return (.utf32BigEndian, 0)
    case [false, true, true, true]: return (.utf32LittleEndian, 0)
    case [true, false, true, false], [true, false]: return (.utf16BigEndian, 0)
    case [false, true, false, true], [false, true]: return (.utf16LittleEndian, 0)
    default: return (.utf8, 0)
    }
  }

  /// The text as UTF-8, up to the first unit that is not valid, and whether that was the whole of it.
  func transcode(_ buffer: ByteBuffer, from start: Int) throws(RequestError) -> (text: ByteBuffer, isWhole: Bool) {
    let width = self == .utf16BigEndian || self == .utf16LittleEndian ? 2 : 4
    let isBigEndian = self == .utf16BigEndian || self == .utf32BigEndian
    let units = stride(from: start, through: buffer.count - width, by: width).lazy.map { offset in
      (0..<width).reduce(UInt32(0)) { $0 << 8 | UInt32(buffer[offset + (isBigEndian ? $1 : width - 1 - $1)]) }
    }
    var output: [UInt8] = []
    let hadError =
      width == 2
      ? Swift.transcode(units.map(UInt16.init).makeIterator(), from: UTF16.self, to: UTF8.self, stoppingOnError: true) {
        output.append($0)
      }
      : Swift.transcode(units.makeIterator(), from: UTF32.self, to: UTF8.self, stoppingOnError: true) {
        output.append($0)
      }
    return (try ByteBuffer(Data(output)), !hadError)
  }

  /// Reads a script, a lesson or a Swift file, in any of these encodings.
  package static func text(of buffer: ByteBuffer, named name: String) throws(RequestError) -> String {
    let (encoding, markLength) = detect(in: buffer)
    let (utf8, isWhole) = encoding == .utf8 ? (buffer, true) : try encoding.transcode(buffer, from: markLength)
    guard isWhole else { throw RequestError("\(name) is not valid \(encoding.rawValue)") }
    return utf8.text(SourceText(name: name, buffer: utf8).firstOffset..<utf8.count)
  }
}
