import ExplorerSyntax
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct AssumptionTests {
  private func model(reading value: String) -> String {
    "struct M: Decodable { let value: Int; init(from decoder: Decoder) throws { let n = try Int(from: decoder); if n == 0 { value = 0 } else { value = \(value) } } }\n"
  }

  /// Each of these gives its value without `return`, which a statement put before it would break.
  @Test(arguments: [
    "func pick() -> Int {\n#if FAST\n1\n#else\n2\n#endif\n}",
    "func pick() -> Int { if Bool.random() {\n#if FAST\n1\n#else\n2\n#endif\n} else { 2 } }",
    "func pick() -> Int { [1].map { _ in\n#if FAST\n1\n#else\n2\n#endif\n}[0] }",
    "func pick() -> Int { switch 1 {\n#if FAST\ncase 1: 1\n#endif\ndefault: 2 } }",
    "#if FAST\nfunc pick() -> Int { 1 }\n#else\nfunc pick() -> Int { 2 }\n#endif",
    "#if FAST\nlet step = 1\n#else\nlet step = 2\n#endif\nfunc pick() -> Int { step }",
    "#if FAST\ntypealias Step = Int8\n#else\ntypealias Step = Int16\n#endif\nfunc pick() -> Int { MemoryLayout<Step>.size }",
  ])
  func aConditionIsReportedWhereverItIs(helper: String) throws {
    let report = try shell(withModels: model(reading: "pick()") + helper, importing: []).0("[1]", "decode [M]")
    #expect(report.json == #"[{"value":2}]"#, "\(report.text)")
    #expect(report.asides.assumed.map(\.message) == ["`#if FAST` is false"])
  }

  @Test(arguments: [
    "func pick() -> Int {\n#if DEBUG\nprint(1)\n#endif\nreturn 2 }",
    "func pick() -> Int {\n#if compiler(>=5.0)\nreturn 2\n#else\nreturn 1\n#endif\n}",
    "#if !os(watchOS)\nfunc pick() -> Int { 2 }\n#endif",
    "func pick() -> Int { 2 }\nfunc other() -> Int {\n#if DEBUG\nreturn 1\n#else\nreturn 2\n#endif\n}",
  ])
  func aConditionThatChangesNothingIsNotReported(helper: String) throws {
    let report = try shell(withModels: model(reading: "pick()") + helper, importing: []).0("[1]", "decode [M]")
    #expect(report.json == #"[{"value":2}]"# && report.assumed.isEmpty, "\(report.text)")
  }

  @Test(arguments: [(".iOS(.v15)", 1, 0), (".macOS(.v13)", 2, 0), (".iOS(.v15), .macOS(.v13)", 2, 1)])
  func aProjectWithOnePlatformSettlesIt(platforms: String, value: Int, assumptions: Int) throws {
    let scratch = try Scratch([
      "P/Package.swift":
        "// swift-tools-version: 5.9\nlet package = Package(name: \"P\", platforms: [\(platforms)], targets: [.target(name: \"A\")])",
      "P/Sources/A/M.swift": model(reading: "pick()")
        + "func pick() -> Int {\n#if os(iOS) && canImport(UIKit)\nreturn 1\n#else\nreturn 2\n#endif\n}",
    ])
    let report = Shell(in: scratch)("models P", "[1]", "decode [M]")
    #expect(report.json == #"[{"value":\#(value)}]"#, "\(report.text)")
    #expect(report.assumed.count == assumptions)
  }

  @Test func aFlagOfTheUsersSettlesACondition() throws {
    let scratch = try Scratch([
      "M.swift": model(reading: "pick()") + "func pick() -> Int {\n#if FAST\n1\n#else\n2\n#endif\n}"
    ])
    let report = Shell(in: scratch)("models M.swift --swiftc-flag -DFAST", "[1]", "decode [M]")
    #expect(report.json == #"[{"value":1}]"# && report.assumed.isEmpty, "\(report.text)")
  }

  @Test(arguments: [
    (#"UserDefaults.standard.integer(forKey: "none")"#, ""), ("Bundle.main.bundlePath.count * 0", ""),
    ("Rates.table[n] ?? 0", "enum Rates { static var table: [Int: Int] = [:] }\nfunc launch() { Rates.table[1] = 2 }"),
    ("Rates.first", "enum Rates { static let first = ProcessInfo.processInfo.arguments.count * 0 }"),
    (
      "Config.shared.rate",
      "final class Config { static let shared = Config(); var rate = 0 }\nfunc launch() { Config.shared.rate = 2 }"
    ),
    (
      "rate()",
      "var kept: Int?\nfunc rate() -> Int { if let kept { return kept }; return 0 }\nfunc launch() { kept = 2 }"
    ),
    (
      "rate()",
      "var kept: Int?\nfunc rate() -> Int { guard true, let kept else { return 0 }; return kept }\nfunc launch() { kept = 2 }"
    ),
    ("rate()", "var kept: Int?\nfunc rate() -> Int { let kept = kept ?? 0; return kept }\nfunc launch() { kept = 2 }"),
    (
      "Shop.rate()",
      "class Base { static var kept = 0 }\nclass Shop: Base { static func rate() -> Int { kept } }\nfunc launch() { Shop.kept = 2 }"
    ),
    (
      "Shop.shared.rate",
      "class Base { var rate = 0 }\nclass Shop: Base { static let shared = Shop() }\nfunc launch() { Shop.shared.rate = 2 }"
    ),
    (
      "Shop.rate()",
      """
      protocol Rated { static var kept: Int { get set } }
      extension Rated { static func rate() -> Int { Self.kept }; static func launch() { kept = 2 } }
      enum Shop: Rated { static var kept = 0 }
      """
    ),
    (
      "Shop().rate()",
      "class Shop { static var kept = 0; func rate() -> Int { type(of: self).kept } }\nfunc launch() { Shop.kept = 2 }"
    ),
    ("Shop.kept", "enum Shop { static var kept = 0 }\ntypealias Store = Shop\nfunc launch() { Store.kept = 2 }"),
    ("kept", "var kept = 0\nvar other = 0\nfunc launch() { (kept, other) = (2, 2) }"),
    (
      "Base.kept",
      "class Base { static var kept = 0 }\nclass Shop: Base {}\nclass Live: Shop { static func launch() { kept = 2 } }"
    ),
    (
      "Base.kept",
      "class Base { static var kept = 0 }\nclass Box<T>: Base {}\ntypealias Shop = Box<Int>\nclass Live: Shop { static func launch() { kept = 2 } }"
    ),
    ("kept ?? 0", "var kept: Int?\nfunc launch() { if let kept { print(kept) } else { kept = 2 } }"),
  ])
  func whatTheRunningAppSetsUpIsReportedEachTimeThatItIsRead(value: String, helper: String) throws {
    let (shell, _) = try shell(withModels: model(reading: value) + helper, importing: [])
    for _ in 0..<2 { #expect(shell("[1]", "decode [M]").asides.assumed.map(\.kind) == [.appState]) }
    #expect(shell("[0]", "decode [M]").assumed.isEmpty)
  }

  @Test(arguments: [
    "func rate() -> Int { if case (_, let kept, 0) = (0, 0, 0) { return 1 }; return 0 }",
    "func rate() -> Int { let kept: Int? = 1; if let kept { return kept }; return 0 }",
    "func rate(_ kept: Int? = nil) -> Int { guard let kept else { return 0 }; return kept }",
    "struct Own { var kept: Int?; func rate() -> Int { kept ?? 0 } }\nfunc rate() -> Int { Own().rate() }",
  ])
  func aNamesakeIsNotTheVariable(helper: String) throws {
    let source = model(reading: "rate()") + "var kept: Int?\nfunc launch() { kept = 2 }\n" + helper
    let report = try shell(withModels: source, importing: []).0("[1]", "decode [M]")
    #expect(report.status == .ok && report.assumed.isEmpty, "\(report.text)")
  }

  @Test func aGlobalMayBeNamedWithItsModule() throws {
    let scratch = try Scratch([
      "P/Package.swift":
        "// swift-tools-version: 5.9\nlet package = Package(name: \"P\", targets: [.target(name: \"A\")])",
      "P/Sources/A/M.swift": model(reading: "A.kept") + "var kept = 0\nfunc launch(kept: Int) { A.kept = kept }",
    ])
    #expect(Shell(in: scratch)("models P", "[1]", "decode [M]").asides.assumed.map(\.kind) == [.appState])
  }

  @Test func aVariableThatNothingElseChangesIsNoStateOfTheApp() throws {
    let helper = """
      enum Rates { static var table = [1: 1]; static func forget() { table.removeAll() } }
      func pair() { let (table, _) = (1, Rates.table); print(table) }
      struct Other { var table = 0; mutating func set() { table = 1 } }
      """
    #expect(
      try shell(withModels: model(reading: "Rates.table[n] ?? 0") + helper, importing: []).0("[1]", "decode [M]")
        .assumed.isEmpty)
  }

  @Test func anAssertionCountsOnlyIfItFails() throws {
    let source =
      "struct M: Decodable { init(from decoder: Decoder) throws { let n = try Int(from: decoder); Swift.assert(n > 0, \"low\") } }"
    let (shell, _) = try shell(withModels: source, importing: [])
    #expect(shell("[1]", "decode [M]").assumed.isEmpty)
    let report = shell("[0]", "decode [M]")
    #expect(report.status == .ok && report.assumed == ["debug-only M.swift:2"])
  }

  @Test func theJSONReportHasEachAssumptionAndTheSameExitCode() throws {
    let (_, scratch) = try shell(withModels: "struct M: Decodable, Previewable {}")
    let run = try scratch.sh("json-explorer -m M.swift --json -c '{}' -c 'decode M'")
    #expect(run.code == 0)
    #expect(
      run.out.contains(
        #/"assumed":\[\{"kind":"left-out","message":"[^"]*Previewable[^"]*","file":"M.swift","line":2\}\]/#),
      "\(run.out)")
  }

  @Test(arguments: [
    ("#if A && !B", true), ("#if !(A || B)", false), ("#if B || A && !os(iOS) // why", true),
    ("#elseif (B || A) && B", false),
  ])
  func aConditionIsReadAsSwiftReadsIt(directive: String, holds: Bool) throws {
    #expect(try #require(Snippet(directive).start.condition).value { $0.name == "A" } == holds)
  }
}
