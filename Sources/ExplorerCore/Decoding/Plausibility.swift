import Foundation

/// Judges dates that were written as numbers, where a wrong epoch or unit gives a wrong date and no error.
package enum Plausibility {
  private static let year: Double = 365.25 * 86400
  private static let latest: Double = Date().timeIntervalSince1970 + 10 * year
  /// The start of 1990. Timestamps in API responses are rarely older.
  private static let earliestTimestamp: Double = 20 * year

  /// False for the far future, and for the first weeks of 1970, where seconds read as milliseconds land.
  static func isPlausible(_ date: Date) -> Bool {
    let seconds = date.timeIntervalSince1970
    return seconds < latest && !(1e5..<3e6).contains(seconds)
  }

  /// The format under which a number is a date of our own time.
  package static func likelyFormat(of number: Double) -> DateFormat? {
    [DateFormat.seconds, .milliseconds, .deferred].first { format in
      (earliestTimestamp..<latest).contains(format.date(fromNumber: number).timeIntervalSince1970)
        && (format != .deferred || number > 1e8)
    }
  }
}

/// Tells digits that a binary floating-point type has lost from its ordinary rounding.
enum Precision {
  static func isLost<Real: BinaryFloatingPoint & LosslessStringConvertible>(of number: NumberLiteral, in value: Real)
    -> Bool
  {
    let isFloat = Real.self == Float.self
    guard number.form == .integer || number.form == .real, number.magnitude.utf8.count > (isFloat ? 6 : 15) else {
      return false
    }
    let (digits, exponent) = number.significand
    // Up to 17 digits with a fraction is how programs print a Double, so the last ones are noise already.
    guard isFloat || number.form == .integer || digits.utf8.count > 17 else { return false }
    if NumberLiteral(value.description)?.hasSameValue(as: number) == true { return false }
    if isFloat, let exact = number.floatingPoint(Double.self), number.form == .real {
      // A Float is chosen for about seven digits; it is a loss when those do not reach the fourth decimal.
      return abs(exact) < 1e15 && digits.utf8.count <= 15
        && abs(Double(value) - exact) >= 0.5 * pow(10, Double(max(exponent, -4)))
    }
    let printed = String(format: "%.\(min(digits.utf8.count, 400) - 1)e", Double(value))
    return NumberLiteral(printed)?.hasSameValue(as: number) != true
  }
}

extension Document {
  /// The first Swift type that holds every one exactly.
  func exactType(ofNumbers nodes: [Node]) -> String {
    let numbers = nodes.compactMap { number(at: $0) }
    if numbers.allSatisfy({ $0.form == .integer }) {
      if numbers.allSatisfy({ $0.integer(Int.self) != nil }) { return "Int" }
      if numbers.allSatisfy({ $0.integer(UInt64.self) != nil }) { return "UInt64" }
    }
    let isLossy = numbers.contains { number in
      number.floatingPoint(Double.self).map { Precision.isLost(of: number, in: $0) } ?? false
    }
    return isLossy ? "Decimal" : "Double"
  }
}
