import Testing

@testable import ExplorerCore

/// Uses in a package that is too large to be checked whole, so that each must be found by what it says.
@Suite struct DistantUseTests {
  private static let manifest = """
    // swift-tools-version:6.0
    import PackageDescription
    let package = Package(name: "Shop", targets: [
      .target(name: "Core"), .target(name: "Kit", dependencies: ["Core"]), .target(name: "App", dependencies: ["Kit"]),
    ])
    """
  private static let core = """
    open class Order: Codable { public let id: Int; public let name: String }
    public protocol Named { var name: String { get } }
    public func latest() -> Order { fatalError() }
    \(String(repeating: "\n", count: 2100))
    enum End {}
    """

  private func fix(kit: String = "", app: String) throws -> FixRun {
    let files = [
      "Package.swift": Self.manifest, "Sources/Core/Order.swift": Self.core, "new.json": #"{"id": 1, "name": null}"#,
      "Sources/Kit/Kit.swift": "import Core\n" + kit, "Sources/App/App.swift": "import Core; import Kit\n" + app,
    ]
    return try FixRun(files, "fix Core.Order")
  }

  @Test(arguments: [
    """
    extension Core.Order: Named {}
    protocol Titled { var name: String { get } }; extension Purchase: Titled {}
    protocol Labelled { var name: String { get } }; extension Rush: Labelled {}
    """,
    """
    protocol Shown {}; extension Shown where Self: Order { var size: Int { self.name.count } }
    protocol Listed where Self: Order {}; extension Listed { var size: Int { name.count } }
    extension Box { var size: Int { self.name.count } }
    """,
  ]) func conformancesAndMembersAreFoundHoweverTheyNameTheType(app: String) throws {
    let kit = """
      public typealias Purchase = Core.Order
      public class Rush: Order {}
      @dynamicMemberLookup public struct Box {
        public subscript<T>(dynamicMember path: KeyPath<Order, T>) -> T { latest()[keyPath: path] }
      }
      """
    #expect(try fix(kit: kit, app: app).uses == (2...4).map { "Sources/App/App.swift:\($0)" })
  }

  @Test(arguments: [("Core.Order", false), ("Receipt.Order", true)])
  func aDefaultThatWouldTakeThePropertysPlaceIsSeenInAnotherModule(type: String, isProved: Bool) throws {
    let app = """
      enum Receipt { struct Order { let name: String } }
      extension Named { public var name: String { "none" } }
      extension \(type): Named {}
      """
    #expect(try fix(app: app).reply.proved == isProved)
  }

  @Test func aModulesOwnTypeShadowsTheOneThatChanges() throws {
    let app = """
      struct Order { let name: String }
      func own(_ order: Order) -> Int { order.name.count }
      func other() -> Int { latest().name.count }
      """
    let run = try fix(app: app)
    #expect(run.uses == ["Sources/App/App.swift:4"])
    #expect(run.reply.unchecked == nil)
  }
}
