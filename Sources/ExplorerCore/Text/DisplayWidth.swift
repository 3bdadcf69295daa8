extension Character {
  /// East Asian wide and full-width blocks.
  private static let wideRanges: [ClosedRange<UInt32>] = [
    0x1100...0x115F, 0x2E80...0x303E, 0x3041...0xA4CF, 0xA960...0xA97F, 0xAC00...0xD7A3, 0xF900...0xFAFF,
    0xFE10...0xFE19,
    0xFE30...0xFE6F, 0xFF01...0xFF60, 0xFFE0...0xFFE6, 0x1B000...0x1B2FF, 0x1F200...0x1F2FF, 0x20000...0x3FFFD,
  ]

  /// How many terminal cells it takes.
  package var displayWidth: Int {
    if isASCII { return 1 }
    guard let first = unicodeScalars.first else { return 0 }
    let isEmoji =
      first.properties.isEmojiPresentation || (first.properties.isEmoji && unicodeScalars.contains("\u{FE0F}"))
    if isEmoji { return 2 }
    return unicodeScalars.reduce(0) { width, scalar in
      let isZeroWidth =
        [.nonspacingMark, .enclosingMark, .format].contains(scalar.properties.generalCategory)
        || (0x1160...0x11FF).contains(scalar.value)
      return width + (isZeroWidth ? 0 : Self.wideRanges.contains { $0.contains(scalar.value) } ? 2 : 1)
    }
  }
}

extension StringProtocol {
  package var displayWidth: Int { utf8.allSatisfy { $0 < 0x80 } ? utf8.count : reduce(0) { $0 + $1.displayWidth } }

  /// The text, or as much of its start as fits with an ellipsis.
  package func fitted(to width: Int) -> String {
    guard displayWidth > width else { return String(self) }
    var room = width - 1
    return prefix {
      room -= $0.displayWidth
      return room >= 0
    } + "…"
  }
}
