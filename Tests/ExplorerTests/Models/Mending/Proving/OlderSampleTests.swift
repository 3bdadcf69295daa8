import Testing

@testable import ExplorerCore

/// The project's own documents hold a patch back without being named.
@Suite struct OlderSampleTests {
  private static let models = """
    struct Sail: Codable { let maker: String; let area: Int?; let colour: String? }
    struct Rig: Codable { let mast: Int; let sails: [Sail] }
    struct Other: Codable { let left: Int; let right: Int; let up: Int }

    """
  private static let rig = #"{"mast": 9, "sails": [{"maker": "Ost", "area": 20, "colour": "tan"}]}"#

  @Test func aFixtureOfATypeThatHoldsThePatchedOneKeepsTheDeclaredForm() throws {
    let files = [
      "Sail.swift": Self.models, "Fixtures/rig.json": Self.rig,
      "Fixtures/other.json": #"{"left": 1, "right": 2, "up": 3}"#,
      "new.json": #"{"maker": "Ost", "area": "12"}"#,
    ]
    let run = try FixRun(files, "fix Sail")
    #expect(run.remedies == ["Sail.area accept-also"])
    #expect(run.reply.fixtures == ["Fixtures/rig.json"])
    #expect(run.reply.proved)
    let alone = try FixRun(files.filter { $0.key != "Fixtures/rig.json" }, "fix Sail")
    #expect(alone.remedies == ["Sail.area change-type"])
  }

  @Test func aLiteralInATestKeepsItsValue() throws {
    let test = "import Testing\n@Test func rig() throws { _ = try load(Rig.self, #\"\(Self.rig)\"#) }\n"
    let files = ["Sail.swift": Self.models, "RigTests.swift": test, "new.json": #"{"maker": "Ost", "Colour": "red"}"#]
    let run = try FixRun(files, "fix Sail")
    #expect(run.remedies == ["Sail.colour read-elsewhere"])
    #expect(run.reply.fixtures == ["RigTests.swift:2"])
  }

  @Test func aPatchThatWouldMakeAFixtureAnotherCaseIsRefused() throws {
    let models = """
      struct Buoy: Codable { let id: Int; let depth: Int; let light: String }
      struct Post: Codable { let id: Int; let depth: Int }
      enum Mark: Decodable {
        case buoy(Buoy), post(Post)
        init(from decoder: Decoder) throws {
          self = try (try? Buoy(from: decoder)).map(Mark.buoy) ?? .post(Post(from: decoder))
        }
      }
      struct Chart: Decodable { let sheet: Int; let marks: [Mark] }
      """
    let files = [
      "Chart.swift": models, "chart.json": #"{"sheet": 1, "marks": [{"id": 1, "depth": 2}]}"#,
      "new.json": #"{"id": 2, "depth": 3, "light": null}"#,
    ]
    let run = try FixRun(files, "fix Buoy")
    #expect(run.reply.patch.isEmpty)
    #expect(run.reasons.first?.contains("it changes a value of chart.json") == true)
  }

  @Test func aDocumentThatATestExpectsToFailIsNamedIfItNowDecodes() throws {
    let test = """
      import Testing
      @Test func refuses() {
        #expect(throws: (any Error).self) { try load(Other.self, #"{"left": 1, "right": 2}"#) }
      }
      """
    let files = ["Sail.swift": Self.models, "OtherTests.swift": test, "new.json": #"{"left": 5, "right": 6}"#]
    #expect(try FixRun(files, "fix Other").notes.contains("Not proved: a test may expect OtherTests.swift:3 to fail"))
  }

  @Test func aLiteralWithAnInterpolationKeepsTheDeclaredForm() throws {
    let test = ##"import Testing\##nfunc sail(_ area: Int) -> String { #"{"maker": "Ost", "area": \#(area)}"# }"##
    let files = ["Sail.swift": Self.models, "SailTests.swift": test, "new.json": #"{"maker": "Ost", "area": "12"}"#]
    #expect(try FixRun(files, "fix Sail").remedies == ["Sail.area accept-also"])
  }

  @Test(arguments: [("Order.ID", false), ("Int", true)])
  func aFixtureThatHoldsOnlyTheTypeOfTheIDIsTried(type: String, isPatched: Bool) throws {
    let files = [
      "Order.swift": """
      struct Order: Codable, Identifiable { let id: Int; let name: String }
      struct Line: Codable { let order: \(type); let quantity: Int }
      """,
      "Fixtures/line.json": #"{"order": 7, "quantity": 2}"#, "new.json": #"{"id": "A-1", "name": "x"}"#,
    ]
    #expect(try FixRun(files, "fix Order").reply.patch.isEmpty != isPatched)
  }
}
