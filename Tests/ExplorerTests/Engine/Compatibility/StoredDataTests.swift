import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments

/// What `compat` makes of the code that stores a type: its coders, its helpers and its names.
@Suite struct StoredDataTests {
  private func visits(_ encoding: String, _ decoding: String) -> String {
    """
    struct Visit: Codable { var startsAt: Date }
    func save(_ visit: Visit) throws {
      let encoder = JSONEncoder()
      \(encoding)
      UserDefaults.standard.set(try encoder.encode(visit), forKey: "visit")
    }
    func load(_ data: Data) throws -> Visit {
      let decoder = JSONDecoder()
      \(decoding)
      return try decoder.decode(Visit.self, from: data)
    }
    """
  }

  @Test(arguments: [("iso8601", "breaks"), ("secondsSince1970", "silent")])
  func aChangedStrategyIsFound(strategy: String, effect: String) throws {
    let new = visits("encoder.dateEncodingStrategy = .\(strategy)", "decoder.dateDecodingStrategy = .\(strategy)")
    let (reply, _) = try Scratch.revisions(visits("", ""), new).reply("-m new", "compat --base old")
    #expect(reply.rows("value", "effect", "property") == ["\(effect) Visit.startsAt"])
    #expect(reply.rows("types", "type", "stored.line") == ["Visit 6"])
  }

  @Test(arguments: [("Visit", "Stay", 2), ("decode(Visit", "decode([Visit]", 2), ("decode(Visit", "decode( Visit", 0)])
  func savedDataThatPassesToAnotherTypeIsNotFine(old: String, new: String, code: Int32) throws {
    let scratch = try Scratch.revisions(visits("", ""), visits("", "").replacing(old, with: new))
    #expect(try scratch.reply("-m new", "compat --base old").code == code)
    #expect(try scratch.reply("-m new", "allow breaks at Visit", "compat --base old").code == 0)
  }

  /// `E` and `D` stand for the statements that make an encoder and a decoder.
  static let helpers = [
    """
    extension UserDefaults {
      func put<T: Encodable>(_ value: T) throws { E; set(try encoder.encode(value), forKey: "a") }
      func take<T: Decodable>(_ type: T.Type) throws -> T { D; return try decoder.decode(type, from: data(forKey: "a")!) }
    }
    func last() throws -> Visit { try UserDefaults.standard.take(Visit.self) }
    """,
    """
    protocol Kept: Codable {}
    extension Visit: Kept {}
    extension Kept {
      func keep(at url: URL) throws { E; try encoder.encode(self).write(to: url) }
      static func kept(at url: URL) throws -> Self { D; return try decoder.decode(Self.self, from: Data(contentsOf: url)) }
    }
    """,
    """
    struct Shelf<Value: Codable> {
      let url: URL
      func put(_ value: Value) throws { E; try encoder.encode(value).write(to: url) }
      func take() throws -> Value { D; return try decoder.decode(Value.self, from: Data(contentsOf: url)) }
    }
    var visits: Shelf<Visit>?
    """,
  ]

  @Test(arguments: helpers, ["JSON", "PropertyList"])
  func aHelperForAnyTypeSpeaksForThoseThatItStores(helper: String, oldKind: String) throws {
    let source = { (kind: String, dates: String) in
      let made = ["E": "Encod", "D": "Decod"].mapValues { verb in
        let name = verb.lowercased() + "er"
        return "let \(name) = \(kind)\(verb)er()" + (dates.isEmpty ? "" : "; \(name).date\(verb)ingStrategy = \(dates)")
      }
      return made.reduce("struct Visit: Codable { var startsAt: Date }\n" + helper) {
        $0.replacing(" \($1.key);", with: " \($1.value);")
      }
    }
    let scratch = try Scratch.revisions(source(oldKind, ""), source("JSON", oldKind == "JSON" ? ".iso8601" : ""))
    let (reply, _) = try scratch.reply("-m new", "compat --base old")
    #expect(reply.rows("value", "effect", "type") == ["breaks Visit"], "\(reply)")
    #expect(reply.rows("types", "stored.file") == ["new/M.swift"])
  }

  @Test(arguments: [
    ("typealias Saved = Visit", "typealias Saved = [Visit]", 1),
    (
      "struct Saved: Codable { var id: Int }",
      "struct Saved: Codable { var id: Int }\nstruct Unused: Codable { var saved: Saved }", 0
    ),
  ])
  func aStoredTypealiasIsCompared(old: String, new: String, code: Int32) throws {
    let store = visits("", "").replacing("-> Visit", with: "-> Saved").replacing("Visit.self", with: "Saved.self")
    #expect(
      try Scratch.revisions(store + "\n" + old, store + "\n" + new).reply("-m new", "compat --base old").code == code)
  }

  @Test func aStoredTypeThatHasMovedIntoAnotherIsNotFine() throws {
    let new = visits("", "").replacing("decode(Visit.self, from: data)", with: "decode(State.self, from: data).visit")
    let scratch = try Scratch.revisions(visits("", ""), new + "\nstruct State: Codable { var visit: Visit }")
    #expect(try scratch.reply("-m new", "compat --base old").code == 2)
  }

  @Test(arguments: [
    ("take(Visit.self)", "take(State.self).visit", 2), ("Saved = [Int]", "Saved = [String]", 1),
    ("note: Note?", "note: [Note]?", 2), ("forKey: \"a\"", "forKey:  \"a\"", 0),
  ])
  func whatAHelperIsGivenMayChangeItsForm(old: String, new: String, code: Int32) throws {
    let source = """
      struct Visit: Codable { var id: Int }
      struct State: Codable { var visit: Visit }
      struct Note: Codable { var text: String }
      func keep(note: Note?) throws { try UserDefaults.standard.put(note) }
      typealias Saved = [Int]
      func saved() throws -> Saved { try UserDefaults.standard.take(Saved.self) }
      \(Self.helpers[0].replacing(" E;", with: " let encoder = JSONEncoder();").replacing(" D;", with: " let decoder = JSONDecoder();"))
      """
    #expect(
      try Scratch.revisions(source, source.replacing(old, with: new)).reply("-m new", "compat --base old").code == code)
  }

  @Test(arguments: [("Row.Mode.large", false), ("Row(id: 1)", true)])
  func aTypeIsNotStoredForHoldingTheNameOfOneThatIs(value: String, isStored: Bool) throws {
    let source = { (extra: String) in
      "struct Row: Codable { enum Mode { case large }; var id: Int; \(extra) }\nstruct View { @AppStorage(\"a\") var a = \(value) }"
    }
    let (reply, _) = try Scratch.revisions(source(""), source("var note: String?")).reply("-m new", "compat --base old")
    #expect(reply.sentences("notes").contains("Seen to be stored") == isStored)
  }

  @Test func aNewNameForAStoredTypeIsNoChange() throws {
    let new = visits("", "").replacing("Visit.self", with: "Stay.self") + "\ntypealias Stay = Visit"
    #expect(try Scratch.revisions(visits("", ""), new).reply("-m new", "compat --base old").code == 0)
  }

  @Test(arguments: [("Stay", true), ("[Stay]", false)])
  func aRenamedTypeIsStoredUnderItsOldNameToo(meaning: String, isStored: Bool) throws {
    let new = visits("", "").replacing("Visit", with: "Stay") + "\ntypealias Visit = \(meaning)"
    let (reply, _) = try Scratch.revisions(visits("", ""), new).reply("-m new", "compat Visit --base old")
    #expect(reply.sentences("notes").contains("Seen to be stored") == isStored, "\(reply)")
  }

  @Test(arguments: [("", 0), ("; var sound: Bool", 1)])
  func aTypeIsComparedUnderTheAliasThatKeepsItsOldName(extra: String, code: Int32) throws {
    let new = visits("", "").replacing("Visit", with: "Stay").replacing(
      "startsAt: Date", with: "startsAt: Date" + extra)
    #expect(
      try Scratch.revisions(visits("", ""), new + "\ntypealias Visit = Stay").reply("-m new", "compat --base old").code
        == code)
  }
}
