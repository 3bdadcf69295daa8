import ExplorerCore
import ExplorerModels
import Foundation

/// Chooses Swift types for the values at one place, from the same shapes that `shape` shows.
///
/// Objects with the same keys are gathered from everywhere first, so that a repeated or recursive shape becomes one
/// type, built from all of its evidence.
final class Inference {
  private(set) var builder: ShapeBuilder
  let plainStrings: Set<Node>
  private var families: ObjectFamilies = ObjectFamilies()
  private var declarationsByFamily: [Int: InferredDeclaration] = [:]
  private var declarationsByIdentity: [String: InferredDeclaration] = [:]
  private var declarationCount: Int = 0
  /// The formats of the values that became `Date`, in order of first use.
  var dateFormats: [DateFormat] = []
  var hasFractionalDates: Bool = false
  /// The formats that the dates under each key came in, so that they can be written back in the same.
  var dateFormatsByKey: [String: Set<DateFormat>] = [:]
  /// What the types cannot do for the samples.
  var caveats: [String] = []

  /// The compiler slows to a halt on deeper types, so what lies below stays a `JSONValue`. An object counts as one
  /// level and a collection, which costs the compiler more, as three.
  private static let depthLimit: Int = 40

  var document: Document { builder.document }

  init(_ builder: ShapeBuilder, plainStrings: Set<Node>) {
    self.builder = builder
    self.plainStrings = plainStrings
  }

  func type(of nodes: [Node], named name: String) throws -> InferredType {
    let shape = try builder.shape(of: nodes)
    families = ObjectFamilies(in: shape)
    let root = try type(of: shape, at: Place(key: "", name: name, parentName: "", depth: 0))
    for declaration in declarationsByFamily.values.sorted(by: { $0.number < $1.number }) {
      declaration.isClass = Self.holds(declaration, within: declaration, seen: [])
    }
    return root
  }

  struct Place {
    var key: String
    /// What a type declared here would be called.
    var name: String
    var parentName: String
    var depth: Int

    var suggestions: [String] { [name, parentName + name] }

    func child(_ key: String) -> Place {
      Place(key: key, name: SwiftName.type(for: key), parentName: name, depth: depth + 1)
    }
    var element: Place {
      Place(key: key, name: Inflection.singular(of: name), parentName: parentName, depth: depth + 3)
    }
  }

  private func type(of shape: Shape, at place: Place) throws -> InferredType {
    let kinds = shape.nonNullKinds
    guard let first = kinds.first, place.depth < Self.depthLimit else { return .anyValue }
    var result = try type(of: first, in: shape, at: place)
    if kinds.count > 1 {
      let ordered = JSONKind.allCases.reversed().filter(kinds.contains)
      let alternatives = try ordered.map { kind in
        let inner = Place(
          key: "", name: place.name + (kind == .object ? "Object" : ""), parentName: place.parentName,
          depth: place.depth + 1)
        return (kind, kind == .string ? InferredType.named("String") : try type(of: kind, in: shape, at: inner))
      }
      let scalarName = alternatives.map { $0.1.identity }.joined(separator: "Or")
      result = declare(
        .alternatives(alternatives), kinds.contains(where: \.isContainer) ? place.suggestions : [scalarName])
    }
    return shape.nodes(of: .null).isEmpty || result == .anyValue ? result : result.optional
  }

  private func type(of kind: JSONKind, in shape: Shape, at place: Place) throws -> InferredType {
    switch kind {
    case .bool: return .named("Bool")
    case .null: return .anyValue
    case .number:
      return shape.numbers.map { numberType($0, nodes: shape.nodes(of: .number), key: place.key) } ?? .anyValue
    case .string: return shape.strings.map { stringType($0, nodes: shape.nodes(of: .string), at: place) } ?? .anyValue
    case .array: return .array(try shape.elements.map { try type(of: $0, at: place.element) } ?? .anyValue)
    case .object: return try objectType(of: shape, at: place)
    }
  }

  private func objectType(of shape: Shape, at place: Place) throws -> InferredType {
    switch shape.objects {
    case .map(let keys, _, _, let values):
      return .dictionary(
        key: keys == .integer && hasIntegerKeys(shape) ? "Int" : "String", try type(of: values, at: place.element))
    case .record(let record) where record.fields.isEmpty: return .dictionary(key: "String", .anyValue)
    case nil: return .anyValue
    case .record, .variants: break
    }
    return try type(ofFamily: families.family(of: shape), known: shape, at: place, suggesting: place.suggestions)
  }

  private func type(
    ofFamily family: (number: Int, nodes: [Node]), known shape: Shape?, at place: Place,
    suggesting suggestions: [String]
  ) throws -> InferredType {
    if let known = declarationsByFamily[family.number] {
      known.suggestions += suggestions
      return .declared(known)
    }
    let declaration = make(.structure([]), suggestions)
    declarationsByFamily[family.number] = declaration
    switch family.nodes == shape?.nodes(of: .object) ? shape?.objects : try builder.structure(of: family.nodes) {
    case .variants(let tagKey, let variants):
      declaration.body = .tagged(key: tagKey, try variants.map { ($0, try payload(of: $1, named: $0, at: place)) })
    case .record(var record):
      declaration.neutralName = Self.neutralName(for: Set(record.fields.map { $0.key.lowercased() }))
      record.fields.removeAll { families.tagKeys[family.number]?.contains($0.key) == true }
      declaration.body = try kindsByKey(of: record, at: place) ?? .structure(try properties(of: record, at: place))
    case .map, nil: break
    }
    return .declared(declaration)
  }

  private static func neutralName(for keys: Set<String>) -> String? {
    let signs: [(name: String, keys: Set<String>)] = [
      ("Coordinate", ["lat", "latitude"]), ("Address", ["street", "postcode", "zip"]),
      ("User", ["login", "username", "email"]), ("Money", ["currency"]),
    ]
    let exact: [Set<String>: String] = [
      ["id", "name"]: "Reference", ["name", "url"]: "Link", ["x", "y"]: "Point", ["width", "height"]: "Size",
    ]
    return exact[keys] ?? signs.first { !$0.keys.isDisjoint(with: keys) }?.name
  }

  private func payload(of record: Shape.Record, named name: String, at place: Place) throws -> InferredType? {
    guard !record.fields.isEmpty else { return nil }
    var inner = place.child(name)
    inner.key = ""
    let suggestions = [inner.name, place.name + inner.name]
    if let family = families.family(ofVariant: record) {
      return try type(ofFamily: family, known: nil, at: inner, suggesting: suggestions)
    }
    return declare(.structure(try properties(of: record, at: inner)), suggestions)
  }

  /// Objects that have no tag and share no key, as rows and error rows do, are different kinds all the same.
  private func kindsByKey(of record: Shape.Record, at place: Place) throws -> InferredDeclaration.Body? {
    guard record.fields.allSatisfy({ $0.shape.count < record.count }),
      !record.nodes.contains(where: builder.overrides.records.contains)
    else { return nil }
    var groups: [(keys: Set<String>, nodes: [Node])] = []
    for node in record.nodes {
      let keys = Set(document.keys(of: node))
      let related = groups.indices.filter { !groups[$0].keys.isDisjoint(with: keys) }
      guard !keys.isEmpty, related.count <= 1, groups.count <= 4 else { return nil }
      if related.isEmpty { groups.append(([], [])) }
      groups[related.first ?? groups.count - 1].keys.formUnion(keys)
      groups[related.first ?? groups.count - 1].nodes.append(node)
    }
    guard groups.count >= 2, groups.contains(where: { $0.keys.count > 1 }) else { return nil }
    let isError = { (keys: Set<String>) in keys.contains("error") || keys.contains("errors") }
    // Single objects with keys of their own are more likely maps.
    guard groups.contains(where: { isError($0.keys) }) || groups.allSatisfy({ $0.nodes.count > 1 }) else { return nil }
    var kinds: [(key: String, name: String, payload: InferredType)] = []
    for group in groups {
      guard case .record(let own) = try builder.structure(of: group.nodes),
        let key = own.fields.first(where: { $0.numbers == nil && $0.shape.count == own.count })?.key
      else { return nil }
      let name = isError(group.keys) ? "failure" : groups.count { !isError($0.keys) } == 1 ? "item" : key
      kinds.append(
        (
          key, name,
          declare(
            .structure(try properties(of: own, at: place)),
            [SwiftName.type(for: name), place.name + SwiftName.type(for: name)])
        ))
    }
    return .byKey(kinds)
  }

  private func hasIntegerKeys(_ shape: Shape) -> Bool {
    shape.nodes(of: .object).allSatisfy { document.keys(of: $0).allSatisfy { Int($0).map(String.init) == $0 } }
  }

  private func properties(of record: Shape.Record, at place: Place) throws -> [InferredDeclaration.Property] {
    var folded: Set<ClosedRange<Int>> = []
    return try record.fields.compactMap { field in
      guard let numbers = field.numbers else { return try property(field, among: record.count, at: place) }
      guard folded.insert(numbers).inserted else { return nil }
      return try numberedArray(
        of: record.fields.filter { $0.numbers == numbers }, numbers, count: record.count, at: place)
    }
  }

  private func property(_ field: Shape.Field, among count: Int, at place: Place) throws -> InferredDeclaration.Property
  {
    let type = try type(of: field.shape, at: place.child(field.key))
    let absent = count - field.shape.count
    let null = field.shape.nodes(of: .null).count
    var evidence = [("absent", absent), ("null", null)].filter { $0.1 > 0 }.map {
      "\($0) in \($1.grouped) of \(count.grouped)"
    }
    if type.core == .anyValue, type != .anyValue { evidence.append("only seen empty") }
    return InferredDeclaration.Property(
      key: field.key, type: absent + null > 0 ? type.optional : type,
      comment: evidence.isEmpty ? nil : evidence.joined(separator: ", "))
  }

  /// Keys that count up together, such as `strIngredient1…20` and `strMeasure1…20`, become one array of rows.
  private func numberedArray(of fields: [Shape.Field], _ numbers: ClosedRange<Int>, count: Int, at place: Place) throws
    -> InferredDeclaration.Property
  {
    let stem = Inflection.withoutTypePrefix(fields[0].key)
    let columns = try fields.map { field in
      let isText = field.shape.nonNullKinds.allSatisfy { $0 == .string }
      return InferredDeclaration.Property(
        key: field.key, type: isText ? .named("String") : try type(of: field.shape, at: place.child(field.key)).optional
      )
    }
    let row = declare(.numberedRow(columns), place.child(stem).suggestions)
    let source = fields.map { $0.key.printable + "\(numbers.lowerBound)…\(numbers.upperBound)" }.listed()
    return InferredDeclaration.Property(
      key: Inflection.plural(of: stem), type: .array(row), comment: "from \(source), without the blank ones",
      numbers: numbers)
  }

  private func make(_ body: InferredDeclaration.Body, _ suggestions: [String]) -> InferredDeclaration {
    declarationCount += 1
    return InferredDeclaration(number: declarationCount, suggestions: suggestions, body: body)
  }

  /// One declaration serves every place that needs the same one.
  func declare(_ body: InferredDeclaration.Body, _ suggestions: [String]) -> InferredType {
    let identity: String =
      switch body {
      case .structure(let properties):
        "struct \(properties.map { $0.key.quoted + $0.type.identity + ($0.numbers?.description ?? "") }.sorted())"
      case .numberedRow(let properties): "row \(properties.map { $0.key.quoted + $0.type.identity })"
      case .alternatives(let alternatives): "alternatives \(alternatives.map(\.type.identity))"
      case .choices(let values): "choices \(values)"
      case .tagged, .byKey: "tagged \(declarationCount)"
      }
    let declaration = declarationsByIdentity[identity] ?? make(body, suggestions)
    declarationsByIdentity[identity] = declaration
    return .declared(declaration)
  }

  /// Whether a struct would contain itself. Enums that are part of a cycle are written `indirect`, and end the search.
  private static func holds(_ target: InferredDeclaration, within holder: InferredDeclaration, seen: Set<Int>) -> Bool {
    guard case .structure = holder.body, !holder.isClass else { return false }
    return holder.types.contains { type in
      guard case .declared(let inner) = type.wrapped ?? type else { return false }
      return inner === target
        || (!seen.contains(inner.number) && holds(target, within: inner, seen: seen.union([inner.number])))
    }
  }
}
