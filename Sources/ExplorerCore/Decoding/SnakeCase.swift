import Foundation

/// The key conversions of `convertFromSnakeCase` and `convertToSnakeCase`.
package enum SnakeCase {
  /// What `convertFromSnakeCase` makes of a document's key.
  package static func camelCased(_ key: String) -> String {
    guard let first = key.firstIndex(where: { $0 != "_" }), let last = key.lastIndex(where: { $0 != "_" }) else {
      return key
    }
    let words = key[first...last].split(separator: "_")
    guard words.count > 1 else { return key }
    return key[..<first] + words[0].lowercased() + words.dropFirst().map(\.capitalized).joined()
      + key[key.index(after: last)...]
  }

  /// How a document in snake case would spell a model's key: `imageURL` as `image_url`.
  package static func snakeCased(_ key: String) -> String {
    let characters = Array(key)
    var result = ""
    for (index, character) in characters.enumerated() {
      if character.isUppercase, index > 0, characters[index - 1] != "_" {
        let endsAcronym = index + 1 < characters.count && characters[index + 1].isLowercase
        if !characters[index - 1].isUppercase || endsAcronym { result += "_" }
      }
      result += character.lowercased()
    }
    return result
  }
}
