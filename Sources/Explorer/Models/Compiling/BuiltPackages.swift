import ExplorerCore
import Foundation

/// The modules that SwiftPM has built for `models --build`, and what it takes to compile and link against them.
struct BuiltPackages {
  /// The part of SwiftPM's `description.json` that is used.
  private struct Description: Decodable {
    struct Command: Decodable {
      var moduleName: String
      var importPath: String
      var objects: [String]
      var otherArguments: [String]
    }

    var swiftCommands: [String: Command]
    var targetDependencyMap: [String: [String]]
  }

  private struct Product {
    var flags: [String] = []
    var objects: [String] = []
  }

  /// What each module needs, its dependencies included.
  private var products: [String: Product] = [:]

  var flags: [String] { products.sorted { $0.key < $1.key }.flatMap(\.value.flags) }
  var objects: [String] { Set(products.values.flatMap(\.objects)).sorted() }
  var fingerprint: String { objects.map(Toolchain.fingerprint(of:)).joined(separator: "\n") }

  init() {}

  /// Runs `swift build`, and so the manifest and the plug-ins, of each package that the user asked that for.
  init(for sources: ModelSources, host: HostProgram, activity: Activity) throws {
    for package in sources.batches.compactMap(\.selection).filter(\.isBuilt).flatMap(\.paths) {
      guard Files.exists(package.path + "/Package.swift") else {
        throw RequestError("\(package.name) has no Package.swift", hint: "--build takes the folder of a Swift package")
      }
      host.showProgress("building \(package.name) with SwiftPM")
      let toolchain = try Toolchain(host: host)
      // Swift Build, which is the default from SwiftPM 6.4, leaves no description of the build.
      let arguments = ["build", "--build-system", "native", "--package-path", package.path]
      let build = try toolchain.runPackageManager(arguments, activity: activity)
      guard build.succeeded else {
        let lines = build.text.trimmed.lines
        let errors = lines.filter { $0.contains("error:") && !$0.hasPrefix(" ") }.uniqued()
        throw RequestError(
          "SwiftPM cannot build \(package.name)", hint: "without --build, only what a type needs is compiled",
          details: Array(errors.isEmpty ? lines.suffix(8) : errors.prefix(8)))
      }
      try read(productsIn: Files.resolved(package.path + "/.build/debug") ?? package.path, of: package.name)
    }
  }

  private mutating func read(productsIn folder: String, of package: String) throws {
    guard let data = FileManager.default.contents(atPath: folder + "/description.json"),
      let description = try? JSONDecoder().decode(Description.self, from: data)
    else { throw RequestError("SwiftPM built \(package), but left no description of the build in \(folder)") }
    // A macro and what it uses are built for the compiler to run, in folders of their own.
    let commands = description.swiftCommands.values.filter { !$0.importPath.hasSuffix("-tool") }
    let commandsByModule = Dictionary(commands.map { ($0.moduleName, $0) }) { first, _ in first }
    for command in commands {
      var modules = [command.moduleName]
      var next = 0
      while next < modules.count {
        let isMacro = commandsByModule[modules[next]] == nil && Files.exists("\(folder)/\(modules[next])-tool.build")
        modules +=
          isMacro
          ? [] : description.targetDependencyMap[modules[next], default: []].uniqued().filter { !modules.contains($0) }
        next += 1
      }
      let objects = modules.flatMap { commandsByModule[$0]?.objects ?? Self.objects(under: "\(folder)/\($0).build") }
      let flags = ["-I", command.importPath] + Self.importFlags(among: command.otherArguments)
      products[command.moduleName] = Product(flags: flags, objects: objects)
    }
  }

  /// The object files of a C target.
  private static func objects(under folder: String) -> [String] {
    let paths = (try? FileManager.default.subpathsOfDirectory(atPath: folder)) ?? []
    return paths.filter { $0.hasSuffix(".o") }.map { "\(folder)/\($0)" }
  }

  /// The flags that find C modules and macros.
  private static func importFlags(among arguments: [String]) -> [String] {
    var flags: [String] = []
    for (flag, value) in zip(arguments, arguments.dropFirst()) {
      let isPath = value.hasPrefix("/") || value.hasPrefix("-I") || value.hasPrefix("-fmodule-map-file")
      let isPlugin = flag == "-Xfrontend" && (value == "-load-plugin-executable" || value.contains("#"))
      if (flag == "-Xcc" && isPath) || isPlugin { flags += [flag, value] }
    }
    return flags
  }

  /// Only what these modules need.
  func selecting(_ modules: [Module]) -> BuiltPackages {
    var selected = self
    selected.products = products.filter { name, _ in modules.contains { $0.importName == name } }
    return selected
  }
}
