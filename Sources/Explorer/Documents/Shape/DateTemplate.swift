import ExplorerCore

/// The layout of a text that is known to be a date, by which others like it are checked without the cost of a parser.
package struct DateTemplate {
  private struct Field {
    let bytes: Range<Int>
    let values: ClosedRange<Int>
  }

  /// The values that are right in any month. A later day, like anything else in doubt, is left to the parser.
  private static let safeValues: [Substring: ClosedRange<Int>] = [
    "yyyy": 1800...2200, "MM": 1...12, "dd": 1...28, "HH": 0...23, "mm": 0...59, "ss": 0...59,
  ]

  package let format: DateFormat
  private let example: [UInt8]
  private var fields: [Field] = []

  package init(_ text: String, format: DateFormat) {
    self.format = format
    example = Array(text.utf8)
    var layout = Substring(format.pattern?.replacing("'T'", with: "-") ?? "yyyy-MM-dd-HH:mm:ss.S")
    var offset = 0
    while let letter = layout.first, letter.isASCII, offset < example.count {
      let run = layout.prefix { $0 == letter }
      layout = layout.dropFirst(run.count)
      let digitCount = example[offset...].prefix(while: \.isDigit).count
      if let values = Self.safeValues[run], digitCount == run.count {
        fields.append(Field(bytes: offset..<offset + digitCount, values: values))
      } else if letter == "S", example[offset - 1] == .dot, digitCount <= 9 {
        fields.append(Field(bytes: offset..<offset + digitCount, values: 0...Int.max))
        break
      } else if letter.isLetter {
        break
      }
      offset += run.count
    }
  }

  package func surelyFits(_ text: UnsafeBufferPointer<UInt8>) -> Bool {
    guard text.count == example.count else { return false }
    var offset = 0
    for field in fields {
      guard text[offset..<field.bytes.lowerBound].elementsEqual(example[offset..<field.bytes.lowerBound]) else {
        return false
      }
      var value = 0
      for byte in text[field.bytes] {
        guard byte.isDigit else { return false }
        value = value * 10 + Int(byte - .digitZero)
      }
      guard field.values.contains(value) else { return false }
      offset = field.bytes.upperBound
    }
    return text[offset...].elementsEqual(example[offset...])
  }
}
