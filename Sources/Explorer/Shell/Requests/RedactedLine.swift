import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import Foundation

/// A command as it may be repeated. The history, saved scripts, `--echo`, reports and errors all take it from here.
///
/// It goes by the text alone, because a mistyped command is repeated too.
package struct RedactedLine {
  private static let plainFlags: Set<String> = Set(Command.all.flatMap(\.options).map(\.name)).subtracting([
    "--header", "--data",
  ])

  package private(set) var text: String
  /// False if a part was left off that we could not make sense of. Such a line is not stored.
  package private(set) var isWhole: Bool = true
  /// Whether a secret in it has been blotted out, so that it no longer does the same.
  package private(set) var isMasked: Bool = false
  private var hidden: Set<String> = []
  private let secrets: Secrets

  package init(_ line: String, environment: [String: String]) {
    text = line
    secrets = Secrets(environment: environment)
    var command = line.trimmed
    let tries = String(command.prefixMatch(of: #/(try\? +)*/#)?.0 ?? "")
    command.removeFirst(tries.count)
    let kind = EntryKind(command)
    let isSwift = kind == .declaration || (kind == .command && command.looksLikeSwift)
    if kind == .command { redact(command, after: tries, isSwift: isSwift) }
    // What `find` looks for is as it was meant, a source has been seen to, and a declaration's literals are mostly keys.
    let isSeenTo =
      Command.named(String(command.prefix { !$0.isWhitespace })).map { $0.name == "find" || Self.takesSource($0) }
      ?? false
    let masked =
      kind == .json
      ? SecretMask.masking(json: text)
      : SecretMask.masking(text, byNames: kind == .command && !isSeenTo, isSwift: isSwift)
    if let masked { (text, isMasked) = (masked, true) }
    // The error for a curl command that cannot be read names only its flag.
    guard text != line, kind != .json, isWhole || command.curlArguments == nil else { return }
    hidden = hidden.union(Self.runs(in: line)).subtracting(Self.runs(in: text)).filter { $0.count >= 3 }
  }

  /// The start of a variable's setting in a shell, or of a request that was copied for another tool. Anything may follow.
  private static func opaqueStart(of command: String) -> Substring? {
    let head = command.prefix(200)
    if let copied = head.prefixMatch(of: #/(?:await )?fetch\(|Invoke-\w+|\$session\b|(?:\$ )?(?:wget|https?) /#) {
      return copied.0
    }
    guard let (whole, verb, name) = head.prefixMatch(of: #/(export +|set +|env +)?([A-Za-z_][\w-]*)=/#)?.output else {
      return nil
    }
    return verb != nil || !name.contains(where: \.isLowercase) || Secrets.isSecret(name: name) ? whole : nil
  }

  private mutating func redact(_ given: String, after tries: String, isSwift: Bool) {
    var command = given
    if let start = Self.opaqueStart(of: command) {
      (text, isWhole) = (tries + start + "…", false)
      return
    }
    guard !isSwift || command.contains(#/://\S*[?@]/#) else { return }
    if let arguments = command.curlArguments {
      guard let curl = try? CurlCommand(arguments, environment: nil) else {
        (text, isWhole) = (tries + "curl …", false)
        return
      }
      command = "load " + curl.loadArguments
      text = tries + command
    }
    guard Self.mayHoldSecrets(command), let redacted = redacting(command) else { return }
    text = tries + redacted
    hidden = Self.runs(in: command)
  }

  /// Its scheme may have been forgotten, or it may be a glob for URLs.
  private static func mayBeURL(_ word: String) -> Bool {
    word.contains("://") || word.contains(#/[?&][\w%.\[\]-]+=[^=]|^[\w.%-]+:\S+@[\w.-]+/#)
  }

  /// Commands that take no source send nothing. A line that is no command may be a stray part of one that does.
  private static func mayHoldSecrets(_ line: String) -> Bool {
    let name = String(line.prefix { !$0.isWhitespace })
    guard let command = Command.named(name) else { return mayBeURL(line) || line.contains(#/(^|\s)-|:\s/#) }
    return takesSource(command)
  }

  private static func takesSource(_ command: Command) -> Bool {
    command.options.contains { ["--header", "--also"].contains($0.name) }
  }

  /// Nil if nothing had to change.
  private mutating func redacting(_ line: String) -> String? {
    let words = Word.words(in: line)
    let command = words.first.flatMap { Command.named($0.text) }
    guard command != nil || PastedError(line) == nil, command != nil || (try? ContainerStatement(line)) == nil else {
      return nil
    }
    // Past its one source, `load` takes nothing but options.
    let takesOnlyOptions = command == nil || command?.name == "load"
    var kept: [String] = []
    var rest = words[...]
    while let word = rest.popFirst() {
      let isOperand = !word.text.hasPrefix("-") || word.text == "-" || word.text == "--"
      if Self.mayBeURL(word.text), isOperand, !word.text.contains(": ") {
        let url = secrets.redacted(url: word.text)
        kept.append(url == word.text ? word.raw : Word.spelling(of: url))
      } else if !isOperand {
        kept += option(word, before: &rest)
      } else if word.text.contains(#/^[\w-]+:( |$)/#), command == nil || kept.count > 1,
        word.raw != word.text || takesOnlyOptions
      {
        kept.append(header(word, before: &rest))
      } else if takesOnlyOptions, kept.count > (command == nil ? 0 : 1), kept.last != "--" {
        isWhole = false
      } else {
        kept.append(word.raw)
      }
    }
    // What follows an unclosed quote is no word.
    let tail = line.unicodeScalars.dropFirst(words.last?.range.upperBound ?? 0)
    let unread = String(String.UnicodeScalarView(tail)).trimmed
    if !unread.isEmpty, !unread.hasPrefix("#") { isWhole = false }
    // A comment on a request is where people note its token.
    let dropsComment = !unread.isEmpty && words.contains { Self.mayBeURL($0.text) }
    guard !isWhole || dropsComment || kept != words.map(\.raw) else { return nil }
    return (kept + (isWhole ? [] : ["…"])).joined(separator: " ")
  }

  private mutating func option(_ word: Word, before rest: inout ArraySlice<Word>) -> [String] {
    let name = word.text.hasPrefix("--") ? String(word.text.prefix { $0 != "=" }) : String(word.text.prefix(2))
    guard !Self.plainFlags.contains(name) else {
      let takesValue = Command.all.flatMap(\.options).contains { $0.name == name && $0.value != nil }
      guard name == word.text else {
        return [word.text.contains("://") ? Word.spelling(of: secrets.redacted(url: word.text)) : word.raw]
      }
      guard takesValue, rest.first?.text.contains("://") == false, let value = rest.popFirst() else {
        return [word.raw]
      }
      guard name == "--url" || name == "--also" else { return [word.raw, value.raw] }
      let redacted = String(secrets.redacted(url: "&" + value.text).dropFirst())
      return [word.raw, redacted == value.text || !value.text.contains("=") ? value.raw : Word.spelling(of: redacted)]
    }
    let isAttached = name != word.text
    guard name == "--header" || name == "-H" || name == "--data", let value = isAttached ? word : rest.popFirst() else {
      // The value of a flag that we do not know may be anything.
      if isAttached || rest.first?.text.hasPrefix("--") == false { isWhole = false }
      if !isWhole { rest = [] }
      return [name.allSatisfy { $0.isLetter || $0 == "-" } ? name : "--"]
    }
    let text = isAttached ? String(value.text.dropFirst(name.count).trimmingPrefix("=")) : value.text
    let unchanged = isAttached ? [word.raw] : [word.raw, value.raw]
    guard name != "--data" else {
      if rest.first.map({ !$0.text.hasPrefix("--") && !$0.text.contains("://") }) == true { isWhole = false }
      if !isWhole { rest = [] }
      return secrets.isHarmless(body: text) && isWhole ? unchanged : [name, "@request-body"]
    }
    return redactedHeader(text, before: &rest).map { [name, $0] } ?? unchanged
  }

  private mutating func header(_ word: Word, before rest: inout ArraySlice<Word>) -> String {
    redactedHeader(word.text, before: &rest) ?? word.raw
  }

  /// Without quotes, a header's value runs on over the next words.
  private mutating func redactedHeader(_ start: String, before rest: inout ArraySlice<Word>) -> String? {
    let runsOn = start.hasSuffix(":") || !start.contains(" ")
    let more = runsOn ? rest.prefix { !$0.text.hasPrefix("--") && !$0.text.contains("://") } : []
    rest = rest.dropFirst(more.count)
    let whole = ([start] + more.map(\.text)).joined(separator: " ").trimmingCharacters(in: ["'"])
    return (secrets.redacted(header: whole) ?? (more.isEmpty ? nil : whole)).map { "'\($0.filter { $0 != "'" })'" }
  }

  // MARK: Errors

  private static func runs(in text: String) -> Set<String> {
    Set(text.split { !$0.isLetter && !$0.isNumber }.map(String.init))
  }

  /// An error may quote a part of its command, and perhaps cut that short.
  func scrubbing(_ error: RequestError) -> RequestError {
    guard !hidden.isEmpty else { return error }
    var scrubbed = error
    scrubbed.message = scrubbing(error.message)
    scrubbed.details = error.details.map(scrubbing)
    return scrubbed
  }

  private func scrubbing(_ text: String) -> String {
    text.replacing(#/[\p{L}\p{N}]+…?/#) { match in
      let run = String(match.0.prefix { $0 != "…" })
      let isHidden = match.0.hasSuffix("…") ? hidden.contains { $0.hasPrefix(run) } : hidden.contains(run)
      return isHidden ? "…" : match.0
    }
  }
}

extension String {
  /// What follows `curl`, if this is such a command. A prompt may have been copied with it.
  var curlArguments: String? {
    prefixMatch(of: #/(?:\$ )?curl(?:\s|$)/#).map { String(self[$0.range.upperBound...]) }
  }
}
