import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments

@Suite struct ExampleTests {
  static let models = #"""
    import Foundation
    struct Version: Decodable {
      let parts: [Int]
      init(from decoder: any Decoder) throws {
        parts = try String(from: decoder).split(separator: ".").compactMap { Int($0) }
        guard parts.count == 3 else { throw CancellationError() }
      }
    }
    enum Kind: String, Decodable { case plain, bold = "b", faint }
    enum Shape: Decodable { case circle(radius: Double), square(Double), empty }
    indirect enum Sum: Decodable { case add(Sum, Sum), number(Int) }
    enum Block: Decodable {
      case text(Text), image(Image)
      struct Text: Decodable { let text: String }
      struct Image: Decodable { let url: URL; let width: Int? }
      enum Key: CodingKey { case type }
      init(from decoder: any Decoder) throws {
        switch try decoder.container(keyedBy: Key.self).decode(String.self, forKey: .type) {
        case "text": self = .text(try Text(from: decoder))
        case "image": self = .image(try Image(from: decoder))
        default: fatalError()
        }
      }
    }
    final class Node: Decodable { let name: String; let children: [Node]; let next: Node? }
    class Base: Decodable { let id: UUID }
    class Dated: Base {
      let when: Date
      enum Key: CodingKey { case when }
      required init(from decoder: any Decoder) throws {
        when = try decoder.container(keyedBy: Key.self).decode(Date.self, forKey: .when)
        try super.init(from: decoder)
      }
    }
    @propertyWrapper struct Quoted: Decodable {
      var wrappedValue: Int
      init(from decoder: any Decoder) throws { wrappedValue = Int(try String(from: decoder))! }
    }
    struct Page<Item: Decodable>: Decodable { let items: [Item]; let next: URL? }
    struct Point: Decodable {
      let x, y: Double
      init(from decoder: any Decoder) throws {
        var pair = try decoder.unkeyedContainer()
        (x, y) = (try pair.decode(Double.self), try pair.decode(Double.self))
      }
    }
    struct Everything: Decodable {
      let version: Version, kind: Kind, shape: Shape, sum: Sum, blocks: [Block], node: Node, dated: Dated
      @Quoted var label: Int
      let page: Page<Kind>, point: Point, counts: [Kind: Int], names: [Int: String], range: ClosedRange<Int>
      let data: Data, price: Decimal, email: String, note: String?
    }
    struct Serial: Decodable {
      init(from decoder: any Decoder) throws {
        guard try String(from: decoder).utf8.reduce(0, { $0 + Int($1) }) == 366 else { throw CancellationError() }
      }
    }
    struct Device: Decodable { let name: String; let serial: Serial? }
    struct Event: Decodable { let startsAt: Date }
    let api: JSONDecoder = {
      let decoder = JSONDecoder()
      decoder.keyDecodingStrategy = .convertFromSnakeCase
      decoder.dateDecodingStrategy = .iso8601
      return decoder
    }()
    """#

  @Test func jsonDecoderTakesEveryExample() throws {
    let scratch = try Scratch(["Models.swift": Self.models, "serial.json": #"{"serial": "zzz"}"#])
    let asked = [
      "Everything", "Everything --minimal", "Everything --each", "Block --each", "Kind --each",
      "Device --also serial.json",
    ]
    let commands = asked.map { "example " + $0 } + ["set decoder api", "example Event"]
    let (replies, code) = try scratch.replies("-m Models.swift", commands)
    #expect(code == 0 && replies.allSatisfy { $0["unchecked"] == nil }, "\(replies)")
    let values = replies.filter { $0["command"]?.plain.hasPrefix("example") == true }.compactMap { $0["value"] }
    let types = ["Everything", "Everything", "[Everything]", "[Block]", "[Kind]", "Device", "Event"]
    let decodes = zip(types, values).map { type, value in
      "_ = try \(type == "Event" ? "api" : "JSONDecoder()").decode(\(type).self, from: Data(\(value.plain.debugDescription).utf8)); print(0)"
    }
    #expect(try scratch.output(building: "Models.swift", decodes.joined(separator: "\n")).count == types.count)

    #expect(values[0][[.key("note")]] != nil && values[0][[.key("blocks")]]?.elements.count == 1)
    #expect(values[0][[.key("email")]]?.plain == "user@example.com")
    #expect(values[1][[.key("note")]] == nil && values[1][[.key("blocks")]] == .array([]))
    #expect(Set(values[3].elements.compactMap { $0[[.key("type")]]?.plain }) == ["text", "image"])
    #expect(values[4].elements.map(\.plain) == ["plain", "b", "faint"])
    #expect(values[5][[.key("serial")]]?.plain == "zzz")
    #expect(values[6].members.map(\.key) == ["starts_at"])
    #expect(try scratch.reply("-m Models.swift", "example Everything").reply["value"] == values[0])
  }

  @Test func aTagIsFoundAmongTheLiteralsOfAnotherMember() throws {
    let models = """
      enum Medium: Decodable {
        case film, series
        private enum Tag: String { case film = "movie", series = "tv" }
        init(from decoder: any Decoder) throws {
          guard let tag = Tag(rawValue: try String(from: decoder)) else { throw CancellationError() }
          self = tag == .film ? .film : .series
        }
      }
      """
    let (reply, _) = try Scratch(["M.swift": models]).reply("-m .", "example Medium --each")
    #expect(reply["value"]?.elements.map(\.plain).sorted() == ["movie", "tv"], "\(reply)")
  }

  @Test func whatCannotBeFilledIsNamed() throws {
    let scratch = try Scratch(["Models.swift": Self.models])
    let (partial, code) = try scratch.reply("-m Models.swift", "example Device")
    #expect(code == 0 && partial["value"]?.members.map(\.key) == ["name"])
    #expect(partial.sentences("unchecked").contains("$.serial") && partial.sentences("unchecked").contains("--also"))
    #expect(try scratch.reply("-m Models.swift", "example Serial").code == 2)
  }

  static let printers = """
    struct Printer: Decodable { let name: String; let trays: [Tray]; let state: State }
    struct Tray: Decodable { let name: String; let sheets: Int }
    enum State: String, Decodable { case idle, busy }
    """

  /// Foundation throws each error for a real document, which `why` never sees.
  @Test func whyMakesADocumentThatThrowsTheSameError() throws {
    let scratch = try Scratch(["Models.swift": Self.printers])
    let cases = [
      (#"[{"name":"a","trays":[],"state":"idle"},{"name":"a","state":"idle"}]"#, "Printer.trays"),
      (#"[{"name":"a","trays":[{"name":"a","sheets":null}],"state":"idle"}]"#, "Tray.sheets"),
      (#"[{"name":"a","trays":[{"name":"a","sheets":"7"}],"state":"idle"}]"#, "Tray.sheets"),
      (#"[{"name":"a","trays":[],"state":"jammed"}]"#, "Printer.state"),
    ]
    let errors = { (documents: [String]) in
      try scratch.output(
        building: "Models.swift",
        "for text in \(documents) { do { _ = try JSONDecoder().decode([Printer].self, from: Data(text.utf8)) } catch { print(error) } }"
      )
    }
    let thrown = try errors(cases.map(\.0))
    let made = try zip(thrown, cases.map(\.1)).map { error, property in
      let (replies, _) = try scratch.replies("-m Models.swift", ["why " + error, "show", "fix [Printer]"])
      #expect(replies[0].rows("faults", "property") == [property] && replies[0].description.contains("made up"))
      #expect(replies[2]["patch"] != nil)
      return replies[1]["value"]?.plain ?? ""
    }
    #expect(try errors(made) == thrown)
  }

  @Test func whyListsThePropertiesThatFit() throws {
    let scratch = try Scratch(["Models.swift": Self.printers])
    let error = { (key: String) in
      #"why keyNotFound(CodingKeys(stringValue: "\#(key)", intValue: nil), Swift.DecodingError.Context(codingPath: [], debugDescription: "", underlyingError: nil))"#
    }
    let (replies, _) = try scratch.replies("-m Models.swift", [error("colour"), error("name")])
    #expect(replies[0]["faults"] == nil && replies[0]["ok"] == .bool(false))
    #expect(["Printer.name", "Tray.name"].allSatisfy(replies[1].description.contains), "\(replies[1])")
  }
}
