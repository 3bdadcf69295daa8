import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct ModelTests {
  static let app = [
    "App/Order.swift": """
    import UIKit
    import Alamofire

    typealias Tags = Set<String>
    struct Order: Codable, Identifiable, Transferable {
      let id: Int
      let tags: Set<String>
      var image: UIImage { UIImage() }
      @Cents var total: Int
      private let lines: [Line]
      private struct Line: Codable { let sku: String }
      static func fetch() async throws -> Order { try await AF.request("/order").value }
    }
    private struct Wrapper<Item> where Item: Decodable & Identifiable { let items: [Item] }
    extension Wrapper: Decodable {}
    """,
    "App/Support/More.swift": """
    import ScreenKit

    @propertyWrapper struct Cents: Codable {
      var wrappedValue: Int
      init(from decoder: Decoder) throws { wrappedValue = Int(try Double(from: decoder) * 100) }
    }
    class Animal: Decodable { let legs: Int }
    final class Bird: Animal { var song: String? }
    struct Stamp: Decodable { let id: Int }
    extension Stamp { init(from decoder: Decoder) throws { id = UIDevice.current.number } }
    struct Rating: Decodable { let stars: Float }
    extension KeyedDecodingContainer { func decode(_ type: Float.Type, forKey key: Key) throws -> Float { Missing.value } }
    struct OrderView: View {
      @State var order: Order
      var body: some View { Text("\\(order.id) }") }
    }
    #Preview { OrderView() }
    extension JSONDecoder {
      static var api: JSONDecoder {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .custom { Date(timeIntervalSince1970: try Double(from: $0) * 60) }
        return decoder
      }
    }
    fatalError("top-level code must not run")
    """,
  ]

  @Test func aMessyFolderLoadsAndNeverDecodesDifferently() throws {
    let scratch = try Scratch(Self.app)
    let shell = Shell(
      json: #"{"items": [{"id": 1, "tags": ["a"], "total": 1.5, "lines": [{"sku": 7}]}], "legs": 2, "song": "tweet"}"#,
      in: scratch)
    let loaded = shell("models App --details")
    #expect(loaded.text.contains("left out import Alamofire"), "\(loaded.text)")
    let fault = try #require(shell("decode Wrapper<Order>").outcome.faults.first)
    #expect(
      [fault.path.pointer, fault.property, fault.model?.description] == [
        "/items/0/lines/0/sku", "Order.Line.sku", "App/Order.swift:11",
      ])
    #expect(shell("decode --lossy [Order] items").json == #"[{"id":1,"tags":["a"],"total":150,"lines":[]}]"#)
    #expect(shell("decode Tags items[0].tags").json == #"["a"]"#)
    #expect(shell("decode Bird").codes == ["property-not-decoded"])
    for (name, symbol) in [("Stamp", "UIDevice"), ("Rating", "Missing")] {
      #expect(shell("decode \(name)").outcome.missing.map(\.symbol) == [symbol])
    }
    #expect(shell("set decoder JSONDecoder.api", "decode Date legs").json == #""1970-01-01T00:02:00Z""#)
  }

  @Test func aSyntaxErrorIsShownAtItsLineAndKeepsThePreviousModels() throws {
    let scratch = try Scratch(["M.swift": "struct User: Decodable { let a: Int }"])
    let shell = Shell(json: #"{"a": 1}"#, in: scratch)
    shell("models M.swift")
    try scratch.write("M.swift", Data("struct User: Decodable {\n  let a Int\n}".utf8))
    let report = shell("reload")
    #expect(report.status == .badRequest && report.text.contains("M.swift:2:"))
    #expect(shell("decode User").json == #"{"a":1}"#)
  }

  @Test func declarationsInAScriptJoinTheModelsAndCanBeRedefined() {
    Shell().play(
      """
      {"song": {"id": 1, "name": "a"}, "n": 2}
      struct Outer: Decodable {
        let song: Song
        let n: Count
      }

      typealias Count = Int
      decode Outer
      expect warnings 0
      typealias Count = String
      try? decode Outer
      expect typeMismatch at n
      """)
  }

  @Test func silentDefaultsAndTrapsOnBlankStandInsAreHandled() {
    let shell = Shell(json: #"{"n": null}"#)
    shell(
      """
      struct Spaced: Decodable { var spacing: Double? = 1.4; var note: String? = nil }
      struct Forced: Decodable {
        enum Key: CodingKey { case site, n }
        init(from decoder: Decoder) throws {
          let container = try decoder.container(keyedBy: Key.self)
          _ = URL(string: try container.decode(String.self, forKey: .site))!
          _ = try container.decode(Int.self, forKey: .n)
        }
      }
      """)
    #expect(shell("decode Spaced").outcome.warnings.map(\.path.pointer) == ["/spacing"])
    #expect(shell("decode Forced").faultPointers == ["/site", "/n"])
  }

  @Test func withoutACompilerTheRestWorks() {
    let shell = Shell(json: "[1]", hasCompiler: false)
    #expect(shell("models M.swift").text.contains("no swiftc on the PATH"))
    #expect(shell("infer Numbers").text.contains("not checked"))
    #expect(shell("decode [Int]").status == .ok)
  }

  @Test func withoutApplesDeveloperToolsTheCompilerIsNotStarted() throws {
    let scratch = try Scratch([
      "M.swift": "struct A: Decodable {}", "bin/swiftc": "#!/bin/sh\ntouch dialog",
      "bin/xcode-select": "#!/bin/sh\nexit 2",
    ])
    let run = try scratch.sh("chmod +x bin/*; PATH=$PWD/bin:$PATH json-explorer -m M.swift -c types")
    #expect(run.code == 2 && run.err.contains("xcode-select --install"))
    #expect(!Files.exists(scratch.path + "/dialog"))
  }

  @Test func aCompilerThatNeverFinishesIsStopped() throws {
    let scratch = try Scratch(["M.swift": "struct A: Decodable {}", "bin/swiftc": "#!/bin/sh\nexec sleep 600"])
    let run = try scratch.sh(
      "chmod +x bin/swiftc; PATH=$PWD/bin:$PATH JSON_EXPLORER_COMPILE_SECONDS=0.2 json-explorer -m M.swift -c types")
    #expect(run.code == 2 && run.err.contains("swiftc did not finish in 0.2 seconds"))
  }

  @Test func aDamagedCacheEntryIsRebuilt() throws {
    let scratch = try Scratch(["M.swift": "struct Damaged: Decodable {} // \(UUID())"])
    let first = Shell(json: "{}", in: scratch)
    first("models M.swift")
    let library = try #require(first.models.slices.first).libraryPath
    first.close()
    try Files.write("junk", to: library, replacing: true)
    #expect(Shell(json: "{}", in: scratch)("models M.swift", "decode Damaged").status == .ok)
  }
}
