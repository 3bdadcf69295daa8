import ExplorerCore
import ExplorerSyntax

/// Follows an expression, such as `Client.shared.decoder`, to the coder that it stands for.
struct CoderResolver {
  enum Coder {
    /// With the place of its `JSONDecoder()`.
    case plain(SourceLocation)
    case configured(FoundCoder)

    var found: FoundCoder? {
      if case .configured(let found) = self { found } else { nil }
    }

    fileprivate var reassignable: Coder {
      guard var found else { return self }
      found.isInVariable = true
      return .configured(found)
    }
  }

  /// One name may stand for another, and in a broken file for itself.
  private static let aliasLimit: Int = 4

  private let kind: CoderKind
  private let project: Project
  private let coders: [FoundCoder]
  private let index: MemberIndex

  init(of kind: CoderKind, in project: Project, among coders: [FoundCoder]) {
    (self.kind, self.project, self.coders) = (kind, project, coders)
    index = MemberIndex(of: kind, in: project, with: coders)
  }

  /// Whether the function that it is in makes a plain coder, and only runs that.
  func isFresh(_ code: Snippet, in file: SwiftFile) -> Bool {
    guard origin(of: code, in: file).isPlain(kind) else { return false }
    return file.declarations(around: code.start).last.map { isOnlyRun(with: code.text, in: $0.declaration.tokens) }
      != false
  }

  /// What a local variable is given, or else the code itself.
  func origin(of code: Snippet, in file: SwiftFile) -> Snippet {
    guard code.count == 1, let member = file.declarations(around: code.start).last?.declaration else { return code }
    return member.tokens.local(named: code.text, at: code.start)?.binding?.value ?? code
  }

  func coder(meantBy code: Snippet, in file: SwiftFile, of module: Module, depth: Int = 0) -> Coder? {
    guard !code.isChoice, let coder = onlyCoder(meantBy: code, in: file, of: module, depth: depth) else { return nil }
    return coder.found?.isOneOfSeveral == true ? nil : coder
  }

  private func onlyCoder(meantBy code: Snippet, in file: SwiftFile, of module: Module, depth: Int) -> Coder? {
    if code.isPlain(kind) { return .plain(file.location(of: code.start)) }
    if let call = code.call, case let own = CoderRecipe(calling: call.name, given: call.arguments).text,
      let filled = coders.filter({ !call.arguments.isEmpty && ".\($0.expression)".hasSuffix("." + own) }).only
    {
      return .configured(filled)
    }
    if code.start.text == kind.className, code.start.call?.arguments.isEmpty == true, code.isConstant {
      return .configured(
        FoundCoder(
          recipe: CoderRecipe(code.oneLine()), location: file.location(of: code.start), module: module, name: code.text,
          statements: [code])
      )
    }
    let names = code.outermostWords.filter { ![.selfValue, .selfType, .try].contains($0.keyword) }
    guard let name = names.last, depth < Self.aliasLimit else { return nil }
    if code.start == name, let member = file.declarations(around: name).last?.declaration {
      if let inline = inlineCoder(in: member, usedAt: name, of: file) {
        return coder(setUpAs: inline, in: member, usedAs: code, in: file, of: module, depth: depth)
      }
      if let local = member.tokens.local(named: name.text, at: name) {
        guard isOnlyRun(with: name.text, in: member.tokens), let binding = local.binding else { return nil }
        return binding.value.flatMap { coder(given: $0, to: binding, in: file, of: module, depth: depth) }
      }
      if member.parameters.contains(where: { $0.name == name.text }) { return nil }
    }
    guard let meanings = NameLookup(in: index, from: file)?.meanings(of: name) else {
      return nil
    }
    let meant = meanings.members.map { member in
      let isAtHand = names.count == 1 && member.place.file.name == file.name
      let first = coder(of: member, named: name.name, isAtHand: isAtHand, depth: depth)
      return member.mayBeReassigned(as: name.name) ? first?.reassignable : first
    }
    if !meanings.areGuessed, let only = meant.only { return only }
    // Only the compiler knows which of them it is, so they must all be the same.
    return Self.common(among: meant.map { $0?.found })
  }

  /// The one that a function has set up in a variable of this name by the time that it uses it.
  private func inlineCoder(in member: Declaration, usedAt name: Token, of file: SwiftFile) -> FoundCoder? {
    let local = member.tokens.local(named: name.text, at: name)
    // One of the same name may be made in a block that has ended.
    let isInScope = { (coder: FoundCoder) in
      coder.statements.allSatisfy {
        $0.declaredName != name.text || $0.assignment?.declarator == nil || local.map($0.contains) == true
      }
    }
    return coders.last {
      $0.location.file == file.name && $0.variable == name.text
        && (member.tokens.line...name.line).contains($0.location.line) && isInScope($0)
    }
  }

  /// An inline coder is not yet itself at a call that comes before the last of its set-up.
  private func coder(
    setUpAs inline: FoundCoder, in member: Declaration, usedAs code: Snippet, in file: SwiftFile, of module: Module,
    depth: Int
  ) -> Coder {
    let name = code.start.text
    let isSetUp = { (part: Snippet) in
      part.assignments.contains { $0.target.start.text == name && $0.target.count > 1 }
    }
    let later = member.tokens.after(code.end)
    guard isSetUp(later), !later.declares(name) else { return .configured(inline) }
    let made = isSetUp(member.tokens.upTo(code.start)) ? nil : member.tokens.local(named: name, at: code.start)
    return made?.binding?.value.flatMap { coder(meantBy: $0, in: file, of: module, depth: depth + 1) }
      ?? unfollowed(code, in: file, of: module)
  }

  /// One that is at hand is used by its own type, in the file that declares it. Only that file's set-ups count for it.
  private func coder(of member: MemberIndex.Member, named name: String, isAtHand: Bool, depth: Int) -> Coder? {
    guard InitialSetUp(of: member)?.mayBeSkipped != true else { return nil }
    let binding = member.declaration?.bindings.first { $0.name == name }
    if isAtHand, let own = member.coders.first(where: { $0.location.file == member.place.file.name }) {
      return Self.common(among: [own] + member.coders.filter { $0.identity == own.identity })
    }
    if !member.coders.isEmpty, !isAtHand || binding?.value == nil {
      return Self.common(among: member.coders)
    }
    guard let property = member.declaration, let binding, let home = try? member.place.file.parsed() else { return nil }
    let follow = { (value: Snippet, file: SwiftFile) in
      coder(given: value, to: binding, in: file, of: member.place.module, depth: depth)
    }
    // Whoever makes the type may give it another.
    let isReplaceable = member.owner != nil && property.keyword == .var && !property.isPrivate
    guard let value = binding.value else {
      guard !isReplaceable, !isSetUpElsewhere(name) else { return nil }
      let given = values(givenTo: name, of: member, in: home)
      let followed = given.map { follow($0.value, $0.function.file) }
      // An initializer that names it again may be configuring it.
      let isOnlyMade =
        property.keyword == .let && given.only?.function.declaration.tokens.tokens(named: name).count == 1
      return isOnlyMade ? followed[0] : Self.common(among: followed.map { $0?.found })
    }
    let keepsValue = isAtHand ? !(kind.isEncoder && isReplaceable) : property.keyword == .let && !isSetUpElsewhere(name)
    return keepsValue ? follow(value, home) : nil
  }

  /// Nil unless they are all known, and set up alike.
  private static func common(among coders: [FoundCoder?]) -> Coder? {
    guard var first = coders.uniqued(by: { $0?.identity }).only ?? nil else { return nil }
    first.hasTwins = coders.contains { $0?.hasTwins == true || $0?.location != first.location }
    first.isInVariable = coders.contains { $0?.isInVariable == true }
    return .configured(first)
  }

  /// In `let decoder: ResponseDecoder = .default` the name is a member of the variable's type.
  private func coder(
    given value: Snippet, to binding: Declaration.Binding, in file: SwiftFile, of module: Module, depth: Int
  ) -> Coder? {
    let isOfOtherType = binding.type.map { $0.element.name.lastName != kind.className } == true
    guard !isOfOtherType || value.withoutTry.start.text != "." else { return nil }
    return coder(meantBy: value, in: file, of: module, depth: depth + 1)
  }

  /// What a type's own functions assign to a property, as in `self.decoder = Self.makeDecoder()`.
  /// There are none if a memberwise initializer, or a tuple, may give it any.
  private func values(givenTo name: String, of member: MemberIndex.Member, in home: SwiftFile) -> [(
    value: Snippet, function: TypeParts.Function
  )] {
    let parts = TypeParts(around: member)
    guard parts?.hasImplicitInitializer != true || member.declaration?.isStatic == true else { return [] }
    let functions =
      parts?.functions ?? home.declarations.filter(\.isFunction).map { .init(declaration: $0, file: home) }
    guard !functions.flatMap({ $0.declaration.tokens.tokens(named: name) }).contains(where: \.isInAssignedTuple) else {
      return []
    }
    return functions.flatMap { function in
      function.declaration.tokens.assignments.filter { $0.variable == name }.map { ($0.value, function) }
    }
  }

  /// Whether some statement changes a property of a coder of this name, through its type or as a global.
  private func isSetUpElsewhere(_ name: String) -> Bool {
    project.ownModules.filter { $0.role != .test }.flatMap(\.files).filter { $0.mayContain(name + ".") }.contains {
      source in
      ((try? source.parsed().tokens.assignments) ?? []).contains { assignment in
        let words = assignment.target.words
        return words.dropLast().contains(name) && (words.count > 2 || source.summary.declares(name))
      }
    }
  }

  /// Stands for a coder whose set-up the source does not show.
  func unfollowed(_ code: Snippet, in file: SwiftFile, of module: Module) -> Coder {
    let name = code.oneLine().abridged(to: 40)
    let recipe = CoderRecipe(CoderRecipe.placeholder(for: name))
    return .configured(
      FoundCoder(recipe: recipe, location: file.location(of: code.start), module: module, name: name, shortName: name))
  }

  /// False if a variable is handed on, or has another method called, either of which may configure it.
  private func isOnlyRun(with name: String, in code: Snippet) -> Bool {
    code.valueUses(of: name).allSatisfy {
      if $0.namesLocal || $0.dottedName.dropFirst().first == kind.method { return true }
      guard let argument = $0.snippet.asArgument else { return false }
      return argument.label?.lowercased().hasSuffix(kind.noun) == true
        || DecodingCall.all(in: argument.call.tokens).map(\.decoder).contains($0.snippet)
    }
  }
}
