import Testing

@testable import ExplorerCore

@Suite struct NameTests {
  @Test(arguments: [("image_url", "imageURL"), ("UserIDs", "userIDs"), ("2fa", "_2fa"), ("", "value")])
  func aKeyBecomesAPropertyName(key: String, name: String) {
    #expect(SwiftName.property(for: key) == name)
  }

  @Test func aNameIsHandedOutOnce() {
    var names = Namespace(reserving: ["Item"])
    let wishes = [["Item", "OrderItem"], ["Item", "OrderItem"], ["Line1"], ["Line1"], ["Item"]]
    #expect(wishes.map { names.claim($0) } == ["OrderItem", "OrderItem2", "Line1", "Line1_2", "Item2"])
  }

  @Test func aMemberLeavesCodablesOwnNamesFree() {
    var names = Namespace(reserving: [])
    #expect(["hash", "hashes", "+1"].map { names.claimMember(for: $0) } == ["hashField", "hashes", "plusOne"])
  }
}
