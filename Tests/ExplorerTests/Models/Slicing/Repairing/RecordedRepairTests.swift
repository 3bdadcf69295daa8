import Testing

@testable import ExplorerCore
@testable import ExplorerModels

/// Gives the repairs errors that the compiler once printed, and looks at the copy that they leave.
@Suite struct RecordedRepairTests {
  private static let absentValue = "cannot find 'Absent' in scope [cannot_find_in_scope]"
  private static let absentType = "cannot find type 'Absent' in scope [cannot_find_type_in_scope]"

  /// The members of `M` after an error at the first `Absent` has been reported in some rounds. Holes have no numbers.
  private func members(_ members: String, after error: String, rounds: Int = 1) throws -> String {
    var sources = ModelSources()
    let file = SourceFile(name: "M.swift", text: "struct M: Decodable {\n\(members)\n}")
    sources.add(ModelSources.Batch(origin: .typed, files: [file]))
    let project = Project(sources)
    let types = project.declarations(of: "M", in: project.loose)
    let changes = SliceChanges(try Slicer(Slicer.Request(types: types), in: project, activity: Activity()))
    let write = {
      ModuleWriter(
        changes.slicer, changes: changes, marks: Marks(changes), bridge: Bridge(requested: [], project: project)
      ).source(of: project.loose)
    }
    let source = write()
    let copy = source.files[0]
    let column = try #require(copy.text.lines[1].firstRange(of: "Absent")).lowerBound.utf16Offset(
      in: copy.text.lines[1])
    let errors = CompilerMessage.errors(in: "\(copy.name):2:\(column + 1): error: \(error)").compactMap {
      CompileError($0, in: source)
    }
    for _ in 0..<rounds { #expect(Repairer(changes: changes).repair(errors, hasGrown: false)) }
    return write().files[0].text.lines[1].replacing(#/\(\d+\)/#, with: "()")
  }

  private func initializer(_ code: String) -> String { "let a: Int; init(from d: Decoder) throws { \(code) }" }

  @Test(arguments: [
    ("a = try Absent.read(d); check()", "a = try __emptyValue(); check()"),
    ("let b = try Absent.read(d); check(); a = b", "try __emptyValue() as Swift.Void; check(); a = try __emptyValue()"),
    ("Absent.check(d); a = 1", "throw __hole(); a = 1"),
    ("guard let b = Absent.read(d) else { fatalError() }; a = b", "throw __hole(); _ = ()"),
    ("Absent.log(d); a = 1", "__note(); a = 1"),
    ("a = 1; later { check(); Absent.check(d) }", "a = 1; later { check(); __trap() }"),
  ])
  func aStatementGetsTheNarrowestHole(code: String, repaired: String) throws {
    #expect(try members(initializer(code), after: Self.absentValue) == initializer(repaired))
  }

  @Test(arguments: [(2, "throw __hole(); check()"), (3, "throw __hole()")])
  func aRepairThatDoesNotHelpIsFollowedByAWiderOne(rounds: Int, repaired: String) throws {
    let code = initializer("a = try Absent.read(d); check()")
    #expect(try members(code, after: Self.absentValue, rounds: rounds) == initializer(repaired))
  }

  @Test func anOptionalWhoseValueIsDroppedDoesNotStartAsNil() throws {
    #expect(try members("var a: Int? = Absent.value", after: Self.absentValue) == "var a: Swift.Optional<Int> ")
  }

  @Test func onlyTheAbsentPartOfATypeGetsAStandInType() throws {
    #expect(try members("let a: [Absent.Kind]?", after: Self.absentType) == "let a: [__Absent.`Absent`]?")
  }
}
