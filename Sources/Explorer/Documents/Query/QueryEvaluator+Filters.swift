import ExplorerCore
import Foundation

/// Testing a value against a filter.
extension QueryEvaluator {
  /// What an operand stands for.
  private enum Value {
    case nothing
    case node(Node, in: Document)
    /// A length or a count, which is in no document.
    case size(Int)
  }

  /// Patterns may come from the document, which can have any number of them.
  private static let matcherLimit: Int = 100

  func passes(_ node: Node, _ filter: Filter) throws -> Bool {
    switch filter {
    case .any(let choices): return try choices.contains { try passes(node, $0) }
    case .all(let tests): return try tests.allSatisfy { try passes(node, $0) }
    case .not(let test): return try !passes(node, test)
    case .exists(let query):
      guard query.matchesMany else { return try onlyNode(reachedBy: query, from: node) != nil }
      return try !nodes(reachedBy: query, from: node).isEmpty
    case .compare(let first, let relation, let second):
      try activity.check()
      return holds(relation, try value(of: first, at: node), try value(of: second, at: node))
    case .matches(let text, let pattern, let isWhole):
      guard case .node(let subject, let owner) = try value(of: text, at: node), owner.kind(of: subject) == .string,
        let matcher = try matcher(for: value(of: pattern, at: node), isWhole: isWhole)
      else { return false }
      try activity.check()
      return try owner.withBytes(of: subject) { try matcher.matches($0, activity: activity) }
    }
  }

  private func value(of operand: Filter.Operand, at node: Node) throws -> Value {
    switch operand {
    case .literal(let literal): return .node(literal.document.root, in: literal.document)
    case .value(let query):
      return try onlyNode(reachedBy: query, from: node).map { .node($0, in: document) } ?? .nothing
    case .count(let query): return .size(try nodes(reachedBy: query, from: node).count)
    case .length(let inner):
      guard case .node(let target, let owner) = try value(of: inner, at: node) else { return .nothing }
      if owner.isContainer(target) { return .size(owner.count(of: target)) }
      guard owner.kind(of: target) == .string else { return .nothing }
      return .size(owner.withBytes(of: target) { $0.count { !UTF8.isContinuation($0) } })
    }
  }

  private func holds(_ relation: Filter.Relation, _ first: Value, _ second: Value) -> Bool {
    switch relation {
    case .equal: areEqual(first, second)
    case .unequal: !areEqual(first, second)
    case .less: order(first, second) == .orderedAscending
    case .greater: order(first, second) == .orderedDescending
    case .atMost: order(first, second) == .orderedAscending || areEqual(first, second)
    case .atLeast: order(first, second) == .orderedDescending || areEqual(first, second)
    }
  }

  private func areEqual(_ first: Value, _ second: Value) -> Bool {
    switch (first, second) {
    case (.nothing, .nothing): true
    case (.node(let one, let owner), .node(let other, let otherOwner)): owner.isEqual(one, to: other, in: otherOwner)
    default: order(first, second) == .orderedSame
    }
  }

  private func order(_ first: Value, _ second: Value) -> ComparisonResult? {
    if case .node(let one, let owner) = first, case .node(let other, let otherOwner) = second {
      return owner.order(of: one, and: other, in: otherOwner)
    }
    guard let one = number(first), let other = number(second), !one.isNaN, !other.isNaN else { return nil }
    return ComparisonResult(one, other)
  }

  private func number(_ value: Value) -> Double? {
    switch value {
    case .nothing: nil
    case .size(let size): Double(size)
    case .node(let node, let owner): owner.double(at: node)
    }
  }

  private func matcher(for pattern: Value, isWhole: Bool) throws -> PatternMatcher? {
    guard case .node(let node, let owner) = pattern, owner.kind(of: node) == .string else { return nil }
    if let last = lastMatcher, last.owner === owner, last.node == node, last.isWhole == isWhole { return last.matcher }
    let key = PatternKey(bytes: owner.withBytes(of: node, Array.init), isWhole: isWhole)
    if let known = matchers[key] {
      lastMatcher = (owner, node, isWhole, known)
      return known
    }
    let expression = try? PatternParser.parse(owner.text(at: node), isStrict: isStrict)
    let matcher = try expression.map { try PatternMatcher($0, isWhole: isWhole) }
    if matchers.count >= Self.matcherLimit { matchers = [:] }
    matchers[key] = .some(matcher)
    return matcher
  }
}
