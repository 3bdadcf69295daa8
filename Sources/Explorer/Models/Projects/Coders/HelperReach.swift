import ExplorerCore
import ExplorerSyntax

/// Follows the callers of a function that decodes any type, to see whether they give it one of some types. Calls are
/// matched by name and labels, so an override or a protocol's witness has the callers of what it stands for.
struct HelperReach {
  enum Likelihood: Comparable {
    /// Every caller is for another type.
    case unseen
    /// A caller does not show its type.
    case possible
    case seen
  }

  /// Of the functions for any type that one call may pass through.
  private static let depthLimit: Int = 4

  private let directory: ModelDirectory
  private let uses: CoderUses
  private let names: Set<String>
  /// A helper may be named `decode`, as the decoder's own method is.
  private let callsOfDecoders: Set<SourceLocation>

  init(of names: Set<String>, in directory: ModelDirectory) throws {
    self.directory = directory
    self.names = names
    uses = try directory.uses(of: .jsonDecoder)
    callsOfDecoders = Set(try uses.usesOfApp().map(\.location))
  }

  func likelihood(of use: CoderUses.Use) throws -> Likelihood {
    guard let file = try directory.project.sources.file(named: use.location.file)?.parsed(),
      let helper = file.declaration(onLine: use.location.line)
    else { return .possible }
    let owners = helper.owner.map(directory.candidates) ?? []
    let member = helper.declaration
    if member.genericParameters.isEmpty, let generic = owners.first(where: { !$0.entry.genericParameters.isEmpty }) {
      return try likelihood(ofMentioning: generic.name.lastName)
    }
    // A call also looks general if it names a typealias, or a type that is not here.
    let isOpen =
      !member.genericParameters.isEmpty || owners.contains { $0.entry.keyword == .protocol }
      || use.typeNames.contains { $0 == Keyword.selfType.rawValue || member.parameters.map(\.name).contains($0) }
    guard isOpen else { return .unseen }
    return try member.keyword == .func ? likelihood(ofCalling: helper) : .possible
  }

  private func likelihood(ofCalling helper: SwiftFile.Member) throws -> Likelihood {
    var followed = [helper]
    var likelihood = Likelihood.unseen
    var next = [helper]
    for _ in 0..<Self.depthLimit {
      let calls = try next.flatMap(calls(of:))
      next = []
      for (call, around) in calls {
        if let shown = try self.likelihood(at: call, in: around) {
          likelihood = max(likelihood, shown)
        } else if let caller = around.last, !followed.contains(where: { $1.tokens == caller.declaration.tokens }) {
          followed.append(caller)
          next.append(caller)
        }
      }
    }
    return next.isEmpty ? likelihood : max(likelihood, .possible)
  }

  /// A generic type gets its argument where it is named, as in `Request<Order>`.
  private func likelihood(ofMentioning type: String) throws -> Likelihood {
    try directory.appFiles.filter { $0.mayContain(type) }.flatMap { source in
      let file = try source.parsed()
      return try file.tokens.tokens(named: type).compactMap { token -> Likelihood? in
        let around = file.declarations(around: token)
        guard around.first?.declaration.name.lastName != type else { return nil }
        return try likelihood(giving: token.writtenType.arguments.flatMap(\.tokens.words), in: around) ?? .possible
      }
    }.max() ?? .unseen
  }

  private func calls(of helper: SwiftFile.Member) throws -> [(FunctionCall, [SwiftFile.Member])] {
    let name = helper.declaration.name
    return try directory.appFiles.filter { $0.mayContain(name) }.flatMap { source in
      let file = try source.parsed()
      return try file.tokens.tokens(named: name).filter { !$0.isDeclared }.compactMap(\.call).filter { call in
        try helper.declaration.mayBeCalled(by: call) && !isOfDecoder(call, in: file)
          && !isOfAnotherType(call, than: helper)
      }
      .map { ($0, file.declarations(around: $0.nameToken)) }
      .filter { _, around in !around.contains(where: \.declaration.handlesContainers) }
    }
  }

  private func isOfDecoder(_ call: FunctionCall, in file: SwiftFile) -> Bool {
    DecodingCall.decoder(of: call).map { $0 == call.receiver && callsOfDecoders.contains(file.location(of: $0.start)) }
      == true
  }

  /// As `Accounts.shared.get(…)` is, if `Accounts` has a `get` of its own that nothing overrides.
  private func isOfAnotherType(_ call: FunctionCall, than helper: SwiftFile.Member) throws -> Bool {
    guard let root = call.receiver?.first, root.isCapitalized, root.name != helper.owner?.lastName,
      !helper.declaration.has(.override), let type = directory.candidates(for: root.name).only,
      type.entry.keyword != .protocol
    else { return false }
    return try directory.parts(of: type).flatMap(\.declaration.members).contains { member in
      member.keyword == .func && member.name == call.name && member.mayBeCalled(by: call)
    }
  }

  /// Nil if the function around it hands on a type of its own callers'.
  private func likelihood(at call: FunctionCall, in around: [SwiftFile.Member]) throws -> Likelihood? {
    let passed = call.arguments.compactMap(\.value.metatype).flatMap(\.tokens.words)
    let annotated = call.withTry.receivingAssignment?.annotation?.tokens.words ?? []
    return try likelihood(giving: passed.isEmpty ? annotated : passed, in: around)
  }

  private func likelihood(giving written: [String], in around: [SwiftFile.Member]) throws -> Likelihood? {
    if try leadsToType(written) { return .seen }
    if !written.isEmpty, !uses.isGeneral(naming: written) { return .unseen }
    guard let member = around.last?.declaration else { return .possible }
    if try leadsToType(member.tokens.words.filter { names.contains($0) || directory.isModel(named: $0) }) {
      return .seen
    }
    if member.keyword == .func, !member.genericParameters.isEmpty { return nil }
    let result = (member.result ?? member.bindings.first?.type)?.tokens.words ?? []
    return result.contains(where: directory.isModel) && !uses.isGeneral(naming: result) ? .unseen : .possible
  }

  /// Whether one of some names is the type's, or that of one which holds it.
  private func leadsToType(_ words: [String]) throws -> Bool {
    try !names.isDisjoint(with: words) || !uses.holders(of: names, under: Set(words)).isEmpty
  }
}
