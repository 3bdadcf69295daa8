import ExplorerCore
import ExplorerDocuments

/// Chooses Swift types for a specification's schemas: optionals and enums as it has them, under its names.
final class SpecInference {
  private typealias Forms = [Schema.FormID]

  private static let typesByFormat: [String: String] = ["uri": "URL", "url": "URL", "uuid": "UUID", "byte": "Data"]
  private static let dateFormats: [String: DateFormat] = ["date-time": .iso8601, "date": .pattern("yyyy-MM-dd")]

  private let specified: SpecifiedSchema
  private let specification: Specification
  private var result: InferredModels = InferredModels(root: .anyValue)
  private var declarations: [Pair<Forms, String?>: InferredDeclaration] = [:]
  /// Declarations without a body yet. A list of them keeps a long chain off the stack.
  private var unfinished: [() -> Void] = []
  private var openCollections: Set<Forms> = []

  init(_ specified: SpecifiedSchema, in specification: Specification) {
    self.specified = specified
    self.specification = specification
  }

  private var schema: Schema { specified.schema }

  func models(named name: String) -> InferredModels {
    result.root = type(of: [schema.root], at: Inference.Place(key: "", name: name, parentName: "", depth: 0))
    while let finish = unfinished.popLast() { finish() }
    for declaration in declarations.values.sorted(by: { $0.number < $1.number }) {
      if case .structure = declaration.body { declaration.isClass = declaration.holds(declaration) }
    }
    return result
  }

  private func kind(of id: Schema.FormID) -> JSONKind {
    switch schema.forms[id] {
    case .value(let value, _): value.kind
    case .object: .object
    case .list, .tuple: .array
    case .choice, .unknown: .null
    }
  }

  /// The type for a value that has any one of some forms.
  private func type(of forms: Forms, at outer: Inference.Place) -> InferredType {
    let ends = forms.flatMap(schema.branches(of:)).uniqued()
    let values = ends.filter { kind(of: $0) != .null }
    guard !values.isEmpty, values.allSatisfy({ specified.notes[$0]?.freedom != .any }) else { return .anyValue }
    let named = forms.count == 1 ? namedNote(of: forms[0]) : nil
    var place = outer
    if let name = named?.named.flatMap(specification.name(of:)) { place.name = SwiftName.type(for: name) }
    let kinds = JSONKind.allCases.reversed().filter(values.map(kind(of:)).contains)
    var type: InferredType
    if kinds.count == 1 {
      type = self.type(of: kinds[0], values, at: place)
    } else {
      type = declare(values, at: place) { [self] in
        .alternatives(
          kinds.map { own in
            (
              own,
              self.type(
                of: own, values.filter { kind(of: $0) == own }, at: place.child(place.name + " " + own.rawValue))
            )
          })
      }
    }
    if case .named(.declared(let declaration)) = type {
      declaration.documentation = declaration.documentation ?? named?.description
    }
    if values.count < ends.count { type = type.asOptional }
    return type
  }

  /// It looks through a choice between one form and null.
  private func namedNote(of id: Schema.FormID) -> SpecifiedSchema.Note? {
    let inner = { [self] (id: Schema.FormID) -> Schema.FormID? in
      guard case .choice(let options) = schema.forms[id] else { return nil }
      return options.filter { schema.branches(of: $0).contains { kind(of: $0) != .null } }.only
    }
    return sequence(first: id, next: inner).prefix(8).compactMap { specified.notes[$0] }.first { $0.named != nil }
  }

  private func type(of kind: JSONKind, _ forms: Forms, at place: Inference.Place) -> InferredType {
    let notes = forms.compactMap { specified.notes[$0] }
    switch kind {
    case .bool, .null: return .named("Bool")
    case .number:
      let isWhole = forms.allSatisfy { id in
        guard case .value(.number(let text), _) = schema.forms[id], let note = specified.notes[id] else { return false }
        return note.isInteger || (note.isListed && Int(text) != nil)
      }
      return .named(isWhole ? "Int" : "Double")
    case .string: return stringType(forms, notes, at: place)
    case .array, .object:
      let hasKeys = forms.contains { fields(of: $0).contains { $0.name != nil } }
      if hasKeys { return objectType(forms, at: place) }
      // A list of lists of itself has no Swift type.
      guard openCollections.count < 12, openCollections.insert(forms).inserted else { return .anyValue }
      defer { openCollections.remove(forms) }
      let isFree = notes.contains { $0.freedom != .none }
      let element = isFree ? .anyValue : type(of: forms.flatMap { schema.forms[$0].parts }.uniqued(), at: place.element)
      return kind == .array ? .array(element) : .dictionary(key: .named("String"), element)
    }
  }

  private func listedText(of id: Schema.FormID) -> String? {
    if case .value(.string(let text), _) = schema.forms[id], specified.notes[id]?.isListed == true { text } else { nil }
  }

  private func stringType(_ forms: Forms, _ notes: [SpecifiedSchema.Note], at place: Inference.Place) -> InferredType {
    let texts = forms.compactMap(listedText(of:)).uniqued()
    if texts.count > 1 { return declare([], identity: "\(place.name) \(texts)", at: place) { .choices(texts) } }
    guard let format = notes.map(\.format).uniqued().first ?? nil, notes.allSatisfy({ $0.format == format }) else {
      return .named("String")
    }
    guard let date = Self.dateFormats[format] else { return .named(.standard(Self.typesByFormat[format] ?? "String")) }
    result.dateFormats = (result.dateFormats + [date]).uniqued()
    result.dateFormatsByKey[place.key, default: []].insert(date)
    // The format allows a fraction of a second.
    result.hasFractionalDates = result.hasFractionalDates || date == .iso8601
    return .named("Date")
  }

  // MARK: Objects

  private func fields(of id: Schema.FormID) -> [Schema.Field] {
    if case .object(let fields) = schema.forms[id] { fields } else { [] }
  }

  /// Kinds with a tag become an enum. Any others become one struct, with what not all of them require as optionals.
  private func objectType(_ forms: Forms, at place: Inference.Place) -> InferredType {
    let tags = { [self] (key: String) -> [[String]]? in
      let all = forms.map { id in
        fields(of: id).first { $0.key == key && $0.isRequired }.map {
          schema.branches(of: $0.form).map(listedText(of:))
        } ?? [nil]
      }
      let texts = all.joined().compactMap { $0 }
      return texts.count == all.joined().count && Set(texts).count == texts.count
        ? all.map { $0.compactMap { $0 } } : nil
    }
    guard forms.count > 1, let key = fields(of: forms[0]).map(\.key).first(where: { tags($0) != nil }),
      let texts = tags(key)
    else {
      return structure(forms, without: nil, at: place)
    }
    return declare(forms, at: place) { [self] in
      let cases = zip(forms, texts).flatMap { id, own in
        own.map { tag in
          let name = specified.notes[id]?.named.flatMap(specification.name(of:)) ?? tag
          let payload = fields(of: id).count > 1 ? structure([id], without: key, at: place.child(name)) : nil
          return InferredDeclaration.Case(tag: tag, name: tag, payload: payload)
        }
      }
      return .tagged(key: key, cases)
    }
  }

  private func structure(_ forms: Forms, without tagKey: String?, at place: Inference.Place) -> InferredType {
    let type = declare(forms, identity: tagKey ?? "", at: place) { [self] in
      let all = forms.flatMap(fields(of:)).filter { $0.name != nil && $0.key != tagKey }
      let byKey = Dictionary(grouping: all, by: \.key)
      let properties = all.map(\.key).uniqued().map { key in
        let own = byKey[key, default: []]
        let type = self.type(of: own.map(\.form).uniqued(), at: place.child(key))
        var property = InferredDeclaration.Property(
          key: key, type: own.count(where: \.isRequired) == forms.count ? type : type.asOptional)
        property.documentation = forms.lazy.compactMap { self.specified.notes[$0]?.keys[key]?.description }.first
        return property
      }
      return .structure(properties)
    }
    if let only = forms.only { type.declaration?.documentation = specified.notes[only]?.description }
    return type
  }

  private func declare(
    _ forms: Forms, identity: String? = nil, at place: Inference.Place, _ body: @escaping () -> InferredDeclaration.Body
  ) -> InferredType {
    let key = Pair(forms.sorted(), identity)
    if let known = declarations[key] { return .declared(known) }
    let declaration = InferredDeclaration(number: declarations.count + 1, place: place, body: .structure([]))
    declarations[key] = declaration
    unfinished.append { declaration.body = body() }
    return .declared(declaration)
  }
}
