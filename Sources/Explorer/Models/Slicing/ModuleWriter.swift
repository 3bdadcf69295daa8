import ExplorerCore
import ExplorerSyntax

/// A module of a slice, ready for the compiler.
struct ModuleSource {
  let module: Module
  /// The name that it is compiled under.
  let name: String
  let files: [EditedSource]
  let remainder: Remainder
  /// The modules of the slice that it imports, however indirectly.
  let dependencies: [Module]
}

/// Puts a slice's files together as modules, each with its imports and the code through which the worker reaches it.
struct ModuleWriter {
  private static let supportName: String = "Support.swift"

  /// The support file has a `#warning` with the name of each module that cannot be imported.
  static func absentModules(in output: String) -> [String] {
    CompilerMessage.warnings(in: output).filter { $0.file == supportName && $0.kind == .warningDirective }.map(\.text)
  }

  private let slicer: Slicer
  private let changes: SliceChanges
  private let writer: SliceWriter
  private let bridge: Bridge
  private var project: Project { slicer.project }
  private let filesByModule: [Module: [SliceFile]]
  /// The modules that are compiled, each after those that it imports.
  private(set) var order: [Module] = []
  private var dependencies: [Module: [Module]] = [:]

  init(_ slicer: Slicer, changes: SliceChanges, marks: Marks, bridge: Bridge) {
    self.slicer = slicer
    self.changes = changes
    self.bridge = bridge
    writer = SliceWriter(slicer, holes: changes.holes, marks: marks)
    filesByModule = Dictionary(grouping: slicer.keptFiles.sorted { $0.swift.name < $1.swift.name }, by: \.place.module)
    let sliced = project.modules.filter { filesByModule[$0] != nil && $0.builtPackage == nil }
    for module in sliced + (builtModules.isEmpty && !sliced.isEmpty ? [] : [project.loose]) { visit(module) }
  }

  /// The modules of the slice that SwiftPM has built.
  var builtModules: [Module] { project.modules.filter { filesByModule[$0] != nil && $0.builtPackage != nil } }

  /// An import that would close a circle is dropped.
  private mutating func visit(_ module: Module) {
    guard dependencies[module] == nil else { return }
    dependencies[module] = []
    let guests = filesByModule[module, default: []].flatMap(modulesUsed(byGuest:))
    let imported = (project.modulesReached(from: module) + guests).uniqued().filter { filesByModule[$0] != nil }
    for other in imported where other.builtPackage == nil { visit(other) }
    dependencies[module] = imported.filter(order.contains).flatMap { dependencies[$0, default: []] + [$0] }.uniqued()
    order.append(module)
  }

  /// A file that belongs to no module needs no `import` for the project's.
  private func modulesUsed(byGuest file: SliceFile) -> [Module] {
    guard project.isGuest(file.place.file) else { return [] }
    let names = Set(file.swift.tokens.dottedNames.flatMap { [$0.rootName, $0] })
    let declaring = names.sorted().flatMap { project.lookUp($0, at: file.place) }.map(\.module)
    return (declaring + slicer.request.modules).uniqued().filter { $0 !== file.place.module }
  }

  func source(of module: Module) -> ModuleSource {
    let files = filesByModule[module, default: []]
    var sources = files.map { file in
      var source = writer.source(of: file)
      source.append(lines: imports(of: file))
      changes.appendExtensions(of: file, to: &source)
      bridge.appendLookUps(of: file.keptNodes, to: &source)
      return source
    }
    for built in module.isLoose ? builtModules : [] {
      var source = EditedSource(name: "Built\(built.name).swift")
      source.append(lines: ["import Foundation", "@testable import \(built.importName)"])
      bridge.appendLookUps(of: filesByModule[built, default: []].flatMap(\.keptNodes), to: &source)
      sources.append(source)
    }
    let name = changes.moduleNames[module] ?? module.name
    var support = EditedSource(name: Self.supportName)
    support.append(lines: ["import Foundation"] + dependencies[module, default: []].map { "import \($0.name)" })
    // A package's extensions show in every file of a module, whichever of them imports it.
    let packages = module.imports.filter { isForeign($0, in: module) && !SystemFrameworks.names.contains($0) }
    support.append(lines: packages.sorted().flatMap(Self.importIfPresent))
    for absent in (files.flatMap(systemImports) + packages).uniqued().sorted() {
      support.append(lines: ["#if !canImport(\(absent))", "#warning(\"\(absent)\")", "#endif"])
    }
    let hasExpressions = files.contains { $0.place.file.id.isOfExpressions }
    let stubs = module === order.last ? changes.linkerStubs : []
    let helpers = [HoleCode.support] + changes.standInTypes.code(for: module) + stubs
    support.append(lines: module.settings.isMainActorByDefault ? helpers.map(Self.nonisolated) : helpers)
    support.append(lines: [bridge.entryPoint(module: name, files: sources.map(\.name), hasExpressions: hasExpressions)])
    let imported = dependencies[module, default: []]
    let seen = (imported + ([module] + imported).flatMap(project.modulesReached)).filter { $0 !== module }.uniqued()
    let remainder = Remainder(
      of: module, seeing: seen, imports: ["import Foundation"] + imported.map { "import \($0.name)" }, in: slicer)
    return ModuleSource(
      module: module, name: name, files: sources + [support], remainder: remainder, dependencies: imported)
  }

  /// Nonisolated code of the user's must be able to call what is generated.
  private static func nonisolated(_ code: String) -> String {
    let file = SwiftFile(name: supportName, text: code)
    let markable = file.declarations.filter { $0.keyword != nil && $0.keyword != .typealias }
    let starts = markable.map { $0.modifiers.first?.tokens.start ?? $0.keywordToken }
    let marked = SplicedText(file.bytes, starts.map { Splice(at: $0.bytes.lowerBound, "nonisolated ") }).text
    return ["#if compiler(>=6.2)", marked, "#else", code, "#endif"].joined(separator: "\n")
  }

  private func systemImports(of file: SliceFile) -> [String] {
    file.imports.filter { isForeign($0, in: file.place.module) }
  }

  /// A model needs no test framework, and loading one is slow.
  private func isForeign(_ name: String, in module: Module) -> Bool {
    project.module(named: name, from: module) == nil && SwiftName.isIdentifier(name)
      && !["Foundation", "XCTest", "Testing", module.importName].contains(name)
  }

  static func importIfPresent(_ name: String) -> [String] {
    ["#if canImport(\(name))", "import \(name)", "#endif"]
  }

  private func imports(of file: SliceFile) -> [String] {
    let summary = file.place.file.summary
    var system = systemImports(of: file)
    // SwiftUI brings @Observable with it, which exists without SwiftUI too.
    if summary.imports.contains("SwiftUI"), file.swift.tokens.mentions("Observable") {
      system.append("Observation")
    }
    // A Mac has no UIKit, but it has the CoreGraphics that UIKit brings, in which `CGPoint` is `Codable`.
    if system.contains("UIKit") || system.contains("WatchKit") { system.append("CoreGraphics") }
    for (part, prefixes) in Self.partsOfFoundation {
      system.removeAll { $0 == part }
      if compiledCode(of: file, names: prefixes) { system.append(part) }
    }
    var lines = ["import Foundation"] + system.uniqued().flatMap(Self.importIfPresent)

    let guests = modulesUsed(byGuest: file)
    let available = dependencies[file.place.module, default: []] + builtModules
    for module in (project.imports(at: file.place) + guests).uniqued() where available.contains(module) {
      let isTestable = project.isGuest(file.place.file) || summary.testableImports.contains(module.importName)
      let attributes = (isTestable ? ["@testable"] : []) + interfaces(of: module, importedBy: file)
      lines += scopedImports(of: module, in: file) ?? [(attributes + ["import", module.name]).joined(separator: " ")]
    }
    return lines
  }

  /// The `@_spi` attributes of a file's import. A file that belongs to no module gets all that there are.
  private func interfaces(of module: Module, importedBy file: SliceFile) -> [String] {
    let nodes =
      project.isGuest(file.place.file)
      ? filesByModule[module, default: []].flatMap(\.keptNodes)
      : file.nodes.filter { $0.declaration.keyword == .import && $0.declaration.name == module.importName }
    return nodes.flatMap { node in
      node.declaration.attributes.filter { $0.name == "_spi" }.map { $0.tokens.text }
    }.uniqued()
  }

  /// On Linux these are modules of their own, which are slow to load and seldom needed. Each has the types whose
  /// names start in these ways.
  static let partsOfFoundation: [(module: String, prefixes: [String])] = [
    ("FoundationNetworking", ["URLSession", "URLRequest", "URLResponse", "HTTPURLResponse", "HTTPCookie", "URLCache"]),
    ("FoundationXML", ["XMLParser", "XMLDocument", "XMLElement", "XMLNode"]),
  ]

  private func compiledCode(of file: SliceFile, names prefixes: [String]) -> Bool {
    file.keptNodes.contains { node in
      let tokens = node.children.isEmpty ? node.declaration.tokens : node.declaration.header
      let skipped = node.isOpen ? [] : node.deferrableCode
      return tokens.contains { token in
        prefixes.contains(where: token.text.hasPrefix) && !skipped.contains { $0.contains(token) }
      }
    }
  }

  /// A file that imports only some types of a module gets no others, since they could clash with another module's.
  private func scopedImports(of module: Module, in file: SliceFile) -> [String]? {
    let imports = file.swift.declarations.filter { $0.keyword == .import && $0.name == module.importName }
    let scoped = imports.compactMap(\.importedMember)
    guard !scoped.isEmpty, scoped.count == imports.count else { return nil }
    let keptNames = filesByModule[module, default: []].flatMap(\.nodes).filter { $0.isKept && !$0.isExtension }
    return scoped.filter { member in keptNames.contains { $0.declaration.name == member.name } }.map {
      "import \($0.rawValue) \(module.name).\($1)"
    }
  }
}
