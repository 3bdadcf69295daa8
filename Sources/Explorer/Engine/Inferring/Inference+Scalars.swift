import ExplorerCore
import ExplorerDocuments
import Foundation

/// Choosing the types of strings and numbers.
extension Inference {
  static let moneyWords: Set<String> = ["price", "amount", "cost", "balance", "fee", "subtotal", "tax", "salary"]
  /// Keys whose values are text for people, or come from a set that no sample shows whole.
  private static let openWords: Set<String> = [
    "name", "title", "id", "login", "username", "author", "text", "description", "email", "slug", "tags", "city", "by",
    "label", "caption", "display", "initial", "initials", "letter", "abbreviation", "country", "currency", "language",
    "lang", "locale", "ref", "branch", "version", "comment", "message", "body", "note", "notes", "summary", "content",
    "bio", "subject", "query", "keyword", "keywords", "answer", "reply", "remark", "nickname", "user", "owner",
  ]
  /// Under these, even capitalised words are names for a program.
  private static let kindWords: Set<String> = ["type", "kind", "status", "state", "role", "mode", "typename"]
  /// Under these, a few samples are enough to show a set of choices.
  private static let choiceWords: Set<String> = kindWords.union([
    "level", "category", "genre", "priority", "severity", "visibility", "action", "event", "format", "method", "unit",
    "direction", "gender", "tier", "plan", "stage", "phase", "platform", "permission", "access", "size", "style",
  ])
  /// Under any other key each value must be seen so often, unless it is spelled as no person writes.
  private static let repeatsOfPlainWords: Int = 10

  func isPlain(_ nodes: [Node]) -> Bool {
    !plainStrings.isEmpty && nodes.contains(where: plainStrings.contains)
  }

  func numberType(_ numbers: NumberSummary, nodes: [Node], key: String) throws -> InferredType {
    // One decoder has one reading of a number, so a second unit stays a number.
    if !isPlain(nodes), !document.isPropertyList, let format = numbers.dateFormat(forKey: key),
      dateFormats.allSatisfy({ !$0.isNumeric || $0 == format }),
      numbers.realCount == 0 || nodes.allSatisfy({ document.number(at: $0)?.significand.exponent ?? -1 >= 0 }),
      try decoderReads(nodes, as: [format], key: key)
    {
      dateFormats = (dateFormats + [format]).uniqued()
      dateFormatsByKey[key, default: []].insert(format)
      return .named("Date")
    }
    if numbers.realCount == 0, !numbers.hasLargeInteger { return .named("Int") }
    let literals = numbers.unusual.compactMap { document.number(at: $0) }
    if numbers.realCount == 0, nodes.allSatisfy({ document.number(at: $0)?.integer(UInt64.self) != nil }) {
      return .named("UInt64")
    }
    let survives = { (literal: NumberLiteral, text: String?) in
      !literal.isFinite || text.flatMap(NumberLiteral.init)?.hasSameValue(as: literal) == true
    }
    let fitsDecimal = literals.allSatisfy { $0.isFinite && survives($0, $0.decimal?.description) }
    // Up to 17 digits in a fraction are a printed Double, and come back as the same Double.
    let fitsDouble = literals.allSatisfy { literal in
      let value = literal.floatingPoint(Double.self)
      return survives(literal, value?.description)
        || (value != nil && literal.form == .real && literal.significand.digits.count <= 17)
    }
    if !fitsDecimal, !fitsDouble {
      caveats.append("no Swift number type keeps every digit at \(document.path(to: nodes[0]).pattern)")
    }
    let isMoney = SwiftName.words(in: key).contains { Self.moneyWords.contains($0.lowercased()) }
    return .named(
      fitsDecimal && !document.isPropertyList && (isMoney || !fitsDouble || numbers.realCount == 0)
        ? "Decimal" : "Double")
  }

  func stringType(_ strings: StringSummary, nodes: [Node], at place: Place) throws -> InferredType {
    if let native = nodes.lazy.compactMap(document.native(at:)).first?.typeName { return .named(.standard(native)) }
    guard !isPlain(nodes) else { return .named("String") }
    if let values = strings.values?.map(\.text),
      let type = try reusable?.type(forStrings: nodes, values: values, at: place)
    {
      return type
    }
    if nodes.contains(where: choices.contains) {
      return declare(.choices(Set(nodes.map(document.text(at:))).sorted()), at: place)
    }
    // `PropertyListDecoder` reads neither a URL nor a date from a string.
    if !document.isPropertyList, strings.count(of: .url) == strings.count { return .named("URL") }
    if strings.count(of: .uuid) == strings.count { return .named("UUID") }
    if !document.isPropertyList, strings.dateFormats.reduce(0, { $0 + strings.count(of: .date($1)) }) == strings.count,
      case let dates = strings.dateFormats.map({ padded($0, like: nodes) }), acceptDates(dates, nodes),
      try decoderReads(nodes, as: dates, key: place.key)
    {
      dateFormatsByKey[place.key, default: []].formUnion(dates)
      return .named("Date")
    }
    guard let values = strings.values?.map(\.text), (2...8).contains(values.count),
      strings.count >= max(6, values.count * 3), Self.areChoices(values, seen: strings.count, forKey: place.key)
    else { return .named("String") }
    return declare(.choices(values.sorted()), at: place)
  }

  /// A decoder that is written with the models reads whatever they need.
  private func decoderReads(_ nodes: [Node], as formats: [DateFormat], key: String) throws -> Bool {
    guard let decoder = reusable?.decoder, try !decoder.reads(nodes, in: document, as: formats) else { return true }
    let place = key.isEmpty ? "the root" : JSONPath.spelling(ofKey: key)
    let caveat = "\(place) is no Date, since \(decoder.choice) does not read \(formats.map(\.prose).listed())"
    caveats = (caveats + [caveat]).uniqued()
    return false
  }

  private static func areChoices(_ values: [String], seen count: Int, forKey key: String) -> Bool {
    let lastWord = SwiftName.words(in: key).last?.lowercased() ?? ""
    let areWords = values.allSatisfy { text in
      text.utf8.count <= 30 && text.utf8.first?.isLetter == true
        && text.utf8.allSatisfy { $0.isLetter || $0.isDigit || "_-".utf8.contains($0) }
    }
    guard areWords, !openWords.contains(lastWord) else { return false }
    let areInitials = values.allSatisfy { $0.count == 1 || ($0.count == 2 && $0 == $0.uppercased()) }
    let areForDisplay = values.contains { $0.first?.isUppercase == true && $0.contains(where: \.isLowercase) }
    guard !areInitials, !areForDisplay || kindWords.contains(lastWord) else { return false }
    let areForProgram =
      values.contains { SwiftName.words(in: $0).count > 1 } || values.allSatisfy { $0 == $0.uppercased() }
    return choiceWords.contains(lastWord) || areForProgram || count >= values.count * repeatsOfPlainWords
  }

  /// A formatter reads "01" and "1" alike, but writes only one, so the pattern takes the width that the samples have.
  private func padded(_ format: DateFormat, like nodes: [Node]) -> DateFormat {
    guard let pattern = format.pattern else { return format }
    let fields = pattern.matches(of: #/y+|M+|d+|H+|h+|m+|s+|S+/#).filter { !$0.0.hasPrefix("MMM") }
    let texts = nodes.prefix(1000).map(document.text(at:)).filter { builder.recogniser.fits($0, format) }
    let rows = texts.map { $0.split { !$0.isNumber } }.filter { $0.count >= fields.count }
    // An offset stands between the time and the year of some patterns, and is no field.
    let fieldCount = pattern.hasSuffix("Z yyyy") ? fields.count - 1 : fields.count
    var result = pattern
    for (index, field) in fields.prefix(fieldCount).enumerated().reversed() {
      guard let letter = field.0.first, "MdHh".contains(letter) else { continue }
      let isPadded = rows.contains { $0[index].count == 2 && $0[index].first == "0" }
      guard isPadded != rows.contains(where: { $0[index].count == 1 }) else { continue }
      result.replaceSubrange(field.range, with: String(repeating: letter, count: isPadded ? 2 : 1))
    }
    return .pattern(result)
  }

  /// A date is only a `Date` if the one decoder reads it beyond doubt, and keeps all of it.
  private func acceptDates(_ formats: [DateFormat], _ nodes: [Node]) -> Bool {
    let all = (dateFormats + formats).uniqued()
    let leading = all.compactMap(\.pattern).filter { !$0.hasPrefix("y") && !$0.contains("MMM") }.map { $0.prefix(1) }
    guard Set(leading).count <= 1,
      formats.allSatisfy({ $0.pattern != "yyyy-MM" && $0.pattern?.contains("SSSSSS") != true })
    else { return false }
    let texts = nodes.lazy.map(document.text(at:))
    if formats.contains(where: { $0.pattern?.hasPrefix("y") == false }),
      texts.allSatisfy({ self.builder.recogniser.swappedFormat(of: $0) != nil })
    {
      return false
    }
    // An encoder writes milliseconds, and a day that does not exist rolls over into the next month.
    for text in texts where builder.recogniser.format(of: text) == .iso8601 {
      let fraction = text.utf8.drop { $0 != .dot }.dropFirst().prefix(while: \.isDigit)
      guard fraction.dropFirst(3).allSatisfy({ $0 == .digitZero }), text.utf8.first != .digitZero else { return false }
      hasFractionalDates = hasFractionalDates || !fraction.isEmpty
    }
    dateFormats = all
    return true
  }
}
