import ExplorerCore
import Foundation

/// Finding what is personal inside a text, whatever its key.
extension Redactor {
  private static let tokenPrefixes: [String] = [
    "eyJ", "sk_", "pk_", "rk_", "sk-", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "xox", "AKIA", "AIza",
    "Bearer ",
  ]

  static func isURL(_ text: String) -> Bool {
    let scheme = text.utf8.prefix(while: \.isLetter)
    return !scheme.isEmpty && text.utf8.dropFirst(scheme.count).starts(with: "://".utf8) && !text.contains(" ")
  }

  /// What is personal under any key.
  mutating func disguiseByForm(_ text: String) -> (String, PersonalValue)? {
    guard text.utf8.count >= 6 else { return nil }
    if Self.isEmail(text) { return (disguises.email(for: text), .email) }
    if Self.isNetworkAddress(text) { return (disguises.host(for: text), .networkAddress) }
    if text.utf8.count >= 16, let prefix = Self.tokenPrefixes.first(where: text.hasPrefix),
      !text.dropFirst(prefix.count).contains(" ")
    {
      return (prefix + disguises.text(for: String(text.dropFirst(prefix.count))), .secret)
    }
    let digits = text.utf8.filter(\.isDigit)
    guard digits.count >= 9, text.utf8.allSatisfy({ $0.isDigit || "+ -()".utf8.contains($0) }) else { return nil }
    if text.hasPrefix("+") || text.hasPrefix("(") { return (disguises.text(for: text), .phone) }
    let groups = text.split { !$0.isNumber }.map(\.count)
    return groups == [4, 4, 4, 4] || groups == [3, 2, 4] ? (disguises.text(for: text), .accountNumber) : nil
  }

  static func isPersonal(byForm text: String) -> Bool {
    // No name of a field ends in so long a run with so many capitals and digits.
    let run = text.reversed().prefix { $0.isLetter || $0.isNumber }
    let isToken = run.count >= 20 && run.count { $0.isUppercase || $0.isNumber } >= 8
    return isToken || isEmail(text) || isNetworkAddress(text) || isURL(text)
  }

  static func isEmail(_ text: String) -> Bool {
    guard text.utf8.contains(UInt8(ascii: "@")), text.utf8.count < 255 else { return false }
    let parts = text.split(separator: "@", omittingEmptySubsequences: false)
    guard parts.count == 2, !parts[0].isEmpty, let dot = parts[1].lastIndex(of: ".") else { return false }
    let ending = parts[1][dot...].dropFirst()
    // Neither an image such as `logo@2x.png`, nor `git@host:path`.
    let isOther =
      ["2x.", "3x."].contains(where: parts[1].hasPrefix) || text.contains { $0.isWhitespace || ":/".contains($0) }
    return !isOther && ending.count >= 2 && ending.allSatisfy(\.isLetter)
  }

  private static func isNetworkAddress(_ text: String) -> Bool {
    var address = in6_addr()
    return inet_pton(text.contains(":") ? AF_INET6 : AF_INET, text, &address) == 1
  }

  /// The domain stays, since a model may look at it.
  mutating func disguise(url: String) -> String {
    let parts = url.split(separator: "?", maxSplits: 1, omittingEmptySubsequences: false)
    var segments = parts[0].split(separator: "/", omittingEmptySubsequences: false).map(String.init)
    if segments.count > 2 {
      let labels = (segments[2].split(separator: "@").last ?? "").split(separator: ".").map(String.init)
      segments[2] = (labels.dropLast(2).map(replacingMentioned) + labels.suffix(2)).joined(separator: ".")
    }
    let isAvatar = url.contains("gravatar")
    let path = segments.dropFirst(3).map { segment in
      // A webhook's or a receipt's address is its own password.
      let isToken =
        segment.count >= 20 && segment.contains(where: \.isUppercase) && !segment.contains { "-.%".contains($0) }
      if isToken || (isAvatar && segment.count >= 32) { return disguises.text(for: segment) }
      return disguiseByForm(segment.removingPercentEncoding ?? segment)?.0 ?? replacingMentioned(in: segment)
    }
    let start = (segments.prefix(3) + path).joined(separator: "/")
    guard parts.count > 1 else { return start }
    let parameters = parts[1].split(separator: "&", omittingEmptySubsequences: false).map { parameter in
      let name = String(parameter.prefix { $0 != "=" })
      guard name.count < parameter.count else { return name }
      let value = String(parameter.dropFirst(name.count + 1))
      let plain = value.removingPercentEncoding ?? value
      let isPersonal = name == "key" || name == "code" || place(under: name, in: Place(pattern: "")).sort != nil
      guard let made = disguiseByForm(plain)?.0 ?? (isPersonal ? disguises.text(for: plain) : nil) else {
        return "\(name)=\(replacingMentioned(in: value))"
      }
      return "\(name)=\(made.addingPercentEncoding(withAllowedCharacters: .urlQueryAllowed) ?? "")"
    }
    return start + "?" + parameters.joined(separator: "&")
  }

  mutating func disguiseMentions(in text: String) -> String {
    // A word or two may be an enum's raw value, as "rock" is beside a song called "Rock Pool".
    let isPhrase = text.count { $0 == " " } >= 2 || text.contains { "/:.@".contains($0) }
    guard isPhrase || mentionedWhole.contains(text) else { return text }
    var result = ""
    var token = ""
    for character in text + " " {
      guard character.isWhitespace || "<>,;\"'".contains(character) else {
        token.append(character)
        continue
      }
      let core = token.trimmingCharacters(in: ["(", ")", ".", "!", "?", ":"])
      let made = Self.isURL(core) ? disguise(url: core) : token == text ? nil : disguiseByForm(core)?.0
      result += (made.map { token.replacing(core, with: $0) } ?? replacingMentioned(in: token)) + String(character)
      token = ""
    }
    return String(result.dropLast())
  }

  private func replacingMentioned(in text: String) -> String {
    text.replacingWords { word in
      mentioned.contains(word.lowercased()) ? disguises.known(word: word) ?? word : word
    }
  }
}
