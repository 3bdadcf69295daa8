import ExplorerCore

/// Errors that need no hole, because what they miss can be supplied.
struct Supplies {
  let changes: SliceChanges

  /// Returns whether anything was supplied.
  func supply(for error: CompileError) -> Bool {
    supplyStandIn(for: error) || activateDeclarations(for: error) || activateStatements(for: error)
      || nameModule(after: error)
  }

  private func supplyStandIn(for error: CompileError) -> Bool {
    guard error.kind == .absentType || error.kind == .absentValue, let name = error.message.missingName,
      let standIn = AppleValue.named(name), let framework = error.file.imports.first(where: standIn.modules.contains)
    else { return false }
    let module = error.file.place.module
    let supplied = ([name] + standIn.needs).compactMap(AppleValue.named).filter { standIn in
      let reason = "only the plain initializer of \(standIn.name) is known without \(framework)"
      let cause = MissingCause(
        kind: .symbol, symbol: standIn.name, module: framework, location: error.location, reason: reason)
      let assumption = Assumption(
        kind: .standIn, message: "\(standIn.name) only holds what it is given, as the stand-in for it does",
        location: error.location)
      let code = standIn.code(HoleCode.note(changes.holes.number(of: .assumed(assumption))))
      changes.causes.byType[standIn.name] = changes.causes.byType[standIn.name] ?? cause
      return changes.standInTypes.declare(code, named: standIn.name, cause: cause, in: module)
    }
    return !supplied.isEmpty
  }

  /// Failing code may need a declaration that is under `#if canImport(SwiftUI)` or `#if os(iOS)`. The app has that
  /// declaration, so the condition is taken as true, and what is absent inside it becomes a hole in its turn.
  private func activateDeclarations(for error: CompileError) -> Bool {
    let words = error.message.missingName.map { [$0] } ?? error.statement?.words ?? []
    let needed = words.uniqued().flatMap { changes.slicer.scope.nodesByName[$0] ?? [] }.filter { node in
      guard node.isKept, !node.isActive else { return false }
      return node.declaration.keyword != .initializer || node.owner === error.node?.owner
        || words.contains(node.owner?.name.lastName ?? "")
    }
    return needed.count(where: changes.slicer.activate) > 0
  }

  /// Code that has branches only for other platforms may be incomplete without one, as a `switch` or an initializer is.
  private func activateStatements(for error: CompileError) -> Bool {
    guard error.kind == .plainMistake, let code = error.node?.declaration.tokens, error.codeBlock != nil else {
      return false
    }
    let conditionals = error.file.conditionals
    let skipped = conditionals.blocks.filter { block in
      block.isUnsettled && !block.isForced && code.contains(block.start)
        && !block.branches.contains { conditionals.mayCompile($0.tokens.start) }
    }
    guard
      let start = skipped.flatMap(\.branches).filter({ !$0.tokens.isEmpty }).map(\.tokens.start).first(
        where: conditionals.isInSomeBuild)
    else { return false }
    error.file.conditionals.force(start)
    return true
  }

  /// Files that no manifest claims may still name their own module, as in `Money.Coin`.
  private func nameModule(after error: CompileError) -> Bool {
    let module = error.file.place.module
    let parts = error.token.dottedName
    guard module.isLoose, changes.moduleNames[module] == nil, let name = error.message.missingName,
      parts.count > 1, parts[0] == name, module.types[parts[1]] != nil, SystemFrameworks.module(of: name) == nil,
      changes.causes.absentImports(of: error.file).allSatisfy({ SystemFrameworks.names.contains($0) && $0 != name })
    else { return false }
    changes.moduleNames[module] = name
    return true
  }
}
