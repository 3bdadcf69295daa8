import ExplorerCore

/// The types that a job can name. A model hides a template of the same name.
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
  var formatters: [FormatterFacts] = []

  package init() {}

  var names: [String] { models.keys.sorted() + BuiltInTypes.templateNames }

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

  /// The type that an expression names. If it has a union in it, it works only while `unions` is bound.
  func resolve(_ expression: TypeExpression) throws(RequestError) -> (type: any Decodable.Type, unions: UnionScope) {
    var resolver = TypeResolver(catalogue: self)
    let type = try resolver.resolve(expression)
    return (type, resolver.unions)
  }

  /// Nil for a type that can be decoded.
  func resolveIfOnlyEncodable(_ expression: TypeExpression) throws(RequestError) -> (any Encodable.Type)? {
    if case .array(let element) = expression { return try resolveIfOnlyEncodable(element)?.encodableArrayType }
    guard case .named(.path) = expression else { return nil }
    var resolver = TypeResolver(catalogue: self)
    let type = try resolver.anyType(expression)
    guard !(type is any Decodable.Type) else { return nil }
    guard let encodable = type as? any Encodable.Type else { throw .notEncodable(expression.description) }
    return encodable
  }
}

extension Encodable {
  fileprivate static var encodableArrayType: any Encodable.Type { [Self].self }
}

extension RequestError {
  static func notEncodable(_ name: String) -> RequestError {
    RequestError("\(name) is not Encodable", hint: "declare it Codable to encode it")
  }

  static func unknownType(_ name: String, among names: [String]) -> RequestError {
    let known = names + BuiltInTypes.standardNames
    let nested = known.first { $0.hasSuffix("." + name) }
    return nested.map { RequestError("unknown type \(name.quoted)", hint: "did you mean `\($0)`?") }
      ?? .unknown("type", name, among: known, otherwise: "`types` lists the types, and `models PATH` adds your own")
  }
}
