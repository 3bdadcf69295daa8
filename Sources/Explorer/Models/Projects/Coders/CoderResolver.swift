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
  }

  /// One name may stand for another, and in a broken file for itself.
  private static let aliasLimit: Int = 4

  let kind: CoderKind
  let project: Project
  let coders: [FoundCoder]
  let typesByLastName: [String: [Module.Item]]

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
    let names = code.outermostWords.filter { ![.selfValue, .selfType, .try].contains($0.keyword) }.map(\.text)
    guard let name = names.last, depth < Self.aliasLimit else { return nil }
    let follow = { (value: Snippet) in self.coder(meantBy: value, in: file, of: module, depth: depth + 1) }
    guard names.count == 1, let (owner, member) = file.declarations(around: code.start).last else {
      guard let (property, home, place) = self.property(named: names, from: module) else {
        return coder(named: names, from: module)
      }
      let isKnown = coders.contains { $0.location == home.location(of: property.keywordToken) }
      guard !isKnown else { return coder(named: names, from: module) }
      let value = property.keyword == .let && !isSetUpElsewhere(name) ? property.bindings.first?.value : nil
      return value.flatMap { coder(meantBy: $0, in: home, of: place, depth: depth + 1) }
    }
    let neighbours = coders.filter { $0.location.file == file.name }
    if code.start.text == name {
      let lines = member.tokens.line...code.line
      let local = member.tokens.local(named: name, at: code.start)
      // One of the same name may be made in a block that has ended.
      let isInScope = { (coder: FoundCoder) in
        coder.statements.allSatisfy {
          $0.declaredName != name || $0.assignment?.declarator == nil || local.map($0.contains) == true
        }
      }
      if let inline = neighbours.last(where: {
        $0.variable == name && lines.contains($0.location.line) && isInScope($0)
      }) {
        let isSetUp = { (part: Snippet) in
          part.assignments.contains { $0.target.start.text == name && $0.target.count > 1 }
        }
        let later = member.tokens.after(code.end)
        guard isSetUp(later), !later.declares(name) else { return .configured(inline) }
        // It is changed again after this call.
        let earlier = member.tokens.upTo(code.start)
        let made = local?.binding?.value
        return (isSetUp(earlier) ? nil : made.flatMap(follow)) ?? unfollowed(code, in: file, of: module)
      }
      if let local {
        return isOnlyRun(with: name, in: member.tokens) ? local.binding?.value.flatMap(follow) : nil
      }
      if member.parameters.contains(where: { $0.name == name }) { return nil }
    }
    let qualified = owner.map { "\($0).\(name)" } ?? name
    let namesakes = file.everyDeclaration.filter { $0.declaration.qualifiedName(in: $0.owner) == qualified }
    // A constrained extension may have its own, and only the compiler knows which a call gets.
    guard namesakes.count(where: \.declaration.isVariable) < 2 else { return nil }
    if let own = neighbours.first(where: { $0.name == qualified && !$0.isForOneCall }) { return .configured(own) }
    let property = namesakes.first
    guard let property, property.declaration.bindings.first?.value != nil else {
      let initialized = owner.flatMap { coder(keptIn: name, of: $0, from: module, depth: depth) }
      guard initialized == nil, property == nil else { return initialized }
      let named = coder(named: names, from: module)
      // `.api` takes its type from where it is used, and a bare name from the type that it is in.
      guard code.first(where: { $0.keyword != .try })?.text != ".", let owner,
        let home = named?.found?.name.enclosingName
      else { return named }
      return isVisible(memberOf: home, in: owner) ? named : nil
    }
    // Whoever makes the type may give it another.
    let isReplaceable = owner != nil && property.declaration.keyword == .var && !property.declaration.isPrivate
    return kind.isEncoder && isReplaceable ? nil : property.declaration.bindings.first?.value.flatMap(follow)
  }

  /// Whether code in one type can use a member of another by its bare name.
  private func isVisible(memberOf home: String, in owner: String) -> Bool {
    let scopes = Set(sequence(first: owner, next: \.enclosingName).map(\.lastName))
    let types = project.ownModules.flatMap { project.declarations(of: owner, in: $0) }
    return scopes.union(types.flatMap(project.ancestors(of:)).map(\.lastName)).contains(home.lastName)
  }

  /// The configured coder that all of a type's assignments give a property which has no initial value, as in
  /// `self.decoder = Self.makeDecoder()`.
  private func coder(keptIn name: String, of owner: String, from module: Module, depth: Int) -> Coder? {
    guard let (property, home, place) = self.property(named: [owner.lastName, name], from: module),
      property.keyword == .let || property.isPrivate, property.bindings.first?.value == nil, !isSetUpElsewhere(name),
      !coders.contains(where: { $0.name == "\(owner).\(name)" })
    else { return nil }
    let members = home.everyDeclaration.filter { $0.owner == owner }.map(\.declaration).filter(\.isFunction)
    let values = members.flatMap(\.tokens.assignments).filter { $0.variable == name }.map(\.value)
    let found = values.map { coder(meantBy: $0, in: home, of: place, depth: depth + 1)?.found }
    return (found.uniqued { $0?.identity }.only ?? nil).map(Coder.configured)
  }

  /// The declaration that `Client.encoder` means.
  private func property(named names: [String], from module: Module) -> (Declaration, SwiftFile, Module)? {
    guard names.count > 1, let item = typesByLastName[names[names.count - 2]]?.only, let file = try? item.file.parsed(),
      let member = file.everyDeclaration.first(where: {
        $0.owner == item.entry.name && $0.declaration.isVariable && $0.declaration.name == names.last
      })
    else { return nil }
    return (member.declaration, file, project.ownModules.first { $0.files.contains(item.file) } ?? module)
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
      if $0.dottedName.dropFirst().first == kind.method { return true }
      guard let argument = $0.snippet.asArgument else { return false }
      return argument.label?.lowercased().hasSuffix(kind.noun) == true
        || DecodingCall.all(in: argument.call.tokens).map(\.decoder).contains($0.snippet)
    }
  }

  /// `Client.shared.decoder` and `.api` do not spell out their type, so the last name will do if it is of one decoder.
  private func coder(named names: [String], from module: Module) -> Coder? {
    let alike = coders.filter { $0.name.lastName == names.last && !$0.isForOneCall }
    let spelled = alike.filter { ".\($0.name)".hasSuffix("." + names.suffix(2).joined(separator: ".")) }
    // An encoder is not found out by trying, so a name that another type has too says nothing.
    let owners = alike.compactMap(\.name.enclosingName)
    let isShared = {
      self.typesByLastName.values.joined().contains {
        $0.entry.fields.contains(names.last ?? "") && !owners.contains($0.entry.name)
      }
    }
    let matches = !spelled.isEmpty ? spelled : kind.isEncoder && isShared() ? [] : alike
    let local = matches.filter { $0.module === module }
    let meant = local.isEmpty ? matches : local
    return meant.map(\.identity).uniqued().count == 1 ? .configured(meant[0]) : nil
  }
}
