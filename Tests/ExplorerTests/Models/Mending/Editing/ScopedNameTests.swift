import Testing

@testable import ExplorerCore

/// A name means in a patch what it meant in the scope where it was written.
@Suite struct ScopedNameTests {
  @Test func aNewInitializerNamesANeighbourThatAnotherFileDeclares() throws {
    let files = [
      "Spaces.swift": "enum Api {}\nenum Saved { struct Currency {} }\n",
      "Currency.swift": "extension Api { struct Currency: Codable { let code: String } }\n",
      "Land.swift": "extension Api { struct Land: Codable { let capital: String; let currencies: [Currency] } }\n",
      "new.json": #"{"capital": "X"}"#,
    ]
    let run = try FixRun(files, "fix Api.Land --keep-types")
    #expect(run.reply.proved, "\(run.notes)")
    let printed = try run.output(of: #"print(try decoded(Api.Land.self, "new.json"))"#)
    #expect(printed == [#"{"capital":"X","currencies":[]}"#])
  }

  @Test func anInitialValueMeansInANewInitializerWhatItDid() throws {
    let files = [
      "Spaces.swift": """
      protocol Limited {}
      extension Limited { static var limit: Int { 25 }; typealias Count = Int }
      enum Shop: Limited {}
      let limit = 100
      func currency() -> String { "USD" }
      enum Usual { static let count = 1 }

      """,
      "Usual.swift": """
      typealias Store = Shop
      extension Store { static func currency() -> String { "EUR" } }
      extension Shop {
        enum Usual { static let count = 2 }
      }

      """,
      "Order.swift": #"""
      extension Shop {
        struct Order: Codable {
          let id: Int
          var most: Int = limit
          var money: String = currency()
          var range: ClosedRange<Count> = 0...Usual.count
          var label: String = "n\(Usual.count)"
        }
      }

      """#,
      "new.json": #"{"id": 1}"#,
    ]
    let run = try FixRun(files, "fix Shop.Order")
    #expect(run.reply.proved, "\(run.notes)")
    let printed = try run.output(of: #"print(try decoded(Shop.Order.self, "new.json"))"#)
    #expect(printed == [#"{"id":1,"label":"n2","money":"EUR","most":25,"range":[0,2]}"#])
  }

  @Test(arguments: [("", "Base.Status"), ("private ", "Status")])
  func aSuperclassesTypeHidesATopLevelOne(access: String, mended: String) throws {
    let models = """
      class Base { \(access)enum Status: String, Codable { case open, closed } }
      enum Status: String, Codable { case open, other }
      final class Store: Base { struct Order: Codable { let status: Status } }

      """
    let run = try FixRun(["Store.swift": models, "new.json": #"{"status": "held"}"#], "fix Store.Order")
    #expect(run.remedies == ["\(mended) add-case"])
    #expect(try run.output(of: #"print(try decoded(Store.Order.self, "new.json"))"#) == [#"{"status":"held"}"#])
  }
}
