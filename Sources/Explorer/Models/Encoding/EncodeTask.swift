import ExplorerCore
import ExplorerDocuments
import Foundation

/// What a job is to encode, with what, and what the result is held against.
package struct EncodeTask: Codable, Sendable {
  package enum Value: Codable, Sendable {
    /// Made from the job's document: decoded, or if the type is only `Encodable`, filled in.
    case type(TypeExpression, members: [ValueMember])
    case expression(String)
  }

  /// How the encoder is come by.
  package enum Encoder: Codable, Hashable, Sendable {
    /// A `JSONEncoder` with the strategies that undo the decoder's.
    case derived
    case plain(CoderKind)
    /// A `PropertyListEncoder` that writes XML.
    case xml
    case expression(String)

    var expression: String? {
      if case .expression(let text) = self { text } else { nil }
    }
  }

  var value: Value
  var options: EncodingOptions = EncodingOptions()
  var encoder: Encoder = .derived
  /// Whether the encoder's own `outputFormatting` counts.
  var keepsFormatting: Bool = true
  /// A body that a server accepts.
  var example: PackedDocument?
  /// Set to find out only how this one would write the same value.
  var rival: Encoder?
  /// Whether a null that is left out is to be mended by a double optional, whatever the document shows.
  var tellsNullFromAbsence: Bool = false

  var type: TypeExpression? {
    if case .type(let type, _) = value { type } else { nil }
  }

  var expressions: [String] {
    let own: [String] = if case .expression(let text) = value { [text] } else { [] }
    return own + [encoder.expression, rival?.expression].compactMap { $0 }
  }
}

package struct EncodingOptions: Codable, Equatable, Sendable {
  package var isPretty: Bool = false
  package var sortsKeys: Bool = false
  package var hasPlainSlashes: Bool = false
  package var isPropertyList: Bool = false

  package init() {}
}

/// A value as an encoder has written it, and how that differs from a document.
package struct Encoding: Codable, Equatable, Sendable {
  package var text: String = ""
  package var isPropertyList: Bool = false
  /// Set for a binary property list, which the text only renders.
  package var binary: Data?
  /// Nil unless the value has come from the document, and is compared with that.
  package var changes: [RoundTripChange]?
  /// A fault for every difference that counts, in the example if there is one. Its status is for the caller to decide.
  var differences: [Finding] = []
  package var notes: [String] = []
  /// What the rival does otherwise, as a predicate.
  var rivalDifference: String?
}
