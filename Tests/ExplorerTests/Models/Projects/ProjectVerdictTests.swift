import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels

/// The modules that `models` makes of a folder. Nothing is compiled.
func modules(in folder: String, excluding excluded: [String] = []) throws -> [String: Module] {
  let selection = ModelSources.Selection(paths: [.init(name: Files.name(of: folder), path: folder)], excluded: excluded)
  var sources = ModelSources()
  let host = HostProgram(environment: testEnvironment)
  sources.add(try ModelSources.Batch(reading: selection, cache: nil, host: host, activity: Activity()))
  return Dictionary(uniqueKeysWithValues: Project(sources).modules.filter { !$0.files.isEmpty }.map { ($0.name, $0) })
}

extension Module {
  var fileNames: [String] { files.map { Files.name(of: $0.path) }.sorted() }
}

/// Decodes with the projects in Tests/Projects, which only a true reading of their project files gets right.
@Suite struct ProjectVerdictTests {
  static let folder = projectFolder + "/Tests/Projects"

  private func run(_ project: String, _ line: String) throws -> (out: String, err: String, code: Int32) {
    try Scratch().sh("cp -R '\(Self.folder)/\(project)/.' . && \(line)")
  }

  @Test(arguments: [
    ("linked-file", "project", "User", #"{"id":1,"avatar":null}"#),
    ("own-folder-named-pods", "project", "User", #"{"id":1,"avatar":null}"#),
    ("package-define-with-a-condition", "project", "Order", #"{"status":"unknown"}"#),
    ("package-shared-settings", "Tides", "Reading", #"{"height":1.5}"#),
    ("pods-module-name", "Tides", "Reading", #"{"height":{}}"#),
    ("xcode-compilation-conditions", "Tides", "Reading", #"{"height":1.5}"#),
    ("xcode-exception-adds-file", "Tides", "Reading", #"{"height":1.5,"rising":true}"#),
    ("xcode-path-case", "Tides", "Reading", #"{"height":1.5,"rising":true}"#),
    ("xcode-shares-files-with-package", "Repo", "Stamp", #"{"code":"a1"}"#),
  ])
  func theValueIsTheWholeBuilds(project: String, root: String, type: String, value: String) throws {
    let run = try run(project, "json-explorer --json *.json -m \(root) -c 'decode \(type)'")
    #expect(run.code == 0)
    #expect(run.out.contains(#""value":"# + value), "\(run.out)")
  }

  @Test(arguments: ["xcode-exception-removes-file", "xcode-json-project"])
  func anOverloadThatTheTargetLacksDoesNotHelp(project: String) throws {
    let run = try run(project, "json-explorer --json reading.json -m Tides -c 'decode Reading'")
    #expect(run.code == 1)
    #expect(run.out.contains(#""foundation":{"kind":"typeMismatch","codingPath":["rising"]"#), "\(run.out)")
  }

  @Test func theHintNamesTheAbsentPackageAndNoNeighboursFile() throws {
    let run = try run("unrelated-neighbour-file", "json-explorer memo.json -m Diary -c 'decode Memo'")
    #expect(run.code == 2)
    #expect(run.err.contains("check out ClockKitPlus"), "\(run.err)")
  }

  @Test func aPackageIsBuiltThoughSwiftBuildIsTheDefault() throws {
    let run = try run(
      "swiftpm-swiftbuild",
      #"chmod +x bin/*; REAL=$(dirname "$(command -v swiftc)") PATH=$PWD/bin:$PATH "#
        + "json-explorer reading.json -c 'models --build Tides' -c 'decode Reading'")
    #expect(run.out.contains("Reading(height: 1.5)"), "\(run.err)")
  }

  @Test func theModeTheFeaturesAndTheIsolationAreRead() throws {
    let settings = { (path: String, module: String) in try modules(in: "\(Self.folder)/\(path)")[module]?.settings }
    #expect(try settings("package-language-mode/project", "App")?.languageMode == "6")
    #expect(try settings("package-upcoming-feature/project", "App")?.upcomingFeatures == ["MemberImportVisibility"])
    #expect(try settings("package-upcoming-feature/project", "Helpers")?.upcomingFeatures == [])
    let xcode = try #require(try settings("xcode-main-actor-decode/Tides", "Tides"))
    #expect(xcode.isMainActorByDefault)
    #expect(xcode.languageMode == "5")
    #expect(xcode.upcomingFeatures.suffix(2) == ["NonisolatedNonsendingByDefault", "MemberImportVisibility"])
  }

  static let hasDefaultIsolation =
    (try? Toolchain(host: HostProgram(environment: testEnvironment)).version).map { $0 >= .init(major: 6, minor: 2) }
    ?? false

  @Test(
    .enabled(if: hasDefaultIsolation),
    arguments: [
      "true", "echo 'nonisolated struct Reading: Decodable { let height: Int }' > Tides/Tides/Reading.swift",
    ])
  func aPatchOfANonisolatedTypeCompilesInAModuleOnTheMainActor(preparation: String) throws {
    let run = try run(
      "main-actor",
      "\(preparation) && json-explorer readings.json -m Tides -c 'fix [Reading] --write' && swiftc -typecheck "
        + "-module-cache-path $XDG_CACHE_HOME/modules -default-isolation MainActor -swift-version 6 Tides/Tides/*.swift"
    )
    #expect(run.code == 0, "\(run.err)")
  }
}
