import Testing

@testable import ExplorerCore

@Suite struct SpliceTests {
  @Test(arguments: [
    ([Splice(2..<4, "X"), Splice(at: 2, "1"), Splice(at: 2, "2"), Splice(at: 4, "3")], "ab12X3ef", false),
    ([Splice(0..<2, "X"), Splice(2..<4, "Y")], "XYef", false),
    ([Splice(1..<2, "X"), Splice(1..<5, "Y"), Splice(at: 3, "Z")], "aYf", true),
    ([Splice(1..<2, "X"), Splice(1..<2, "Y")], "aYcdef", true),
  ])
  func splicesAreMadeInOrder(splices: [Splice], text: String, hasCollision: Bool) {
    let spliced = SplicedText(Array("abcdef".utf8), splices)
    #expect(spliced.text == text)
    #expect(spliced.hasCollision == hasCollision)
  }
}
