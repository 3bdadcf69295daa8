import Foundation
import Testing

@testable import ExplorerCore

@Suite struct RenameDetectorTests {
  @Test(arguments: [
    ("avatar", "avatarURL", RenameDetector.Sign?.some(.idleWords)), ("name", "user_name", .idleWords),
    ("colour", "color", .spelling), ("total", "order_total", .sharedWords), ("name", "title", .synonym),
    ("id", "team_id", nil), ("name", "email", nil), ("line1", "line2", nil),
  ])
  func theSurestSignIsFound(old: String, new: String, sign: RenameDetector.Sign?) throws {
    #expect(try surestSign(from: old, to: new, values: "[1, 2]") == sign)
  }

  @Test(arguments: [(#"["a7", "a7"]"#, true), ("[1.0, 1]", true), ("[0, 0]", false), ("[true, true]", false)])
  func onlyATellingValueIsShared(values: String, isShared: Bool) throws {
    #expect(try surestSign(from: "sku", to: "article", values: values) == (isShared ? .sharedValue : nil))
  }

  private func surestSign(from old: String, to new: String, values: String) throws -> RenameDetector.Sign? {
    let document = try #require(Document(json: values))
    let columns = zip([old, new], document.children(of: document.root)).map {
      RenameDetector.Column($0, values: [$1], in: document)
    }
    let detector = RenameDetector(in: "User", isAlone: false)
    return RenameDetector.Sign.allCases.first { detector.shows($0, from: columns[0], to: columns[1]) }
  }
}
