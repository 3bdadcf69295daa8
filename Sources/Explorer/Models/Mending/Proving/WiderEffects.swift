import ExplorerCore

/// What a remedy would do to code that no sample and no fixture runs.
struct WiderEffects {
  let directory: ModelDirectory

  /// Nil if nothing in the source speaks against it.
  func reason(against proposal: Proposal) throws -> String? {
    switch proposal.remedy {
    case .addWrapperOverload:
      guard let (own, others) = try sharers(ofWrapperIn: proposal),
        let other = others.first(where: { $0.property.initialValue != own.initialValue })
      else { return nil }
      return "an overload for @\(own.wrappers[0]) would give \(other.name) the same default"
    case .addCases(let addition):
      guard let old = addition.correctedRawValue, let user = try place(ofLiteral: old) else { return nil }
      return "\(user) still has the raw value \(old.quoted)"
    default: return nil
    }
  }

  /// The property that an overload is for, and the other decoded properties that have its wrapper.
  func sharers(ofWrapperIn proposal: Proposal) throws -> (
    own: TypeFacts.Property, others: [(name: String, property: TypeFacts.Property)]
  )? {
    guard proposal.remedy == .addWrapperOverload, let name = proposal.findings[0].finding.property,
      let owner = directory.candidates(for: name.enclosingName ?? "").first,
      let own = try directory.facts(of: owner).properties.first(where: { $0.name == name.lastName }),
      let wrapper = own.wrappers.first
    else { return nil }
    let files = directory.appFiles.filter { $0.mayContain("@" + wrapper) }
    let all = try directory.types(in: Set(files)).filter(directory.isDecodable).flatMap { type in
      try directory.facts(of: type).properties.map { (name: "\(type.name).\($0.name)", property: $0) }
    }
    let alike = all.filter { $0.property.wrappers.first == wrapper && $0.name != name }
    return (own, alike.sorted { $0.name < $1.name })
  }

  /// Outside the declarations of cases.
  private func place(ofLiteral text: String) throws -> SourceLocation? {
    let sources = directory.project.ownModules.flatMap(\.files).uniqued().filter { $0.mayContain(text.swiftLiteral) }
    let places = try sources.flatMap { source in
      let file = try source.parsed()
      let declared = Set(file.everyDeclaration.filter { $1.keyword == .case }.flatMap(\.declaration.tokens))
      return file.tokens.literals.filter { $0.text == text && !declared.contains($0.token) }.map {
        file.location(of: $0.token)
      }
    }
    return places.first
  }
}
