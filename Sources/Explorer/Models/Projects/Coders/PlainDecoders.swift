import ExplorerCore
import ExplorerSyntax

/// The plain decoders that an app makes. One that it hands to other code may read any type.
struct PlainDecoders {
  enum Place {
    /// It takes the place of a superclass's, which is the one that a call is followed to.
    case override
    /// A default of a function that the app does not call, so that it gets to no other code.
    case unusedDefault
    case other
  }

  struct Making {
    fileprivate let token: Token
    fileprivate let file: SwiftFile
    let place: Place
    /// The names in the types that the code around it hands to functions, as `Order.self`, or returns.
    let typeNames: [String]

    var location: SourceLocation { file.location(of: token) }
  }

  private let directory: ModelDirectory
  private let arguments: [DecoderArgument]
  /// The places of the calls that are followed to each plain decoder.
  private let calls: [SourceLocation?: [SourceLocation]]

  init(in directory: ModelDirectory) throws {
    self.directory = directory
    arguments = try directory.coding.decoderArguments()
    calls = try Dictionary(grouping: directory.uses(of: .jsonDecoder).usesOfApp(), by: \.placeOfPlain)
      .mapValues { $0.map(\.location) }
  }

  func all() throws -> [Making] {
    try PlainSpellings(in: directory).all().compactMap { token, file in
      guard let member = file.declarations(around: token).last?.declaration,
        try token.call.map({ try staysPlain($0, in: member, of: file) }) != false
      else { return nil }
      let isDefault = member.keyword == .func && member.parameter(defaultingTo: token) != nil
      return Making(
        token: token, file: file, place: member.has(.override) ? .override : isDefault ? .unusedDefault : .other,
        typeNames: ([member] + Self.handingOn(member, in: file)).flatMap(Self.typeNames))
    }
  }

  /// This may read many files.
  func isHandedOn(_ making: Making) throws -> Bool {
    try making.token.call.map { try isOnlyCalled($0, in: making.file) } != true
  }

  /// Whether some calls are followed to it, and no other code is given the variable that holds it.
  private func isOnlyCalled(_ making: FunctionCall, in file: SwiftFile) throws -> Bool {
    guard let places = calls[file.location(of: making.tokens.start)] ?? calls[file.location(of: making.nameToken)]
    else { return false }
    guard let assignment = making.tokens.receivingAssignment, let name = assignment.name?.name,
      let (owner, member) = file.declarations(around: making.nameToken).last
    else { return true }
    let isMeant = { (code: Snippet, file: SwiftFile) in places.contains(file.location(of: code.start)) }
    let isGivenByInitializer = member.keyword == .initializer && assignment.variable != nil
    guard isGivenByInitializer || (member.isVariable && member.names.contains(name)) else {
      let followed = DecodingCall.all(in: member.tokens).map(\.decoder).filter { isMeant($0, file) }
      return member.tokens.valueUses(of: name).allSatisfy { use in
        member.tokens.local(named: name, at: use)?.binding?.value?.contains(making.nameToken) != true
          || use.dottedName.count > 1 || followed.contains { $0.contains(use) }
      }
    }
    let mentions = try NamedCoderMentions(
      of: owner.map { "\($0).\(name)" } ?? name, isOfInstance: owner != nil && !member.isStatic, in: directory,
      isMeant: isMeant)
    let isShutIn = member.isVariable && member.isPrivate
    let files = directory.appFiles.filter { $0.name == file.name || (!isShutIn && $0.mayContain(name)) }
    return try mentions.areCalls(in: files, apartFrom: assignment.name)
  }

  /// The declarations of its file that give a property or a global to a function.
  private static func handingOn(_ variable: Declaration, in file: SwiftFile) -> [Declaration] {
    guard variable.isVariable else { return [] }
    return file.tokens.tokens(named: variable.name).filter { $0.qualified.asArgument != nil }
      .compactMap { file.declarations(around: $0).last?.declaration }
  }

  private static func typeNames(in member: Declaration) -> [String] {
    let passed = member.tokens.callsPassingTypes.flatMap(\.arguments).compactMap(\.value.metatype)
    return (passed + [member.result].compactMap { $0 }).flatMap(\.tokens.words)
  }

  /// False too for the default of a function that the app calls, since `LibraryDecodes` has the calls that leave it.
  /// An initializer goes by many names: a subclass's, `super.init` or `.init`.
  private func staysPlain(_ call: FunctionCall, in member: Declaration, of file: SwiftFile) throws -> Bool {
    if let parameter = member.parameter(defaultingTo: call.nameToken), parameter.defaultValue == call.tokens {
      let isCalled = arguments.contains {
        $0.taker.file.name == file.name && $0.taker.function.tokens == member.tokens
      }
      return member.keepsPlainDefault(of: parameter) && !(isCalled && member.keyword == .func)
    }
    guard call.tokens.asArgument == nil else { return true }
    let variable = call.tokens.receivingAssignment?.name?.name
    return try !directory.uses(of: .jsonDecoder).coders.contains { coder in
      let isNear = coder.location.file == file.name && member.tokens.lines.contains(coder.location.line)
      return coder.has(call.nameToken, in: file) || (isNear && coder.variable == variable)
    }
  }
}
