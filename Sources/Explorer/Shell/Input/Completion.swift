import ExplorerCore
import ExplorerModels

/// What Tab can put in place of the end of a line.
package struct Completion: Equatable {
  /// The text at the end of the line that a candidate replaces.
  package var typed: String = ""
  package var candidates: [String] = []
  /// What follows a candidate that is the only one.
  package var suffix: String = ""

  /// The only candidate, or what all of them start with; nil if that is no advance on what is typed.
  package var replacement: String? {
    guard let first = candidates.first else { return nil }
    guard candidates.count > 1 else { return first + (first.hasSuffix("/") ? "" : suffix) }
    let common = candidates.reduce(Array(first.unicodeScalars)) {
      Array(zip($0, $1.unicodeScalars).prefix { $0 == $1 }.map(\.0))
    }
    return common.count > typed.unicodeScalars.count ? String(String.UnicodeScalarView(common)) : nil
  }

  fileprivate init(_ typed: String = "", from choices: [String] = [], suffix: String = "") {
    let exact = choices.filter { $0.utf8.starts(with: typed.utf8) }
    self.typed = typed
    self.suffix = suffix
    candidates = (exact.isEmpty ? choices.filter { $0.lowercased().hasPrefix(typed.lowercased()) } : exact).uniqued()
  }
}

extension Shell {
  private static let candidateLimit: Int = 500

  /// Completes the text before the cursor.
  package func completion(for line: String) -> Completion {
    let text = String(line.drop(while: \.isWhitespace).trimmingPrefix("try? "))
    var cursor = TextCursor(text)
    let words = Word.words(in: text)
    let end = words.last?.range.upperBound ?? 0
    cursor.offset = end
    _ = cursor.take(while: Word.isSeparator)
    let start = end == text.unicodeScalars.count ? words.last?.range.lowerBound ?? 0 : cursor.offset
    cursor.offset = start
    let typed = cursor.rest
    guard start > 0 else { return Completion(typed, from: Command.all.map(\.name), suffix: " ") }
    guard let first = words.first, let command = Command.named(first.text) else { return Completion() }
    if typed.hasPrefix("--") { return Completion(typed, from: command.options.map(\.name), suffix: " ") }
    var earlier = TextCursor(cursor.text(min(first.range.upperBound, start)..<start))
    guard let arguments = try? Arguments(&earlier, for: command, isComplete: false) else {
      return command.parameters.first?.name == "TYPE" ? typeCompletion(for: typed) : Completion()
    }
    if command.name == "set", let setting = Command.settings.first(where: { $0.name == arguments[0]?.text }) {
      return Completion(typed, from: setting.choices, suffix: " ")
    }
    switch arguments.nextParameter?.kind {
    case .type: return typeCompletion(for: typed)
    case .file: return fileCompletion(for: typed)
    case .word(let choices): return Completion(typed, from: choices(self, arguments.words.map(\.text)), suffix: " ")
    case .key: return keyCompletion(for: typed)
    case .keyOrPath where workspace.openDocuments.last?.top.level.container == .keyed: return keyCompletion(for: typed)
    case .path, .keyOrPath: return pathCompletion(for: typed)
    default: return Completion()
    }
  }

  private func typeCompletion(for typed: String) -> Completion {
    let name = String(typed.reversed().prefix { $0.isLetter || $0.isNumber || $0 == "_" || $0 == "." }.reversed())
    return Completion(name, from: (models.typeNames + BuiltInTypes.standardNames + ["Set"]).sorted())
  }

  /// The keys of some objects that start with a text, without making a string of every key of a wide one.
  private func keys(of objects: [Node], startingWith prefix: String, in document: Document) -> [String] {
    let wanted = prefix.utf8.map { $0.isLetter ? $0 | 0x20 : $0 }
    var keys: [String] = []
    for object in objects.prefix(100) {
      for member in document.members(of: object) where keys.count < Self.candidateLimit {
        let isCandidate =
          document.unescapedBytes(at: member.key)?.starts(with: wanted) { ($0.isLetter ? $0 | 0x20 : $0) == $1 } ?? true
        if isCandidate { keys.append(document.text(at: member.key)) }
      }
    }
    return keys
  }

  private func keyCompletion(for typed: String) -> Completion {
    guard let current = try? current else { return Completion() }
    let isConverted = workspace.settings.keys == .snake
    let keys = keys(
      of: [current.node], startingWith: isConverted ? "" : String(typed.trimmingPrefix("\"")), in: current.document
    ).map { isConverted ? SnakeCase.camelCased($0) : $0 }
    return spelled(typed, keys, as: typed.hasPrefix("\"") ? \.quoted : JSONPath.spelling(ofKey:))
  }

  private func spelled(_ typed: String, _ keys: [String], as spelling: (String) -> String) -> Completion {
    var completion = Completion(typed, from: keys.map(spelling))
    // What was typed bare may be the start of a key that needs quotes.
    let bare = typed.trimmingPrefix(".").lowercased()
    if completion.candidates.isEmpty {
      completion.candidates = keys.filter { $0.lowercased().hasPrefix(bare) }.uniqued().map(spelling)
    }
    return completion
  }

  private func pathCompletion(for typed: String) -> Completion {
    guard let current = try? current else { return Completion() }
    let isPointer = typed.hasPrefix("/")
    let open = typed.ranges(of: "[\"").last.flatMap { typed[$0.lowerBound...].contains("\"]") ? nil : $0.lowerBound }
    var split =
      open ?? typed.lastIndex { isPointer ? $0 == "/" : $0 == "." || $0 == "[" || $0 == "]" } ?? typed.startIndex
    if typed[split...].hasPrefix("]") || typed == "$" || typed == ".." { split = typed.endIndex }
    if typed.hasPrefix("../"), typed.distance(from: typed.startIndex, to: split) < 3 {
      split = typed.index(typed.startIndex, offsetBy: 3)
    }
    let head = String(typed[..<split])
    let last = String(typed[split...])
    guard var query = try? PathQuery(parsing: head) else { return Completion() }
    query.isAbsolute = query.isAbsolute || isPointer
    query.steps = query.steps.map { $0 == .every ? .index(0) : $0 }
    guard let node = try? current.document.nodes(matching: query, from: current.node).first else { return Completion() }
    if current.document.kind(of: node) == .array {
      let indexes = (0..<min(current.document.count(of: node), 10)).map { isPointer ? "/\($0)" : "[\($0)]" }
      return Completion(last, from: indexes + (isPointer ? [] : ["[*]"]))
    }
    let keys = keys(of: [node], startingWith: String(last.drop { "./[\"".contains($0) }), in: current.document)
    return spelled(last, keys) { key in
      if isPointer { return JSONPath(steps: [.key(key)]).pointer.replacing(" ", with: "\\ ") }
      guard JSONPath.isBare(key), !last.hasPrefix("[") else { return "[\(key.quoted)]" }
      return (head.isEmpty || head.hasSuffix("/")) && !last.hasPrefix(".") ? key : "." + key
    }
  }

  private func fileCompletion(for typed: String) -> Completion {
    let quote = typed.first.flatMap { $0 == "\"" || $0 == "'" ? String($0) : nil } ?? ""
    let path = Word.words(in: typed + quote).first?.text ?? ""
    let folder = String(path.reversed().drop { $0 != "/" }.reversed())
    let wanted = path.dropFirst(folder.count)
    let names = Files.entries(in: filePath(folder.isEmpty ? "." : folder)).filter {
      $0.hasPrefix(wanted) && (!$0.hasPrefix(".") || !wanted.isEmpty) && $0 == $0.printable
    }
    let spellings = names.prefix(Self.candidateLimit).map { name in
      let whole = folder + name + (Files.isFolder(filePath(folder + name)) ? "/" : "")
      return quote.isEmpty ? whole.map { " \"'\\#".contains($0) ? "\\\($0)" : String($0) }.joined() : quote + whole
    }
    return Completion(typed, from: spellings, suffix: quote + " ")
  }
}
