import ExplorerCore

/// Turns a type expression into a real Swift type.
struct TypeResolver {
  let catalogue: Catalogue
  private(set) var unions: UnionScope = UnionScope()

  mutating func resolve(_ expression: TypeExpression) throws(RequestError) -> any Decodable.Type {
    guard let type = try anyType(expression) as? any Decodable.Type else {
      throw RequestError("\(expression) is not Decodable", hint: "`types` lists the types that are")
    }
    return type
  }

  mutating func anyType(_ expression: TypeExpression) throws(RequestError) -> Any.Type {
    switch expression {
    case .array(let element): return try resolve(element).arrayType
    case .optional(let wrapped): return try resolve(wrapped).optionalType
    case .dictionary(let key, let value): return try hashable(key).dictionaryType(of: resolve(value))
    case .set(let element): return try hashable(element).setType
    case .named(.union(let branches, let tagKey)):
      var resolved: [UnionDefinition.Branch] = []
      for branch in branches {
        let name = branch.type.names.first?.lastName ?? ""
        resolved.append(
          UnionDefinition.Branch(type: try resolve(branch.type), tag: branch.tag ?? name, isTagExact: branch.tag != nil)
        )
      }
      return unions.add(UnionDefinition(name: expression.description, branches: resolved, tagKey: tagKey))
    case .named(.path(let parts)):
      let name = expression.names[0]
      let arguments = parts.flatMap(\.arguments)
      return catalogue.isModel(name) ? try model(name, arguments) : try builtIn(name, arguments)
    }
  }

  private mutating func builtIn(_ name: String, _ arguments: [TypeExpression]) throws(RequestError) -> Any.Type {
    if let type = BuiltInTypes.type(named: name) {
      try checkArguments(of: name, arguments, parameters: [])
      return type
    }
    guard name == "Set" || BuiltInTypes.type(named: name, of: Int.self) != nil else {
      throw .unknownType(name, among: catalogue.names)
    }
    try checkArguments(of: name, arguments, parameters: ["Element"])
    let argument = try resolve(arguments[0])
    return BuiltInTypes.type(named: name, of: argument) ?? argument
  }

  private mutating func model(_ name: String, _ arguments: [TypeExpression]) throws(RequestError) -> Any.Type {
    try checkArguments(of: name, arguments, parameters: catalogue.models[name]?.facts?.genericParameters ?? [])
    var types: [Any.Type] = []
    for argument in arguments { types.append(try anyType(argument)) }
    guard let type = catalogue.models[name]?.type(types) else {
      if arguments.isEmpty {
        throw RequestError(
          "\(name) is not compiled on this system", hint: "it is under an #if or an @available that does not hold here")
      }
      throw RequestError(
        "cannot make \(name.withArguments(arguments.map(\.description)))",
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
      hint: "write \(name.withArguments(parameters)) with real types")
  }

  private mutating func hashable(_ expression: TypeExpression) throws(RequestError) -> any (Decodable & Hashable).Type {
    guard let type = try resolve(expression) as? any (Decodable & Hashable).Type else {
      throw RequestError("\(expression) is not Hashable, so it cannot be in a set or be a dictionary's key")
    }
    return type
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
