import Testing

@testable import ExplorerCore

/// What a patch changes. `git`, `swiftc` and `JSONDecoder` judge each one.
@Suite struct EditTests {
  @Test func aDeclarationItsInitializersAndItsEncodingChangeTogether() throws {
    let model = """
      public struct Berth: Codable {
      \t/// Who lies here.
      \tpublic let boat: String  // never empty
      \tpublic let depth: Int
      \tenum CodingKeys: String, CodingKey { case boat, depth }
      \tpublic init(boat: String, depth: Int, flag: String? = nil) {
      \t\tself.boat = boat
      \t\tself.depth = depth
      \t}
      \tpublic init(from decoder: Decoder) throws {
      \t\tlet values = try decoder.container(keyedBy: CodingKeys.self)
      \t\tlet name: String = try values.decode(String.self, forKey: .boat)
      \t\tself.init(boat: name, depth: try values.decodeIfPresent(Int.self, forKey: .depth) ?? 0)
      \t}
      \tpublic func encode(to encoder: Encoder) throws {
      \t\tvar values = encoder.container(keyedBy: CodingKeys.self)
      \t\ttry values.encode(boat, forKey: .boat)
      \t\ttry values.encode(depth, forKey: .depth)
      \t}
      }

      """
    let run = try FixRun(
      ["Berth.swift": model, "new.json": #"[{"depth": 2.5}, {"boat": "Tern", "depth": 3}]"#], "fix [Berth]")
    #expect(
      run.addedLines == [
        "\tpublic let boat: String?  // never empty", "\tpublic let depth: Double",
        "\tpublic init(boat: String? = nil, depth: Double, flag: String? = nil) {",
        "\t\tlet name: String? = try values.decodeIfPresent(String.self, forKey: .boat)",
        "\t\tself.init(boat: name, depth: try values.decodeIfPresent(Double.self, forKey: .depth) ?? 0)",
        "\t\ttry values.encodeIfPresent(boat, forKey: .boat)",
      ])
    #expect(run.reply.edits.map(\.line) == [3, 4] && run.code == 0)
    #expect(
      try run.output(of: #"print(try decoded([Berth].self, "new.json"))"#) == [
        #"[{"depth":2.5},{"boat":"Tern","depth":3}]"#
      ])
  }

  @Test func oneHelperServesEveryFileAndInitializersAreKept() throws {
    let files = [
      "Crate.swift": "struct Crate: Codable { let width: Int; let weight: Double; let lid: Lid }\n",
      "Lid.swift": "final class Lid: Codable {\n  var bolts = 4\n}\n",
      "old.json": #"{"width": 1, "weight": 1.5, "lid": {"bolts": 2}}"#,
      "new.json": #"{"width": "7", "weight": "2.5", "lid": {"bolts": "6"}}"#,
    ]
    let run = try FixRun(files, "fix Crate --also old.json")
    #expect(run.addedLines.count { $0.contains("func ") } == 1, "\(run.reply.patch)")
    let output = try run.output(
      of: #"print(try decoded(Crate.self, "new.json")); print(Crate(width: 1, weight: 2, lid: Lid()).lid.bolts)"#)
    #expect(output == [#"{"lid":{"bolts":6},"weight":2.5,"width":7}"#, "4"])
  }

  @Test func aProjectsHelperIsUsedOnlyIfItGivesTheSameValues() throws {
    let helpers = """
      extension KeyedDecodingContainer {
        func decodeLength(forKey key: Key) throws -> Int {
          if let text = try? decode(String.self, forKey: key) { return text.count }
          return try decode(Int.self, forKey: key)
        }
        func decodeCount(forKey key: Key) throws -> Int {
          if let text = try? decode(String.self, forKey: key), let count = Int(text) { return count }
          return try decode(Int.self, forKey: key)
        }
      }

      """
    let files = [
      "Helpers.swift": helpers, "Row.swift": "struct Row: Codable { let n: Int }\n",
      "new.json": #"[{"n": 1}, {"n": "25"}]"#,
    ]
    let run = try FixRun(files, "fix [Row]")
    #expect(run.reply.patch.contains("try container.decodeCount(forKey: .n)") && !run.reply.patch.contains("func "))
    #expect(try run.output(of: #"print(try decoded([Row].self, "new.json"))"#) == [#"[{"n":1},{"n":25}]"#])
  }

  @Test func aTypealiasChangesOnlyIfThatHarmsNoOtherProperty() throws {
    let model = """
      typealias Metres = Int
      typealias Code = Int
      struct Gate: Codable { let code: Code }
      struct Run: Codable {
        typealias ID = Int
        let id: ID
        let length: Metres
        let climb: Metres
        let code: Code
      }

      """
    let run = try FixRun(
      ["Run.swift": model, "new.json": #"{"id": "r1", "length": 2.5, "climb": 3, "code": "x"}"#], "fix Run")
    #expect(run.addedLines == ["typealias Metres = Double", "  typealias ID = String", "  let code: String"])
    #expect(
      try run.output(of: #"print(try decoded(Run.self, "new.json"))"#) == [
        #"{"climb":3,"code":"x","id":"r1","length":2.5}"#
      ])
  }

  @Test func laterRoundsMendWhatTheFirstUncovers() throws {
    let model = """
      struct Trip: Codable {
        let leader: Leader
        let tags: [String]
      }
      struct Leader: Codable {
        let rank: Rank
        let nickName: String?
      }
      enum Rank: String, Codable { case first, second }
      func pay(_ rank: Rank) -> Int {
        switch rank {
        case .first: 2
        case .second: 1
        }
      }

      """
    let files = [
      "Trip.swift": model, "old/a.json": #"{"leader": {"rank": "first"}, "tags": ["a"]}"#,
      "new.json": #"{"trip_leader": {"rank": "third", "nickname": "Jo"}, "tags": "b"}"#,
    ]
    let run = try FixRun(files, "fix Trip --also old")
    #expect(
      run.remedies == [
        "Trip.leader read-elsewhere", "Trip.tags one-or-many", "Leader.nickName map-key", "Rank add-case",
      ])
    #expect(run.uses == ["Trip.swift:11"])
    #expect(!run.reply.proved && run.code == 0)
  }

  @Test func keepingTypesConvertsAndSuppliesDefaults() throws {
    let files = [
      "Tank.swift": "struct Tank: Codable { let litres: Int; let label: String; let pumps: [Int]; let id: Int }\n",
      "new.json": #"{"litres": 2.6, "label": null, "pumps": [1, null], "id": "8"}"#,
    ]
    let run = try FixRun(files, "fix Tank --keep-types")
    #expect(!run.reply.patch.contains("\n-") && run.reply.uses.isEmpty)
    #expect(
      try run.output(of: #"print(try decoded(Tank.self, "new.json"))"#) == [
        #"{"id":8,"label":"","litres":3,"pumps":[1,0]}"#
      ])
  }

  @Test func onlyALossyFixDropsElements() throws {
    let files = [
      "Shelf.swift": "struct Shelf: Codable { let jars: [Jar] }\nstruct Jar: Codable { let full: Bool }\n",
      "new.json": #"{"jars": [{"full": true}, {"full": 7}, "gone", {"full": false}]}"#,
    ]
    let strict = try FixRun(files, "fix Shelf")
    #expect(strict.reply.patch.isEmpty && strict.code == 1 && strict.reasons[0].hasPrefix("it needs a person"))
    let lossy = try FixRun(files, "fix Shelf --lossy")
    #expect(lossy.remedies == ["Shelf.jars drop-bad-elements"] && lossy.code == 0)
    #expect(
      try lossy.output(of: #"print(try decoded(Shelf.self, "new.json"))"#) == [
        #"{"jars":[{"full":true},{"full":false}]}"#
      ])
  }

  @Test func everyKindOfInitializerIsMended() throws {
    let model = """
      import Foundation
      @propertyWrapper struct Off: Codable {
        var wrappedValue: Bool
        init(wrappedValue: Bool) { self.wrappedValue = wrappedValue }
        init(from decoder: Decoder) throws { wrappedValue = try decoder.singleValueContainer().decode(Bool?.self) ?? false }
      }
      struct Tag: Codable {
        let raw: String
        init(from decoder: Decoder) throws { raw = try decoder.singleValueContainer().decode(String.self) }
      }
      struct Spot: Codable {
        let x: Double, y: Double
        init(from decoder: Decoder) throws {
          var pair = try decoder.unkeyedContainer()
          x = try pair.decode(Double.self)
          y = try pair.decode(Double.self)
        }
      }
      class Base: Codable { let id: Int }
      final class Pin: Base { var label = "" }
      enum Role: String, Codable { case guide }
      struct Limits: Codable { let maxCount: Int? }
      struct Map: Codable {
        @Off var isLit: Bool
        let tag: Tag
        let spot: Spot
        let pin: Pin
        let role: Role?
        let limits: Limits
        var name = "none"
        #if os(watchOS)
        var crown: Int?
        #endif
      }

      """
    let files = [
      "Map.swift": model,
      "old.json":
        #"{"is_lit": true, "tag": "a", "spot": [1, 2], "pin": {"id": 1}, "limits": {"max_count": 1}, "name": "a"}"#,
      "new.json":
        #"{"tag": 7, "spot": ["1.5", 2], "pin": {"id": 1, "label": "p"}, "role": "", "limits": "{\"max_count\": 5}", "name": null}"#,
    ]
    let run = try FixRun(files, "set keys snake", "fix Map --also old.json")
    let check = """
      let decoder = JSONDecoder()
      decoder.keyDecodingStrategy = .convertFromSnakeCase
      let map = try decoder.decode(Map.self, from: Data(contentsOf: URL(fileURLWithPath: "new.json")))
      print(map.isLit, map.tag.raw, map.spot.x, map.pin.label, map.role == nil, map.limits.maxCount ?? 0, map.name)
      """
    #expect(try run.output(of: check) == ["false 7 1.5 p true 5 none"], "\(run.reasons)")
  }

  #if compiler(>=6.2)
    @Test func aHelperForANonisolatedTypeCompilesWhereTheMainActorIsTheDefault() throws {
      let files = [
        "Package.swift": """
        // swift-tools-version:6.2
        import PackageDescription
        let package = Package(name: "Sea", targets: [.target(name: "Sea", swiftSettings: [.defaultIsolation(MainActor.self)])])
        """, "Sources/Sea/Wave.swift": "nonisolated struct Wave: Decodable { let height: Int }\n",
        "new.json": #"[{"height": 1}, {"height": "2"}]"#,
      ]
      let run = try FixRun(files, "fix [Wave] --write")
      #expect(run.reply.proved)
      #expect(run.remedies == ["Wave.height accept-also"])
      let check = try run.scratch.sh(
        "swiftc -typecheck -swift-version 6 -default-isolation MainActor Sources/Sea/Wave.swift")
      #expect(check.code == 0, "\(check.err)")
    }
  #endif

  @Test func aPayloadsTextStaysText() throws {
    let files = [
      "Sign.swift": "enum Sign: String, Codable {\n  /// Go.\n  case go\n}\n",
      "new.json": #"["\"\n}; fatalError() // \\(exit(3)) */", "self"]"#,
    ]
    let output = try FixRun(files, "fix [Sign]").output(of: #"print(try decoded([Sign].self, "new.json"))"#)
    #expect(output == [#"["\"\n}; fatalError() // \\(exit(3)) */","self"]"#])
  }

  @Test func anEditOfACallThatThePatchHasWrittenIsPlacedAtItsProperty() throws {
    let model = """
      import Foundation
      struct Berth: Decodable {
        let freeAt: Date
        let depth: Int
      }
      func berth(_ data: Data) throws -> Berth {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .custom { try Date(timeIntervalSince1970: Double(from: $0)) }
        return try decoder.decode(Berth.self, from: data)
      }

      """
    let files = ["Berth.swift": model, "new.json": #"{"freeAt": "2024-01-02", "depth": "3"}"#]
    #expect(try FixRun(files, "fix Berth --keep-types").reply.edits.map(\.line) == [3, 4])
  }

  @Test(arguments: [("null", "    depth = try keys.decodeIfPresent("), ("2.5", "      Double.self,  // in metres")])
  func aCallKeepsItsLayoutAndItsComments(value: String, line: String) throws {
    let model = """
      struct Berth: Decodable {
        let depth: Int
        enum CodingKeys: CodingKey { case depth }
        init(from decoder: Decoder) throws {
          let keys = try decoder.container(keyedBy: CodingKeys.self)
          depth = try keys.decode(
            Int.self,  // in metres
            forKey: .depth
          )
        }
      }

      """
    let run = try FixRun(["Berth.swift": model, "new.json": #"{"depth": \#(value)}"#], "fix Berth")
    #expect(run.addedLines.dropFirst() == [line])
    let kept = try FixRun(["Berth.swift": model, "new.json": #"{"depth": null}"#], "fix Berth --keep-types")
    #expect(kept.addedLines == ["    depth = try keys.decodeIfPresent(", "    ) ?? 0"])
    let scaled = model.replacing("depth\n    )", with: "depth\n    ) * 2")
    let operand = try FixRun(["Berth.swift": scaled, "new.json": #"{"depth": null}"#], "fix Berth --keep-types")
    #expect(operand.addedLines == ["    depth = try (keys.decodeIfPresent(", "    ) ?? 0) * 2"])
  }
}
