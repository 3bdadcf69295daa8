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
  /// Whether something takes its type from it, and has not been looked for.
  var isUnfollowed: Bool = false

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

  let reach: TypeReach
  let conformances: Conformances
  private var type: DeclaredType { reach.type }

  init(of type: DeclaredType, in directory: ModelDirectory) throws {
    reach = TypeReach(of: type, in: directory)
    conformances = try Conformances(in: reach)
  }

  func ofProperty(_ property: InterfaceChanges.Property) throws -> [PossibleUse] {
    var uses = try direct(of: property) + associatedTypes(with: property)
    uses += try conformances.associatedTypes(decidedBy: property.name).flatMap {
      try self.uses(ofWord: $0, as: property.qualifiedName).filter(isInGenericCode)
    }
    uses += try initializersAsValues(as: property.qualifiedName)
    if !property.isOnlyOptional { uses += try implicitCalls(as: property.qualifiedName) }
    if try isUsedUnnamed(property) {
      uses += try reach.waysToValues(alsoAmong: []).sorted().flatMap {
        try self.uses(ofWord: $0, as: property.qualifiedName)
      }
    }
    return try following(uses, from: property)
  }

  /// What takes its type from a use changes with it.
  private func following(_ start: [PossibleUse], from property: InterfaceChanges.Property) throws -> [PossibleUse] {
    var uses = start
    var followed: Set<String> = [property.name]
    var next = 0
    while next < uses.count {
      defer { next += 1 }
      let use = uses[next]
      guard use.isLikely, let names = use.dependentNames?.filter({ !followed.contains($0) }), !names.isEmpty else {
        continue
      }
      guard followed.count < Self.followLimit else {
        uses[next].isUnfollowed = true
        continue
      }
      followed.formUnion(names)
      uses += try names.flatMap { try self.uses(ofWord: $0, as: use.subject) }.filter { $0.scope != use.scope }
    }
    return uses
  }

  /// As in `pairs.map(Order.init)`, whose arguments are not written, and whose type may go by any name.
  private func initializersAsValues(as subject: String) throws -> [PossibleUse] {
    try reach.members(ofFilesWith: ".init").flatMap { member in
      try member.declaration.tokens.filter { token in
        guard token.keyword == .initializer, token.call == nil, let owner = token.qualifier else { return false }
        return try owner.keyword == .selfType ? reach.isInside(member) : reach.mayName(owner.name)
      }.map { PossibleUse(place: member.place, token: $0, scope: member.declaration.tokens, subject: subject) }
    }
  }

  /// As in `add(.init(1, "a"))`, with the labels of one of the type's own initializers.
  private func implicitCalls(as subject: String) throws -> [PossibleUse] {
    let own = try reach.members(ofFilesWith: type.name.lastName).filter {
      $0.declaration.keyword == .initializer && $0.owner == type.name
    }
    let labelLists = own.map { $0.declaration.parameters.map { $0.label == "_" ? nil : $0.label } }
    guard !labelLists.isEmpty else { return [] }
    let ways = try reach.waysToValues(alsoAmong: [])
    return try reach.members(ofFilesWith: ".init(").flatMap { place, _, declaration in
      let code = declaration.tokens
      let calls = code.calls.filter { call in
        call.nameToken.keyword == .initializer && call.receiver?.isEmpty == true && !call.labels.isEmpty
          && labelLists.contains { call.labels.count <= $0.count && call.labels.allSatisfy($0.contains) }
      }
      return calls.map {
        PossibleUse(
          place: place, token: $0.nameToken, scope: code, subject: subject,
          isLikely: code.allWords.contains(where: ways.contains))
      }
    }
  }

  /// Whether code can depend on it and name neither it nor what it decides: through a property wrapper, or through an
  /// extension such as `Array where Element.ID == Int`, or what is called without a name, as `subscript(key: T.ID)` is.
  private func isUsedUnnamed(_ property: InterfaceChanges.Property) throws -> Bool {
    if ["wrappedValue", "projectedValue"].contains(property.name) { return true }
    return try conformances.associatedTypes(decidedBy: property.name).contains { name in
      try reach.visibleFiles.filter { $0.mayContain(name) }.contains { file in
        try file.parsed().everyDeclaration.contains { _, declaration in
          let isUnnamed =
            [.extension, .subscript, .initializer].contains(declaration.keyword) || declaration.isOperator
          return isUnnamed && declaration.header.words.contains(name)
        }
      }
    }
  }

  /// As `Order.ID`, which the compiler may infer from the property, unless another is known to decide it.
  private func associatedTypes(with property: InterfaceChanges.Property) throws -> [PossibleUse] {
    try ofName(as: property.qualifiedName) { token in
      guard let member = token.dottedParts.dropFirst().first, member.isCapitalized else { return false }
      return !["Type", "CodingKeys"].contains(member.text)
        && !conformances.isDecidedByAnother(member.text, than: property.name)
        && type.module.types["\(type.name).\(member.text)"] == nil
    }
  }

  /// `User.ID` is another type's, and so is a type of that name.
  private func isInGenericCode(_ use: PossibleUse) -> Bool {
    reach.directory.candidates(for: use.token.qualifier?.text ?? use.token.name).isEmpty
  }

  private func direct(of property: InterfaceChanges.Property) throws -> [PossibleUse] {
    let members = try reach.members(ofFilesWith: property.name)
    let ways = try reach.waysToValues(alsoAmong: members)
    let isOnlyOne =
      members.count { $0.owner != nil && $0.declaration.isVariable && $0.declaration.names.contains(property.name) }
      == 1
    let others = members.filter { !$0.declaration.names.contains(property.name) || $0.owner != type.name }
    let mentions = try others.filter {
      $0.declaration.tokens.allWords.contains { $0.trimmingPrefix("$") == property.name }
    }.flatMap { member in
      let code = member.declaration.tokens
      let isInside = try reach.isInside(member)
      let tokens = Self.mentions(of: property, in: code, isInside: isInside)
      let isLikely = isOnlyOne || isInside || code.allWords.contains(where: ways.contains)
      return tokens.map {
        PossibleUse(place: member.place, token: $0, scope: code, subject: property.qualifiedName, isLikely: isLikely)
      }
    }
    let named =
      try property.isOnlyOptional
      ? [] : reach.ownNames.sorted().flatMap { try uses(ofWord: $0, as: property.qualifiedName) }
    let made = named.filter { $0.token.call != nil || $0.token.dottedParts.last?.keyword == .initializer }
    let conforming = conformances.declarations.map { place, _, declaration in
      PossibleUse(
        place: place, token: declaration.keywordToken, scope: declaration.header, subject: property.qualifiedName,
        isConformance: true)
    }
    return mentions + made + conforming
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

  func ofName(as subject: String, where isMeant: (Token) -> Bool = { _ in true }) throws -> [PossibleUse] {
    try uses(ofWord: type.name.lastName, as: subject).filter { isMeant($0.token) }
  }

  private func uses(ofWord word: String, as subject: String) throws -> [PossibleUse] {
    try reach.members(ofFilesWith: word).flatMap { place, _, declaration in
      declaration.tokens.nameUses.filter { $0.parts.contains(word) }.map { use in
        let token = use.token.dottedParts.first { $0.name == word } ?? use.token
        return PossibleUse(place: place, token: token, scope: declaration.tokens, subject: subject)
      }
    }
  }

  /// The switches that have no default, and that name a case of an enum.
  func ofSwitches(over cases: [String]) throws -> [PossibleUse] {
    guard let rarest = cases.max(by: { ($0.count, $0) < ($1.count, $1) }) else { return [] }
    return try reach.members(ofFilesWith: rarest).flatMap { place, _, declaration in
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
}
