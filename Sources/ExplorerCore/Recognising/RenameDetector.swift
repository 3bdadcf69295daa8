/// Says which new key has taken the place of one that is gone. `decode` and `diff` both go by it.
package struct RenameDetector {
  /// A key, and some of its values.
  package struct Column {
    package let key: String
    fileprivate let words: Set<String>
    /// Those that could not be any other key's too.
    fileprivate let tellingValues: Set<[UInt8]>

    package init(_ key: String, values: [Node], in document: Document) {
      self.key = key
      words = SwiftName.wordSet(of: key)
      let telling = values.prefix(RenameDetector.sampleSize).filter { node in
        ![.null, .bool].contains(document.kind(of: node)) && document.size(of: node) <= RenameDetector.largestValue
          && !["0", "\"\"", "[]", "{}"].contains(document.preview(node))
      }
      tellingValues = Set(telling.map(document.identity(of:)))
    }
  }

  /// Surest first.
  package enum Sign: CaseIterable, Comparable {
    case spelling
    /// The names differ only in words that add nothing, as `avatar_url` and `avatar` do.
    case idleWords
    case sharedValue, sharedWords, synonym
    /// Nothing else has come or gone.
    case alone
  }

  private static let sampleSize: Int = 100
  private static let largestValue: Int = 1000
  /// Words that say what form a value has, and not what it means.
  private static let formWords: Set<String> = [
    "url", "uri", "is", "has", "at", "date", "string", "text", "value", "list", "display", "full",
  ]
  private static let synonyms: [Set<KeyName>] = [
    ["name", "title", "label"], ["description", "summary", "details"], ["body", "text", "content"],
    ["image", "photo", "picture", "avatar"], ["url", "link", "href"], ["price", "cost"], ["type", "kind"],
    ["status", "state"],
  ]

  private let idleWords: Set<String>
  private let isAlone: Bool

  /// In a `User`, `user_name` says no more than `name`. `isAlone` is whether one key has gone and one has come.
  package init(in owner: String = "", isAlone: Bool) {
    idleWords = Self.formWords.union(SwiftName.wordSet(of: owner))
    self.isAlone = isAlone
  }

  package func shows(_ sign: Sign, from old: Column, to new: Column) -> Bool {
    let sharesWords =
      (old.words.isSubset(of: new.words) || new.words.isSubset(of: old.words)) && !old.words.isDisjoint(with: new.words)
    return switch sign {
    case .spelling: KeyName(old.key).isSlip(for: KeyName(new.key))
    case .idleWords: sharesWords && old.words.symmetricDifference(new.words).isSubset(of: idleWords)
    case .sharedValue: !old.tellingValues.isDisjoint(with: new.tellingValues)
    // Nearly any object has other identifiers beside its own.
    case .sharedWords: sharesWords && old.key != "id"
    case .synonym: Self.synonyms.contains { $0.isSuperset(of: [KeyName(old.key), KeyName(new.key)]) }
    case .alone: isAlone
    }
  }
}
