import ExplorerCore
import ExplorerSyntax

/// The code that goes through the cases of an enum, and whether a test may run it.
struct CaseLists {
  struct Use {
    let member: TypeReach.Member
    let token: Token
    /// Whether it is in code for any enum, as `Option.allCases` is.
    let isGeneric: Bool
  }

  /// So many callers are followed from one use. If there are more, a test may be among theirs.
  private static let followLimit: Int = 40

  let reach: TypeReach
  private var directory: ModelDirectory { reach.directory }

  /// As in `Kind.allCases`, by itself in one of the type's own members, or of a generic parameter.
  func uses() throws -> [Use] {
    let isIterable = directory.project.ancestors(of: reach.type).contains("CaseIterable")
    return try reach.members(ofFilesWith: "allCases").flatMap { member in
      try member.declaration.tokens.tokens(named: "allCases").filter { !$0.isDeclared }.compactMap { token in
        let owner = token.qualifier.flatMap { $0.keyword == .selfType ? nil : $0.name }
        if try owner.map(reach.ownNames.contains) ?? reach.isInside(member) {
          return Use(member: member, token: token, isGeneric: false)
        }
        let isGeneric = isIterable && (owner ?? member.owner).map(mayBeAnyEnum) == true
        return isGeneric ? Use(member: member, token: token, isGeneric: true) : nil
      }
    }
  }

  private func mayBeAnyEnum(_ name: String) -> Bool {
    !name.hasSuffix("CodingKeys") && directory.candidates(for: name).allSatisfy { $0.entry.keyword == .protocol }
  }

  /// Whether a test names the declaration that a use is in, or one that leads to it. On the way from a generic use,
  /// something must name the enum too.
  func isTested(_ use: Use) throws -> Bool {
    guard !directory.project.testFiles.isEmpty else { return false }
    var found = [(member: use.member, needsEnum: use.isGeneric)]
    var next = 0
    while next < found.count {
      guard next < Self.followLimit else { return found.contains { !$0.needsEnum } }
      let member = found[next].member
      let needsEnum = found[next].needsEnum && !member.declaration.tokens.words.contains(where: reach.ownNames.contains)
      if !needsEnum, member.place.module.hasTests(in: member.place.file) { return true }
      found += try users(of: member).filter { user in
        !found.contains { $0.member.declaration.tokens == user.declaration.tokens && (needsEnum || !$0.needsEnum) }
      }.map { ($0, needsEnum) }
      next += 1
    }
    return false
  }

  /// The declarations that have its name, in the files that have that of its type.
  private func users(of member: TypeReach.Member) throws -> [TypeReach.Member] {
    let owner = member.owner?.lastName
    // These are run without being named.
    let isImplicit = member.declaration.keyword == .initializer || member.declaration.name == "description"
    guard let name = isImplicit ? owner : member.declaration.name, !name.isEmpty else { return [] }
    // Whatever conforms has the members of a protocol, under a name of its own.
    let type = owner.flatMap { mayBeAnyEnum($0) ? nil : $0 }
    return try reach.members(ofFilesWith: name).filter { user in
      type.map(user.place.file.mayContain) != false && user.declaration.tokens.allWords.contains(name)
    }
  }
}
