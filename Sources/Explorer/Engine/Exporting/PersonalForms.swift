import ExplorerCore
import Foundation

/// Finds the parts of a text that are personal by their form, whatever their key. It reads each byte a few times at most.
final class PersonalForms {
  struct Find {
    enum Content {
      case value(PersonalValue)
      /// A parameter or a part of a path that is percent-encoded, with what its name says of it.
      case encoded(PersonalValue?)
      /// The domain of a URL, which stays, since a model may look at it.
      case domain
    }

    let range: Range<Int>
    let content: Content
    /// Whether it could be nothing else, even in the middle of Swift.
    var isCertain: Bool = false
  }

  private static let tokenPrefixes: [String] = [
    "eyJ", "sk_", "pk_", "rk_", "sk-", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "xox", "AKIA", "AIza",
  ]
  private static let schemes: [String] = ["Bearer ", "bearer ", "Basic ", "Token "]
  private static let nameLimit: Int = 60
  /// For the headers of a multipart body's part, and an option's value.
  private static let headLimit: Int = 400

  private var sortsByName: [String: PersonalValue?] = [:]
  private var text: TextBytes = TextBytes([])
  private var found: [Find] = []
  /// Where the last find has ended.
  private var taken: Int { found.last?.range.upperBound ?? 0 }
  /// Where the URL ends that the search is in.
  private var urlEnd: Int = 0
  /// Where the tag of a form's field ends, in which `name` is no person's.
  private var fieldEnd: Int = 0

  /// They are in order, and do not overlap.
  func finds(in given: TextBytes) -> [Find] {
    (text, found, urlEnd, fieldEnd) = (given, [], 0, 0)
    var offset = 0
    while offset < text.count {
      let byte = text[offset]
      var next = offset + 1
      if byte.isAlphanumeric {
        next = text.end(from: offset, while: \.isAlphanumeric)
        readWord(offset..<next)
      } else if byte != .space {
        readSign(byte, at: offset)
      }
      offset = max(next, taken)
    }
    return found
  }

  private func add(_ range: Range<Int>, _ content: Find.Content, isCertain: Bool = false) {
    guard !range.isEmpty else { return }
    // What turns out to be a part of something larger gives way to that.
    while let last = found.last, last.range.lowerBound >= range.lowerBound { found.removeLast() }
    found.append(Find(range: max(range.lowerBound, taken)..<range.upperBound, content: content, isCertain: isCertain))
  }

  private func readWord(_ word: Range<Int>) {
    let (start, first) = (word.lowerBound, text[word.lowerBound])
    if first.isDigit, let (end, sort) = NumberForms(text).form(at: start) { return add(start..<end, .value(sort)) }
    if first.isCapital, let end = NumberForms(text).endOfIBAN(at: start) {
      return add(start..<end, .value(.accountNumber))
    }
    if first.isOne(of: "espgrxA"), text.count - start >= 16,
      let prefix = Self.tokenPrefixes.first(where: { text.has($0, at: start) }),
      !text[start - 1].isOne(of: "_-"), case let end = endOfToken(from: start), end - start >= 16,
      looksRandom(start + prefix.utf8.count..<end)
    {
      return add(start + prefix.utf8.count..<end, .value(.secret), isCertain: true)
    }
    if first.isOne(of: "BbT"), let scheme = Self.schemes.first(where: { text.has($0, at: start) }) {
      let token = start + scheme.utf8.count..<endOfToken(from: start + scheme.utf8.count)
      let isAlone = scheme == "Bearer " && start == 0 && token.upperBound == text.count
      if token.count >= 6, isAlone || looksRandom(token) { return add(token, .value(.secret), isCertain: true) }
    }
    guard start < urlEnd, word.count >= 20, text[start - 1] == .slash else { return }
    // A webhook's or a receipt's address is its own password, and an avatar's is the hash of an email address.
    let isAvatar = word.count >= 32 && text.has("/avatar/", at: start - 8)
    if isAvatar || (text.bytes[word].contains(where: \.isCapital) && !text[word.upperBound].isOne(of: "-.%")) {
      add(word, .value(.mention))
    }
  }

  private func endOfToken(from start: Int) -> Int {
    let end = text.end(from: start) { $0.isAlphanumeric || $0.isOne(of: "-._~+/=") }
    return max(start, text.start(before: end, limit: 3) { $0 == .dot })
  }

  /// A word of prose has no digit, and no capital after its first letter.
  private func looksRandom(_ range: Range<Int>) -> Bool {
    range.count >= 24 || text.bytes[range].dropFirst().contains { $0.isDigit || $0.isCapital }
  }

  private func readSign(_ sign: UInt8, at offset: Int) {
    switch Unicode.Scalar(sign) {
    case ":" where text.has("//", at: offset + 1): readAuthority(from: offset + 3)
    case ":", "=": readPair(at: offset)
    case "<": readElement(from: offset + 1)
    case "@": if let range = Self.email(around: offset, in: text) { add(range, .value(.email)) }
    case "+", "(": if let (end, sort) = NumberForms(text).form(at: offset) { add(offset..<end, .value(sort)) }
    case "%" where offset < urlEnd:
      let belongs = { (byte: UInt8) in byte > .space && !byte.isOne(of: "/?&=#\"'<>") }
      let start = max(taken, text.start(before: offset, limit: offset - taken, while: belongs))
      add(start..<text.end(from: offset, while: belongs), .encoded(nil))
    case "-" where text.has("-----BEGIN ", at: offset):
      let label = offset + 11..<text.end(from: offset + 11, limit: 60) { $0.isCapital || $0.isDigit || $0 == .space }
      guard text.text(label).contains("PRIVATE KEY") else { return }
      let start = min(text.count, label.upperBound + 5)
      let end = (start..<text.count).first { text.has("-----END", at: $0) } ?? text.count
      add(start..<end, .value(.secret), isCertain: true)
    case "-" where text[offset - 1] == .space: readOption(at: offset)
    default: break
    }
  }

  // MARK: URLs and addresses

  private func readAuthority(from start: Int) {
    if start > urlEnd { urlEnd = text.end(from: start) { $0 > .space && !$0.isOne(of: "\"<>") } }
    let end = text.end(from: start, limit: 1000) { $0 > .space && !$0.isOne(of: "/?#\"'<>") }
    var host = start
    if let at = text.bytes[start..<end].lastIndex(of: UInt8(ascii: "@")) {
      let colon = text.bytes[start..<at].firstIndex(of: .colon)
      add(start..<(colon ?? at), .encoded(colon == nil ? .secret : .name))
      if let colon { add(colon + 1..<at, .encoded(.secret), isCertain: true) }
      host = at + 1
    }
    guard !text[host].isDigit else { return }
    let dots = (host..<end).filter { text[$0] == .dot }
    add((dots.dropLast().last ?? host)..<end, .domain)
  }

  private static func email(around at: Int, in text: TextBytes) -> Range<Int>? {
    let start = text.start(before: at, limit: 64) { $0.isAlphanumeric || $0 >= 0x80 || $0.isOne(of: "._%+-") }
    let whole = text.end(from: at + 1, limit: 255) { $0.isAlphanumeric || $0.isOne(of: ".-") }
    let end = text.start(before: whole, limit: 3) { $0.isOne(of: ".-") }
    let ending = text.start(before: end, limit: 30, while: \.isLetter)
    // Neither an image such as `logo@2x.png`, nor `git@host:path`.
    let isOther =
      (text[at + 1].isDigit && text.has("x.", at: at + 2)) || (text.has("git@", at: start) && text[end] == .colon)
    return start < at && end - ending >= 2 && ending - 1 > at + 1 && text[ending - 1] == .dot && !isOther
      ? start..<end : nil
  }

  static func isPersonal(whole text: String) -> Bool {
    // No name of a field ends in so long a run with so many capitals and digits.
    let run = text.utf8.reversed().prefix(while: \.isAlphanumeric)
    let isToken = run.count >= 20 && run.count { !$0.isSmallLetter } >= 8
    return isToken || isEmail(text) || isNetworkAddress(text) || isURL(text)
  }

  static func isEmail(_ given: String) -> Bool {
    let text = TextBytes(given)
    return text.bytes.firstIndex(of: UInt8(ascii: "@")).flatMap { email(around: $0, in: text) } == text.all
  }

  static func isURL(_ text: String) -> Bool {
    let scheme = text.utf8.prefix(while: \.isLetter)
    return !scheme.isEmpty && text.utf8.dropFirst(scheme.count).starts(with: "://".utf8) && !text.utf8.contains(.space)
  }

  static func isNetworkAddress(_ text: String) -> Bool {
    guard (7...45).contains(text.utf8.count), text.utf8.allSatisfy({ $0.isDigit || $0.isOne(of: ".:abcdefABCDEF") })
    else { return false }
    var address = in6_addr()
    return inet_pton(text.utf8.contains(.colon) ? AF_INET6 : AF_INET, text, &address) == 1
  }

  // MARK: Names with values

  func sort(ofName name: String) -> PersonalValue? {
    if let known = sortsByName[name] { return known }
    let sort = PersonalValue(key: name.removingPercentEncoding ?? name, under: "", within: nil)
    sortsByName[name] = .some(sort)
    return sort
  }

  /// As in a query, a form, a connection string, a header, or JSON that is cut short.
  private func readPair(at sign: Int) {
    let isColon = text[sign] == .colon
    let nameEnd = text.start(before: sign, limit: 3) { $0.isOne(of: " \"'\\") }
    let nameStart = text.start(before: nameEnd, limit: Self.nameLimit) { $0.isAlphanumeric || $0.isOne(of: "_.-[]%") }
    guard nameStart < nameEnd, !(isColon && (text[nameStart].isDigit || text[sign + 1] == .colon)) else { return }
    let name = text.text(nameStart..<nameEnd)
    if name == "name", text.has("form-data; ", at: nameStart - 11) { return readFormPart(from: sign + 1) }
    guard name != "name" || sign >= fieldEnd else { return }
    let isParameter = !isColon && nameEnd == sign && (nameStart == 0 || text[nameStart - 1].isOne(of: "?&#;"))
    let sort = isParameter && (name == "key" || name == "code") ? .secret : sort(ofName: name)
    // A comparison has its value in quotes, and base64 has its padding.
    let isComparison = text[sign + 1] == UInt8(ascii: "=")
    let start = text.end(from: sign + (isComparison ? 2 : 1), limit: isParameter && !isComparison ? 0 : 2) {
      $0.isOne(of: " \\")
    }
    if text[start].isOne(of: "\"'") {
      guard let sort else { return }
      return add(start + 1..<text.endOfQuotation(from: start), .value(sort))
    }
    // Prose has colons too.
    guard !isComparison, isColon ? sort == .secret : sort != nil || isParameter else { return }
    let first = start + (Self.schemes.first { text.has($0, at: start) }?.utf8.count ?? 0)
    let end = text.end(from: first, limit: sort == nil ? 100_000 : .max) {
      $0 > .space && !$0.isOne(of: isParameter ? "&#;\"<>" : "&;,\"'<>)]}\\")
    }
    if isColon {
      // A command line has it in quotes.
      let quote = text[nameStart - 1].isOne(of: "\"'") && nameEnd == sign ? text[nameStart - 1] : nil
      let isCookie = name.lowercased().hasSuffix("cookie")
      let isHeader = nameStart == 0 || text[nameStart - 1].isLineBreak || (quote != nil && isCookie)
      guard !text[first].isOne(of: "{["), isHeader || looksRandom(first..<end) else { return }
      return add(
        first..<(isHeader && isCookie ? text.end(from: first) { !$0.isLineBreak && $0 != quote } : end),
        .value(.secret))
    }
    guard sort != nil || text.bytes[first..<end].contains(where: { $0.isOne(of: "%+") }) else { return }
    add(first..<end, isParameter ? .encoded(sort) : .value(sort ?? .secret))
  }

  /// As a command line has `--password …`, or `-u name:password`.
  private func readOption(at dash: Int) {
    let isLong = text[dash + 1] == .minus
    let nameEnd = isLong ? text.end(from: dash, limit: Self.nameLimit) { $0.isAlphanumeric || $0 == .minus } : dash + 2
    guard nameEnd <= text.count, !isLong || text[nameEnd] == .space else { return }
    let name = text.text(dash + (isLong ? 2 : 1)..<nameEnd)
    let start = text.end(from: nameEnd, limit: 3) { $0.isOne(of: " '\"\\") }
    let isQuoted = text[start - 1].isOne(of: "'\"")
    let end = text.end(from: start, limit: Self.headLimit) {
      ($0 > .space || (isQuoted && $0 == .space)) && !$0.isOne(of: "'\"\\")
    }
    guard name == "u" || name == "user" else {
      if isLong, sort(ofName: name) == .secret, looksRandom(start..<end), !text[start].isOne(of: "-"),
        !text.bytes[start..<end].allSatisfy(\.isDigit)
      {
        add(start..<end, .value(.secret))
      }
      return
    }
    // Docker's `-u 1000:1000` is no login, and an API's key stands before the colon.
    guard !text[start].isDigit, let colon = text.bytes[start..<end].firstIndex(of: .colon),
      !text.has("//", at: colon + 1)
    else { return }
    add(colon + 1 == end ? start..<colon : colon + 1..<end, .value(.secret))
  }

  /// In a multipart body, the value follows the part's headers and a blank line.
  private func readFormPart(from first: Int) {
    let nameStart = text[first] == .quote ? first + 1 : first
    let nameEnd = text.end(from: nameStart, limit: Self.nameLimit) { !$0.isLineBreak && !$0.isOne(of: "\";") }
    guard let sort = sort(ofName: text.text(nameStart..<nameEnd)),
      let blank = (nameEnd..<min(text.count, nameEnd + Self.headLimit)).first(where: {
        text.has("\n\r\n", at: $0) || text.has("\n\n", at: $0)
      })
    else { return }
    let start = text.end(from: blank, limit: 3, while: \.isLineBreak)
    add(start..<text.end(from: start) { !$0.isLineBreak }, .value(sort))
  }

  private func readElement(from start: Int) {
    guard let tag = MarkupTag(at: start, in: text) else { return }
    if tag.isOfField { fieldEnd = tag.bracket }
    let secret = tag.value { $0.count <= Self.nameLimit && sort(ofName: text.text($0)) == .secret }
    if let secret { add(secret, .value(.secret)) }
  }
}
