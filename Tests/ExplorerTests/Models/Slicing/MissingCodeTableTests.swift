import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// One case at least for each row of the manual's table of missing code.
@Suite struct MissingCodeTableTests {
  struct Row: CustomTestStringConvertible {
    let testDescription: String
    var imports = ["AbsentKit"]
    let source: String
    /// Nil for no verdict.
    let assumed: [Assumption.Kind]?
  }

  static let reading = "let id = try decoder.container(keyedBy: Key.self).decode(Int.self, forKey: .id)"
  static let key = "enum Key: CodingKey { case id }"

  static func making(_ value: String, from module: String) -> Row {
    let source =
      "struct M: Decodable { let value: Any; \(key); init(from decoder: Decoder) throws { \(reading); value = \(value) } }"
    return Row(
      testDescription: value, imports: [module], source: source,
      assumed: SystemFrameworks.isPresent(module, on: .host) == true ? [] : [.standIn])
  }

  static let rows = [
    Row(
      testDescription: "a log call",
      source: #"struct M: Decodable { init(from decoder: Decoder) throws { Log.info("a") } }"#, assumed: [.leftOut]),
    Row(
      testDescription: "a conformance", source: "struct M: Decodable, Previewable { let id: Int }", assumed: [.leftOut]),
    Row(testDescription: "a superclass", source: "class M: Entity, Decodable { let id: Int }", assumed: nil),
    Row(
      testDescription: "an enum's protocol",
      source: "enum K: Int, Decodable, UnknownCased { case a = 1 }\nstruct M: Decodable { let id: K }", assumed: nil),
    Row(
      testDescription: "@Published", imports: ["Combine"],
      source:
        "final class M: Decodable { @Published var id: Int; \(key); init(from decoder: Decoder) throws { \(reading); self.id = id } }",
      assumed: []),
    Row(
      testDescription: "@Model", imports: ["SwiftData"],
      source:
        "@Model final class M: Decodable { @Attribute(.unique) var id: Int; \(key); init(from decoder: Decoder) throws { \(reading); self.id = id } }",
      assumed: []),
    Row(testDescription: "another wrapper", source: "struct M: Decodable { @Lenient var id: Int }", assumed: nil),
    Row(testDescription: "another macro", source: "@Coded struct M: Decodable { var id: Int }", assumed: nil),
    Row(testDescription: "a decoded property", source: "struct M: Decodable { let id: Identifier }", assumed: nil),
    Row(
      testDescription: "a property that the keys leave out",
      source: "struct M: Decodable { let id: Int; var icon: Icon?; enum CodingKeys: CodingKey { case id } }",
      assumed: []),
    Row(
      testDescription: "Vapor's Content", imports: ["Vapor"], source: "struct M: Content { let id: Int }", assumed: []),
    making("Color(red: Double(id), green: 0, blue: 0)", from: "SwiftUI"),
    making("UIColor(red: CGFloat(id), green: 0, blue: 0, alpha: 1)", from: "UIKit"),
    making("NSColor(red: CGFloat(id), green: 0, blue: 0, alpha: 1)", from: "AppKit"),
    making("CLLocationCoordinate2D(latitude: CLLocationDegrees(id), longitude: 0)", from: "CoreLocation"),
    making("CLLocation(latitude: Double(id), longitude: 0)", from: "MapKit"),
    Row(
      testDescription: "another use of a colour", imports: ["UIKit"],
      source:
        "struct M: Decodable { let tint: UIColor; init(from decoder: Decoder) throws { tint = UIColor.systemRed } }",
      assumed: nil),
    Row(
      testDescription: "Realm", imports: ["RealmSwift"],
      source: "class M: Object, Decodable { @Persisted var id: Int }", assumed: nil),
    Row(
      testDescription: "Firestore", imports: ["FirebaseFirestore"],
      source: "struct M: Decodable { @DocumentID var id: String? }", assumed: nil),
    Row(
      testDescription: "Core Data", imports: ["CoreData"],
      source:
        "final class M: NSManagedObject, Decodable { @NSManaged var id: Int; @NSManaged func add(_ id: Int)\nconvenience init(from decoder: Decoder) throws { self.init() } }",
      assumed: nil),
    Row(
      testDescription: "a global that top-level code sets up",
      source:
        "var rates = [1: 1]\nrates[1] = 2\nstruct M: Decodable { let id: Int?; init(from decoder: Decoder) throws { id = rates[1] } }",
      assumed: nil),
    Row(
      testDescription: "other top-level code", source: "fatalError()\nstruct M: Decodable { let id: Int }", assumed: []),
  ]

  @Test(arguments: rows) func theManualIsRight(row: Row) throws {
    let report = try shell(withModels: row.source, importing: row.imports).0(#"{"id": 1}"#, "decode M")
    guard let assumed = row.assumed else { return #expect(report.hasNoVerdict, "\(report.text)") }
    #expect(report.status == .ok, "\(report.text)")
    #expect(report.asides.assumed.map(\.kind) == assumed)
  }
}
