import ExplorerCore
import ExplorerSyntax

/// The decoder that a call gives to a function or an initializer of the app's, or leaves to its default.
struct DecoderArgument {
  /// A parameter that takes a decoder.
  struct Taker {
    let function: Declaration
    let owner: String?
    let parameter: Declaration.Parameter
    let file: SwiftFile

    /// The name that it is called by.
    var name: String { function.keyword == .initializer ? owner?.lastName ?? "" : function.name }
  }

  let taker: Taker
  let call: FunctionCall
  let file: SwiftFile
  let module: Module
  /// Nil if the source does not show it.
  private(set) var coder: CoderResolver.Coder?

  var location: SourceLocation { file.location(of: call.nameToken) }
  var passedTypes: [TypeSyntax] { call.arguments.compactMap(\.value.metatype) }
  private var given: Snippet? {
    guard taker.parameter.label == "_" else { return call.argument(labelled: taker.parameter.label) }
    let earlier = taker.function.parameters.prefix { $0.name != taker.parameter.name }.count { $0.label == "_" }
    return call.arguments.filter { $0.label == nil }.dropFirst(earlier).first?.value
  }

  static func all(in directory: ModelDirectory) throws -> [DecoderArgument] {
    let resolver = try directory.uses(of: .jsonDecoder).resolver
    let takers = try Dictionary(grouping: directory.coding.decoderTakers(), by: \.name)
    let initializers = takers.values.joined().filter { $0.function.keyword == .initializer }
    return try directory.project.ownModules.filter { $0.role != .test }.flatMap { module in
      let sources = module.files.filter { !module.hasTests(in: $0) && takers.keys.contains(where: $0.mayContain) }
      return try sources.flatMap { source in
        let file = try source.parsed()
        return file.tokens.calls.flatMap { call in
          // `.init(json: path)` shows its type only by its labels.
          let isInferred = call.name == "init" && call.receiver?.isEmpty == true && call.labels.contains { $0 != nil }
          return (isInferred ? initializers : takers[call.name, default: []]).compactMap {
            DecoderArgument(of: $0, by: call, in: file, of: module, resolver)
          }
        }
      }
    }
  }

  static func takers(in directory: ModelDirectory) throws -> [Taker] {
    try directory.appFiles.filter { $0.summary.namedCoders.contains(.jsonDecoder) }.flatMap { source in
      let file = try source.parsed()
      return file.everyDeclaration.flatMap { owner, function in
        function.parameters.filter(\.takesDecoder).map {
          Taker(function: function, owner: owner, parameter: $0, file: file)
        }
      }
    }
  }

  private init?(
    of taker: Taker, by call: FunctionCall, in file: SwiftFile, of module: Module, _ resolver: CoderResolver
  ) {
    guard taker.function.mayBeCalled(by: call) else { return nil }
    (self.taker, self.call, self.file, self.module) = (taker, call, file, module)
    guard let value = given ?? taker.parameter.defaultValue else { return }
    let home = given == nil ? taker.file : file
    let isPlain = value.compactText == ".init()"
    coder = isPlain ? .plain(location) : resolver.coder(meantBy: value, in: home, of: module)
  }

  /// Whether the function is left with a plain decoder.
  var leavesPlainDefault: Bool {
    // A call is of an overload if no other parameter is left to take its trailing closure.
    let isOfOverload = call.trailingClosure != nil && taker.function.parameters.count <= call.labels.count + 1
    return given == nil && !isOfOverload && taker.function.keepsPlainDefault(of: taker.parameter)
  }

  /// Set if the decoder shows only beside the function: as `with: .api`, or as a default that is configured.
  var implicitUse: CoderUses.Use? {
    let isImplicit = given.map { $0.start.text == "." } ?? !taker.parameter.hasPlainDefault
    guard taker.function.keyword == .func, isImplicit, let coder else { return nil }
    let result = file.declarations(around: call.nameToken).last?.declaration.result
    let types = passedTypes.isEmpty ? [result].compactMap { $0 } : passedTypes
    return CoderUses.Use(
      typeNames: types.flatMap(\.tokens.dottedNames).map(\.lastName), coder: coder, role: module.role,
      location: location, hasFreshCoder: false, names: [])
  }

  /// Whether a token of its file is in what the call gives, and in no other call's parentheses there.
  func hands(_ token: Token) -> Bool {
    let closure = taker.parameter.type.tokens.mentions("->") ? call.trailingClosure?.content : nil
    guard let code = given ?? closure, code.contains(token) else { return false }
    return token.enclosingCall.map { code.contains($0.nameToken) } != true
  }

  /// Whether some code in a file is the parameter that it is given to.
  func isGiven(to code: Snippet, inFileNamed name: String) -> Bool {
    taker.file.name == name && taker.function.tokens.contains(code.start) && code.text == taker.parameter.name
  }
}

extension Declaration {
  /// One that sets up its parameter has a configured decoder, whatever the default is.
  func keepsPlainDefault(of parameter: Parameter) -> Bool {
    let hasStrategy = tokens.words.contains { $0.hasSuffix("DecodingStrategy") }
    let setsUpParameter = hasStrategy && !tokens.declares(parameter.name)
    return parameter.hasPlainDefault && !setsUpParameter
  }
}

extension Declaration.Parameter {
  fileprivate var takesDecoder: Bool { type.givesDecoder || hasPlainDefault }

  fileprivate var hasPlainDefault: Bool {
    guard let defaultValue else { return false }
    return defaultValue.isPlain(.jsonDecoder) || (defaultValue.compactText == ".init()" && type.givesDecoder)
  }
}

extension TypeSyntax {
  /// Whether it is a decoder, or a function that makes one.
  var givesDecoder: Bool { tokens.words.last == CoderKind.jsonDecoder.className }
}
