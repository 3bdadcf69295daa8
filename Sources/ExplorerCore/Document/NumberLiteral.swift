import Foundation

/// A well-formed number, kept as the digits its author wrote.
///
/// Conversion waits until a model names a type. Going through `Double` first would turn the identifier
/// `9007199254740993` into `9007199254740992`.
package struct NumberLiteral {
  package enum Form { case integer, real, hexadecimal, infinity, notANumber }

  package let form: Form
  let isNegative: Bool
  /// The text after the sign, and after `0x`.
  let magnitude: String

  package init?(_ token: some Collection<UInt8>, allowsJSON5: Bool) {
    var rest = ArraySlice(token)
    isNegative = rest.first == .minus
    if isNegative || (allowsJSON5 && rest.first == .plus) { rest.removeFirst() }
    if allowsJSON5, rest.starts(with: "0x".utf8) || rest.starts(with: "0X".utf8) {
      rest.removeFirst(2)
      guard !rest.isEmpty, rest.allSatisfy({ $0.hexValue != nil }) else { return nil }
      form = .hexadecimal
    } else if allowsJSON5, rest.elementsEqual("Infinity".utf8) {
      form = .infinity
    } else if allowsJSON5, rest.elementsEqual("NaN".utf8) {
      form = .notANumber
    } else {
      guard Self.isDecimal(rest, allowsBarePoint: allowsJSON5) else { return nil }
      form = rest.allSatisfy(\.isDigit) ? .integer : .real
    }
    magnitude = String(decoding: rest, as: UTF8.self)
  }

  package init?(_ text: String) {
    self.init(text.utf8, allowsJSON5: false)
  }

  private static func isDecimal(_ text: ArraySlice<UInt8>, allowsBarePoint: Bool) -> Bool {
    let whole = text.prefix(while: \.isDigit)
    var rest = text.dropFirst(whole.count)
    if whole.count > 1, whole.first == .digitZero { return false }
    if rest.first == .dot {
      let fraction = rest.dropFirst().prefix(while: \.isDigit)
      guard allowsBarePoint ? !(whole.isEmpty && fraction.isEmpty) : !whole.isEmpty && !fraction.isEmpty else {
        return false
      }
      rest = rest.dropFirst(fraction.count + 1)
    } else if whole.isEmpty {
      return false
    }
    guard let mark = rest.popFirst() else { return true }
    if rest.first == .plus || rest.first == .minus { rest.removeFirst() }
    return mark.isExponentMark && !rest.isEmpty && rest.allSatisfy(\.isDigit)
  }

  package var isFinite: Bool { form != .infinity && form != .notANumber }
  private var signed: String { isNegative ? "-" + magnitude : magnitude }

  /// The significant digits, and the power of ten of the last one: `12.50` is ("125", -1). Zero has no digits.
  package var significand: (digits: String, exponent: Int) {
    let parts = magnitude.utf8.split(omittingEmptySubsequences: false, whereSeparator: \.isExponentMark)
    let written = parts.count > 1 ? Double(Substring(parts[1])) ?? 0 : 0
    var exponent = Int(max(-1e9, min(1e9, written))) - parts[0].drop { $0 != .dot }.dropFirst().count
    var digits = parts[0].filter(\.isDigit).drop { $0 == .digitZero }
    while digits.last == .digitZero {
      digits.removeLast()
      exponent += 1
    }
    return (String(decoding: digits, as: UTF8.self), digits.isEmpty ? 0 : exponent)
  }

  var hasFraction: Bool { form == .real && significand.exponent < 0 }

  /// Whether two literals are the same number, however each is spelled.
  package func hasSameValue(as other: NumberLiteral) -> Bool {
    significand == other.significand && (isNegative == other.isNegative || significand.digits.isEmpty)
  }

  /// False unless both texts are numbers.
  package static func areEqual(_ one: String, _ other: String) -> Bool {
    guard let first = NumberLiteral(one), let second = NumberLiteral(other) else { return false }
    return first.hasSameValue(as: second)
  }

  /// The number in the notation of plain JSON, which has none for NaN and the infinities.
  package var json: String? {
    if form == .hexadecimal { return UInt64(magnitude, radix: 16).map { (isNegative ? "-" : "") + String($0) } }
    guard isFinite else { return nil }
    var text = Array(magnitude.utf8)
    if let point = text.firstIndex(of: .dot), !(text.dropFirst(point + 1).first?.isDigit ?? false) {
      text.insert(.digitZero, at: point + 1)
    }
    return (isNegative ? "-" : "") + (text.first == .dot ? "0" : "") + String(decoding: text, as: UTF8.self)
  }

  /// Converts as Foundation does: digits exactly, anything else by way of `Double`, and large results by truncating.
  package func integer<Integer: FixedWidthInteger>(_: Integer.Type) -> Integer? {
    guard isFinite else { return nil }
    if form == .hexadecimal { return Integer(signed, radix: 16) }
    if form == .integer, let exact = Integer(signed) { return exact }
    guard let double = Double(signed), let rounded = Integer(exactly: double) else { return nil }
    if abs(double) < 0x1p53 { return rounded }
    let (digits, exponent) = significand
    let whole = exponent < 0 ? String(digits.dropLast(-exponent)) : digits + String(repeating: "0", count: exponent)
    guard let size = UInt64(whole), let value = Integer(exactly: size) else { return nil }
    return isNegative ? 0 - value : value
  }

  /// Fails when a finite number would become infinite, or one that is not zero would become zero.
  package func floatingPoint<Real: BinaryFloatingPoint & LosslessStringConvertible>(_: Real.Type) -> Real? {
    switch form {
    case .infinity: return isNegative ? -.infinity : .infinity
    case .notANumber: return .nan
    case .hexadecimal:
      return isNegative
        ? Int64(signed, radix: 16).flatMap(Real.init(exactly:)) : UInt64(signed, radix: 16).flatMap(Real.init(exactly:))
    case .integer, .real:
      guard let value = Real(signed), value.isFinite, value != 0 || significand.digits.isEmpty else { return nil }
      return value
    }
  }

  package var decimal: Decimal? {
    isFinite ? json.flatMap { Decimal(string: $0) } : .quietNaN
  }
}
