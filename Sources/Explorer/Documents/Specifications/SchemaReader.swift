import ExplorerCore

/// Turns the schemas of a specification into forms. It reads only those that it is led to.
package final class SchemaReader {
  private typealias Note = SpecifiedSchema.Note
  private typealias Tags = [(value: JSONTree, statement: SpecStatement)]

  /// No document honours these.
  private static let unhonouredKeywords: [String] = [
    "not", "if", "contains", "dependencies", "dependentRequired", "dependentSchemas", "$dynamicRef", "$recursiveRef",
  ]
  /// Unions inside an `allOf` multiply.
  private static let formLimit: Int = 300_000
  private static let lengthLimit: Double = 1000

  package private(set) var result: SpecifiedSchema = SpecifiedSchema()
  private let specification: Specification
  private let nullability: Nullability
  private let activity: Activity
  private var known: [Pair<[SpecNode], [JSONTree]>: Schema.FormID] = [:]
  /// Forms that have a number and no content yet. A list of them keeps a long chain off the stack.
  private var pending: [(id: Schema.FormID, given: [SpecNode], schemas: Conjunction, key: String)] = []

  package init(of specification: Specification, activity: Activity) {
    self.specification = specification
    self.activity = activity
    nullability = Nullability(in: specification)
  }

  /// A form for any one of some schemas, which becomes the root. Whoever holds a nullable one has the null.
  @discardableResult package func read(_ schemas: [SpecNode]) throws -> Schema.FormID {
    let options = try schemas.map { try body(of: [$0], under: "") }
    while let next = pending.popLast() {
      try activity.check()
      guard result.schema.forms.count <= Self.formLimit else {
        throw RequestError("\(next.given[0].location): its unions combine in more than \(Self.formLimit.grouped) ways")
      }
      try fill(next.id, for: next.given, next.schemas, under: next.key)
    }
    result.schema.root = result.schema.add(.choice(options))
    return result.schema.root
  }

  private func add(_ form: Schema.Form, _ note: Note) -> Schema.FormID {
    let id = result.schema.add(form)
    result.notes[id] = note
    return id
  }

  /// With null, if they allow it.
  private func form(of given: [SpecNode], under key: String) throws -> Schema.FormID {
    let own = try body(of: given, under: key)
    guard let statement = nullability.statement(in: given) else { return own }
    return result.schema.add(.choice([own, add(.value(.null), Note(statement: statement))]))
  }

  /// An object is one form wherever it is used. A scalar is one for each place, since each may need another value.
  private func body(of given: [SpecNode], under key: String) throws -> Schema.FormID {
    let schemas = try Conjunction(given, in: specification)
    let isShared = schemas.has("properties") || schemas.values("type").contains { $0.string == "object" }
    let tags = schemas.tags.sorted { $0.key < $1.key }.flatMap { $0.value.map(\.value) }
    let identity = Pair(isShared ? schemas.constraints : given, tags)
    if let id = known[identity] { return id }
    let id = result.schema.add(.choice([]))
    known[identity] = id
    pending.append((id, given, schemas, key))
    return id
  }

  private func fill(_ id: Schema.FormID, for given: [SpecNode], _ schemas: Conjunction, under key: String) throws {
    var note = Note(statement: schemas.all("type").first ?? SpecStatement(in: schemas.constraints.first ?? given[0]))
    note.named = try namedSchema(for: given, schemas)
    note.description = note.named?["description"]?.string
    note.omissions =
      schemas.omissions
      + Self.unhonouredKeywords.flatMap { keyword in schemas.values(keyword).map { omission(of: keyword, at: $0) } }
    var options: [Schema.FormID] = []
    if schemas.parts.contains(where: \.isFalse) {
      options = []
    } else if let branches = schemas.openUnion {
      options = try branches.map { try body(of: given + [$0], under: key) }
    } else if let listed = schemas.listed {
      options = listed.filter { SpecifiedScalar.allows($0.value, in: schemas) }.map {
        constant($0.value, $0.statement, omissions: note.omissions)
      }
    } else if let types = schemas.types {
      options = try types.map { try form(ofType: $0, schemas, under: key, note) }
    } else {
      options = [anyValue(note)]
    }
    result.schema.forms[id] = .choice(options)
    result.notes[id] = note
  }

  private func namedSchema(for given: [SpecNode], _ schemas: Conjunction) throws -> SpecNode? {
    let isNamed = { [specification] (schema: SpecNode) in specification.name(of: schema) != nil }
    guard schemas.parts.contains(where: isNamed) else { return nil }
    // In a union, it is the branch that names the value.
    let last = try Conjunction(given.suffix(1), in: specification)
    return try last.parts.first {
      try isNamed($0) && Conjunction([$0], in: specification).constraints == last.constraints
    }
  }

  private func omission(of keyword: String, at place: SpecNode) -> SpecifiedSchema.Omission {
    SpecifiedSchema.Omission(reason: "`\(keyword)` is not honoured", place: place)
  }

  private func constant(_ value: JSONTree, _ statement: SpecStatement, omissions: [SpecifiedSchema.Omission] = [])
    -> Schema.FormID
  {
    add(.value(value), Note(statement: statement, isListed: true, omissions: omissions))
  }

  private func anyValue(_ note: Note) -> Schema.FormID {
    add(.value(.string("Any value")), Note(statement: note.statement, freedom: .any, omissions: note.omissions))
  }

  private func form(ofType type: String, _ schemas: Conjunction, under key: String, _ outer: Note) throws
    -> Schema.FormID
  {
    var note = outer
    switch type {
    case "object":
      let fields = try fields(of: schemas, under: key, noting: &note)
      return add(.object(fields), note)
    case "array":
      let form = try array(of: schemas, under: key, noting: &note)
      return add(form, note)
    case "boolean":
      return result.schema.add(
        .choice([true, false].map { constant(.bool($0), note.statement, omissions: note.omissions) }))
    case "string", "number", "integer":
      let scalar = SpecifiedScalar(type, under: key, of: schemas)
      note.freedom = scalar.isWhollyStated ? .none : .withinKind
      note.alternatives = Array(scalar.values.dropFirst())
      note.isInteger = type == "integer"
      note.format = schemas.values("format").first?.string
      if scalar.isWhollyStated { note.statement = schemas.all("format")[0] }
      if let unmet = scalar.unmet { note.omissions.append(omission(of: unmet.path.steps.last?.key ?? "", at: unmet)) }
      return add(.value(scalar.values[0], unusual: scalar.extremes), note)
    default:
      note.omissions.append(omission(of: "type: " + type, at: note.statement.words))
      return anyValue(note)
    }
  }

  // MARK: Arrays

  private func array(of schemas: Conjunction, under key: String, noting note: inout Note) throws -> Schema.Form {
    let least = schemas.values("minItems").compactMap(\.number).max() ?? 0
    let most = schemas.values("maxItems").compactMap(\.number).min() ?? .infinity
    if least > Self.lengthLimit {
      note.omissions += schemas.values("minItems").map { omission(of: "minItems", at: $0) }
    }
    if least > 1 {
      note.omissions += schemas.values("uniqueItems").filter(\.isTrue).map { omission(of: "uniqueItems", at: $0) }
    }
    guard least <= most else { return .choice([]) }
    let count = Int(max(0, min(least, Self.lengthLimit)))
    let items = schemas.values("items").filter { $0.kind != .array }
    let element = items.isEmpty ? anyValue(note) : try form(of: items, under: key)
    guard let prefix = (schemas.values("prefixItems") + schemas.values("items")).first(where: { $0.kind == .array })
    else {
      return most < 1 ? .tuple([]) : .list(element, least: count)
    }
    let parts = try prefix.elements.prefix(Int(max(0, min(most, Self.lengthLimit)))).map {
      try form(of: [$0], under: key)
    }
    let hasMore =
      items.contains { $0.kind == .object } && !items.contains(where: \.isFalse) && Double(parts.count) < most
    return .tuple(parts + Array(repeating: element, count: max(hasMore ? 1 : 0, count - parts.count)))
  }

  // MARK: Objects

  private func fields(of schemas: Conjunction, under holder: String, noting note: inout Note) throws -> [Schema.Field] {
    let lists = schemas.values("required").map { $0.elements.compactMap(\.string) }
    let required = Set(lists.joined())
    let tags = schemas.tags
    let keys = (schemas.values("properties").flatMap { $0.members.map(\.key) } + lists.joined() + tags.keys.sorted())
      .uniqued()
    note.listsRequired = !required.isEmpty
    var fields: [Schema.Field] = []
    for key in keys {
      let given = schemas.parts.flatMap { Self.schemas(forKey: key, in: $0) }
      let own = try Conjunction(given, in: specification)
      // A server never sends it.
      guard !own.values("writeOnly").contains(where: \.isTrue) else { continue }
      let isRequired = required.contains(key) || tags[key] != nil
      let statement = given.first.map { SpecStatement(in: $0) } ?? note.statement
      let form = try tagForm(tags[key], within: own) ?? (given.isEmpty ? anyValue(note) : form(of: given, under: key))
      var field = Schema.Field(key: key, name: key, form: form, isRequired: isRequired)
      field.mayBeLeftOut = !isRequired && note.listsRequired
      fields.append(field)
      note.keys[key] = (
        statement,
        given.lazy.compactMap { $0["description"]?.string }.first
          ?? (own.has("properties", "allOf") ? nil : own.description)
      )
    }
    fields += try entries(of: schemas, under: holder, beside: keys, noting: &note)
    if fields.isEmpty, !schemas.values("additionalProperties").contains(where: \.isFalse) { note.freedom = .withinKind }
    let (least, most) = (schemas.values("minProperties"), schemas.values("maxProperties"))
    note.omissions += least.filter { $0.number ?? 0 > Double(fields.count(where: \.isRequired)) }.map {
      omission(of: "minProperties", at: $0)
    }
    note.omissions += most.filter { $0.number ?? 0 < Double(fields.count) }.map {
      omission(of: "maxProperties", at: $0)
    }
    return fields
  }

  private static func schemas(forKey key: String, in part: SpecNode) -> [SpecNode] {
    let patterned = (part["patternProperties"]?.members ?? []).filter { key.fits(pattern: $0.key) }.map(\.value)
    let own = [part["properties"]?[key]].compactMap { $0 } + patterned
    return own.isEmpty ? [part["additionalProperties"]].compactMap { $0 }.filter { !$0.isTrue } : own
  }

  /// A key's own `enum` goes before a tag that only follows from a schema's name.
  private func tagForm(_ tags: Tags?, within own: Conjunction) -> Schema.FormID? {
    let listed = own.listed?.map(\.value)
    guard let fitting = tags?.filter({ listed?.contains($0.value) != false }), !fitting.isEmpty else { return nil }
    return result.schema.add(.choice(fitting.map { constant($0.value, $0.statement) }))
  }

  /// One entry stands for all those of a map.
  private func entries(of schemas: Conjunction, under holder: String, beside taken: [String], noting note: inout Note)
    throws -> [Schema.Field]
  {
    let names = try Conjunction(schemas.values("propertyNames"), in: specification)
    let scalar = SpecifiedScalar("string", under: "key", of: names)
    let keys =
      names.listed?.compactMap(\.value.string)
      ?? (names.parts.isEmpty ? ["key"] + PlausibleValue.formats : scalar.values.compactMap(\.string))
    for key in keys.filter({ !taken.contains($0) }).prefix(schemas.has("patternProperties") ? .max : 1)
    where scalar.unmet == nil {
      let given = schemas.parts.flatMap { Self.schemas(forKey: key, in: $0) }
      guard given.contains(where: { taken.isEmpty || !$0.members.isEmpty }), !given.contains(where: \.isFalse) else {
        continue
      }
      var field = Schema.Field(key: key, name: nil, form: try form(of: given, under: holder), isRequired: false)
      field.mayBeLeftOut = false
      return [field]
    }
    for keyword in ["patternProperties"] + (scalar.unmet == nil ? [] : ["propertyNames"]) {
      note.omissions += schemas.values(keyword).map { omission(of: keyword, at: $0) }
    }
    return []
  }
}
