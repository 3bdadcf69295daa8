import ExplorerCore
import ExplorerSyntax

/// What a slice assumes. Where it can, the copy says that a decode has passed the place, so that a report has only what
/// bears on its own answer.
final class Marks {
  let slicer: Slicer
  private let holes: HoleTable
  private var edits: [ObjectIdentifier: [Splice]] = [:]
  private var made: Set<String> = []
  /// The assumptions that no code can report.
  private(set) var standing: [StandingAssumption] = []
  /// The parts of decoding that are under an `#if` which may come out differently in the app.
  var conditionals: [Omission] = []

  init(_ changes: SliceChanges) {
    slicer = changes.slicer
    holes = changes.holes
    ConditionMarks(marks: self).make()
    DeclarationMarks(marks: self).make()
    for node in slicer.keptFiles.flatMap(\.keptNodes) { EnvironmentMarks(marks: self).make(in: node) }
    changes.launchState.mark(with: self)
  }

  func edits(in file: SliceFile) -> [Splice] { edits[ObjectIdentifier(file), default: []] }

  func number(of assumption: Assumption) -> Int { holes.number(of: .assumed(assumption)) }

  func replace(_ tokens: Snippet, in node: SliceNode, with text: String) {
    add(Splice(tokens.bytes, text), to: node.file)
  }

  private func add(_ edit: Splice, to file: SliceFile) { edits[ObjectIdentifier(file), default: []].append(edit) }

  /// Holds for a decode that uses one of these types; for any decode, without them.
  func assume(_ assumption: Assumption, using types: [SliceType]?) {
    let models = types.map { $0.compactMap { $0.ancestors.contains("CodingKey") ? $0.name.enclosingName : $0.name } }
    standing.append(StandingAssumption(assumption: assumption, types: models.map(Set.init)))
  }

  /// Holds for a decode that gets to a token of a declaration's code.
  func assume(_ assumption: Assumption, at token: Token, in node: SliceNode) {
    let hole = number(of: assumption)
    guard !node.logCalls.contains(where: { $0.contains(token) }) else { return }
    if let value = node.values.first(where: { $0.contains(token) }) {
      return assume(assumption, evaluating: value, in: node)
    }
    guard let block = node.declaration.codeBlock(around: token) else { return }
    if let place = block.placeForStatement(before: token, hasResult: node.declaration.hasResult(in: block)) {
      insert(HoleCode.note(hole) + "; ", before: place, in: node)
    } else if let expression = block.returnableExpression {
      let first = expression.start
      // A repair has made it a statement that gives no value.
      let isHole = node.file.repairs.contains { $0.range == expression.bytes }
      if !isHole { insert("return ", before: first, in: node) }
      insert(HoleCode.note(hole) + "; ", before: first, in: node)
    } else {
      assume(assumption, using: node.owner.flatMap { slicer.isCoded($0) ? slicer.heirs(of: $0) : nil })
    }
  }

  /// Holds for a decode that works out an expression.
  func assume(_ assumption: Assumption, evaluating value: Snippet, in node: SliceNode) {
    let hole = number(of: assumption)
    // A repair that ends where the expression does would leave one of the two brackets.
    let span = value.bytes
    let isReplaced = node.file.repairs.contains {
      $0.range.contains(span.lowerBound) || $0.range.contains(span.upperBound - 1)
    }
    guard !isReplaced, !node.logCalls.contains(where: { $0.contains(value.start) }),
      isFirst("\(hole)", at: value.start, in: node)
    else { return }
    add(Splice(before: value.start, HoleCode.beginNotedValue(hole)), to: node.file)
    add(Splice(after: value.end, HoleCode.endNotedValue), to: node.file)
  }

  /// Holds for a decode that runs any code of a declaration.
  func assume(_ assumption: Assumption, entering node: SliceNode) {
    for code in node.compiledCode where !code.isEmpty { assume(assumption, at: code.start, in: node) }
  }

  private func insert(_ text: String, before token: Token, in node: SliceNode) {
    guard isFirst(text, at: token, in: node) else { return }
    // Before all that has been put there.
    edits[ObjectIdentifier(node.file), default: []].insert(Splice(before: token, text), at: 0)
  }

  private func isFirst(_ mark: String, at token: Token, in node: SliceNode) -> Bool {
    made.insert("\(node.file.nameHash) \(token.bytes) \(mark)").inserted
  }
}
