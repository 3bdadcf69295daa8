import Foundation

extension Int {
  /// The number with thousands separators, the same in every locale.
  package var grouped: String {
    let digits = Array(String(magnitude))
    let groups = stride(from: digits.count, to: 0, by: -3).map { String(digits[Swift.max(0, $0 - 3)..<$0]) }
    return (self < 0 ? "-" : "") + groups.reversed().joined(separator: ",")
  }

  package func counting(_ noun: String, _ plural: String? = nil) -> String {
    "\(grouped) \(self == 1 ? noun : plural ?? noun + "s")"
  }

  package var asByteSize: String {
    guard self >= 1000 else { return counting("byte") }
    let (divisor, unit) = self < 999_950 ? (100, "kB") : self < 999_950_000 ? (100_000, "MB") : (100_000_000, "GB")
    let tenths = (self + divisor / 2) / divisor
    return "\(tenths / 10).\(tenths % 10) \(unit)"
  }
}

extension Collection<String> {
  /// The items as prose: "a, b and c", or "a, b and 3 more".
  package func listed(_ conjunction: String = "and", limit: Int = .max) -> String {
    let items = count > limit ? prefix(limit) + ["\((count - limit).grouped) more"] : Array(self)
    guard let last = items.last, items.count > 1 else { return items.first ?? "" }
    return "\(items.dropLast().joined(separator: ", ")) \(conjunction) \(last)"
  }
}

extension StringProtocol {
  var lowercasedFirst: String { prefix(1).lowercased() + dropFirst() }
  package var uppercasedFirst: String { prefix(1).uppercased() + dropFirst() }
  package var trimmed: String { trimmingCharacters(in: .whitespacesAndNewlines) }

  /// The lines, whichever line ending separates them.
  package var lines: [String] {
    var text = String(self)
    return text.withUTF8 { bytes in
      var (lines, start) = ([String](), 0)
      for index in 0...bytes.count where index >= start && (index == bytes.count || bytes[index].isLineBreak) {
        lines.append(String(decoding: UnsafeBufferPointer(rebasing: bytes[start..<index]), as: UTF8.self))
        start = index + (bytes[index...].starts(with: [.carriageReturn, .newline]) ? 2 : 1)
      }
      return lines
    }
  }

  package func abridged(to limit: Int) -> String {
    let head = unicodeScalars.prefix(limit + 1)
    return head.count <= limit ? String(self) : String(String.UnicodeScalarView(head.prefix(limit - 1))) + "…"
  }
}
