import ExplorerCore

/// The Swift that is compiled with the user's models, through which the worker finds them.
///
/// Each file gets a function at its end that names its types, one to a line: from there private types are in sight,
/// and a line that does not compile costs only its own type.
struct Bridge {
  /// The types that were asked for. Others are offered only where that costs next to nothing.
  let requested: Set<TypeID>
  let project: Project
  /// The types whose lines the compiler has rejected.
  var rejected: Set<TypeID> = []

  static func entryPoint(ofModule name: String) -> String { "json_explorer_\(name.stableHash)" }

  private static func function(inFile name: String) -> String { "__types\(name.stableHash)" }

  /// The type that a declaration gives the worker, if it gives one.
  func offeredType(_ node: SliceNode) -> DeclaredType? {
    guard node.declaration.isType || node.declaration.keyword == .typealias, let type = node.type,
      let declared = type.declared, declared.file === node.file.place.file
    else { return nil }
    let isPlain = genericLevels(of: node).joined().isEmpty && node.owner?.keyword != .protocol
    let isReady = node.distance == 0 && isPlain && node.declaration.isType && type.ancestors.includesDecodable
    return isReady || requested.contains(declared.identifier) ? declared : nil
  }

  func appendLookUps(of nodes: [SliceNode], to source: inout EditedSource) {
    source.append(lines: [
      "func \(Self.function(inFile: source.name))(_ name: Swift.String, _ arguments: [Any.Type]) -> Any.Type? {"
    ])
    for node in nodes {
      guard let identifier = offeredType(node)?.identifier, !rejected.contains(identifier) else { continue }
      let line = lookUp(node, identifier: identifier)
      source.append(lines: source.file == nil ? [line] : node.guarding([line]), from: .lookUp(identifier))
    }
    source.append(lines: ["return nil", "}"])
  }

  private typealias GenericParameter = (name: String, constraints: [String])

  /// The generic parameters for each part of a type's name.
  private func genericLevels(of node: SliceNode) -> [[GenericParameter]] {
    let outer = node.owner?.declarations.first.map(genericLevels)
    let depth = node.qualifiedName.count { $0 == "." }
    let padded = Array(repeating: [], count: depth) + (outer ?? [])
    return padded.suffix(depth) + [node.declaration.genericParameters]
  }

  /// A generic type is made by opening each argument in a nested function that has the parameter's constraints.
  private func lookUp(_ node: SliceNode, identifier: TypeID) -> String {
    let levels = genericLevels(of: node)
    let spelled = zip(node.qualifiedName.split(separator: "."), levels).map { name, parameters in
      "`\(name)`" + (parameters.isEmpty ? "" : "<\(parameters.map(\.name).joined(separator: ", "))>")
    }
    let parameters = Array(levels.joined())
    var body = "return \(spelled.joined(separator: ".")).self"
    for (position, parameter) in parameters.enumerated().reversed() {
      let bound = parameter.constraints.joined(separator: " & ").lines.joined(separator: " ")
      let argument =
        bound.isEmpty ? "Swift.Optional(arguments[\(position)])" : "arguments[\(position)] as? any (\(bound)).Type"
      let generic = parameter.name + (bound.isEmpty ? "" : ": " + bound)
      body =
        "func open\(position)<\(generic)>(_: \(parameter.name).Type) -> Any.Type? { \(body) }; "
        + "guard let type = \(argument) else { return nil }; return _openExistential(type, do: open\(position))"
    }
    return "if __isNamed(\(identifier.description.swiftLiteral), name, \(parameters.count), arguments) { \(body) }"
  }

  /// The function that takes the worker's hooks from a table, and leaves the module's types and expressions in it.
  func entryPoint(module: String, files: [String], hasExpressions: Bool) -> String {
    let lookUps = files.map { "if let type = \(Self.function(inFile: $0))(name, arguments) { return type }" }
    let expressions = """
      table.pointee["expressions"] = { (index: Swift.Int) throws -> Any? in
        nonisolated(unsafe) var value: Any? = nil
        try _Concurrency.MainActor.assumeIsolated { value = try \(SwiftExpression.function)(index) }
        return value
      }
      """
    // A bare `==` on each line would make the type checker weigh every overload that the models declare.
    return """
      func __isNamed(_ wanted: Swift.String, _ name: Swift.String, _ count: Swift.Int, _ arguments: [Any.Type]) -> Swift.Bool {
        wanted == name && count == arguments.count
      }
      @_cdecl("\(Self.entryPoint(ofModule: module))") public func __attach(_ pointer: Swift.UnsafeMutableRawPointer) {
        let table = pointer.assumingMemoryBound(to: [Swift.String: Any].self)
        __Hooks.table = table.pointee
        table.pointee["types"] = { (name: Swift.String, arguments: [Any.Type]) -> Any.Type? in
          \(lookUps.joined(separator: "\n"))
          return nil
        }
        \(hasExpressions ? expressions : "")
      }
      """
  }
}
