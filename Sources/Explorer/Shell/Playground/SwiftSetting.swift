import ExplorerCore
import ExplorerDocuments
import ExplorerSyntax

/// The settings by the names that `JSONDecoder` has for them.
enum SwiftSetting {
  static let names: [String: String] = [
    "keyDecodingStrategy": "keys", "dateDecodingStrategy": "dates", "dataDecodingStrategy": "data",
    "nonConformingFloatDecodingStrategy": "floats", "allowsJSON5": "json5",
  ]

  private static let values: [String: String] = [
    "useDefaultKeys": "default", "convertFromSnakeCase": "snake", "deferredToDate": "deferred", "iso8601": "iso8601",
    "secondsSince1970": "seconds", "millisecondsSince1970": "milliseconds", "base64": "base64",
    "deferredToData": "deferred", "throw": "throw", "true": "on", "false": "off",
  ]

  /// As `DateDecodingStrategy`.
  static let typeNames: Set<String> = Set(names.keys.map { SwiftName.type(for: $0) })

  static var valueNames: [String] { values.keys.sorted() }

  /// The values of a `set` command, with any of Swift's names replaced by ours.
  static func translating(_ text: String) -> String {
    if let whole = value(for: text), text.contains("(") { return whole }
    let words = Word.words(in: text).map(\.raw)
    let translated = words.map { value(for: $0) ?? $0 }
    return translated == words ? text : translated.joined(separator: " ")
  }

  /// What `set` calls a value such as `.convertFromSnakeCase`. Nil if only the compiler can make it.
  static func value(for swift: String) -> String? {
    let code = Snippet(swift)
    guard let call = code.calls.first else {
      guard let parts = code.dottedName, isFoundations(owner: parts.dropLast()) else { return nil }
      return parts.last.flatMap { values[$0] }
    }
    guard call.name == "convertFromString", isFoundations(owner: call.receiver?.words[...] ?? []),
      call.labels == ["positiveInfinity", "negativeInfinity", "nan"]
    else {
      return nil
    }
    let texts = call.arguments.compactMap(\.value.literal?.text?.quoted)
    return texts.count == 3 ? texts.joined(separator: " ") : nil
  }

  /// A member of another type, as in `Strategies.iso8601`, may be anything.
  private static func isFoundations(owner: ArraySlice<String>) -> Bool {
    owner.allSatisfy { ["", "Foundation", "JSONDecoder"].contains($0) || typeNames.contains($0) }
  }
}
