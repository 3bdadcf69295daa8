import Testing

@testable import ExplorerCore

@Suite struct EncodingAssertionTests {
  @Test(arguments: [
    (##"#expect(try JSONEncoder().encode(Cart(order: .init(userName: "a"))) == Data())"##, false),
    (##"assertEncodes(Order(userName: "a"), to: "")"##, false),
    (
      ##"_ = try JSONDecoder().decode([String: String].self, from: JSONEncoder().encode(Order(userName: "a")))"##, false
    ),
    (##"_ = try JSONDecoder().decode(Order.self, from: JSONEncoder().encode(Order(userName: "a")))"##, true),
    (
      ##"let data = try JSONEncoder().encode(Order(userName: "a")); _ = try JSONDecoder().decode(Order.self, from: data)"##,
      true
    ),
    (
      ##"let data = try JSONEncoder().encode(Order(userName: "a")); #expect(data.count == 16); _ = try JSONDecoder().decode(Order.self, from: data)"##,
      false
    ),
    (##"#expect(try Order(userName: "a").body().count == 16)"##, false),
    (##"#expect(try JSONEncoder().encode(sample).count == 16)"##, false),
    (##"#expect(try Upload(sample).data.count == 16)"##, false),
    (##"#expect(try create("a").count == 16)"##, false), (##"#expect(try Note(text: "a").saved().count == 12)"##, true),
    (##"#expect(try JSONEncoder().encode(Note(text: "a")) == Data())"##, true),
    (##"let form = Form(); form.typed = "a"; #expect(form.kept.count == 16)"##, false),
    (##"let form = Form(); form.isOpen = true; #expect(form.kept.isEmpty)"##, true),
    (##"#expect(Order(userName: "a").userName == "a")"##, true),
  ])
  func aTestOfWhatIsEncodedLeavesAChangedKeyUnproved(statement: String, isProved: Bool) throws {
    let models = """
      import Foundation
      struct Order: Codable { let userName: String; func body() throws -> Data { try JSONEncoder().encode(self) } }
      struct Cart: Codable { let order: Order }
      var sample: Order { Order(userName: "a") }
      func send(_ value: some Encodable) throws -> Data { try JSONEncoder().encode(value) }
      func post(_ value: some Encodable) throws -> Data { try send(value) }
      func create(_ name: String) throws -> Data { try post(Order(userName: name)) }
      struct Upload { let data: Data; init(_ order: Order) throws { data = try JSONEncoder().encode(order) } }
      final class Form {
        var kept = Data()
        var typed = "" { didSet { refresh() } }
        var isOpen = false { didSet { kept = Data() } }
        private func refresh() { keep() }
        private func keep() { kept = (try? post(Order(userName: typed))) ?? Data() }
      }
      struct Note: Codable { let text: String; func saved() throws -> Data { try JSONEncoder().encode(self) } }

      """
    let test = """
      import Foundation
      import Testing
      func assertEncodes(_ value: some Encodable, to text: String) {}
      @Test func works() throws { \(statement) }

      """
    let files = ["Models.swift": models, "WorksTests.swift": test, "new.json": #"{"username": "a"}"#]
    let run = try FixRun(files, "fix Order")
    #expect(run.reply.proved == isProved, "\(run.notes)")
    #expect(run.notes.contains("a test may compare what is encoded, which changes (WorksTests.swift:4)") != isProved)
  }
}
