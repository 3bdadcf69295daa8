/// Leaves out what the compiler rejects, members before whole types.
///
/// Whatever changes how a type decodes is never left out alone: the type goes with it, and is recorded as unavailable.
/// It is replaced by an unavailable stub, so that its users fail in the next round instead of binding to another
/// type of the same name.
struct Pruner {
  var copies: [WorkingCopy]
  var omissions: [Omission]
  private(set) var unavailable: [String: String] = [:]
  private(set) var unencodable: [String] = []
  private var outline: SourceOutline

  init(_ preparation: Preparation) {
    copies = preparation.copies
    omissions = preparation.omissions
    outline = SourceOutline(preparation.copies.map(\.file))
  }

  /// Returns false if nothing could be left out for these errors.
  mutating func prune(_ errors: [CompilerMessage]) -> Bool {
    let placed = errors.compactMap {
      error -> (error: CompilerMessage, copy: Int, offset: Int, chain: [(owner: String?, declaration: Declaration)])? in
      guard let copy = error.copy, error.line <= copies[copy].lineCount else { return nil }
      let offset = copies[copy].offset(line: error.line, column: error.column)
      return (error, copy, offset, copies[copy].declarations(around: offset))
    }
    // "Does not conform" often only follows from an error elsewhere in the type, so it waits a round.
    let isConsequence = { (error: CompilerMessage) in
      error.text.contains("does not conform to protocol") || error.text.contains("has no initializers")
    }
    let troubled = Set(
      placed.filter { !isConsequence($0.error) }.flatMap(\.chain).map { $0.declaration.qualifiedName(in: $0.owner) })
    var handled: Set<[Int]> = []
    for (error, copy, offset, chain) in placed {
      guard let (owner, declaration) = chain.last else { continue }
      let isHeader = declaration.isType || declaration.keyword == "extension" || declaration.keyword == "protocol"
      if isHeader, isConsequence(error), troubled.contains(declaration.qualifiedName(in: owner)) { continue }
      guard handled.insert([copy, declaration.range.lowerBound]).inserted else { continue }
      let cause = Cause(copy: copy, offset: offset, message: error.text, reason: error.description(in: copies))
      if isHeader { pruneHeader(declaration, in: owner, cause) } else { pruneMember(declaration, of: owner, cause) }
    }
    let changed = copies.indices.map { copies[$0].commit() }.contains(true)
    outline = SourceOutline(copies.map(\.file))
    return changed
  }

  private struct Cause {
    let copy: Int
    let offset: Int
    let message: String
    let reason: String
  }

  private mutating func pruneHeader(_ declaration: Declaration, in owner: String?, _ cause: Cause) {
    let name = declaration.qualifiedName(in: owner)
    let quoted = cause.message.split(separator: "'").map(String.init)
    let failing =
      declaration.inherited.first { $0.range.contains(cause.offset) }
      ?? (cause.message.contains("conform")
        ? declaration.inherited.first { quoted.dropFirst(2).contains($0.text) } : nil)
    if quoted.last == "Encodable", let codable = declaration.inherited.first(where: { $0.text == "Codable" }) {
      copies[cause.copy].replace(codable.range, with: "Decodable")
      return note(.conformance, "\(name): Encodable", declaration, cause)
    }
    if let failing, let clause = declaration.inheritanceClause,
      outline.canDrop(failing.text, from: declaration, named: name)
    {
      let rest = declaration.inherited.filter { $0.range != failing.range }.map(\.text)
      copies[cause.copy].replace(clause, with: rest.isEmpty ? "" : ": " + rest.joined(separator: ", "))
      return note(.conformance, "\(name): \(failing.text)", declaration, cause)
    }
    guard declaration.keyword == "extension" else { return withdraw(name, cause) }
    if failing != nil || declaration.inherited.contains(where: { outline.isDecodingRelated($0.text) }),
      outline.isDecodingRelated(name)
    {
      withdraw(name, cause)
    }
    for member in declaration.members { withdrawTypes(relyingOn: member, of: name, cause) }
    copies[cause.copy].remove(declaration)
    note(.declaration, "extension \(name)", declaration, cause)
  }

  private mutating func pruneMember(_ member: Declaration, of owner: String?, _ cause: Cause) {
    // Observers do not run while an initializer sets the property.
    if let observers = member.bindings.compactMap(\.observers).first(where: { $0.contains(cause.offset) }) {
      copies[cause.copy].replace(observers)
      return note(.member, "the observers of \(member.qualifiedName(in: owner))", member, cause)
    }
    if member.keyword == "typealias" { withdraw(member.qualifiedName(in: owner), cause) }
    withdrawTypes(relyingOn: member, of: owner, cause)
    guard member.keyword != "typealias", owner.map({ unavailable[$0] == nil }) ?? true else { return }
    if let owner, member.signature.hasPrefix("encode(to") { unencodable.append(owner) }
    copies[cause.copy].remove(member)
    note(owner == nil ? .declaration : .member, member.qualifiedName(in: owner), member, cause)
  }

  private mutating func withdrawTypes(relyingOn member: Declaration, of owner: String?, _ cause: Cause) {
    for name in outline.typesDecodingDifferently(without: member, of: owner) { withdraw(name, cause) }
  }

  /// Takes a type out, with its extensions.
  private mutating func withdraw(_ name: String, _ cause: Cause) {
    guard unavailable[name] == nil else { return }
    let missing = cause.message.hasSuffix("is unavailable") ? cause.message.split(separator: "'").first : nil
    let earlier = missing.flatMap { missing in
      unavailable.first { $0.key == missing || $0.key.hasSuffix(".\(missing)") }?.value
    }
    let reason = earlier.map { "it uses \(missing ?? ""): \($0)" } ?? cause.reason
    unavailable[name] = reason
    for index in copies.indices {
      for (owner, declaration) in copies[index].file.everyDeclaration {
        let qualified = declaration.qualifiedName(in: owner)
        if declaration.keyword == "extension", qualified == name || qualified.hasPrefix(name + ".") {
          copies[index].remove(declaration)
        }
        guard declaration.namesType, qualified == name else { continue }
        copies[index].replace(declaration.range, with: "@available(*, unavailable) enum `\(declaration.name)` {}")
        let location = SourceLocation(file: copies[index].file.name, line: declaration.line)
        omissions.append(
          Omission(
            kind: outline.isDecodable(name) ? .model : .declaration, name: name, location: location, reason: reason))
      }
    }
    let parts = name.split(separator: ".")
    if parts.count > 1, parts.last?.hasSuffix("CodingKeys") == true {
      withdraw(parts.dropLast().joined(separator: "."), cause)
    }
  }

  /// Takes out a stub that the compiler rejects too, as it does a second declaration of one name.
  mutating func removeStubs(rejectedIn errors: [CompilerMessage]) -> Bool {
    for error in errors {
      guard let copy = error.copy, error.line <= copies[copy].lineCount,
        let declaration = copies[copy].declarations(around: copies[copy].offset(line: error.line, column: error.column))
          .last?.declaration
      else { continue }
      copies[copy].remove(declaration)
    }
    return copies.indices.map { copies[$0].commit() }.contains(true)
  }

  private mutating func note(_ kind: Omission.Kind, _ name: String, _ declaration: Declaration, _ cause: Cause) {
    let location = SourceLocation(file: copies[cause.copy].file.name, line: declaration.line)
    omissions.append(Omission(kind: kind, name: name, location: location, reason: cause.message))
  }
}
