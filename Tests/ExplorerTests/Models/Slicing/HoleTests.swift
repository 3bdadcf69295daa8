import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// AbsentKit is a module that no system has.
@Suite struct HoleTests {
  let scratch: Scratch
  let shell: Shell

  init() throws {
    scratch = try Scratch()
    shell = Shell(in: scratch)
  }

  func load(_ source: String) throws {
    try scratch.write("M.swift", text: "import Foundation\nimport AbsentKit\n" + source)
    let report = shell("models M.swift")
    #expect(report.status == .ok, "\(report.text)")
  }

  @Test func anAbsentTypeLeavesEveryOtherPropertyAndElementChecked() throws {
    try load("struct Row: Decodable { let id: Int; let price: Money; let tip: Money?; let count: Int }")
    let rows = (0..<300).map { #"{"id": \#($0), "price": 1, "count": \#($0 == 299 ? "null" : "1")}"# }
    let report = shell("[\(rows.joined(separator: ","))]", "decode [Row]")
    #expect(report.status == .dataFault && report.faultPointers == ["/299/count"])
    #expect(
      report.outcome.missing.map { "\($0.symbol) \($0.module ?? "") \($0.path) \($0.count) \($0.location)" } == [
        "Money AbsentKit $[0].price 300 M.swift:3"
      ])
    // The app may throw at the first price, so no error is given as its own.
    #expect(report.outcome.foundation == nil)
    #expect(shell("decode --lossy [Row]").status == .badRequest)
    #expect(shell(#"{"id": 1, "count": 1}"#, "decode Row").outcome.missing.map(\.path.pointer) == ["/price"])
    #expect(shell("[]", "decode [Row]").status == .ok)
  }

  @Test func aHoleInADateStrategyLeavesTheKeysAfterEachDateChecked() throws {
    try load(
      """
      enum API {
        static let parser: Shared<ISO8601DateFormatter> = Shared(ISO8601DateFormatter())
        static let parsers: [Shared<ISO8601DateFormatter>] = [parser]
        static let decoder: JSONDecoder = {
          let decoder = JSONDecoder()
          decoder.dateDecodingStrategy = .custom { decoder in
            let text = try String(from: decoder)
            for parser in parsers { if let date = parser.value.date(from: text) { return date } }
            throw CancellationError()
          }
          return decoder
        }()
      }
      struct Row: Decodable { let made: Date; let seen: Date }
      """)
    let json = #"[{"made": "a", "seen": "b"}, {"made": "c"}, {"made": "d", "seen": "e"}]"#
    #expect(shell(json, "set decoder API.decoder", "decode [Row]").faultPointers == ["/1/seen"])
    #expect(!shell("trace [Row]").text.contains("Trap("))
  }

  @Test(arguments: [".formatted(Formats.api)", ".iso8601WithFractions", ".custom { try String(from: $0).asDate() }"])
  func aStrategyThatIsAbsentIsAHoleOnlyForDates(strategy: String) throws {
    try load(
      """
      struct Row: Decodable { let rowId: Int; let made: Date? }
      let api: JSONDecoder = {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = \(strategy)
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return decoder
      }()
      """)
    let plain = shell(#"{"rowId": 1, "made": "soon"}"#, "decode Row")
    #expect(plain.outcome.faults.map { $0.explanation.hint.contains("set decoder") } == [false])
    #expect(shell(#"{"row_id": 1}"#, "set decoder api", "decode Row").status == .ok)
    #expect(shell(#"{"row_id": 1, "made": 5}"#, "decode Row").outcome.missing.map(\.path.pointer) == ["/made"])
  }

  @Test func theJSONReportNamesWhatIsMissing() throws {
    try load("struct Row: Decodable { let tags: [Tag] }")
    let run = try scratch.sh(#"json-explorer -m M.swift --json -c '{"tags": [1]}' -c 'decode Row' | tail -1"#)
    #expect(
      run.out.contains(
        #""ok":false,"missing":[{"symbol":"Tag","module":"AbsentKit","pointer":"/tags/0","path":"$.tags[0]","count":1,"file":"M.swift","line":3,"#
      ))
    #expect(try scratch.sh(#"json-explorer -m M.swift -c '{"tags": [1]}' -c 'try? decode Row'"#).code == 2)
  }

  @Test func aHoleIsOneStatement() throws {
    try load(
      """
      struct Post: Decodable {
        let slug: String, views: Int
        var extra = 0
        enum CodingKeys: CodingKey { case kind, slug, views, extra }
        init(from decoder: Decoder) throws {
          let c = try decoder.container(keyedBy: CodingKeys.self)
          let text = try c.decode(String.self, forKey: .slug)
          if text.hasPrefix("!") {
            let parsed = Slugger.parse(text)
            slug = parsed.text
          } else {
            slug = text
          }
          if slug.isEmpty { extra = try c.decode(Int.self, forKey: .extra) }
          views = try c.decode(Int.self, forKey: .views)
        }
      }
      """)
    #expect(shell(#"{"slug": "a", "views": 1}"#, "decode Post").json == #"{"slug":"a","views":1,"extra":0}"#)
    // The blank slug leads to `extra`, which the app would not ask for.
    let report = shell(#"{"slug": "!a", "views": "1"}"#, "decode Post")
    #expect(report.faultPointers == ["/views"] && report.outcome.missing.map(\.symbol) == ["Slugger"], "\(report.text)")
    #expect(report.outcome.missing.first?.location.line == 11)
  }

  @Test func aSwallowedHoleGivesNoVerdictAndItsFallbackNoFault() throws {
    try load(
      """
      func parse(_ text: String) throws -> Int { try Parser.run(text) }
      struct Size: Decodable {
        let value: Int
        init(from decoder: Decoder) throws {
          if let value = try? parse(String(from: decoder)) { self.value = value } else { value = try Int(from: decoder) }
        }
      }
      struct Box: Decodable { let size: Size; let name: String }
      """)
    let report = shell(#"{"size": "1k", "name": "a"}"#, "decode Box")
    #expect(report.status == .badRequest && report.outcome.missing.map(\.path.pointer) == ["/size"], "\(report.text)")
    #expect(shell(#"{"size": "1k", "name": 1}"#, "decode Box").faultPointers == ["/name"])
    #expect(shell(#"{"size": 1, "name": "a"}"#, "decode Box").status == .ok)
  }

  @Test func aHoleWhereNothingCanThrowStillLeavesTheRestChecked() throws {
    try load(
      """
      extension String { var plain: String { Markup(self).text } }
      final class Note: Decodable {
        let text: String
        init(from decoder: Decoder) throws { text = try String(from: decoder).plain }
      }
      struct Row: Decodable { let note: Note; let id: Int }
      """)
    let rows = (0..<60).map { #"{"note": "a", "id": \#($0 == 59 ? "true" : "1")}"# }
    let report = shell("[\(rows.joined(separator: ","))]", "decode [Row]")
    #expect(report.faultPointers == ["/59/id"] && report.outcome.missing.map(\.count) == [60], "\(report.text)")
  }

  @Test func aCrashOnABlankIsNoFault() throws {
    try load(
      """
      struct Body: Decodable {
        let lines: [String]
        init(from decoder: Decoder) throws { lines = Markup.lines(try String(from: decoder)) }
      }
      struct Page: Decodable {
        let title: String
        init(from decoder: Decoder) throws { title = try decoder.singleValueContainer().decode(Body.self).lines[0] }
      }
      """)
    let report = shell(#"["a"]"#, "decode [Page]")
    #expect(report.status == .badRequest && report.outcome.missing.map(\.symbol) == ["Markup"], "\(report.text)")
  }

  @Test func anOverloadThatDoesNotCompileIsNeverPassedOver() throws {
    try load(
      """
      extension KeyedDecodingContainer {
        func decode(_ type: Float.Type, forKey key: Key) throws -> Float { Missing.value }
      }
      struct Rating: Decodable { let stars: Float }
      struct Kind: Decodable { let ids: [Identifier: Int] }
      enum Mode: String, Decodable, UnknownCaseFallback { case on }
      struct Checked: Decodable {
        init(from decoder: Decoder) throws {
          guard decoder.userInfo.values.first is Context else { throw CocoaError(.coderInvalidValue) }
        }
      }
      """)
    for (json, type) in [
      (#"{"stars": 1}"#, "Rating"), (#"{"ids": {"a": 1}}"#, "Kind"), (#""off""#, "Mode"), ("1", "Checked"),
    ] {
      #expect(shell("paste " + json, "decode \(type)").status == .badRequest, "\(type)")
    }
  }

  @Test func whatCodingKeysLeavesOutIsNoHole() throws {
    try load(
      """
      struct Photo: Codable, Hashable {
        let id: Int
        var image: Bitmap?
        var tint = Tint.standard
        var cache: Cache<String> = Cache()
        let loader = Loader()
        enum CodingKeys: CodingKey { case id }
      }
      """)
    #expect(shell(#"{"id": 1}"#, "decode Photo").json.hasPrefix(#"{"id":1"#))
    #expect(shell("encode Photo").json == #"{"id":1}"#)
  }

  @Test func onlyALogCallIsLeftOutAndOneThatCompilesRuns() throws {
    try load(
      """
      enum Log {
        static func info(_ text: String) { print(text) }
        static func send(_ text: String) { Remote.post(text) }
      }
      struct Logged: Decodable {
        init(from decoder: Decoder) throws {
          Log.info("here")
          Log.send("there")
        }
      }
      struct Catalogued: Decodable { init(from decoder: Decoder) throws { Catalog.register(1) } }
      struct Fatal: Decodable { init(from decoder: Decoder) throws { logger.fatal("no") } }
      """)
    let report = shell("{}", "decode Logged")
    #expect(report.status == .ok && report.asides.printed == "here\n")
    #expect(report.assumed == ["left-out M.swift:10"])
    #expect(shell("decode Catalogued").status == .badRequest)
    #expect(shell("decode Fatal").status == .badRequest)
  }

  @Test func codeThatWasNotCompiledIsOpenedWhenADecodeReachesIt() throws {
    try load(
      """
      struct Tag: Codable, Hashable, CustomStringConvertible {
        let a: Int, b: Int
        let c: Int
        let d: Int
        let e: Int
        var description: String { "tag \\(a)" }
      }
      struct Tags: Decodable {
        let names: [String], size: Int
        init(from decoder: Decoder) throws {
          let tags = try Set<Tag>(from: decoder)
          names = tags.map { "\\($0)" }
          size = try JSONEncoder().encode(tags).count
        }
      }
      """)
    let tag = #"{"a":1,"b":2,"c":3,"d":4,"e":5}"#
    #expect(shell("[\(tag), \(tag)]", "decode Tags").json == #"{"names":["tag 1"],"size":\#(tag.count + 2)}"#)
  }

  @Test func aHoleThatOnlyAHintReachesIsNotReported() throws {
    try load(
      """
      struct Thrown: Decodable { let id: Identifier }
      struct Trapped: Decodable {
        static func parse(_ id: Int) -> Int { Parser.run(id) }
        let id: Int
        enum CodingKeys: CodingKey { case id }
        init(from decoder: Decoder) throws { id = Self.parse(try decoder.container(keyedBy: CodingKeys.self).decode(Int.self, forKey: .id)) }
      }
      """)
    for type in ["Thrown", "Trapped"] {
      let report = shell(#"{"id": 1}"#, "decode [\(type)]")
      #expect(report.codes == ["object-for-array"] && report.outcome.missing.isEmpty, "\(report.text)")
    }
  }

  @Test func aHelperMaySetUpWhatIsAbsentThroughALocal() throws {
    try load(
      """
      final class Formats {
        static let shared = Formats()
        let relative: Relative
        let factor: Int
        init() {
          let made = Relative()
          made.style = .short
          relative = made
          factor = 2
        }
      }
      struct Doubled: Decodable {
        let value: Int
        init(from decoder: Decoder) throws {
          value = try Int(from: decoder) * Formats.shared.factor
          if value == 0 { _ = Formats.shared.relative }
        }
      }
      """)
    #expect(shell("[4]", "decode [Doubled]").json == #"[{"value":8}]"#)
    #expect(shell("[0]", "decode [Doubled]").outcome.missing.map(\.symbol) == ["Relative"])
  }

  @Test func aColourThatIsMadeOnlyForApplesSystemsIsMadeHereToo() throws {
    try scratch.write(
      "M.swift",
      text: """
        #if canImport(SwiftUI)
        import SwiftUI
        #endif
        struct Tint { let colour: any Sendable }
        #if canImport(SwiftUI)
        extension Tint {
          init(level: Double) throws {
            guard level <= 1 else { throw CancellationError() }
            colour = Color(red: level, green: 0, blue: 0)
          }
        }
        #endif
        extension Tint: Decodable { init(from decoder: Decoder) throws { try self.init(level: Double(from: decoder)) } }
        """)
    #expect(shell("[0.5, 2]", "models M.swift", "decode [Tint]").faultPointers == ["/1"])
  }
}
