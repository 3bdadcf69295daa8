import Testing

@testable import ExplorerCore

/// `fix --test`.
@Suite struct AddedTestTests {
  private static let files = [
    "Package.swift": """
    // swift-tools-version:6.0
    import PackageDescription
    let package = Package(name: "Port", targets: [.target(name: "Port"), .testTarget(name: "PortTests", dependencies: ["Port"])])
    """,
    "Sources/Port/Boat.swift": """
    import Foundation
    struct Boat: Codable {
      enum Rig: String, Codable { case sloop, ketch }
      let rig: Rig
      let ownerName: String
      let berth: Int
      let note: String?
    }
    func load(_ data: Data) throws -> Boat {
      let decoder = JSONDecoder()
      decoder.keyDecodingStrategy = .convertFromSnakeCase
      return try decoder.decode(Boat.self, from: data)
    }

    """,
    "Tests/PortTests/OtherTests.swift": "import Testing\n@testable import Port\n@Test func other() {}\n",
    "new.json": #"{"rig": "ketch", "owner_name": "Ida Marsh", "berth": null, "note": "private"}"#,
  ]

  @Test func theTestFailsBeforeThePatchAndPassesAfterIt() throws {
    let run = try FixRun(Self.files, "fix Boat --test")
    #expect(run.reply.proved)
    #expect(run.reply.patch.contains("+++ b/Tests/PortTests/BoatDecodingTests.swift"))
    #expect(!run.reply.patch.contains("Marsh") && !run.reply.patch.contains("private"))
    try run.scratch.write("fix.patch", text: run.reply.patch)
    let before = try run.scratch.sh("git apply --include 'Tests/*' fix.patch && swift test")
    #expect(before.out.contains("decodesBerth() failed"), "\(before)")
    let after = try run.scratch.sh("git apply --include 'Sources/*' fix.patch && swift test")
    #expect(after.out.contains("decodesBerth() passed"), "\(after)")
  }

  @Test func itJoinsTheTestsOfItsTypeInTheirFramework() throws {
    let own = "import XCTest\nimport Port\n\nfinal class BoatTests: XCTestCase {\n  func testOne() {}\n}\n"
    let run = try FixRun(Self.files.merging(["Tests/PortTests/BoatTests.swift": own]) { $1 }, "fix Boat --test")
    #expect(run.reply.patch.contains("--- a/Tests/PortTests/BoatTests.swift"))
    #expect(
      run.addedLines.filter { $0.contains("import") || $0.contains("func") } == [
        "@testable import Port", "  func testDecodesBerth() throws {",
      ])
  }

  @Test(arguments: [
    ("decoder.keyDecodingStrategy = .convertFromSnakeCase", true), ("decoder.keyDecodingStrategy = keys", false),
    ("decoder.allowsJSON5 = true", false),
  ])
  func aPrivateDecoderIsCopiedIfItStandsAloneAndStaysAsItIs(setUp: String, isAdded: Bool) throws {
    let source = """
      import Foundation
      struct Boat: Codable { let ownerName: String; let hullColour: String; let berth: Int }
      enum API {
        private static var keys: JSONDecoder.KeyDecodingStrategy { .convertFromSnakeCase }
        private static let decoder: JSONDecoder = {
          let decoder = JSONDecoder()
          \(setUp)
          return decoder
        }()
        static func load(_ data: Data) throws -> Boat { try decoder.decode(Boat.self, from: data) }
      }

      """
    let own = ["Sources/Port/Boat.swift": source, "new.json": #"{"owner_name": "a", "hull_colour": "b"}"#]
    let run = try FixRun(Self.files.merging(own) { $1 }, "fix Boat --test")
    #expect(run.reply.patch.contains("BoatDecodingTests") == isAdded, "\(run.notes)")
    #expect(run.notes.contains("no test was added") != isAdded)
    #expect(
      run.addedLines.contains { $0.contains("let decoder = { let decoder = JSONDecoder(); \(setUp);") } == isAdded)
  }

  @Test(arguments: [("makeDecoder", "Dock.makeDecoder()"), ("makeOther", "makeDecoder()")])
  func aMemberOfTheTestsIsNotTakenForTheAppsDecoder(member: String, call: String) throws {
    let own = [
      "Sources/Dock/Boat.swift": """
      import Foundation
      struct Boat: Codable { let ownerName: String; let berth: Int }
      func makeDecoder() -> JSONDecoder { let new = JSONDecoder(); new.keyDecodingStrategy = .convertFromSnakeCase; return new }
      func load(_ data: Data) throws -> Boat { try makeDecoder().decode(Boat.self, from: data) }

      """,
      "Tests/DockTests/BoatTests.swift": """
      import XCTest
      @testable import Dock
      final class BoatTests: XCTestCase {
        private func \(member)() -> JSONDecoder { JSONDecoder() }
      }

      """,
    ]
    let shared = Self.files.filter { !$0.key.contains("/") }.mapValues { $0.replacing("Port", with: "Dock") }
    let run = try FixRun(shared.merging(own) { $1 }, "fix Boat --test")
    #expect(run.addedLines.map(\.trimmed).contains("let decoder = " + call), "\(run.reply.patch)")
  }

  @Test(arguments: ["decoder", "json"]) func aGlobalDecoderIsUsedByItsName(name: String) throws {
    let source = """
      import Foundation
      enum Port {}
      struct Boat: Codable { let ownerName: String; let berth: Int }
      let \(name): JSONDecoder = { let new = JSONDecoder(); new.keyDecodingStrategy = .convertFromSnakeCase; return new }()
      func load(_ data: Data) throws -> Boat { try \(name).decode(Boat.self, from: data) }

      """
    let run = try FixRun(Self.files.merging(["Sources/Port/Boat.swift": source]) { $1 }, "fix Boat --test")
    #expect(run.reply.proved, "\(run.notes)")
    #expect(run.reply.patch.contains("BoatDecodingTests"))
  }

  @Test func aNamedFileIsWrittenAndUndone() throws {
    let scratch = try Scratch(Self.files)
    let fix = "json-explorer -m . -c 'fix Boat --also new.json --write --test Tests/PortTests/New.swift'"
    #expect(try scratch.sh(fix + " -c undo >/dev/null; ls Tests/PortTests").out == "OtherTests.swift\n")
    #expect(try scratch.sh(fix + " >/dev/null; ls Tests/PortTests").out == "New.swift\nOtherTests.swift\n")
  }

  @Test func withNoTestTargetOrNoFailureThereIsNoTest() throws {
    let scratch = try Scratch(["A.swift": "struct A: Decodable { let userID: Int? }\n", "new.json": #"{"user_ID": 1}"#])
    let refused = try scratch.sh("json-explorer new.json -m . -c 'fix A --test'")
    #expect(refused.code == 2 && refused.err.contains("no test target"))
    let warned = try scratch.sh("json-explorer new.json -m . -c 'fix A --test ATests.swift'")
    #expect(warned.err.contains("no test was added: no sample fails before the patch"))
  }

  @Test func aTestDoesNotJoinAFileWhereItsImportWouldMakeANameAmbiguous() throws {
    let manifest = """
      // swift-tools-version:6.0
      import PackageDescription
      let package = Package(name: "P", targets: [
        .target(name: "Core"), .target(name: "Other"), .testTarget(name: "CoreTests", dependencies: ["Core", "Other"]),
      ])
      """
    let files = [
      "Package.swift": manifest, "new.json": #"{"id": 1, "name": null}"#,
      "Sources/Core/Item.swift": "public struct Item: Codable { let id: Int; let name: String }\n",
      "Sources/Other/Item.swift": "public struct Item: Codable { let width: Int }\n",
      "Tests/CoreTests/ItemTests.swift": "import Other\nimport XCTest\nfunc size(_ item: Item) {}\n",
      "Tests/CoreTests/MoreTests.swift": "import Core\nimport XCTest\n",
    ]
    #expect(
      try FixRun(files, "fix Core.Item --test").reply.patch.contains("+++ b/Tests/CoreTests/ItemDecodingTests.swift"))
  }

  @Test func aDecoderThatNoTestCanNameIsGivenAsTheReasonForHavingNone() throws {
    let models = """
      import Foundation
      struct A: Decodable { let day: Date }
      func read(_ data: Data) throws -> A {
        let decoder = JSONDecoder()
        return try decoder.decode(A.self, from: data)
      }

      """
    let scratch = try Scratch(["A.swift": models, "new.json": #"{"day": "1970-01-02T00:00:00Z"}"#])
    let run = try scratch.sh("json-explorer new.json -m . -c 'fix A --test ATests.swift'")
    #expect(run.err.contains("no test was added: the cure is in a decoder that a test cannot name before"))
  }
}
