import ExplorerCore
import ExplorerSyntax

/// Suggests names for a declaration, best first, from the places that use it.
struct TypeNamer {
  private static let namesByKeys: [Set<String>: String] = [
    ["id", "name"]: "Reference", ["name", "url"]: "Link", ["x", "y"]: "Point", ["width", "height"]: "Size",
    ["href"]: "Link", ["url", "width", "height"]: "Image", ["start", "end"]: "Interval", ["min", "max"]: "Bounds",
  ]
  private static let namesBySigns: [(name: String, anyOf: [Set<String>])] = [
    ("Coordinate", [["lat"], ["latitude"]]), ("Address", [["street"], ["postcode"], ["zip"]]),
    ("User", [["login"], ["username"], ["email"]]), ("Money", [["currency"]]), ("Ref", [["ref", "sha"]]),
    ("Image", [["url", "width"]]),
  ]

  let declaration: InferredDeclaration

  var suggestions: [String] {
    let first = declaration.places[0]
    let qualified = first.parentName + first.name
    let own = [first.name, qualified] + (Namespace.reservedTypes.contains(qualified) ? [first.name + "Info"] : [])
    let names = declaration.places.map(\.name).uniqued()
    guard names.count > 1 else { return own }
    let shared =
      [
        declaration.statedKind.map { SwiftName.type(for: $0) }, commonEnding(of: names), commonParent, nameByKeys,
        commonestName,
      ].compactMap { $0 }
      + (nameByKeys == "User" ? ["Account"] : [])
    let either = names.count == 2 && names.joined().count <= 24 ? [names.joined(separator: "Or")] : nameByFields
    let all = shared + either
    return all.isEmpty ? own : all + [first.parentName + all[0]]
  }

  /// `Address` for billing and shipping addresses.
  private func commonEnding(of names: [String]) -> String? {
    let words = names.map(SwiftName.words(in:))
    let common = words.dropFirst().reduce(words[0]) { ending, other in
      ending.suffix(zip(ending.reversed(), other.reversed()).prefix { $0 == $1 }.count)
    }.joined()
    let isTelling =
      SwiftName.isIdentifier(common) && !["Item", "By", "At", "To", "On", "From"].contains(common)
      && !declaration.places[0].isVariant
    return isTelling ? common : nil
  }

  /// `Image` for the values under `images`.
  private var commonParent: String? {
    let parent = declaration.places[0].parentName
    guard parent.hasSuffix("s"), declaration.places.allSatisfy({ $0.parentName == parent }) else { return nil }
    let singular = Inflection.singular(of: parent)
    return singular.hasSuffix("Item") ? nil : singular
  }

  private var keys: [String] {
    if case .structure(let properties) = declaration.body { properties.map(\.key) } else { [] }
  }

  private var nameByKeys: String? {
    let keys = Set(keys.map { $0.lowercased() })
    return Self.namesByKeys[keys] ?? Self.namesBySigns.first { $0.anyOf.contains(where: keys.isSuperset(of:)) }?.name
  }

  /// A name that most of the places have, or that of an array's elements, which says what each one is.
  private var commonestName: String? {
    let counts = Dictionary(grouping: declaration.places, by: \.name)
    let common = declaration.places.first { (counts[$0.name]?.count ?? 0) * 2 > declaration.places.count }
    return (common ?? declaration.places.first { $0.isElement && !$0.name.hasSuffix("Item") })?.name
  }

  private var nameByFields: [String] {
    let telling = keys.filter { !["id", "url", "type"].contains($0.lowercased()) }.prefix(2)
    guard !telling.isEmpty else { return [] }
    let name = telling.map { SwiftName.type(for: $0) }.joined(separator: "And")
    let place = declaration.places[0]
    if place.isVariant, !place.key.isEmpty { return [name + SwiftName.type(for: place.key)] }
    return [telling.count == 1 ? name + "Info" : name]
  }
}
