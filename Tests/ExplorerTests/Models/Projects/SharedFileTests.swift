import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// Two Xcode targets that both compile Shared/M.swift. Lite is the larger.
@Suite struct SharedFileTests {
  private func scratch(_ files: [String: String]) throws -> Scratch {
    let project = """
      { rootObject = P; objects = {
        P = { mainGroup = G; targets = (L, R); };
        G = { children = (S, LF, RF); };
        S = { isa = PBXFileSystemSynchronizedRootGroup; path = Shared; };
        LF = { isa = PBXFileSystemSynchronizedRootGroup; path = Lite; };
        RF = { isa = PBXFileSystemSynchronizedRootGroup; path = Pro; };
        LL = { buildConfigurations = (LR); }; LR = { name = Release; buildSettings = { SWIFT_VERSION = 5; }; };
        RL = { buildConfigurations = (RR); }; RR = { name = Release; buildSettings = { SWIFT_VERSION = 5; OTHER_SWIFT_FLAGS = -DPRO; }; };
        L = { name = Lite; buildConfigurationList = LL; fileSystemSynchronizedGroups = (S, LF); };
        R = { name = Pro; buildConfigurationList = RL; fileSystemSynchronizedGroups = (S, RF); };
      }; }
      """
    let usual = [
      "P/A.xcodeproj/project.pbxproj": project, "P/Lite/A.swift": "", "P/Lite/B.swift": "", "P/Pro/C.swift": "",
    ]
    return try Scratch(usual.merging(files) { $1 })
  }

  @Test(arguments: [
    ["P/Shared/M.swift": "struct M: Decodable {\n#if PRO\nlet n = 2\n#else\nlet n = 1\n#endif\n}"],
    [
      "P/Shared/M.swift": "struct M: Decodable { let n = level }", "P/Lite/A.swift": "let level = 1",
      "P/Pro/C.swift": "let level = 2",
    ],
  ])
  func eachTargetAnswersForItself(files: [String: String]) throws {
    let scratch = try scratch(files)
    let shell = Shell(in: scratch)
    let plain = shell("models P", "{}", "decode M")
    #expect(plain.json == #"{"n":1}"#, "\(plain.text)")
    #expect(plain.asides.assumed.map { $0.message.contains("`Pro.M`") } == [true])
    let named = shell("decode Pro.M")
    #expect(named.json == #"{"n":2}"#, "\(named.text)")
    #expect(named.assumed.isEmpty)
  }

  @Test func targetsThatAgreeNeedNoWord() throws {
    let scratch = try scratch(["P/Shared/M.swift": "struct M: Decodable { let n = 1 }"])
    let report = Shell(in: scratch)("models P", "{}", "decode M")
    #expect(report.status == .ok)
    #expect(report.assumed.isEmpty)
  }
}
