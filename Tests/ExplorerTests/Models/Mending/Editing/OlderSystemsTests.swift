import Testing

@testable import ExplorerCore

/// The compiler here knows no deployment target, so the patch itself must keep to what that has.
@Suite struct OlderSystemsTests {
  private static let fraction = #"{"day": "1970-01-02T01:00:00.250+01:00"}"#

  private static func app(strategy: String, day: String = "Date") -> String {
    """
    import Foundation
    struct Order: Codable { let day: \(day) }
    func order(_ data: Data) throws -> Order {
      let decoder = JSONDecoder()
      decoder.dateDecodingStrategy = \(strategy)
      return try decoder.decode(Order.self, from: data)
    }
    func body(_ order: Order) throws -> Data {
      let encoder = JSONEncoder()
      encoder.dateEncodingStrategy = .iso8601
      return try encoder.encode(order)
    }

    """
  }

  private static func fixing(_ app: String, for json: String, on system: String, _ command: String) throws -> FixRun {
    let manifest = """
      // swift-tools-version: 5.9
      import PackageDescription
      let package = Package(name: "Shop", platforms: [.macOS(.v13), .iOS(\(system))], targets: [.target(name: "Shop")])
      """
    return try FixRun(["Package.swift": manifest, "Sources/Shop/Order.swift": app, "new.json": json], command)
  }

  private static let strategies = [".iso8601", ".secondsSince1970", ".custom { _ in throw CocoaError(.formatting) }"]

  @Test(arguments: strategies, [".v14", ".v15"])
  func datesAreReadWithWhatTheOldestSystemHas(strategy: String, system: String) throws {
    let run = try Self.fixing(Self.app(strategy: strategy), for: Self.fraction, on: system, "fix Order")
    #expect(run.reply.proved, "\(run.notes)")
    #expect(run.reply.patch.contains("Date(text, strategy:") == (system == ".v15"), "\(run.reply.patch)")
  }

  @Test(arguments: strategies)
  func withNoProjectFileAFormatterReadsTheDatesWithAndWithoutAFraction(strategy: String) throws {
    let run = try FixRun(["Order.swift": Self.app(strategy: strategy), "new.json": Self.fraction], "fix Order")
    #expect(!run.reply.patch.contains("Date(text, strategy:"))
    let check = ##"""
      for day in ["1970-01-02T01:00:00.250+01:00", "1970-01-02T00:00:00Z"] {
        print(try order(Data(#"{"day": "\#(day)"}"#.utf8)).day.timeIntervalSince1970)
      }
      """##
    #expect(try run.output(of: check) == ["86400.25", "86400.0"])
  }

  @Test(arguments: [".v14", ".v15"])
  func fractionsAreWrittenWithWhatTheOldestSystemHas(system: String) throws {
    let json = #"{"day": "1970-01-02T00:00:00.250Z"}"#
    let run = try Self.fixing(Self.app(strategy: ".iso8601"), for: json, on: system, "fix Order --encoding")
    #expect(run.reply.proved, "\(run.notes)")
    #expect(run.reply.patch.contains("FormatStyle") == (system == ".v15"), "\(run.reply.patch)")
  }

  @Test(arguments: [".v14", ".v15"])
  func json5IsProvedOnlyWhereEverySystemHasIt(system: String) throws {
    let run = try Self.fixing(Self.app(strategy: ".iso8601", day: "Int"), for: "{day: 1}", on: system, "fix Order")
    #expect(run.addedLines == ["  decoder.allowsJSON5 = true"])
    #expect(run.reply.proved == (system == ".v15"), "\(run.notes)")
    #expect(run.notes.contains("needs iOS 15") == (system == ".v14"))
  }

  @Test(arguments: [("5.5", "Decoder"), ("5.6", "any Decoder")])
  func aPackageForAnOlderCompilerIsNotGivenAny(tools: String, type: String) throws {
    let files = [
      "Package.swift":
        "// swift-tools-version:\(tools)\nimport PackageDescription\nlet package = Package(name: \"Shop\", targets: [.target(name: \"Shop\")])\n",
      "Sources/Shop/Order.swift": "struct Order: Decodable {\n  let count: Int\n}\n", "new.json": #"{"count": "1"}"#,
    ]
    #expect(try FixRun(files, "fix Order --keep-types").addedLines.contains("  init(from decoder: \(type)) throws {"))
  }
}
