import Testing

@testable import ExplorerCore

/// What the compiler says of the rest of a project, and how the patch follows from that.
@Suite struct UseTests {
  private static let manifest = """
    // swift-tools-version:6.0
    import PackageDescription
    let package = Package(name: "Dock", targets: [.target(name: "Dock"), .target(name: "Desk", dependencies: ["Dock"])])
    """
  private static let boat = "struct Boat: Codable { let id: Int; let name: String }\n"
  private static let sample = #"{"id": 1, "name": null}"#

  @Test func theUsesAreTheLinesThatTheCompilerRefuses() throws {
    let uses = #"""
      struct Quay { let name: String; let boats: [Boat] }
      func title(_ quay: Quay) -> String { quay.name.uppercased() }
      func names(_ quay: Quay) -> [String] { quay.boats.map(\.name) }
      func sorted(_ quay: Quay) -> [Boat] { quay.boats.sorted { $0.name < $1.name } }
      func same(_ one: Boat, _ other: Boat) -> Bool { one.name == other.name }
      func hash(_ boat: Boat, _ hasher: inout Hasher) { hasher.combine(boat.name) }
      func sizes(_ quay: Quay) { for item in quay.boats { print(item.name.count) } }
      func label(_ boat: Boat) -> String { "\(boat.name)!" }
      #if DEBUG
      func size(_ boat: Boat) -> Int { boat.name.count }
      #endif
      protocol Named { var name: String { get } }
      extension Boat: Named {}
      """#
    let run = try FixRun(["Boat.swift": Self.boat, "Uses.swift": uses, "new.json": Self.sample], "fix Boat")
    #expect(run.reply.uses.map(\.line) == [3, 4, 7, 8, 10, 13])
    #expect(run.reply.uses.last?.cause == "type 'Boat' does not conform to protocol 'Named'")
    #expect(!run.reply.proved)
    #expect(run.code == 0)
    #expect(run.notes.contains("--keep-types gives a patch"))
  }

  @Test func linesThatStillCompileAreNotListed() throws {
    let uses =
      "struct Quay { let name: String }\nfunc f(_ quay: Quay, _ boat: Boat) -> Bool { quay.name == boat.name }\n"
    let run = try FixRun(["Boat.swift": Self.boat + uses, "new.json": Self.sample], "fix Boat")
    #expect(run.reply.uses.isEmpty)
    #expect(run.reply.proved)
    #expect(!run.notes.contains("--keep-types"))
  }

  @Test func whereTheCompilerIsBlindNothingIsProved() throws {
    let view = """
      import SwiftUI
      struct Row: View {
        let boat: Boat
        var body: some View { Text(boat.name) }
      }
      struct Slot { let held: Binding<Boat> }
      struct Quay { let name: String }
      func heading(_ quay: Quay) -> some View { Text(quay.name) }
      """
    let files = [
      "Boat.swift": Self.boat, "Row.swift": view.replacing("SwiftUI", with: "AbsentUI"), "new.json": Self.sample,
      "Size.swift": "func size(_ slot: Slot) -> Int { slot.held.name.count }\n",
    ]
    let run = try FixRun(files, "fix Boat")
    #expect(run.reply.unchecked?.map { $0.prefix { $0 != " " } } == ["Row.swift:4:", "Size.swift:1:"])
    #expect(run.reply.uses.isEmpty)
    #expect(!run.reply.proved)
  }

  @Test(arguments: [0, 2100]) func whatTakesItsTypeFromThePropertyIsFollowed(padding: Int) throws {
    let files = [
      "Boat.swift": Self.boat + "extension Boat: Identifiable {}\n", "new.json": #"{"id": "b1", "name": null}"#,
      "Form.swift": "struct Form { var text = sample.name }\nvar sample: Boat { fatalError() }\n"
        + String(repeating: "\n", count: padding) + "let end = 1",
      "Use.swift":
        "func shout(_ form: Form) -> String { form.text.uppercased() }\nfunc next(_ key: Boat.ID) -> Int { key + 1 }\n",
    ]
    #expect(try FixRun(files, "fix Boat").uses == ["Use.swift:1", "Use.swift:2"])
  }

  @Test func aChangeOfMeaningThatCompilesIsSaid() throws {
    let uses = """
      protocol Named { var name: String { get } }
      extension Named { var name: String { "none" } }
      extension Boat: Named {}
      func half(_ boat: Boat) -> String { "\\(boat.id / 2)" }
      func isFirst(_ boat: Boat) -> Bool { boat.id < 2 }
      """
    let run = try FixRun(
      ["Boat.swift": Self.boat, "Uses.swift": uses, "new.json": #"{"id": 1.5, "name": null}"#], "fix Boat")
    #expect(run.reply.unchecked?.first?.hasPrefix("Uses.swift:1: Boat.name may no longer meet") == true)
    #expect(run.reply.unchecked?.last?.hasPrefix("Uses.swift:4: it compiles with the new type of Boat.id") == true)
    #expect(run.notes.contains("check that Uses.swift:5 still"))
    let logged = try FixRun(
      ["Boat.swift": Self.boat + "func log(_ boat: Boat) -> [Any] { [boat.name] }", "new.json": Self.sample], "fix Boat"
    )
    #expect(logged.notes.contains("Boat.swift:2 gets a warning"))
    #expect(!logged.reply.proved)
  }

  @Test func aUseInAnotherModuleIsChecked() throws {
    let files = [
      "Package.swift": Self.manifest, "new.json": Self.sample,
      "Sources/Dock/Boat.swift": "public struct Boat: Codable { public let id: Int; public let name: String }\n",
      "Sources/Desk/Desk.swift": "import Dock\nfunc size(_ boat: Dock.Boat) -> Int { boat.name.count }\n",
    ]
    #expect(try FixRun(files, "fix Boat").uses == ["Sources/Desk/Desk.swift:2"])
  }

  @Test func aTypeThatAUseNeedsIsKeptIfNothingHasToBeMadeUp() throws {
    let model = """
      struct Crew: Codable {
        var hands: [String]
        let size: Int
        let flag: String
        var isFull: Bool { hands.count == size }
      }

      """
    let run = try FixRun(["Crew.swift": model, "new.json": #"{"size": "3", "flag": null}"#], "fix Crew")
    #expect(run.remedies == ["Crew.hands use-default", "Crew.size accept-also", "Crew.flag make-optional"])
    #expect(run.reply.proved)
    #expect(try run.output(of: #"print(try decoded(Crew.self, "new.json"))"#) == [#"{"hands":[],"size":3}"#])
  }

  @Test func aPublicPropertyKeepsItsTypeUnlessADefaultWouldBeMadeUp() throws {
    let model =
      "public struct Crew: Codable {\n  public let hands: [String]\n  public let size: Int\n  public let flag: String\n}\n"
    let run = try FixRun(["Crew.swift": model, "new.json": #"{"hands": null, "size": "3", "flag": null}"#], "fix Crew")
    #expect(run.remedies == ["Crew.hands use-default", "Crew.size accept-also", "Crew.flag make-optional"])
    #expect(run.notes.contains("--keep-types gives a patch"))
  }

  @Test func aModuleThatRepeatsOrQualifiesAnothersTypesIsStillChecked() throws {
    let manifest = Self.manifest.replacing(
      #"name: "Dock"),"#, with: #"name: "Dock", dependencies: ["Base"]), .target(name: "Base"),"#)
    var files = [
      "Package.swift": manifest, "new.json": Self.sample,
      "Sources/Base/Flag.swift": "public struct Flag: Codable {}\n",
      "Sources/Dock/Boat.swift": """
      import Base
      public typealias Flag = Base.Flag
      public struct Boat: Codable { public let id: Int; public let name: String; public let flag: Flag? }
      func isSame(_ boat: Boat, _ flag: Base.Flag, _ other: Flag) -> Bool { boat.name == "" }

      """,
      "Sources/Desk/Desk.swift": """
      import Dock
      typealias Boat = Dock.Boat
      func isBlank(_ boat: Boat) -> Bool { boat.name == "" }

      """,
    ]
    #expect(try FixRun(files, "fix Dock.Boat").reply.proved)
    files["Sources/Desk/Desk.swift"]? += "func size(_ boat: Boat) -> Int { boat.name.count }\n"
    #expect(try FixRun(files, "fix Dock.Boat").uses == ["Sources/Desk/Desk.swift:4"])
  }

  /// The near miss is `whatTakesItsTypeFromThePropertyIsFollowed`.
  @Test func theTypeOfTheIDDoesNotFollowAnotherProperty() throws {
    let files = [
      "Boat.swift": Self.boat + "extension Boat: Identifiable {}\n", "new.json": Self.sample,
      "Row.swift": """
      import AbsentUI
      func row(for key: Boat.ID) -> Row { Row(key) }
      struct Quay { let name: String; func title(_ boat: Boat) -> Text { Text(self.name) } }
      """,
    ]
    #expect(try FixRun(files, "fix Boat").reply.proved)
  }
}
