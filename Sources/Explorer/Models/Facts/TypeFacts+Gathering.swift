import ExplorerCore
import ExplorerSyntax

extension TypeFacts {
  /// A declaration, and the file that it is in.
  package typealias Part = (declaration: Declaration, file: SwiftFile)

  /// The facts of every type in these files, with what their extensions add.
  package static func gathered(from files: [SwiftFile]) -> [String: TypeFacts] {
    var all: [String: TypeFacts] = [:]
    let declarations = files.flatMap { file in file.everyDeclaration.map { (file, $0.owner, $0.declaration) } }
    let extensions = Dictionary(grouping: declarations.filter { $0.2.keyword == .extension }, by: \.2.name)
    for (file, owner, declaration) in declarations where declaration.isType || declaration.keyword == .typealias {
      let name = declaration.qualifiedName(in: owner)
      guard all[name] == nil else { continue }
      let parts = [(declaration, file)] + extensions[name, default: []].map { ($0.2, $0.0) }
      var facts = TypeFacts(name: name, parts: parts)
      facts.genericParameters = (owner.flatMap { all[$0]?.genericParameters } ?? []) + facts.genericParameters
      facts.source = source(of: parts)
      all[name] = facts
    }
    return all
  }

  /// `parts` are the type's declaration, and then its extensions. The source is left empty. `neighbours` are the
  /// qualified names of types and static members beside it, which other files may declare.
  package init(name: String, parts: [Part], beside neighbours: [String] = []) {
    let (declaration, file) = parts[0]
    self.init(name: name, keyword: declaration.keywordToken.text, location: file.location(of: declaration.keywordToken))
    genericParameters = declaration.genericParameters.map(\.name)
    attributes = declaration.attributes.map(\.name)
    // A type without a level of access has that of the extension around it.
    let around = file.declarations(named: name.enclosingName ?? "").first {
      $0.keyword == .extension && $0.members.contains { $0.tokens == declaration.tokens }
    }
    let hasAccess = declaration.has(.public, .package, .internal, .fileprivate, .private, .open)
    modifiers = (declaration.modifiers + (hasAccess ? [] : around?.modifiers ?? [])).map(\.tokens.text)
    for scope in sequence(first: name, next: \.enclosingName).reversed() {
      for member in file.declarations(named: scope).flatMap(\.members) where member.namesType || member.isStatic {
        for own in member.names { neighbourNames[own] = scope == name ? nil : "\(scope).\(own)" }
      }
    }
    for neighbour in neighbours { neighbourNames[neighbour.lastName] = neighbour }
    // In an initializer, the bare name of a static member means an instance's.
    for member in parts.flatMap(\.declaration.members) where member.isStatic {
      for own in member.names { neighbourNames[own] = "\(name).\(own)" }
    }
    places.placeForRawType = file.placeForRawType(in: declaration)
    places.closingBrace = file.closingBrace(of: declaration)
    places.hasOwnInitializer = declaration.members.contains { $0.keyword == .initializer }
    for (part, file) in parts {
      inherited += part.inherited.map(\.text)
      let depth = file.conditions(around: part.keywordToken).count
      for member in part.members { absorb(member, in: file, underConditions: depth) }
    }
    for (part, file) in parts {
      for member in part.members where member.keyword == .initializer {
        if member.isDecodingInitializer {
          absorb(initializer: member, in: file)
        } else {
          absorb(parametersOf: member, in: file)
        }
      }
      for member in part.members where member.isEncodingFunction { absorb(encoding: member, in: file) }
    }
  }

  private mutating func absorb(_ member: Declaration, in file: SwiftFile, underConditions depth: Int) {
    for binding in member.storedProperties {
      var property = Property(binding, of: member, in: file)
      property.initialValue = binding.value.map(DefaultCopier(neighbourNames: neighbourNames).copy(of:))
      property.conditions = Array(file.conditions(around: member.keywordToken).dropFirst(depth))
      properties.append(property)
    }
    if member.keyword == .initializer, member.parameters.isEmpty { places.declaresEmptyInitializer = true }
    for binding in member.keyword == .case ? member.bindings : [] {
      enumCases.append(binding.name)
      payloads[binding.name] = binding.payload.map { Payload(label: $0.label, type: SwiftType($0.value.asType)) }
      places.rawValues[binding.name] = binding.value.map { file.span($0, in: member.tokens) }
    }
    guard member.keyword == .enum, member.isKeyEnum, let closingBrace = file.closingBrace(of: member) else { return }
    var cases: [String: SourceSpan] = [:]
    for declaration in member.members where declaration.keyword == .case {
      for key in declaration.bindings {
        keyCases[key.rawText ?? key.name] = key.name
        cases[key.name] = file.span(key.tokens, in: declaration.tokens)
      }
    }
    places.keyEnums.append(
      EditPlaces.KeyEnum(
        name: member.name, placeForRawType: file.placeForRawType(in: member), closingBrace: closingBrace, cases: cases))
  }

  private mutating func absorb(parametersOf initializer: Declaration, in file: SwiftFile) {
    for parameter in initializer.parameters where !parameter.type.tokens.isEmpty {
      let uses = initializer.body?.content.valueUses(of: parameter.name) ?? []
      let receiver = uses.lazy.compactMap(\.snippet.receivingProperty).first
      guard let index = properties.firstIndex(where: { $0.name == receiver ?? parameter.name }),
        properties[index].type?.lastName == parameter.type.text.lastName
      else { continue }
      properties[index].parameters.append(
        Parameter(
          type: file.span(parameter.type.tokens, in: parameter.tokens),
          defaultValue: parameter.defaultValue.map(DefaultCopier(neighbourNames: neighbourNames).copy(of:)),
          isOnlyPassedOn: uses.only?.dottedParts.count == 1, isAmongNilDefaults: file.hasNilDefaults))
    }
  }

  private mutating func absorb(encoding function: Declaration, in file: SwiftFile) {
    encoding = EncodingFacts(function, in: file)
    places.encodingSwitch = keyword == "enum" ? CaseSwitch(in: function, of: file) : nil
  }

  private mutating func absorb(initializer: Declaration, in file: SwiftFile) {
    let code = initializer.tokens
    self.initializer = InitializerFacts(initializer, of: name, in: file, properties: Set(properties.map(\.name)))
    self.initializer?.tagSwitch = keyword == "enum" ? CaseSwitch(in: initializer, of: file) : nil
    let words = Set(code.words)
    // An initializer that delegates may set anything.
    let isDelegating =
      code.contains { $0.keyword == .initializer && $0.isOwnMember }
      || code.assignments.contains { $0.name?.keyword == .selfValue }
    for index in properties.indices {
      properties[index].isSetByInitializer =
        isDelegating || words.contains(properties[index].name) || words.contains("_" + properties[index].name)
    }
  }

  package static func source(of parts: [Part]) -> String { parts.map(source(of:in:)).joined(separator: "\n\n") }

  /// The declaration with the comment lines above it, moved to the left margin.
  private static func source(of declaration: Declaration, in file: SwiftFile) -> String {
    let range = declaration.tokens.bytes
    var start = file.startOfLine(at: range.lowerBound)
    guard file.bytes[start..<range.lowerBound].allSatisfy(\.isSpace) else {
      return file.text(range)
    }
    let indent = range.lowerBound - start
    while start > 0, file.text(file.startOfLine(at: start - 1)..<start).trimmed.hasPrefix("///") {
      start = file.startOfLine(at: start - 1)
    }
    return file.text(start..<range.upperBound).lines.map {
      $0.dropFirst(min(indent, $0.prefix(while: \.isWhitespace).count))
    }.joined(separator: "\n")
  }
}

extension TypeFacts.Property {
  fileprivate init(_ binding: Declaration.Binding, of member: Declaration, in file: SwiftFile) {
    // Observers are not worth showing again.
    let shown = member.bindings.last?.block.map { member.tokens.upTo($0.brace) } ?? member.tokens
    self.init(name: binding.name, line: binding.tokens.line, keyword: file.span(member.keywordToken.snippet, in: shown))
    // In `let width, height: Int` the first takes the type of the second.
    let annotated = member.bindings.drop { $0.tokens != binding.tokens }.first { $0.type != nil || $0.value != nil }
    type = annotated?.type?.text
    swiftType = annotated?.type.map(SwiftType.init) ?? binding.value.flatMap(SwiftType.init(of:)) ?? swiftType
    isIgnoredByObservation = member.attributes.contains { $0.name == "ObservationIgnored" }
    isPublic = member.has(.public, .open)
    wrappers = member.wrapperNames
    let nameEnd = file.span(binding.tokens.start.snippet, in: shown).range.upperBound
    typeRange = binding.type.map { file.span($0.tokens, in: shown).range } ?? nameEnd..<nameEnd
  }
}

extension CaseSwitch {
  /// Nil unless the function has one switch, and that is not inside anything else.
  fileprivate init?(in function: Declaration, of file: SwiftFile) {
    guard let control = function.body?.statements.compactMap(\.control).filter({ $0.keyword == .switch }).only,
      let content = control.body?.content, let label = content.items.last(where: { $0.keyword == .case }),
      let arm = control.cases.last(where: { !$0.patterns.isEmpty })?.body, !arm.isEmpty
    else { return nil }
    self.init(
      lastArm: file.part(content.from(label.start).through(arm.end)), coder: function.parameters[0].name,
      container: content.calls.first { $0.labels == [nil, "forKey"] }?.receiver?.text)
  }
}
