import ExplorerSyntax
import Testing

@testable import ExplorerCore
@testable import ExplorerModels

@Suite struct PackageManifestTests {
  /// The targets of a manifest whose code starts on line 3.
  private func targets(_ code: String, tools: String = "5.9", beside others: [String: String] = [:]) throws -> [String:
    BuildTarget]
  {
    let text = "// swift-tools-version: \(tools)\nimport PackageDescription\n\(code)"
    let files = ["Package.swift": text, "Sources/A/A.swift": "", "Sources/B/B.swift": "", "Tests/T/T.swift": ""]
    let scratch = try Scratch(files.merging(others) { $1 })
    let manifest = try #require(PackageManifest(in: scratch.path, compiler: { .init(major: 6, minor: 1) }))
    return Dictionary(uniqueKeysWithValues: (manifest.targets + manifest.guessedTargets).map { ($0.name, $0) })
  }

  private static func package(_ settings: String = "nil", _ rest: String = "") -> String {
    #"let package = Package(name: "P", \#(rest) targets: [.target(name: "A", swiftSettings: \#(settings)), .target(name: "B"), .testTarget(name: "T")])"#
  }

  @Test(arguments: [
    ("[.iOS(.v15), .macOS(.v12), .tvOS(.v15), .watchOS(.v8), .visionOS(.v1)]", true), (#"[.macOS("13.3")]"#, true),
    ("[.iOS(.v14), .macOS(.v12)]", false), ("[.iOS(.v15), .macOS(.v10_15)]", false), ("[.iOS(.v17)]", false),
    ("[.macOS(.v12), .watchOS(.v7)]", false), ("[.macOS(.v12), .macCatalyst(.v14)]", false), ("nil", false),
    ("[.macOS(.v12), .iOS(chosen())]", false), ("[.macOS(.v12)] + others()", false),
    ("[.macOS(isOld() ? .v11 : .v13)]", false), ("[.macOS(isNew() ? .v13 : .v11)]", false),
  ])
  func formatStylesNeedEveryPlatformToBeKnownAndNew(platforms: String, hasThem: Bool) throws {
    let target = try #require(try targets(Self.package("nil", "platforms: \(platforms),"))["A"])
    #expect(target.settings.hasFormatStyles == hasThem)
  }

  @Test(arguments: [
    (#".target(name: "Kit")"#, ["Kit": "Sources", "Checks": "Tests"]),
    (#".target(name: "Kit"), .target(name: "A")"#, ["A": "A", "B": "B", "Checks": "Tests"]),
  ])
  func theOnlyTargetOfItsKindHasTheWholeFolder(listed: String, folders: [String: String]) throws {
    let found = try targets(#"let package = Package(name: "P", targets: [\#(listed), .testTarget(name: "Checks")])"#)
    #expect(found.mapValues { Files.name(of: $0.paths[0]) } == folders)
  }

  static let waysToDefine: [String] = [
    #"let s: [SwiftSetting] = [.define("X")]; "# + package("s"),
    #"let a = [SwiftSetting.define("X")]; var b = [SwiftSetting](); b += a; "# + package("[] + b"),
    #"var s: [SwiftSetting] { [.define("X")] }; "# + package("s"),
    #"let s: [SwiftSetting] = { var s: [SwiftSetting] = []; s.append(.define("X")); return s }(); "# + package("s"),
    #"let n = "X"; "# + package(#"[.define("\(n)")]"#),
    package(#"["X": true, "Y": false].filter { $1 }.map { name, _ in .define(name) }"#),
    package(#"["A": [.define("X")], "B": []]["A"]"#),
    #"struct Kit { let flag: String; func all() -> [SwiftSetting] { [.define(flag)] } }; "#
      + package(#"Kit(flag: "X").all()"#),
    package(#"["X"].map { .define($0) }"#),
    package(#"[.unsafeFlags(["-Xcc", "-DC", "-D", "X"])]"#),
    package(".common") + #"; extension [SwiftSetting] { static let common: Self = [.define("X")] }"#,
    package(#"flags(named: "X")"#)
      + "; func flags(named name: String, more: [SwiftSetting] = []) -> [SwiftSetting] { [.define(name)] + more }",
    package(#"Context.environment["CI"] == nil ? [.define("X")] : [.define("Y")]"#),
    package()
      + #"; for t in package.targets where !t.isTest { t.swiftSettings = (t.swiftSettings ?? []) + [.define("X")] }"#,
    package("[]") + #"; package.targets.filter { $0.name != "T" }.forEach { $0.swiftSettings?.append(.define("X")) }"#,
    package()
      + #"; for i in package.targets.indices { if package.targets[i].name == "A" { package.targets[i].swiftSettings = [.define("X")] } }"#,
    package() + """

      for target in package.targets {
        switch target.type {
        case .test, .plugin: ()
        case .regular, .executable:
          var settings = target.swiftSettings ?? []
          settings.append(contentsOf: [.define("X")])
          target.swiftSettings = settings
        @unknown default: break
        }
      }
      """,
    "#if compiler(>=6.2)\nlet n = \"Y\"\n#elseif compiler(>=6) && !os(Windows)\nlet n = \"X\"\n#else\nlet n = \"Z\"\n#endif\n"
      + package("[.define(n)]"),
  ]

  @Test(arguments: waysToDefine)
  func aConditionReachesItsTargetAndNoOther(code: String) throws {
    let targets = try targets(code)
    #expect(
      targets["A"]?.settings.variants.prefix(2).map(\.defines) == [
        ["SWIFT_PACKAGE", "X"], ["DEBUG", "SWIFT_PACKAGE", "X"],
      ])
    #expect(targets["A"]?.settings.listsEveryDefine == true)
    #expect(targets["T"]?.settings.variants[0].defines == ["SWIFT_PACKAGE"])
    #expect(targets.values.flatMap(\.assumptions) == [])
  }

  @Test func aSettingHoldsOnlyWhenItsConditionDoes() throws {
    let settings =
      #"[.define("D", .when(configuration: .debug)), .define("W", .when(platforms: [.watchOS])), .define("O", .when(traits: ["Off"]))]"#
    let rest = #"platforms: [.iOS(.v16), .watchOS(.v9)], traits: [.default(enabledTraits: ["On"]), "On", "Off"],"#
    let variants = try #require(try targets(Self.package(settings, rest))["A"]).settings.variants
    #expect(variants.map(\.platform).uniqued() == [.host, .iOS, .watchOS])
    #expect(variants[0].defines == ["SWIFT_PACKAGE", "On"])
    #expect(variants[5].defines == ["DEBUG", "SWIFT_PACKAGE", "On", "D", "W"])
  }

  @Test func aPackageForOnePlatformIsBuiltForThatOne() throws {
    let code = "#if os(Linux)\nlet n = \"L\"\n#else\nlet n = \"M\"\n#endif\n"
    let one = try targets(code + Self.package("[.define(n)]", "platforms: [.iOS(.v16)],"))["A"]?.settings.variants
    #expect(one?.map(\.platform) == [.iOS, .iOS])
    #expect(one?[0].defines.last == "M")
    let any = try targets(code + Self.package("[.define(n)]"))["A"]?.settings.variants
    #expect(any?.first { $0.platform == .linux }?.defines.last == "L")
  }

  @Test(arguments: [
    ("5.10", "nil", "", "5"), ("6.2", "nil", "", "6"), ("4.2", "nil", "", "4.2"),
    ("6.0", "nil", "swiftLanguageModes: [.v5],", "5"),
    ("5.9", "nil", #"swiftLanguageVersions: [.v5, .version("6")],"#, "6"),
    ("6.0", "[.swiftLanguageMode(.v5)]", "swiftLanguageModes: [.v6],", "5"),
  ])
  func theNearestLanguageModeCounts(tools: String, settings: String, rest: String, mode: String) throws {
    #expect(try targets(Self.package(settings, rest), tools: tools)["A"]?.settings.languageMode == mode)
  }

  @Test func featuresAndIsolationAreRead() throws {
    let list =
      #"[.defaultIsolation(MainActor.self), .enableUpcomingFeature("ExistentialAny"), .enableExperimentalFeature("Lifetimes")]"#
    let settings = try #require(try targets(Self.package(list), tools: "6.2")["A"]).settings
    #expect(settings.isMainActorByDefault)
    #expect(settings.upcomingFeatures == ["ExistentialAny"])
    #expect(settings.experimentalFeatures == ["Lifetimes"])
    #expect(try targets(Self.package("[.defaultIsolation(nil)]"))["A"]?.settings.isMainActorByDefault == false)
  }

  static let doubts: [(String, [String])] = [
    (#"var s: [SwiftSetting] = []; for n in [] + names() { s.append(.define(n)) }"# + "\n" + package("s"), ["A"]),
    (#"let s = (try? String(contentsOfFile: "Package.swift"))?.settings"# + "\n" + package("s"), ["A"]),
    (#"let s = (try? String(contentsOfFile: "Local.xcconfig"))?.settings"# + "\n" + package("s"), []),
    ("let s = settingsFromDisk()\n" + package("s"), ["A"]),
    (#"var s: [SwiftSetting] = []; if isCI() { s.append(.define("X")) }"# + "\n" + package("s"), ["A"]),
    (
      #"var s: [SwiftSetting] = []; if isCI() { s.append(.unsafeFlags(["-warnings-as-errors"])) }"# + "\n"
        + package("s"), []
    ),
    (#"var s: [SwiftSetting] = []; while more() { s.append(next()) }"# + "\n" + package("s"), ["A"]),
    (package() + "; for (_, t) in package.targets.enumerated() { t.swiftSettings = [] }", ["A", "B", "T"]),
    (package() + "; for (_, t) in package.targets.enumerated() { t.linkerSettings = [] }", []),
    (package() + "; package.targets[1].exclude = generated()", ["B"]),
    (package() + "; if isCI() { package.dependencies.append(documentation()) }", []),
    (#"let package = Package(name: "P", targets: [.target(name: "A")] + discovered())"#, ["B", "T"]),
    (#"let package = Package(name: "P", targets: [.target(name: "A")])"#, []),
  ]

  @Test(arguments: doubts)
  func whatCannotBeReadIsAssumedOnlyOfTheTargetsThatItCouldChange(code: String, doubted: [String]) throws {
    let targets = try targets(code).filter { !$0.value.assumptions.isEmpty }
    #expect(targets.keys.sorted() == doubted)
    for target in targets.values {
      #expect(target.assumptions.map(\.kind) == [.projectFile])
      #expect(target.assumptions[0].location?.line == 3)
      #expect(!target.settings.listsEveryDefine)
    }
  }

  @Test(arguments: [("6.0", "5.9", "6"), ("6.2", "5.9", "5"), ("6.0", "6.1", "5")])
  func theNewestManifestThatTheCompilerCanReadIsUsed(versioned: String, plain: String, mode: String) throws {
    let other = ["Package@swift-\(versioned).swift": "// swift-tools-version: \(versioned)\n" + Self.package()]
    #expect(
      try targets(Self.package("[.swiftLanguageMode(.v5)]"), tools: plain, beside: other)["A"]?.settings.languageMode
        == mode)
  }

  @Test func anInterpolationKeepsTheTextAroundIt() {
    let builder = ManifestBuilder(folder: "/", isLinux: true, toolsVersion: nil) { nil }
    let walk = ManifestWalk(Snippet(#"let name = "A"; let path = "Code/\(name)Tests""#), builder: builder)
    #expect(walk.scope["path"]?.text == "Code/ATests")
  }

  @Test func aManifestThatIsCutShortOrHasNoEndIsReadToItsEnd() throws {
    let endless = "func f() -> [SwiftSetting] { f() + f() }\nlet c = { c() }\nc()\n" + Self.package("f()")
    #expect(try targets(endless)["A"]?.assumptions.count == 1)
    let builder = ManifestBuilder(folder: "/", isLinux: true, toolsVersion: nil) { nil }
    for code in Self.waysToDefine + Self.doubts.map(\.0) {
      let whole = Snippet(code)
      for part in whole.map(whole.upTo) {
        let walk = ManifestWalk(Snippet(part.text), builder: builder)
        #expect(walk.package == nil || part.mentions("Package"))
      }
    }
  }
}
