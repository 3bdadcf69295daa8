import ExplorerCore
import ExplorerDocuments
import Foundation

/// Chooses Swift types for the values at one place, from the same shapes that `shape` shows.
///
/// Objects with the same keys are gathered from everywhere first, so that a repeated or recursive shape becomes one
/// type, built from all of its evidence.
final class Inference {
  private(set) var builder: ShapeBuilder
  let plainStrings: Set<Node>
  /// Strings that are to be an enum, whatever they look like.
  let choices: Set<Node>
  let reusable: ReusableTypes?
  var families: ObjectFamilies = ObjectFamilies()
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

  init(_ builder: ShapeBuilder, options: GeneratedModels.Options) {
    self.builder = builder
    plainStrings = options.plainValues
    choices = options.choices
    reusable = options.reusable
  }

  func type(of nodes: [Node], named name: String) throws -> InferredType {
    let shape = try builder.shape(of: nodes)
    families = try ObjectFamilies(in: shape, builder: builder)
    let root = try type(of: shape, at: Place(key: "", name: name, parentName: "", depth: 0))
    for (key, origin) in TypeGuesser(guessingIn: root.declarations).origins {
      dateFormatsByKey[key] = dateFormatsByKey[key] ?? dateFormatsByKey[origin]
    }
    for declaration in declarationsByFamily.values.sorted(by: { $0.number < $1.number }) {
      // Only a type with a second use can be inside itself.
      declaration.isClass = declaration.places.count > 1 && declaration.holds(declaration)
    }
    return root
  }

  struct Place {
    var key: String
    /// What a type declared here would be called.
    var name: String
    var parentName: String
    var depth: Int
    var isElement: Bool = false
    /// Whether it is named after a tag.
    var isVariant: Bool = false

    func child(_ key: String) -> Place {
      Place(key: key, name: SwiftName.type(for: key), parentName: name, depth: depth + 1)
    }
    var element: Place {
      Place(key: key, name: Inflection.singular(of: name), parentName: parentName, depth: depth + 3, isElement: true)
    }
  }

  func type(of shape: Shape, at place: Place) throws -> InferredType {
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
      var named = place
      if !kinds.contains(where: \.isContainer) {
        named = Place(
          key: "", name: alternatives.map(\.1.description).joined(separator: "Or"), parentName: "", depth: 0)
      }
      result = declare(.alternatives(alternatives), at: named)
    }
    return shape.nodes(of: .null).isEmpty || result == .anyValue ? result : result.asOptional
  }

  private func type(of kind: JSONKind, in shape: Shape, at place: Place) throws -> InferredType {
    switch kind {
    case .bool: return .named("Bool")
    case .null: return .anyValue
    case .number:
      return try shape.numbers.map { try numberType($0, nodes: shape.nodes(of: .number), key: place.key) } ?? .anyValue
    case .string:
      return try shape.strings.map { try stringType($0, nodes: shape.nodes(of: .string), at: place) } ?? .anyValue
    case .array: return .array(try shape.elements.map { try type(of: $0, at: place.element) } ?? .anyValue)
    case .object: return try objectType(of: shape, at: place)
    }
  }

  private func objectType(of shape: Shape, at place: Place) throws -> InferredType {
    switch shape.objects {
    case .map(let keys, _, _, let values):
      return .dictionary(
        key: .named(keys == .integer && hasIntegerKeys(shape) ? "Int" : "String"),
        try type(of: values, at: place.element))
    case .record(let record) where record.fields.isEmpty: return .dictionary(key: .named("String"), .anyValue)
    case nil: return .anyValue
    case .record, .variants: break
    }
    if let reused = try reusedType(of: shape, at: place) { return reused }
    var family = families.family(of: shape)
    // Whoever holds the root knows its kind, and should not have to switch on it.
    if place.depth == 0, case .record(let record) = shape.objects, family.nodes.count > record.count,
      case .variants = try builder.structure(of: family.nodes)
    {
      family = families.family(ofOnly: record.nodes)
    }
    return try type(ofFamily: family, known: shape, at: place)
  }

  private func reusedType(of shape: Shape, at place: Place) throws -> InferredType? {
    let nodes = shape.nodes(of: .object)
    guard let reusable, !nodes.contains(where: builder.overrides.records.contains) else { return nil }
    if let type = try reusable.type(forObjects: nodes, at: place) { return type }
    guard case .record(let record) = shape.objects, let wrapper = try reusable.wrapper(forObjects: record),
      let field = record.fields.first(where: { $0.key == wrapper.key })
    else { return nil }
    var inner = place.child(field.key)
    // `data` and `results` say nothing of what they hold, and the wrapper's own name does.
    inner.name = place.name + (field.shape.elements == nil ? inner.name : "Items")
    let argument = try type(of: field.shape, at: inner).inner(at: wrapper.depth)?.unwrapped
    return .named(.loaded(wrapper.name, argument: argument ?? .anyValue))
  }

  func type(ofFamily family: (number: Int, nodes: [Node]), known shape: Shape?, at place: Place) throws -> InferredType
  {
    if let known = declarationsByFamily[family.number] {
      known.places.append(place)
      return .declared(known)
    }
    let declaration = make(.structure([]), at: place)
    declarationsByFamily[family.number] = declaration
    switch family.nodes == shape?.nodes(of: .object) ? shape?.objects : try builder.structure(of: family.nodes) {
    case .variants(let tagKey, let variants): declaration.body = try body(taggedBy: tagKey, variants, at: place)
    case .record(var record):
      let stated = record.fields.first { ["object", "__typename"].contains($0.key) }?.shape.strings?.values
      declaration.statedKind = stated?.count == 1 ? stated?[0].text : nil
      record.fields.removeAll { families.tagKeys[family.number]?.contains($0.key) == true }
      declaration.body = try kindsByKey(of: record, at: place) ?? .structure(try properties(of: record, at: place))
    case .map, nil: break
    }
    return .declared(declaration)
  }

  private func hasIntegerKeys(_ shape: Shape) -> Bool {
    shape.nodes(of: .object).allSatisfy { document.keys(of: $0).allSatisfy { Int($0).map(String.init) == $0 } }
  }

  func properties(of record: Shape.Record, at place: Place) throws -> [InferredDeclaration.Property] {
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
      key: field.key, type: absent + null > 0 ? type.asOptional : type, evidence: evidence,
      gap: gap(in: field.shape, type))
  }

  private func gap(in shape: Shape, _ type: InferredType) -> InferredDeclaration.Property.Gap? {
    if shape.nonNullKinds.isEmpty { return .onlyNull }
    if shape.nonNullKinds == [.array], shape.elements?.count == 0 { return .onlyEmpty }
    let isOpen = shape.numbers?.unusual.isEmpty == true && !isPlain(shape.nodes(of: .number))
    return type.unwrapped == .named("Int") && isOpen ? .onlyWhole : nil
  }

  /// Keys that count up together, such as `strIngredient1…20` and `strMeasure1…20`, become one array of rows.
  private func numberedArray(of fields: [Shape.Field], _ numbers: ClosedRange<Int>, count: Int, at place: Place) throws
    -> InferredDeclaration.Property
  {
    let stem = Inflection.withoutTypePrefix(fields[0].key)
    let columns = try fields.map { field in
      let isText = field.shape.nonNullKinds.allSatisfy { $0 == .string }
      return InferredDeclaration.Property(
        key: field.key,
        type: isText ? .named("String") : try type(of: field.shape, at: place.child(field.key)).asOptional
      )
    }
    let row = declare(.numberedRow(columns), at: place.child(stem))
    let source = fields.map { $0.key.printable + "\(numbers.lowerBound)…\(numbers.upperBound)" }.listed()
    return InferredDeclaration.Property(
      key: Inflection.plural(of: stem), type: .array(row), evidence: ["from \(source), without the blank ones"],
      source: .numbered(numbers))
  }

  private func make(_ body: InferredDeclaration.Body, at place: Place) -> InferredDeclaration {
    declarationCount += 1
    return InferredDeclaration(number: declarationCount, place: place, body: body)
  }

  /// One declaration serves every place that needs the same one.
  func declare(_ body: InferredDeclaration.Body, at place: Place) -> InferredType {
    let identity: String =
      switch body {
      case .structure(let properties):
        "struct \(properties.map { $0.key.quoted + $0.type.description + ($0.numbers?.description ?? "") }.sorted())"
      case .numberedRow(let properties): "row \(properties.map { $0.key.quoted + $0.type.description })"
      case .alternatives(let alternatives): "alternatives \(alternatives.map(\.type.description))"
      case .choices(let values): "choices \(values)"
      case .tagged, .part, .byKey: "tagged \(declarationCount)"
      }
    if let known = declarationsByIdentity[identity] {
      known.places.append(place)
      return .declared(known)
    }
    let declaration = make(body, at: place)
    declarationsByIdentity[identity] = declaration
    return .declared(declaration)
  }
}
