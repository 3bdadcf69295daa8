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

extension String {
  /// The text as a JSON string that is safe to print.
  package var quoted: String {
    if utf8.allSatisfy({ $0 >= 0x20 && $0 < 0x7F && $0 != 0x22 && $0 != 0x5C }) { return "\"" + self + "\"" }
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
    utf8.allSatisfy { $0 >= 0x20 && $0 < 0x7F } ? self : escaping { $0.isUnprintable ? $0.jsonEscape : nil }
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
