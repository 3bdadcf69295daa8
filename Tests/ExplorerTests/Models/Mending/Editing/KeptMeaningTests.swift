import Testing

@testable import ExplorerCore

/// New code reads all that the old code did, and as it did.
@Suite struct KeptMeaningTests {
  @Test func aWayThatIsNotTakenLeavesTheElementOfAnArray() throws {
    let model = """
      struct Point: Codable {
        let x: Double
        let y: Double
        let z: Double?
        init(from decoder: any Decoder) throws {
          var container = try decoder.unkeyedContainer()
          x = try container.decode(Double.self)
          y = try container.decode(Double.self)
          z = try container.decodeIfPresent(Double.self)
        }
      }
      """
    let run = try FixRun(
      [
        "Point.swift": model, "new.json": #"[["1.5", "2.5", "3"], [1, 2], [1, 2, 4]]"#,
        ".bad.json": #"["n/a", 2.5, 300]"#,
      ], "fix [Point]")
    let output = try run.output(
      of: #"print(try decoded([Point].self, "new.json")); print((try? decoded(Point.self, ".bad.json")) ?? "fails")"#)
    #expect(output == [#"[{"x":1.5,"y":2.5,"z":3},{"x":1,"y":2},{"x":1,"y":2,"z":4}]"#, "fails"])
  }

  @Test func anAddedInitializerReadsADoubleOptionalAsTheCompilersDid() throws {
    let model = "struct Person: Codable { var age: Int; var nick: String?? }"
    let run = try FixRun(["Person.swift": model, "new.json": #"{"age": "3"}"#], "fix Person --keep-types")
    #expect(try run.output(of: #"print(try decoded(Person.self, "new.json"))"#) == [#"{"age":3}"#])
  }

  @Test func aConvertedDoubleOptionalStaysOne() throws {
    let model = "struct Edit: Codable { var age: Int?? }"
    let run = try FixRun(["Edit.swift": model, "new.json": #"[{"age": "3"}, {"age": 4}, {}]"#], "fix [Edit]")
    let output = try run.output(of: #"print(try decoded([Edit].self, "new.json"), Edit(age: .some(nil)).age != nil)"#)
    #expect(output == [#"[{"age":3},{"age":4},{}] true"#])
  }

  @Test func aTypeDoesNotChangeUnderAnInitialValueThatWouldNotFit() throws {
    let model = "struct Ship: Codable { var size = Int(1) }"
    let run = try FixRun(["Ship.swift": model, "new.json": #"{"size": "3"}"#], "fix Ship")
    #expect(try run.output(of: #"print(try decoded(Ship.self, "new.json"))"#) == [#"{"size":3}"#])
  }

  @Test func anExtensionQualifiesTheTypesBesideANestedOne() throws {
    let models = """
      enum Client {
        enum Reason: String, Codable { case match }
        static let name = "own"
        struct Flag: Codable { var variant: String = name + "\\(name)"; var reasons: [Reason] }
      }
      let name = "global"

      """
    let run = try FixRun(["Client.swift": models, "new.json": #"{"reasons": ["match"]}"#], "fix Client.Flag")
    #expect(
      try run.output(of: #"print(try decoded(Client.Flag.self, "new.json"))"#) == [
        #"{"reasons":["match"],"variant":"ownown"}"#
      ])
  }

  @Test(arguments: ["size > 3 ? size : 0", "(size>3 ? size : 0)", "size|1"])
  func aDefaultWithAnOperatorLeavesAValueThatIsThereAlone(value: String) throws {
    let models = "let size = 5\nstruct Pick: Codable { let id: Int; var count: Int = \(value) }\n"
    let files = ["Pick.swift": models, "new.json": #"{"id": 1}"#, ".full.json": #"{"id": 2, "count": 99}"#]
    let output = try FixRun(files, "fix Pick").output(
      of: #"for name in ["new.json", ".full.json"] { print(try decoded(Pick.self, name)) }"#)
    #expect(output == [#"{"count":5,"id":1}"#, #"{"count":99,"id":2}"#])
  }

  @Test(arguments: [
    ("Int", "limit"), ("Int", "twice(limit)"), ("Int", "try! twice(1)"), ("Int", "if limit > 1 { 3 } else { 4 }"),
    ("String", "\"\"\"\n    Hello \"you\"\n      \\(limit) times\n    \"\"\""),
  ])
  func aCopiedDefaultHasTheValueThatItWasDeclaredWith(type: String, value: String) throws {
    let models = """
      struct Page: Codable {
        var limit: Int
        var size: \(type) = \(value)
        static let limit = 20
      }
      extension Page { static func twice(_ count: Int) \(value.hasPrefix("try") ? "throws " : "")-> Int { count * 2 } }

      """
    let run = try FixRun(["Page.swift": models, "new.json": #"{"limit": 99}"#], "fix Page")
    let read = #"try JSONDecoder().decode(Page.self, from: Data(contentsOf: URL(fileURLWithPath: "new.json")))"#
    #expect(try run.output(of: "print(\(read).size == Page(limit: 0).size)") == ["true"])
  }

  @Test func aProjectsOwnDecoderTypeIsNotTakenForSwifts() throws {
    let files = [
      "Own.swift": "protocol Decoder {}\n", "Pot.swift": "public struct Pot: Codable { public let tags: [String] }\n",
      "new.json": "{}",
    ]
    #expect(try FixRun(files, "fix Pot").output(of: #"print(try decoded(Pot.self, "new.json"))"#) == [#"{"tags":[]}"#])
  }

  @Test(arguments: [
    "try container.decode(Int.self, forKey: .euros) / 100",
    "try container.decode(Int.self, forKey: .euros)\n      / 100",
    "try 2 + container.decode(Int.self, forKey: .euros) / 250",
    "try 2000 / 500 % container.decode(Int.self, forKey: .euros).advanced(by: 9) + 1",
  ])
  func aDefaultDoesNotTakeTheOperatorBesideItsRead(value: String) throws {
    let model = """
      struct Price: Codable {
        let euros: Int
        init(from decoder: any Decoder) throws {
          let container = try decoder.container(keyedBy: CodingKeys.self)
          euros = \(value)
        }
      }
      """
    let files = ["Price.swift": model, "new.json": #"{"euros": null}"#, ".full.json": #"{"euros": 750}"#]
    let output = try FixRun(files, "fix Price --keep-types").output(
      of: #"print(try decoded(Price.self, ".full.json"))"#)
    #expect(output == [value.hasSuffix("100") ? #"{"euros":7}"# : #"{"euros":5}"#])
  }
}
