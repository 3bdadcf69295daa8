/// The Swift that is compiled with the user's models, through which the worker finds them.
///
/// Each file gets a function at its end that names its types, one to a line: from there private types are in sight,
/// and a line that does not compile costs only its own type.
struct Bridge {
  static let moduleName: String = "UserModels"
  static let entryPoint: String = "json_explorer_models"
  static let absentImportMark: String = "json-explorer has no module "

  let decoderExpression: String?
  /// Lines that the compiler has rejected.
  var rejected: Set<String> = []

  func ending(for copy: WorkingCopy, at index: Int, among copies: [WorkingCopy], except unavailable: Set<String>)
    -> [String]
  {
    let modules = copy.imports.uniqued().filter { $0 != "Foundation" && SwiftName.isIdentifier($0) }
    var lines = ["import Foundation"]
    // On Linux, URLSession is in a module of its own.
    if copy.file.tokens.contains(where: {
      ["URLSession", "URLRequest", "URLResponse", "HTTPURLResponse"].contains($0.text)
    }) {
      lines += ["#if canImport(FoundationNetworking)", "import FoundationNetworking", "#endif"]
    }
    for module in modules {
      lines += [
        "#if canImport(\(module))", "import \(module)", "#else", "#warning(\"\(Self.absentImportMark)\(module)\")",
        "#endif",
      ]
    }
    lines.append("func __modelType\(index)(_ name: Swift.String, _ arguments: [Any.Type]) -> Any.Type? {")
    var generics: [String: Declaration] = [:]
    for (owner, declaration) in copies.flatMap(\.file.everyDeclaration) where declaration.namesType {
      generics[declaration.qualifiedName(in: owner)] = declaration
    }
    for (owner, declaration) in copy.file.everyDeclaration
    where declaration.isType || declaration.keyword == "typealias" {
      let name = declaration.qualifiedName(in: owner)
      let isKey = declaration.inherited.contains { $0.text.hasSuffix("CodingKey") }
      guard !isKey, !unavailable.contains(name), owner.flatMap({ generics[$0]?.keyword }) != "protocol" else {
        continue
      }
      lines.append(Self.lookUp(name, declarations: generics))
    }
    return (lines + ["return nil", "}"]).map { rejected.contains($0) ? "" : $0 }
  }

  /// A generic type is made by opening each argument in a nested function that has the parameter's constraints.
  private static func lookUp(_ name: String, declarations: [String: Declaration]) -> String {
    let parts = name.split(separator: ".").map(String.init)
    let levels = parts.indices.map { declarations[parts[...$0].joined(separator: ".")]?.genericParameters ?? [] }
    let spelled = zip(parts, levels).map {
      "`\($0)`" + ($1.isEmpty ? "" : "<\($1.map(\.name).joined(separator: ", "))>")
    }
    let parameters = Array(levels.joined())
    var body = "return \(spelled.joined(separator: ".")).self"
    for (position, parameter) in parameters.enumerated().reversed() {
      let bound = parameter.constraints.joined(separator: " & ").lines.joined(separator: " ")
      let argument =
        bound.isEmpty ? "Swift.Optional(arguments[\(position)])" : "arguments[\(position)] as? any (\(bound)).Type"
      body =
        "func open\(position)<\(parameter.name)\(bound.isEmpty ? "" : ": " + bound)>(_: \(parameter.name).Type) -> Any.Type? { \(body) }; "
        + "guard let type = \(argument) else { return nil }; return _openExistential(type, do: open\(position))"
    }
    return "if name == \(name.swiftLiteral), arguments.count == \(parameters.count) { \(body) }"
  }

  /// The file with the entry point. It gives a decoder by the name of an inferred one, or the user's for no name, and
  /// an encoder of the same name if there is one.
  func main(copies: [WorkingCopy], inferredCoders: [String]) -> String {
    let encoders = copies.flatMap(\.file.everyDeclaration).filter {
      $0.owner == "JSONEncoder" && $0.declaration.has("static")
    }
    let named = inferredCoders.map { ($0.swiftLiteral, "JSONDecoder.`\($0)`", $0) }
    let chosen = decoderExpression.map { [("nil", $0, String($0.split(separator: ".").last ?? ""))] } ?? []
    let cases = (named + chosen).map { label, expression, name in
      let encoder = encoders.contains { $0.declaration.name == name } ? "JSONEncoder.`\(name)`" : "nil"
      return
        "case \(label):\nlet __decoder: Foundation.JSONDecoder = try \(expression)\nreturn (__decoder, \(encoder))\n"
    }
    return """
      import Foundation
      typealias __Coders = (Foundation.JSONDecoder?, Foundation.JSONEncoder?)
      @_cdecl("\(Self.entryPoint)") public func __models(_ result: Swift.UnsafeMutableRawPointer) {
        let lookUps: [(Swift.String, [Any.Type]) -> Any.Type?] = [\(copies.indices.map { "__modelType\($0)" }.joined(separator: ", "))]
        result.assumingMemoryBound(to: [Swift.String: Any].self).pointee = [
          "types": { (name: Swift.String, arguments: [Any.Type]) -> Any.Type? in
            for lookUp in lookUps { if let type = lookUp(name, arguments) { return type } }
            return nil
          },
          "coders": { (name: Swift.String?) throws -> __Coders in try MainActor.assumeIsolated { try __coders(name) } },
        ]
      }
      @MainActor func __coders(_ __name: Swift.String?) throws -> __Coders {
        switch __name {
        \(cases.joined())default: return (nil, nil)
        }
      }
      """
  }
}
