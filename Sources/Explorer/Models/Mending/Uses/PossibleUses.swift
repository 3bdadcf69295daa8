import ExplorerCore
import ExplorerSyntax

/// A place that names something that has changed. Only the compiler can say whether it means that, and whether it minds.
struct PossibleUse {
  let place: Project.Place
  let token: Token
  /// The code in which any error may hide what the compiler would say of it.
  let scope: Snippet
  /// What it names, as `Order.total`.
  let subject: String
  /// False if its code shows no way to come by a value of the type.
  var isLikely: Bool = true
  /// Whether it is a list of protocols, one of which may require the property.
  var isConformance: Bool = false

  /// The names of a declaration whose own type follows from this use.
  fileprivate var dependentNames: [String]? {
    guard let declaration = scope.declaration, !isConformance else { return nil }
    guard declaration.isVariable else {
      return token.isCapitalized && declaration.header.contains(token) ? declaration.names : nil
    }
    return declaration.bindings.filter {
      ($0.type?.tokens ?? $0.value)?.contains(token) == true && ($0.type != nil || token.call == nil)
    }.map(\.name)
  }
}

/// Finds them by their words, in the modules that can see a type.
struct PossibleUses {
  /// So many names are followed from one property.
  private static let followLimit: Int = 40

  /// The requirements with a default that the protocols of Foundation have.
  private static let systemDefaults: [String: [String]] = [
    "LocalizedError": ["errorDescription", "failureReason", "recoverySuggestion", "helpAnchor"],
    "CustomNSError": ["errorCode", "errorUserInfo"],
  ]
  /// The associated types of the standard library that a stored property decides.
  private static let systemAssociatedTypes: [String: (property: String, name: String)] = [
    "Identifiable": ("id", "ID"), "RawRepresentable": ("rawValue", "RawValue"), "OptionSet": ("rawValue", "RawValue"),
  ]

  private let type: DeclaredType
  private let directory: ModelDirectory
  private let places: [Project.Place]

  init(of type: DeclaredType, in directory: ModelDirectory) {
    let project = directory.project
    self.type = type
    self.directory = directory
    let modules = project.ownModules.filter {
      $0 !== type.module && project.modulesReached(from: $0).contains(type.module)
    }
    places = ([type.module] + modules).flatMap { module in module.files.map { Project.Place(module: module, file: $0) }
    }.uniqued(by: \.file)
  }

  private typealias Member = (place: Project.Place, owner: String?, declaration: Declaration)

  /// The declarations that hold no others, in the files that have a word.
  private func members(ofFilesWith word: String) throws -> [Member] {
    try places.filter { $0.file.mayContain(word) }.flatMap { place in
      try place.file.parsed().everyDeclaration.filter(\.declaration.members.isEmpty).map {
        (place, $0.owner, $0.declaration)
      }
    }
  }

  /// The lines of all the modules that can see the type.
  var lineCount: Int { places.reduce(0) { $0 + $1.file.summary.lineCount } }
  var files: [Project.Place] { places }

  func ofProperty(_ property: InterfaceChanges.Property) throws -> [PossibleUse] {
    var uses = try direct(of: property) + associatedTypes(with: property)
    uses += try namesOfAssociatedTypes(decidedBy: property.name).flatMap {
      try self.uses(ofWord: $0, as: property.qualifiedName).filter(isInGenericCode)
    }
    // What takes its type from such a use changes with it.
    var followed: Set<String> = [property.name]
    var next = 0
    while next < uses.count, followed.count < Self.followLimit {
      let use = uses[next]
      next += 1
      guard use.isLikely, let names = use.dependentNames?.filter({ followed.insert($0).inserted }) else { continue }
      uses += try names.flatMap { try self.uses(ofWord: $0, as: property.qualifiedName) }.filter {
        $0.scope != use.scope
      }
    }
    return uses
  }

  /// As `Order.ID`, which the compiler may infer from the property, unless another is known to decide it.
  private func associatedTypes(with property: InterfaceChanges.Property) throws -> [PossibleUse] {
    let decidedByOthers = Self.systemAssociatedTypes.values.filter { $0.property != property.name }.map(\.name)
    let unrelated = Set(decidedByOthers + ["Type", "CodingKeys"]).subtracting(
      try namesOfAssociatedTypes(decidedBy: property.name))
    return try ofName(as: property.qualifiedName) { token in
      guard let member = token.dottedParts.dropFirst().first, member.isCapitalized else { return false }
      return !unrelated.contains(member.text) && type.module.types["\(type.name).\(member.text)"] == nil
    }
  }

  /// Generic code has the property's type by such a name, as `T.ID`, and need never name the property or its type.
  func namesOfAssociatedTypes(decidedBy property: String) throws -> [String] {
    let system = directory.project.ancestors(of: type).compactMap { Self.systemAssociatedTypes[$0] }
    let own = try protocolDeclarations().flatMap { outer, _ in
      let associated = outer.members.filter { $0.keyword == .associatedtype }.map(\.name)
      let required = outer.members.flatMap(\.bindings).filter { $0.name == property }
      return required.flatMap { $0.type?.tokens.words ?? [] }.filter(associated.contains)
    }
    return (system.filter { $0.property == property }.map(\.name) + own).uniqued()
  }

  /// `User.ID` is another type's, and so is a type of that name.
  private func isInGenericCode(_ use: PossibleUse) -> Bool {
    directory.candidates(for: use.token.qualifier?.text ?? use.token.name).isEmpty
  }

  /// The project's protocols that the type conforms to, and their extensions.
  private func protocolDeclarations() throws -> [(Declaration, SwiftFile)] {
    let project = directory.project
    let protocols = project.ancestors(of: type)
    let files = places.map(\.file) + project.modulesReached(from: type.module).flatMap(\.files)
    return try files.filter { $0.summary.entries.contains { protocols.contains($0.name) } }.flatMap { source in
      let file = try source.parsed()
      return file.declarations.filter { protocols.contains($0.name) }.map { ($0, file) }
    }
  }

  private func direct(of property: InterfaceChanges.Property) throws -> [PossibleUse] {
    let members = try members(ofFilesWith: property.name)
    let names = typeNames
    let ways = try ways(toValuesOf: names, also: members)
    let isOnlyOne =
      members.count { $0.owner != nil && $0.declaration.isVariable && $0.declaration.names.contains(property.name) }
      == 1
    let mentions = members.filter { !$0.declaration.names.contains(property.name) || $0.owner != type.name }.flatMap {
      member in
      let code = member.declaration.tokens
      let isInside = member.owner.map { names.contains($0.lastName) } == true
      let tokens = Self.mentions(of: property, in: code, isInside: isInside)
      let isLikely = !tokens.isEmpty && (isOnlyOne || isInside || code.allWords.contains(where: ways.contains))
      return tokens.map {
        PossibleUse(place: member.place, token: $0, scope: code, subject: property.qualifiedName, isLikely: isLikely)
      }
    }
    let made = property.isOnlyOptional ? [] : try ofName(as: property.qualifiedName) { $0.call != nil }
    return try mentions + made + conformances(as: property.qualifiedName)
  }

  private static func mentions(of property: InterfaceChanges.Property, in code: Snippet, isInside: Bool) -> [Token] {
    let uses = code.nameUses.filter { use in
      guard let position = use.parts.firstIndex(of: property.name) else { return false }
      if position == 1, use.token.keyword == .selfValue, !use.followsDot { return isInside }
      guard position == 0 else { return use.parts[position - 1] != "CodingKeys" }
      guard use.followsDot else { return isInside }
      // With nothing before its dot it is a key, or a case.
      return use.followsValue || use.token.receiver?.isEmpty == false || use.token.qualifier?.text == "\\"
        || use.token.literal != nil
    }
    let labels = code.tokens(named: property.name).filter {
      $0.precedesColon && $0.enclosingCall?.nameToken.keyword == .initializer
    }
    return uses.map(\.token) + (property.isOnlyOptional ? [] : labels)
  }

  private func conformances(as subject: String) throws -> [PossibleUse] {
    try places.filter { $0.file.summary.entries.contains { $0.name == type.name && !$0.inherited.isEmpty } }.flatMap {
      place in
      try place.file.parsed().everyDeclaration.filter { $1.qualifiedName(in: $0) == type.name && !$1.inherited.isEmpty }
        .map {
          PossibleUse(place: place, token: $1.keywordToken, scope: $1.header, subject: subject, isConformance: true)
        }
    }
  }

  func ofName(as subject: String, where isMeant: (Token) -> Bool = { _ in true }) throws -> [PossibleUse] {
    try uses(ofWord: type.name.lastName, as: subject).filter { isMeant($0.token) }
  }

  private func uses(ofWord word: String, as subject: String) throws -> [PossibleUse] {
    try members(ofFilesWith: word).flatMap { place, _, declaration in
      declaration.tokens.nameUses.filter { $0.parts.contains(word) }.map { use in
        let token = use.token.dottedParts.first { $0.name == word } ?? use.token
        return PossibleUse(place: place, token: token, scope: declaration.tokens, subject: subject)
      }
    }
  }

  /// The requirements that a property meets, and that a default would meet in its place with no word from the compiler.
  func defaultedRequirements(named name: String) throws -> [SourceLocation] {
    if directory.project.ancestors(of: type).contains(where: { Self.systemDefaults[$0]?.contains(name) == true }) {
      return [type.location]
    }
    let declaring = try protocolDeclarations().flatMap { outer, file in
      outer.members.filter { $0.isVariable && $0.names.contains(name) }.map {
        (outer.keyword, file.location(of: $0.keywordToken))
      }
    }
    return declaring.contains { $0.0 == .extension } ? declaring.filter { $0.0 == .protocol }.map(\.1) : []
  }

  /// The switches that have no default, and that name a case of an enum.
  func ofSwitches(over cases: [String]) throws -> [PossibleUse] {
    guard let rarest = cases.max(by: { ($0.count, $0) < ($1.count, $1) }) else { return [] }
    return try members(ofFilesWith: rarest).flatMap { place, _, declaration in
      declaration.tokens.filter { $0.keyword == .switch }.compactMap { token in
        guard let labels = token.control?.cases.map(\.patterns), !labels.contains(where: \.isEmpty),
          case let words = Set(labels.joined().flatMap(\.words)), words.contains(rarest)
        else { return nil }
        return PossibleUse(
          place: place, token: token, scope: declaration.tokens, subject: type.name,
          isLikely: words.isSuperset(of: cases))
      }
    }
  }

  // MARK: Ways to come by a value

  /// Its own name, and those of its aliases, its subclasses, and the types that have it as an associated type.
  private var typeNames: Set<String> {
    var names: Set<String> = [type.name.lastName]
    let entries = places.flatMap(\.file.summary.entries)
    for _ in 0..<Project.aliasLimit {
      let derived = entries.filter { entry in
        (entry.keyword == .typealias ? entry.members : entry.inherited).contains { names.contains($0.lastName) }
      }
      let found = derived.flatMap { [$0.name] + ($0.keyword == .typealias ? [$0.name.enclosingName ?? $0.name] : []) }
        .map(\.lastName)
      guard !names.isSuperset(of: found) else { break }
      names.formUnion(found)
    }
    return names
  }

  /// Those names, and the names of what is declared with one of them or is given its value by such a thing.
  private func ways(toValuesOf names: Set<String>, also others: [Member]) throws -> Set<String> {
    let members = try members(ofFilesWith: type.name.lastName) + others
    var ways = names
    for (_, owner, declaration) in members
    where (declaration.isVariable ? declaration.tokens : declaration.header).words.contains(where: names.contains) {
      ways.formUnion(
        declaration.keyword == .subscript
          ? [owner?.lastName ?? ""] : declaration.keyword == .initializer ? [] : declaration.names)
    }
    let untyped = members.flatMap(\.declaration.bindings).filter { $0.type == nil }
    for binding in untyped + untyped where binding.value?.words.contains(where: ways.contains) == true {
      ways.insert(binding.name)
    }
    return ways
  }
}
