import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// A manifest that spells out its targets.
func manifest(_ targets: String...) -> String {
  """
  // swift-tools-version: 5.9
  import PackageDescription
  let package = Package(name: "P", targets: [\(targets.joined(separator: ", "))])
  """
}

@Suite struct ProjectTests {
  static let shop = [
    "Shop/Package.swift": manifest(
      #".target(name: "Core", path: "Base", exclude: ["Old"])"#, #".target(name: "Billing", dependencies: ["Core"])"#,
      #".target(name: "Mail")"#, #".testTarget(name: "BillingTests")"#),
    "Shop/Base/Money.swift": """
    public struct Money: Decodable { package let cents: Int }
    extension KeyedDecodingContainer { func decode(_: Int.Type, forKey key: Key) throws -> Int { 7 } }
    """,
    "Shop/Base/Old/Money.swift": "public struct Money {}",
    "Shop/Sources/Billing/Invoice.swift": """
    import Core
    struct Invoice: Decodable { let number: Int; let total: Core.Money }
    struct Order: Decodable {
      let cents: Int
      init(from decoder: Decoder) throws { cents = try Money(from: decoder).cents }
    }
    """,
    "Shop/Sources/Billing/Broken.swift": "struct Company: Decodable {\n  let name String\n\nstruct After: Decodable {}",
    "Shop/Sources/Mail/Invoice.swift": "struct Invoice: Decodable { let to: String }",
    "Shop/Tests/BillingTests/Order.swift": "@testable import Billing\nstruct Order: Decodable { let fake: Bool }",
  ]

  @Test func modulesKeepTheirIdentity() throws {
    let scratch = try Scratch(Self.shop)
    let shell = Shell(json: #"{"number": 1, "total": {"cents": 2}, "to": "a"}"#, in: scratch)
    #expect(shell("models Shop").json == #"["After","Billing.Invoice","Company","Mail.Invoice","Money","Order"]"#)
    #expect(shell.models.slices.isEmpty)
    let refused = shell("decode Invoice")
    #expect(refused.status == .badRequest && refused.text.contains("`Billing.Invoice` or `Mail.Invoice`"))
    // Core's overload is internal, so it applies to Money and not to Invoice.
    #expect(shell("decode Billing.Invoice").json == #"{"number":1,"total":{"cents":7}}"#)
    #expect(shell("decode Mail.Invoice").json == #"{"to":"a"}"#)
    #expect(shell("decode Order total").json == #"{"cents":7}"#)
    #expect(shell("decode BillingTests.Order").faultPointers == ["/fake"])
    #expect(shell("types Mail.Invoice").json.contains("let to: String"))
  }

  @Test func aBrokenFileStopsOnlyItsOwnTypesAndNoTemplateStandsIn() throws {
    let scratch = try Scratch(Self.shop)
    let shell = Shell(in: scratch)
    let report = shell("sample company", "models Shop", "decode Company")
    #expect(
      report.status == .badRequest && report.text.contains("Shop/Sources/Billing/Broken.swift:2:"), "\(report.text)")
    #expect(shell(#"{"to": "a"}"#, "match").json.hasPrefix(#"[{"type":"Mail.Invoice","fits":true"#))
    shell("sample company")
    #expect(shell("models --clear Shop/Sources/Billing/Broken.swift").text.contains("syntax error"))
    shell("models --clear")
    #expect(shell("models Shop/Sources/Billing/Broken.swift", "decode Company").text.contains("Company did not load"))
    #expect(shell("models --clear", "decode Company").status == .ok)
    #expect(shell("struct Company: Decodable { let a: Nothing }", "decode Company").status == .badRequest)
  }

  @Test func typedDeclarationsJoinTheModuleOfWhatTheyChange() throws {
    let scratch = try Scratch(Self.shop)
    let shell = Shell(json: #"{"number": "1", "total": {"cents": 2}}"#, in: scratch)
    shell("models Shop --exclude Mail")
    #expect(shell("decode Invoice").faultPointers == ["/number"])
    shell("extension KeyedDecodingContainer { func decode(_: Int.Type, forKey key: Key) throws -> Int { 9 } }")
    #expect(shell("decode Invoice").json == #"{"number":9,"total":{"cents":7}}"#)
    shell("struct Both: Decodable { let total: Order }")
    #expect(shell("decode Both").json == #"{"total":{"cents":7}}"#)
  }

  @Test func reloadCompilesWhatIsInUseAndKeepsItIfThatFails() throws {
    let scratch = try Scratch(["App/A.swift": "struct A: Decodable { let a: Int }"])
    let shell = Shell(json: #"{"a": 1, "b": 2}"#, in: scratch)
    #expect(shell("models App", "decode A").json == #"{"a":1}"#)
    try scratch.write("App/A.swift", text: "struct A: Decodable { let b: Int }")
    #expect(shell("reload", "decode A").json == #"{"b":2}"#)
    try scratch.write("App/A.swift", text: "struct A: Decodable { let a Int }")
    #expect(shell("reload").text.contains("App/A.swift:1:"))
    #expect(shell("decode A").json == #"{"b":2}"#)
  }

  static let player = "import Tagged\nstruct Player: Decodable { let id: Tagged<Player, Int> }"
  static let tagged = """
    public struct Tagged<Tag, Raw> { public var raw: Raw }
    extension Tagged: Decodable where Raw: Decodable {
      public init(from decoder: Decoder) throws { raw = try Raw(from: decoder) }
    }
    public struct Unlisted: Decodable {}
    """

  @Test(arguments: [
    ".build/checkouts/swift-tagged/Sources/Tagged", "DerivedData/App/SourcePackages/checkouts/tagged/Sources/Tagged",
    "Pods/Tagged/Classes", "Packages/Tagged/Sources/Tagged",
  ])
  func aDependencyUnderTheFolderIsSlicedToo(folder: String) throws {
    let scratch = try Scratch(["App/Player.swift": Self.player, "App/\(folder)/Tagged.swift": Self.tagged])
    let shell = Shell(json: #"{"id": 1}"#, in: scratch)
    #expect(shell("models App").json.contains("Unlisted") == folder.hasPrefix("Packages"))
    #expect(shell("decode Player").json == #"{"id":{"raw":1}}"#)
  }

  @Test(arguments: [
    ("Work/swift-tagged", "/Sources/Tagged/Tagged.swift"),
    (
      "Library/Developer/Xcode/DerivedData/App-abc/SourcePackages/checkouts/swift-tagged",
      "/Sources/Tagged/Tagged.swift"
    ),
  ])
  func whatLiesElsewhereIsPointedToAndThatHintWorks(folder: String, file: String) throws {
    let scratch = try Scratch(["Work/App/Player.swift": Self.player, folder + file: Self.tagged])
    let command = #"json-explorer -m Work/App -c '{"id": 1}' -c 'decode Player'"#
    let run = try scratch.sh(command)
    #expect(run.code == 2 && run.err.contains("`-m \(folder)`"), "\(run.err)")
    #expect(try scratch.sh("\(command) -m \(folder)").code == 0)
  }

  @Test func aFileOfTheSameModuleThatWasNotNamedIsPointedTo() throws {
    let scratch = try Scratch([
      "Package.swift": manifest(#".target(name: "App")"#),
      "Sources/App/Models/A.swift": "struct A: Decodable { let b: B }",
      "Sources/App/Shared/B.swift": "struct B: Decodable {}",
    ])
    let command = #"json-explorer -m Sources/App/Models -c '{"b": {}}' -c 'decode A'"#
    #expect(try scratch.sh(command).err.contains("`-m Sources/App/Shared/B.swift`"))
    #expect(try scratch.sh(command + " -m Sources/App/Shared/B.swift").out == "A(b: B())\n")
  }

  @Test func aLooseFileSuppliesWhatALowerModuleLacks() throws {
    let scratch = try Scratch([
      "P/Package.swift": manifest(#".target(name: "Low")"#, #".target(name: "High")"#),
      "P/Sources/Low/L.swift": "public struct L: Decodable { let m: Markup }",
      "P/Sources/High/H.swift": "import Low\nstruct H: Decodable { let l: L }",
      "Stub.swift": "typealias Markup = String",
    ])
    #expect(
      Shell(json: #"{"l": {"m": "a"}}"#, in: scratch)("models P Stub.swift", "decode H").json == #"{"l":{"m":"a"}}"#)
  }

  @Test func anXcodeProjectSaysWhichFilesMakeEachModule() throws {
    let project = """
      // !$*UTF8*$!
      { rootObject = P; objects = {
        P = { isa = PBXProject; mainGroup = G; targets = (T1, T2); };
        G = { isa = PBXGroup; children = (G1, S); sourceTree = "<group>"; };
        G1 = { isa = PBXGroup; path = Sources; children = (F1, F2); sourceTree = "<group>"; };
        F1 = { isa = PBXFileReference; path = "Models/Item.swift"; sourceTree = "<group>"; };
        F2 = { isa = PBXFileReference; path = Network/Cart.swift; sourceTree = "<group>"; };
        S = { isa = PBXFileSystemSynchronizedRootGroup; path = Widget; sourceTree = "<group>"; };
        B1 = { isa = PBXBuildFile; fileRef = F1; }; B2 = { isa = PBXBuildFile; fileRef = F2; };
        C1 = { isa = PBXSourcesBuildPhase; files = (B1, B2); }; C2 = { isa = PBXSourcesBuildPhase; files = (B1); };
        T1 = { isa = PBXNativeTarget; name = "My App"; buildPhases = (C1); };
        T2 = { isa = PBXNativeTarget; name = Widget; buildPhases = (C2); fileSystemSynchronizedGroups = (S); };
      }; }
      """
    let scratch = try Scratch([
      "App/App.xcodeproj/project.pbxproj": project,
      "App/Sources/Models/Item.swift": "struct Item: Decodable { let id: Int }",
      "App/Sources/Models/Old.swift": "struct Item: Decodable { let old: Int }",
      "App/Sources/Network/Cart.swift": "import Network\nstruct Cart: Decodable { let item: My_App.Item }",
      "App/Widget/Cart.swift": "struct Cart: Decodable { let id: Int; let item: Item }",
    ])
    let shell = Shell(json: #"{"id": 1, "item": {"id": 2}}"#, in: scratch)
    #expect(shell("models App").json == #"["Item","My_App.Cart","Widget.Cart"]"#)
    #expect(shell("decode My_App.Cart").json == #"{"item":{"id":2}}"#)
    #expect(shell("decode Widget.Cart").json == #"{"id":1,"item":{"id":2}}"#)
  }

  @Test func anAppsGroupsAreOneModuleWhateverTheirNames() throws {
    let scratch = try Scratch([
      "App/Sources/Network/B.swift": "struct B: Decodable {}",
      "App/Sources/Models/Package.swift": "struct Package: Decodable { let b: B }",
      "App/Sources/Combine/C.swift": "import Combine\nimport Network\npublic struct C {}",
    ])
    #expect(Shell(json: #"{"b": {}}"#, in: scratch)("models App", "decode Package").json == #"{"b":{}}"#)
  }

  @Test func matchCompilesOnlyTheTypesWhoseKeysAreLikeTheValues() throws {
    let types = (0..<60).map { "struct T\($0): Decodable { let key\($0): Int; let otherKey\($0): Int }" }
    let scratch = try Scratch(["App/T.swift": types.joined(separator: "\n")])
    let shell = Shell(json: #"[{"key7": 1, "otherKey7": 2}]"#, in: scratch)
    #expect(shell("models App", "match").json.hasPrefix(#"[{"type":"[T7]","fits":true"#))
    #expect(shell.models.slices.flatMap(\.facts.values).map(\.name) == ["T7"])
  }

  @Test func manyTypesInARowEndInOneWideSlice() throws {
    let types = (0..<20).map { "struct W\($0): Decodable {}" }
    let scratch = try Scratch(["App/W.swift": types.joined(separator: "\n")])
    let shell = Shell(json: "{}", in: scratch)
    shell("models App")
    for index in 0..<20 { #expect(shell("decode W\(index)").status == .ok) }
    #expect(shell.models.slices.count <= 3)
  }

  @Test func theIndexIsReadFromTheCacheUnlessItIsDamagedOrAFileHasChanged() throws {
    let scratch = try Scratch(["App/A.swift": "struct A: Decodable {}", "App/B.swift": "struct B {}\n"])
    let list = "XDG_CACHE_HOME=$PWD/cache json-explorer -m App --json -c quit | head -1"
    #expect(try scratch.sh("sleep 0.1; \(list)").out.contains(#"["A"]"#))
    #expect(try scratch.sh("sed -i.bak s/A/Z/ cache/json-explorer/index-*; \(list)").out.contains(#"["A"]"#))
    #expect(try scratch.sh("echo 'extension B: Codable {}' >> App/B.swift; \(list)").out.contains(#"["A","B"]"#))
  }
}
