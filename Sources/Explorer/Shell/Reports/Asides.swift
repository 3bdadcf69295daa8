import ExplorerCore
import ExplorerEngine
import ExplorerModels

/// What a report says beside its payload. In text these go with errors, so that standard output holds only results.
struct Asides {
  /// Such as what was loaded.
  var remarks: [String] = []
  /// Whether those only say that all went as expected.
  var areRoutine: Bool = false
  /// Remarks that follow the result.
  var closingRemarks: [String] = []
  /// What must be so for the answer to be the app's.
  var assumed: [Assumption] = []
  /// What the user's models printed.
  var printed: String = ""
  /// What a lesson has to say, last of all, or why it cannot go on.
  var tutoring: [Block] = []
  var lessonFailure: RequestError?
  /// What `--format` should point out, besides findings and errors.
  var annotations: [Annotation] = []
  /// Further `--json` fields.
  var fields: [(name: String, value: JSONValue)] = []

  mutating func add(_ notes: SideNotes) {
    remarks += notes.remarks
    assumed += notes.assumed
    printed += notes.printed
  }
}
