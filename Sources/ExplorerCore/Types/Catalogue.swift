/// What the shell knows of the user's compiled models without running them.
struct ModelIndex: Codable, Equatable, Sendable {
  /// Every type that was compiled, by name.
  var facts: [String: TypeFacts] = [:]
  /// The names that are `Decodable`, or may be once they have generic arguments.
  var decodable: [String] = []
  /// Types that could not be compiled faithfully, with the compiler's reason.
  var unavailable: [String: String] = [:]
  /// Types that decode faithfully, but whose `encode(to:)` did not compile.
  var unencodable: [String] = []

  func declares(_ name: String) -> Bool {
    let outermost = String(name.prefix { $0 != "." })
    return [name, outermost].contains { facts[$0] != nil || unavailable[$0] != nil }
  }
}

/// Turns type expressions into real Swift types. A model hides a template of the same name.
struct Catalogue {
  var models: ModelIndex = ModelIndex()
  /// Looks a model up in the loaded library; nil outside the worker.
  var modelType: ((_ name: String, _ arguments: [Any.Type]) -> Any.Type?)?

  /// The templates and models, as `types` lists them.
  var names: [String] { models.decodable + BuiltInTypes.templateNames.filter { !models.declares($0) } }

  func facts(named name: String) -> TypeFacts? { models.declares(name) ? models.facts[name] : BuiltInTypes.facts[name] }

  func facts(of name: TypeName) -> TypeFacts? {
    name.module == "ExplorerCore"
      ? BuiltInTypes.facts[name.base]
      : ["Swift", "Foundation", "FoundationEssentials"].contains(name.module) ? nil : models.facts[name.base]
  }

  func resolve(_ expression: TypeExpression) throws(RequestError) -> any Decodable.Type {
    guard let type = try anyType(expression) as? any Decodable.Type else {
      throw RequestError("\(expression) is not Decodable", hint: "`types` lists the types that are")
    }
    return type
  }

  private func anyType(_ expression: TypeExpression) throws(RequestError) -> Any.Type {
    switch expression {
    case .array(let element): return try resolve(element).arrayType
    case .optional(let wrapped): return try resolve(wrapped).optionalType
    case .dictionary(let key, let value): return try hashable(key).dictionaryType(of: resolve(value))
    case .union(let branches, let tagKey):
      var resolved: [UnionDefinition.Branch] = []
      for branch in branches {
        let name = branch.type.names.first?.split(separator: ".").last.map(String.init) ?? ""
        resolved.append(
          UnionDefinition.Branch(type: try resolve(branch.type), tag: branch.tag ?? name, isTagExact: branch.tag != nil)
        )
      }
      return UnionDefinition(name: expression.description, branches: resolved, tagKey: tagKey).type
    case .named(let parts):
      let (name, arguments) = (expression.names[0], parts.flatMap(\.arguments))
      return models.declares(name) ? try model(name, arguments) : try builtIn(name, arguments)
    }
  }

  private func builtIn(_ name: String, _ arguments: [TypeExpression]) throws(RequestError) -> Any.Type {
    if let type = BuiltInTypes.type(named: name) {
      try checkArguments(of: name, arguments, parameters: [])
      return type
    }
    guard name == "Set" || BuiltInTypes.type(named: name, of: Int.self) != nil else { throw unknown(name) }
    try checkArguments(of: name, arguments, parameters: ["Element"])
    if name == "Set" { return try hashable(arguments[0]).setType }
    let argument = try resolve(arguments[0])
    return BuiltInTypes.type(named: name, of: argument) ?? argument
  }

  private func model(_ name: String, _ arguments: [TypeExpression]) throws(RequestError) -> Any.Type {
    try checkAvailability(of: name)
    guard let facts = models.facts[name] else { throw unknown(name) }
    try checkArguments(of: name, arguments, parameters: facts.genericParameters)
    var types: [Any.Type] = []
    for argument in arguments { types.append(try anyType(argument)) }
    guard let type = modelType?(name, types) else {
      if arguments.isEmpty {
        throw RequestError(
          "\(name) is not compiled on this system", hint: "it is under an #if or an @available that does not hold here")
      }
      throw RequestError(
        "cannot make \(name)<\(arguments.map(\.description).joined(separator: ", "))>",
        hint:
          "its arguments must meet its constraints; where those are intricate, declare a typealias for it at the prompt"
      )
    }
    return type
  }

  func checkAvailability(of name: String) throws(RequestError) {
    guard let reason = models.unavailable[name] ?? models.unavailable[String(name.prefix { $0 != "." })] else { return }
    throw RequestError(
      "\(name) is unavailable: without the part that does not compile here, it would decode differently",
      hint: "load the files that it needs too, or use the library inside the app's own tests", details: [reason])
  }

  private func checkArguments(of name: String, _ arguments: [TypeExpression], parameters: [String]) throws(RequestError)
  {
    guard arguments.count != parameters.count else { return }
    guard !parameters.isEmpty else { throw RequestError("\(name) is not generic") }
    throw RequestError(
      "\(name) takes \(parameters.count.counting("generic argument"))",
      hint: "write \(name)<\(parameters.joined(separator: ", "))> with real types")
  }

  private func hashable(_ expression: TypeExpression) throws(RequestError) -> any (Decodable & Hashable).Type {
    guard let type = try resolve(expression) as? any (Decodable & Hashable).Type else {
      throw RequestError("\(expression) is not Hashable, so it cannot be in a set or be a dictionary's key")
    }
    return type
  }

  func unknown(_ name: String) -> RequestError {
    let known = names + BuiltInTypes.standard.map(\.name)
    let nested = known.first { $0.hasSuffix("." + name) }
    return nested.map { RequestError("unknown type \(name.quoted)", hint: "did you mean `\($0)`?") }
      ?? .unknown("type", name, among: known, otherwise: "`types` lists the types, and `models PATH` adds your own")
  }
}

extension Decodable {
  fileprivate static var arrayType: any Decodable.Type { [Self].self }
  fileprivate static var optionalType: any Decodable.Type { Self?.self }
}

extension Decodable where Self: Hashable {
  fileprivate static var setType: any Decodable.Type { Set<Self>.self }
  fileprivate static func dictionaryType<Value: Decodable>(of _: Value.Type) -> any Decodable.Type {
    [Self: Value].self
  }
}
