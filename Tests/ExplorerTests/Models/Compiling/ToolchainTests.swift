import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels

@Suite struct ToolchainTests {
  /// A `swiftc` that says the version in a file, and notes each time that it is asked.
  private func scratch(program: String) throws -> (Scratch, HostProgram) {
    let scratch = try Scratch(["version": "6.0.3"])
    let script = "#!/bin/sh\ncd \(scratch.path); echo >> asked; read v < version; echo \"Apple Swift version $v (x)\""
    try scratch.write("bin/\(program)", text: script)
    #expect(try scratch.sh("chmod +x bin/*; ln -s \(program) bin/swiftc").code == 0)
    return (scratch, HostProgram(environment: ["PATH": scratch.path + "/bin", "HOME": scratch.path]))
  }

  @Test func aLauncherThatSwitchesCompilersGetsAnotherIdentity() throws {
    let (scratch, host) = try scratch(program: "swiftly")
    let old = try Toolchain(host: host)
    #expect(try Toolchain(host: host).identity == old.identity)
    try scratch.write("version", text: "6.10")
    let new = try Toolchain(host: host)
    #expect(new.identity != old.identity)
    #expect([old.version, new.version] == [.init(major: 6, minor: 0), .init(major: 6, minor: 10)])
  }

  @Test func theCompilerItselfIsAskedItsVersionOnce() throws {
    let (scratch, host) = try scratch(program: "swift-driver")
    #expect(try Toolchain(host: host).identity == Toolchain(host: host).identity)
    #expect(try contents(of: scratch.path + "/asked") == "\n")
  }

  @Test func aWarningFromXcodeSelectIsNotItsAnswer() throws {
    let (scratch, host) = try scratch(program: "swiftly")
    try scratch.write("bin/xcode-select", text: "#!/bin/sh\necho 'warning: old' >&2; echo \(scratch.path)")
    #expect(try scratch.sh("chmod +x bin/xcode-select").code == 0)
    #expect(Toolchain.isInstalled(on: host))
  }

  @Test func onlyTheSystemsModulesEarnALongerCompile() throws {
    let scratch = try Scratch(["A.swift": "import SwiftUI\n@preconcurrency import Foundation\nimport Mine"])
    #expect(
      Toolchain.systemModules(importedBy: ["-c", scratch.path + "/A.swift"]) == ["Swift", "SwiftUI", "Foundation"])
  }

  @Test func xcodesVariablesAreNotShownAsTheModelsOutput() throws {
    let scratch = try Scratch([
      "Reading.swift": "struct Reading: Decodable { let height: Int }", "in.json": #"{"height": 1}"#,
    ])
    let run = try scratch.sh(
      "json-explorer --format xcode in.json -m Reading.swift -c 'decode Reading'",
      ["SWIFT_DEBUG_INFORMATION_FORMAT": "dwarf"])
    #expect(run.code == 0)
    #expect(!(run.out + run.err).contains("model:"))
  }
}
