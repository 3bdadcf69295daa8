import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct BuiltPackageTests {
  /// A slice can use neither the C target nor the package that lies outside the folder.
  @Test func swiftPMBuildsWhatASliceCannotAndOnlyOnRequest() throws {
    let scratch = try Scratch([
      "Units/Package.swift": """
      // swift-tools-version: 5.9
      import PackageDescription
      let package = Package(name: "Units", products: [.library(name: "Units", targets: ["Units"])], targets: [.target(name: "Units")])
      """,
      "Units/Sources/Units/Gram.swift": "public struct Gram: Decodable { let count: Int }",
      "App/Package.swift": """
      // swift-tools-version: 5.9
      import PackageDescription
      let package = Package(
        name: "App", dependencies: [.package(path: "../Units")],
        targets: [.target(name: "CTwice"), .target(name: "App", dependencies: ["CTwice", "Units"])])
      """,
      "App/Sources/CTwice/include/twice.h": "int twice(int value);",
      "App/Sources/CTwice/twice.c": "int twice(int value) { return 2 * value; }",
      "App/Sources/App/Parcel.swift": """
      import CTwice
      import Foundation
      import Units
      struct Parcel: Decodable { let netWeight: Gram; let size: Size }
      struct Size: Decodable {
        let value: Int32
        init(from decoder: Decoder) throws { value = twice(try Int32(from: decoder)) }
      }
      let snake: JSONDecoder = {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return decoder
      }()
      """,
    ])
    let shell = Shell(json: #"{"net_weight": {"count": 1}, "size": 2}"#, in: scratch)
    let sliced = shell("models App", "set decoder snake", "decode Parcel")
    #expect(sliced.outcome.missing.map(\.symbol) == ["Gram", "twice"], "\(sliced.text)")
    #expect(!Files.exists(scratch.path + "/App/.build"))
    let built = shell("models --build App", "decode Parcel")
    #expect(built.json == #"{"netWeight":{"count":1},"size":{"value":4}}"#, "\(built.text)")
    let fault = shell(#"{"net_weight": {"count": 1}}"#, "decode Parcel").outcome.faults.first
    #expect(fault?.model?.description == "App/Sources/App/Parcel.swift:4")

    try scratch.write("App/Sources/App/More.swift", text: "let wrong: Int = true")
    #expect(shell("reload").text.contains("More.swift:1:"))
    #expect(shell("models --build App/Sources").text.contains("has no Package.swift"))
  }
}
