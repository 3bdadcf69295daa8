import ExplorerCore
import ExplorerSyntax

/// Writes Swift that makes a plain value of a type, for the user to start from.
struct StarterExpression {
  /// A type may hold itself.
  private static let depthLimit: Int = 3
  private static let standardValues: [String: String] = [
    "String": "\"\"", "Bool": "false", "Double": "0", "Float": "0", "Decimal": "0", "TimeInterval": "0",
    "Date": "Date()",
    "UUID": "UUID()", "Data": "Data()", "URL": "URL(string: \"https://example.com\")!",
  ]

  let directory: ModelDirectory

  func making(_ type: DeclaredType, depth: Int = 0) throws -> String {
    let members = try directory.parts(of: type).flatMap(\.declaration.members)
    if let first = members.filter({ $0.keyword == .case }).flatMap(\.bindings).first {
      let payload = try first.payload.map {
        try argument($0.label, of: SwiftType($0.value.asType), in: type, depth: depth)
      }
      return (depth == 0 ? type.name : "") + "." + first.name
        + (payload.isEmpty ? "" : "(\(payload.joined(separator: ", ")))")
    }
    let facts = try directory.facts(of: type)
    let own = members.first { $0.keyword == .initializer && !$0.isDecodingInitializer && !$0.isPrivate }
    let parameters: [(label: String?, type: SwiftType)]
    if let own, facts.places.hasOwnInitializer {
      parameters = own.parameters.filter { $0.defaultValue == nil }.map {
        ($0.label == "_" ? nil : $0.label, SwiftType($0.type))
      }
    } else {
      parameters = facts.properties.filter { $0.initialValue == nil }.map { ($0.name, $0.swiftType) }
    }
    return
      "\(type.name)(\(try parameters.map { try argument($0, of: $1, in: type, depth: depth) }.joined(separator: ", ")))"
  }

  private func argument(_ label: String?, of type: SwiftType, in owner: DeclaredType, depth: Int) throws -> String {
    try (label.map { $0 + ": " } ?? "") + value(of: type, in: owner, depth: depth)
  }

  private func value(of type: SwiftType, in owner: DeclaredType, depth: Int) throws -> String {
    switch type {
    case .optional: return "nil"
    case .array, .set: return "[]"
    case .dictionary: return "[:]"
    case .named:
      let name = type.description
      if let own = directory.project.lookUp(name, within: owner.name, at: owner.place).first,
        own.entry.keyword != .protocol,
        own.entry.keyword != .typealias, depth < Self.depthLimit
      {
        return try making(own, depth: depth + 1)
      }
      return Self.standardValues[name] ?? (type.isInteger ? "0" : CoderRecipe.placeholder(for: name))
    }
  }
}

extension RequestError {
  /// For a type of which no value could be made from a document.
  package static func toBuild(_ type: TypeExpression?, in store: ModelStore, because message: String) throws
    -> RequestError
  {
    guard let model = try type?.names.last.flatMap({ try store.model(named: $0) }) else {
      return RequestError(message, hint: "load a document, or give `encode` a value in Swift")
    }
    let value = try StarterExpression(directory: store.directory).making(model)
    return RequestError(
      message, hint: "build one in Swift, starting from `encode \(type?.isArray == true ? "[\(value)]" : value)`")
  }
}
