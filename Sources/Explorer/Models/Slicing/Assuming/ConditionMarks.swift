import ExplorerCore

/// Marks what a slice has under an `#if` that the project does not settle.
struct ConditionMarks {
  let marks: Marks
  private var slicer: Slicer { marks.slicer }

  func make() {
    for file in slicer.keptFiles {
      let unsettled = file.conditionals.blocks.filter { $0.isUnsettled && file.conditionals.mayCompile($0.start) }
      let nodes = unsettled.isEmpty ? [] : file.keptNodes
      for block in unsettled {
        let assumption = Assumption(
          kind: .condition, message: file.conditionals.assumption(about: block),
          location: file.swift.location(of: block.start))
        if let node = file.node(at: block.start), node.compiledCode.contains(where: { $0.contains(block.start) }) {
          guard node.isKept, !onlyLogs(block, in: node) else { continue }
          marks.assume(assumption, at: block.start, in: node)
          note(assumption, for: node)
        }
        for node in nodes where block.tokens.contains(node.declaration.keywordToken) {
          if mark(node, in: block, with: assumption) { note(assumption, for: node) }
        }
      }
    }
  }

  private func onlyLogs(_ block: Conditionals.Block, in node: SliceNode) -> Bool {
    block.tokens.allSatisfy { token in
      token.directive != nil || node.logCalls.contains { $0.contains(token) }
    }
  }

  /// Returns false for a declaration that makes no difference. If some build lacks it, and its name has no other
  /// meaning, then that build lacks all that uses it too.
  private func mark(_ node: SliceNode, in block: Conditionals.Block, with assumption: Assumption) -> Bool {
    guard let type = node.subject else { return markCode(node, in: block, with: assumption) }
    let declaration = node.declaration
    let comesWithItsType = type.declarations.contains {
      $0.file === node.file && block.tokens.contains($0.declaration.keywordToken)
    }
    if declaration.namesType {
      guard node.isActive, block.isForced || type.declarations.count > 1 || declaration.isKeyEnum else {
        return !node.isActive && declaration.isKeyEnum && assume(assumption, for: node.owner)
      }
      for (user, token) in type.ancestors.includesDecodable ? [] : slicer.uses(of: node) {
        marks.assume(assumption, at: token, in: user)
      }
      marks.assume(assumption, using: [type] + slicer.models(naming: [declaration.name]))
      return true
    }
    guard !comesWithItsType || type.declarations.count > 1 else { return false }
    if node.isExtension { return changesDecoding(conformancesOf: node) && assume(assumption, for: type) }
    if declaration.keyword == .case || node.isStoredProperty || declaration.isDecodingInitializer
      || (declaration.isEncodingFunction && slicer.request.includesEncoding)
    {
      return assume(assumption, for: type)
    }
    return markCode(node, in: block, with: assumption)
  }

  private func markCode(_ node: SliceNode, in block: Conditionals.Block, with assumption: Assumption) -> Bool {
    if node.isDecodingOverload, !node.isActive {
      marks.assume(assumption, using: slicer.typesThatMayDecode(through: node))
      return true
    }
    let namesakes = slicer.scope.nodesByName[node.declaration.name, default: []].filter { $0 !== node && $0.isKept }
    let mayHaveOtherMeaning =
      node.owner?.declared == nil && node.parent != nil
      || namesakes.contains { other in
        other.file !== node.file
          || block.position(of: other.declaration.keywordToken) != block.position(of: node.declaration.keywordToken)
      }
    guard mayHaveOtherMeaning || block.isForced else { return false }
    if node.isActive {
      marks.assume(assumption, entering: node)
    } else {
      for (user, token) in slicer.uses(of: node) { marks.assume(assumption, at: token, in: user) }
    }
    return node.isDecodingOverload
  }

  private func changesDecoding(conformancesOf node: SliceNode) -> Bool {
    let inherited = slicer.project.ancestors(through: node.declaration.inherited.map(\.name), at: node.file.place)
    return inherited.includesDecodable || !inherited.isDisjoint(with: ["CodingKeyRepresentable", "RawRepresentable"])
      || slicer.keptTypes.contains { inherited.contains($0.name.lastName) && $0.hasOwnDecodingInitializer }
  }

  private func assume(_ assumption: Assumption, for type: SliceType?) -> Bool {
    guard let type else { return false }
    let isAnyModels = type.declared == nil && StandardNames.isProtocol(type.name)
    marks.assume(
      assumption,
      using: isAnyModels
        ? nil : [type] + slicer.heirs(of: type) + slicer.models(naming: type.declared == nil ? [type.name] : []))
    return type.ancestors.includesDecodable
  }

  private func note(_ assumption: Assumption, for node: SliceNode) {
    guard node.file.place.module.role != .dependency, node.distance ?? .max <= 2 else { return }
    marks.conditionals.append(
      Omission(
        kind: .conditional, name: node.qualifiedName, location: node.location,
        reason: "it is assumed that \(assumption.message)", type: node.owner?.name))
  }
}
