import ExplorerCore
import ExplorerDocuments
import Foundation

/// A "Copy as cURL" command, turned into the arguments of `load`.
struct CurlCommand {
  /// These change only what curl prints, or ask for what we do anyway.
  private static let idleFlags: Set<String> = [
    "--compressed", "--location", "--silent", "--show-error", "--include", "--verbose", "--globoff", "--fail",
    "--fail-with-body", "--no-progress-meter", "--no-buffer", "--basic", "--http1.1", "--http2", "--insecure",
  ]
  private static let longNames: [Character: String] = [
    "X": "--request", "H": "--header", "d": "--data", "u": "--user", "b": "--cookie", "A": "--user-agent",
    "e": "--referer", "m": "--max-time", "G": "--get", "L": "--location", "s": "--silent", "S": "--show-error",
    "i": "--include", "v": "--verbose", "g": "--globoff", "f": "--fail", "N": "--no-buffer", "k": "--insecure",
  ]
  private static let headerFlags: [String: String] = [
    "--cookie": "Cookie", "--user-agent": "User-Agent", "--referer": "Referer", "--oauth2-bearer": "Authorization",
    "--header": "",
  ]
  private static let dataFlags: Set<String> = [
    "--data", "--data-ascii", "--data-binary", "--data-raw", "--data-urlencode", "--json",
  ]
  private static let otherValueFlags: Set<String> = ["--request", "--user", "--max-time", "--url"]
  /// These describe the browser's own connection and cache. With them a reply might not be unpacked, or have no body.
  private static let connectionHeaders: Set<String> = [
    "accept-encoding", "content-length", "connection", "te", "if-none-match", "if-modified-since",
  ]

  private let environment: [String: String]?
  private var urls: [String] = []
  private var options: [(name: String, value: String)] = []
  private var data: [String] = []
  private var file: String?
  private var sendsDataInQuery: Bool = false
  /// Whether brackets and braces in the URL mean several URLs to curl, so that browsers escape them.
  private var hasGlobs: Bool = true
  /// The headers that other flags stand for. One that is given with --header goes before them.
  private var impliedHeaders: [(name: String, value: String)] = []
  /// With an empty value, --header takes one out.
  private var namedHeaders: Set<String> = []
  private var isInsecure: Bool = false
  private var isJSON: Bool = false

  /// `text` is what follows `curl`. Without an environment, variables stay as they are written.
  init(_ text: String, environment: [String: String]?) throws(RequestError) {
    self.environment = environment
    let split = ShellWords(text)
    if let syntax = split.shellSyntax {
      throw RequestError(
        "a curl command is never run through a shell, so it cannot have \(syntax)",
        hint: syntax == "^" ? "copy it for bash or POSIX, not for Windows" : "paste the command alone")
    }
    guard !split.isUnfinished else { throw RequestError("the curl command is cut short") }
    var words = split.words[...]
    while let word = words.popFirst() { try read(word, before: &words) }
    guard urls.count == 1 else { throw RequestError("a curl command needs one URL, and this has \(urls.count)") }
    guard !urls[0].contains("://") || Shell.isRemote(urls[0]) else {
      throw RequestError("only http and https URLs are supported")
    }
    guard !isInsecure || !urls[0].lowercased().hasPrefix("https:") else {
      throw RequestError(
        "curl's --insecure (-k) cannot be honoured for https",
        hint: "leave it out, or pipe curl's output to `json-explorer -`")
    }
    guard file == nil || (data.isEmpty && !sendsDataInQuery) else {
      throw RequestError("a file cannot be sent together with other data, or in a query")
    }
  }

  private mutating func read(_ word: ShellWords.Word, before rest: inout ArraySlice<ShellWords.Word>)
    throws(RequestError)
  {
    guard case .text(let start)? = word.pieces.first, start.hasPrefix("-") else {
      return urls.append(try word.text(in: environment))
    }
    var name = start
    var attached = ShellWords.Word(pieces: Array(word.pieces.dropFirst()))
    if !start.hasPrefix("--"), let letter = start.dropFirst().first {
      name = Self.longNames[letter] ?? "-\(letter)"
      if start.count > 2 { attached.pieces.insert(.text(String(start.dropFirst(2))), at: 0) }
    }
    if name == "--globoff" { hasGlobs = false }
    if name == "--insecure" { isInsecure = true }
    if name == "--get" { sendsDataInQuery = true }
    if name == "--get" || Self.idleFlags.contains(name) {
      // As in -sSL.
      guard !start.hasPrefix("--"), start.count > 2 else { return }
      return rest.insert(
        ShellWords.Word(pieces: [.text("-" + start.dropFirst(2))] + word.pieces.dropFirst()), at: rest.startIndex)
    }
    guard Self.headerFlags[name] != nil || Self.dataFlags.contains(name) || Self.otherValueFlags.contains(name) else {
      throw RequestError(
        "curl's \(name.prefix { $0 != "=" }) cannot be honoured",
        hint: "leave it out, or pipe curl's output to `json-explorer -`")
    }
    guard let value = attached.pieces.isEmpty ? rest.popFirst() : attached else {
      throw RequestError("\(name) needs a value")
    }
    try apply(name, value)
  }

  private mutating func apply(_ flag: String, _ value: ShellWords.Word) throws(RequestError) {
    if let name = Self.headerFlags[flag] {
      guard flag != "--cookie" || value.template.contains(where: "=$".contains) else {
        throw RequestError("curl's --cookie cannot be honoured with a file", hint: "give the cookies as NAME=VALUE")
      }
      guard !name.isEmpty else { return addHeader(value.template) }
      return imply(name, (flag == "--oauth2-bearer" ? "Bearer " : "") + value.template)
    }
    let text = try value.text(in: environment, isBody: Self.dataFlags.contains(flag))
    switch flag {
    case "--url": urls.append(text)
    case "--request": options.append(("--method", text))
    case "--max-time": options.append(("--timeout", text))
    case "--user":
      imply("Authorization", "Basic " + Data((text.contains(":") ? text : text + ":").utf8).base64EncodedString())
    case "--data-raw": data.append(text)
    case "--data-urlencode": data.append(try Self.encoded(text))
    default:
      if flag == "--json" {
        isJSON = true
        imply("Accept", "application/json")
      }
      if text.hasPrefix("@") { file = text } else { data.append(text) }
    }
  }

  /// Cookies add up, and of any other the last counts.
  private mutating func imply(_ name: String, _ value: String) {
    let earlier = impliedHeaders.filter { $0.name == name && name == "Cookie" }.map(\.value)
    impliedHeaders.removeAll { $0.name == name }
    impliedHeaders.append((name, (earlier + [value]).joined(separator: "; ")))
  }

  private mutating func addHeader(_ header: String) {
    let name = header.prefix { $0 != ":" && $0 != ";" }
    namedHeaders.insert(name.lowercased())
    guard !Self.connectionHeaders.contains(name.lowercased()), header.trimmed != name + ":" else { return }
    // `Name;` is how curl is told to send an empty one.
    options.append(("--header", header == name + ";" ? name + ":" : header))
  }

  private static func encoded(_ field: String) throws(RequestError) -> String {
    let split = field.firstIndex { $0 == "=" || $0 == "@" }
    guard split.map({ field[$0] }) != "@" else {
      throw RequestError("curl's --data-urlencode cannot be honoured with a file")
    }
    let name = split.map { String(field[...$0]) } ?? ""
    let content = field.dropFirst(name.count).utf8.map { byte in
      byte.isLetter || byte.isDigit || "-._~".utf8.contains(byte)
        ? String(Unicode.Scalar(byte)) : byte == .space ? "+" : String(format: "%%%02X", byte)
    }
    return (name == "=" ? "" : name) + content.joined()
  }

  var loadArguments: String {
    var url = urls[0].contains("://") || urls[0].hasPrefix("$") ? urls[0] : "http://" + urls[0]
    if hasGlobs { url = url.replacing(#/\\([\[\]{}])/#) { $0.1 } }
    var options =
      options
      + impliedHeaders.filter { !namedHeaders.contains($0.name.lowercased()) }.map { ("--header", "\($0): \($1)") }
    let text = data.joined(separator: isJSON ? "" : "&")
    if sendsDataInQuery {
      if !data.isEmpty { url += (url.contains("?") ? "&" : "?") + text }
    } else if file != nil || !data.isEmpty {
      if !options.contains(where: { $0.value.lowercased().hasPrefix("content-type:") }) {
        options.append(("--header", "Content-Type: application/" + (isJSON ? "json" : "x-www-form-urlencoded")))
      }
      options.append(("--data", file ?? (text.hasPrefix("@") ? "@" + text : text)))
    }
    return ([Word.spelling(of: url)] + options.map { "\($0.name) \(Word.spelling(of: $0.value))" }).joined(
      separator: " ")
  }
}
