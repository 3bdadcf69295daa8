import ExplorerCore
import Foundation

/// Keeps credentials out of history and saved scripts.
package enum Secrets {
  /// Headers that are known to hold nothing secret. Any other may, whatever it is called.
  private static let openHeaders: [String] = [
    "accept", "content-", "user-agent", "cache-control", "if-", "range", "prefer", "x-requested-with",
  ]

  package static func isOpen(header name: String) -> Bool {
    let name = name.lowercased()
    return openHeaders.contains(where: name.hasPrefix) || name.hasSuffix("-version")
  }

  /// The line with each literal secret replaced by the name of an environment variable to put it in.
  /// It goes by the text alone, because a mistyped command reaches the history too.
  package static func redacted(_ line: String) -> String {
    guard line.contains("-H") || line.contains("--") || line.contains("://"), EntryKind(line) == .command else {
      return line
    }
    let words = Word.words(in: line)
    let isOption = { (word: Word) in
      word.text == "-H"
        || (word.text.hasPrefix("--")
          && Spelling.nearest(to: String(word.text.prefix { $0 != "=" }) + "_", in: ["--header"]) != nil)
    }
    var kept: [String] = []
    var isInHeader = false
    var isChanged = false
    for (index, word) in words.enumerated() {
      var text = word.raw
      if isOption(word), let equals = word.text.firstIndex(of: "=") {
        text = redacted(header: String(word.text[equals...].dropFirst())).map { "--header " + $0 } ?? text
      } else if index > 0, isOption(words[index - 1]), !words[index - 1].text.contains("=") {
        // Without quotes, the value runs on over the next words.
        isInHeader = word.text.hasSuffix(":") || (word.raw == word.text && word.text.lowercased().hasSuffix("bearer"))
        text = redacted(header: word.text + (isInHeader ? " secret" : "")) ?? text
      } else if isInHeader, !word.text.hasPrefix("--"), !Shell.isRemote(word.text) {
        continue
      } else if Shell.isRemote(word.text), var parts = URLComponents(string: word.text), parts.password != nil {
        parts.user = nil
        parts.password = nil
        text = parts.string ?? ""
      }
      isChanged = isChanged || text != word.raw
      kept.append(text)
    }
    // What follows an unclosed quote is no word, and is left off.
    return isChanged || words.last.map(isOption) == true ? kept.joined(separator: " ") : line
  }

  /// Nil if the header holds no literal secret.
  private static func redacted(header: String) -> String? {
    let name = String(header.prefix { $0 != ":" }).trimmed
    var words = header.drop { $0 != ":" }.dropFirst().split(separator: " ")
    let scheme =
      words.count > 1 && ["bearer", "basic", "token"].contains(words[0].lowercased()) ? words.removeFirst() + " " : ""
    let isVariable = { (word: Substring) in
      word.split(separator: "=").last?.hasPrefix("$") == true && !word.contains("$$")
    }
    guard header.contains(":") else { return "'$HEADER'" }
    guard !isOpen(header: name), !words.allSatisfy(isVariable) else { return nil }
    let variable = name.uppercased().map { $0.isASCII && ($0.isLetter || $0.isNumber) ? $0 : "_" }
    return "'\(name.filter { $0 != "'" }): \(scheme)$\(String(variable))'"
  }

  /// Replaces `$NAME` and `${NAME}` from the environment; `$$` is a dollar sign.
  static func expanding(_ text: String, from environment: [String: String]) throws(RequestError) -> String {
    var cursor = TextCursor(text)
    var result = ""
    while !cursor.isAtEnd {
      result += cursor.take { $0 != "$" }
      guard cursor.take("$") else { break }
      let isBraced = cursor.take("{")
      let name =
        cursor.next.map { ("0"..."9").contains($0) } == true
        ? "" : cursor.take { $0.isASCII && ($0 == "_" || $0.properties.isXIDContinue) }
      if name.isEmpty {
        result += isBraced ? "${" : "$"
        cursor.take("$")
        continue
      }
      if isBraced { cursor.take("}") }
      guard let value = environment[name] else {
        throw RequestError(
          "the environment variable \(name) is not set",
          hint: "export it before starting json-explorer; write $$ for a dollar sign")
      }
      result += value
    }
    return result
  }
}
