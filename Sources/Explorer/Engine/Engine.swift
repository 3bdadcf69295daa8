import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// Does the work of the commands. Each method takes a request and returns a result, and knows nothing of how that is
/// shown. What is wrong with a document is thrown as `Findings`, and what is wrong with a request as `RequestError`.
package struct Engine {
  let models: ModelStore
  let settings: DecodingSettings
  /// Each notes whether it has matched anything.
  package var allowances: Allowances

  package init(models: ModelStore, settings: DecodingSettings, allowances: Allowances) {
    self.models = models
    self.settings = settings
    self.allowances = allowances
  }

  var activity: Activity { models.activity }

  func request(toDecode type: TypeExpression, isLossy: Bool = false) -> DecodeRequest {
    DecodeRequest(call: ContainerCall(operation: .decode, type: type), settings: settings, isLossy: isLossy)
  }
}

/// What some decodes have said besides their findings.
package struct SideNotes {
  /// More of what the models print than this is dropped.
  private static let printedLimit: Int = 1 << 16

  package var remarks: [String] = []
  package private(set) var assumed: [Assumption] = []
  package private(set) var printed: String = ""

  mutating func assume(_ more: [Assumption]) { assumed = (assumed + more).withoutRepeats }

  mutating func add(_ result: JobResult) {
    remarks += result.remarks.filter { !remarks.contains($0) }
    assume(result.assumed)
    if printed.utf8.count < Self.printedLimit { printed += result.printed }
  }
}
