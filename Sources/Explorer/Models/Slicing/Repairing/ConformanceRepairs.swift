import ExplorerCore
import ExplorerSyntax

/// Repairs of types that do not conform here as they do in the app.
struct ConformanceRepairs {
  let changes: SliceChanges
  private var slicer: Slicer { changes.slicer }

  func blockInitializers(of node: SliceNode) -> Bool {
    changes.add(member: SliceWriter.unusableInitializer(labelled: "__unusable"), to: node)
    return !node.isExtension
  }

  /// A class that has been given an initializer no longer inherits those that its superclass requires.
  func addRequiredInitializer(to node: SliceNode, for error: CompileError, _ cause: MissingCause) -> Bool {
    guard error.kind == .missingRequiredInitializer, !node.isExtension else { return false }
    let header: String
    if let required = error.notes.lazy.compactMap(\.node).first(where: { $0.declaration.keyword == .initializer }) {
      header = required.declaration.signature.oneLine()
    } else if let known = Self.requiredInitializers[error.message.quotedNames.dropFirst().first ?? ""] {
      header = known
    } else {
      return false
    }
    changes.add(member: "public required \(header) { \(changes.stop(cause, canThrow: false)) }", to: node)
    return true
  }

  /// Those that a superclass may require without a declaration in the project.
  private static let requiredInitializers: [String: String] = [
    "init(from:)": "init(from _: any Swift.Decoder) throws", "init(coder:)": "init?(coder _: Foundation.NSCoder)",
  ]

  func retypeUndecodable(blamedBy error: CompileError) -> Bool {
    guard error.message.unmetProtocol == "Decodable" else { return false }
    let retyped = error.notes.filter { note in
      guard note.kind == .undecodableProperty, let property = note.node else { return false }
      return VariableRepairs(changes: changes).retype(
        property, cause(ofUndecodable: property, note), keepsOptional: true)
    }
    return !retyped.isEmpty
  }

  /// The cause for a property whose type is here, but is not `Decodable` here.
  private func cause(ofUndecodable property: SliceNode, _ note: CompileError) -> MissingCause {
    let written = property.declaration.bindings.first?.type?.tokens.dottedNames ?? []
    let ancestors = slicer.keptTypes.filter { written.contains($0.name) }.flatMap(\.ancestors).sorted()
    let known = (written + ancestors).lazy.compactMap { name in
      changes.causes.byType.sorted { $0.key < $1.key }.first { $0.key == name || $0.key.hasSuffix("." + name) }
    }
    let reason = "'\(note.message.quotedNames.dropFirst().first ?? "")' does not conform to 'Decodable'"
    return known.first?.value ?? changes.standInTypes.cause(namedIn: note.text)
      ?? MissingCause(
        kind: .error, symbol: written.last ?? property.declaration.name, location: property.location, reason: reason,
        absentImports: changes.causes.absentImports(of: property.file))
  }

  /// Stands for a member that the compiler would write, and cannot here.
  func addWitness(at place: ErrorPlace, _ cause: MissingCause) -> Bool {
    guard let type = place.node.type, let declared = type.declarations.first(where: \.isKept) else { return false }
    let own = type.isClass ? "`\(type.name.lastName)`" : "Self"
    let headers = [
      "Encodable": "func encode(to _: any Swift.Encoder) throws",
      "Equatable": "static func == (_: \(own), _: \(own)) -> Swift.Bool",
      "Hashable": "func hash(into _: inout Swift.Hasher)",
    ]
    guard let header = headers[place.detail] else { return false }
    changes.extend(declared, " { public \(header) { \(changes.stop(cause, canThrow: place.detail == "Encodable")) } }")
    return true
  }

  func stopDecoding(at place: ErrorPlace, _ cause: MissingCause) -> Bool {
    guard place.kind == .keys || place.detail == "Decodable",
      let type = place.kind == .keys ? place.node.owner : place.node.type
    else { return false }
    if place.kind == .keys { changes.remove(place.node) }
    return Withdrawals(changes: changes).stopDecoding(of: type, cause) || place.kind == .keys
  }

  func drop(_ place: ErrorPlace, _ cause: MissingCause) -> Bool {
    let node = place.node
    let ancestors = { (parent: TypeSyntax) in
      slicer.project.ancestors(through: [parent.name], within: node.parent?.qualifiedName, at: node.file.place)
    }
    let failing = node.declaration.inherited.filter { ancestors($0).contains(place.detail) }
    guard !failing.isEmpty, !failing.contains(where: { ancestors($0).includesDecodable }), let type = node.type else {
      return false
    }
    for parent in failing {
      let marker = changes.standInTypes.marker(for: parent.text, cause: cause, in: node.file.place.module)
      changes.replace(parent.tokens, in: node.file, with: marker)
      changes.noteConformance(to: parent.text, of: node, cause)
    }
    changes.causes.byType[type.name] = changes.causes.byType[type.name] ?? cause
    let lost = failing.flatMap(ancestors)
    let hadInitializer = slicer.keptTypes.contains { lost.contains($0.name.lastName) && $0.hasOwnDecodingInitializer }
    if hadInitializer || lost.contains("RawRepresentable"), type.isDecodedBySynthesis {
      Withdrawals(changes: changes).stopDecoding(of: type, cause)
    }
    return true
  }
}
