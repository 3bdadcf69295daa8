import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

let projectFolder = URL(fileURLWithPath: #filePath).deletingLastPathComponent().deletingLastPathComponent()
  .deletingLastPathComponent().deletingLastPathComponent().path

private final class BundleMarker {}

let executablePath: String = {
  let bundle = Bundle(for: BundleMarker.self).bundleURL
  return (bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle).path + "/json-explorer"
}()

/// One cache for all tests, so that the compiler builds its modules once.
let testEnvironment = [
  "PATH": Files.folder(of: executablePath) + ":" + (ProcessInfo.processInfo.environment["PATH"] ?? ""),
  "XDG_CACHE_HOME": Files.folder(of: executablePath) + "/test-cache", "JSON_EXPLORER_HISTORY": "off", "TERM": "xterm",
]

func contents(of path: String) throws -> String { try String(contentsOfFile: path, encoding: .utf8) }

/// A folder that is removed when the test lets go of it.
final class Scratch: Sendable {
  let path = (Files.resolved(NSTemporaryDirectory()) ?? "/tmp") + "/explorer-test-\(UUID().uuidString)"

  init(_ files: [String: String] = [:]) throws {
    Files.makePrivateFolder(path)
    for (name, text) in files { try write(name, Data(text.utf8)) }
  }

  deinit { try? FileManager.default.removeItem(atPath: path) }

  @discardableResult func write(_ name: String, _ data: Data) throws -> String {
    Files.makePrivateFolder(Files.folder(of: "\(path)/\(name)"))
    try data.write(to: URL(fileURLWithPath: "\(path)/\(name)"))
    return "\(path)/\(name)"
  }

  func write(_ name: String, text: String) throws { try write(name, Data(text.utf8)) }

  /// Runs a line in the system's shell, in this folder, with json-explorer on the PATH.
  func sh(_ line: String, _ extra: [String: String] = [:]) throws -> (out: String, err: String, code: Int32) {
    let name = UUID().uuidString
    let script = "cd \(path) && { \(line)\n} </dev/null >.\(name).out 2>.\(name).err"
    let environment = testEnvironment.merging(["HOME": path]) { $1 }.merging(extra) { $1 }
    guard
      case .exited(let code) = try ChildProcess(["/bin/sh", "-c", script], environment: environment, descriptors: [:])
        .wait()
    else { return ("", "", -1) }
    let read = { (stream: String) in
      String(decoding: FileManager.default.contents(atPath: "\(self.path)/.\(name).\(stream)") ?? Data(), as: UTF8.self)
    }
    return (read("out"), read("err"), code)
  }
}

/// SplitMix64, so that a seed gives the same cases everywhere.
struct SeededRandom: RandomNumberGenerator {
  var state: UInt64

  init(_ seed: Int) { state = UInt64(seed) }

  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    let mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    let again = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return again ^ again >> 31
  }

  mutating func below(_ limit: Int) -> Int { Int(next() % UInt64(limit)) }
  mutating func chance(_ percent: Int) -> Bool { below(100) < percent }
  mutating func pick<T>(_ choices: [T]) -> T { choices[below(choices.count)] }
}

extension Shell {
  convenience init(json: String? = nil, in scratch: Scratch? = nil, hasCompiler: Bool = true) {
    var host = HostProgram(environment: hasCompiler ? testEnvironment : [:])
    host.executablePath = executablePath
    self.init(host: host)
    scripts = scratch.map { [$0.path + "/script"] } ?? []
    if let json { #expect(execute("paste " + json).status == .ok) }
  }

  /// Runs each command, and returns the last report.
  @discardableResult func callAsFunction(_ commands: String...) -> Report { commands.map(execute).last ?? Report() }

  /// Runs a script, and records an issue for each command of it that fails.
  func play(_ script: String, sourceLocation: Testing.SourceLocation = #_sourceLocation) {
    output = { #expect($0.exitStatus == .ok, "\($0.text)", sourceLocation: sourceLocation) }
    _ = run(TextLines(script), named: "script")
  }
}

extension Report {
  var text: String { TextRenderer.plainText(of: self) }
  var json: String {
    if case .decodedValue(let json?)? = answer.whole { return json }
    return answer.value.map(JSONRenderer.text(of:)) ?? ""
  }
  /// The kind of each assumption, and its place.
  var assumed: [String] {
    asides.assumed.map { [$0.kind.rawValue, $0.location?.description ?? ""].joined(separator: " ").trimmed }
  }
  var faultPointers: [String] { outcome.faults.map(\.path.pointer) }
  var codes: [String] { (outcome.faults + outcome.warnings).map(\.code.rawValue) }
}
