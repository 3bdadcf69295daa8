import ExplorerCore
import ExplorerDocuments
import ExplorerSyntax

/// Where commands come from, a line at a time.
package protocol LineSource: AnyObject {
  /// Nil at the end of input.
  /// - Throws: `Interrupted` when the user cancels what they were typing.
  func nextLine(isContinuation: Bool) throws -> String?
  /// The next line, if it is there without waiting.
  func peekLine() -> String?
}

package final class TextLines: LineSource {
  private var lines: ArraySlice<String>

  package init(_ text: String) {
    lines = text.lines[...]
  }

  package func nextLine(isContinuation: Bool) -> String? { lines.popFirst() }
  package func peekLine() -> String? { lines.first }
}

/// What an entry is, by how it starts.
package enum EntryKind {
  case command, json, declaration

  package init(_ text: String) {
    let word = String(text.prefix(24).prefix { $0.isLetter })
    let next = text.dropFirst(word.count).first
    if text.hasPrefix("{") || text.hasPrefix("[") || text.hasPrefix("```")
      || (word == "paste" && next?.isWhitespace != false)
    {
      self = .json
    } else if text.hasPrefix("@") || text.hasPrefix("//") || text.hasPrefix("/*") {
      self = .declaration
    } else {
      let others: [Keyword] = [.extension, .typealias, .protocol, .import, .func]
      let starts = Keyword.bySpelling[word].map { $0.declaresType || $0.isModifier || others.contains($0) }
      self = starts == true && (next == " " || next == "(") ? .declaration : .command
    }
  }
}

/// Gathers lines into entries: JSON and Swift declarations run on until their brackets close.
package struct EntryReader {
  private let source: any LineSource
  private var lineNumber: Int = 0

  package init(_ source: any LineSource) {
    self.source = source
  }

  /// The next entry and the number of its first line, passing over blank lines and comments.
  package mutating func next() throws -> (text: String, line: Int)? {
    while let line = try read(isContinuation: false) {
      let start = line.trimmed
      if start.isEmpty || start.hasPrefix("#") || start.hasPrefix("//") { continue }
      let number = lineNumber
      switch EntryKind(start.hasPrefix("try? ") ? start.dropFirst(5).trimmed : start) {
      case .command where start == "why" || start.hasPrefix("why "):
        return (try pastedError(startingWith: start), number)
      case .command where start.trimmingPrefix("try? ").trimmed.curlArguments != nil:
        return (try curlCommand(startingWith: start), number)
      case .command where start.trimmingPrefix("try? ").trimmed.looksLikeSwift || start.opensValueToEncode:
        return (try statement(startingWith: start), number)
      case .command: return (start, number)
      case .json: return (try json(startingWith: line), number)
      case .declaration: return (try declarations(startingWith: line), number)
      }
    }
    return nil
  }

  private mutating func read(isContinuation: Bool) throws -> String? {
    lineNumber += 1
    return try source.nextLine(isContinuation: isContinuation)
  }

  private mutating func json(startingWith first: String) throws -> String {
    var text = first
    var balance = BracketBalance()
    balance.add(
      Word.removingComment(from: String(first.prefix(200))).hasSuffix("paste")
        ? "" : first.trimmed.trimmingPrefix("try? ").trimmingPrefix("paste"))
    while !balance.isComplete, let line = try read(isContinuation: true) {
      text += "\n" + line
      balance.add(line[...])
    }
    return text
  }

  private mutating func curlCommand(startingWith first: String) throws -> String {
    var text = first
    while ShellWords(text).isUnfinished || text.hasSuffix("^"), let line = try read(isContinuation: true) {
      text += "\n" + line
    }
    return text
  }

  private mutating func statement(startingWith first: String) throws -> String {
    var text = first
    var isInString = first.ranges(of: "\"\"\"").count % 2 == 1
    let goesOn = { [source] in
      let code = Snippet(text.hasSwiftHash ? text : Word.removingComment(from: text))
      return code.isUnfinished || code.last?.text == "="
        || source.peekLine()?.trimmed.hasPrefix(".data(") == true
    }
    // A long string is not read again at each of its lines.
    while isInString || goesOn(), let line = try read(isContinuation: true) {
      text += "\n" + line
      if line.contains("\"\"\"") { isInString.toggle() }
    }
    return text
  }

  /// lldb's tree and an NSError's coding path take several lines.
  private mutating func pastedError(startingWith first: String) throws -> String {
    var text = first
    while !text.contains("▿"), text == "why" || text.contains("(lldb)"), let next = source.peekLine(),
      next.hasPrefix("▿") || next.hasPrefix("(lldb)")
    {
      text += " " + (try read(isContinuation: true) ?? "")
    }
    let isTree = text.contains("▿")
    while true {
      let isUnfinished =
        isTree
        ? !text.contains("underlyingError")
        : text.contains("UserInfo={") && text.count { $0 == "{" } > text.count { $0 == "}" }
      let continues = source.peekLine().map {
        $0.first?.isWhitespace == true && !$0.trimmed.isEmpty || $0.hasPrefix(")")
      }
      guard isTree || isUnfinished, continues ?? isUnfinished, let line = try read(isContinuation: true) else {
        return text
      }
      text += "\n" + line
    }
  }

  /// Declarations that follow one another are compiled together, so that one may use another further down.
  private mutating func declarations(startingWith first: String) throws -> String {
    var text = first
    var isComplete = false
    var braces = 0
    var line: String? = first
    while let current = line {
      braces += current.utf8.count { $0 == .openBrace } - current.utf8.count { $0 == .closeBrace }
      if !current.trimmed.isEmpty { isComplete = (braces <= 0 || current.hasPrefix("}")) && Self.isComplete(text) }
      if isComplete, source.peekLine().map({ $0.trimmed.isEmpty || EntryKind($0.trimmed) == .declaration }) != true {
        break
      }
      line = try read(isContinuation: !isComplete)
      text += line.map { "\n" + $0 } ?? ""
    }
    return text
  }

  private static func isComplete(_ text: String) -> Bool {
    let code = Snippet(text)
    guard !code.isUnfinished, let last = code.last else { return !code.isUnfinished }
    let keyword = SwiftFile(name: "", text: text).declarations.last?.keyword
    return last.text == "}" || last.directive != nil
      || ([.import, .typealias, .let, .var].contains(keyword) && !["=", "import", "typealias"].contains(last.text))
  }
}

extension String {
  fileprivate var opensValueToEncode: Bool {
    trimmingPrefix("try? ").hasPrefix("encode ") && ["(", "[", ",", "\"\"\""].contains(where: hasSuffix)
  }
}

/// Follows JSON text far enough to tell where it ends.
private struct BracketBalance {
  private var depth: Int = 0
  private var hasContent: Bool = false
  private var isInComment: Bool = false
  private var isInFence: Bool = false

  var isComplete: Bool { hasContent && depth <= 0 && !isInComment && !isInFence }

  mutating func add(_ line: Substring) {
    if line.trimmed.hasPrefix("```") {
      isInFence = !isInFence
      depth = 0
      hasContent = true
      return
    }
    var (quote, previous): (UInt8?, UInt8) = (nil, 0)
    for byte in line.utf8 {
      defer { previous = previous == .backslash ? 0 : byte }
      if isInComment {
        isInComment = !(previous == .asterisk && byte == .slash)
      } else if let open = quote {
        if byte == open, previous != .backslash { quote = nil }
      } else if previous == .slash, byte == .slash || byte == .asterisk {
        if byte == .slash { return }
        isInComment = true
      } else {
        if byte == .quote || byte == .apostrophe { quote = byte }
        if byte == .openBrace || byte == .openBracket { depth += 1 }
        if byte == .closeBrace || byte == .closeBracket { depth -= 1 }
        hasContent = hasContent || !(byte.isSpace || byte == .slash)
      }
    }
  }
}

extension Shell {
  /// Whether text that was pasted in one piece is a document or an error, and not a run of commands.
  package static func isOneEntry(_ text: String) -> Bool {
    let start = text.trimmed
    guard start.contains(where: \.isNewline) else { return false }
    if start.hasPrefix("why ") || start.hasPrefix("▿") { return true }
    return EntryKind(start) == .json && start.last.map { "}]`".contains($0) } == true
      && Command.named(String(start.lines[start.lines.count - 1].prefix { $0 != " " })) == nil
  }
}
