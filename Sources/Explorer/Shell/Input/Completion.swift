import ExplorerCore
import ExplorerDocuments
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

  init(_ typed: String = "", from choices: [String] = [], suffix: String = "") {
    let exact = choices.filter { $0.utf8.starts(with: typed.utf8) }
    self.typed = typed
    self.suffix = suffix
    candidates = (exact.isEmpty ? choices.filter { $0.lowercased().hasPrefix(typed.lowercased()) } : exact).uniqued()
  }
}

extension Shell {
  static let candidateLimit: Int = 500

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
      return command.parameters.first?.name.hasPrefix("TYPE") == true ? typeCompletion(for: typed) : Completion()
    }
    if command.name == "set",
      let setting = Command.settings.first(where: {
        $0.name == arguments[0].map { SwiftSetting.names[$0.text] ?? $0.text }
      })
    {
      let found = try? CoderFinder.coders(of: setting.coderKinds, in: models.directory.project)
      // What has a space in it is more than one word to complete.
      let names = found?.map(\.spelling).filter { !$0.contains(" ") } ?? []
      return Completion(typed, from: setting.choices + names, suffix: " ")
    }
    switch arguments.nextParameter?.kind {
    case .type: return typeCompletion(for: typed)
    case .typeOrValue: return typeCompletion(for: typed, besides: models.directory.onlyEncodable)
    case .file: return fileCompletion(for: typed)
    case .word(let choices): return Completion(typed, from: choices(self, arguments.words.map(\.text)), suffix: " ")
    case .key: return keyCompletion(for: typed)
    case .keyOrPath where workspace.openDocuments.last?.top.level.container == .keyed: return keyCompletion(for: typed)
    case .path, .keyOrPath: return pathCompletion(for: typed)
    default: return Completion()
    }
  }

  private func typeCompletion(for typed: String, besides others: [String] = []) -> Completion {
    let name = String(typed.reversed().prefix { $0.isLetter || $0.isNumber || $0 == "_" || $0 == "." }.reversed())
    return Completion(name, from: (models.typeNames + others + BuiltInTypes.standardNames + ["Set"]).sorted())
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
