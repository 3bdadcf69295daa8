import Foundation
import Testing

@testable import ExplorerCore

/// Targets hold the layers apart. These are the lines that run inside one.
@Suite struct LayerTests {
  private func sources(in folder: String) throws -> [(name: String, text: String)] {
    let root = projectFolder + "/Sources/" + folder
    return try FileManager.default.subpathsOfDirectory(atPath: root).filter { $0.hasSuffix(".swift") }.map {
      ($0, try String(contentsOfFile: "\(root)/\($0)", encoding: .utf8))
    }
  }

  /// The types of one folder that the code of another names.
  private func types(of lower: String, usedIn upper: String) throws -> Set<String> {
    let declaration = #/(?m)^(?:package |final |indirect )*(?:struct|class|enum) (\w+)/#
    let declared = try sources(in: lower).flatMap { $0.text.matches(of: declaration).map { String($0.1) } }
    let lines = try sources(in: upper).flatMap(\.text.lines).filter { !$0.trimmed.hasPrefix("//") }
    return Set(lines.flatMap { $0.split { !$0.isLetter }.map(String.init) }).intersection(declared)
  }

  @Test func diagnosisKnowsNothingOfRemedies() throws {
    #expect(try types(of: "ExplorerCore/Remedies", usedIn: "ExplorerCore/Diagnosis") == [])
    #expect(try types(of: "ExplorerCore/Running", usedIn: "ExplorerCore/Diagnosis") == [])
    #expect(try types(of: "ExplorerCore/Diagnosis", usedIn: "ExplorerCore/Remedies").contains("Evidence"))
  }

  @Test func theEngineNeverAsksHowAResultIsShown() throws {
    #expect(
      try sources(in: "Explorer/Engine").filter { $0.text.lowercased().contains("presentation") }.map(\.name) == [])
  }
}
