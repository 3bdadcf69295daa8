/// What was seen, which many causes share. It starts their message.
package enum Symptom: Codable, Equatable, Sendable {
  case mismatch(expected: String)
  case missingKey(String)
  /// A call that needs no key to be there has found none, and so has no value.
  case noValue(expected: String)
  case rejected(by: String, saying: String)
  case noCase(of: String)
  // The decode succeeds with these.
  case neverSet(property: String)
  case leftEmpty(type: String)
  case relativeURL
  /// With the date that the value becomes, if that is wrong.
  case misread(pattern: String, as: String?)

  func message(about found: ValueMention) -> String {
    switch self {
    case .mismatch(let expected): "expected \(expected), found \(found.description)"
    case .missingKey(let key): "missing key \(key.quoted)"
    case .noValue(let expected): "expected \(expected), but the key is missing"
    case .rejected(let type, let complaint): "\(type) rejects \(found.description): \(complaint)"
    case .noCase(let type): "\(type) cannot tell its case from \(found.description)"
    case .neverSet(let property): "\(property) never gets this value"
    case .leftEmpty(let type): "\(type) finds none of its keys, and is left empty"
    case .relativeURL: "\(found.text) becomes a relative URL, not nil"
    case .misread(let pattern, let date?): "the date pattern \(pattern.quoted) reads \(found.text) as \(date)"
    case .misread(let pattern, nil): "the date pattern \(pattern.quoted) will misread some dates"
    }
  }
}

/// The value that a finding is about, as its words name it. The repeats of a finding differ only in this.
package struct ValueMention: Codable, Hashable, Sendable {
  /// As in `"2"`, and as in `the string "2"`.
  var text: String = ""
  var description: String = "this"
  /// For a value of a property list that only one type reads.
  var nativeType: String?

  init() {}

  init(_ node: Node, in document: Document) {
    guard node != .absent else { return }
    text = document.preview(node)
    description = document.describe(node)
    nativeType = document.native(at: node)?.typeName
  }
}
