import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// A shell with one file of models. AbsentKit is a module that no system has.
func shell(withModels source: String, importing imports: [String] = ["AbsentKit"]) throws -> (Shell, Scratch) {
  let header = (["Foundation"] + imports).map { "import \($0)" }.joined(separator: "; ")
  let scratch = try Scratch(["M.swift": "\(header)\n\(source)\n"])
  let shell = Shell(in: scratch)
  let report = shell("models M.swift")
  #expect(report.status == .ok, "\(report.text)")
  return (shell, scratch)
}

extension Report {
  var missingSymbols: [String] { outcome.missing.map(\.symbol) }
  var hasNoVerdict: Bool { status == .badRequest && !outcome.missing.isEmpty && outcome.faults.isEmpty }
}

/// A repair may only make a hole.
@Suite struct RepairTests {
  @Test func aClassDoesNotInheritAnInitializerInPlaceOfItsOwn() throws {
    let (shell, _) = try shell(
      withModels: """
        class Scale { var factor = 1; init() {}; convenience init(unit: String) { self.init() } }
        final class Metric: Scale { override init() { super.init(); factor = Units.kilo } }
        struct Weight: Decodable {
          let grams: Int
          init(from decoder: Decoder) throws { grams = try Int(from: decoder) * Metric(unit: "kg").factor }
        }
        """)
    #expect(shell("[2]", "decode [Weight]").missingSymbols == ["Units"])
  }

  @Test func anInitialValueIsDroppedOnlyWhereNothingReadsIt() throws {
    let (shell, _) = try shell(
      withModels: """
        struct Volume: Decodable { var level: Int? = Defaults.level }
        struct Mixer: Decodable {
          let level: Int?
          init(from decoder: Decoder) throws { level = Volume().level }
        }
        """)
    #expect(shell(#"{"level": 3}"#, "decode Volume").json == #"{"level":3}"#)
    #expect(shell("decode Mixer").hasNoVerdict)
  }

  @Test(arguments: [
    "auditLog.append(Markup.plain(text))", "log(Markup.plain(parts.removeFirst()))", "logVisit(Markup.plain(text))",
    #"print("\(Markup.plain(parts.removeLast()))")"#,
  ])
  func aCallThatChangesStateIsNoLogCall(call: String) throws {
    let (shell, _) = try shell(
      withModels: """
        func log(_ text: String) {}
        struct Job: Decodable {
          var auditLog: [String] = []
          mutating func logVisit(_ text: String) { auditLog.append(text) }
          init(from decoder: Decoder) throws {
            let text = try String(from: decoder)
            var parts = [text]
            \(call)
            auditLog += parts
          }
        }
        """)
    #expect(shell(#"["a"]"#, "decode [Job]").hasNoVerdict)
  }

  @Test func aLoggerMayHaveOnlyALevelForItsName() throws {
    let (shell, _) = try shell(
      withModels: """
        struct Warned: Decodable { init(from decoder: Decoder) throws { warning("old") } }
        struct Informed: Decodable { init(from decoder: Decoder) throws { inform("old") } }
        """)
    #expect(shell("{}", "decode Warned").assumed == ["left-out M.swift:2"])
    #expect(shell("decode Informed").hasNoVerdict)
  }

  @Test func aHoleThatACatchTurnsIntoATrapIsNoCrash() throws {
    let (shell, _) = try shell(
      withModels: """
        func parse() throws -> Int { try Parser.run() }
        struct Forced: Decodable { init(from decoder: Decoder) throws { _ = try! parse() } }
        struct Caught: Decodable { init(from decoder: Decoder) throws { do { _ = try parse() } catch { fatalError("no") } } }
        struct Broken: Decodable { init(from decoder: Decoder) throws { fatalError("no") } }
        """)
    #expect(shell("{}", "decode Forced").hasNoVerdict)
    #expect(shell("decode Caught").hasNoVerdict)
    #expect(shell("decode Broken").codes == ["model-crash"])
  }

  @Test func anOverrideInAnExtensionCostsOnlyItself() throws {
    let (shell, _) = try shell(
      withModels: """
        final class Pin: NSObject, Decodable { let id: Int }
        extension Pin { override var description: String { "pin" } }
        struct Label: Decodable {
          let text: String
          init(from decoder: Decoder) throws { text = (try Pin(from: decoder) as NSObject).description }
        }
        """)
    #expect(shell(#"{"id": 1}"#, "decode Pin").json == #"{"id":1}"#)
    let label = shell("decode Label")
    #expect(label.hasNoVerdict || label.json == #"{"text":"pin"}"#, "\(label.text)")
  }

  @Test func anObjectForAPropertyThatTheKeysLeaveOutIsAssumedToBeMade() throws {
    let (shell, _) = try shell(
      withModels: """
        struct Repo: Decodable { let name: String; var client: Client!; enum CodingKeys: CodingKey { case name } }
        struct Session: Decodable {
          var repo: Repo
          init(from decoder: Decoder) throws {
            repo = try Repo(from: decoder)
            if !repo.name.isEmpty { let token = Token(repo.name); repo.client = Client(token) }
          }
        }
        struct Price: Decodable {
          let money: Money
          init(from decoder: Decoder) throws { let cents = try Repo(from: decoder).name; money = Money(cents) }
        }
        """)
    let report = shell(#"{"name": "a"}"#, "decode Session")
    #expect(report.status == .ok && report.assumed == ["left-out M.swift:7"], "\(report.text)")
    #expect(shell("decode Price").hasNoVerdict)
    #expect(shell(#"{"name": ""}"#, "decode Session").assumed.isEmpty)
  }

  @Test(arguments: ["fileprivate func plain() -> Self", "func plain(_: Style = .day) -> Self"])
  func aMemberOfATypeThatIsNeverNamedIsFoundAfterALeadingDot(header: String) throws {
    let scratch = try Scratch([
      "P/M.swift": """
      import Foundation
      enum Style { case day }
      extension Date.ISO8601FormatStyle { \(header) { year().month().day() } }
      struct M: Decodable {
        let day: Date?
        init(from decoder: Decoder) throws { day = try? Date(String(from: decoder), strategy: .iso8601.plain()) }
      }
      """
    ])
    #expect(
      Shell(in: scratch)("models P", #"["2024-03-01"]"#, "decode [M]").json == #"[{"day":"2024-03-01T00:00:00Z"}]"#)
  }

  @Test func aNameIsNotPutDownToOneOfSeveralAbsentModules() throws {
    let (shell, _) = try shell(
      withModels: "struct M: Decodable { let id: Identifier }", importing: ["AbsentKit", "WatchKit"])
    #expect(shell(#"{"id": 1}"#, "decode M").outcome.missing.map(\.module) == [nil])
  }

  @Test func anUndefinedSymbolIsAHole() throws {
    let (shell, _) = try shell(
      withModels: """
        @_silgen_name("checksum_of_nobody") func checksum(_ value: Int) -> Int
        struct Frame: Decodable {
          let sum: Int
          init(from decoder: Decoder) throws { let value = try Int(from: decoder); sum = value == 0 ? 0 : checksum(value) }
        }
        """)
    #expect(shell("[0]", "decode [Frame]").json == #"[{"sum":0}]"#)
    let missing = shell("[1]", "decode [Frame]").outcome.missing
    #expect(missing.map { "\($0.symbol) \($0.location)" } == ["checksum_of_nobody M.swift:2"])
  }

  @Test func anErrorInOurOwnCodeGivesNoVerdictAndIsNotCompiledAgain() throws {
    // With this name the user's type hides the standard library from the generated code.
    let (shell, _) = try shell(
      withModels: "struct Row: Decodable { let id: Int; let tag: Swift? }\nstruct Swift: Decodable {}")
    let report = shell(#"{"id": 1}"#, "decode Row")
    #expect(report.hasNoVerdict && report.text.contains("cannot be built here"), "\(report.text)")
    let runs = try shell.models.compiler().modules.runCount
    #expect(shell("decode Row").hasNoVerdict)
    #expect(try shell.models.compiler().modules.runCount == runs)
  }

  @Test(arguments: [
    "a.o:(.text+0x1): error: undefined reference to '$s1M1fyyF'",
    "ld.lld: error: undefined hidden symbol: $s1M1fyyF\n>>>",
    "Undefined symbols for architecture arm64:\n  \"_$s1M1fyyF\", referenced from:",
  ])
  func eachLinkerIsUnderstood(output: String) { #expect(UndefinedSymbols(in: output).names == ["$s1M1fyyF"]) }

  @Test(arguments: [
    (
      "enum Kind: String { case a }", "add `Decodable` to what Kind conforms to",
      "enum Kind: String, Decodable { case a }"
    ),
    ("enum Kind { case a }", "add `String, Decodable` to what Kind", "enum Kind: String, Decodable { case a }"),
  ])
  func theMendForAnEnumThatLacksTheConformanceWorks(kind: String, hint: String, mended: String) throws {
    let holders =
      "struct Item: Decodable { let kind: Kind? }\nstruct Box: Decodable { let item: Item? }\nstruct Lid: Decodable {}\n"
    let (shell, scratch) = try shell(withModels: holders + kind, importing: [])
    // The document never gets to the enum, and the app would not have compiled.
    let report = shell("{}", "decode Box")
    #expect(report.status == .badRequest && report.text.contains(hint), "\(report.text)")
    #expect(shell("decode Lid").status == .ok)
    try scratch.write("M.swift", text: holders + mended)
    #expect(shell("reload", #"{"item": {"kind": "a"}}"#, "decode Box").status == .ok)
  }

  @Test func aMistakeInAnInitializerIsTheUsersUnlessSomethingAbsentMayExplainIt() throws {
    let source = """
      struct Row: Decodable {
        let id: Int
        init(from decoder: Decoder) throws { if decoder.codingPath.isEmpty { id = 1 } else { id = try String(from: decoder) } }
      }
      """
    let report = try shell(withModels: source, importing: []).0("{}", "decode Row")
    #expect(report.status == .badRequest && report.text.contains("M.swift:4: Row does not compile"), "\(report.text)")
    #expect(try shell(withModels: source).0("{}", "decode Row").status == .ok)
  }

  @Test func aConformanceThatAnAbsentProtocolMayBringIsNotCalledTheUsersError() throws {
    let (shell, _) = try shell(
      withModels: "enum Kind: String, WireEnum { case a }\nstruct Item: Decodable { let kind: Kind }")
    #expect(shell(#"{"kind": "a"}"#, "decode Item").missingSymbols == ["WireEnum"])
  }
}
