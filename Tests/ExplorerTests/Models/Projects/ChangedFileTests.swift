import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// Files that change while the shell is open.
@Suite struct ChangedFileTests {
  /// A text that the cache has not seen.
  let strict = "struct Order: Decodable { let coupon: String } // \(UUID())"

  @Test func anEditThatWasNotReloadedLeavesNoVerdictInTheCache() throws {
    let scratch = try Scratch(["M/Order.swift": strict])
    let open = Shell(json: #"{"coupon": null}"#, in: scratch)
    open("models M")
    try scratch.write("M/Order.swift", text: "struct Order: Decodable { let coupon: String? }")
    let refused = open("decode Order").text
    #expect(refused.contains("M/Order.swift has changed") && refused.contains("`reload`"), "\(refused)")
    try scratch.write("M/Order.swift", text: strict)
    #expect(Shell(json: #"{"coupon": null}"#, in: scratch)("models M", "decode Order").faultPointers == ["/coupon"])
  }

  @Test func aDeletedFileIsSaidToBeSo() throws {
    let scratch = try Scratch(["M/Order.swift": strict])
    let shell = Shell(json: "{}", in: scratch)
    shell("models M")
    try FileManager.default.removeItem(atPath: scratch.path + "/M/Order.swift")
    let refused = shell("decode Order").text
    #expect(refused.contains("M/Order.swift has been deleted") && refused.contains("`reload`"), "\(refused)")
  }

  @Test func aFileThatIsSavedWithTheSameTextIsReadAndAChangedDependencyIsNot() throws {
    let scratch = try Scratch(["Order.swift": strict, "Podfile": "", "Pods/Kit/Kit.swift": ""])
    let modules = try modules(in: scratch.path)
    try scratch.write("Order.swift", text: strict)
    try scratch.write("Pods/Kit/Kit.swift", text: strict)
    #expect(try modules[Module.looseName]?.files[0].parsed().text == strict)
    #expect(throws: RequestError.self) { try modules["Kit"]?.files[0].parsed() }
  }
}
