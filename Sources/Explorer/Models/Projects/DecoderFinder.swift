import ExplorerCore

/// One way in which a project makes a configured `JSONDecoder`.
package struct FoundDecoder {
  /// What `set decoder` takes. A value that only the running app has is left as an editor placeholder.
  package var expression: String
  package let location: SourceLocation
  package let module: Module
  /// The qualified name by which other code gets it: that of its declaration, or of the property that it is kept in.
  let name: String
  /// The variable that it is set up in, if that is in the middle of other code.
  var variable: String?
  /// Nil if only running it would show.
  var effects: Set<DecoderEffect>?

  package var isComplete: Bool { !expression.contains("<#") }
  var identity: String { "\(module.name) \(expression)" }

  /// The module is spelled out only where the expression would otherwise mean another's, or none.
  func qualified(in project: Project) -> FoundDecoder {
    let meant = try? DecoderExpression(expression, in: project).home
    guard meant !== module, meant?.isLoose != true, !module.isLoose else { return self }
    var decoder = self
    decoder.expression = "\(module.name).\(expression)"
    return decoder
  }
}

/// Finds the decoders that a project's own code makes.
package struct DecoderFinder {
  private let file: SwiftFile
  private let module: Module
  private var tokens: TokenList { file.tokens }

  package static func decoders(in project: Project) throws -> [FoundDecoder] {
    try everyMaking(in: project).uniqued(by: \.identity).map { $0.qualified(in: project) }
  }

  /// One for each place, with expressions that are not yet qualified.
  static func everyMaking(in project: Project) throws -> [FoundDecoder] {
    var found: [FoundDecoder] = []
    var seen: Set<SourceFile> = []
    for module in project.ownModules.sorted(by: { ($0.role, $1.size) < ($1.role, $0.size) }) {
      for source in module.files where source.summary.namesJSONDecoder && seen.insert(source).inserted {
        let finder = DecoderFinder(file: try source.parsed(), module: module)
        found += finder.decoders(among: finder.file.declarations, in: nil, owner: nil)
      }
    }
    return found
  }

  private func decoders(among declarations: [Declaration], in ownerName: String?, owner: Declaration?) -> [FoundDecoder]
  {
    var found = owner == nil ? inlineDecoders(among: declarations.map(\.tokens), of: nil, in: nil) : []
    for declaration in declarations {
      let name = declaration.qualifiedName(in: ownerName)
      if let expression = expression(for: declaration, named: name, owner: owner),
        found.allSatisfy({ $0.location.line != declaration.line })
      {
        found.append(
          FoundDecoder(
            expression: expression, location: file.location(of: declaration.keywordToken), module: module, name: name,
            effects: DecoderEffect.all(in: declaration.tokens, of: tokens)))
      } else if declaration.members.isEmpty {
        for block in declaration.tokens where tokens.text(block) == "{" && namesDecoder(tokens.inside(block)) {
          let isClosure = !tokens.codeBlocks(of: declaration).contains(block)
          for run in tokens.statements(in: block, isClosure: isClosure) {
            found += inlineDecoders(among: run, of: declaration, in: owner.map { ($0, ownerName ?? "") })
          }
        }
      } else {
        found += decoders(among: declaration.members, in: name, owner: declaration)
      }
    }
    return found
  }

  private func namesDecoder(_ range: Range<Int>) -> Bool {
    range.contains { tokens.text($0) == "JSONDecoder" || tokens.text($0).hasSuffix("DecodingStrategy") }
  }

  /// The expression for a declaration that can be used by its name alone.
  private func expression(for declaration: Declaration, named name: String, owner: Declaration?) -> String? {
    if declaration.keyword == "class" {
      return declaration.inherited.first?.typeName.lastName == "JSONDecoder" ? name + "()" : nil
    }
    if declaration.keyword == "init", owner?.keyword == "extension", owner?.name == "JSONDecoder" {
      return "JSONDecoder" + arguments(of: declaration)
    }
    guard owner == nil || declaration.isStatic, owner?.keyword != "protocol" else { return nil }
    let own = owner?.name == "JSONDecoder" ? ["JSONDecoder", "Self"] : ["JSONDecoder"]
    if declaration.keyword == "func" {
      let result = tokens.first(of: "->", in: declaration.header)
      let isDecoder = own.contains(
        tokens.source(min(result + 1, declaration.header.upperBound)..<declaration.header.upperBound).lastName)
      return isDecoder && declaration.body != nil ? name + arguments(of: declaration) : nil
    }
    guard declaration.isVariable, let binding = declaration.bindings.first else { return nil }
    // A bare `JSONDecoder()` is the default, which needs no finding.
    if binding.value.map(tokens.source) == "JSONDecoder()" || (binding.isStored && binding.value == nil) { return nil }
    if let type = binding.type { return own.contains(tokens.source(type).lastName) ? name : nil }
    guard let value = binding.value else { return nil }
    let isMade = tokens.text(value.lowerBound) == "JSONDecoder" && !tokens.words(in: value).contains("decode")
    let isReturned =
      tokens.text(value.lowerBound) == "{" && tokens.source(value).contains("= JSONDecoder()")
      && !tokens.words(in: value).contains("decode")
    return isMade || isReturned ? name : nil
  }

  private func arguments(of function: Declaration) -> String {
    let required = function.parameters.filter { $0.defaultValue == nil }
    return "(" + required.map { ($0.label == "_" ? "" : $0.label + ": ") + "<#\($0.name)#>" }.joined(separator: ", ")
      + ")"
  }

  /// A decoder that is made and set up in the middle of other code, as a closure of just those statements.
  private func inlineDecoders(
    among statements: [Range<Int>], of member: Declaration?, in owner: (declaration: Declaration, name: String)?
  )
    -> [FoundDecoder]
  {
    let receivers = statements.compactMap(configuredName).uniqued()
    return receivers.compactMap { name in
      let setUp = statements.filter { configuredName($0) == name }
      let made = statements.first { declaredName($0) == name }
      // One that is made outside these statements is found there, unless it is a property or a parameter.
      let isLocal =
        member?.tokens.contains { ["let", "var"].contains(tokens.text($0)) && tokens.text($0 + 1) == name } == true
      let isDecoder =
        made.map(makesDecoder) ?? (!isLocal && setUp.contains(where: namesDecoder))
      guard isDecoder, let last = setUp.last else { return nil }
      var kept = setUp
      var needed = Set(setUp.flatMap(bareNames)).subtracting([name])
      var declared: Set<String> = [name]
      // The locals that those statements use, such as a formatter, come too.
      for statement in statements.reversed() where statement.lowerBound < last.lowerBound {
        guard let local = declaredName(statement) ?? configuredName(statement), needed.contains(local) else { continue }
        if declaredName(statement) == nil, !statements.contains(where: { declaredName($0) == local }) { continue }
        kept.append(statement)
        declared.insert(local)
        needed.formUnion(bareNames(in: statement).filter { $0 != name })
      }
      let spell = { (range: Range<Int>) in self.code(range, locals: declared, of: member, in: owner) }
      let start = made.flatMap { assignedValue(in: $0) }.map(spell) ?? "JSONDecoder()"
      let lines =
        ["let \(name) = \(start)"] + kept.sorted { $0.lowerBound < $1.lowerBound }.map(spell) + ["return \(name)"]
      let expression = "{ \(lines.joined(separator: "; ")) }()"
      let closure = TokenList(expression)
      let keeper = isLocal ? member?.name ?? name : name
      return FoundDecoder(
        expression: expression, location: file.location(of: (made ?? setUp[0]).lowerBound), module: module,
        name: owner.map { "\($0.name).\(keeper)" } ?? keeper, variable: name,
        effects: DecoderEffect.all(in: closure.indices, of: closure))
    }
  }

  /// `let order = try JSONDecoder().decode(…)` names one, and gives something else.
  private func makesDecoder(_ statement: Range<Int>) -> Bool {
    let words = tokens.words(in: statement)
    return words.contains("JSONDecoder") && !words.contains("decode")
  }

  private func withoutSelf(_ statement: Range<Int>) -> Range<Int> {
    tokens.text(statement.lowerBound) == "self" ? statement.dropFirst(2) : statement
  }

  /// The variable that `name.property = …` or `name.property[…] = …` sets up.
  private func configuredName(_ statement: Range<Int>) -> String? {
    if tokens.text(statement.lowerBound) == "if" {
      let block = tokens.first(of: "{", in: statement)
      let inner = block < statement.upperBound ? tokens.statements(in: block).joined().map(configuredName) : []
      return Set(inner).count == 1 ? inner[0] : nil
    }
    let start = withoutSelf(statement).lowerBound
    // `JSONDecoder.api.dateDecodingStrategy = …` changes a decoder that is made elsewhere.
    guard tokens.isWord(start), tokens.text(start).first?.isUppercase == false, tokens.text(start + 1) == ".",
      tokens.first(of: "=", in: statement) < statement.upperBound
    else { return nil }
    return tokens.text(start)
  }

  /// The variable that a statement declares or assigns.
  private func declaredName(_ statement: Range<Int>) -> String? {
    let start = withoutSelf(statement).lowerBound
    if ["let", "var"].contains(tokens.text(start)) { return tokens.text(start + 1) }
    return tokens.text(start + 1) == "=" ? tokens.text(start) : nil
  }

  private func assignedValue(in statement: Range<Int>) -> Range<Int>? {
    let equals = tokens.first(of: "=", in: statement)
    return equals + 1 < statement.upperBound ? equals + 1..<statement.upperBound : nil
  }

  private func bareNames(in range: Range<Int>) -> [String] {
    tokens.nameUses(in: range).filter { !$0.followsDot }.map {
      $0.parts[$0.parts[0] == "self" && $0.parts.count > 1 ? 1 : 0]
    }
  }

  /// Some code on one line, as it must be spelled outside the function that it is in.
  private func code(
    _ range: Range<Int>, locals: Set<String>, of member: Declaration?,
    in owner: (declaration: Declaration, name: String)?
  )
    -> String
  {
    let extensions = file.declarations.filter { $0.keyword == "extension" && $0.name == owner?.name }
    let members = (owner?.declaration.members ?? []) + extensions.flatMap(\.members)
    let statics = Set(members.filter { $0.isStatic || $0.namesType }.flatMap(\.names))
    let ownNames = range.filter { ["let", "var"].contains(tokens.text($0 - 1)) || tokens.text($0 + 1) == "in" }.map(
      tokens.text)
    let unknown = Set(members.flatMap(\.names) + (member?.parameters.map(\.name) ?? [])).subtracting(statics)
    let uses = Set(tokens.nameUses(in: range).filter { !$0.followsDot }.map(\.token))
    var text = ""
    for index in range where tokens.text(index) != "self" || tokens.text(index - 1) == "." {
      let word = tokens.text(index)
      let followsSelf =
        tokens.text(index - 2) == "self" && tokens.text(index - 3) != "." && tokens.text(index - 1) == "."
      if word == ".", tokens.text(index - 1) == "self", tokens.text(index - 2) != "." { continue }
      if index > range.lowerBound { text += separator(before: followsSelf ? index - 2 : index, from: range.lowerBound) }
      let isFree = (uses.contains(index) || followsSelf) && !locals.contains(word) && !ownNames.contains(word)
      if word == "Self", let owner {
        text += owner.name
      } else if isFree, statics.contains(word), let owner {
        text += "\(owner.name).\(word)"
      } else {
        text += isFree && (unknown.contains(word) || followsSelf) ? "<#\(word)#>" : word
      }
    }
    return text
  }

  /// A line break that ends a statement becomes a semicolon.
  private func separator(before index: Int, from start: Int) -> String {
    guard index > start, !tokens.touchesPrevious(index), !["[", "("].contains(tokens.text(index - 1)),
      !["]", ")"].contains(tokens.text(index))
    else { return "" }
    guard tokens[index].startsLine, !["{", "in"].contains(tokens.text(index - 1)), tokens.text(index) != "}" else {
      return " "
    }
    return tokens.endsStatement(before: index) ? "; " : " "
  }
}
