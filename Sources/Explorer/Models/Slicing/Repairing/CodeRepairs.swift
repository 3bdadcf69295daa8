import ExplorerCore
import ExplorerSyntax

/// Holes in the statements of functions and accessors.
struct CodeRepairs {
  let changes: SliceChanges

  /// A statement that does nothing, for places that need one.
  static let nothing: String = "_ = ()"

  func leaveOutLogCall(_ place: ErrorPlace, _ cause: MissingCause) -> Bool {
    let location = place.file.swift.location(of: place.tokens.start)
    changes.replace(place.tokens, in: place.file, with: HoleCode.note(changes.holes.number(of: .logCall(location))))
    let callee = place.tokens.start.dottedName.joined(separator: ".")
    changes.note(.logCall, callee, in: place.node, at: location, cause)
    return true
  }

  func empty(_ body: ErrorPlace, _ cause: MissingCause) -> Bool {
    guard let block = body.tokens.start.block else { return false }
    let code = changes.stop(cause, canThrow: body.node.declaration.isThrowing)
    changes.apply(Splice(inside: block, code), to: body.file)
    changes.notePart(of: body.node, cause)
    return true
  }

  /// Makes a statement a hole that nothing gets past.
  @discardableResult func stop(at place: ErrorPlace, _ cause: MissingCause) -> Bool {
    guard let statement = place.statement else { return false }
    let node = place.node
    let code = changes.stop(cause, canThrow: node.declaration.isThrowing && !statement.isInClosure)
    changes.replace(place.tokens, in: node.file, with: code)
    changes.notePart(of: node, cause)
    settle(place.tokens, of: node)
    // What follows cannot run, and would miss the names that this declared.
    for later in place.tokens.declaredNames.isEmpty ? [] : statement.following {
      changes.replace(later, in: node.file, with: Self.nothing)
      settle(later, of: node)
    }
    return true
  }

  /// The decoder can then be made, and only the values that its strategy reads are holes.
  func stopStrategy(_ place: ErrorPlace, _ cause: MissingCause) -> Bool {
    changes.replace(place.tokens, in: place.file, with: ".custom { _ in \(changes.stop(cause, canThrow: true)) }")
    changes.notePart(of: place.node, cause)
    return true
  }

  /// Rules out every repair of a statement that is gone.
  func settle(_ statement: Snippet, of node: SliceNode) {
    let place = ErrorPlace(.statement, statement, of: node)
    for repair in place.kind.repairs + ErrorPlace.Kind.logCall.repairs { changes.ledger.record(repair, at: place) }
  }

  /// Makes a statement a hole that the search for faults goes on from, and so too each later one that needs what it
  /// declares.
  func pass(_ place: ErrorPlace, _ cause: MissingCause) -> Bool {
    let node = place.node
    guard let statement = place.statement, !statement.isInClosure, canGoOn(past: place.tokens, in: node) else {
      return false
    }
    changes.notePart(of: node, cause)
    var lost: Set<String> = []
    for rest in statement.onward {
      let tokens = rest.tokens
      guard tokens == statement.tokens || tokens.allWords.contains(where: lost.contains) else { continue }
      guard canGoOn(past: tokens, in: node) else {
        stop(at: ErrorPlace(.statement, rest, of: node), cause)
        if tokens.declaredNames.isEmpty { continue } else { break }
      }
      for repair in [Repair.holeForSetUp, .holeForAttachment, .holeThatGoesOn] {
        changes.ledger.record(repair, at: ErrorPlace(.statement, tokens, of: node))
      }
      let value = HoleCode.emptyValue(changes.hole(cause))
      if let assigned = tokens.assignment, let name = assigned.variable,
        !lost.contains(name) || assigned.target.end.isMember
      {
        // The whole statement is replaced, since an earlier repair may lie inside it.
        changes.replace(
          tokens, in: node.file, with: "\(assigned.target.text) = \(value)")
      } else {
        changes.replace(tokens, in: node.file, with: "\(value) as Swift.Void")
        lost.formUnion(tokens.declaredNames)
      }
    }
    return true
  }

  /// Only an assignment or a declaration of `init(from:)` itself is passed over, so that its other keys are checked.
  private func canGoOn(past statement: Snippet, in node: SliceNode) -> Bool {
    guard node.declaration.isDecodingInitializer, node.declaration.isThrowing else { return false }
    return statement.keyword == .let || statement.keyword == .var || statement.assignment?.variable != nil
  }
}
