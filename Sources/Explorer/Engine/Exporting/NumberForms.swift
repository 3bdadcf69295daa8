import ExplorerCore

/// Knows card, account, phone and network numbers by their grouping and their check digits.
struct NumberForms {
  /// The first digits and the length that the large card networks use.
  private static let cardRanges: [(starts: ClosedRange<Int>, lengths: [Int])] = [
    (40...49, [16, 13]), (51...55, [16]), (22...27, [16]), (34...34, [15]), (37...37, [15]), (35...35, [16]),
    (60...65, [16]),
    (36...38, [14]), (30...30, [14]),
  ]

  private let text: TextBytes

  init(_ text: TextBytes) { self.text = text }

  /// The longest one that starts at a digit, a plus sign or a parenthesis.
  func form(at start: Int) -> (end: Int, sort: PersonalValue)? {
    let isInternational = text[start] == UInt8(ascii: "+")
    // Most numbers are short, or are the end of something else, such as a fraction or a UUID.
    guard text.end(from: start + 1, limit: 6, while: { $0.isDigit || $0.isOne(of: " -.()") }) == start + 7,
      !text[start - 1].isAlphanumeric,
      !(text[start - 1].isOne(of: ".-") && text[start - 2].isAlphanumeric)
    else { return nil }
    var (groups, digits, signs) = ([Int](), [UInt8](), [UInt8]())
    var offset = text[start].isDigit ? start : start + 1
    var best: (Int, PersonalValue)?
    while text[offset].isDigit, digits.count < 20 {
      let end = text.end(from: offset, limit: 21, while: \.isDigit)
      groups.append(end - offset)
      digits += text.bytes[offset..<end]
      let goesOn = text[end].isAlphanumeric || (text[end].isOne(of: ".-") && text[end + 1].isAlphanumeric)
      if !goesOn, let sort = Self.sort(of: digits, in: groups, between: signs, isInternational: isInternational) {
        // After a product's name and a slash, it is a version.
        let isVersion = text[start - 1] == .slash && text[start - 2].isLetter
        if sort != .networkAddress || (!isVersion && PersonalForms.isNetworkAddress(text.text(start..<end))) {
          best = (end, sort)
        }
      }
      offset = text.end(from: end, limit: 2) { $0.isOne(of: " -.()") }
      signs.append(text[end])
    }
    return best
  }

  private static func sort(of digits: [UInt8], in groups: [Int], between signs: [UInt8], isInternational: Bool)
    -> PersonalValue?
  {
    let isDotted = signs.contains(.dot)
    if isInternational { return (8...15).contains(digits.count) && (!isDotted || groups.count > 2) ? .phone : nil }
    if groups == [3, 3, 4] || groups == [1, 3, 3, 4] { return .phone }
    if isDotted { return groups.count == 4 ? .networkAddress : nil }
    if groups == [4, 4, 4, 4] || groups == [3, 2, 4] { return .accountNumber }
    if digits[0] == .digitZero, (10...11).contains(digits.count), (2...5).contains(groups.count),
      signs.contains(.space), groups != [2, 2, 4, 2]
    {
      return .phone
    }
    return (groups.count == 1 || groups[0] == 4) && isCard(digits) ? .accountNumber : nil
  }

  static func isCard(_ digits: some BidirectionalCollection<UInt8>) -> Bool {
    guard (13...16).contains(digits.count), digits.allSatisfy(\.isDigit) else { return false }
    let values = digits.map { Int($0 - .digitZero) }
    let luhn = values.reversed().enumerated().reduce(0) { sum, item in
      let value = item.offset.isMultiple(of: 2) ? item.element : item.element * 2
      return sum + value / 10 + value % 10
    }
    return luhn.isMultiple(of: 10)
      && cardRanges.contains { $0.starts.contains(values[0] * 10 + values[1]) && $0.lengths.contains(values.count) }
  }

  /// It may be written in groups of four.
  func endOfIBAN(at start: Int) -> Int? {
    guard text[start + 1].isCapital, text[start + 2].isDigit, text[start + 3].isDigit else { return nil }
    var (signs, offset) = ([UInt8](), start)
    while signs.count <= 34, case let end = text.end(from: offset, limit: 35, while: { $0.isDigit || $0.isCapital }),
      end > offset
    {
      signs += text.bytes[offset..<end]
      let remainder = (signs.dropFirst(4) + signs.prefix(4)).reduce(0) { rest, sign in
        (sign.isDigit ? rest * 10 + Int(sign - .digitZero) : rest * 100 + Int(sign) - 55) % 97
      }
      if (15...34).contains(signs.count), remainder == 1, !text[end].isAlphanumeric { return end }
      guard end - offset == 4, text[end] == .space else { return nil }
      offset = end + 1
    }
    return nil
  }
}
