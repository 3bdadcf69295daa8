import ExplorerCore

/// One statement of a function's body.
struct Statement {
  let tokens: Range<Int>
  /// The statements after it in the same block, or the same `case`.
  let following: [Range<Int>]
  /// Whether a closure or a local function lies between it and the function, so that it cannot throw as that does.
  let isInClosure: Bool
}

extension TokenList {
  private static let controlWords: Set<String> = ["if", "guard", "for", "while", "repeat", "switch", "do"]
  private static let accessorWords: Set<String> = ["get", "set", "didSet", "willSet", "_read", "_modify", "init"]
  /// Blocks nested deeper count as part of the statement around them, which keeps the search linear.
  static let blockDepthLimit: Int = 32

  /// The `{` of each block of statements in a declaration: its body, or each of its accessors.
  func codeBlocks(of declaration: Declaration) -> [Int] {
    if declaration.isVariable { return declaration.bindings.compactMap(\.block).uniqued().flatMap(accessorBlocks) }
    guard declaration.isFunction || declaration.keyword == "deinit", let body = declaration.body else { return [] }
    return declaration.keyword == "subscript" ? accessorBlocks(in: body) : [body]
  }

  private func accessorBlocks(in block: Int) -> [Int] {
    let content = inside(block)
    var blocks: [Int] = []
    var index = content.lowerBound
    while index < content.upperBound {
      let open = first(of: "{", in: index..<content.upperBound)
      let words = words(in: index..<open)
      let name = words.first { !["mutating", "nonmutating", "inline", "__always", "inlinable"].contains($0) }
      guard let name, Self.accessorWords.contains(name), first(of: ".", "=", in: index..<open) == open else {
        return blocks.isEmpty ? [block] : blocks
      }
      // A protocol's `{ get set }` has no code.
      guard open < content.upperBound else { break }
      blocks.append(open)
      index = after(open)
    }
    return blocks
  }

  /// The statements of a block. Each `case` of a switch has a run of its own.
  func statements(in block: Int, isClosure: Bool = false) -> [[Range<Int>]] {
    let content = inside(block)
    var runs: [[Range<Int>]] = [[]]
    var index = isClosure ? endOfClosureSignature(in: content) : content.lowerBound
    while index < content.upperBound {
      if self[index].kind == .directive || text(index) == ";" {
        index += 1
      } else if text(index) == "case" || text(index) == "default" || text(index + 1) == "unknown" && text(index) == "@"
      {
        runs.append([])
        index = first(of: ":", in: index..<content.upperBound) + 1
      } else {
        let end = endOfStatement(from: index, limit: content.upperBound)
        runs[runs.count - 1].append(index..<end)
        index = end
      }
    }
    return runs
  }

  private func endOfStatement(from start: Int, limit: Int) -> Int {
    let end = endOfItem(from: start, limit: limit)
    guard end < limit, self[end].kind != .directive, !["case", "default", ";", "@"].contains(text(end)) else {
      return end
    }
    let isUnfinished = text(end - 1) == "return" || (text(start) == "repeat" && text(end - 1) == "}")
    return isUnfinished ? endOfItem(from: end, limit: limit) : end
  }

  func endOfClosureSignature(in content: Range<Int>) -> Int {
    let end = first(of: "in", "for", "=", "{", "let", "var", in: content)
    return text(end) == "in" ? end + 1 : content.lowerBound
  }

  /// The statements around a token, outermost first.
  ///
  /// A closure of one expression is part of the statement that holds it, since its type is inferred with that.
  func statements(around token: Int, in block: Int, isClosure: Bool = false) -> [Statement] {
    var found: [Statement] = []
    var runs = statements(in: block, isClosure: isClosure)
    var isInClosure = isClosure
    while found.count < Self.blockDepthLimit {
      guard let run = runs.first(where: { $0.contains { $0.contains(token) } }),
        let position = run.firstIndex(where: { $0.contains(token) })
      else { break }
      let statement = run[position]
      found.append(Statement(tokens: statement, following: Array(run[(position + 1)...]), isInClosure: isInClosure))
      guard let inner = statement.first(where: { symbol($0) == .openBrace && inside($0).contains(token) }) else {
        break
      }
      let isControl = isControlBlock(inner, of: statement)
      runs = statements(in: inner, isClosure: !isControl)
      isInClosure = isInClosure || !isControl
      if !isControl, runs.joined().count == 1, let only = runs.joined().first, !startsControlFlow(only) { break }
    }
    return found
  }

  func startsControlFlow(_ statement: Range<Int>) -> Bool { Self.controlWords.contains(text(statement.lowerBound)) }

  func isControlBlock(_ block: Int, of statement: Range<Int>) -> Bool {
    guard startsControlFlow(statement) else { return false }
    return sequence(first: statement.lowerBound, next: after).first { $0 >= block } == block
  }

  /// The names that a statement declares for those that follow it.
  func namesDeclared(by statement: Range<Int>) -> [String] {
    if text(statement.lowerBound) == "guard" {
      let conditions = statement.lowerBound..<first(of: "else", in: statement)
      return conditions.filter { ["let", "var"].contains(text($0)) }.map { text($0 + 1).withoutBackticks }
    }
    let declaration = DeclarationParser(tokens: self).block(statement, depth: 0).first
    return declaration?.keyword.isEmpty == false ? declaration?.names ?? [] : []
  }

  /// The parts of `name = value` or `self.name = value`.
  func assignment(_ statement: Range<Int>) -> (name: String, value: Range<Int>)? {
    let name = statement.lowerBound + (text(statement.lowerBound) == "self" ? 2 : 0)
    guard name + 2 < statement.upperBound, isWord(name), text(name + 1) == "=", text(name + 2) != "=", text(name) != "_"
    else { return nil }
    return (text(name).withoutBackticks, name + 2..<statement.upperBound)
  }

  /// The words of a range, with those inside its strings' interpolations.
  func allWords(in range: Range<Int>) -> [String] {
    words(in: range) + interpolated(in: range).flatMap { $1.allWords(in: $1.indices) }
  }

  /// The code inside the interpolations of the strings in a range.
  func interpolated(in range: Range<Int>) -> [(offset: Int, code: TokenList)] {
    guard !range.isEmpty, range.contains(where: { self[$0].kind == .string }) else { return [] }
    let span = span(range)
    return interpolations.filter { span.contains($0.lowerBound) }.map { ($0.lowerBound, TokenList(Array(bytes[$0]))) }
  }

  /// Whether a statement only writes to a log: a call with no `try`, no assignment and no `inout` argument, whose
  /// callee is named as loggers are.
  func isLogCall(_ statement: Range<Int>) -> Bool {
    guard isWord(statement.lowerBound), text(statement.upperBound - 1) == ")" || text(statement.upperBound - 1) == "}"
    else { return false }
    var callee: [String] = []
    var index = statement.lowerBound
    while index < statement.upperBound {
      if isWord(index) {
        guard index == statement.lowerBound || text(index - 1) == "." else { return false }
        callee.append(text(index))
      } else if ![".", "?", "(", "{", "["].contains(text(index)) {
        return false
      }
      index = after(index)
    }
    let leaves = allWords(in: statement).contains { ["try", "throw", "return"].contains($0) }
    return !leaves && !mayMutate(statement) && !startsControlFlow(statement) && Self.namesLogger(callee)
  }

  /// The methods of the standard library's collections, iterators and flags that change them.
  private static let mutators: [String] = [
    "append", "insert", "remove", "update", "merge", "pop", "next", "toggle", "sort", "reverse", "shuffle", "swap",
    "replace", "form", "negate",
  ]

  /// Whether some code assigns, passes something `inout`, or calls a standard method that changes its receiver.
  func mayMutate(_ range: Range<Int>) -> Bool {
    range.contains { isAssignmentOperator($0) || isInoutMark($0) || isMutatingCall($0) }
      || interpolated(in: range).contains { $1.mayMutate($1.indices) }
  }

  /// Whether a token is the `=` of an assignment, plain or compound.
  func isAssignmentOperator(_ index: Int) -> Bool {
    let isJoined = { (other: Int, symbols: [String]) in
      symbols.contains(text(other)) && touchesPrevious(Swift.max(other, index))
    }
    guard text(index) == "=", !isJoined(index + 1, ["="]), !isJoined(index - 1, ["=", "!", "<", ">", "~"]) else {
      return false
    }
    return !["let", "var"].contains(text(index - 2))
  }

  private func isInoutMark(_ index: Int) -> Bool { text(index) == "&" && ["(", ",", ":"].contains(text(index - 1)) }

  func isMutatingCall(_ index: Int) -> Bool {
    text(index - 1) == "." && text(index + 1) == "(" && isWord(index)
      && SwiftName.words(in: text(index)).first.map(Self.mutators.contains) == true
  }

  /// A quick test that most words fail, so that few statements need `isLogCall`.
  func mayStartLogCall(_ index: Int) -> Bool {
    dottedName(at: index).map { $0.lowercased() }.contains { name in
      ["log", "print", "signposter", "swiftybeaver"].contains { name.contains($0) } || Self.logLevels.contains(name)
    }
  }

  /// Some projects log through functions that have only these names.
  private static let logLevels: [String] = ["debug", "info", "warning"]

  private static func namesLogger(_ callee: [String]) -> Bool {
    let words = callee.flatMap(SwiftName.words).map { $0.lowercased() }
    // These end the program, which a decode would notice.
    guard !words.contains(where: ["fatal", "assert", "assertion", "precondition", "crash"].contains) else {
      return false
    }
    let marks = ["log", "logs", "logger", "logging", "oslog", "nslog", "ddlog", "dlog", "print", "signposter"]
    return words.contains(where: marks.contains) || callee.first == "SwiftyBeaver"
      || logLevels.contains(callee.joined())
  }
}
