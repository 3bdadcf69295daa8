import ExplorerCore
import ExplorerSyntax

/// What the project has for an error, in a place that the names alone did not lead to.
extension Slicer {
  /// Returns whether anything more has been kept.
  func widen(for errors: [CompileError]) throws -> Bool {
    let before = keptCount
    let hasMissingName = errors.contains { $0.message.missingName != nil }
    for error in errors where !error.text.contains("__Absent") {
      if let name = error.message.missingName {
        keepDeclarations(named: name, for: error)
      } else if let required = error.message.unmetProtocol {
        if !hasMissingName, !StandardNames.isProtocol(required) { keepMembers(of: error.node?.type) }
        useConformances(ofTypesIn: error)
      } else {
        keepDoubtedMembers(for: error)
        keepImplicitInitializers(for: error)
        useConformances(ofTypesIn: error)
      }
    }
    try run()
    return keptCount > before
  }

  private func keepDeclarations(named name: String, for error: CompileError) {
    scope.load(name: name)
    let receivers = error.kind == .absentMember ? Snippet(error.message.quotedNames.first ?? "").words : nil
    for node in scope.nodesByName[name] ?? [] where !node.isPrivate || node.file === error.file {
      // A member of another of the project's types is no use.
      let isOfOtherType = node.owner.map { owner in
        guard owner.declared != nil else { return false }
        guard let receivers, owner.keyword != .protocol else { return !owner.isKept }
        return !owner.isKept || !heirs(of: owner).contains { receivers.contains($0.name.lastName) }
      }
      if isOfOtherType != true { schedule(node, distance: Self.chosenDistance + Step.possible) }
    }
  }

  /// The requirements of someone else's protocol are not known here, so any member may be a witness.
  private func keepMembers(of type: SliceType?) {
    guard let type else { return }
    if let declared = type.declared { keepValues(of: declared, distance: Self.unlikely) }
    for member in type.members where !member.isPrivate && member.declaration.keyword != nil {
      schedule(member, distance: Self.unlikely)
    }
  }

  /// The compiler does not always say that a member is missing, least of all after a leading dot.
  private func keepDoubtedMembers(for error: CompileError) {
    for use in error.nameUses {
      for node in use.parts.filter({ $0 != "init" && $0.first?.isLetter == true }).flatMap({
        scope.nodesByName[$0] ?? []
      }) {
        let isInDoubt = doubted[ObjectIdentifier(node)] != nil || waiting[ObjectIdentifier(node)] != nil
        guard isInDoubt, !node.isKept, isCallable(node), node.owner.map({ $0.isKept || $0.declared == nil }) != false,
          node.declaration.name != use.parts.last || use.call?.fitsLabels(of: node.declaration) != false
        else { continue }
        schedule(node, distance: Self.chosenDistance)
      }
    }
  }

  /// A hollow type has no memberwise initializer.
  private func keepImplicitInitializers(for error: CompileError) {
    let makesValue = error.nameUses.contains { use in
      use.call != nil && use.parts.last.map { $0 == "init" || $0.first?.isUppercase == true } == true
    }
    // An error in a type's header may be that a protocol requires the initializer.
    let made = typeNames(in: error).flatMap { scope.nodesByName[$0] ?? [] } + error.notes.compactMap(\.node)
    let named = makesValue ? made : [error.node].compactMap { $0 }
    for type in named.compactMap(\.type) where type.isKept && type.isHollow {
      guard let declared = type.declared, !type.members.contains(where: \.isDesignatedInitializer) else { continue }
      keepValues(of: declared, distance: Self.unlikely)
    }
  }

  /// Code can have a value of someone else's type without naming it, and the message names it.
  private func useConformances(ofTypesIn error: CompileError) {
    for name in typeNames(in: error) where scope.nodesByName[name] == nil {
      add(Mention(name: name, receiver: .unknown), from: error.file.place.file, distance: Self.unlikely)
    }
  }

  private func typeNames(in error: CompileError) -> [String] {
    let words = error.message.quotedNames.flatMap { Snippet($0).words }
    return words.filter { $0.first?.isUppercase == true }
  }
}
