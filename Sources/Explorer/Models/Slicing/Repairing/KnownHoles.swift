import ExplorerCore

/// Holes for code that compiles, at least on a Mac, and cannot run outside the app.
struct KnownHoles {
  let changes: SliceChanges

  private static let swiftDataAttributes: Set<String> = ["Model", "Attribute", "Relationship", "Transient"]

  /// A slice grows from round to round, and each change is made once.
  func make() {
    for file in changes.slicer.keptFiles {
      takeOutGlobalsOfScript(file)
      for node in file.keptNodes {
        takeOutCoreData(node)
        if file.imports.contains("SwiftData") { takeOutSwiftData(node) }
      }
    }
    Withdrawals(changes: changes).stopCalls()
  }

  /// Top-level statements are not run, so a global that one of them sets up would be left half configured.
  private func takeOutGlobalsOfScript(_ file: SliceFile) {
    let statements = file.nodes.filter { $0.declaration.keyword == nil && !$0.declaration.name.hasPrefix("#") }
    let configured = statements.compactMap(\.declaration.tokens.subject?.text)
    for node in file.nodes
    where node.isKept && node.declaration.isVariable && configured.contains(node.declaration.name) {
      let reason = "top-level statements set it up, and those are not run"
      let cause = MissingCause(kind: .script, symbol: node.declaration.name, location: node.location, reason: reason)
      VariableRepairs(changes: changes).trapUses(of: node, cause)
    }
    for node in statements where file.place.file.origin != .dependency {
      let text = node.declaration.tokens.text.lines[0].abridged(to: 40)
      let cause = MissingCause(
        kind: .script, symbol: text, location: node.location, reason: "top-level code is not run")
      changes.note(.statement, text, in: node, cause)
    }
  }

  /// Core Data writes the code of an `@NSManaged` member while the app runs, and makes an object only in a context.
  private func takeOutCoreData(_ node: SliceNode) {
    let cause = { (kind: MissingCause.Kind, symbol: String) in
      MissingCause(
        kind: kind, symbol: symbol, module: "CoreData", location: node.location,
        reason: "Core Data needs a managed object context")
    }
    if node.declaration.keyword == .class, let type = node.type, type.ancestors.contains("NSManagedObject"),
      type.ancestors.includesDecodable
    {
      Withdrawals(changes: changes).stopDecoding(of: type, cause(.parent, "NSManagedObject"))
    }
    guard let attribute = node.declaration.attributes.first(where: { $0.name == "NSManaged" }) else { return }
    if node.declaration.isVariable {
      let variables = VariableRepairs(changes: changes)
      _ =
        variables.trapUses(of: node, cause(.wrapper, "NSManaged"))
        || variables.retype(node, cause(.wrapper, "NSManaged"))
    } else if changes.ledger.record(.holeForBody, at: ErrorPlace(.attribute, attribute.tokens, of: node)) {
      let body = " { \(changes.stop(cause(.wrapper, "NSManaged"), canThrow: false)) }"
      changes.replace(attribute.tokens, in: node.file, with: "")
      changes.apply(Splice(after: node.declaration.tokens.end, body), to: node.file)
    }
  }

  /// Xcode can expand these, and a model that is made with no container may then trap.
  private func takeOutSwiftData(_ node: SliceNode) {
    for attribute in node.declaration.attributes where Self.swiftDataAttributes.contains(attribute.name) {
      let place = ErrorPlace(.attribute, attribute.tokens, of: node)
      guard changes.slicer.project.lookUp(attribute.name, at: node.file.place).isEmpty,
        changes.ledger.record(.dropInertAttribute, at: place)
      else { continue }
      let cause = MissingCause(
        kind: .macro, symbol: attribute.name, module: "SwiftData", location: node.location,
        reason: "SwiftData's macros are not expanded")
      let headers = HeaderRepairs(changes: changes)
      if !headers.dropInertAttribute(place, cause) { headers.takeOutMacro(place, cause) }
    }
  }
}
