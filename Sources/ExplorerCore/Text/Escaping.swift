extension Unicode.Scalar {
  /// Whether a terminal might act on this scalar instead of drawing it, or let it reorder the text around it.
  package var isUnprintable: Bool {
    switch value {
    case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069, 0xFEFF: true
    default: false
    }
  }

  var jsonEscape: String {
    switch self {
    case "\n": return "\\n"
    case "\r": return "\\r"
    case "\t": return "\\t"
    default:
      let digits = String(value, radix: 16)
      return "\\u" + String(repeating: "0", count: max(0, 4 - digits.count)) + digits
    }
  }
}

extension UInt8 {
  /// Every scalar that a terminal might act on is ASCII, or starts with one of three bytes.
  @inlinable package var mayStartUnprintable: Bool {
    self < 0x20 || self == 0x7F || self == 0xC2 || self == 0xE2 || self == 0xEF
  }
}

extension String {
  /// The text as a JSON string that is safe to print.
  package var quoted: String {
    if !utf8.contains(where: { $0.mayStartUnprintable || $0 == .quote || $0 == .backslash }) {
      return "\"" + self + "\""
    }
    return "\"" + escaping { $0 == "\"" || $0 == "\\" ? "\\\($0)" : $0.isUnprintable ? $0.jsonEscape : nil } + "\""
  }

  /// The text as a Swift string literal; nothing in it can end the literal or interpolate.
  package var swiftLiteral: String {
    let body = escaping { scalar in
      switch scalar {
      case "\"", "\\": "\\\(scalar)"
      case "\n", "\r", "\t": scalar.jsonEscape
      default: scalar.isUnprintable ? "\\u{\(String(scalar.value, radix: 16))}" : nil
      }
    }
    return "\"" + body + "\""
  }

  /// The text with control characters spelled out, so that a terminal shows them and does not obey them.
  package var printable: String {
    !utf8.contains { $0.mayStartUnprintable } ? self : escaping { $0.isUnprintable ? $0.jsonEscape : nil }
  }

  private func escaping(_ replacement: (Unicode.Scalar) -> String?) -> String {
    var result = ""
    result.reserveCapacity(utf8.count)
    for scalar in unicodeScalars {
      if let text = replacement(scalar) { result += text } else { result.unicodeScalars.append(scalar) }
    }
    return result
  }
}
