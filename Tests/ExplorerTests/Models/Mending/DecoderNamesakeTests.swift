import Testing

@testable import ExplorerCore

/// Many declarations are called `decoder`. A call is followed to the one that Swift means, or to none.
@Suite struct DecoderNamesakeTests {
  private static let setUp: String =
    "{ let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }"

  /// Each part between two bars is a file. `SNAKE` is a configured decoder's body, and `READ` a call for the type.
  private static func fixing(_ code: String) throws -> FixRun {
    let parts = code.replacing("SNAKE", with: setUp).replacing("READ", with: "decode(Order.self, from: data)")
      .replacing("RUN", with: "func run(_ data: Data) throws -> Order").split(separator: "|")
    var files = [
      "Order.swift": "struct Order: Decodable { let totalPrice: Int; let note: String }\n",
      "new.json": OrderClient.document,
    ]
    for (index, part) in parts.enumerated() { files["Part\(index).swift"] = "import Foundation\n\(part)\n" }
    return try FixRun(files, "fix Order")
  }

  private static let generic: String = "struct Client<T> { var json: JSONDecoder SNAKE } | "
  private static let narrower: String =
    "extension Client where T == Order { var json: JSONDecoder { JSONDecoder() } } | "
  private static let api: String = "struct API { var json: JSONDecoder SNAKE } | "
  private static let global: String = "var json: JSONDecoder SNAKE | "
  private static let staticAPI: String = "struct API { static var json: JSONDecoder SNAKE } | "
  private static let cache: String = "struct Cache { static let shared = Cache(); let json = JSONDecoder() } | "

  @Test(arguments: [
    generic + narrower + "RUN { try Client<Order>().json.READ }",
    generic + narrower + "let client = Client<Order>() | RUN { try client.json.READ }",
    generic + narrower + "extension Client where T == Order { RUN { try json.READ } }",
    (generic + narrower).replacing("var", with: "static var") + "RUN { try Client<Order>.json.READ }",
    (generic + narrower).replacing("var json:", with: "func json() ->") + "RUN { try Client<Order>().json().READ }",
    api + cache + "RUN { try [Cache()].map { try $0.json.READ }[0] }",
    api + cache + "let all = [Cache()], one = API() | RUN { try all.map { one in try one.json.READ }[0] }",
    api
      + "struct Cache { let json: JSONDecoder } | let cache = Cache(json: JSONDecoder()) | RUN { try cache.json.READ }",
    global + "extension NSObject { var json: JSONDecoder { JSONDecoder() } } | "
      + "class Job: Operation, @unchecked Sendable { RUN { try json.READ } }",
    "func make() -> JSONDecoder SNAKE | RUN { func make() -> JSONDecoder { JSONDecoder() }; return try make().READ }",
    api + "RUN { struct API { let json = JSONDecoder() }; return try API().json.READ }",
    api + "RUN { struct API { let json = JSONDecoder() }; let own = API(); return try own.json.READ }",
    "extension JSONDecoder { static var usual: JSONDecoder SNAKE } | "
      + "struct Reader { static let usual = Reader()\n"
      + "func decode<T: Decodable>(_: T.Type, from data: Data) throws -> T { try JSONDecoder().decode(T.self, from: data) } } | "
      + "RUN { let json: Reader = .usual; return try json.READ }",
    global + "RUN { try [(data, JSONDecoder())].map { data, json in try json.READ }[0] }",
    global + "RUN { for json in [JSONDecoder()] { return try json.READ }; throw CancellationError() }",
    global + "RUN { let (_, json) = (1, JSONDecoder()); return try json.READ }",
    api + "let cache = (json: JSONDecoder(), size: 1) | RUN { try cache.json.READ }",
  ])
  func nothingIsProvedWhereOnlyTheCompilerKnowsWhichIsMeant(code: String) throws {
    let run = try Self.fixing(code)
    #expect(run.remedies.contains("Order.note make-optional"))
    #expect(!run.reply.proved, "\(run.notes)")
    #expect(!run.notes.contains("the proof needed"), "\(run.notes)")
  }

  @Test(arguments: [
    api + cache + "RUN { try Cache.shared.json.READ }",
    api + cache + "RUN { let cache: Cache? = .shared; return try cache!.json.READ }",
    api + cache + "extension Cache { RUN { try json.READ } } | RUN { try Cache().run(data) }",
    api + "let json = JSONDecoder() | RUN { try json.READ }",
    global + cache + "RUN { try { [json = Cache.shared.json] in try json.READ }() }",
    staticAPI + "class Base { enum API { static let json = JSONDecoder() } } | "
      + "class Orders: Base { RUN { try API.json.READ } } | RUN { try Orders().run(data) }",
    "struct API {} | private extension API { var json: JSONDecoder SNAKE } | let json = JSONDecoder() | "
      + "extension API { RUN { try json.READ } } | RUN { try API().run(data) }",
    "let json = JSONDecoder() | class Base { private var json: JSONDecoder SNAKE }\n"
      + "class Orders: Base { RUN { try json.READ } } | RUN { try Orders().run(data) }",
    "enum API { static var json: JSONDecoder SNAKE; struct Orders {} } | let json = JSONDecoder() | "
      + "extension API.Orders { RUN { try json.READ } } | RUN { try API.Orders().run(data) }",
    staticAPI + "class Base { static let json = JSONDecoder() } | class Cache: Base {} | RUN { try Cache.json.READ }",
    "struct API { static var json: JSONDecoder SNAKE\nlet json = JSONDecoder() } | RUN { try API().json.READ }",
    "enum API { enum Coding { static var json: JSONDecoder SNAKE } } | "
      + "enum Cache { enum Coding { static let json = JSONDecoder() } } | RUN { try Cache.Coding.json.READ }",
  ])
  func thePatchIsForThePlainDecoderThatIsMeant(code: String) throws {
    let run = try Self.fixing(code)
    #expect(run.reply.proved, "\(run.notes)")
    let check = #"print((try? run(Data(contentsOf: URL(fileURLWithPath: "new.json")))) != nil)"#
    #expect(try run.output(of: check) == ["true"])
  }

  @Test(arguments: [
    api + cache + "RUN { try API().json.READ }",
    api + cache + "struct Service { let api: API; RUN { try self.api.json.READ } }",
    api + cache + "func make() -> API { API() } | RUN { let api = make(); return try api.json.READ }",
    api + cache + "typealias Backend = API | extension API { RUN { try Backend().json.READ } }",
    cache + "final class Snake: JSONDecoder, @unchecked Sendable { static let json = Snake()\n"
      + "override init() { super.init(); keyDecodingStrategy = .convertFromSnakeCase } } | RUN { try Snake.json.READ }",
    api + cache + "extension API { RUN { try { [json] in try json.READ }() } }",
    global + cache + "RUN { _ = [1].map { json in json }; return try json.READ }",
    staticAPI + cache + "RUN { try API.json.READ }",
    staticAPI + "extension API { var json: JSONDecoder { Self.json } } | RUN { try API.json.READ }",
    api + "struct Cache { let json = 1 } | RUN { try [API()].map { try $0.json.READ }[0] }",
    api + "struct Cache { private let json = JSONDecoder() } | RUN { try [API()].map { try $0.json.READ }[0] }",
    "extension Decodable { static var json: JSONDecoder SNAKE } | RUN { try Order.json.READ }",
    "let json = 1 | extension Decodable { static var json: JSONDecoder SNAKE } | "
      + "struct Job: Codable { static RUN { try json.READ } }",
    api + cache + "struct World { let api = API() } | let Current = World() | RUN { try Current.api.json.READ }",
    "private let json: JSONDecoder = SNAKE()\nRUN { try json.READ } | private let json = JSONDecoder()",
    "private func json() -> JSONDecoder SNAKE\nRUN { try json().READ } | private func json() {}",
    "private extension JSONDecoder { static var api: JSONDecoder SNAKE }\nRUN { try JSONDecoder.api.READ } | "
      + "private extension JSONDecoder { static let api = JSONDecoder() }",
  ])
  func aNamesakeThatCannotBeMeantRaisesNoDoubt(code: String) throws {
    let run = try Self.fixing(code)
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(run.reply.proved, "\(run.notes)")
  }

  @Test(
    arguments: [
      ("private let style = JSONDecoder.KeyDecodingStrategy.CASE", "style"),
      ("private enum Style { static let keys = JSONDecoder.KeyDecodingStrategy.CASE }", "Style.keys"),
    ], [0, 1])
  func aSetUpThatNamesOneOfTwoPrivateTwinsIsNotRunWithTheOther(code: (declaration: String, use: String), own: Int)
    throws
  {
    let run =
      "\nfunc run(_ data: Data) throws -> Order {\nlet json = JSONDecoder()\njson.keyDecodingStrategy = \(code.use)\n"
      + "return try json.decode(Order.self, from: data) }\n"
    let scratch = try Scratch([
      "Order.swift": "struct Order: Decodable { let totalPrice: Int }\n", "new.json": OrderClient.document,
      "Part\(own).swift": "import Foundation\n" + code.declaration.replacing("CASE", with: "useDefaultKeys") + run,
      "Part\(1 - own).swift": "import Foundation\n" + code.declaration.replacing("CASE", with: "convertFromSnakeCase"),
    ])
    let decode = try scratch.sh("json-explorer new.json -m . -c 'set decoder auto' -c 'decode Order' 2>&1")
    #expect(decode.code == 2)
    #expect(decode.out.contains("is private both") && decode.out.contains("rename one of the two"), "\(decode.out)")
  }

  @Test(arguments: [
    ("init() { for json in [other] { SET } }", false), ("init() { [other].forEach { json in SET } }", false),
    ("init() { prepare(other) }\nfunc prepare(_ json: JSONDecoder) { SET }", false),
    ("init() { prepare(json) }\nfunc prepare(_ json: JSONDecoder) { SET }", true), ("init() { SET }", true),
  ])
  func aLocalLendsNoStrategyToThePropertyThatItHides(setUp: String, isProved: Bool) throws {
    let members = setUp.replacing("SET", with: "json.keyDecodingStrategy = .convertFromSnakeCase")
    let run = try Self.fixing(
      "final class API {\nlet json = JSONDecoder()\nlet other = JSONDecoder()\n\(members)\nRUN { try json.READ } }")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    ("var json: JSONDecoder SNAKE", "", "Plain"), ("public var json: JSONDecoder SNAKE", "", "Snake"),
    ("", "extension Base { var json: JSONDecoder SNAKE }", "Snake"),
  ])
  func anotherModulesMemberCountsOnlyIfItIsPublic(member: String, addition: String, meant: String) throws {
    let files = [
      "Package.swift": """
      // swift-tools-version:5.9
      import PackageDescription
      let package = Package(name: "App", targets: [.target(name: "Kit"), .target(name: "App", dependencies: ["Kit"])])

      """,
      "Sources/Kit/Base.swift": "import Foundation\nopen class Base { \(member) }\n",
      "Sources/App/Orders.swift": """
      import Foundation
      import Kit
      struct Order: Decodable { let totalPrice: Int; let note: String }
      var json: JSONDecoder { JSONDecoder() }
      \(addition)
      class Orders: Base { func run(_ data: Data) throws -> Order { try json.decode(Order.self, from: data) } }

      """, "new.json": OrderClient.document,
    ]
    let run = try FixRun(files.mapValues { $0.replacing("SNAKE", with: Self.setUp) }, "fix Order")
    #expect((run.remedies == ["Order.note make-optional"]) == (meant == "Snake"), "\(run.remedies) \(run.notes)")
    #expect(run.reply.proved, "\(run.notes)")
  }
}
