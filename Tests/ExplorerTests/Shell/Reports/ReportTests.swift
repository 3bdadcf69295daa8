import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct ReportTests {
  @Test(arguments: [
    ("count", 2), ("keyed a", 2), ("unkeyed", 1), ("cd b", 1), ("decode [Int", 2), ("find zzz", 0),
    ("expect faults 1", 1), ("load /nowhere", 2), ("goto 1", 2),
  ])
  func statusesAreAsDocumented(command: String, code: Int32) {
    #expect(Shell(json: #"{"a": 1}"#)(command).status.rawValue == code)
  }

  @Test func tryAbsorbsADataFaultButNotABadRequest() {
    let shell = Shell(json: "[1]")
    let absorbed = shell("try? decode String")
    #expect([absorbed.status, absorbed.exitStatus] == [.dataFault, .ok])
    #expect(shell("try? decode Strnig").exitStatus == .badRequest)
  }

  @Test func faultsThatWereAskedForAreNoFailure() {
    let shell = Shell(json: "[1]")
    let revisited = shell("decode [String]", "goto 1")
    #expect(revisited.faultPointers == ["/0"])
    #expect(revisited.status == .ok)
  }
}
