import ExplorerCore
import ExplorerSyntax

/// Finds the calls whose decoder shows only beside the function that they call: as `with: .api`, or as a default.
struct ImplicitDecoders {
  private struct Helper {
    let function: Declaration
    let parameter: Declaration.Parameter
    let file: SwiftFile
  }

  private let directory: ModelDirectory
  private let uses: CoderUses

  init(in directory: ModelDirectory) throws {
    self.directory = directory
    uses = try directory.uses(of: .jsonDecoder)
  }

  func all() throws -> [CoderUses.Use] {
    let helpers = try helpers()
    let names = Set(helpers.map(\.function.name))
    return try directory.project.ownModules.filter { $0.role != .test }.flatMap { module in
      try module.files.filter { !module.hasTests(in: $0) && names.contains(where: $0.mayContain) }.flatMap { source in
        let file = try source.parsed()
        return file.tokens.calls.filter { names.contains($0.name) && !$0.nameToken.isDeclared }.flatMap { call in
          helpers.compactMap { use(of: $0, by: call, in: file, of: module) }
        }
      }
    }
  }

  private func helpers() throws -> [Helper] {
    try directory.appFiles.filter { $0.summary.namedCoders.contains(.jsonDecoder) }.flatMap { source in
      let file = try source.parsed()
      return file.everyDeclaration.map(\.declaration).filter { $0.keyword == .func }.flatMap { function in
        function.parameters.filter { $0.type.name == CoderKind.jsonDecoder.className }.map {
          Helper(function: function, parameter: $0, file: file)
        }
      }
    }
  }

  private func use(of helper: Helper, by call: FunctionCall, in file: SwiftFile, of module: Module) -> CoderUses.Use? {
    guard call.name == helper.function.name, helper.function.mayBeCalled(by: call) else { return nil }
    let location = file.location(of: call.nameToken)
    let coder: CoderResolver.Coder?
    if let value = call.argument(labelled: helper.parameter.label) {
      guard value.start.text == "." else { return nil }
      coder =
        value.compactText == ".init()" ? .plain(location) : uses.resolver.coder(meantBy: value, in: file, of: module)
    } else {
      // `LibraryDecodes` has the calls that are left with a plain one.
      coder = helper.parameter.defaultValue.flatMap { value in
        value.isPlain(.jsonDecoder) ? nil : uses.resolver.coder(meantBy: value, in: helper.file, of: module)
      }
    }
    let passed = call.arguments.compactMap(\.value.metatype)
    let result = file.declarations(around: call.nameToken).last?.declaration.result
    let typeNames = (passed.isEmpty ? [result].compactMap { $0 } : passed).flatMap(\.tokens.dottedNames).map(\.lastName)
    return coder.map {
      CoderUses.Use(
        typeNames: typeNames, coder: $0, role: module.role, location: location, hasFreshCoder: false, names: [])
    }
  }
}
