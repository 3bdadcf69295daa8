import ExplorerCore
import ExplorerSyntax

/// What a remedy would do to code that no sample and no fixture runs.
struct WiderEffects {
  let directory: ModelDirectory

  /// Nil if nothing in the source speaks against it.
  func reason(against proposal: Proposal) throws -> String? {
    if let place = try inheritedInitializer(hiddenBy: proposal) {
      return "a new init(from:) would take the place of the one at \(place)"
    }
    switch proposal.remedy {
    case .addWrapperOverload:
      guard let (own, others) = try sharers(ofWrapperIn: proposal) else { return nil }
      let wrapper = own.wrappers[0]
      if let other = others.first(where: { $0.property.initialValue != own.initialValue }) {
        return "an overload for @\(wrapper) may give \(other.name) the same default"
      }
      let call = try firstPlace(inFilesWith: wrapper) { token in
        guard let call = token.call, call.name == "decode", let type = call.arguments.first?.value else { return false }
        return type.metatype?.name == wrapper || type.call?.name == "type"
      }
      return call.map { "an overload for @\(wrapper) would change the call at \($0)" }
    case .addCases(let addition):
      guard let old = addition.correctedRawValue else { return nil }
      return try user(ofRawValue: old, of: proposal.subject).map { "\($0) may need the raw value \(old.quoted)" }
    case .read(let reading):
      if proposal.findings.allSatisfy({ $0.finding.code == .defaultIgnored && $0.finding.kind == nil }) {
        return "an absent key gives nil now, and your code may depend on that"
      }
      if reading.changesKeys, let place = try otherUse(ofKeyOf: proposal) {
        return "the code at \(place) would get the other key too"
      }
      if try comparesText(ofBooleanIn: reading, for: proposal) {
        return "init(from:) goes on to use the text, and may not expect \"true\" or \"false\""
      }
      return try localName(hiding: reading, of: proposal.target).map {
        "in init(from:), the `\($0)` of its initial value may mean something else"
      }
    default: return nil
    }
  }

  /// Whether a Boolean would become text that an initializer goes on to use, as in `== "1"`.
  private func comparesText(ofBooleanIn reading: Reading, for proposal: Proposal) throws -> Bool {
    guard reading.changes.flatMap(\.forms).contains(.boolAsText), let type = proposal.owner(in: directory) else {
      return false
    }
    return try proposal.target?.read(in: directory.facts(of: type))?.isSoleUse == false
  }

  /// One that the type has from an extension of a protocol.
  private func inheritedInitializer(hiddenBy proposal: Proposal) throws -> SourceLocation? {
    let addsMember = proposal.edits.contains { if case .member = $0.place { true } else { false } }
    guard addsMember || proposal.reading?.needsCode == true, let type = proposal.owner(in: directory),
      try !directory.parts(of: type).flatMap(\.declaration.members).contains(where: \.isDecodingInitializer)
    else { return nil }
    let protocols = directory.project.ancestors(of: type).filter { name in
      directory.project.lookUp(name, from: type).contains { $0.entry.keyword == .protocol }
    }
    for source in directory.appFiles where protocols.contains(where: source.mayContain) {
      let file = try source.parsed()
      let extensions = file.declarations.filter { $0.keyword == .extension }.filter {
        protocols.contains($0.name) || !protocols.isDisjoint(with: $0.constraints.words)
      }
      if let found = extensions.flatMap(\.members).first(where: \.isDecodingInitializer) {
        return file.location(of: found.keywordToken)
      }
    }
    return nil
  }

  /// Code that reads the same case from another container, or that takes its text.
  private func otherUse(ofKeyOf proposal: Proposal) throws -> SourceLocation? {
    guard let key = proposal.target?.key, let type = proposal.owner(in: directory) else { return nil }
    let facts = try directory.facts(of: type)
    let name = facts.caseName(forKey: key)
    let reads = facts.initializer?.reads.filter { $0.keyCase == name } ?? []
    if reads.uniqued(by: \.container).count > 1 { return facts.initializer?.location }
    let enums = Set(facts.places.keyEnums.map(\.name))
    let own = Set(try directory.parts(of: type).flatMap(\.declaration.tokens))
    let listing = try directory.parts(of: type).flatMap(\.declaration.members).filter {
      !$0.handlesContainers && !$0.isType
    }
    if let place = try requirement(namedAmong: enums, of: type) { return place }
    return try firstPlace(inFilesWith: type.name.lastName) { token in
      let path = token.dottedName
      guard enums.contains(token.name) else { return false }
      if own.contains(token) {
        // An alias gives it another name, under which it is not looked for.
        let isWhole = ["self", "allCases", nil].contains(path.dropFirst().first)
        if isWhole, listing.contains(where: { $0.tokens.contains(token) }) { return true }
        return path.count > 2 && path[1] == name && ["rawValue", "stringValue"].contains(path[2])
      }
      guard token.qualifier?.name == type.name.lastName, !token.isInNameOfExtension else { return false }
      // As the type of a parameter, it may be any of its cases.
      return [name, "self", "allCases", nil].contains(path.dropFirst().first)
    }
  }

  /// An associated type of one of a type's protocols, through which generic code has the nested type of that name.
  private func requirement(namedAmong names: Set<String>, of type: DeclaredType) throws -> SourceLocation? {
    let protocols = directory.project.ancestors(of: type)
    for source in directory.appFiles where source.mayContain("associatedtype") {
      let file = try source.parsed()
      let found = file.everyDeclaration.first { owner, member in
        member.keyword == .associatedtype && names.contains(member.name) && protocols.contains(owner?.lastName ?? "")
      }
      if let found { return file.location(of: found.declaration.keywordToken) }
    }
    return nil
  }

  /// A name in an initial value that is copied into an initializer, which may have a variable of that name.
  private func localName(hiding reading: Reading, of target: ReadTarget?) throws -> String? {
    guard let target, let type = directory.type(withIdentifier: target.identifier),
      let value = try target.property(in: directory.facts(of: type))?.initialValue, value == reading.fallback
    else { return nil }
    let own = try directory.parts(of: type).flatMap(\.declaration.members).first(where: \.isDecodingInitializer)
    return Snippet(value).variableNames.first { name in
      guard let own else { return ["container", "decoder"].contains(name) }
      return own.tokens.tokens(named: name).contains { !$0.isMember }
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

  /// Code that stores the enum, that takes raw values, which may be of any enum, or that has this one in a string.
  private func user(ofRawValue text: String, of name: String) throws -> SourceLocation? {
    try PossibleStorage(name: name, directory: directory).place()
      ?? firstPlace(inFilesWith: "rawValue") { $0.snippet.allWords.contains("rawValue") }
      ?? firstPlace(inFilesWith: text) { $0.literal != nil && $0.text.contains(text) }
  }

  /// Outside the declarations of cases.
  private func firstPlace(inFilesWith word: String, where isWanted: (Token) -> Bool) throws -> SourceLocation? {
    for source in directory.project.ownModules.flatMap(\.files).uniqued() where source.mayContain(word) {
      let file = try source.parsed()
      let cases = file.everyDeclaration.map(\.declaration).filter { $0.keyword == .case }
      let found = file.tokens.first { token in isWanted(token) && !cases.contains { $0.tokens.contains(token) } }
      if let found { return file.location(of: found) }
    }
    return nil
  }
}
