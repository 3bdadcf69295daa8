/// A small app with a package, a decoder, fixtures and tests, for the commands that need no set-up.
enum ShopProject {
  static let order =
    #"{"id": 1, "placed_at": "2026-01-02T03:04:05Z", "total_cents": 5, "buyer": {"user_name": "a", "age": 3}}"#

  static let files: [String: String] = [
    "Package.swift": """
    // swift-tools-version: 6.0
    import PackageDescription
    let package = Package(name: "Shop", targets: [.target(name: "Shop"), .testTarget(name: "ShopTests", dependencies: ["Shop"])])
    """,
    "Sources/Shop/Models.swift": """
    import Foundation
    struct Order: Decodable { let id: Int; let placedAt: Date; let totalCents: Int; let buyer: Buyer }
    struct Buyer: Decodable { let userName: String; let age: Int }
    struct Page<Item: Decodable>: Decodable { let results: [Item]; let nextCursor: String? }
    struct Reply<Body: Decodable>: Decodable { let status: String; let body: Body }
    struct Cat: Decodable { let name: String; let legs: Int }
    struct Dog: Decodable { let name: String; let legs: Int }
    struct Draft: Decodable { let note: String; let saved: Date }
    struct Loose: Decodable { let id: Int?; let url: String?; let a: Int?; let b: Int?; let c: Int?; let d: Int? }
    struct Unused: Decodable { let zone: Int }
    """,
    "Sources/Shop/Coders.swift": """
    import Foundation
    extension JSONDecoder {
      static var api: JSONDecoder {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        decoder.dateDecodingStrategy = .iso8601
        return decoder
      }
    }
    func fetch<T: Decodable>(_ data: Data) throws -> T { try JSONDecoder.api.decode(T.self, from: data) }
    struct Drafts {
      func load(_ data: Data) throws -> Draft {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .millisecondsSince1970
        return try decoder.decode(Draft.self, from: data)
      }
    }
    """,
    "Tests/ShopTests/ShopTests.swift": ##"""
    import XCTest
    @testable import Shop
    final class ShopTests: XCTestCase {
      func testPet() throws { _ = try fixture(Dog.self, "rex") }
      func testCat() throws {
        let json = #"{"name": "Tom", "legs": 4}"#
        _ = try JSONDecoder().decode(Cat.self, from: Data(json.utf8))
      }
      func testRefusal() {
        let json = #"{"user_name": "a", "age": "3"}"#
        XCTAssertThrowsError(try JSONDecoder.api.decode(Buyer.self, from: Data(json.utf8)))
      }
      func testEncoding() { XCTAssertEqual(written(), #"{"user_name": "a", "age": null}"#) }
      func testLocal() throws {
        struct Buyer: Decodable { let age: Int }
        _ = try JSONDecoder().decode(Buyer.self, from: Data(#"{"user_name": "a", "age": 3}"#.utf8))
      }
    }
    """##,
    "Fixtures/one.json": order,
    "Fixtures/list.json": "[\(order)]",
    "Fixtures/paged.json": #"{"results": [\#(order)], "next_cursor": null}"#,
    "Fixtures/nested.json": #"{"status": "ok", "body": {"results": [\#(order)]}}"#,
    "Fixtures/wrapped.json": #"{"data": {"order": \#(order)}}"#,
    "Fixtures/by id.json": #"{"7": \#(order), "8": \#(order)}"#,
    "Fixtures/stale.json": order.replacing(#""total_cents": 5"#, with: #""total_cents": "5""#),
    "Fixtures/saved.json": #"{"note": "n", "saved": 1700000000000}"#,
    "Fixtures/pet.json": #"{"name": "Bo", "legs": 4}"#,
    "Fixtures/rex.json": #"{"name": "Rex", "legs": 4}"#,
    "Fixtures/other.json": #"{"id": 1, "url": "u", "colour": "red", "weight": 2}"#,
    "Fixtures/package.json": #"{"user_name": "p", "age": 1}"#,
    "Fixtures/cut.json": #"{"id": "#,
    "package.json": #"{"name": "site", "devDependencies": {}}"#,
    "package-lock.json": #"{"lockfileVersion": 3}"#,
    "Sources/Shop/Art.xcassets/Contents.json": #"{"info": {"version": 1}}"#,
  ]
}
