import Testing

@Suite struct MadeUpSampleTests {
  /// The enum's cases use up the budget of attempts before `Owner` is reached.
  @Test func anAlternativeWithManyBranchesKeepsItsDocument() throws {
    let models = """
      struct Card: Decodable { let id: Int; let number: String }
      enum Currency: String, Decodable { case \((1...700).map { "c\($0)" }.joined(separator: ", ")) }
      struct Owner: Decodable { let name: String }
      struct Bank: Decodable { let id: Int; let currency: Currency; let owner: Owner }
      enum Source: Decodable {
        case card(Card), bank(Bank)
        init(from decoder: any Decoder) throws {
          if let card = try? Card(from: decoder) { self = .card(card) } else { self = .bank(try Bank(from: decoder)) }
        }
      }

      """
    let run = try FixRun(["Source.swift": models, "new.json": #"{"id": 1}"#], "fix Card")
    #expect(run.remedies.isEmpty)
    #expect(run.reasons.contains { $0.contains("a document of Bank") }, "\(run.reasons)")
  }
}
