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

  let directory: ModelDirectory

  func handedOn() throws -> [Making] {
    let followed = Set(try directory.uses(of: .jsonDecoder).usesOfApp().compactMap(\.placeOfPlain))
    let sources = directory.appFiles.filter {
      $0.summary.namedCoders.contains(.jsonDecoder) || $0.mayContain("ecoder: .init()")
    }
    return try sources.flatMap { source -> [Making] in
      let file = try source.parsed()
      return try file.tokens.calls.filter { $0.arguments.isEmpty }.compactMap { call in
        guard call.name == "init" || call.name == CoderKind.jsonDecoder.className,
          let member = file.declarations(around: call.nameToken).last?.declaration, Self.makesDecoder(call, in: member)
        else { return nil }
        let location = file.location(of: call.nameToken)
        guard !followed.contains(location), try staysPlain(call, in: member, of: file) else { return nil }
        let typeNames = ([member] + Self.handingOn(member, in: file)).flatMap(Self.typeNames)
        let isDefault = member.keyword == .func && Self.parameter(defaultingTo: call, of: member) != nil
        let place: Place = member.has(.override) ? .override : isDefault ? .unusedDefault : .other
        return Making(location: location, place: place, typeNames: typeNames)
      }
    }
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

  private static func makesDecoder(_ call: FunctionCall, in member: Declaration) -> Bool {
    let className = CoderKind.jsonDecoder.className
    if call.name == className || call.tokens.isPlain(.jsonDecoder) { return true }
    guard call.receiver?.isEmpty == true else { return false }
    if let argument = call.tokens.asArgument { return argument.label?.isLabelOfDecoder == true }
    // As in `isOld ? .init() : api`, whose type is that of what it is given to.
    let parameter = parameter(defaultingTo: call, of: member)
    let assignment = member.tokens.assignments.last { $0.value.contains(call.nameToken) }
    let type = parameter?.type ?? assignment?.annotation ?? member.result ?? member.bindings.first?.type
    return type?.tokens.mentions(className) == true || assignment?.name?.name.isLabelOfDecoder == true
  }

  private static func parameter(defaultingTo call: FunctionCall, of member: Declaration) -> Declaration.Parameter? {
    member.parameters.first { $0.defaultValue?.contains(call.nameToken) == true }
  }

  /// False too for the default of a function that the app calls, since `LibraryDecodes` has the calls that leave it.
  /// An initializer goes by many names: a subclass's, `super.init` or `.init`.
  private func staysPlain(_ call: FunctionCall, in member: Declaration, of file: SwiftFile) throws -> Bool {
    if let parameter = Self.parameter(defaultingTo: call, of: member), parameter.defaultValue == call.tokens {
      let isCalled = try directory.decoderArguments().contains {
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
