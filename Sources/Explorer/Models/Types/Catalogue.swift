import ExplorerCore

/// Turns type expressions into real Swift types. A model hides a template of the same name.
package struct Catalogue {
  /// A type of the user's, in a library that has been loaded.
  package struct Model {
    /// Nil for a type that the library does not have.
    package var facts: TypeFacts?
    package var type: (_ arguments: [Any.Type]) -> Any.Type?
  }

  /// By the names that the job has for them.
  package var models: [String: Model] = [:]
  /// The facts of every type that was compiled, by its module and name.
  var compiledFacts: [String: TypeFacts] = [:]
  private var hiddenTemplates: [String] = []

  package init(_ job: Job) {
    hiddenTemplates = job.hiddenTemplates
  }

  /// The types that `match` tries.
  package var names: [String] {
    models.keys.sorted() + BuiltInTypes.templateNames.filter { !hiddenTemplates.contains($0) }
  }

  func isModel(_ name: String) -> Bool { models[name] != nil }

  package func facts(named name: String) -> TypeFacts? {
    isModel(name) ? models[name]?.facts : BuiltInTypes.facts[name]
  }

  package func facts(of name: TypeName) -> TypeFacts? {
    if name.module == BuiltInTypes.module { return BuiltInTypes.facts[name.base] }
    if let facts = compiledFacts["\(name.module).\(name.base)"] { return facts }
    // A type in an extension has the module of the type that is extended.
    return name.base.enclosingName == nil ? nil : compiledFacts.values.first { $0.name == name.base }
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
      return isModel(name) ? try model(name, arguments) : try builtIn(name, arguments)
    }
  }

  private func builtIn(_ name: String, _ arguments: [TypeExpression]) throws(RequestError) -> Any.Type {
    if let type = BuiltInTypes.type(named: name) {
      try checkArguments(of: name, arguments, parameters: [])
      return type
    }
    guard name == "Set" || BuiltInTypes.type(named: name, of: Int.self) != nil else {
      throw .unknownType(name, among: names)
    }
    try checkArguments(of: name, arguments, parameters: ["Element"])
    if name == "Set" { return try hashable(arguments[0]).setType }
    let argument = try resolve(arguments[0])
    return BuiltInTypes.type(named: name, of: argument) ?? argument
  }

  private func model(_ name: String, _ arguments: [TypeExpression]) throws(RequestError) -> Any.Type {
    try checkArguments(of: name, arguments, parameters: models[name]?.facts?.genericParameters ?? [])
    var types: [Any.Type] = []
    for argument in arguments { types.append(try anyType(argument)) }
    guard let type = models[name]?.type(types) else {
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
}

extension RequestError {
  static func unknownType(_ name: String, among names: [String]) -> RequestError {
    let known = names + BuiltInTypes.standardNames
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
