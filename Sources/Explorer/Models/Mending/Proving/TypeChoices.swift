import ExplorerCore
import ExplorerSyntax

/// Finds the code that tries one type after another, which a loosened type could lead astray.
struct TypeChoices {
  let directory: ModelDirectory
  /// The names in the type that the samples are of.
  var roots: [String] = []

  /// The enums with an initializer of their own that hold a type, with the last names of all that each holds.
  func enumsChoosing(among held: DeclaredType) throws -> [(DeclaredType, Set<String>)] {
    let word = held.name.lastName
    let files = directory.appFiles.filter { $0.mayContain(word) }
    let enums = directory.types(in: Set(files)).filter {
      $0.entry.keyword == .enum && $0.entry.genericParameters.isEmpty
    }
    return try enums.filter(directory.isDecodable).sorted { $0.name < $1.name }.compactMap { holder in
      let facts = try directory.facts(of: holder)
      let payloads = Set(facts.payloads.values.joined().flatMap(\.type.leaves).map(\.lastName))
      return facts.initializer != nil && payloads.contains(word) ? (holder, payloads) : nil
    }
  }

  /// The types that a value may be tried as once it has failed as one. Generic code may be given any type.
  func types(triedAfter first: DeclaredType) throws -> [DeclaredType] {
    let word = first.name.lastName
    let isWhole = try mayBeWhole(first)
    var later: [DeclaredType] = []
    for module in directory.project.ownModules where module.role != .test {
      for source in module.files
      where Self.maySwallow(source) && [word, "Decodable", "Codable"].contains(where: source.mayContain) {
        let place = Project.Place(module: module, file: source)
        for (owner, member) in try source.parsed().everyDeclaration where member.isFunction {
          guard isWhole || member.tokens.mentions(word) || DecodingCall.all(in: member.tokens).isEmpty else { continue }
          let names = try self.names(triedAfter: word, in: member, of: owner, at: place)
          later += names.compactMap { directory.project.lookUp($0, within: owner, at: place).first }
        }
      }
    }
    return later.uniqued(by: \.identifier).filter { !$0.isSame(as: first) && directory.isDecodable($0) }
  }

  /// The types of error replies that are named in a file which swallows errors and may decode a type. Nothing shows
  /// that they are tried after it, or that they are not.
  func errorReplies(near first: DeclaredType) throws -> [DeclaredType] {
    guard try mayBeWhole(first) else { return [] }
    let words = [first.name.lastName, "Decodable", "Codable"]
    let files = directory.appFiles.filter { Self.maySwallow($0) && words.contains(where: $0.mayContain) }
    let errors = directory.decodable.map(\.type).filter { type in
      SwiftName.words(in: type.name.lastName).contains { $0.lowercased() == "error" }
        || directory.conforms(type, to: "Error")
    }
    return try errors.filter { !$0.isSame(as: first) }.filter { type in
      let name = type.name.lastName
      return try files.filter { $0.mayContain(name + ".self") }.contains { try $0.parsed().tokens.mentions(name) }
    }
  }

  /// False for a type that the app names only as a part of others, so that no whole reply is decoded as it.
  private func mayBeWhole(_ type: DeclaredType) throws -> Bool {
    let word = type.name.lastName
    guard !roots.map(\.lastName).contains(word),
      try isInModel(type.name.enclosingName)
        || directory.properties(holding: type).contains(where: { directory.isDecodable($0.owner) })
    else { return true }
    return try directory.appFiles.filter { $0.mayContain(word) }.contains { source in
      try source.parsed().everyDeclaration.contains { owner, member in
        let isOfModel = isInModel(owner) || (member.keyword == .case && isInModel(owner?.enclosingName))
        guard member.members.isEmpty, member.tokens.mentions(word), !member.isType, member.keyword != .extension else {
          return false
        }
        return !isOfModel || DecodingCall.all(in: member.tokens).contains { $0.typeNames.contains(word) }
      }
    }
  }

  private func isInModel(_ owner: String?) -> Bool {
    owner.map { directory.candidates(for: $0).contains(where: directory.isDecodable) } == true
  }

  private static func maySwallow(_ source: SourceFile) -> Bool {
    ["try?", "catch", "Result"].contains(where: source.mayContain)
  }

  /// A `switch` may go by a tag, and a read of another key or other data is of another value.
  private func names(triedAfter word: String, in member: Declaration, of owner: String?, at place: Project.Place) throws
    -> [String]
  {
    guard let code = member.body?.content, !code.has(.switch),
      code.has(.catch) || code.calls.contains(where: { $0.tryKind == .optional || $0.name == "Result" }),
      code.calls.contains(where: { $0.name.hasPrefix("decode") || $0.labels == ["from"] })
    else { return [] }
    let type = owner.flatMap { directory.project.lookUp($0, at: place).first }
    let facts = try type.map(directory.facts(of:))
    let parameters = member.genericParameters.map(\.name) + (facts?.genericParameters ?? [])
    let untyped = code.assignments.filter { !$0.value.contains(where: \.isCapitalized) && $0.value.has(.try) }
      .compactMap(\.name)
    // `photo = try .init(from: decoder)` names its type only by the property.
    let mentions = try code.filter(\.isWord).flatMap { token -> [(name: String, key: String?)] in
      let call = token.enclosingCall
      let key = call?.arguments.dropFirst().first { $0.label == "forKey" || $0.label == "from" }?.value.text
      guard !token.isCapitalized else {
        return [(token.dottedName.prefix { $0 != "self" }.joined(separator: "."), key)]
      }
      guard untyped.contains(token) else {
        return try token.call.map { try namesDecoded(by: $0).map { ($0, nil) } } ?? []
      }
      return facts?.properties.first { $0.name == token.name }?.swiftType.leaves.map { ($0, key) } ?? []
    }
    guard let start = mentions.firstIndex(where: { $0.name.lastName == word || parameters.contains($0.name) }) else {
      return []
    }
    let (name, key) = mentions[start]
    let later = mentions[(start + 1)...].filter { $0.key == nil || key == nil || $0.key == key }.map(\.name)
    guard let type, later.contains(where: { $0 != name && parameters.contains($0) }) else { return later }
    return try later + arguments(after: word, of: type.name.lastName)
  }

  /// What a function of the app's decodes from the data that it is given, as `serverError(from: data)` may.
  private func namesDecoded(by call: FunctionCall) throws -> [String] {
    guard call.name != "decode", call.arguments.contains(where: { $0.value.text.lowercased().hasSuffix("data") }) else {
      return []
    }
    let files = directory.appFiles.filter { $0.mayContain("func " + call.name) }
    let functions = try files.flatMap { try $0.parsed().everyDeclaration.map(\.declaration) }.filter {
      $0.keyword == .func && $0.name == call.name
    }
    return functions.flatMap(\.tokens.callsPassingTypes).compactMap { $0.arguments.first?.value.metatype?.text }
  }

  /// `Bank`, where the source has `Either<Card, Bank>`.
  private func arguments(after word: String, of generic: String) throws -> [String] {
    let files = directory.appFiles.filter { $0.mayContain(word) && $0.mayContain(generic) }
    return try files.flatMap { source in
      let code = try source.parsed().tokens
      return code.tokens(named: generic).flatMap { token in
        code.after(token).prefix { $0.line == token.line }.map(\.name).drop { $0 != word }.dropFirst()
      }
    }
  }
}
