/// A copy of one of the user's files that can be edited for compiling. Every edit keeps the line numbers.
struct WorkingCopy {
  private(set) var file: SwiftFile
  /// The position of its batch among the sources.
  let batch: Int
  private var edits: [(range: Range<Int>, text: String)] = []
  /// The modules that it imported, which are imported again at its end if they exist here.
  var imports: [String] = []

  init(_ source: ModelSources.File, batch: Int) {
    file = SwiftFile(name: source.name, text: source.text.lines.joined(separator: "\n"))
    self.batch = batch
  }

  mutating func replace(_ range: Range<Int>, with text: String = "") {
    edits.append((range, text + String(repeating: "\n", count: file.bytes[range].count { $0 == .newline })))
  }

  mutating func remove(_ declaration: Declaration) {
    // A semicolon with nothing before it is a syntax error.
    let next = declaration.tokens.upperBound
    let end =
      next < file.tokens.count && file.tokens[next].text == ";"
      ? file.tokens[next].range.upperBound : declaration.range.upperBound
    replace(declaration.range.lowerBound..<end)
  }

  /// Applies the edits; one inside another is dropped. Returns whether there were any.
  @discardableResult mutating func commit() -> Bool {
    guard !edits.isEmpty else { return false }
    var text = ""
    var done = 0
    for (range, replacement) in edits.sorted(by: {
      ($0.range.lowerBound, $1.range.count) < ($1.range.lowerBound, $0.range.count)
    }) where range.lowerBound >= done {
      text += file.text(done..<range.lowerBound) + replacement
      done = range.upperBound
    }
    file = SwiftFile(name: file.name, text: text + file.text(done..<file.bytes.count))
    edits = []
    return true
  }

  var lineCount: Int { file.bytes.count { $0 == .newline } + 1 }

  /// The offset of a compiler's line and column, which counts bytes.
  func offset(line: Int, column: Int) -> Int {
    let start =
      line <= 1
      ? 0 : file.bytes.indices.lazy.filter { file.bytes[$0] == .newline }.dropFirst(line - 2).first.map { $0 + 1 } ?? 0
    return start + column - 1
  }

  /// The declarations around an offset, outermost first, each with the qualified name of the type that it is in.
  func declarations(around offset: Int) -> [(owner: String?, declaration: Declaration)] {
    var found: [(owner: String?, declaration: Declaration)] = []
    while let next = (found.last?.declaration.members ?? file.declarations).first(where: { $0.range.contains(offset) })
    {
      found.append((found.last.map { $0.declaration.qualifiedName(in: $0.owner) }, next))
    }
    return found
  }
}
