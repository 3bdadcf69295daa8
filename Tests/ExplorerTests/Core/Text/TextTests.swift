import Testing

@testable import ExplorerCore

@Suite struct TextTests {
  @Test(arguments: [
    ("adress", "address", true), ("tag", "tags", true), ("recieved", "received", true), ("line1", "line2", false),
    ("date", "rate", false), ("min", "max", false),
  ])
  func aSlipIsToldFromAnotherWord(written: String, wanted: String, isSlip: Bool) {
    #expect(KeyName(written).isSlip(for: KeyName(wanted)) == isSlip)
  }

  @Test(arguments: [(999, "999 bytes"), (1000, "1.0 kB"), (999_949, "999.9 kB"), (999_950, "1.0 MB")])
  func aSizeRoundsIntoItsUnit(bytes: Int, text: String) {
    #expect(bytes.asByteSize == text)
  }

  @Test(arguments: [("abc", 3), ("音楽", 4), ("e\u{301}", 1), ("😀", 2)])
  func textIsAsWideAsATerminalDrawsIt(text: String, columns: Int) {
    #expect(text.displayWidth == columns)
  }
}
