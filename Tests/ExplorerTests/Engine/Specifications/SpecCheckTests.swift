import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments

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

  private func findings(_ schema: String, _ models: String) throws -> [String] {
    let (reply, _) = try Scratch(["s.yaml": schema, "M.swift": models]).reply("-m .", "check Reply s.yaml#")
    return reply.rows("faults", "path") + reply.rows("warnings", "code")
      + (reply["unchecked"]?.elements.map(\.plain) ?? [])
  }

  private func reply(_ body: String) -> String {
    """
    struct Failure: Decodable { let text: String }
    struct Count: Decodable { let count: Int }
    struct Reply: Decodable {
      enum Key: CodingKey { case tag, load }
      init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: Key.self)
        \(body)
      }
    }
    """
  }

  @Test(arguments: [
    ("{enum: [a, b]}", #"String.self, forKey: .tag) == "b""#), ("{type: boolean}", "Bool.self, forKey: .tag) == false"),
  ])
  func whatOnlyAnotherTagReadsIsChecked(tag: String, test: String) throws {
    let schema = "properties: {tag: \(tag), load: {properties: {text: {type: [string, 'null']}}}}"
    #expect(
      try findings(schema, reply("if try values.decode(\(test) { _ = try values.decode(Failure.self, forKey: .load) }"))
        == ["$.load.text"])
  }

  @Test(arguments: ["a", "b"], ["throw CancellationError()", "fatalError()"])
  func anEnumValueThatAnInitializerRefusesIsAFault(value: String, refusal: String) throws {
    let models = reply(#"if try values.decode(String.self, forKey: .tag) == "\#(value)" { \#(refusal) }"#)
    let (reply, _) = try Scratch(["s.yaml": "properties:\n  tag:\n    enum:\n    - a\n    - b", "M.swift": models])
      .reply("-m .", "check Reply s.yaml#")
    #expect(reply.rows("faults", "spec.line") == [value == "a" ? "4" : "5"] && reply["unchecked"] == nil, "\(reply)")
  }

  @Test func aBranchThatATagChoosesIsNoFaultAndAnUnreadOneIs() throws {
    let union =
      "{oneOf: [{required: [text], properties: {text: {type: string}}}, {required: [count], properties: {count: {type: integer}}}]}"
    let choosing =
      #"_ = try values.decode(String.self, forKey: .tag) == "a" ? values.decode(Failure.self, forKey: .load) as Any : values.decode(Count.self, forKey: .load)"#
    #expect(try findings("properties: {tag: {enum: [a, b]}, load: \(union)}", reply(choosing)) == [])
    let byNumber =
      "_ = try values.decode(Int.self, forKey: .tag) == 1 ? values.decode(Int.self, forKey: .load) as Any : values.decode(String.self, forKey: .load)"
    #expect(
      try findings(
        "properties: {tag: {enum: [1, 2]}, load: {oneOf: [{type: integer}, {type: string}]}}", reply(byNumber)) == [])
    #expect(
      try findings("properties: {load: \(union)}", reply("_ = try values.decode(Failure.self, forKey: .load)")) == [
        "$.load.text"
      ])
  }

  @Test func mapsAndBoundsAreTried() throws {
    let schema = """
      properties:
        names: {additionalProperties: {type: [string, 'null']}}
        mixed: {properties: {a: {type: string}}, additionalProperties: {type: integer}}
        count: {type: integer, minimum: -1}
        small: {type: integer, minimum: 0, maximum: 255}
      """
    let models =
      "struct Reply: Decodable { let names: [Int: String]; let mixed: [String: String]; let count: UInt; let small: UInt8 }"
    #expect(try findings(schema, models).sorted() == ["$.count", "$.mixed.key", "$.names.1"])
  }

  @Test func aRequestIsNotTakenForTheResponse() throws {
    let specification =
      "openapi: 3.0.0\ncomponents: {schemas: {Account: {properties: {id: {}, name: {}, mail: {}, city: {}}}}}"
    let models = """
      struct NewUserRequest: Codable { let name, mail, city: String }
      struct User: Codable { let id, name, mail, city: String; let note, tone: String? }
      """
    #expect(
      try Scratch(["s.yaml": specification, "M.swift": models]).reply("-m .", "survey s.yaml").reply.rows(
        "value", "type") == ["User"])
  }

  /// There are enough witnesses for those that ask the same to be passed over.
  @Test func oneSchemaIsCheckedForEachTypeThatReadsIt() throws {
    let keys = (0..<150).map { "k\($0)" }
    let person = "{properties: {\(keys.map { "\($0): {type: [string, 'null']}" }.joined(separator: ", "))}}"
    let schema =
      "$defs: {P: \(person)}\nproperties: {a: {$ref: '#/$defs/P'}, b: {$ref: '#/$defs/P'}, c: {$ref: '#/$defs/P'}}"
    let models = """
      struct Reply: Decodable { let a: Loose, b: Loose, c: Strict }
      struct Loose: Decodable { let k1: String?, k149: String? }
      struct Strict: Decodable { let k1: String, k149: String? }
      """
    #expect(try findings(schema, models) == ["$.c.k1"])
  }

  @Test func aRecursionThatAnotherTypeReadsIsCheckedToo() throws {
    let schema = "properties: {text: {type: [string, 'null']}, parent: {$ref: '#'}}"
    let models =
      "struct Reply: Decodable { let text: String?; let parent: Parent? }\nstruct Parent: Decodable { let text: String }"
    #expect(try findings(schema, models) == ["$.parent.text"])
  }

  private static let shapes = """
    struct Circle: Decodable { let radius: Double }
    struct Square: Decodable { let side: Double }
    enum Key: CodingKey { case type, body }
    struct Flat: Decodable {
      init(from decoder: any Decoder) throws {
        let type = try decoder.container(keyedBy: Key.self).decode(String.self, forKey: .type)
        if type == "square" { _ = try Square(from: decoder) } else { _ = try Circle(from: decoder) }
      }
    }
    struct Boxed: Decodable {
      init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: Key.self)
        switch try values.decode(String.self, forKey: .type) {
        case "circle": _ = try values.decode(Circle.self, forKey: .body)
        case "square": _ = try values.decode(Square.self, forKey: .body)
        default: throw DecodingError.dataCorruptedError(forKey: .type, in: values, debugDescription: "Unknown")
        }
      }
    }
    """

  @Test(arguments: [("number", []), ("[number, 'null']", ["Square.side null-value"])])
  func aTagThatIsOnlyAStringGetsTheModelsOwn(side: String, expected: [String]) throws {
    let (tag, radius, side) = ("type: {type: string}", "radius: {type: number}", "side: {type: \(side)}")
    let specification = """
      $defs:
        Both: {properties: {\(tag), \(radius), \(side)}}
        Either: {oneOf: [{properties: {\(tag), \(radius)}}, {properties: {\(tag), \(side)}}]}
        Beside: {properties: {\(tag), body: {oneOf: [{properties: {\(radius)}}, {properties: {\(side)}}]}}}
      """
    let commands = ["check Flat api.yaml#Both", "check Flat api.yaml#Either", "check Boxed api.yaml#Beside"]
    let scratch = try Scratch(["api.yaml": specification, "Shapes.swift": Self.shapes])
    for reply in try scratch.replies("-m .", commands).replies {
      #expect(reply["error"] == nil && reply.rows("faults", "property", "code") == expected, "\(reply)")
    }
  }

  @Test(arguments: [("side: {type: string}", ["Square.side"], false), ("corners: {type: integer}", [], true)])
  func aBranchGoesToTheTagThatReadsItsKeysOrIsNotChecked(other: String, expected: [String], isUnchecked: Bool) throws {
    let branches = ["radius: {type: number}", other].map {
      "{properties: {type: {type: string}, body: {properties: {\($0)}}}}"
    }
    let scratch = try Scratch(["api.yaml": "oneOf: [\(branches.joined(separator: ", "))]", "Shapes.swift": Self.shapes])
    let (reply, _) = try scratch.reply("-m .", "check Boxed api.yaml#")
    #expect(reply.rows("faults", "property") == expected, "\(reply)")
    #expect(reply.sentences("unchecked").contains("no tag") == isUnchecked)
  }
}
