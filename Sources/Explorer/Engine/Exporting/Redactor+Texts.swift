import ExplorerCore
import ExplorerDocuments
import Foundation

/// Replacing a string, or what is personal inside it. Each returns nil if nothing is to change.
extension Redactor {
  /// JSON in a string may hold a URL whose query holds JSON.
  private static let nestingLimit: Int = 6
  private static let cookieAttributes: Set<String> = ["path", "domain", "expires", "max-age", "samesite", "priority"]
  private static let unreserved: CharacterSet = CharacterSet(charactersIn: "-._~").union(
    CharacterSet(charactersIn: "a"..."z")
  )
  .union(CharacterSet(charactersIn: "A"..."Z")).union(CharacterSet(charactersIn: "0"..."9"))

  func disguise(_ text: String, at place: Place) throws -> (text: String, sort: PersonalValue)? {
    // The first pass has nothing to learn from an email address or a plain word.
    if isLearning, place.sort == nil ? text.utf8.count < 6 : place.sort == .email && !text.utf8.contains(.colon) {
      return nil
    }
    let bytes = TextBytes(text)
    if bytes[0].isOne(of: "{["), nesting < Self.nestingLimit, let inner = Document(json: text),
      place.sort != .secret || inner.kind(of: inner.root) == .object
    {
      return try nested { try disguise(inner, at: place) }
    }
    // A version looks like a network address.
    if PersonalForms.isNetworkAddress(text) {
      return place.lastWord == "version" ? nil : disguise(whole: text, as: .networkAddress)
    }
    guard let sort = place.sort ?? (place.lastWord == "key" && Self.isLikeToken(bytes) ? .secret : nil) else {
      if let plain = plainText(ofBase64: bytes), case let made = try nested({ try disguise(plain, at: place) }),
        made != nil || (plain.hasPrefix("{") && !known.isSecret(text))
      {
        return made.map { (Data($0.text.utf8).base64EncodedString(), $0.sort) }
      }
      return try disguiseParts(of: bytes, withNames: !place.describes)
    }
    if sort != .secret, PersonalForms.isURL(text) { return try disguiseParts(of: bytes, withNames: true) }
    if place.lastWord.hasPrefix("cookie"), let made = disguise(cookies: bytes) {
      return isLearning ? nil : (made, sort)
    }
    return disguise(whole: text, as: sort)
  }

  private func nested<Value>(_ body: () throws -> Value) rethrows -> Value {
    nesting += 1
    defer { nesting -= 1 }
    return try body()
  }

  private func disguise(_ inner: Document, at place: Place) throws -> (String, PersonalValue)? {
    var found: [Replacement] = []
    try visit(inner.root, of: inner, at: place, into: &found)
    return found.first.map { (inner.printed(inner.root, JSONPrinter.Changes(found)), $0.sort) }
  }

  private static func isLikeToken(_ text: TextBytes) -> Bool {
    var isLike = false
    text.forEachWord(in: text.all) { isLike = isLike || ($0.count >= 16 && text.bytes[$0].contains(where: \.isDigit)) }
    return isLike && !text.bytes.contains { $0.isOne(of: " /") }
  }

  /// As a capture has a body. A JWT has dots, and is no such text.
  private func plainText(ofBase64 text: TextBytes) -> String? {
    guard text.count >= 16, text.count.isMultiple(of: 4), nesting < Self.nestingLimit,
      text.bytes.allSatisfy({ $0.isAlphanumeric || $0.isOne(of: "+/=") }),
      let data = Data(base64Encoded: Data(text.bytes)),
      !data.contains(where: { $0 < .space && !$0.isSpace })
    else { return nil }
    return String(data: data, encoding: .utf8)
  }

  /// The names stay, and so does what `Set-Cookie` says of a cookie.
  private func disguise(cookies text: TextBytes) -> String? {
    let parts = text.bytes.split(separator: UInt8(ascii: ";"))
    let values = parts.compactMap { part -> Range<Int>? in
      guard let sign = part.firstIndex(of: UInt8(ascii: "=")), part[sign...].contains(where: \.isAlphanumeric) else {
        return nil
      }
      return Self.cookieAttributes.contains(text.text(part.startIndex..<sign).trimmed.lowercased())
        ? nil : sign + 1..<part.endIndex
    }
    guard !values.isEmpty else { return nil }
    // A short word in a cookie is a setting, which may stand anywhere else.
    let wanted = values.filter { !isLearning || $0.count >= 8 || !text.bytes[$0].allSatisfy(\.isSmallLetter) }
    return text.replacing(wanted.map { ($0, disguise(whole: text.text($0), as: .secret)?.text ?? text.text($0)) })
  }

  private func disguise(whole text: String, as sort: PersonalValue) -> (text: String, sort: PersonalValue)? {
    let isEmail = PersonalForms.isEmail(text)
    let mayBeDate = text.utf8.first?.isDigit == true || text.utf8.contains(.space)
    let isDate = mayBeDate && sort != .birthDate && sort != .phone && recogniser.format(of: text) != nil
    guard !isDate, sort != .secret || !["none", "true", "false", "null"].contains(text) else { return nil }
    let scheme = sort == .secret ? Disguises.scheme(of: text) : ""
    guard !isLearning else {
      return isEmail ? nil : learn(scheme.isEmpty ? text : String(text.dropFirst(scheme.count)), as: sort)
    }
    if isEmail { return (disguises.email(for: text), .email) }
    if PersonalForms.isNetworkAddress(text) { return (disguises.host(for: text), .networkAddress) }
    if sort == .birthDate, let date = birthDate(like: text) { return (date, sort) }
    if text.utf8.first?.isLetter == false, NumberLiteral(text) != nil {
      return (disguises.number(for: text, isCoordinate: sort == .coordinate), sort)
    }
    return (disguises.text(for: text), sort)
  }

  /// Reading a date takes long, and those with their digits in the same places have the same form.
  private func birthDate(like text: String) -> String? {
    let outline = String(decoding: text.utf8.map { $0.isDigit ? .digitZero : $0 }, as: UTF8.self)
    if let known = birthDates[outline] ?? nil { return known }
    let format = recogniser.format(of: text)
    let made = format.map { disguises.date(for: text, in: $0) }
    if format?.pattern != nil || text.utf8.count == 10 { birthDates[outline] = made }
    return made
  }

  // MARK: Parts

  func disguiseParts(of text: TextBytes, withNames: Bool, isKey: Bool = false) throws -> (
    text: String, sort: PersonalValue
  )? {
    var edits: [(range: Range<Int>, text: String)] = []
    var sorts: [PersonalValue] = []
    let hasNames = withNames && !isLearning && known.mayHaveNames(text)
    let disguiseKnown = { [self] (range: Range<Int>) in
      guard !isLearning, !range.isEmpty else { return }
      // A password may be a plain word that a key has too, and the structure must stay.
      let secrets = known.secrets(in: text, within: range).filter {
        !isKey || !text.bytes[$0].allSatisfy(\.isSmallLetter)
      }
      var offset = range.lowerBound
      for secret in secrets + [range.upperBound..<range.upperBound] {
        let parts =
          (hasNames ? known.names(in: text, within: offset..<secret.lowerBound) : []) + (secret.isEmpty ? [] : [secret])
        for part in parts { edits.append((part, disguises.text(for: text.text(part)))) }
        offset = secret.upperBound
      }
      if !secrets.isEmpty { sorts.append(.secret) }
    }
    var offset = 0
    for find in forms.finds(in: text) {
      disguiseKnown(offset..<find.range.lowerBound)
      offset = find.range.upperBound
      guard let (made, sort) = try disguise(find, in: text) else { continue }
      edits.append((find.range, made))
      if sort == .secret || find.range == text.all { sorts.append(sort) }
    }
    disguiseKnown(offset..<text.count)
    return edits.isEmpty ? nil : (text.replacing(edits), sorts.first ?? .mention)
  }

  private func disguise(_ find: PersonalForms.Find, in text: TextBytes) throws -> (text: String, sort: PersonalValue)? {
    switch find.content {
    case .domain: return nil
    case .value(let sort): return disguise(whole: text.text(find.range), as: sort)
    case .encoded(let sort):
      let written = text.text(find.range)
      // In a form a plus sign is a space, and in a token it is itself.
      if sort == .secret, isLearning { known.learn(secret: written) }
      let spaced =
        written.utf8.contains(UInt8(ascii: "+")) && !written.hasPrefix("+")
        ? written.replacingOccurrences(of: "+", with: " ") : written
      let plain = spaced.removingPercentEncoding ?? spaced
      let made =
        if let sort {
          disguise(whole: plain, as: sort)
        } else if nesting < Self.nestingLimit {
          try nested {
            try disguise(plain, at: Place(PathPattern()))
              ?? disguise(written.removingPercentEncoding ?? "", unless: plain)
          }
        } else { (text: String, sort: PersonalValue)?.none }
      return made.map {
        (
          plain == written ? $0.text : $0.text.addingPercentEncoding(withAllowedCharacters: Self.unreserved) ?? "",
          $0.sort
        )
      }
    }
  }

  private func disguise(_ text: String, unless tried: String) throws -> (text: String, sort: PersonalValue)? {
    text == tried ? nil : try disguiseParts(of: TextBytes(text), withNames: true)
  }
}
