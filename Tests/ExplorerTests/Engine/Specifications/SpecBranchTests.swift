import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments

/// Schemas with alternatives, tags, maps and recursion, each against a model of its own.
@Suite struct SpecBranchTests {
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
