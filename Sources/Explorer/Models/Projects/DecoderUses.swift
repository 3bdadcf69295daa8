import ExplorerCore

/// Which of a project's decoders its own code uses for which types, as far as the source shows.
final class DecoderUses {
  enum Decoder {
    case plain
    case configured(FoundDecoder)
  }

  struct Use {
    let typeNames: [String]
    let decoder: Decoder
  }

  /// One name may stand for another, and in a broken file for itself.
  private static let aliasLimit: Int = 4

  /// One for each place that makes a decoder, so an expression may be here twice.
  let decoders: [FoundDecoder]
  private let project: Project
  private var known: [SourceFile: [Use]] = [:]
  private var knownHolders: [String: [String]]?
  private lazy var typesByLastName: [String: [Module.Item]] = Dictionary(
    grouping: project.ownModules.flatMap { $0.types.values.joined() }, by: \.entry.name.lastName)

  init(in project: Project) throws {
    self.project = project
    decoders = try DecoderFinder.everyMaking(in: project).filter { !SourceID(name: $0.location.file).isInferred }
  }

  /// The calls that name one of some types, and whose decoder is known.
  func uses(naming names: Set<String>, in modules: [Module]) throws -> [Use] {
    try modules.flatMap { module in
      try module.files.filter { !names.isDisjoint(with: $0.summary.decodedNames) }
        .flatMap { try uses(in: $0, of: module) }
        .filter { !names.isDisjoint(with: $0.typeNames) }
    }
  }

  /// Whether a name is that of one type of the project's. A typealias in a type may stand for an associated type.
  func isType(_ name: String) -> Bool { typesByLastName[name]?.contains { $0.entry.keyword == "typealias" } == false }

  /// The names of the types that have one of some types inside them, at any depth.
  func holders(of names: Set<String>) throws -> Set<String> {
    let direct = try knownHolders ?? directHolders()
    knownHolders = direct
    var found: Set<String> = []
    var unread = Array(names)
    while let name = unread.popLast() { unread += (direct[name] ?? []).filter { found.insert($0).inserted } }
    return found
  }

  /// For each name, the types with a property or a case of it, among those that some call leads to.
  private func directHolders() throws -> [String: [String]] {
    var holders: [String: [String]] = [:]
    var seen = Set(project.ownModules.flatMap(\.files).flatMap(\.summary.decodedNames))
    var unread = Array(seen)
    while let name = unread.popLast() {
      // A name that several types have, such as `Response`, would join types that have nothing to do with each other.
      guard let items = typesByLastName[name], Set(items.map(\.entry.name)).count == 1 else { continue }
      for held in try items[0].file.parsed().names(heldBy: items[0].entry.name) {
        holders[held, default: []].append(name)
        if seen.insert(held).inserted { unread.append(held) }
      }
    }
    return holders
  }

  private func uses(in source: SourceFile, of module: Module) throws -> [Use] {
    if let uses = known[source] { return uses }
    let file = try source.parsed()
    let uses = file.tokens.decodingCalls.compactMap { call -> Use? in
      guard let decoder = decoder(meantBy: call.decoder, in: file, of: module) else { return nil }
      // One that only a running test can make would stand in the way of the app's, which can be tried.
      if case .configured(let found) = decoder, found.module.role == .test, !found.isComplete { return nil }
      return Use(typeNames: call.typeNames, decoder: decoder)
    }
    known[source] = uses
    return uses
  }

  private func decoder(meantBy code: Range<Int>, in file: SwiftFile, of module: Module, depth: Int = 0) -> Decoder? {
    let tokens = file.tokens
    if ["JSONDecoder()", "Foundation.JSONDecoder()"].contains(tokens.source(code)) { return .plain }
    let outer = sequence(first: code.lowerBound, next: tokens.after).prefix { $0 < code.upperBound }
    let names = outer.filter(tokens.isWord).map(tokens.text).filter { !["self", "Self", "try"].contains($0) }
    guard let name = names.last, depth < Self.aliasLimit else { return nil }
    let follow = { (value: Range<Int>) in self.decoder(meantBy: value, in: file, of: module, depth: depth + 1) }
    guard names.count == 1, let (owner, member) = file.member(around: code.lowerBound) else {
      return decoder(named: names, from: module)
    }
    let neighbours = decoders.filter { $0.location.file == file.name }
    if tokens.text(code.lowerBound) == name {
      let lines = tokens[member.tokens.lowerBound].line...tokens[code.lowerBound].line
      if let inline = neighbours.last(where: { $0.variable == name && lines.contains($0.location.line) }) {
        return .configured(inline)
      }
      if let local = tokens.local(named: name, before: code.lowerBound, in: member.tokens) {
        return tokens.onlyDecodes(with: name, in: member.tokens) ? local.value.flatMap(follow) : nil
      }
      if member.parameters.contains(where: { $0.name == name }) { return nil }
    }
    let qualified = owner.map { "\($0).\(name)" } ?? name
    if let own = neighbours.first(where: { $0.name == qualified }) { return .configured(own) }
    let property = file.everyDeclaration.first { $0.declaration.qualifiedName(in: $0.owner) == qualified }
    guard let property else { return decoder(named: names, from: module) }
    return property.declaration.bindings.first?.value.flatMap(follow)
  }

  /// `Client.shared.decoder` and `.api` do not spell out their type, so the last name will do if it is of one decoder.
  private func decoder(named names: [String], from module: Module) -> Decoder? {
    let alike = decoders.filter { $0.name.lastName == names.last }
    let spelled = alike.filter { ".\($0.name)".hasSuffix("." + names.suffix(2).joined(separator: ".")) }
    let matches = spelled.isEmpty ? alike : spelled
    let local = matches.filter { $0.module === module }
    let meant = local.isEmpty ? matches : local
    return meant.count == 1 ? .configured(meant[0]) : nil
  }
}

extension SwiftFile {
  fileprivate func names(heldBy type: String) -> [String] {
    let members = everyDeclaration.filter { $0.owner == type }.map(\.declaration)
    let holding = members.filter { $0.keyword == "case" || !$0.storedProperties.isEmpty }
    return holding.flatMap { tokens.words(in: $0.tokens) }.uniqued()
  }

  /// The function, property or top-level statement that has a token.
  fileprivate func member(around token: Int) -> (owner: String?, declaration: Declaration)? {
    everyDeclaration.last { $0.declaration.tokens.contains(token) }
  }
}

extension TokenList {
  /// The last `let` or `var` of a name before a token.
  fileprivate func local(named name: String, before token: Int, in code: Range<Int>) -> Declaration.Binding? {
    let start = (code.lowerBound..<token).last { ["let", "var"].contains(text($0)) && text($0 + 1) == name }
    return start.flatMap { start in
      let statement = start..<endOfItem(from: start, limit: code.upperBound)
      return DeclarationParser(tokens: self).block(statement, depth: 0).first?.bindings.first
    }
  }

  /// False if a variable is handed on, or has another method called, either of which may configure it.
  fileprivate func onlyDecodes(with name: String, in code: Range<Int>) -> Bool {
    valueUses(of: name, in: code).allSatisfy { text($0 + 2) == "decode" || text($0 - 2).isLabelOfDecoder }
  }
}
