import ExplorerCore
import ExplorerSyntax

/// One way in which a project makes a configured decoder or encoder.
package struct FoundCoder {
  var recipe: CoderRecipe
  package let location: SourceLocation
  package let module: Module
  /// The qualified name by which other code gets it: that of its declaration, or of the property that it is kept in.
  let name: String
  /// The variable that it is set up in, if that is in the middle of other code.
  var variable: String?
  /// What `set decoder` takes for a copy of some statements: its name, if that means nothing else there.
  package var shortName: String?
  /// Nil if only running it would show.
  var effects: Set<DecoderEffect>?
  /// Whether it has the arguments of one call of a function, and so does not stand for every call.
  var isForOneCall: Bool = false
  /// Whether it sets up a parameter or an inherited property, whose set-up other code may have begun.
  var isPartial: Bool = false
  /// Whether its name may give another in its place, as with `given ?? { … }()`.
  var isOneOfSeveral: Bool = false
  /// Whether a call that is followed to it may get one that is set up elsewhere, as by another initializer.
  var hasTwins: Bool = false
  /// Whether a call that is followed to it gets it through a variable, which other code may give another.
  var isInVariable: Bool = false
  /// The code of its file that the recipe runs.
  var statements: [Snippet] = []
  /// Those of all the parameters of the function that gives it.
  var labels: [String?] = []

  package var expression: String { recipe.text }
  /// The shortest way to give it to `set decoder`.
  package var spelling: String { shortName ?? expression }
  package var isComplete: Bool { recipe.isComplete }
  var identity: String { "\(module.name) \(expression)" }

  /// Whether it is a member of a protocol's extension.
  var isOfProtocol: Bool { name.enclosingName.map(module.isProtocol) == true }

  func has(_ token: Token, in file: SwiftFile) -> Bool {
    file.name == location.file && statements.contains { $0.contains(token) }
  }

  /// The module is spelled out only where the expression would otherwise mean another's, or none.
  func qualified(in project: Project) -> FoundCoder {
    let meant = try? SwiftExpression(expression, in: project).home
    guard meant !== module, meant?.isLoose != true, !module.isLoose else { return self }
    var coder = self
    coder.recipe = recipe.qualified(by: module)
    return coder
  }
}

/// Finds the coders of one kind that a project's own code makes.
package struct CoderFinder {
  private let file: SwiftFile
  private let module: Module
  private let kind: CoderKind

  package static func coders(of kinds: [CoderKind], in project: Project) throws -> [FoundCoder] {
    let all = try kinds.flatMap { try everyMaking(of: $0, in: project) }
    // Two of the app's may be made alike, and each is known by its own name.
    let isDistinct = { (coder: FoundCoder) in coder.shortName != nil && coder.module.role != .test }
    let named = all.map { own in
      isDistinct(own) ? own : all.first { $0.identity == own.identity && $0.shortName != nil } ?? own
    }
    return named.uniqued { Pair($0.identity, $0.shortName) }.map { $0.qualified(in: project) }
  }

  /// One for each place, with expressions that are not yet qualified.
  static func everyMaking(of kind: CoderKind, in project: Project) throws -> [FoundCoder] {
    var found: [FoundCoder] = []
    var seen: Set<SourceFile> = []
    for module in project.ownModules.sorted(by: { ($0.role, $1.size) < ($1.role, $0.size) }) {
      for source in module.files where source.summary.namedCoders.contains(kind) && seen.insert(source).inserted {
        let finder = CoderFinder(file: try source.parsed(), module: module, kind: kind)
        found += finder.coders(among: finder.file.declarations, in: nil, owner: nil)
      }
    }
    let byName = Dictionary(grouping: found, by: \.name).mapValues { $0.map(\.identity).uniqued() }
    for index in found.indices where byName[found[index].name]?.count != 1 { found[index].shortName = nil }
    return try found.flatMap { try filledIn($0, in: project) }
  }

  /// A function that takes arguments gives one coder for each call that has some.
  private static func filledIn(_ coder: FoundCoder, in project: Project) throws -> [FoundCoder] {
    guard !coder.labels.isEmpty, let needed = coder.recipe.code.call else { return [coder] }
    let files = project.ownModules.filter { $0.role <= coder.module.role }.flatMap(\.files).uniqued()
    let calls = try files.filter { $0.mayContain(needed.name) }.flatMap { try $0.parsed().tokens.calls }.filter {
      $0.name == needed.name && needed.labels.allSatisfy($0.labels.contains)
        && $0.labels.allSatisfy(coder.labels.contains)
        && $0.tokens.declaration == nil
    }
    let filled = calls.filter { !$0.arguments.isEmpty }.compactMap { call -> FoundCoder? in
      var own = coder
      own.recipe = CoderRecipe(calling: needed.callee.text, given: call.arguments)
      own.effects = nil
      own.isForOneCall = true
      // Default arguments must not stand in for what only the running app has.
      return own.isComplete || coder.isComplete ? own : nil
    }
    return filled.uniqued(by: \.identity) + (filled.count == calls.count && !calls.isEmpty ? [] : [coder])
  }

  private func coders(among declarations: [Declaration], in ownerName: String?, owner: Declaration?) -> [FoundCoder] {
    var found = owner == nil ? inlineCoders(among: declarations.map(\.tokens), of: nil, in: nil) : []
    for declaration in declarations {
      let name = declaration.qualifiedName(in: ownerName)
      if let recipe = recipe(for: declaration, named: name, owner: owner),
        found.allSatisfy({ $0.location.line != declaration.line })
      {
        found.append(
          FoundCoder(
            recipe: recipe, location: file.location(of: declaration.keywordToken), module: module, name: name,
            effects: DecoderEffect.all(in: declaration.tokens), statements: [declaration.tokens],
            labels: declaration.parameters.map { $0.label == "_" ? nil : $0.label }))
      } else if declaration.members.isEmpty {
        for run in declaration.tokens.blocks.filter({ namesCoder($0.content) }).flatMap(\.runs) {
          found += inlineCoders(among: run, of: declaration, in: owner.map { ($0, ownerName ?? "") })
        }
      } else {
        found += coders(among: declaration.members, in: name, owner: declaration)
      }
    }
    return found
  }

  private func namesCoder(_ code: Snippet) -> Bool {
    code.contains { kind.isNamed(by: $0.text) }
  }

  /// The recipe for a declaration that can be used by its name alone.
  private func recipe(for declaration: Declaration, named name: String, owner: Declaration?) -> CoderRecipe? {
    if declaration.keyword == .class {
      return declaration.inherited.first?.name.lastName == kind.className ? CoderRecipe(calling: name, with: []) : nil
    }
    if declaration.keyword == .initializer, owner?.keyword == .extension, owner?.name == kind.className {
      return CoderRecipe(calling: kind.className, with: declaration.parameters)
    }
    guard owner.map({ declaration.isStatic && lendsName($0) }) != false, !hasPrivateTwin(declaration, in: owner) else {
      return nil
    }
    let own = owner?.name == kind.className ? [kind.className, "Self"] : [kind.className]
    if declaration.keyword == .func {
      let isCoder = own.contains(declaration.result?.text.lastName ?? "") && declaration.body != nil
      return isCoder ? CoderRecipe(calling: name, with: declaration.parameters) : nil
    }
    // A bare `JSONDecoder()` is the default, which needs no finding.
    guard declaration.isVariable, let binding = declaration.bindings.first,
      binding.value.map({ !$0.isPlain(kind) }) ?? !binding.isStored
    else { return nil }
    if let type = binding.type { return own.contains(type.text.lastName) ? CoderRecipe(name) : nil }
    guard let value = binding.value, makesCoder(value) else { return nil }
    let isReturned = value.start.block != nil && value.assignments.contains { $0.value.isPlain(kind) }
    return value.start.text == kind.className || isReturned ? CoderRecipe(name) : nil
  }

  /// Whether a type's static members can be used through its name. A protocol's cannot, nor can a generic type's unless
  /// a constraint says what its arguments are.
  private func lendsName(_ owner: Declaration) -> Bool {
    guard owner.keyword != .protocol, !module.isProtocol(owner.name) else { return false }
    let isOwnGeneric = module.types[owner.name]?.contains { !$0.entry.genericParameters.isEmpty } == true
    let isGeneric = isOwnGeneric || CoderUses.containers.contains(owner.name)
    return !isGeneric || owner.header.compactText.contains("==")
  }

  /// Files may each have a private one of the same name, which then says nothing outside them.
  private func hasPrivateTwin(_ declaration: Declaration, in owner: Declaration?) -> Bool {
    guard declaration.isPrivate || (owner?.keyword == .extension && owner?.isPrivate == true) else { return false }
    guard let owner else {
      return module.files.contains { $0.name != file.name && $0.summary.globals.contains(declaration.name) }
    }
    return module.extensions[owner.name.lastName, default: []].contains {
      $0.file.name != file.name && $0.entry.members.contains(declaration.name)
    }
  }

  /// A coder that is made and set up in the middle of other code, as a closure of just those statements.
  private func inlineCoders(
    among statements: [Snippet], of member: Declaration?, in owner: (declaration: Declaration, name: String)?
  )
    -> [FoundCoder]
  {
    let receivers = statements.compactMap(\.configuredName).uniqued()
    return receivers.compactMap { name in
      let setUp = statements.filter { $0.configuredName == name }
      // `self.decoder = decoder` keeps the one that is given, and makes none.
      let made = statements.first { $0.declaredName == name && $0.assignment?.value.dottedName != [name] }
      // One that is made outside these statements is found there, unless it is a property or a parameter.
      let isLocal = member?.tokens.declares(name) == true
      let isCoder = made.map(makesCoder) ?? (!isLocal && setUp.contains(where: setsStrategy))
      guard isCoder, let local = LocalSetUp(of: name, among: statements, in: member?.tokens) else { return nil }
      let spell = { (tokens: Snippet) in self.code(tokens, locals: local.declared, of: member, in: owner) }
      let isBound = !isLocal && member?.tokens.local(named: name, at: setUp[0].start) != nil
      let isGiven = isBound || member?.parameters.contains { $0.name == name } == true
      let initial = isGiven ? nil : initialValue(of: name, in: owner?.declaration)
      // In `let decoder = decoder ?? JSONDecoder()` the name still means what it did before.
      let spellStart = { (tokens: Snippet) in
        self.code(tokens, locals: local.declared.subtracting([name]), of: member, in: owner)
      }
      let start =
        made?.assignment.map { typed($0.value, spelledBy: spellStart) }
        ?? self.start(of: name, from: initial, spelledBy: spell)
      let isWhole = local.isWhole(with: made) && local.isOnlyResult
      let rest = isWhole ? [] : [CoderRecipe.placeholder(for: "the rest of its set-up")]
      let lines = ["let \(name) = \(start)"] + local.statements.map(spell) + rest
      let recipe = CoderRecipe(running: lines, returning: name)
      let isProperty = !isLocal && !isBound && (!isGiven || isKept(name, givenTo: member))
      let keeper = isProperty ? name : member?.name ?? name
      let qualified = owner.map { "\($0.name).\(keeper)" } ?? keeper
      // The name of a static or global variable is an expression already, for the decoder before it is set up.
      let isInstance = owner?.declaration.members.contains {
        $0.isVariable && !$0.isStatic && $0.names.contains(keeper)
      }
      let isFree = isInstance == true || (isLocal && member?.isVariable == false)
      return FoundCoder(
        recipe: recipe, location: file.location(of: (made ?? setUp[0]).start), module: module,
        name: qualified, variable: name,
        shortName: isFree && recipe.isComplete && qualified.rootName != kind.className ? qualified : nil,
        effects: DecoderEffect.all(in: recipe.code),
        isPartial: made == nil && initial == nil, isOneOfSeveral: local.isResultOfOneSide,
        statements: local.statements + (made.map { [$0] } ?? []))
    }
  }

  /// Whether a parameter is the property of the same name: it is assigned to that, or the function is called with that.
  private func isKept(_ name: String, givenTo function: Declaration?) -> Bool {
    guard let function else { return false }
    let arguments = file.tokens.tokens(named: function.name).compactMap(\.call).flatMap(\.arguments)
    return function.tokens.assignments.contains { $0.variable == name }
      || arguments.contains { $0.value.withoutSelf.dottedName == [name] }
  }

  /// The copy has no annotation for an `.init()` to take its type from.
  private func typed(_ value: Snippet, spelledBy spell: (Snippet) -> String) -> String {
    if value.compactText == ".init()" { return kind.plainExpression }
    return (value.start.text == "." ? kind.className : "") + spell(value)
  }

  private func initialValue(of property: String, in owner: Declaration?) -> Snippet? {
    owner?.members.filter(\.isVariable).flatMap(\.bindings).first { $0.name == property }?.value
  }

  /// What a coder is before it is set up. A value such as `makeDecoder()` may have strategies already.
  private func start(of name: String, from initial: Snippet?, spelledBy spell: (Snippet) -> String) -> String {
    guard let initial, initial.compactText != ".init()" else { return kind.plainExpression }
    return makesCoder(initial) ? spell(initial) : CoderRecipe.placeholder(for: name)
  }

  /// `client.decoder.dateDecodingStrategy = …` does not make `client` a coder.
  private func setsStrategy(_ statement: Snippet) -> Bool {
    statement.assignments.contains { assignment in
      assignment.target.withoutSelf.start.dottedName.dropFirst().first.map(kind.isNamed) == true
    }
  }

  /// `try JSONDecoder().decode(…)` and `JSONDecoder.DateDecodingStrategy.iso8601` name one, and give something else.
  private func makesCoder(_ code: Snippet) -> Bool {
    let isOfStrategy = { (name: Token) in
      name.dottedParts.dropFirst().first.map { $0.isCapitalized && $0.text.hasSuffix("Strategy") } == true
    }
    return !code.tokens(named: kind.className).allSatisfy(isOfStrategy) && !code.mentions(kind.method)
  }

  /// Some code on one line, as it must be spelled outside the function that it is in.
  private func code(
    _ tokens: Snippet, locals: Set<String>, of member: Declaration?,
    in owner: (declaration: Declaration, name: String)?
  )
    -> String
  {
    let extensions = file.declarations.filter { $0.keyword == .extension && $0.name == owner?.name }
    let members = (owner?.declaration.members ?? []) + extensions.flatMap(\.members)
    let statics = Set(members.filter { $0.isStatic || $0.namesType }.flatMap(\.names))
    let ownNames = tokens.filter { $0.isWord && $0.namesLocal }.map(\.text)
    let unknown = Set(members.flatMap(\.names) + (member?.parameters.map(\.name) ?? [])).subtracting(statics)
    let uses = Set(tokens.nameUses.filter { !$0.followsDot }.map(\.token))
    return tokens.inlined { token in
      let word = token.text
      if token.keyword == .selfType, let owner { return owner.name }
      guard uses.contains(token) || token.isOwnMember, !locals.contains(word), !ownNames.contains(word) else {
        return word
      }
      // A local that has not been copied, as that of a `guard let`, hides any other meaning of its name.
      if !token.isOwnMember, member?.tokens.local(named: word, at: token) != nil {
        return CoderRecipe.placeholder(for: word)
      }
      if statics.contains(word), let owner { return "\(owner.name).\(word)" }
      return unknown.contains(word) || token.isOwnMember ? CoderRecipe.placeholder(for: word) : word
    }
  }
}

extension Module {
  /// Whether a name is that of one of its protocols, or of a standard one that models have.
  fileprivate func isProtocol(_ name: String) -> Bool {
    types[name]?.contains { $0.entry.keyword == .protocol } ?? ["Decodable", "Encodable", "Codable"].contains(name)
  }
}
