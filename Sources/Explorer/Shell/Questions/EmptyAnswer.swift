import ExplorerCore
import ExplorerDocuments

/// Why a filter let nothing through, where the cause is likely a slip and not the data.
struct EmptyAnswer {
  private(set) var reasons: [String] = []

  init(to query: PathQuery, from start: Node, in shell: Shell) throws {
    let document = try shell.current.document
    let evaluator = QueryEvaluator(document: document, activity: shell.activity)
    for (position, step) in query.steps.enumerated() {
      guard case .children(let selectors) = step, case .filter(let filter) = selectors[0] else { continue }
      let tested = PathQuery(isAbsolute: query.isAbsolute, steps: query.steps[..<position] + [.every])
      let candidates = try evaluator.nodes(reachedBy: tested, from: start)
      for (path, literalKind) in filter.paths where !path.isAbsolute {
        let isFit = { (node: Node) in
          literalKind == nil || literalKind == .null || document.kind(of: node) == literalKind
        }
        var unfit: Node?
        let hasFit = try candidates.contains { candidate in
          let values = try evaluator.nodes(reachedBy: path, from: candidate)
          unfit = unfit ?? values.first { !document.isNull($0) }
          return values.contains(where: isFit)
        }
        guard !hasFit, let first = candidates.first else { continue }
        if let unfit, let literalKind {
          let found = "\(document.path(to: unfit)) is \(document.describe(unfit))"
          reasons.append("\(found), and the filter compares it with \(literalKind.withArticle)")
          continue
        }
        do {
          _ = try evaluator.nodes(matching: path, from: first)
        } catch let miss as MissingPath {
          let explanation = miss.finding(in: document).explanation
          let isValueTested = document.kind(of: miss.node) != .object && path.steps.count == 1
          let hint = isValueTested ? "a filter tests each child of the value before it" : explanation.hint
          reasons.append("\(explanation.message); \(hint)")
        }
      }
    }
    reasons = reasons.uniqued()
  }
}
