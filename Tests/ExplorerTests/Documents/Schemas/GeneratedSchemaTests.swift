import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments

/// Seeded JSON Schemas, which refer to each other and to themselves.
struct GeneratedSchema {
  private static let definitionCount = 4
  private var random: SeededRandom

  init(seed: Int) { random = SeededRandom(seed) }

  mutating func text() -> String {
    let definitions = (0..<Self.definitionCount).map { #""D\#($0)": \#(object(depth: 2))"# }
    return #"{"$defs": {\#(definitions.joined(separator: ", "))}, "allOf": [\#(object(depth: 3))]}"#
  }

  private mutating func reference() -> String { ##"{"$ref": "#/$defs/D\##(random.below(Self.definitionCount))"}"## }

  private mutating func object(depth: Int, prefix: String = "", tag: String? = nil) -> String {
    var (properties, required) = ([String](), [String]())
    for key in ["id", "name", "created_at", "url", "items", "owner"].map({ prefix + $0 }) where random.chance(55) {
      let isReference = random.chance(15)
      properties.append(#""\#(key)": \#(isReference ? reference() : value(depth: depth - 1))"#)
      if !isReference, random.chance(50) { required.append(key) }
    }
    if let tag {
      properties.append(#""kind": {"const": "\#(tag)"}"#)
      required.append("kind")
    }
    return #"{"type": "object", "required": \#(required), "properties": {\#(properties.joined(separator: ", "))}}"#
  }

  private mutating func value(depth: Int) -> String {
    let scalars = [
      #"{"type": "string"}"#, #"{"type": ["string", "null"], "minLength": 30}"#, #"{"type": "string", "maxLength": 2}"#,
      #"{"type": "string", "format": "date-time"}"#, #"{"type": "string", "format": "date"}"#,
      #"{"type": "string", "format": "uuid"}"#,
      #"{"type": "string", "pattern": "^x[0-9]+$", "examples": ["y", "x12"]}"#, #"{"type": "boolean"}"#, "{}",
      #"{"type": "integer", "minimum": 10, "multipleOf": 4}"#,
      #"{"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1}"#,
      #"{"type": "integer", "maximum": -5}"#, #"{"enum": ["a", "b-c", "default", null]}"#,
      #"{"type": "integer", "enum": [1, 2]}"#,
      #"{"type": ["integer", "string"]}"#, #"{"allOf": [{"type": "number"}, {"type": "integer", "minimum": 7}]}"#,
    ]
    switch depth > 0 ? random.below(12) : 11 {
    case 0: return object(depth: depth)
    case 1: return #"{"type": "array", "minItems": \#(random.below(3)), "items": \#(value(depth: depth - 1))}"#
    case 2: return #"{"type": "array", "items": \#(reference())}"#
    case 3: return #"{"type": "object", "additionalProperties": \#(value(depth: depth - 1))}"#
    case 4: return #"{"anyOf": [\#(value(depth: depth - 1)), \#(value(depth: depth - 1))]}"#
    case 5: return #"{"oneOf": [\#(reference()), {"type": "null"}]}"#
    case 6: return #"{"oneOf": [\#(object(depth: depth, tag: "a")), \#(object(depth: depth, tag: "b"))]}"#
    case 7: return #"{"allOf": [\#(object(depth: depth)), \#(object(depth: depth, prefix: "more_"))]}"#
    case 8: return #"{"type": "array", "prefixItems": [\#(value(depth: 0)), \#(value(depth: 0))]}"#
    default: return random.pick(scalars)
    }
  }
}

@Suite struct GeneratedSchemaTests {
  private static let count = ProcessInfo.processInfo.environment["GENERATED_SCHEMAS"].flatMap(Int.init)

  @Test func jsonschemaAllowsEveryDocument() throws {
    var lines: [String] = []
    for seed in 0..<(Self.count ?? 25) {
      var generator = GeneratedSchema(seed: seed)
      let text = generator.text()
      let specification = Specification(try #require(Document(json: text))) { _, same in same }
      let reader = SchemaReader(of: specification, activity: Activity())
      try reader.read([specification.root])
      #expect(reader.result.notes.values.allSatisfy { $0.omissions.isEmpty })
      let witnesses = try DocumentMaker(reader.result.schema).witnesses(
        with: [.branch, .null, .absent, .bare, .unusual], activity: Activity())
      try #require(!witnesses.isEmpty, "\(text)")
      let some = stride(from: 0, to: witnesses.count, by: witnesses.count / 60 + 1).map { witnesses[$0].tree }
      lines.append("[\(text.replacing("oneOf", with: "anyOf")), \(JSONTree.array(some).plain.lines.joined())]")
    }
    lines.append(#"[{"type": "string"}, [1]]"#)
    let refused = try Scratch(["cases": lines.joined(separator: "\n")]).python(
      with: "jsonschema",
      """
      import json, jsonschema
      for seed, (schema, documents) in enumerate(map(json.loads, open("cases"))):
          validator = jsonschema.Draft202012Validator(schema, format_checker=jsonschema.FormatChecker())
          for error in (error for document in documents for error in validator.iter_errors(document)):
              print(seed, error.message[:200])
      """)
    #expect(refused == ["\(lines.count - 1) 1 is not of type 'string'"])
  }

  @Test(arguments: 0..<(count ?? 3)) func inferredModelsPassTheCheck(seed: Int) throws {
    var generator = GeneratedSchema(seed: seed)
    let scratch = try Scratch(["schema.json": generator.text()])
    let (replies, code) = try scratch.replies("", ["infer Root --also schema.json#", "check Root schema.json#"])
    #expect(code == 0 && replies[1]["warnings"] == nil && replies[1]["unchecked"] == nil, "\(replies)")
  }
}
