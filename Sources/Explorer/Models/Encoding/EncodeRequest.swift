import ExplorerCore
import ExplorerDocuments

/// What `encode` is asked for.
package struct EncodeRequest {
  package enum Value {
    /// Made from a document, by this decode or, for a type that is only `Encodable`, in its place.
    case ofDocument(DecodeRequest, DecodeRequest.Input)
    case expression(String, settings: DecodingSettings)
  }

  let value: Value
  package var options: EncodingOptions = EncodingOptions()
  /// A body that the server accepts.
  package var example: Document?
  /// In place of the one that is set.
  package var encoder: EncoderChoice?
  var tellsNullFromAbsence: Bool = false

  package init(_ value: Value) {
    self.value = value
  }

  /// The example, once the value has been made, and otherwise the value's own document, if it has one.
  package func document(withFindingsOf result: JobResult) -> Document? {
    if result.valueType != nil, let example { return example }
    guard case .ofDocument(_, let input) = value else { return nil }
    return input.document
  }
}
