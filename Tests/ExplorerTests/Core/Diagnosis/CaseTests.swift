import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// Runs Tests/Cases, whose README describes the fields.
@Suite struct CaseTests {
  struct Case: Decodable {
    struct Entry: Decodable { let pointer: String, kind: String? }
    struct Verdict: Decodable { let outcome: String, codingPath: [IntOrString], key: String? }
    let type: String, keys: String, dates: String, foundation: Verdict, faults: [Entry], silent: [Entry]
    let says: [String]?, never: [String]?
  }

  static let names = Files.entries(in: projectFolder + "/Tests/Cases").filter { name in
    // The answers are Swift 6.3's, and these two are the running system's to give.
    if name == "iso-date-variants" { return SystemParsers.dateFromJSONDecoder("2024-06-01T12:00:00.5Z") != nil }
    if name == "empty-string-url" { return URL(string: "") == nil }
    return name != "README.md"
  }

  @Test(arguments: names)
  func reportsTheRightAnswer(name: String) throws {
    let folder = "\(projectFolder)/Tests/Cases/\(name)"
    let answer = try JSONDecoder().decode(Case.self, from: Data(contents(of: folder + "/case.json").utf8))
    let shell = Shell()
    var report = shell("load \((folder + "/payload.json").quoted)")
    if report.status == .ok {
      report = shell(
        "models \((folder + "/Model.swift").quoted)", "set keys \(answer.keys)",
        "set dates " + (answer.dates.hasPrefix("format:") ? String(answer.dates.dropFirst(7)).quoted : answer.dates),
        "decode \(answer.type)")
    }
    for pattern in answer.says ?? [] { #expect(try report.text.contains(Regex(pattern)), "\(report.text)") }
    for pattern in answer.never ?? [] { #expect(try !report.text.contains(Regex(pattern)), "\(report.text)") }
    let faults = report.outcome.faults
    switch answer.foundation.outcome {
    case "success":
      #expect(report.status == .ok)
      #expect(report.outcome.warnings.map(\.path.pointer) == answer.silent.map(\.pointer))
    case "hang", "trap":
      #expect(faults.map(\.kind) == [answer.foundation.outcome == "hang" ? .hang : .crash])
      #expect(answer.faults[0].pointer.hasPrefix(try #require(faults.first).path.pointer))
    default:
      #expect(faults.map { [$0.path.pointer, $0.kind?.rawValue] } == answer.faults.map { [$0.pointer, $0.kind] })
      let said = report.outcome.foundation ?? .invalidJSON
      #expect([said.kind.rawValue, said.key] == [answer.foundation.outcome, answer.foundation.key])
      #expect(
        said.codingPath
          == answer.foundation.codingPath.map {
            switch $0 {
            case .int(let index): .index(index)
            case .string(let key): .key(key)
            }
          })
    }
  }
}
