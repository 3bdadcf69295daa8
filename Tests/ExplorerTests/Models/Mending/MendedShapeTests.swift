import Testing

@testable import ExplorerCore
@testable import ExplorerShell

/// The shapes that need more than another way to read one property. `swiftc` and `JSONDecoder` judge each patch.
@Suite struct MendedShapeTests {
  private func roundTrip(_ models: String, _ json: String, then statements: String = "") throws -> (FixRun, [String]) {
    let run = try FixRun(["Root.swift": "import Foundation\n" + models + "\n", "new.json": json], "fix Root")
    #expect(run.reply.proved, "\(run.reasons) \(run.notes)")
    return (run, try run.output(of: #"print(try decoded(Root.self, "new.json"));"# + statements))
  }

  @Test func aTagInsideTheObjectChoosesTheCase() throws {
    let models = """
      enum Leg: Codable {
        case sail(Sail), rest, motor(litres: Int, note: String?)
        struct Sail: Codable { let miles: Int }
      }
      enum Part: Codable { case text(String), count(Int) }
      struct Root: Codable { let legs: [Leg]; let parts: [Part] }
      """
    let json =
      #"{"legs":[{"by":"sail","miles":4},{"by":"rest"},{"by":"motor","litres":2}],"#
      + #""parts":[{"text":"a","type":"text"},{"count":2,"type":"count"}]}"#
    #expect(try roundTrip(models, json).1 == [json])
  }

  @Test func aNewTagGetsACaseInEachSwitch() throws {
    let models = """
      enum Signal: Codable {
        case flag(String)
        private enum CodingKeys: String, CodingKey { case type, flag }
        private enum Kind: String, Codable { case flag }
        init(from decoder: Decoder) throws {
          let c = try decoder.container(keyedBy: CodingKeys.self)
          switch try c.decode(Kind.self, forKey: .type) {
          case .flag: self = .flag(try c.decode(String.self, forKey: .flag))
          }
        }
        func encode(to encoder: Encoder) throws {
          var c = encoder.container(keyedBy: CodingKeys.self)
          switch self {
          case .flag(let name):
            try c.encode(Kind.flag, forKey: .type)
            try c.encode(name, forKey: .flag)
          }
        }
      }
      enum Light: Codable {
        case red
        private enum Keys: String, CodingKey { case hue }
        init(from decoder: Decoder) throws {
          let c = try decoder.container(keyedBy: Keys.self)
          let hue = try c.decode(String.self, forKey: .hue)
          switch hue {
          case "red": self = .red
          default: throw DecodingError.dataCorruptedError(forKey: .hue, in: c, debugDescription: hue)
          }
        }
      }
      struct Root: Codable { let signals: [Signal]; let light: Light }
      """
    let signals = #""signals":[{"flag":"Q","type":"flag"},{"type":"horn"},{"seconds":3,"type":"flare"}]"#
    #expect(
      try roundTrip(models, #"{"light":{"hue":"green"},\#(signals)}"#).1 == [#"{"light":{"green":{}},\#(signals)}"#])
  }

  @Test func aNestedContainerIsOpenedOnlyIfThereIsOne() throws {
    let models = """
      struct Root: Codable {
        let a: String?, b: String, c: String, d: String
        enum Keys: String, CodingKey { case one, two, three, url }
        init(from decoder: Decoder) throws {
          let keys = try decoder.container(keyedBy: Keys.self)
          if keys.contains(.one) {
            a = try keys.nestedContainer(keyedBy: Keys.self, forKey: .one).decode(String.self, forKey: .url)
          } else {
            a = nil
          }
          b = try keys.nestedContainer(keyedBy: Keys.self, forKey: .two).decode(String.self, forKey: .url)
          let inner = try keys.nestedContainer(keyedBy: Keys.self, forKey: .three)
          c = try inner.decode(String.self, forKey: .url)
          let deeper = try inner.nestedContainer(keyedBy: Keys.self, forKey: .one)
          d = try deeper.decode(String.self, forKey: .url)
        }
      }
      """
    let full =
      ##"print(try JSONDecoder().decode(Root.self, from: Data(#"{"one":{"url":"x"},"two":{"url":"y"},"three":{"url":"z","one":{"url":"w"}}}"#.utf8)).c!)"##
    #expect(try roundTrip(models, #"{"one": null, "two": null}"#, then: full).1 == ["{}", "z"])
  }

  @Test(arguments: [
    "let inner = try keys.nestedContainer(keyedBy: Keys.self, forKey: .box); url = try inner.decode(String.self, forKey: .url)",
    "url = try keys.nestedContainer(keyedBy: Keys.self, forKey: .box).decode(String.self, forKey: .url)",
  ])
  func theNilThatIsWrittenIntoANestedContainerIsReadBack(reading: String) throws {
    let models = """
      struct Root: Codable {
        let url: String
        enum Keys: String, CodingKey { case box, url }
        init(from decoder: Decoder) throws {
          let keys = try decoder.container(keyedBy: Keys.self)
          \(reading)
        }
        func encode(to encoder: Encoder) throws {
          var keys = encoder.container(keyedBy: Keys.self)
          var inner = keys.nestedContainer(keyedBy: Keys.self, forKey: .box)
          try inner.encode(url, forKey: .url)
        }
      }
      """
    let again =
      #"print(try JSONDecoder().decode(Root.self, from: Data(decoded(Root.self, "new.json").utf8)).url == nil)"#
    let (run, output) = try roundTrip(models, #"{"box": null}"#, then: again)
    #expect(output == [#"{"box":{"url":null}}"#, "true"])
    #expect(run.reply.patch.contains(") : nil"))
  }

  @Test func whatASecondDecoderReadsIsMended() throws {
    let models = """
      struct Lap: Codable { let time: Int }
      struct Note: Codable { let text: String }
      struct Race: Codable {
        let laps: [Lap]
        enum CodingKeys: String, CodingKey { case laps }
        init(from decoder: Decoder) throws {
          let loose = try decoder.container(keyedBy: CodingKeys.self).decode([[String: Double]].self, forKey: .laps)
          laps = try JSONDecoder().decode([Lap].self, from: JSONEncoder().encode(loose))
        }
      }
      struct Memo: Codable {
        let note: Note
        init(from decoder: Decoder) throws {
          note = try JSONDecoder().decode(Note.self, from: Data(decoder.singleValueContainer().decode(String.self).utf8))
        }
      }
      struct Root: Codable { let race: Race; let memo: Memo }
      """
    let (run, output) = try roundTrip(models, #"{"race": {"laps": [{"time": 7.5}]}, "memo": "{\"text\": null}"}"#)
    #expect(run.remedies == ["Lap.time change-type", "Note.text make-optional"])
    #expect(!run.notes.contains("is shared"))
    #expect(output == [#"{"memo":{"note":{}},"race":{"laps":[{"time":7.5}]}}"#])
  }

  @Test func twoFormsOfAValueAreBothKept() throws {
    let models = """
      struct Bid: Codable { let lot: Int }
      struct Frame: Codable { let message: Bid }
      struct Spot: Codable, RawRepresentable {
        var row: Int
        var rawValue: String { String(row) }
        init?(rawValue: String) { guard let row = Int(rawValue) else { return nil }; self.row = row }
      }
      struct Root: Codable { let frames: [Frame]; let spots: [Spot] }
      """
    let frames = #""frames":[{"message":{"lot":4}},{"message":17}]"#
    #expect(try roundTrip(models, #"{\#(frames),"spots":["1",{"row":2}]}"#).1 == [#"{\#(frames),"spots":["1","2"]}"#])
  }

  @Test func anExistingTypeAnyFallbackAndOneHelperAreUsed() throws {
    let models = """
      struct Person: Codable { let id: Int; let login: String }
      struct Team: Codable { let id: Int; let login: String; let size: Int }
      struct Keel: Codable {
        let depth: Int
        init(from decoder: Decoder) throws {
          let c = try decoder.container(keyedBy: CodingKeys.self)
          depth = try c.decodeIfPresent(Int.self, forKey: .depth) ?? 10
        }
      }
      struct Slip: Codable { let till: String; let version: String }
      struct Root: Codable { let skipper: Int?; let place: Int; let keel: Keel; let slips: [Slip] }
      """
    let start =
      #"{"keel":{"depth":2.5},"place":{"id":1,"town":"Ore"},"skipper":{"id":8,"login":"bo"},"slips":[{"till":"1","version":"1"},"#
    let (run, output) = try roundTrip(models, start + #"{"till":4,"version":2.5}]}"#)
    #expect(run.reply.patch.contains("let skipper: Person?; let place: PlaceValue"))
    #expect(run.addedLines.count { $0.contains("func ") } == 1)
    #expect(output == [start + #"{"till":"4","version":"2.5"}]}"#])
  }

  @Test(arguments: [("extra", true), ("size", false)])
  func aClosedObjectIsSaidToRefuseAKeyOnlyIfItNeverReadsTheValue(key: String, isOfKey: Bool) {
    let shell = Shell(json: #"{"size": 1, "extra": 2}"#)
    shell.play(
      """
      struct Shut: Decodable {
        enum Keys: String, CodingKey { case size, extra }
        init(from decoder: Decoder) throws {
          let c = try decoder.container(keyedBy: Keys.self)
          _ = try c.decode(Int.self, forKey: .size)
          throw DecodingError.dataCorruptedError(forKey: .\(key), in: c, debugDescription: "No")
        }
      }
      """)
    #expect(shell("decode Shut").text.contains("refuses the unknown key") == isOfKey)
  }

  @Test(arguments: [false, true]) func containersAtTwoDepthsAreBothGuarded(isInnerFirst: Bool) throws {
    let models = """
      struct Root: Codable { let rows: [Row] }
      struct Row: Codable {
        let c: String, d: String
        enum Keys: String, CodingKey { case outer, inner, url }
        init(from decoder: Decoder) throws {
          let keys = try decoder.container(keyedBy: Keys.self)
          let outer = try keys.nestedContainer(keyedBy: Keys.self, forKey: .outer)
          c = try outer.decode(String.self, forKey: .url)
          let inner = try outer.nestedContainer(keyedBy: Keys.self, forKey: .inner)
          d = try inner.decode(String.self, forKey: .url)
        }
      }
      """
    let rows = [#"{"outer": null}"#, #"{"outer": {"url": "x", "inner": null}}"#]
    let json = #"{"rows": [\#((isInnerFirst ? rows.reversed() : rows).joined(separator: ","))]}"#
    #expect(try roundTrip(models, json).1 == [isInnerFirst ? #"{"rows":[{"c":"x"},{}]}"# : #"{"rows":[{},{"c":"x"}]}"#])
  }

  @Test func aReadFromAnOptionalContainerIsMendedAndKeepsItsOwnDefault() throws {
    let models = """
      struct Root: Codable {
        let name: String?, count: Int, size: Int, tags: [String]
        enum Keys: String, CodingKey { case box, name, count, size, tags }
        init(from decoder: Decoder) throws {
          let box = try? decoder.container(keyedBy: Keys.self).nestedContainer(keyedBy: Keys.self, forKey: .box)
          name = try box?.decode(String.self, forKey: .name)
          count = try box?.decodeIfPresent(Int.self, forKey: .count) ?? 0
          size = try box?.decode(Int.self, forKey: .size) ?? 7
          tags = try box?.decode([String].self, forKey: .tags) ?? ["none"]
        }
      }
      """
    let (run, output) = try roundTrip(models, #"{"box": {"count": "3", "tags": null}}"#)
    #expect(output == [#"{"count":3,"size":7,"tags":["none"]}"#])
    #expect(run.notes.contains("Root.tags: read it with decodeIfPresent"))
    #expect(!run.addedLines.contains { $0.contains("let name") })
  }

  @Test(arguments: [
    ("try box.decodeIfPresent(Int.self, forKey: .size) ?? 9", true),
    ("(try? box.decode(Int.self, forKey: .size)) ?? 9", true),
    ("try box.decode(Int.self, forKey: .size) * 2", false),
  ]) func aContainerIsGuardedOnlyIfEveryReadTakesNil(read: String, isGuarded: Bool) throws {
    let models = """
      struct Root: Codable {
        let size: Int
        enum Keys: String, CodingKey { case box, size }
        init(from decoder: Decoder) throws {
          let keys = try decoder.container(keyedBy: Keys.self)
          let box = try keys.nestedContainer(keyedBy: Keys.self, forKey: .box)
          size = \(read)
        }
      }
      """
    let run = try FixRun(["Root.swift": models, "new.json": #"{"box": null}"#], "fix Root")
    #expect(run.reply.proved == isGuarded)
    #expect(!run.reply.patch.contains("Int?"))
    #expect(!run.reasons.joined().contains("does not compile"))
    let hints = try run.scratch.reply("new.json -m .", "decode Root").reply.rows("faults", "hint")
    #expect(hints.map { $0.contains("only if there is one") } == [true])
  }

  @Test func aNewTypeForAPropertyCalledValueDoesNotRepeatTheWord() throws {
    let run = try FixRun(
      ["M.swift": "struct Root: Codable { let value: Int }\n", "new.json": #"{"value": {"a": 1}}"#], "fix Root")
    #expect(run.reply.patch.contains("let value: ValueContent"), "\(run.reply.patch)")
  }

  @Test(arguments: [("null", "", "{}"), (#""5""#, " --keep-types", #"{"depth":5}"#)])
  func aReadIsMendedThoughItsContainerHasNoName(value: String, option: String, encoded: String) throws {
    let model = """
      struct Berth: Codable {
        let depth: Int
        enum CodingKeys: CodingKey { case depth }
        init(from decoder: Decoder) throws {
          depth = try decoder
            .container(keyedBy: CodingKeys.self)
            .decode(Int.self, forKey: .depth)
        }
      }

      """
    let run = try FixRun(["Berth.swift": model, "new.json": #"{"depth": \#(value)}"#], "fix Berth" + option)
    #expect(!run.reply.patch.contains("+        "), "\(run.reply.patch)")
    #expect(run.reply.proved, "\(run.notes)")
    #expect(try run.output(of: #"print(try decoded(Berth.self, "new.json"))"#) == [encoded])
  }

  @Test(arguments: [
    ("try keys.decode(Int?", true), ("try keys.decodeIfPresent(Int", false),
  ])
  func aKeyThatMayNowBeAbsentIsNoted(call: String, isNoted: Bool) throws {
    let model = """
      struct Berth: Decodable {
        let depth: Int?
        enum CodingKeys: CodingKey { case depth }
        init(from decoder: Decoder) throws {
          let keys = try decoder.container(keyedBy: CodingKeys.self)
          depth = \(call).self, forKey: .depth)
        }
      }

      """
    let run = try FixRun(["Berth.swift": model, "new.json": #"{"depth": "5"}"#], "fix Berth --keep-types")
    #expect(run.notes.contains("an absent key may no longer be an error for Berth.depth") == isNoted, "\(run.notes)")
  }
}
