import ExplorerCore
import ExplorerSyntax

/// From a declaration to the kept code that may use it.
extension Slicer {
  /// The places in compiled code that name a declaration, with labels that suit it.
  func uses(of used: SliceNode) -> [(node: SliceNode, token: Token)] {
    let declaration = used.declaration
    let typeName = declaration.keyword == .initializer ? used.owner?.name.lastName : nil
    let isMeant = { (use: NameUse, user: SliceNode) -> Bool in
      guard declaration.isFunction else { return use.parts.contains(declaration.name) }
      guard use.call?.fitsLabels(of: declaration) != false else { return false }
      guard let typeName else { return use.parts.last == declaration.name }
      guard use.parts.last == "init" else { return use.call != nil && use.parts.last == typeName }
      return use.parts.count == 1 || use.parts.contains(typeName) || user.owner === used.owner
    }
    guard mentions[declaration.name] != nil else { return [] }
    return keptFiles.flatMap(\.keptNodes).filter { $0 !== used }.flatMap { node in
      node.nameUses.filter { isMeant($0, node) }.map { (node, $0.token) }
    }
  }

  /// The innermost statement around each of those places.
  func statements(using used: SliceNode) -> [(node: SliceNode, statement: Statement)] {
    uses(of: used).compactMap { node, token in
      node.declaration.codeBlock(around: token)?.statements(around: token).last.map { (node, $0) }
    }
  }

  /// Whether values of a type are decoded, or in a slice that encodes, encoded.
  func isCoded(_ type: SliceType) -> Bool {
    type.ancestors.includesDecodable || (request.includesEncoding && type.ancestors.includesEncodable)
  }

  /// The models whose kept members have one of these words.
  func models(naming names: Set<String>) -> [SliceType] {
    guard !names.isEmpty else { return [] }
    return keptTypes.filter { type in
      isCoded(type) && type.keyword != .protocol
        && type.members.contains { member in
          member.isKept && !member.declaration.isType
            && member.declaration.tokens.words.contains(where: names.contains)
        }
    }
  }

  /// The models that name the type which a container's overload decodes. A generic overload may serve any.
  func typesThatMayDecode(through overload: SliceNode) -> [SliceType] {
    let generics = overload.declaration.genericParameters.map(\.name)
    let words = overload.declaration.parameters.first?.type.tokens.words ?? []
    let names = Set(words).subtracting(generics + ["Type"])
    return names.isEmpty
      ? keptTypes.filter { isCoded($0) && $0.keyword != .protocol } : models(naming: names)
  }
}
