import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct ModuleLayoutTests {
  /// A project in JSON whose targets have these folders, and all name their modules `module` if that is given.
  private func project(_ folders: [String: [String]], module: String = "$(TARGET_NAME)") -> String {
    let files = folders.flatMap { target, paths in
      paths.map { #"{kind: "folder", path: "\#($0)", "target-membership": ["\#(target)"]}"# }
    }
    let targets = folders.keys.sorted().map { #"{name: "\#($0)"}"# }
    return """
      {configurations: ["Release"], "build-settings": {PRODUCT_MODULE_NAME: "\(module)"},
       files: [\(files.joined(separator: ","))], targets: [\(targets.joined(separator: ","))]}
      """
  }

  @Test(arguments: [
    (["App": ["Sources/Base", "App"]], ["App": ["A.swift", "B.swift"], "Base": ["B.swift"]]),
    (["Copy": ["Sources/Base"], "App": ["App"]], ["App": ["A.swift"], "Base": ["B.swift"]]),
    (["Base": ["Sources/Base", "App"]], ["Base": ["A.swift", "B.swift"]]),
  ])
  func anXcodeTargetSharesAPackagesFilesOnlyIfItIsAnotherModule(folders: [String: [String]], files: [String: [String]])
    throws
  {
    let scratch = try Scratch([
      "Package.swift": manifest(#".target(name: "Base")"#), "Sources/Base/B.swift": "", "App/A.swift": "",
      "App.xcodeproj/project.xcproj": project(folders),
    ])
    #expect(try modules(in: scratch.path).mapValues(\.fileNames) == files)
  }

  @Test(arguments: [
    (["Phone": ["A"], "Shop": ["B"]], ["Phone": ["A.swift"], "Shop": ["B.swift"]]),
    (["Phone": ["A", "B"], "Shop": ["A", "B"]], ["Shop": ["A.swift", "B.swift"]]),
  ])
  func targetsWithOneModuleNameAreOneModuleOnlyWithTheSameFiles(folders: [String: [String]], files: [String: [String]])
    throws
  {
    let scratch = try Scratch([
      "A/A.swift": "", "B/B.swift": "", "App.xcodeproj/project.xcproj": project(folders, module: "Shop"),
    ])
    #expect(try modules(in: scratch.path).mapValues(\.fileNames) == files)
  }

  @Test(arguments: [
    ("App/Pods", "App/Podfile", true), ("App/Pods", "App/Pods/Manifest.lock", true), ("App/Pods", "Notes.md", false),
    ("Pods", "Notes.md", true), ("Pods", "Pods/Pod.swift", false),
  ])
  func aFolderNamedPodsMayBeTheAppsOwn(folder: String, file: String, isDependency: Bool) throws {
    let scratch = try Scratch(["App/A.swift": "", "\(folder)/Kit/B.swift": "", file: ""])
    #expect(try (modules(in: scratch.path)["Kit"]?.role == .dependency) == isDependency)
  }

  @Test(arguments: [
    ("../../Shared/S.swift L.swift", ["A.swift", "S.swift"], 0), ("../../Shared Linked", ["A.swift", "S.swift"], 0),
    ("../../.hidden/H.swift L.swift", ["A.swift", "H.swift"], 0), ("A.swift L.swift", ["A.swift"], 0),
    ("../../../Outside/O.swift L.swift", ["A.swift"], 1), ("../../../Outside Linked", ["A.swift"], 1),
    ("Nothing.swift L.swift", ["A.swift"], 1), ("../../../Pictures Linked", ["A.swift"], 0),
    ("../.. Loop", ["A.swift"], 0),
  ])
  func aLinkIsFollowedInsideTheFolderAndReportedOutsideIt(link: String, files: [String], leftOut: Int) throws {
    let scratch = try Scratch([
      "P/Package.swift": manifest(#".target(name: "App")"#), "P/Sources/App/A.swift": "", "P/Shared/S.swift": "",
      "P/.hidden/H.swift": "", "Outside/O.swift": "", "Pictures/a.png": "",
    ])
    #expect(try scratch.sh("(cd P/Sources/App && ln -s \(link))").code == 0)
    let app = try #require(try modules(in: scratch.path + "/P")["App"])
    #expect(app.fileNames == files)
    #expect(app.assumptions.map(\.kind) == Array(repeating: .leftOut, count: leftOut))
  }

  @Test func aTypeCountsForTheModuleWhereItLiesAndNotForOneThatLinksToIt() throws {
    let scratch = try Scratch([
      "Package.swift": manifest(#".target(name: "Again")"#, #".target(name: "Kit", exclude: ["B.swift"])"#),
      "Sources/Kit/A.swift": "struct A: Decodable {}", "Sources/Kit/B.swift": "",
    ])
    #expect(try scratch.sh("ln -s Kit Sources/Again").code == 0)
    let shell = Shell(in: scratch)
    shell("models .")
    #expect(shell.models.directory.candidates(for: "A").map(\.module.name) == ["Kit"])
    #expect(shell.models.directory.candidates(for: "Again.A").count == 1)
  }

  @Test func aFileThatXcodeListsOutsideTheFolderIsReportedAndPointedTo() throws {
    let scratch = try Scratch([
      "P/App.xcodeproj/project.xcproj": project(["App": ["App", "../Shared"]]), "P/App/A.swift": "",
      "Shared/S.swift": "struct Shared {}", "Game/G.swift": "struct Tile {}",
    ])
    let folder = scratch.path + "/P"
    #expect(try modules(in: folder)["App"]?.assumptions.map(\.kind) == [.leftOut])
    var sources = ModelSources()
    let selection = ModelSources.Selection(paths: [.init(name: "P", path: folder)])
    sources.add(try ModelSources.Batch(reading: selection, cache: nil, host: HostProgram(), activity: Activity()))
    let search = NeighbourSearch(sources: sources, host: HostProgram())
    #expect(search.file(declaring: "Shared") == scratch.path + "/Shared/S.swift")
    #expect(search.file(declaring: "Tile") == nil)
  }
}
