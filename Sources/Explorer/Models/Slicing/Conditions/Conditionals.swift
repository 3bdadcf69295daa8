import ExplorerCore
import ExplorerSyntax

/// The `#if` blocks of a file: which branch of each the copy has, and whether a build of the app may have another.
struct Conditionals {
  struct Block {
    let branches: [ConditionalBranch]
    /// The branches that builds of the app take. One past the last stands for none.
    fileprivate var possible: Set<Int> = []
    /// Those that the copy may take. There are several if the compiler decides.
    fileprivate var compiled: Set<Int> = []
    /// Whether the copy and some build of the app may take different branches.
    fileprivate(set) var isUnsettled: Bool = false
    fileprivate(set) var isForced: Bool = false

    var start: Token { branches[0].directive }
    var tokens: Snippet { branches[branches.count - 1].tokens.from(start) }

    func position(of token: Token) -> Int? { branches.firstIndex { $0.tokens.contains(token) } }
  }

  /// Every combination of a block's unknown atoms is tried, up to this many atoms.
  private static let unknownLimit: Int = 8

  private let tokens: Snippet
  private let judge: ConditionJudge
  /// In the order of their first lines, so that an outer block comes before an inner one.
  private(set) var blocks: [Block] = []

  init(of file: SwiftFile, judge: ConditionJudge) {
    tokens = file.tokens
    self.judge = judge
    blocks = file.conditionalBlocks.map { judged(Block(branches: $0)) }
  }

  private func judged(_ block: Block) -> Block {
    var block = block
    let conditions = block.branches.compactMap(\.directive.condition)
    let atoms = conditions.flatMap(\.atoms).uniqued()
    let compilers = atoms.filter { judge.truthInCopy(of: $0) == .compilers }
    let open = atoms.filter { atom in judge.variants.contains { judge.truth(of: atom, in: $0) == .open } }
    guard conditions.count == block.branches.count, compilers.count + open.count <= Self.unknownLimit else {
      block.possible = Set(0...block.branches.count)
      block.compiled = block.possible
      block.isUnsettled = true
      return block
    }
    for decided in Self.subsets(of: compilers) {
      let taken = { (truth: @escaping (Condition.Atom) -> ConditionJudge.Truth, chosen: [Condition.Atom]) in
        let holds = { (atom: Condition.Atom) in
          truth(atom) == .known(true) || decided.contains(atom) || (truth(atom) == .open && chosen.contains(atom))
        }
        return conditions.firstIndex { $0.value(holds) == true } ?? conditions.count
      }
      let inCopy = taken(judge.truthInCopy, [])
      let inApp = judge.variants.flatMap { variant in
        Self.subsets(of: open).map { taken({ judge.truth(of: $0, in: variant) }, $0) }
      }
      block.compiled.insert(inCopy)
      block.possible.formUnion(inApp)
      if inApp.contains(where: { $0 != inCopy }) { block.isUnsettled = true }
    }
    return block
  }

  private static func subsets(of atoms: [Condition.Atom]) -> [[Condition.Atom]] {
    atoms.reduce([[]]) { subsets, atom in subsets + subsets.map { $0 + [atom] } }
  }

  // MARK: Asking

  /// Outermost first.
  func blocks(around token: Token) -> [Block] { blocks.filter { $0.position(of: token) != nil } }

  /// False if the copy surely lacks a token.
  func mayCompile(_ token: Token) -> Bool {
    blocks.allSatisfy { $0.position(of: token).map($0.compiled.contains) ?? true }
  }

  func mayHave(line: Int) -> Bool { tokens.first { $0.line >= line }.map(mayCompile) ?? true }

  /// False if no build has a token.
  func isInSomeBuild(_ token: Token) -> Bool {
    blocks.allSatisfy { $0.position(of: token).map($0.possible.union($0.compiled).contains) ?? true }
  }

  /// A clause that says which way a block was taken.
  func assumption(about block: Block) -> String {
    let quoted = { (branch: ConditionalBranch) in "`\(branch.directive.text.trimmed.abridged(to: 80))`" }
    let taken = block.compiled.min() ?? 0
    guard block.branches.indices.contains(taken), block.branches[taken].directive.condition?.atoms.isEmpty != true
    else {
      return "\(block.branches.prefix(taken).map(quoted).listed()) \(taken == 1 ? "is" : "are") false"
    }
    return "\(quoted(block.branches[taken])) is true"
  }

  // MARK: The copy

  /// Has the copy take the branches that hold a token, and the like of them in the rest of the file.
  mutating func force(_ token: Token) {
    let text = { (block: Block) in block.branches.map(\.directive.text) }
    for block in blocks(around: token) {
      guard let position = block.position(of: token), !block.compiled.contains(position) else { continue }
      for index in blocks.indices where text(blocks[index]) == text(block) {
        blocks[index].compiled = [position]
        blocks[index].isUnsettled = blocks[index].possible != [position]
        blocks[index].isForced = true
      }
    }
  }

  /// A directive as the copy has it.
  func directive(at position: Int, of block: Block) -> String {
    let branch = block.branches[position]
    let keyword = position == 0 ? "#if" : "#elseif"
    if block.isForced { return "\(keyword) \(block.compiled == [position])" }
    guard let condition = branch.directive.condition,
      condition.atoms.contains(where: { judge.spelling(of: $0) != $0.text })
    else { return branch.directive.text }
    return "\(keyword) \(condition.text(spelling: judge.spelling))"
  }

  var edits: [Splice] {
    blocks.flatMap { block in
      block.branches.enumerated().compactMap { position, branch in
        let text = directive(at: position, of: block)
        return text == branch.directive.text
          ? nil : Splice(branch.directive.bytes, text)
      }
    }
  }

  /// Lines that are compiled exactly when a token of the file is.
  func guarding(_ lines: [String], as token: Token) -> [String] {
    let around = blocks(around: token)
    let directives = around.flatMap { block in
      (0...(block.position(of: token) ?? 0)).map { directive(at: $0, of: block) }
    }
    return directives + lines + around.map { _ in "#endif" }
  }
}
