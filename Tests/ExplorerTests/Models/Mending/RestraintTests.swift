import Testing

@testable import ExplorerCore

/// A patch does no more than its faults need.
@Suite struct RestraintTests {
  @Test(arguments: [
    ("user_name", "userName: String", #""a""#, true), ("tags", "tag: [String]", #"["a"]"#, true),
    ("rating_count", "rating: Int", "4", false), ("roles", "role: String", #""a""#, false),
    ("badges", "badge: Int?", "[]", false), ("adress", "address: String?", "{}", false),
  ])
  func aKeyIsMappedOnlyIfItsValueFitsAndItsNameMeansTheSame(
    key: String, property: String, value: String, isMapped: Bool
  ) throws {
    let model = "struct Row: Decodable { let id: Int; let \(property); let user_id: Int }\n"
    let run = try FixRun(
      ["Row.swift": model, "new.json": #"{"id": 1, "user_id": 2, "\#(key)": \#(value)}"#], "fix Row")
    #expect(run.reply.edits.contains { $0.remedy == "map-key" } == isMapped, "\(run.reply.patch)")
  }

  @Test(arguments: [("id", true), ("token", false)])
  func theOnlyKeyIsTakenForTheOnlyPropertyIfTheirNamesAreRelated(key: String, isMapped: Bool) throws {
    let run = try FixRun(
      ["A.swift": "struct Receipt: Decodable { let orderId: String }\n", "new.json": #"{"\#(key)": "7"}"#],
      "fix Receipt")
    #expect(run.remedies == (isMapped ? ["Receipt.orderId map-key"] : []))
    #expect(run.notes.contains("check that it means the same") == isMapped)
  }

  @Test func aWarningWhoseEditGainsNoValueIsLeft() throws {
    let model = """
      import Foundation
      struct Watch: Decodable { let at: Date; let wind: Double }
      extension JSONDecoder {
        static var log: JSONDecoder {
          let formatter = DateFormatter()
          formatter.dateFormat = "yyyy-MM-dd'T'HH:mm:ssZ"
          let decoder = JSONDecoder()
          decoder.dateDecodingStrategy = .formatted(formatter)
          return decoder
        }
      }
      """
    let run = try FixRun(
      ["Watch.swift": model, "new.json": #"{"at": "2024-03-01T10:00:00+0000", "wind": null}"#], "fix Watch")
    #expect(run.remedies == ["Watch.wind make-optional"])
    #expect(run.reply.warnings?.first?.reason.hasSuffix("it gains no value") == true)
  }

  @Test func anEnumGetsOnlyTheCasesThatItsValuesNeed() throws {
    let models = """
      enum Tide: String, Codable, CaseIterable { case ebb, flood }
      enum Flag: String, Codable { case a }
      struct Day: Codable { let tides: [Tide]; let flags: [Flag] }

      """
    let flags = "abcdefghijklmnop".map { "\"\($0)\"" }.joined(separator: ",")
    let files = ["Day.swift": models, "new.json": #"{"tides": ["ebb", "Flood"], "flags": [\#(flags)]}"#]
    let run = try FixRun(files, "fix Day")
    #expect(!run.reply.patch.contains("unknown"))
    let output = try run.output(of: #"print(try decoded(Day.self, "new.json")); print(Tide.allCases.count)"#)
    #expect(output == [#"{"flags":[\#(flags)],"tides":["ebb","flood"]}"#, "2"])
    #expect(try FixRun(files, "fix Day --lossy").addedLines.count { $0.contains("case unknown") } == 1)
  }

  private static func decoders(_ first: String) -> String {
    """
    import Foundation
    import AbsentKit
    extension JSONDecoder {
      static var api: JSONDecoder {
        let decoder = JSONDecoder()
        \(first)
        return decoder
      }
      static var prefs: JSONDecoder {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .iso8601
        return decoder
      }
    }
    struct Berth: Decodable { let ownerName: String; let since: Date }
    """
  }

  @Test(arguments: [
    "decoder.keyDecodingStrategy = .convertFromSnakeCase; decoder.dateDecodingStrategy = .custom { try Stamp.read($0) }",
    "decoder.dateDecodingStrategy = .secondsSince1970",
  ])
  func noPatchRestsOnAGuessAtTheDecoder(setUp: String) throws {
    let files = [
      "API.swift": Self.decoders(setUp), "new.json": #"{"owner_name": "Jo", "since": "2024-03-01T10:00:00Z"}"#,
    ]
    let run = try FixRun(files, "fix Berth")
    #expect(run.reply.patch.isEmpty)
    #expect(!run.reply.proved)
  }

  @Test func aDecoderThatIsSeenWithOtherTypesIsUsedIfItFitsExactly() throws {
    let source = """
      import Foundation
      func makeDecoder() -> JSONDecoder {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return decoder
      }
      struct Other: Decodable {}
      func other(_ data: Data) throws -> Other { try makeDecoder().decode(Other.self, from: data) }
      struct Berth: Decodable { let ownerName: String; let fee: Int }
      """
    let run = try FixRun(["API.swift": source, "new.json": #"{"owner_name": "Jo", "fee": null}"#], "fix Berth")
    #expect(run.reply.settings == ["set decoder makeDecoder()"])
  }

  @Test func theDecoderThatACallShowsIsTheOneThatIsPatched() throws {
    let call = "\nfunc load(_ data: Data) throws -> Berth { try JSONDecoder.prefs.decode(Berth.self, from: data) }\n"
    let files = [
      "API.swift": Self.decoders("decoder.dateDecodingStrategy = .secondsSince1970") + call,
      "new.json": #"{"owner_name": "Jo", "since": "2024-03-01T10:00:00Z"}"#,
    ]
    let run = try FixRun(files, "fix Berth")
    #expect(run.reply.edits.map(\.line) == [10])
    #expect(run.reply.proved)
  }

  @Test func theAlternativeWhoseKeysAValueHasIsMended() throws {
    let models = """
      struct Day: Decodable { let quay: String; let fee: Int }
      struct Year: Decodable { let months: Int; let fee: Int }
      enum Permit: Decodable {
        case day(Day), year(Year)
        init(from decoder: Decoder) throws {
          if let year = try? Year(from: decoder) { self = .year(year) } else { self = .day(try Day(from: decoder)) }
        }
      }
      struct Call: Decodable {
        struct Hail: Decodable { enum Kind: String, Decodable { case hail }; let kind: Kind; let text: String }
        struct Fix: Decodable { enum Kind: String, Decodable { case fix = "starFix" }; let kind: Kind; let star: String }
        var hail: Hail?, fix: Fix?
        init(from decoder: Decoder) throws {
          do { hail = try Hail(from: decoder) } catch {}
          do { fix = try Fix(from: decoder) } catch {}
          if hail == nil && fix == nil { throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: "None")) }
        }
      }
      struct Desk: Decodable { let permits: [Permit]; let call: Call }
      """
    let json =
      #"{"permits": [{"quay": "A", "fee": 1}, {"months": 3, "fee": null}], "call": {"kind": "star_fix", "star": "Vega"}}"#
    let run = try FixRun(["Desk.swift": models, "new.json": json], "fix Desk")
    #expect(run.remedies == ["Year.fee make-optional", "Call.Fix.Kind add-case"])
    #expect(run.reply.patch.contains(#"case fix = "star_fix""#))
    #expect(run.reply.proved)
  }

  @Test func aProtocolIsNotTakenForARawTypeByItsName() throws {
    let models =
      "protocol InternalKind {}\nenum Colour: InternalKind, Decodable { case red }\nstruct Car: Decodable { let colour: Colour }\n"
    #expect(try FixRun(["Car.swift": models, "new.json": #"{"colour": "red"}"#], "fix Car").reply.proved)
  }

  @Test(arguments: [(#""7""#, ["Role.id", "Role.rank"]), (#"{"high": 1}"#, [])])
  func aLostValueWithTwoFaultsGetsBothEditsOrNone(rank: String, edited: [String]) throws {
    let models = """
      public struct Role: Codable { public let id: Int; public let rank: Int }
      struct Account: Codable {
        let name: String
        let role: Role?
        init(from decoder: any Decoder) throws {
          let container = try decoder.container(keyedBy: CodingKeys.self)
          name = try container.decode(String.self, forKey: .name)
          role = try? container.decodeIfPresent(Role.self, forKey: .role)
        }
      }

      """
    let sample = #"{"name": "a", "role": {"id": "1", "rank": \#(rank)}}"#
    let run = try FixRun(["Account.swift": models, "new.json": sample], "fix Account --keep-types")
    #expect(run.reply.edits.map(\.property) == edited, "\(run.notes)")
  }

  @Test func anOptionalThatAnAbsentKeyLeavesNilIsNotGivenItsInitialValue() throws {
    let models = "struct Order: Codable { let note: String; var isPaid: Bool? = true }\n"
    let run = try FixRun(["Order.swift": models, "new.json": #"{"note": null}"#], "fix Order")
    #expect(run.reply.warnings?.map(\.code) == ["default-ignored"])
    #expect(try run.output(of: #"print(try decoded(Order.self, "new.json"))"#) == ["{}"])
  }

  @Test func aTypeThatIsOnlyAPayloadInsideAModelIsNotTriedBeforeAnErrorReply() throws {
    let models = """
      import Foundation
      struct User: Decodable {
        enum Kind { case person(Person) }
        struct Person { let email: String }
        enum CodingKeys: CodingKey { case person }
        let kind: Kind
        init(from decoder: Decoder) throws {
          kind = .person(try decoder.container(keyedBy: CodingKeys.self).decode(Person.self, forKey: .person))
        }
      }
      extension User.Person: Decodable {}
      struct Refusal: Decodable, Error { let message: String }
      func get<Reply: Decodable>(_ data: Data) throws -> Reply {
        if let reply = try? JSONDecoder().decode(Reply.self, from: data) { return reply }
        throw try JSONDecoder().decode(Refusal.self, from: data)
      }

      """
    let run = try FixRun(["User.swift": models, "new.json": #"{"person": {"email": null}}"#], "fix User")
    #expect(run.remedies == ["User.Person.email make-optional"], "\(run.reasons)")
  }
}
