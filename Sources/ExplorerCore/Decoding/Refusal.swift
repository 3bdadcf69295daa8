import Foundation

/// Why the decoder cannot give what was asked for. It keeps what Foundation's error loses.
package enum Refusal: Error {
  case missingKey
  case pastEnd(Any.Type)
  case null(Any.Type)
  /// The type that Foundation names in its error.
  case wrongKind(Any.Type)
  /// A well-formed number that the type cannot hold.
  case unrepresentable
  /// Damage in the value, or in one of its keys.
  case damaged(TextDamage, key: Node?)
  case badDate, badFormattedDate, badURL, badBase64
  /// In a property list: a number that the type cannot hold, and a value whose text is damaged.
  case misfit, damagedElement

  /// The error that Foundation throws. `current` is the site whose initializer is running.
  package func error(at site: Site, current: Site, in document: Document) -> any Error {
    let context = { (site: Site, text: String) in
      DecodingError.Context(codingPath: site.codingPath, debugDescription: text)
    }
    switch self {
    case .missingKey:
      let key = site.key ?? AnyKey("")
      let text = "No value associated with key \(key.stringValue.quoted)."
      let path = Array(site.codingPath.dropLast())
      return DecodingError.keyNotFound(key, DecodingError.Context(codingPath: path, debugDescription: text))
    case .pastEnd(let type):
      return DecodingError.valueNotFound(type, context(site, "Unkeyed container is at end."))
    case .null(let type):
      return DecodingError.valueNotFound(type, context(site, "Expected value of type \(type) but found null instead."))
    case .wrongKind(let type):
      let kind = document.kind(of: site.node)
      let found =
        if let native = document.describeNative(at: site.node) {
          native
        } else if kind == .object {
          "a dictionary"
        } else if kind == .array || kind == .string {
          kind.withArticle
        } else {
          kind.rawValue
        }
      return DecodingError.typeMismatch(type, context(site, "Expected to decode \(type) but found \(found) instead."))
    case .unrepresentable, .damaged:
      return InvalidJSON()
    case .misfit:
      return DecodingError.dataCorrupted(context(site, "The property list's number does not fit in the type."))
    case .damagedElement:
      return DecodingError.dataCorrupted(context(site, "The property list's value cannot be interpreted."))
    case .badDate:
      return DecodingError.dataCorrupted(context(current, "Expected date string to be ISO8601-formatted."))
    case .badFormattedDate:
      return DecodingError.dataCorrupted(context(site, "Date string does not match format expected by formatter."))
    case .badURL:
      return DecodingError.dataCorrupted(context(site, "Invalid URL string."))
    case .badBase64:
      return DecodingError.dataCorrupted(context(site, "Encountered Data is not valid Base64."))
    }
  }
}
