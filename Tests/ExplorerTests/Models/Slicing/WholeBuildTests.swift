import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// Compares slices with the same project compiled whole by swiftc, and decoded by the real JSONDecoder.
@Suite struct WholeBuildTests {
  static let seeds = 0..<(ProcessInfo.processInfo.environment["SLICE_PROJECTS"].flatMap(Int.init) ?? 3)

  static let oracle = """
    func answer<Value: Codable>(_ type: Value.Type, _ json: String) {
      let encoder = JSONEncoder()
      encoder.outputFormatting = .sortedKeys
      let path = { (context: DecodingError.Context) in context.codingPath.map { $0.intValue.map(String.init) ?? $0.stringValue } }
      do {
        print(String(decoding: try encoder.encode(JSONDecoder().decode(type, from: Data(json.utf8))), as: UTF8.self))
      } catch DecodingError.keyNotFound(let key, let context) { print("keyNotFound", path(context) + [key.stringValue])
      } catch DecodingError.typeMismatch(_, let context) { print("typeMismatch", path(context))
      } catch DecodingError.valueNotFound(_, let context) { print("valueNotFound", path(context))
      } catch DecodingError.dataCorrupted(let context) { print("dataCorrupted", path(context))
      } catch { print(error) }
    }
    """

  @Test(arguments: seeds) func aSliceDecodesAsTheWholeBuildDoes(seed: Int) throws {
    let project = GeneratedProject(seed: seed)
    var random = SeededRandom(seed)
    let root = random.pick(Array(project.roots.suffix(4)))
    let scratch = try Scratch(Dictionary(uniqueKeysWithValues: project.files.map { ("P/" + $0, $1) }))
    try scratch.write("P/Package.swift", text: manifest())
    let expected = try answersOfWholeBuild(for: root, in: scratch)

    let complete = reports(for: root, in: scratch)
    #expect(complete.map(answer) == expected)
    #expect(complete.flatMap(\.asides.assumed).isEmpty)

    let deleted = GeneratedProject.deletedModule
    try FileManager.default.removeItem(atPath: "\(scratch.path)/P/Sources/\(deleted)")
    let judgements = zip(reports(for: root, in: scratch), expected).map { report, whole in
      let isExplained = report.asides.assumed.contains { $0.kind == .absentModule && $0.message.contains(deleted) }
      if answer(report) == whole { return "same" }
      if !report.outcome.missing.isEmpty { return "missing" }
      #expect(isExplained, "the whole build gives \(whole), and the slice \(report.text)")
      return "assumed"
    }
    if Self.seeds.count > 3 { print("without \(deleted):", judgements.joined(separator: " ")) }
  }

  private func answersOfWholeBuild(for root: (type: String, documents: [String]), in scratch: Scratch) throws
    -> [String]
  {
    let calls = root.documents.map { "answer(\(root.type).self, \($0.swiftLiteral))" }
    let imports = (["Foundation"] + GeneratedProject.modules).map { "import \($0)" }
    try scratch.write("main.swift", text: (imports + [Self.oracle] + calls).joined(separator: "\n"))
    let swiftc = "swiftc -swift-version 5 -package-name P -I . -module-cache-path $XDG_CACHE_HOME/whole"
    let steps = GeneratedProject.modules.map {
      "\(swiftc) -wmo -parse-as-library -c -emit-module -module-name \($0) P/Sources/\($0)/*.swift -o \($0).o"
    }
    let whole = try scratch.sh((steps + ["\(swiftc) main.swift *.o -o whole", "./whole"]).joined(separator: " && "))
    try #require(whole.code == 0, "\(whole.err.lines.filter { $0.contains("error") })")
    return whole.out.trimmed.lines
  }

  private func reports(for root: (type: String, documents: [String]), in scratch: Scratch) -> [Report] {
    let shell = Shell(in: scratch)
    shell("models P")
    return root.documents.map { shell($0, "encode \(root.type) --sorted-keys") }
  }

  private func answer(_ report: Report) -> String {
    guard let error = report.outcome.foundation else { return report.status == .ok ? report.json : report.text }
    let steps = error.codingPath.map { step in
      if case .index(let index) = step { String(index) } else { step.key ?? "" }
    }
    return "\(error.kind) \(steps + (error.key.map { [$0] } ?? []))"
  }
}
