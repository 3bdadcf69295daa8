import ExplorerCore

/// Repairs of types that do not conform here as they do in the app.
extension Repairer {
  func repairConformance(of node: SliceNode, _ problem: Problem) {
    guard let type = node.type else { return }
    let required = problem.message.quotedNames.last?.lastName ?? ""
    guard let attempt = attempt(at: node.declaration.keywordToken, in: node.file, for: required) else { return }
    let cause = cause(of: problem)
    let blamed = problem.notes.filter { $0.text.hasPrefix("cannot automatically synthesize") }.compactMap { note in
      note.file.node(at: note.token).map { (note.text, $0) }
    }.filter { $1.declaration.isVariable }
    let declared = type.declarations.first(where: \.isKept)
    if problem.text.contains("has no initializers"), attempt == 0, let body = node.declaration.body {
      return apply(node.file.insertion(after: body, of: " \(SliceWriter.unusableInitializer);"), to: node.file)
    }
    switch (required, attempt, declared) {
    case ("Decodable", 0, _) where !blamed.isEmpty:
      for (text, property) in blamed {
        retype(property, self.cause(ofUndecodable: property, text), keepsOptional: true)
      }
    case ("Decodable", ...1, .some): makeOpaque(type, cause)
    case ("Encodable", 0, let declared?):
      extend(declared, " { public func encode(to _: any Swift.Encoder) throws { \(HoleCode.throwing(hole(cause))) } }")
    case ("Equatable", 0, let declared?):
      let own = type.isClass ? "`\(type.name.lastName)`" : "Self"
      extend(
        declared, " { public static func == (_: \(own), _: \(own)) -> Swift.Bool { \(HoleCode.trap(hole(cause))) } }")
    case ("Hashable", 0, let declared?):
      extend(declared, " { public func hash(into _: inout Swift.Hasher) { \(HoleCode.trap(hole(cause))) } }")
    case (_, ...1, _) where dropConformance(to: required, of: node, cause): break
    case (_, _, nil) where node.isExtension: withdraw(node, cause)
    default: for declaration in type.declarations { replaceType(declaration, cause) }
    }
  }

  /// The cause for a property whose type is here, but is not `Decodable` here.
  private func cause(ofUndecodable property: SliceNode, _ note: String) -> MissingCause {
    let written = property.declaration.bindings.first?.type.map(property.tokens.dottedNames) ?? []
    let known = written.lazy.compactMap { name in
      self.causesByType.first { $0.key == name || $0.key.hasSuffix("." + name) }
    }
    let reason = String(note.trimmingPrefix("cannot automatically synthesize 'Decodable' because "))
    return known.first?.value ?? placeholders.cause(namedIn: note)
      ?? MissingCause(
        kind: .error, symbol: written.last ?? property.declaration.name, location: property.location, reason: reason,
        absentImports: absentImports(of: property.file))
  }

  private func dropConformance(to required: String, of node: SliceNode, _ cause: MissingCause) -> Bool {
    let ancestors = { [slicer] (parent: Declaration.Piece) in
      slicer.project.ancestors(through: [parent.typeName], within: node.parent?.qualifiedName, at: node.file.place)
    }
    let failing = node.declaration.inherited.filter { ancestors($0).contains(required) }
    guard !failing.isEmpty, !failing.contains(where: { ancestors($0).includesDecodable }), let type = node.type else {
      return false
    }
    for parent in failing {
      let marker = placeholders.marker(for: parent.text, cause: cause, in: node.file.place.module)
      replace(parent.tokens, in: node.file, with: marker)
      note(.conformance, "\(node.qualifiedName): \(parent.text)", in: node, because: cause.reason)
    }
    let lost = failing.flatMap(ancestors)
    let hadInitializer = slicer.keptTypes.contains { lost.contains($0.name.lastName) && $0.hasOwnDecodingInitializer }
    let decodedThroughIt = hadInitializer || lost.contains("RawRepresentable")
    if decodedThroughIt, type.ancestors.includesDecodable, !type.hasOwnDecodingInitializer { makeOpaque(type, cause) }
    return true
  }
}
