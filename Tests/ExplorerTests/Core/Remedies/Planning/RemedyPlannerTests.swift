import Testing

@testable import ExplorerCore
@testable import ExplorerShell

@Suite struct RemedyPlannerTests {
  @Test func onePropertyGetsOneRemedy() {
    let faults = Shell(json: #"[{"id": 1.5, "name": ""}, {"id": "x", "name": ""}, {"id": null, "name": ""}]"#)(
      "decode [Song]"
    ).outcome.faults
    #expect(faults.count == 3 && Set(faults.map(\.explanation.remedy)).count == 1)
    #expect(faults[0].explanation.remedy?.name == "change-type")
  }

  @Test func anOddValueAmongBooleansDoesNotChangeTheirType() {
    let faults = Shell(json: "[true, false, 2]")("decode [Bool]").outcome.faults
    #expect(faults.count == 1 && faults[0].explanation.remedy == nil)
  }

  static let absentKeys: [(type: String, json: String, remedy: String?)] = [
    ("Song", #"{"id": 1}"#, "make-optional"), ("Song", #"{"id": 1, "plays": 4}"#, "make-optional"),
    ("Song", #"{"id": 1, "song_name": "a", "label": "b"}"#, "map-key"), ("Song", #"{"id": 1, "label": "b"}"#, nil),
    ("[Song]", #"[{"id": 1, "name": "a"}, {"id": 2, "label": "b"}]"#, "make-optional"), ("Song", "{}", nil),
    ("Song", #"{"id": 1, "name_in_full": "a", "label": "b"}"#, nil),
    ("Song", #"{"id": 1, "status": "error", "message": "Expired"}"#, nil),
    ("Song", #"{"id": null, "name": null}"#, nil), ("Song", #"{"id": null, "name": "a", "error": "gone"}"#, nil),
  ]

  @Test(arguments: absentKeys) func anOptionalNeitherHidesARenameNorAcceptsAnotherReply(
    type: String, json: String, remedy: String?
  ) {
    let faults = Shell(json: json)("decode " + type).outcome.faults
    #expect(!faults.isEmpty && faults.allSatisfy { $0.explanation.remedy?.name == remedy })
  }
}
