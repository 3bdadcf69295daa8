import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments

/// One specification, through each command that takes it.
@Suite struct SpecCheckTests {
  static let specification = ##"""
    openapi: 3.0.3
    paths:
      /orders:
        get:
          operationId: listOrders
          responses:
            200:
              content:
                application/json:
                  schema: {type: array, items: {$ref: "#/components/schemas/OrderDTO"}}
    components:
      schemas:
        OrderDTO:
          description: "An order.\n*/ let x = 1"
          required: [id, state, flagged, listed, branched, counted, price, link, colour_name, buyer, pet, secret]
          properties:
            id: {type: string}
            state: {type: string, enum: [open, paid, lost, held]}
            flagged: {type: string, nullable: true, description: May be unknown.}
            listed: {type: [integer, "null"]}
            branched: {anyOf: [{type: boolean}, {type: "null"}]}
            counted: {type: string, enum: [a, null]}
            price: {type: number}
            link: {type: string}
            colour_name: {type: string}
            note: {type: string}
            secret: {type: string, writeOnly: true}
            buyer: {$ref: "parts/buyer.yaml"}
            parent: {$ref: "#/components/schemas/OrderDTO"}
            pet:
              oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}]
              discriminator: {propertyName: kind, mapping: {cat: "#/components/schemas/Cat"}}
        Cat: {properties: {kind: {type: string}, lives: {type: integer}}}
        Dog: {properties: {kind: {type: string}, tricks: {type: array, items: {type: string}}}}
        Odd:
          required: [code]
          properties:
            code: {type: string, not: {enum: [x]}}
            far: {$ref: "http://127.0.0.1:1/far.json"}
    """##
  static let buyer = """
    properties:
      name: {type: string}
      email: {type: string}
      city: {allOf: [{type: string}, {nullable: true}]}
    """
  static let models = """
    import Foundation
    final class Order: Decodable {
      enum State: String, Decodable { case open, paid }
      let id: UUID
      let state: State
      let flagged: String
      let listed: Int
      let branched: Bool
      let counted: String
      let price: Int
      let link: URL
      let colourName: String?
      let note: String
      let buyer: Customer
      let parent: Order?
    }
    struct Customer: Decodable {
      let name: String
      let email: String
      let city: String
    }
    """
  static let pets = """
    enum Pet: Decodable {
      case cat
      enum Key: CodingKey { case kind }
      init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: Key.self)
        switch try values.decode(String.self, forKey: .kind) {
        case "cat": self = .cat
        default: throw DecodingError.dataCorruptedError(forKey: .kind, in: values, debugDescription: "Unknown")
        }
      }
    }
    struct Owner: Decodable { let pet: Pet }
    struct Odd: Decodable { let code: String; let far: Int? }
    struct Other: Decodable { let width: Int; let height: Int }
    """

  private func project() throws -> Scratch {
    try Scratch([
      "api.yaml": Self.specification, "parts/buyer.yaml": Self.buyer, "Order.swift": Self.models,
      "Pets.swift": Self.pets,
    ])
  }

  @Test func eachPropertyIsReportedOnceWithBothLines() throws {
    let (reply, code) = try project().reply("-m .", "check Order api.yaml#OrderDTO")
    #expect(code == 1)
    #expect(
      reply.rows("faults", "property", "code", "model.line", "spec.file", "spec.line").sorted() == [
        "Customer.city null-value 20 parts/buyer.yaml 4", "Order.branched null-value 8 api.yaml 21",
        "Order.counted null-value 9 api.yaml 22", "Order.flagged null-value 6 api.yaml 19",
        "Order.listed null-value 7 api.yaml 20", "Order.price fraction-in-integer 10 api.yaml 23",
        "Order.state unknown-enum-value 5 api.yaml 18",
      ])
    #expect(
      reply.rows("warnings", "property", "code", "spec.pointer").sorted() == [
        "Order.colourName snake-case-key /components/schemas/OrderDTO/properties/colour_name",
        "Order.note spec-optional /components/schemas/OrderDTO/properties/note",
      ])
    let state = try #require(reply.rows("faults", "property", "swift").first { $0.hasPrefix("Order.state") })
    #expect(state.contains("lost") && state.contains("held") && reply["unchecked"] == nil, "\(reply)")
  }

  @Test func aSchemaIsNamedInEveryWay() throws {
    let commands = [
      "check Owner api.yaml#OrderDTO", "check Owner api.yaml#/components/schemas/OrderDTO",
      "check [Owner] 'api.yaml#GET /orders'",
      "check [Owner] api.yaml#listOrders", "check Pet api.yaml#OrderDTO --at pet",
    ]
    for reply in try project().replies("-m .", commands).replies {
      #expect(reply.rows("faults", "spec.line") == ["34"] && reply.description.contains("Dog"), "\(reply)")
    }
  }

  @Test func whatIsNotKnownIsSaid() throws {
    let commands = [
      "check Odd api.yaml#Odd", "check Other api.yaml#OrderDTO", "check Odd api.yaml#Od", "load api.yaml#OrderDTO",
      "show",
    ]
    let (replies, _) = try project().replies("-m .", commands)
    #expect(
      replies[0]["ok"] == .bool(true) && ["`not`", "is a URL"].allSatisfy(replies[0].sentences("unchecked").contains))
    #expect(replies[1].rows("faults", "hint").map { $0.contains("meant for each other") } == [true])
    #expect(replies[2]["hint"]?.plain == "did you mean `Odd`?")
    let keys = replies[4]["value"]?.members.map(\.key) ?? []
    #expect(keys.contains("note") && !keys.contains("secret"))
  }

  @Test func allowAndFormatWork() throws {
    let scratch = try project()
    let (reply, _) = try scratch.reply(
      "-m .", "allow spec-optional at $.note", "allow spec-optional at $.parent.note", "check Order api.yaml#OrderDTO")
    #expect(!reply.rows("warnings", "code").contains("spec-optional"), "\(reply)")
    let annotated = try scratch.sh("json-explorer -m . --format github -c 'check Order api.yaml#OrderDTO'").out
    #expect(
      annotated.lines.contains { $0.hasPrefix("::error file=Order.swift,line=6") && $0.contains("api.yaml:19") },
      "\(annotated)")
  }

  @Test func onePatchMendsThemAll() throws {
    let scratch = try project()
    let (reply, code) = try scratch.reply("-m Order.swift", "fix Order --also api.yaml#OrderDTO --write")
    #expect(code == 0 && reply["proved"] == .bool(true), "\(reply)")
    let hardest = #"""
      {"id":"6F9619FF-8B86-4D01-B42D-00C04FC964FF","state":"held","flagged":null,"listed":null,"branched":null,"counted":null,\#
      "price":0.5,"link":"a:b","colour_name":"red","buyer":{"name":"n","email":"e","city":null}}
      """#
    let printed = try scratch.output(
      building: "Order.swift",
      "let order = try JSONDecoder().decode(Order.self, from: Data(\(hardest.debugDescription).utf8)); print(order.state, order.price, order.buyer.name)"
    )
    #expect(printed == ["held 0.5 n"])
  }

  @Test func inferredModelsFollowTheSpec() throws {
    let scratch = try project()
    let (replies, code) = try scratch.replies(
      "", ["infer Order --also api.yaml#OrderDTO --output New.swift", "check Order api.yaml#OrderDTO"])
    let lines = try contents(of: scratch.path + "/New.swift").lines.map(\.trimmed)
    let wanted = [
      "/// An order.", "/// */ let x = 1", "/// May be unknown.", "let flagged: String?", "let id: String",
      "let price: Double",
      "let note: String?", "let buyer: Buyer", "case open, paid, lost, held", "case cat(Cat)",
    ]
    #expect(
      code == 0
        && wanted.filter { !lines.contains($0.replacing("open,", with: "`open`,")) && !lines.contains($0) } == [],
      "\(lines) \(replies[1])")
  }

  @Test func aSurveyPairsByKeys() throws {
    let scratch = try project()
    let (reply, code) = try scratch.reply("-m .", "survey api.yaml --output api.explore")
    #expect(code == 1)
    #expect(
      reply.rows("value", "source", "type") == [
        "api.yaml#OrderDTO Order", "parts/buyer.yaml# Customer", "api.yaml#Cat", "api.yaml#Dog",
      ])
    #expect(reply.rows("faults", "property").count { $0 == "Customer.city" } == 1)
    #expect(try scratch.sh("json-explorer --keep-going -f api.explore").err.contains("Order.flagged"))
  }

  @Test func swaggersInheritanceIsFollowed() throws {
    let specification = ##"""
      {"swagger": "2.0", "paths": {}, "definitions": {
        "Animal": {"discriminator": "kind", "properties": {"kind": {"type": "string"}, "age": {"type": "integer", "x-nullable": true}}},
        "cat": {"allOf": [{"$ref": "#/definitions/Animal"}]},
        "dog": {"allOf": [{"$ref": "#/definitions/Animal"}, {"properties": {"born": {"type": "string", "format": "date"}}}]}}}
      """##
    let models =
      "import Foundation\nenum Kind: String, Decodable { case cat }\nstruct Animal: Decodable { let kind: Kind; let age: Int; let born: Date? }"
    let (reply, _) = try Scratch(["api.json": specification, "M.swift": models]).reply(
      "-m .", "set dates iso8601", "check Animal api.json#Animal")
    #expect(reply.rows("faults", "property").sorted() == ["Animal.age", "Animal.born", "Animal.kind"])
  }
}
