import Testing

@testable import ExplorerCore
@testable import ExplorerModels

@Suite struct XcodeProjectTests {
  /// A project whose target App has the folder App. Its release build has Config/Project.xcconfig if `files` does.
  private func scratch(
    project: String = "", target: String = "", debug: String = "", exceptions: String = "",
    files: [String: String] = [:]
  ) throws -> Scratch {
    let base =
      files["Config/Project.xcconfig"] == nil
      ? "" : "baseConfigurationReferenceAnchor = X; baseConfigurationReferenceRelativePath = Project.xcconfig;"
    let text = """
      { rootObject = P; objects = {
        P = { mainGroup = G; targets = (T); buildConfigurationList = PL; };
        G = { children = (S, X); };
        S = { isa = PBXFileSystemSynchronizedRootGroup; path = App; exceptions = (E); };
        X = { isa = PBXFileSystemSynchronizedRootGroup; path = Config; };
        E = { target = T; \(exceptions) };
        PL = { buildConfigurations = (PD, PR); }; TL = { buildConfigurations = (TD, TR); };
        PD = { name = Debug; buildSettings = { \(project) }; }; PR = { name = Release; \(base) buildSettings = { \(project) }; };
        TD = { name = Debug; buildSettings = { \(target) \(debug) }; }; TR = { name = Release; buildSettings = { \(target) }; };
        T = { name = App; buildConfigurationList = TL; fileSystemSynchronizedGroups = (S); };
      }; }
      """
    return try Scratch(
      files.merging(["App.xcodeproj/project.pbxproj": text, "App/A.swift": "", "App/B.swift": ""]) { $1 })
  }

  private func app(in scratch: Scratch) throws -> Module { try #require(try modules(in: scratch.path)["App"]) }

  @Test(arguments: [
    ("", "", true), ("IPHONEOS_DEPLOYMENT_TARGET = 14.7;", "", false),
    ("", "IPHONEOS_DEPLOYMENT_TARGET = 13.0;", false),
    (#"IPHONEOS_DEPLOYMENT_TARGET = "$(LEAST)";"#, "", false), ("MACOSX_DEPLOYMENT_TARGET = 10.13;", "", true),
    (#"SUPPORTED_PLATFORMS = "iphoneos macosx"; MACOSX_DEPLOYMENT_TARGET = 11.0;"#, "", false),
    ("SDKROOT = watchos; WATCHOS_DEPLOYMENT_TARGET = 8.0;", "", true),
    ("SDKROOT = appletvos; TVOS_DEPLOYMENT_TARGET = 14.0;", "", false),
  ])
  func formatStylesNeedEveryDeploymentTargetToBeKnownAndNew(target: String, debug: String, hasThem: Bool) throws {
    let scratch = try scratch(
      project: "SDKROOT = iphoneos; IPHONEOS_DEPLOYMENT_TARGET = 15.0;", target: target, debug: debug)
    #expect(try app(in: scratch).settings.hasFormatStyles == hasThem)
  }

  @Test func conditionsAreInheritedThroughEveryLevel() throws {
    let scratch = try scratch(
      project: #"SWIFT_ACTIVE_COMPILATION_CONDITIONS = "$(inherited) PROJECT"; SDKROOT = iphoneos;"#,
      target: #"SWIFT_ACTIVE_COMPILATION_CONDITIONS = ("$(inherited)", "$(FOR_$(CONFIGURATION))"); FOR_Debug = DEBUG;"#,
      files: [
        "Config/Project.xcconfig": """
        #include "common/base.xcconfig"
        #include? "Mine.xcconfig"
        SWIFT_ACTIVE_COMPILATION_CONDITIONS[sdk=iphoneos*] = $(inherited) PHONE // REMARK
        SWIFT_ACTIVE_COMPILATION_CONDITIONS[sdk=macosx*] = MAC
        """,
        "Config/Common/Base.xcconfig":
          "SWIFT_ACTIVE_COMPILATION_CONDITIONS = BASE;\nOTHER_SWIFT_FLAGS = \"-D\" \"ONE\" -DTWO -Xcc -DC",
      ])
    let settings = try app(in: scratch).settings
    #expect(
      settings.variants == [
        .init(platform: .iOS, defines: ["BASE", "PHONE", "PROJECT", "ONE", "TWO"]),
        .init(platform: .iOS, defines: ["PROJECT", "DEBUG"]),
      ])
    #expect(settings.listsEveryDefine)
  }

  @Test func aSettingWithoutInheritedReplacesTheOneBelow() throws {
    let scratch = try scratch(
      project: "OTHER_SWIFT_FLAGS = -DOLD;", target: #"OTHER_SWIFT_FLAGS = "-DNEW $(A)"; A = "$(B)"; B = "$(A)";"#)
    #expect(try app(in: scratch).settings.variants[0].defines == ["NEW"])
  }

  @Test(arguments: [
    ("SDKROOT = watchos;", [BuildSettings.Platform.watchOS]),
    ("SDKROOT = iphoneos; SUPPORTS_MACCATALYST = YES;", [.iOS, .macCatalyst]),
    (#"SDKROOT = auto; SUPPORTED_PLATFORMS = "iphoneos iphonesimulator xros";"#, [.iOS, .visionOS]),
    ("", BuildSettings.everyPlatform),
  ])
  func thePlatformsAreThoseOfTheSDKs(settings: String, platforms: [BuildSettings.Platform]) throws {
    #expect(try app(in: scratch(target: settings)).settings.variants.map(\.platform).uniqued() == platforms)
  }

  @Test(arguments: [
    (
      "SWIFT_VERSION = 5.0; SWIFT_UPCOMING_FEATURE_IMPORT_OBJC_FORWARD_DECLS = YES;", "5",
      ["ImportObjcForwardDeclarations"]
    ),
    ("SWIFT_VERSION = 4.2; SWIFT_UPCOMING_FEATURE_EXISTENTIAL_ANY = NO;", "4.2", []),
    (
      "SWIFT_VERSION = 6.2; SWIFT_APPROACHABLE_CONCURRENCY = YES; SWIFT_UPCOMING_FEATURE_INFER_ISOLATED_CONFORMANCES = NO;",
      "6",
      [
        "DisableOutwardActorInference", "GlobalActorIsolatedTypesUsability", "InferSendableFromCaptures",
        "NonisolatedNonsendingByDefault",
      ]
    ),
  ])
  func theModeAndTheFeaturesAreTheCompilers(text: String, mode: String, features: [String]) throws {
    let settings = try app(in: scratch(target: text)).settings
    #expect(settings.languageMode == mode)
    #expect(settings.upcomingFeatures == features)
    #expect(!settings.isMainActorByDefault)
  }

  @Test func anXcconfigMayNameTheModuleAndIsReadAgainThoughTheProjectIsCached() throws {
    let scratch = try scratch(files: [
      "Config/Project.xcconfig": "PRODUCT_NAME = $(TARGET_NAME) Pro", "App/C.swift": "struct C: Decodable {}",
    ])
    let show = "sleep 0.1; json-explorer -m . -c 'types App_Pro.C'"
    #expect(try scratch.sh(show).code == 0)
    #expect(try scratch.sh("echo > Config/Project.xcconfig; \(show)").code == 2)
  }

  @Test(arguments: [("", 1), ("SWIFT_VERSION = 5.0;", 0)])
  func anAbsentXcconfigLeavesTheConditionsOpen(settings: String, assumptions: Int) throws {
    let app = try app(in: scratch(target: settings, files: ["Config/Project.xcconfig": #"#include "Keys.xcconfig""#]))
    #expect(!app.settings.listsEveryDefine)
    #expect(app.assumptions.count == assumptions)
  }

  @Test(arguments: [
    ("", "membershipExceptions = (b.swift, Info.plist);", ["A.swift"]),
    ("SDKROOT = iphoneos;", "platformFiltersByRelativePath = { A.swift = (ios); B.swift = (macos); };", ["A.swift"]),
    (#"EXCLUDED_SOURCE_FILE_NAMES = "*.swift"; INCLUDED_SOURCE_FILE_NAMES = App/B.swift;"#, "", ["B.swift"]),
    ("", "membershipExceptions = (Other/B.swift);", ["A.swift", "B.swift"]),
  ])
  func aFolderLosesTheFilesThatTheTargetLeavesOut(settings: String, exceptions: String, files: [String]) throws {
    #expect(try app(in: scratch(target: settings, exceptions: exceptions)).fileNames == files)
  }

  @Test(arguments: ["project.pbxproj", "project.xcproj"])
  func aProjectThatCannotBeReadIsAnAssumption(file: String) throws {
    let scratch = try Scratch(["P/App.xcodeproj/\(file)": "{ <<<<<<< HEAD", "P/App/A.swift": ""])
    let assumptions = try modules(in: scratch.path + "/P")["P"]?.assumptions
    #expect(assumptions?.map(\.kind) == [.projectFile])
    #expect(assumptions?.first?.location?.file == "P/App.xcodeproj/\(file)")
  }

  @Test func aProjectInJSONHasTheSameFilesAndSettings() throws {
    let project = """
      // A comment, bare keys and trailing commas.
      { configurations: ["Debug", {name: "Release", file: {anchor: "Settings/Config", "relative-path": "R.xcconfig"}},],
        "build-settings": {SDKROOT: "iphoneos", "SWIFT_ACTIVE_COMPILATION_CONDITIONS[config=Debug]": "DEBUG"},
        files: [
          {kind: "folder", path: "App", "target-membership": ["App"], "membership-exceptions": [
            {target: "App", exclusions: ["B.swift"]}, {target: "Watch", inclusions: ["A.swift"]}]},
          {kind: "group", path: "Old", children: [
            {path: "C.swift", "target-membership": ["App/compile-sources", "Watch/resources"], index: false},
            {path: "<PROJECT>/D.swift", "target-membership": [{"build-phase": "Watch/compile-sources"}]}]},
          {kind: "group", name: "Settings", children: [{kind: "folder", path: "Config"}, {path: "W.xcconfig", id: "1"}]},
        ],
        targets: [
          {name: "App", "product-type": "application", "build-settings": {SWIFT_VERSION: "6.0"}},
          {name: "Watch", "product-type": "bundle.unit-test", "specialized-configurations": [{name: "Release", file: "id:1"}]},
        ],
      }
      """
    let scratch = try Scratch([
      "App.xcodeproj/project.xcproj": project, "App/A.swift": "", "App/B.swift": "", "Old/C.swift": "", "D.swift": "",
      "Config/R.xcconfig": "OTHER_SWIFT_FLAGS = -DR", "W.xcconfig": "OTHER_SWIFT_FLAGS = $(inherited) -DW",
    ])
    let modules = try modules(in: scratch.path)
    #expect(modules["App"]?.fileNames == ["A.swift", "C.swift"])
    #expect(modules["App"]?.settings.variants.map(\.defines) == [["R"], ["DEBUG"]])
    #expect(modules["App"]?.settings.languageMode == "6")
    #expect(modules["Watch"]?.fileNames == ["A.swift", "D.swift"])
    #expect(modules["Watch"]?.settings.variants[0].defines == ["R", "W"])
    #expect(modules["Watch"]?.role == .test)
  }

  @Test func anAbsentFileMayHaveAnotherDeploymentTarget() throws {
    let scratch = try scratch(
      project: "SDKROOT = iphoneos; IPHONEOS_DEPLOYMENT_TARGET = 15.0;",
      files: ["Config/Project.xcconfig": #"#include "Absent.xcconfig""#])
    #expect(try !app(in: scratch).settings.hasFormatStyles)
  }
}
