import ExplorerCore
import ExplorerSyntax

/// The places where an app names a decoder that is a property or a global, which show whether other code can come by it.
struct NamedCoderMentions {
  private let qualifiedName: String
  private let isOfInstance: Bool
  /// Whether the code that a call decodes with is followed to it.
  private let isMeant: (Snippet, SwiftFile) -> Bool
  private let directory: ModelDirectory
  private let uses: CoderUses
  private var name: String { qualifiedName.lastName }
  private var owner: String? { qualifiedName.enclosingName?.lastName }

  init(of coder: FoundCoder, in directory: ModelDirectory) throws {
    let resolver = try directory.uses(of: .jsonDecoder).resolver
    try self.init(of: coder.name, isOfInstance: false, in: directory) { code, file in
      resolver.coder(meantBy: code, in: file, of: coder.module)?.found?.identity == coder.identity
    }
  }

  init(
    of qualifiedName: String, isOfInstance: Bool, in directory: ModelDirectory,
    isMeant: @escaping (Snippet, SwiftFile) -> Bool
  ) throws {
    (self.qualifiedName, self.isOfInstance, self.isMeant) = (qualifiedName, isOfInstance, isMeant)
    self.directory = directory
    uses = try directory.uses(of: .jsonDecoder)
  }

  /// Whether each only decodes with it, in a call that is followed to it.
  func areAllCalls() throws -> Bool {
    // An initializer is not called by its name, and a requirement is called on any type.
    guard name != Keyword.initializer.rawValue, try !directory.coding.replaceableNames().has(name) else {
      return false
    }
    return try areCalls(in: directory.appFiles.filter { $0.mayContain("." + name) || $0.mayContain(owner ?? name) })
  }

  func areCalls(in sources: [SourceFile], apartFrom first: Token? = nil) throws -> Bool {
    try sources.allSatisfy { source in
      let file = try source.parsed()
      return file.tokens.tokens(named: name).allSatisfy { token in
        let around = file.declarations(around: token).map(\.declaration)
        guard token != first, mayMean(token, in: around) else { return true }
        return around.last.map { isCall(token, in: $0, of: file) } == true
      }
    }
  }

  private func mayMean(_ token: Token, in around: [Declaration]) -> Bool {
    let isNameOfMember = around.last.map { $0.tokens.after($0.keywordToken).first == token } == true
    guard !token.isDeclared, !token.isLabel, !isNameOfMember else { return false }
    let isInOwner = around.contains { !$0.members.isEmpty && sharesMembers(with: $0.name) }
    guard let receiver = token.receiver else {
      let isParameter = around.last?.parameters.contains { $0.name == name } == true
      let isLocal = around.last?.tokens.local(named: name, at: token) != nil
      return (owner == nil || isInOwner) && !isParameter && !isLocal
    }
    guard let qualifier = receiver.last, qualifier.isWord else { return true }
    guard qualifier.isCapitalized else { return token.isOwnMember ? isInOwner : isOfInstance }
    let isAnothers = uses.coders.contains { ".\($0.name)".hasSuffix(".\(qualifier.name).\(name)") }
    return qualifier.name == owner || !isAnothers
  }

  /// Whether a type is the owner, inherits from it, or is a protocol or a superclass of it.
  private func sharesMembers(with type: String) -> Bool {
    guard let owner = qualifiedName.enclosingName else { return false }
    let inherits = { (heir: String, ancestor: String) in
      directory.candidates(for: heir).contains { directory.project.ancestors(of: $0).contains(ancestor.lastName) }
    }
    return type.lastName == owner.lastName || inherits(type, owner) || inherits(owner, type)
  }

  /// It may be given to a local first, as in `let decoder = Order.decoder`.
  private func isCall(_ token: Token, in member: Declaration, of file: SwiftFile) -> Bool {
    let followed = DecodingCall.all(in: member.tokens).map(\.decoder).filter { isMeant($0, file) }
    let isFollowed = { (mention: Token) in followed.contains { $0.contains(mention) } }
    if isFollowed(token) { return true }
    // A capture gives the closure's calls what the name means already, and their mentions are looked at too.
    if token.isCaptured { return true }
    let alias = member.tokens.upTo(token).first { $0.isWord && $0.namesLocal && $0.binding?.value?.last == token }
    guard let alias, member.isFunction else { return false }
    return member.tokens.valueUses(of: alias.name).allSatisfy { [token, alias].contains($0) || isFollowed($0) }
  }
}
