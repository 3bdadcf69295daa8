import Testing

@testable import ExplorerCore

@Suite struct WiderEffectTests {
  @Test(arguments: [("", false), (#" = "none""#, true)])
  func aWrappersOverloadGivesNoPropertyAnothersDefault(initial: String, isPatched: Bool) throws {
    let models = """
      @propertyWrapper struct Trimmed: Decodable {
        var wrappedValue: String
        init(wrappedValue: String) { self.wrappedValue = wrappedValue }
        init(from decoder: any Decoder) throws { wrappedValue = try String(from: decoder) }
      }
      struct User: Decodable { let id: Int; @Trimmed var name = "none" }
      struct Login: Decodable { @Trimmed var token: String\(initial) }

      """
    let run = try FixRun(["Models.swift": models, "new.json": #"{"id": 1}"#], "fix User")
    #expect(run.reply.patch.isEmpty != isPatched)
    #expect((run.notes + run.reasons.joined()).contains("Login.token"))
  }

  @Test(arguments: ["Flag.self", "type(of: Flag())"]) func aWrappersOverloadTakesOverNoCallThatIsWrittenByHand(
    type: String
  ) throws {
    let models = """
      @propertyWrapper struct Flag: Decodable {
        var wrappedValue = false
        init() {}
        init(from decoder: any Decoder) throws { wrappedValue = try Bool(from: decoder) }
      }
      struct User: Decodable { let id: Int; @Flag var isNew: Bool }
      func isOn<Key>(_ all: KeyedDecodingContainer<Key>, _ key: Key) -> Bool { (try? all.decode(\(type), forKey: key))?.wrappedValue ?? true }

      """
    let run = try FixRun(["Models.swift": models, "new.json": #"{"id": 1}"#], "fix User")
    #expect(run.reasons.joined().contains("would change the call at"))
  }

  @Test(arguments: [
    (#"let query = "step=in_progress""#, true),
    (#"func text(_ job: Job) -> String { "icon_\(job.step.rawValue)" }"#, true),
    (
      #"struct Prefs: Codable { let step: Step }; func save(_ prefs: Prefs) throws { UserDefaults.standard.set(try JSONEncoder().encode(prefs), forKey: "p") }"#,
      true
    ),
    ("let first = Step.inProgress", false),
  ]) func aRawValueThatOtherCodeMayNeedIsKept(use: String, isKept: Bool) throws {
    let files = [
      "Task.swift":
        #"enum Step: String, Codable { case inProgress = "in_progress", done }; struct Job: Codable { let step: Step }"#,
      "Use.swift": "import Foundation\n" + use, "new.json": #"{"step": "IN_PROGRESS"}"#,
    ]
    let run = try FixRun(files, "fix Job")
    #expect(run.reply.proved)
    #expect(try run.output(of: #"print(Step(rawValue: "in_progress") != nil)"#) == ["\(isKept)"])
  }

  @Test(arguments: [("shipped", "shiped", true), ("shipped", "shippedl", false), ("sent", "shiped", false)])
  func aValueIsReadAsTheCaseOfItsNameIfTheRawValueHasASlip(name: String, raw: String, isSame: Bool) throws {
    let models =
      #"enum Step: String, Decodable { case open, \#(name) = "\#(raw)" }; struct Job: Decodable { let step: Step }"#
    let run = try FixRun(["Job.swift": models + "\n", "new.json": #"{"step": "shipped"}"#], "fix Job")
    let read = #"try JSONDecoder().decode(Job.self, from: Data(contentsOf: URL(fileURLWithPath: "new.json"))).step"#
    #expect(try run.output(of: "print(\(read) == .\(name), Step.\(name).rawValue)") == ["\(isSame) \(raw)"])
  }

  @Test(arguments: [("pageSize", false), ("(pageSize)", false), ("size", true)])
  func anInitialValueIsNotCopiedUnderALocalOfItsName(local: String, isCopied: Bool) throws {
    let models = """
      let pageSize = 20
      struct Page: Decodable {
        let count: Int
        var limit: Int = pageSize
        enum Keys: CodingKey { case count, limit }
        init(from decoder: any Decoder) throws {
          let keys = try decoder.container(keyedBy: Keys.self)
          let \(local) = try keys.decode(Int.self, forKey: .count)
          count = \(local)
          limit = try keys.decode(Int.self, forKey: .limit)
        }
      }

      """
    #expect(
      try FixRun(["Page.swift": models, "new.json": #"{"count": 5}"#], "fix Page").reply.patch.contains("?? pageSize")
        == isCopied)
  }

  private static let choosers = [
    """
    enum Item: Decodable {
      case order(Order), ref(Ref)
      init(from decoder: any Decoder) throws {
        if let order = try? Order(from: decoder) { self = .order(order) } else { self = .ref(try Ref(from: decoder)) }
      }
    }
    """,
    """
    struct Item: Decodable {
      var order: Order?, ref: Ref?
      enum Keys: CodingKey { case value }
      init(from decoder: any Decoder) throws {
        let keys = try decoder.container(keyedBy: Keys.self)
        do { order = try keys.decode(Order.self, forKey: .value) } catch { ref = try keys.decode(Ref.self, forKey: .value) }
      }
    }
    """,
    """
    struct Item: Decodable { let values: [Either<Order, Ref>] }
    enum Either<Left: Decodable, Right: Decodable>: Decodable {
      case left(Left), right(Right)
      init(from decoder: any Decoder) throws {
        if let left = try? Left(from: decoder) { self = .left(left) } else { self = .right(try Right(from: decoder)) }
      }
    }
    """,
    """
    struct Reply<Value: Decodable>: Decodable {
      var value: Value?, other: Ref?
      init(from decoder: any Decoder) throws {
        do { value = try Value(from: decoder) } catch { other = try Ref(from: decoder) }
      }
    }
    """,
    """
    struct Item: Decodable {
      var order: Order?, ref: Ref?
      init(from decoder: any Decoder) throws {
        if let own: Order = try? .init(from: decoder) { order = own } else { ref = try .init(from: decoder) }
      }
    }
    """,
    """
    import Foundation
    func read(_ data: Data) throws -> Any {
      if let orders = try? JSONDecoder().decode([Order].self, from: data) { return orders }
      return try JSONDecoder().decode([Ref].self, from: data)
    }
    """,
    """
    import Foundation
    func other(in data: Data) -> Any? { try? JSONDecoder().decode(Ref.self, from: data) }
    func read(_ data: Data) -> Any? {
      if case .success(let order) = Result(catching: { try JSONDecoder().decode(Order.self, from: data) }) { return order }
      return other(in: data)
    }
    """,
  ]

  @Test(arguments: [("APIError", "id", false), ("APIError", "code", true), ("Errand", "id", true)])
  func anErrorReplyThatWouldPassForASuccessLeavesThePatchUnproved(name: String, key: String, isProved: Bool) throws {
    let models = """
      import Foundation
      struct Order: Decodable { let id: Int; let total: Int }
      struct \(name): Decodable { let \(key): Int; let message: String }
      struct Response {
        let body: Data
        var order: Order? { try? JSONDecoder().decode(Order.self, from: body) }
        var other: \(name)? { try? JSONDecoder().decode(\(name).self, from: body) }
      }

      """
    let run = try FixRun(["Client.swift": models, "new.json": #"{"id": 1}"#], "fix Order")
    #expect(run.remedies == ["Order.total make-optional"])
    #expect(run.reply.proved == isProved)
    #expect(run.notes.contains("an error reply may pass for a success") != isProved)
  }

  @Test(arguments: ["id", "link"]) func anAlternativeMayHaveANamesakeInAnotherModule(key: String) throws {
    let types = "struct Order: Codable { let id: Int; let name: String }\nstruct Ref: Codable { let \(key): Int }\n"
    let files = [
      "Package.swift": """
      // swift-tools-version:6.0
      import PackageDescription
      let package = Package(name: "Shop", targets: [.target(name: "Shop"), .target(name: "Demo")])
      """,
      "Sources/Shop/Item.swift": types + Self.choosers[0], "Sources/Demo/Item.swift": types + "enum Item {}\n",
      "new.json": #"{"id": 1, "name": null}"#,
    ]
    #expect(try FixRun(files, "fix Shop.Order").reply.proved == (key == "link"))
  }

  @Test func aTypeThatIsReadFromAnotherValueIsNoAlternative() throws {
    let models = """
      import Foundation
      func read(_ first: Data, _ second: Data) -> (Order?, Ref?) {
        (try? JSONDecoder().decode(Order.self, from: first), try? JSONDecoder().decode(Ref.self, from: second))
      }
      struct Order: Codable { let id: Int; let name: String }
      struct Ref: Codable { let id: Int }
      struct Item: Decodable {
        let order: Order?, ref: Ref
        enum Keys: CodingKey { case order, ref }
        init(from decoder: any Decoder) throws {
          let keys = try decoder.container(keyedBy: Keys.self)
          order = try? keys.decode(Order.self, forKey: .order)
          ref = try keys.decode(Ref.self, forKey: .ref)
        }
      }

      """
    #expect(try FixRun(["Item.swift": models, "new.json": #"{"id": 1, "name": null}"#], "fix Order").reply.proved)
  }

  @Test(arguments: choosers, ["id", "link"])
  func aLoosenedAlternativeTakesNoLaterOnesDocuments(chooser: String, key: String) throws {
    let models =
      "struct Order: Codable { let id: Int; let name: String }\nstruct Ref: Codable { let \(key): Int }\n\(chooser)\n"
    let isPatched = key == "link"
    let run = try FixRun(["Item.swift": models, "new.json": #"{"id": 1, "name": null}"#], "fix Order")
    #expect(run.reply.patch.isEmpty != isPatched, "\(run.reply.patch)")
    #expect(run.reasons.joined().contains("a document of Ref as") != isPatched)
    #expect(run.reply.fixtures.isEmpty)
  }

  @Test(arguments: [("let note: String?", true), ("let note: String", false)])
  func aTypeThatIsLeftWithNoRequiredKeyIsPointedAt(other: String, isOpen: Bool) throws {
    let files = [
      "Reply.swift": "struct Reply: Decodable { let id: Int; \(other) }", "new.json": #"{"id": null, "note": "a"}"#,
    ]
    #expect(try FixRun(files, "fix Reply").notes.contains("Reply no longer requires any key") == isOpen)
  }

  @Test(arguments: [("", true), ("func call(_ data: Data) throws -> Reply.Call { try read(data) }", false)])
  func aTypeThatIsOnlyAPartOfRepliesIsNotTriedBeforeAnError(use: String, isMended: Bool) throws {
    let models = """
      import Foundation
      struct Reply: Decodable {
        let calls: [Self.Call]
        struct Call: Decodable { let index: Int; let name: String? }
      }
      struct Refusal: Decodable, Error { let message: String }
      func read<Value: Decodable>(_ data: Data) throws -> Value {
        do { return try JSONDecoder().decode(Value.self, from: data) } catch {
          throw try JSONDecoder().decode(Refusal.self, from: data)
        }
      }
      \(use)

      """
    let run = try FixRun(["Reply.swift": models, "new.json": #"{"calls": [{"name": "a"}]}"#], "fix Reply")
    #expect(run.reply.proved == isMended, "\(run.notes)")
  }

  @Test func aSingleValueIsNotSharedWithItsOnlyHolder() throws {
    let models = """
      struct Number: Decodable {
        let raw: Int
        init(from decoder: any Decoder) throws { raw = try decoder.singleValueContainer().decode(Int.self) }
      }
      struct Order: Decodable { let id: Number }

      """
    let run = try FixRun(["Order.swift": models, "new.json": #"{"id": "a"}"#], "fix Order")
    #expect(run.reply.proved)
    #expect(!run.notes.contains("is shared"))
  }

  @Test(arguments: [("Bool", #" == "1""#, false), ("String", "", true)])
  func aBooleanDoesNotBecomeTextThatIsCompared(type: String, comparison: String, isPatched: Bool) throws {
    let models = """
      public struct Lamp: Decodable {
        public let isOn: \(type)
        enum Keys: CodingKey { case isOn }
        public init(from decoder: any Decoder) throws {
          let keys = try decoder.container(keyedBy: Keys.self)
          isOn = try keys.decode(String.self, forKey: .isOn)\(comparison)
        }
      }

      """
    let run = try FixRun(["Lamp.swift": models, "new.json": #"{"isOn": true}"#], "fix Lamp --keep-types")
    #expect(run.reply.proved == isPatched, "\(run.reply.patch)")
  }

  @Test(arguments: [
    ("protocol Table { associatedtype CodingKeys: CaseIterable }", "", true),
    ("protocol Table { associatedtype Columns: CaseIterable }", "typealias Columns = CodingKeys", true),
    ("protocol Table {}", "static let columns = CodingKeys.allCases.map(\\.stringValue)", true),
    ("protocol Table {}\nprotocol Other { associatedtype CodingKeys }", "", false),
    (
      "protocol Table {}", "static func id(in all: KeyedDecodingContainer<CodingKeys>) -> Bool { all.contains(.id) }",
      false
    ),
  ])
  func keysThatOtherCodeListsAreKept(protocols: String, member: String, isKept: Bool) throws {
    let models = """
      \(protocols)
      struct User: Decodable, Table {
        let id: Int
        let userName: String
        enum CodingKeys: String, CodingKey, CaseIterable { case id, userName }
        \(member)
      }

      """
    let run = try FixRun(["User.swift": models, "new.json": #"{"id": 1, "username": "a"}"#], "fix User")
    #expect(try run.output(of: "print(User.CodingKeys.userName.stringValue)") == [isKept ? "userName" : "username"])
  }

  @Test(arguments: [
    ("func save(_ user: User, by put: (Data) -> Void) throws { put(try JSONEncoder().encode(user)) }", true),
    (
      #"func save(_ user: User, as text: (User) -> String) { UserDefaults.standard.set(text(user), forKey: "a") }"#,
      true
    ),
    (
      "var users = [User]()\nfunc save() throws { try keep(users) }\n"
        + #"func keep<T: Encodable>(_ value: T) throws { UserDefaults.standard.set(try JSONEncoder().encode(value), forKey: "a") }"#,
      true
    ),
    (#"var users = [User]()\#nfunc save() { UserDefaults.standard.set(1, forKey: "a") }"#, false),
    ("func signIn(_ user: User, keychain: (User) -> Void) { keychain(user) }", true),
    ("var text = Data()\nvar user: User? { get { nil } set { text = try! JSONEncoder().encode(newValue) } }", true),
    (
      "struct Request { var httpBody = Data() }\nfunc send(_ user: User) throws -> Request { Request(httpBody: try JSONEncoder().encode(user)) }",
      false
    ),
  ])
  func aTypeThatTheAppEncodesForItselfKeepsItsDeclaredForm(code: String, isKept: Bool) throws {
    let models =
      "import Foundation\nstruct User: Codable { let id: Int }\nfinal class Session {\n\(code)\n}\n"
      + "func user(_ data: Data) throws -> User { try JSONDecoder().decode(User.self, from: data) }\n"
    let run = try FixRun(["User.swift": models, "new.json": #"{"id": "a"}"#], "fix User")
    #expect(run.reply.proved, "\(run.notes)")
    let check = ##"print((try? JSONDecoder().decode(User.self, from: Data(#"{"id": 1}"#.utf8))) != nil)"##
    #expect(try run.output(of: check) == [String(isKept)])
  }
}
