import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// Runs Tests/ModelHabits: small models with the habits of real ones, most of which import something that is absent.
@Suite struct HabitTests {
  static func decode(_ type: String, in name: String) -> (report: Report, shell: Shell) {
    let folder = "\(projectFolder)/Tests/ModelHabits/\(name)"
    let files = Files.entries(in: folder).filter { $0.hasSuffix(".swift") }.map { "\(folder)/\($0)".quoted }
    let shell = Shell()
    return (
      shell("load \((folder + "/payload.json").quoted)", "models " + files.joined(separator: " "), "decode \(type)"),
      shell
    )
  }

  @Test(arguments: [
    ("enum-marker-protocol", "Ticket", #"{"state":"open"}"#, "State: Previewable"),
    ("helper-with-apple-member", "Visit", #"{"at":"2024-03-09T"#, ""),
    ("module-qualified", "Wallet", #"{"coin":{"value":1}}"#, ""),
    ("multiline-generic", "Plain", #"{"id":1}"#, ""),
    ("name-poisoning-from", "Customer", #"{"id":1}"#, ""),
    ("name-poisoning-id", "Badge", #"{"id":"a"}"#, ""),
    ("package-access", "Basket", #"{"count":3}"#, ""),
  ])
  func decodes(name: String, type: String, value: String, assumed: String) {
    let report = Self.decode(type, in: name).report
    #expect(report.status == .ok && report.json.hasPrefix(value), "\(report.text)")
    let messages = report.asides.assumed.map(\.message)
    #expect(assumed.isEmpty ? messages.isEmpty : messages.joined().contains(assumed))
  }

  @Test(arguments: [
    ("published-class", "Basket", "/count", "quoted-number"), ("swiftdata-model", "Hike", "/miles", "quoted-number"),
    ("vapor-content", "NewLoan", "/days", "missing-key"), ("stub-hides-cause", "Article", "/body", "wrong-type"),
  ])
  func findsTheFault(name: String, type: String, pointer: String, code: String) {
    let report = Self.decode(type, in: name).report
    #expect(report.faultPointers == [pointer] && report.codes == [code], "\(report.text)")
    #expect(report.status == .dataFault && report.outcome.missing.isEmpty)
  }

  @Test(arguments: [
    ("firestore-document-id", "Badge", "DocumentID", "FirebaseFirestore", ["Firestore's own decoder", "library"]),
    ("macro-codable", "Person", "Codable", "MetaCodable", ["macro", "`models --build", "library"]),
    ("package-tagged", "Player", "Tagged", "Tagged", ["check out Tagged", "`-m`"]),
    ("realm-persisted-list", "Album", "Object", "RealmSwift", ["@Persisted", "library"]),
  ])
  func givesNoVerdict(name: String, type: String, symbol: String, module: String, words: [String]) throws {
    let report = Self.decode(type, in: name).report
    let missing = try #require(report.outcome.missing.first, "\(report.text)")
    #expect(report.status == .badRequest && report.outcome.faults.isEmpty && report.answer.value == nil)
    #expect(missing.symbol == symbol && missing.module == module)
    for word in words { #expect((missing.message + missing.hint).contains(word)) }
  }

  @Test func aLogCallIsLeftOutAndTheDecodeGoesPastIt() {
    let (report, shell) = Self.decode("Member", in: "logger-in-init")
    #expect(report.json == #"{"level":"gold"}"#)
    let empty = shell(#"{"level": ""}"#, "decode Member")
    #expect(empty.json == #"{"level":""}"#)
    #if !canImport(OSLog)
      #expect(empty.asides.assumed.map(\.kind) == [.leftOut])
    #endif
  }

  @Test func theDetailsNameOnlyErrorsOfTheUsersOwnSource() {
    let (_, shell) = Self.decode("Article", in: "stub-hides-cause")
    let reasons = shell.models.slices.flatMap(\.omissions).map(\.reason)
    #expect(Set(reasons) == ["there is no such module here", "cannot find type 'MarkupTree' in scope"])
    let missing = shell(#"{"body": {"tree": 1}}"#, "decode Article").outcome.missing
    #expect(missing.map { [$0.symbol, $0.module, $0.path.pointer] } == [["MarkupTree", "MarkupKit", "/body/tree"]])
  }

  @Test func aCoreDataClassPointsToTheLibrary() throws {
    let missing = try #require(Self.decode("Chore", in: "core-data-class").report.outcome.missing.first)
    #expect(missing.module == "CoreData" && missing.message.contains("Core Data") && missing.hint.contains("library"))
  }
}
