import ExplorerCore
import ExplorerSyntax

/// A line that a patch leaves as it is, and that may no longer compile.
package struct AffectedUse {
  package let location: SourceLocation
  /// What has changed.
  package let cause: String
  package let code: String
}

/// Finds such lines by their words, since the rest of an app cannot be compiled here.
struct UseFinder {
  private let directory: ModelDirectory
  private let patched: [String: String]
  private var sources: [SourceFile] { directory.project.ownModules.flatMap(\.files).uniqued() }

  init(in directory: ModelDirectory, patched: [String: String]) {
    self.directory = directory
    self.patched = patched
  }

  /// `holders` are the names of the properties whose type is the target's.
  func uses(of target: ReadTarget, nowOfType newType: SwiftType, heldIn holders: [String]) throws -> [AffectedUse] {
    let name = target.name
    let owner = target.type.lastName
    let files = try sources.filter { $0.mayContain(name) }.map { try $0.parsed() }
    let declarations = files.flatMap(\.everyDeclaration).filter {
      $0 != nil && $1.isVariable && $1.names.contains(name)
    }
    let inherited = directory.type(withIdentifier: target.identifier).map(directory.project.ancestors(of:)) ?? []
    let receivers = Set(holders + [owner]).map { $0.lowercased() }
    return files.flatMap { file in
      // Where other types have a property of this name, something else must point to this one.
      let isLikely = declarations.count == 1 || file.tokens.mentions(owner)
      let mentions = mentions(of: target, in: file, isOnlyOptional: newType.unwrapped == target.writtenType?.unwrapped)
      let protocols = file.declarations.filter { $0.keyword == .protocol && inherited.contains($0.name) }
      let requirements = protocols.flatMap { $0.tokens.tokens(named: name) }.filter(\.isDeclared)
      let tokens =
        mentions.filter { isLikely || receivers.contains($0.qualifier?.text.lowercased() ?? "") } + requirements
      return uses(at: tokens, in: file, cause: "\(target.type).\(name) is now \(newType)")
    }
  }

  private func mentions(of target: ReadTarget, in file: SwiftFile, isOnlyOptional: Bool) -> [Token] {
    let name = target.name
    let own = file.everyDeclaration.filter { $0.owner == target.type && !$0.declaration.namesType }.map(\.declaration)
    return file.tokens.filter { token in
      let interpolated = token.literal?.interpolations.flatMap { $0.tokens(named: name) } ?? []
      guard token.name == name || !interpolated.isEmpty else { return false }
      let member = own.first { $0.tokens.contains(token) }
      guard interpolated.isEmpty else { return member != nil || interpolated.contains(where: \.isMember) }
      // The proof has compiled these.
      if let member, member.keyword == .initializer || member.isEncodingFunction || member.names.contains(name) {
        return false
      }
      if token.precedesColon { return !isOnlyOptional && token.enclosingCall?.name == target.type.lastName }
      guard token.isMember, !token.isOwnMember else { return member != nil }
      return isPropertyAccess(token) && !(isOnlyOptional && takesOptional(token))
    }
  }

  private func isPropertyAccess(_ name: Token) -> Bool {
    guard let receiver = name.qualifier, name.receiver?.isEmpty == false || receiver.text == "\\" else { return false }
    return !receiver.endsLine && receiver.text != "CodingKeys" && name.call?.argumentList == nil
  }

  /// An assignment to it and a test of equality compile for an optional too.
  private func takesOptional(_ name: Token) -> Bool {
    let assertion = name.enclosingCall.flatMap { $0.name == "XCTAssertEqual" ? $0 : nil }
    return name.isUsedLikeOptional || assertion?.arguments.first?.value == name.qualified
  }

  /// The switches that name every case of an enum, and have no default.
  func switches(overEnum name: String, in fileName: String) throws -> [AffectedUse] {
    guard let type = directory.type(withIdentifier: TypeID(file: fileName, name: name)) else { return [] }
    let cases = Set(try directory.facts(of: type).enumCases)
    guard let rarest = cases.max(by: { ($0.count, $0) < ($1.count, $1) }) else { return [] }
    return try sources.filter { $0.mayContain(rarest) }.map { try $0.parsed() }.flatMap { file in
      let tokens = file.tokens.filter { token in
        guard token.keyword == .switch, let labels = token.control?.cases.map(\.patterns) else { return false }
        return Set(labels.joined().flatMap(\.words)).subtracting([name.lastName]) == cases
          && !labels.contains(where: \.isEmpty)
      }
      return uses(at: tokens, in: file, cause: "\(name) has new cases")
    }
  }

  private func uses(at tokens: [Token], in file: SwiftFile, cause: String) -> [AffectedUse] {
    guard !tokens.isEmpty else { return [] }
    let lines = file.text.lines
    let rewritten = patched[file.name].map { LineDifference(from: file.text, to: $0).removedLines } ?? []
    return tokens.map(file.location(of:)).filter { !rewritten.contains($0.line - 1) }.map { location in
      AffectedUse(location: location, cause: cause, code: lines[location.line - 1].trimmed)
    }
  }
}
