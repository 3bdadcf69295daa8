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
  private let ignoredCallers: Set<SourceLocation>

  init(of names: Set<String>, in directory: ModelDirectory, ignoring callers: Set<SourceLocation> = []) throws {
    ignoredCallers = callers
    self.directory = directory
    self.names = names
    uses = try directory.uses(of: .jsonDecoder)
    callsOfDecoders = Set(try uses.usesOfApp().map(\.location))
  }

  func likelihood(of use: CoderUses.Use) throws -> Likelihood {
    try likelihood(ofCallAt: use.location, naming: use.typeNames)
  }

  func likelihood(ofCallAt place: SourceLocation, naming typeNames: [String]) throws -> Likelihood {
    if try leadsToType(typeNames) { return .seen }
    guard let file = try directory.project.sources.file(named: place.file)?.parsed(),
      let helper = file.declaration(onLine: place.line)
    else { return .possible }
    let owners = helper.owner.map(directory.candidates) ?? []
    let member = helper.declaration
    if member.genericParameters.isEmpty, let generic = owners.first(where: { !$0.entry.genericParameters.isEmpty }) {
      return try likelihood(ofMentioning: generic.name.lastName)
    }
    // A call also looks general if it names a typealias, or a type that is not here.
    let isOpen =
      !member.genericParameters.isEmpty || owners.contains { $0.entry.keyword == .protocol }
      || typeNames.contains(
        where: ([Keyword.selfType, .selfValue].map(\.rawValue) + member.parameters.map(\.name)).contains)
    // That of a value, as in `type(of: order)`, or one that the function declares, shows only in the function.
    let isOfValue = typeNames.first?.first?.isLowercase == true
    let isLocal = member.tokens.blocks.flatMap(\.runs).joined().compactMap(\.declaration).contains {
      $0.namesType && typeNames.contains($0.name)
    }
    if isOfValue || isLocal, member.genericParameters.isEmpty, try likelihood(giving: [], in: [helper]) == .seen {
      return .seen
    }
    guard isOpen else { return isOfValue ? .possible : .unseen }
    guard member.keyword != .func else { return try likelihood(ofCalling: helper) }
    return try member.keyword == .initializer && isCalled(member) ? .seen : .possible
  }

  /// An initializer for any type is called by the name of the type, as in `Order(json: data)`.
  private func isCalled(_ initializer: Declaration) throws -> Bool {
    let label = initializer.parameters.first?.label ?? ""
    return try directory.appFiles.filter { label == "_" || $0.mayContain(label + ":") }.contains { source in
      try source.parsed().tokens.calls.contains { call in
        try !call.arguments.isEmpty && initializer.mayBeCalled(by: call) && leadsToType(call.callee.words)
      }
    }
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
          && !isOfAnotherType(call, than: helper) && !ignoredCallers.contains(file.location(of: call.nameToken))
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
    if !passed.isEmpty { return try likelihood(giving: passed, in: around) }
    let assignment = call.withTry.receivingAssignment
    if try leadsToType(aliased(in: call) + declaredType(ofTargetOf: assignment, in: around)) { return .seen }
    return try likelihood(giving: assignment?.annotation?.tokens.words ?? [], in: around)
  }

  /// What the types among its arguments stand for, as a request does with `typealias Response = Order`.
  private func aliased(in call: FunctionCall) throws -> [String] {
    let types = call.arguments.flatMap(\.value.words).filter { $0.first?.isUppercase == true }.flatMap(
      directory.candidates)
    return try types.flatMap(directory.parts(of:)).flatMap(\.declaration.members).filter { $0.keyword == .typealias }
      .flatMap(\.tokens.words)
  }

  /// That of the property in `order = try parse(data)`.
  private func declaredType(ofTargetOf assignment: Assignment?, in around: [SwiftFile.Member]) -> [String] {
    guard let name = assignment?.variable else { return [] }
    let properties = around.flatMap(\.declaration.members).filter(\.isVariable).flatMap(\.bindings)
    return properties.first { $0.name == name }?.type?.tokens.words ?? []
  }

  private func likelihood(giving written: [String], in around: [SwiftFile.Member]) throws -> Likelihood? {
    let scopes = Set(around.compactMap(\.owner?.lastName))
    if try leadsToType(written, within: scopes) { return .seen }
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
  func leadsToType(_ words: [String], within scopes: Set<String> = []) throws -> Bool {
    try !names.isDisjoint(with: words) || !uses.holders(of: names, under: Set(words), within: scopes).isEmpty
  }
}
