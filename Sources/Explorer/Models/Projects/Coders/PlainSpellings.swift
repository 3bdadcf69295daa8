import ExplorerCore
import ExplorerSyntax

/// Finds where an app makes a `JSONDecoder`: by that name, by an alias, or as an `.init()` that takes its type from its place.
struct PlainSpellings {
  private static let className: String = CoderKind.jsonDecoder.className

  private let files: [SourceFile]
  private let arguments: [DecoderArgument]
  private let takers: [DecoderArgument.Taker]
  private let aliases: Set<String>
  /// Those of the properties that hold a decoder, or a function that makes one.
  private let propertyNames: Set<String>

  init(in directory: ModelDirectory) throws {
    files = directory.appFiles
    arguments = try directory.coding.decoderArguments()
    takers = try directory.coding.decoderTakers()
    let aliased = files.flatMap(\.summary.entries).filter {
      $0.keyword == .typealias && $0.members.map(\.lastName) == [Self.className]
    }
    aliases = Set(aliased.map(\.name.lastName))
    let bindings = try files.filter { $0.summary.namedCoders.contains(.jsonDecoder) }
      .flatMap { try $0.parsed().everyDeclaration.flatMap(\.declaration.bindings) }
    propertyNames = Set(bindings.filter { $0.type?.givesDecoder == true }.map(\.name))
  }

  /// The name of each call, or the `init` of a `JSONDecoder.init` that is handed on as a function.
  func all() throws -> [(Token, SwiftFile)] {
    let signs = propertyNames.union(takers.map(\.name) + ["ecoder"])
    let sources = files.filter { source in
      source.summary.namedCoders.contains(.jsonDecoder) || aliases.contains(where: source.mayContain)
        || (source.mayContain(".init()") && signs.contains(where: source.mayContain))
    }
    return try sources.flatMap { source in
      let file = try source.parsed()
      let tokens = aliases.union(["init", Self.className]).flatMap(file.tokens.tokens(named:))
      return tokens.sorted().filter { makesDecoder($0, in: file) }.map { ($0, file) }
    }
  }

  private func makesDecoder(_ token: Token, in file: SwiftFile) -> Bool {
    let isInitializer = token.keyword == .initializer
    let isNamed =
      !isInitializer || token.qualifier.map { $0.text == Self.className || aliases.contains($0.text) } == true
    guard let call = token.call else { return isInitializer && isNamed }
    return call.arguments.isEmpty && (isNamed || (call.receiver?.isEmpty == true && isInferred(call, in: file)))
  }

  /// Whether an `.init()` is where a decoder is expected, if only as a part of `isOld ? .init() : api`.
  private func isInferred(_ call: FunctionCall, in file: SwiftFile) -> Bool {
    let token = call.nameToken
    if call.tokens.isPlain(.jsonDecoder) || arguments.contains(where: { $0.file.name == file.name && $0.hands(token) })
    {
      return true
    }
    if let outer = token.enclosingCall, let argument = outer.arguments.first(where: { $0.value.contains(token) }) {
      if argument.label.map(namesDecoder) == true { return true }
      if argument.value == call.tokens { return mayInitialize(withDecoder: argument, outer) }
    }
    guard let member = file.declarations(around: token).last?.declaration else { return false }
    // As a container of dependencies has it: `register(JSONDecoder.self) { .init() }`.
    let isRegistered = member.tokens.callsPassingTypes.contains { outer in
      outer.trailingClosure?.content.contains(token) == true
        && outer.arguments.contains { $0.value.metatype?.givesDecoder == true }
    }
    if isRegistered { return true }
    let assignment = member.tokens.assignments.last { $0.value.contains(token) }
    let local = assignment?.variable.flatMap { member.tokens.local(named: $0, at: token) }
    let type =
      member.parameter(defaultingTo: token)?.type ?? assignment?.annotation ?? local?.binding?.type ?? member.result
      ?? member.bindings.first?.type
    return type?.tokens.mentions(Self.className) == true || assignment?.name.map { namesDecoder($0.name) } == true
  }

  /// `super.init(…)` and `.init(…)` do not show their type, so they may be of any whose initializer fits.
  private func mayInitialize(withDecoder argument: FunctionCall.Argument, _ call: FunctionCall) -> Bool {
    call.nameToken.keyword == .initializer
      && takers.contains {
        $0.function.keyword == .initializer && $0.parameter.label == argument.label ?? "_"
          && $0.function.mayBeCalled(by: call)
      }
  }

  private func namesDecoder(_ name: String) -> Bool { name.isLabelOfDecoder || propertyNames.contains(name) }
}

extension Declaration {
  func parameter(defaultingTo token: Token) -> Parameter? {
    parameters.first { $0.defaultValue?.contains(token) == true }
  }
}
