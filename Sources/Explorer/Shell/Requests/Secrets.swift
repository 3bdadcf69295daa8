import ExplorerCore
import Foundation

/// Tells what in a request may be secret, and puts the name of an environment variable in its place.
package struct Secrets {
  /// Headers that are known to hold nothing secret. Any other may, whatever it is called.
  private static let openHeaders: Set<String> = [
    "accept", "accept-charset", "accept-encoding", "accept-language", "cache-control", "content-encoding",
    "content-language", "content-length", "content-type", "host", "if-match", "if-modified-since", "if-none-match",
    "if-range", "if-unmodified-since", "prefer", "range", "user-agent", "x-requested-with",
  ]
  private static let secretWords: [String] = [
    "key", "token", "secret", "pass", "pw", "auth", "sig", "session", "sid", "code", "credential", "jwt", "hash",
    "nonce", "otp", "pin", "bearer", "access", "appid", "client", "ticket", "cookie",
  ]

  let environment: [String: String]

  package init(environment: [String: String]) {
    self.environment = environment
  }

  package static func isOpen(header name: String) -> Bool {
    let name = name.lowercased()
    return openHeaders.contains(name) || (name.hasSuffix("-version") && !isSecret(name: name))
  }

  static func isSecret(name: some StringProtocol) -> Bool {
    secretWords.contains { name.lowercased().contains($0) }
  }

  /// These would be read from any shell's environment, and sent.
  private static let usualVariables: Set<String> = [
    "PWD", "OLDPWD", "HOME", "HOST", "HOSTNAME", "USER", "USERNAME", "LOGNAME", "PATH", "SHELL", "TERM", "LANG", "NAME",
  ]
  private static let digitNames: [String] = [
    "ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE",
  ]

  /// It has no digits, since `isVariable` would take it for a password.
  private static func variable(for name: some StringProtocol) -> String {
    let letters = name.uppercased().map { character in
      guard character.isASCII, character.isLetter || character.isNumber else { return "_" }
      return character.wholeNumberValue.map { "_" + digitNames[$0] } ?? String(character)
    }.joined()
    return "$" + (letters.isEmpty ? "SECRET" : usualVariables.contains(letters) ? "REQUEST_" + letters : letters)
  }

  /// A password may start with a dollar sign too.
  private func isVariable(_ text: some StringProtocol) -> Bool {
    var cursor = TextCursor(String(text))
    guard cursor.take("$"), let name = cursor.takeVariableName(), cursor.isAtEnd else { return false }
    return environment[name] != nil || name.allSatisfy { $0.isUppercase || $0 == "_" }
  }

  // MARK: Headers

  /// Nil if the header holds no literal secret.
  func redacted(header: String) -> String? {
    guard let match = header.wholeMatch(of: #/(?s)\s*([A-Za-z][A-Za-z_-]*[0-9]{0,3}[A-Za-z_-]*)\s*:(.*)/#) else {
      return isVariable(header) ? nil : "$HEADER"
    }
    var words = match.2.split { $0 == " " || $0 == ";" }
    let hasScheme = words.count > 1 && ["bearer", "basic", "token"].contains(words[0].lowercased())
    let scheme = hasScheme ? words.removeFirst() + " " : ""
    let isHarmless = { (word: Substring) in
      self.isVariable(word) || word.wholeMatch(of: #/[\w.-]{1,20}=(.*)/#).map { self.isVariable($0.1) } == true
    }
    guard !Self.isOpen(header: String(match.1)), !words.allSatisfy(isHarmless) else { return nil }
    return "\(match.1): \(scheme)\(Self.variable(for: match.1))"
  }

  /// Replaces `$NAME` and `${NAME}` from the environment; `$$` is a dollar sign.
  func expanding(_ text: String) throws(RequestError) -> String {
    var cursor = TextCursor(text)
    var result = ""
    while !cursor.isAtEnd {
      result += cursor.take { $0 != "$" }
      guard cursor.take("$") else { break }
      guard !cursor.take("$"), let name = cursor.takeVariableName() else {
        result += "$"
        continue
      }
      guard let value = environment[name] else { throw .unsetVariable(name) }
      result += value
    }
    return result
  }

  // MARK: URLs

  /// Without its user and password, and with a variable for each value of its query that may be a token.
  func redacted(url: String) -> String {
    // A password may have a slash in it, and the scheme may have been forgotten.
    let bare = url.replacing(#/^([^/]*//)(?:[^/]*|[^/:]*:(?![0-9]*/)[^@]*)@/#) { $0.1 }.replacing(
      #/^[\w.%-]+:(?!//)\S+@(?=[\w.-])/#, with: "")
    return Self.replacingParameters(in: bare) { name, value in
      // A long run of letters and digits, such as the end of a UUID, is a token under any name.
      let isToken = value.split { !$0.isLetter && !$0.isNumber }.contains { $0.count >= 12 }
      // A value may be JSON, or a URL with a query of its own.
      let inner = (value.removingPercentEncoding ?? String(value)).split { "?&#".contains($0) }
      let holdsSecret = inner.contains { part in
        part.lastIndex { $0 == "=" || $0 == ":" }.map { Self.isSecret(name: part[..<$0]) } == true
      }
      let isSecret = (Self.isSecret(name: name) || isToken || holdsSecret) && !value.isEmpty && !isVariable(value)
      return isSecret ? Self.variable(for: name) : nil
    }
  }

  /// Only a whole value is a variable, since OData and others have dollar signs in their queries.
  func expanding(url: String) throws -> String {
    try Self.replacingParameters(in: url) { name, value in
      guard isVariable(value), let variable = value.firstMatch(of: #/\w+/#).map({ String($0.0) }) else { return nil }
      if environment[variable] == nil, Self.variable(for: name) == value { throw RequestError.unsetVariable(variable) }
      return environment[variable]?.addingPercentEncoding(
        withAllowedCharacters: .alphanumerics.union(["-", ".", "_", "~", "%"]))
    }
  }

  private static func replacingParameters(in url: String, with change: (Substring, Substring) throws -> String?)
    rethrows
    -> String
  {
    try url.replacing(#/([?&#;])([^?&#;=]*)(=?)([^&#]*)/#) { match in
      let (whole, separator, name, equals, value) = match.output
      guard !equals.isEmpty else { return try change("", name).map { separator + $0 } ?? String(whole) }
      return try change(name, value).map { "\(separator)\(name)=\($0)" } ?? String(whole)
    }
  }

  // MARK: Bodies

  /// Only a file's name, and a GraphQL query with no text or long number in it, surely have no secret.
  func isHarmless(body: String) -> Bool {
    if body.hasPrefix("@") { return !body.hasPrefix("@@") }
    guard let document = Document(json: body), document.kind(of: document.root) == .object else { return false }
    return document.members(of: document.root).allSatisfy { member in
      let key = document.text(at: member.key)
      guard let text = document.string(at: member.value) else {
        return document.isNull(member.value)
          || (document.isContainer(member.value) && document.count(of: member.value) == 0)
      }
      let hasLiteral = text.contains("\"") || text.contains(#/[0-9]{6}/#)
      return ["query", "operationName"].contains(key) && !hasLiteral && (key != "query" || text.contains("{"))
    }
  }
}
