import ExplorerCore
import ExplorerSyntax

/// Finds the tests that may compare what some types encode. No test is run, so it goes by the names that they use.
struct EncodingAssertions {
  private typealias Member = (owner: String?, declaration: Declaration)

  private static let snapshotWords: Set<String> = ["assertSnapshot", "assertInlineSnapshot"]
  private static let requestWords: Set<String> = ["httpBody", "httpBodyStream"]

  private let directory: ModelDirectory
  /// The last names of the types, and of all that hold them.
  private let names: Set<String>
  /// Those, and the names of what gives a value of one, as `Fixtures.sample` may.
  private let ways: Set<String>

  init(of changed: [DeclaredType], in directory: ModelDirectory) throws {
    self.directory = directory
    var types = changed
    var next = 0
    while next < types.count {
      let holders = try directory.properties(holding: types[next]).map(\.owner).uniqued(by: \.identifier)
      types += holders.filter { holder in !types.contains(where: holder.isSame) }
      next += 1
    }
    names = Set(types.map(\.name.lastName))
    ways = Set(try types.flatMap { try TypeReach(of: $0, in: directory).waysToValues(alsoAmong: []) })
  }

  func places() throws -> [SourceLocation] {
    let sources = directory.project.testFiles
    guard !sources.isEmpty else { return [] }
    let words = try Self.requestWords.union(encodingMembers())
    return try sources.filter { ways.union(words).contains(where: $0.mayContain) }.flatMap { source in
      let file = try source.parsed()
      let hasValue = !ways.isDisjoint(with: file.tokens.words)
      let bodies = file.everyDeclaration.map(\.declaration).filter { $0.keyword == .func }.compactMap(\.body?.content)
      return bodies.compactMap { code in
        (hasValue ? comparedEncoding(in: code) : nil)
          ?? code.first { words.contains($0.text) && ($0.isMember || $0.call != nil) }
      }.map(file.location(of:))
    }
  }

  private static func encodes(_ call: FunctionCall) -> Bool {
    snapshotWords.contains(call.name) || SwiftName.words(in: call.name).contains { $0.lowercased().hasPrefix("encod") }
  }

  /// The names of the project's functions, properties and initializers that may hand one of the types on to an encoder.
  private func encodingMembers() throws -> Set<String> {
    var newest = try members(mentioning: ["ncoder"]).filter { member in
      let code = member.declaration.tokens
      let hasEncoder = code.mentions(CoderKind.jsonEncoder.className)
      return mayHaveValue(member) && code.calls.contains { $0.encodesDocument || ($0.name == "encode" && hasEncoder) }
    }
    var known = Self.names(of: newest)
    while case let called = Self.names(of: newest), !called.isEmpty {
      // One that has the value by itself encodes it for whatever calls it, as an observer of another property may.
      let suppliers = Dictionary(grouping: newest.filter { !takesAnyValue($0) }, by: \.owner).mapValues(Self.names(of:))
      newest = try members(mentioning: called).filter { member in
        let words = member.declaration.tokens.words
        let isSupplied = suppliers[member.owner]?.isDisjoint(with: words) == false
        return !Self.names(of: [member]).isSubset(of: known) && !called.isDisjoint(with: words)
          && (isSupplied || mayHaveValue(member))
      }
      known.formUnion(Self.names(of: newest))
    }
    return known
  }

  private func members(mentioning words: Set<String>) throws -> [Member] {
    let files = directory.project.ownModules.flatMap(\.files).uniqued().filter { words.contains(where: $0.mayContain) }
    return try files.flatMap { try $0.parsed().everyDeclaration }.filter { !$0.declaration.codeBlocks.isEmpty }
  }

  private static func names(of members: [Member]) -> Set<String> {
    Set(members.flatMap { $1.keyword == .initializer ? [$0?.lastName ?? ""] : $1.names }).subtracting(["encode", ""])
  }

  private func mayHaveValue(_ member: Member) -> Bool {
    let words = member.declaration.tokens.words + [member.owner?.lastName ?? ""]
    return !member.declaration.genericParameters.isEmpty
      || !ways.union(["Encodable", "Codable"]).isDisjoint(with: words)
  }

  private func takesAnyValue(_ member: Member) -> Bool {
    !member.declaration.genericParameters.isEmpty
      || ["Encodable", "Codable"].contains(where: member.declaration.header.mentions)
  }

  /// Nil for a round trip, which only reads with the patched type what that has written.
  private func comparedEncoding(in code: Snippet) -> Token? {
    let reads = code.callsPassingTypes.filter { call in
      call.arguments.contains { $0.value.metatype.map { !names.isDisjoint(with: $0.tokens.words) } == true }
    }
    let isRead = { (token: Token) in reads.contains { $0.tokens.contains(token) } }
    return code.calls.filter(Self.encodes).first { call in
      guard !call.nameToken.isCapitalized, !isRead(call.nameToken) else { return false }
      guard let variable = call.withTry.receivingAssignment?.name?.name else { return true }
      return !code.valueUses(of: variable).allSatisfy(isRead)
    }?.nameToken
  }
}

extension FunctionCall {
  /// As in `encoder.encode(order)`, and not a call on a container.
  var encodesDocument: Bool {
    name == "encode" && labels == [nil] && receiver?.words.contains { $0.lowercased().contains("encoder") } == true
      && receiver?.calls.contains { $0.name.hasSuffix("Container") } != true
  }
}
