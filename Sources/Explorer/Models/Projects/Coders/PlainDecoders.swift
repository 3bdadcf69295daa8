import ExplorerCore
import ExplorerSyntax

/// Finds the plain decoders that an app makes and hands on, so that the source does not show what they read.
struct PlainDecoders {
  enum Place {
    /// It takes the place of a superclass's, which is the one that a call is followed to.
    case override
    /// A default of a function that the app does not call, so that it gets to no other code.
    case unusedDefault
    case other
  }

  struct Making {
    let location: SourceLocation
    let place: Place
    /// The names in the types that the code around it hands to functions, as `Order.self`, or returns.
    let typeNames: [String]
  }

  private let directory: ModelDirectory
  private let arguments: [DecoderArgument]
  /// The places of the calls that are followed to each plain decoder.
  private let calls: [SourceLocation?: [SourceLocation]]
  /// Those of the properties that hold a decoder, or a function that makes one.
  private let propertyNames: Set<String>

  init(in directory: ModelDirectory) throws {
    self.directory = directory
    arguments = try directory.decoderArguments()
    calls = try Dictionary(grouping: directory.uses(of: .jsonDecoder).usesOfApp(), by: \.placeOfPlain)
      .mapValues { $0.map(\.location) }
    let bindings = try directory.appFiles.filter { $0.summary.namedCoders.contains(.jsonDecoder) }
      .flatMap { try $0.parsed().everyDeclaration.flatMap(\.declaration.bindings) }
    propertyNames = Set(bindings.filter { $0.type?.givesDecoder == true }.map(\.name))
  }

  func handedOn() throws -> [Making] {
    let takers = propertyNames.union(arguments.map(\.taker.name) + ["ecoder"])
    let sources = directory.appFiles.filter { source in
      source.summary.namedCoders.contains(.jsonDecoder)
        || (source.mayContain(".init()") && takers.contains(where: source.mayContain))
    }
    return try sources.flatMap { source -> [Making] in
      let file = try source.parsed()
      return try (file.tokens.tokens(named: "init") + file.tokens.tokens(named: CoderKind.jsonDecoder.className))
        .sorted().compactMap { try making(at: $0, in: file) }
    }
  }

  private func making(at token: Token, in file: SwiftFile) throws -> Making? {
    guard let member = file.declarations(around: token).last?.declaration else { return nil }
    let location = file.location(of: token)
    var place: Place = member.has(.override) ? .override : .other
    if let call = token.call {
      guard call.arguments.isEmpty, makesDecoder(call, in: member, of: file),
        try !isOnlyCalled(call, in: file), try staysPlain(call, in: member, of: file)
      else { return nil }
      let isDefault = member.keyword == .func && Self.parameter(defaultingTo: call, of: member) != nil
      if isDefault, place == .other { place = .unusedDefault }
    } else {
      // The initializer itself, as a function that makes one.
      guard token.qualified.compactText == CoderKind.jsonDecoder.className + ".init" else { return nil }
    }
    let typeNames = ([member] + Self.handingOn(member, in: file)).flatMap(Self.typeNames)
    return Making(location: location, place: place, typeNames: typeNames)
  }

  /// Whether some calls are followed to it, and no other code is given the variable that holds it.
  private func isOnlyCalled(_ making: FunctionCall, in file: SwiftFile) throws -> Bool {
    guard let places = calls[file.location(of: making.tokens.start)] ?? calls[file.location(of: making.nameToken)]
    else { return false }
    guard let name = making.tokens.receivingAssignment?.name?.name,
      let (owner, member) = file.declarations(around: making.nameToken).last
    else { return true }
    let isMeant = { (code: Snippet, file: SwiftFile) in places.contains(file.location(of: code.start)) }
    guard member.isVariable, member.names.contains(name) else {
      let followed = DecodingCall.all(in: member.tokens).map(\.decoder).filter { isMeant($0, file) }
      return member.tokens.valueUses(of: name).allSatisfy { use in
        member.tokens.local(named: name, at: use)?.binding?.value?.contains(making.nameToken) != true
          || use.dottedName.count > 1 || followed.contains { $0.contains(use) }
      }
    }
    let mentions = try NamedCoderMentions(
      of: member.qualifiedName(in: owner), isOfInstance: owner != nil && !member.isStatic, in: directory,
      isMeant: isMeant)
    return try mentions.areCalls(
      in: directory.appFiles.filter {
        $0.name == file.name || (!member.isPrivate && $0.mayContain(name) && $0.mayContain(owner?.lastName ?? name))
      })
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

  private func makesDecoder(_ call: FunctionCall, in member: Declaration, of file: SwiftFile) -> Bool {
    let className = CoderKind.jsonDecoder.className
    if call.name == className || call.tokens.isPlain(.jsonDecoder) { return true }
    guard call.receiver?.isEmpty == true else { return false }
    if let outer = call.tokens.start.enclosingCall,
      let argument = outer.arguments.first(where: { $0.value.contains(call.nameToken) })
    {
      let isTaken = arguments.contains {
        $0.file.name == file.name && $0.call.tokens == outer.tokens && $0.given == argument.value
      }
      if isTaken || argument.label.map(namesDecoder) == true { return true }
      if argument.value == call.tokens { return false }
    }
    // As in `isOld ? .init() : api`, whose type is that of what it is given to.
    let parameter = Self.parameter(defaultingTo: call, of: member)
    let assignment = member.tokens.assignments.last { $0.value.contains(call.nameToken) }
    let type = parameter?.type ?? assignment?.annotation ?? member.result ?? member.bindings.first?.type
    return type?.tokens.mentions(className) == true || assignment?.name.map { namesDecoder($0.name) } == true
  }

  private func namesDecoder(_ name: String) -> Bool { name.isLabelOfDecoder || propertyNames.contains(name) }

  private static func parameter(defaultingTo call: FunctionCall, of member: Declaration) -> Declaration.Parameter? {
    member.parameters.first { $0.defaultValue?.contains(call.nameToken) == true }
  }

  /// False too for the default of a function that the app calls, since `LibraryDecodes` has the calls that leave it.
  /// An initializer goes by many names: a subclass's, `super.init` or `.init`.
  private func staysPlain(_ call: FunctionCall, in member: Declaration, of file: SwiftFile) throws -> Bool {
    if let parameter = Self.parameter(defaultingTo: call, of: member), parameter.defaultValue == call.tokens {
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
