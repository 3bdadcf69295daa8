import ExplorerCore

/// The errors that are no matter for a hole, because their author is here to mend them.
struct Refusals {
  let request: BuildRequest
  let changes: SliceChanges

  /// Whether any error in a file is refused.
  func covers(_ file: SliceFile) -> Bool { isTyped(file) || isExpression(file) }

  private func isTyped(_ file: SliceFile) -> Bool {
    request.isNewestFileStrict && changes.slicer.project.sources.batches.last?.files.contains(file.place.file) == true
  }

  private func isExpression(_ file: SliceFile) -> Bool {
    request.areExpressionsStrict && file.place.file.id.isOfExpressions
  }

  func check(_ errors: [CompileError]) throws {
    let typed = errors.filter { isTyped($0.file) }
    if !typed.isEmpty {
      let isComplete = typed.allSatisfy { $0.message.missingName == nil }
      let own = isComplete ? typed.lazy.compactMap(OwnErrors(changes: changes).error).first?.error : nil
      throw RequestError("the declaration does not compile", hint: own?.hint, typed.map(\.sourceError))
    }
    let inExpression = errors.filter { isExpression($0.file) }
    if !inExpression.isEmpty {
      var error = RequestError(
        "the expression does not compile", details: inExpression.map { "error: " + $0.text }.uniqued())
      error.isOfExpression = true
      throw error
    }
    let repeated = errors.first { $0.kind == .redeclaration && $0.node?.declaration.namesType == true }
    if let node = repeated?.node {
      if let twin = repeated?.privateTwin {
        throw RequestError(
          "\(node.qualifiedName) is private both at \(node.location) and at \(twin.location), and a copy of the set-up could mean either",
          hint: "rename one of the two")
      }
      let places = (node.type?.declarations ?? [node]).map(\.location.description)
      throw RequestError(
        "\(node.qualifiedName) is declared more than once in one module, at \(places.listed(limit: 4))",
        hint: "leave out what the app does not build, with `models PATH --exclude GLOB`")
    }
  }
}
