import ExplorerCore

/// From a declaration to the kept code that may use it.
extension Slicer {
  /// The innermost statements that name a declaration, with labels that suit it.
  func statements(using used: SliceNode) -> [(node: SliceNode, statement: Statement)] {
    let declaration = used.declaration
    let typeName = declaration.keyword == "init" ? used.owner?.name.lastName : nil
    let isMeant = { (use: NameUse, user: SliceNode) -> Bool in
      guard declaration.isFunction else { return use.parts.contains(declaration.name) }
      guard use.call?.fitsLabels(of: declaration) != false else { return false }
      guard let typeName else { return use.parts.last == declaration.name }
      guard use.parts.last == "init" else { return use.call != nil && use.parts.last == typeName }
      return use.parts.count == 1 || use.parts.contains(typeName) || user.owner === used.owner
    }
    return keptFiles.flatMap(\.keptNodes).filter { $0.isOpen && $0 !== used }.flatMap { node in
      node.tokens.codeBlocks(of: node.declaration).flatMap { block in
        node.tokens.nameUses(in: node.tokens.inside(block)).filter { isMeant($0, node) }.compactMap { use in
          node.tokens.statements(around: use.token, in: block).last.map { (node, $0) }
        }
      }
    }
  }

  /// The models that name the type which a container's overload decodes. A generic overload may serve any.
  func typesThatMayDecode(through overload: SliceNode) -> [SliceType] {
    let generics = overload.declaration.genericParameters.map(\.name)
    let words = overload.declaration.parameters.first.map { overload.tokens.words(in: $0.type) } ?? []
    let names = Set(words).subtracting(generics + ["Type"])
    return keptTypes.filter { type in
      guard type.ancestors.includesDecodable, type.keyword != "protocol" else { return false }
      return names.isEmpty
        || type.members.contains {
          $0.isKept && $0.tokens.words(in: $0.declaration.tokens).contains(where: names.contains)
        }
    }
  }
}
