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
    let roots = project.roots.suffix(6).shuffled(using: &random).prefix(2)
    let scratch = try Scratch(Dictionary(uniqueKeysWithValues: project.files.map { ("P/" + $0, $1) }))
    try scratch.write("P/Package.swift", text: manifest())
    let calls = roots.flatMap { root in root.documents.map { "answer(\(root.type).self, \($0.swiftLiteral))" } }
    let imports = (["Foundation"] + GeneratedProject.modules).map { "import \($0)" }
    try scratch.write("main.swift", text: (imports + [Self.oracle] + calls).joined(separator: "\n"))
    let swiftc = "swiftc -swift-version 5 -package-name P -I . -module-cache-path $XDG_CACHE_HOME/whole"
    let steps = GeneratedProject.modules.map {
      "\(swiftc) -wmo -parse-as-library -c -emit-module -module-name \($0) P/Sources/\($0)/*.swift -o \($0).o"
    }
    let whole = try scratch.sh((steps + ["\(swiftc) main.swift *.o -o whole", "./whole"]).joined(separator: " && "))
    try #require(whole.code == 0, "\(whole.err)")

    var answers: [String] = []
    for root in roots {
      let shell = Shell(in: scratch)
      shell("models P")
      answers += root.documents.map { answer(shell($0, "encode \(root.type) --sorted-keys")) }
    }
    #expect(answers == whole.out.trimmed.lines)
  }

  private func answer(_ report: Report) -> String {
    guard let error = report.outcome.foundation else { return report.status == .ok ? report.json : report.text }
    let steps = error.codingPath.map { step in
      if case .index(let index) = step { String(index) } else { step.key ?? "" }
    }
    return "\(error.kind) \(steps + (error.key.map { [$0] } ?? []))"
  }
}
