import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments

@Suite struct ShapeTests {
  private func shape(of json: String) throws -> Shape {
    let document = try #require(Document(json: json))
    return try ShapeBuilder(document: document, activity: Activity()).shape(of: [document.root])
  }

  @Test func aFieldMergesItsValuesCommonestKindFirst() throws {
    let rows = try #require(try shape(of: #"[{"a": null}, {"a": 1, "b": []}, {"a": 2, "b": [1, 2]}]"#).elements)
    let fields = try #require(rows.objects?.records.first).fields
    #expect(fields.map(\.key) == ["a", "b"] && fields.map(\.shape.count) == [3, 2])
    #expect(fields[0].shape.kinds.map(\.kind) == [.number, .null] && fields[1].shape.lengths == 0...2)
  }

  @Test(arguments: [
    (#"{"12": 1, "340": 2}"#, Shape.KeyFormat.integer), (#"{"2024-01-02": 1, "2024-01-03": 2}"#, .date),
    (#"{"USD": 1, "EUR": 2, "JPY": 3}"#, .name), (#"{"width": 1, "height": 2}"#, nil),
  ])
  func keysThatAreDataMakeAMap(json: String, format: Shape.KeyFormat?) throws {
    let found: Shape.KeyFormat? = if case .map(let keys, _, _, _)? = try shape(of: json).objects { keys } else { nil }
    #expect(found == format)
  }

  @Test func aKeyThatPredictsTheOthersIsATag() throws {
    let json = #"[{"type": "a", "x": 1}, {"type": "b", "y": 1}, {"type": "a", "x": 2}, {"type": "b", "y": 2}]"#
    guard case .variants(let tagKey, let variants)? = try shape(of: json).elements?.objects else {
      Issue.record("the objects were taken for one record")
      return
    }
    #expect(tagKey == "type" && variants.map(\.tag) == ["a", "b"])
  }
}
