import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerShell

@Suite struct PropertyListTests {
  static func xml(_ members: KeyValuePairs<String, String>) -> String {
    let lines = members.map { "\t<key>\($0)</key>\n\t\($1)\n" }.joined()
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n\(lines)</dict>\n</plist>\n"
  }

  static func data(_ bytes: Data) -> String { "<data>\n\t\(bytes.base64EncodedString())\n\t</data>" }

  @Test func aURLIsReadFromWhatTheEncoderWritesAndNotFromAString() throws {
    struct Bookmark: Encodable { var site = URL(string: "https://example.com/a")!, seen = Date() }
    let scratch = try Scratch([
      "Bookmark.swift": "import Foundation\nstruct Bookmark: Codable { let site: URL; let seen: Date }",
      "string.plist": Self.xml([
        "seen": "<date>2024-01-02T03:04:05Z</date>", "site": "<string>https://a.example</string>",
      ]),
    ])
    try scratch.write("saved.plist", PropertyListEncoder().encode(Bookmark()))
    let shell = Shell(in: scratch)
    #expect(shell("models Bookmark.swift", "check Bookmark saved.plist").status == .ok)
    #expect(shell("load saved.plist", "fix Bookmark").text.contains("Nothing to fix"))
    let report = shell("load string.plist", "decode Bookmark")
    #expect(report.codes == ["property-list-form"])
    #expect(report.text.contains("PropertyListDecoder throws typeMismatch at $.site"))
    #expect(report.outcome.faults.map(\.position) == [TextPosition(line: 7, column: 2)])
    #expect(report.text.contains("<string>https://a.example</string>"))
  }

  @Test func aDateAndDataAreNoStrings() throws {
    let scratch = try Scratch([
      "a.plist": Self.xml([
        "curve": "<data>AQID</data>", "fired": "<date>2025-04-01T09:00:00Z</date>", "peak": "<integer>9</integer>",
      ])
    ])
    let report = Shell(in: scratch)("load a.plist", "decode [String: Int | String]")
    #expect(report.faultPointers == ["/curve", "/fired"])
    #expect(report.text.contains("as String: expected String, found 3 bytes of data"))
    #expect(report.text.contains("add a case that decodes Data"))
    #expect(report.text.contains("add a case that decodes Date"))
  }

  @Test func noStrategyCounts() throws {
    let scratch = try Scratch(["a.plist": Self.xml(["at": "<string>2025-04-01T09:00:00Z</string>"])])
    let report = Shell(in: scratch)("load a.plist", "set dates iso8601", "decode Date at")
    #expect(report.codes == ["property-list-form"])
    #expect(!report.text.contains("set dates"))
  }

  @Test(arguments: [
    ("settings.plist", "{ kiln = Bisque; shelves = (top, bottom); }", ""),
    ("settings", "// !$*UTF8*$!\n{\n\tkiln = Bisque;\n\tshelves = (top, bottom);\n}", ""),
    ("settings.txt", "{ kiln = Bisque; shelves = (top, bottom); }", "description-dump"),
    ("settings.plist", #"{"kiln": "Bisque" "shelves": []}"#, "missing-comma"),
    ("settings.plist", "{ kiln = " + String(repeating: "(", count: 100_000), "syntax-error"),
  ])
  func openStepIsToldFromAPrintedDictionary(name: String, text: String, code: String) throws {
    let scratch = try Scratch([name: text])
    let run = try scratch.sh("json-explorer \(name) --json -c show")
    #expect(run.out.contains(code.isEmpty ? #"{"kiln":"Bisque","shelves":["top","bottom"]}"# : code), "\(run.out)")
  }

  @Test func aListInUTF16IsRead() throws {
    let scratch = try Scratch()
    let text = Self.xml(["a": "<string>é</string>"]).replacing("UTF-8", with: "UTF-16")
    try scratch.write("a.plist", Data([0xFF, 0xFE]) + #require(text.data(using: .utf16LittleEndian)))
    #expect(Shell(in: scratch)("load a.plist", "decode String a").json == #""é""#)
  }

  @Test func damageCountsOnlyWhereItIsRead() throws {
    let scratch = try Scratch(["a.plist": Self.xml(["a": "<integer>x</integer>", "b": "<integer>1</integer>"])])
    let shell = Shell(in: scratch)
    #expect(shell("load a.plist", "decode Int b").status == .ok)
    #expect(shell("decode Int a").outcome.foundation?.kind == .dataCorrupted)
  }

  @Test(arguments: [Data(#"{"id": 1}"#.utf8), try PropertyListEncoder().encode(["id": 1])])
  func whatUserDefaultsKeepsInDataIsReached(bytes: Data) throws {
    let scratch = try Scratch(["defaults.plist": Self.xml(["song": Self.data(bytes)])])
    let shell = Shell(in: scratch)
    #expect(shell("load defaults.plist", "decode Song song").faultPointers == ["/name"])
    #expect(shell("check Song defaults.plist --at song").faultPointers == ["/name"])
    #expect(shell("decode Data song").json == bytes.base64EncodedString().quoted)
    #expect(shell("unwrap song", "decode Song").faultPointers == ["/name"])
    // In JSON it is a string, which only `unwrap` opens.
    #expect(shell("paste [\(bytes.base64EncodedString().quoted)]", "decode Song [0]").faultPointers == ["/0"])
    #expect(shell("unwrap [0]", "show").json == #"{"id":1}"#)
  }

  @Test func theHintsWorkWithPropertyListDecoder() throws {
    let scratch = try Scratch([
      "Kiln.swift": """
      import Foundation
      struct Glaze: Decodable { let name: String }
      struct Kiln: Decodable {
        let home: URL
        let price: Decimal
        let fired: Date
        let curve: Data
        let opened: String
        let glaze: Glaze
        let topShelf: Int
      }
      """,
      "kiln.plist": Self.xml([
        "home": "<string>https://a.example</string>", "price": "<real>0.1</real>", "curve": "<string>AQID</string>",
        "fired": "<string>2025-04-01T09:00:00Z</string>", "opened": "<date>2025-04-02T09:00:00Z</date>",
        "glaze": Self.data(Data(#"{"name": "ash"}"#.utf8)), "top_shelf": "<integer>3</integer>",
      ]),
      "main.swift": """
      import Foundation
      let kiln = try PropertyListDecoder().decode(Kiln.self, from: Data(contentsOf: URL(fileURLWithPath: "kiln.plist")))
      print(kiln.home, kiln.price, kiln.fired, kiln.curve, kiln.opened, kiln.glaze.name, kiln.topShelf)
      """,
    ])
    let report = Shell(in: scratch)("models Kiln.swift", "load kiln.plist", "fix Kiln --write")
    #expect(report.text.contains("Proved"), "\(report.text)")
    let run = try scratch.sh(
      "swiftc -module-cache-path \"$XDG_CACHE_HOME/modules\" Kiln.swift main.swift -o kiln && ./kiln")
    #expect(
      run.out == "https://a.example 0.1 2025-04-01 09:00:00 +0000 3 bytes 2025-04-02 09:00:00 +0000 ash 3\n",
      "\(run.err)")
  }

  @Test func aBinaryListRefusesAFloatThatLosesDigits() throws {
    let scratch = try Scratch()
    try scratch.write("a.plist", PropertyListEncoder().encode([0.1, 0.5]))
    let report = Shell(in: scratch)("load a.plist", "decode [Float]")
    #expect(report.faultPointers == ["/0"])
    #expect(report.text.contains("Double"))
  }

  @Test func aPatchGetsATestWithAList() throws {
    let scratch = try Scratch([
      "Kiln.swift": "struct Kiln: Decodable { let name: String; let peak: Int }",
      "a.plist": Self.xml(["name": "<string>a</string>"]),
    ])
    let report = Shell(in: scratch)("models .", "load a.plist", "fix Kiln --test KilnTests.swift")
    #expect(report.text.contains("let decoder = PropertyListDecoder()"), "\(report.text)")
    #expect(report.text.contains("fails before the patch and passes after it"))
  }

  @Test func inferredModelsReadTheList() throws {
    let scratch = try Scratch([
      "a.plist": Self.xml([
        "home_page": "<string>https://a.example</string>", "price": "<real>0.1</real>", "curve": "<data>AQID</data>",
        "day": "<string>2025-04-01T09:00:00Z</string>", "opened": "<date>2025-04-02T09:00:00Z</date>",
      ])
    ])
    let report = Shell(in: scratch)("load a.plist", "set keys snake", "infer Kiln")
    #expect(report.status == .ok, "\(report.text)")
    #expect(report.text.contains("opened: Date") && report.text.contains("curve: Data"))
  }
}
