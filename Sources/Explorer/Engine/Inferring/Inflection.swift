import ExplorerCore

/// English singulars and plurals, as far as the names of JSON keys need them.
enum Inflection {
  private static let irregular: [String: String] = [
    "children": "child", "people": "person", "men": "man", "women": "woman", "indices": "index", "vertices": "vertex",
    "matrices": "matrix",
    "analyses": "analysis", "criteria": "criterion", "movies": "movie", "cookies": "cookie", "leaves": "leaf",
    "shelves": "shelf", "quizzes": "quiz",
    "heroes": "hero", "caches": "cache", "aliases": "alias", "statuses": "status", "buses": "bus", "bonuses": "bonus",
    "calories": "calorie",
  ]
  private static let uncountable: Set<String> = [
    "news", "series", "species", "status", "bus", "alias", "analysis", "axis", "bonus", "gas",
  ]

  /// The name for one element of a collection with this type name: `Category` for `Categories`.
  static func singular(of name: String) -> String {
    let last = SwiftName.words(in: name).last ?? ""
    let stem = name.hasSuffix(last) ? String(name.dropLast(last.count)) : ""
    let word = last.lowercased()
    if ["list", "array", "collection", "map"].contains(word), !stem.isEmpty {
      return singular(of: stem).hasSuffix("Item") ? stem : singular(of: stem)
    }
    if word == "data" || word == "list" || word == "items" && stem.isEmpty { return stem + "Item" }
    if let known = irregular[word] { return stem + known.uppercasedFirst }
    guard word.hasSuffix("s"), word.count > 2, !word.hasSuffix("ss"), !uncountable.contains(word) else {
      return name + (word == "item" ? "Element" : "Item")
    }
    if word.hasSuffix("ies"), word.count > 4 { return name.dropLast(3) + "y" }
    return String(name.dropLast(["sses", "xes", "ches", "shes"].contains(where: word.hasSuffix) ? 2 : 1))
  }

  static func plural(of key: String) -> String {
    let key = String(key.reversed().drop { "_- .".contains($0) }.reversed())
    if key.hasSuffix("y"), !["ay", "ey", "oy"].contains(where: key.hasSuffix) { return key.dropLast() + "ies" }
    return key + (["ss", "x", "ch", "sh"].contains(where: key.hasSuffix) ? "es" : key.hasSuffix("s") ? "" : "s")
  }

  /// `Ingredient` for `strIngredient`: a prefix that only repeats the value's type has no place in a Swift name.
  static func withoutTypePrefix(_ key: String) -> String {
    let prefix = ["str", "int", "bln", "dbl"].first {
      key.hasPrefix($0) && key.dropFirst($0.count).first?.isUppercase == true
    }
    return String(key.dropFirst(prefix?.count ?? 0))
  }
}
