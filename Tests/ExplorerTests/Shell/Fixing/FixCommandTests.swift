import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// The user's files, and the command around the patch.
@Suite struct FixCommandTests {
  static let files = [
    "A.swift": "struct A: Decodable { let n: Int; let b: B }\n", "B.swift": "struct B: Decodable { let m: Int }\n",
    "new.json": #"{"n": 1.5, "b": {"m": 2.5}}"#,
  ]

  private func shell(in scratch: Scratch) -> Shell {
    let shell = Shell(in: scratch)
    shell.play("load new.json\nmodels A.swift B.swift")
    return shell
  }

  @Test func standardOutputIsThePatchAloneAndNothingIsWritten() throws {
    let source = "\u{FEFF}struct A: Decodable { let n: Int }\r\n// the end"
    let scratch = try Scratch(["my models/A.swift": source, "new.json": #"{"n": 1.5}"#])
    let run = try scratch.sh("json-explorer new.json -m . -c 'fix A' > fix.patch")
    let bytes = { FileManager.default.contents(atPath: scratch.path + "/my models/A.swift") }
    #expect(run.code == 0 && run.err.contains("Proved on 1 sample") && bytes() == Data(source.utf8))
    #expect(try scratch.sh("git apply fix.patch").code == 0)
    #expect(bytes() == Data(source.replacing("Int", with: "Double").utf8))
  }

  @Test func gitTakesThePatchInASubfolderOfItsRepository() throws {
    let scratch = try Scratch([
      "App/Models/A.swift": "struct A: Decodable { let n: Int }\n", "App/new.json": #"{"n": null}"#,
    ])
    let run = try scratch.sh(
      "git init -q . && cd App && json-explorer new.json -m . -c 'fix A' | git apply -p1 && cat Models/A.swift")
    #expect(run.out == "struct A: Decodable { let n: Int? }\n")
    #expect(run.err.contains("git apply -p1"))
  }

  @Test func writingKeepsPermissionsAndLinksAndUndoRestores() throws {
    let scratch = try Scratch(Self.files)
    _ = try scratch.sh("mv A.swift real; ln -s real A.swift; chmod 640 real; ln B.swift twin")
    let shell = shell(in: scratch)
    shell.play("fix A --write\ndecode A")
    let state = try scratch.sh("test -L A.swift && cmp B.swift twin && ls -l real | cut -c1-10 && cat real twin")
    #expect(
      state.out == "-rw-r-----\n"
        + (Self.files["A.swift", default: ""] + Self.files["B.swift", default: ""]).replacing("Int", with: "Double"))
    #expect(shell("undo").status == .ok && shell("decode A").status == .dataFault)
    #expect(try contents(of: scratch.path + "/twin") == Self.files["B.swift"])
  }

  @Test func aFileThatHasChangedStopsTheWholeWriteAndTheWholeUndo() throws {
    let scratch = try Scratch(Self.files)
    let shell = shell(in: scratch)
    let edited = "// mine\n" + Self.files["B.swift", default: ""]
    try scratch.write("B.swift", text: edited)
    #expect(shell("fix A --write").error?.message == "B.swift has changed since it was read")
    #expect(try contents(of: scratch.path + "/A.swift") == Self.files["A.swift"])
    shell.play("reload\nfix A --write")
    try scratch.write("B.swift", text: edited)
    #expect(shell("undo").status == .badRequest)
    #expect(
      try contents(of: scratch.path + "/A.swift").contains("Double")
        && contents(of: scratch.path + "/B.swift") == edited)
  }

  @Test func aWriteThatFailsHalfwayIsTakenBack() throws {
    // Permissions do not stop root. But the test's file is written last, and no file can have so long a name.
    let scratch = try Scratch(Self.files)
    let name = String(repeating: "T", count: 300) + ".swift"
    let run = try scratch.sh(
      "touch -t 200001010000 A.swift before; json-explorer new.json -m . -c 'fix A --write --test \(name)'")
    #expect(run.code == 2)
    #expect(run.err.contains("cannot write"))
    #expect(try scratch.sh("test A.swift -nt before").code == 0, "the first file must have been written")
    #expect(try contents(of: scratch.path + "/A.swift") == Self.files["A.swift"])
    #expect(try contents(of: scratch.path + "/B.swift") == Self.files["B.swift"])
  }

  /// Its group and its attributes belong to the inode.
  @Test func aWrittenFileIsStillTheSameFile() throws {
    let run = try Scratch(Self.files).sh(
      "ls -i A.swift; json-explorer new.json -m . -c 'fix A --write' >/dev/null; ls -i A.swift; cat A.swift")
    #expect(run.out.lines[0] == run.out.lines[1])
    #expect(run.out.contains("Double"))
  }

  @Test(
    .enabled(if: (try? Scratch().sh("strace -o /dev/null true").code) == 0),
    arguments: ["TERM", "HUP"])
  func aSignalThatComesBetweenTwoFilesWaitsForTheSecond(name: String) throws {
    let scratch = try Scratch(Self.files)
    let trace =
      "strace -f -o /dev/null -e trace=ftruncate -e inject=ftruncate:signal=\(name):when=1 -P \"$PWD/A.swift\""
    let run = try scratch.sh(
      trace + " json-explorer new.json -m . -c 'fix A --write' >/dev/null; echo $?; grep -c Double A.swift B.swift")
    #expect(run.out.lines.dropFirst().prefix(2) == ["A.swift:1", "B.swift:1"])
    #expect(run.out.hasPrefix(name == "TERM" ? "143" : "129"))
  }

  @Test func typedAndInferredModelsAreMendedInTheShell() {
    Shell().play(
      """
      {"size": 1}
      infer Cup
      struct Saucer: Decodable { let size: Int }
      {"size": 1.5}
      fix Cup --write
      fix Saucer --write
      decode Cup
      decode Saucer
      undo
      try? decode Saucer
      expect faults 1
      """)
  }

  @Test func aTemplateHasNoFileAndDecodeOffersNoFixForIt() {
    let shell = Shell(json: #"{"id": 1.5, "name": "a"}"#)
    #expect(!shell("decode Song").text.contains("`fix"))
    let report = shell("fix Song")
    #expect(report.status == .dataFault && report.text.contains("Song is a built-in template, and has no file"))
  }

  @Test func aFailingDecodeEndsByOfferingFixAndATerminalGetsColour() throws {
    let scratch = try Scratch(Self.files)
    let shell = shell(in: scratch)
    #expect(shell("decode B b").text.hasSuffix("Try `fix B b`."))
    var presentation = Presentation()
    presentation.coloursResults = true
    var bytes: [UInt8] = []
    shell("fix B b").render(presentation) { bytes += $1 }
    #expect(String(decoding: bytes, as: UTF8.self).contains("\u{1B}[38;5;64m+struct B: Decodable { let m: Double }"))
  }
}
